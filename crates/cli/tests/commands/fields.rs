//! The names of the fields that `--json` prints.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::Home;

fn collect(path: &str, value: &Value, paths: &mut BTreeSet<String>) {
    match value {
        Value::Object(fields) => fields.iter().for_each(|(name, value)| {
            let path = format!("{path}.{name}");
            collect(&path, value, paths);
            paths.insert(path);
        }),
        Value::Array(items) => items.iter().for_each(|it| collect(&format!("{path}[]"), it, paths)),
        _ => {}
    }
}

/// Scripts depend on these: accept a new snapshot only if it takes none away.
#[test]
fn the_fields_of_every_command() {
    let (home, mut listing) = (Home::new(), String::new());
    home.run("split init work kalah:pits=2");
    let game =
        r#"{"format":1,"game":"connect4:width=4,height=4","moves":["1"],"players":["A","B"]}"#;
    std::fs::write(home.0.path().join("game"), game).unwrap();
    home.run("db import game");
    home.run("db review --hash 1");
    for arguments in [
        "show reversi",
        "show reversi a1",
        "perft reversi --depth 1",
        "analyze reversi --depth 1 --hash 1",
        "analyze reversi --depth 1 --engine classic",
        "solve connect4 4455 --hash 1 --proof win",
        "verify win",
        "split status work",
        "review f5d6 --game reversi --depth 1 --hash 1",
        "match kalah --player classic --player classic --depth 1 --hash 1 --games 2 --sprt 0,10",
        "tables build kalah:pits=2 --stones 2",
        "tables list",
        "tables verify",
        "tables remove --all",
        "bench reversi",
        "db import game",
        "db imports",
        "db games",
        "db explore connect4:width=4,height=4 --analyze 1m --hash 1",
        "db report a",
    ] {
        let mut paths = BTreeSet::new();
        let objects = home.run(&format!("{arguments} --json")).objects();
        objects.iter().for_each(|object| collect("", object, &mut paths));
        listing += &format!("$ plyforge {arguments} --json\n");
        listing.extend(paths.iter().map(|path| format!("  {}\n", &path[1..])));
    }
    insta::assert_snapshot!("fields", listing);
}
