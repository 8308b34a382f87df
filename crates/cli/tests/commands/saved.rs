//! `plyforge saved`.

use crate::Home;

#[test]
fn a_game_is_commented_on_exported_deleted_and_restored() {
    let home = Home::new();
    home.run_with("play reversi --manual", "f5\nd6\nresign\n");
    let game = home.run("saved list --json").object();
    assert_eq!(game["state"], "White won by resignation");
    let name = game["name"].as_str().unwrap();
    for action in [format!("comment {name} F5d6c3 Tiger."), format!("title {name} Opening")] {
        assert_eq!(home.run(&format!("saved {action}")).err, "");
    }
    home.run(&format!("saved comment {name} f5d6c3 Usual."));
    let record = home.run(&format!("saved export {name}")).object();
    assert_eq!([&record["result"], &record["tags"]["title"]], ["p2", "Opening"]);
    assert_eq!(record["variations"][0]["comments"]["1"], "Usual.");

    let undo = home.run(&format!("saved delete game {name}")).out;
    assert_eq!(home.run("saved list --json").object()["state"], "1 variation, 1 comment");
    assert_eq!(home.run("saved list --deleted --json").object()["name"], name);
    home.run(undo.split_once("plyforge ").unwrap().1);
    assert_eq!(home.run("saved list").out.lines().count(), 2);

    let illegal = format!("comment {name} a1 Text");
    for (action, reason) in [
        ("delete study other", "no saved study other"),
        ("restore game other", "no deleted game other"),
        ("export other", "no saved game or study other"),
        (&illegal, "flips nothing"),
    ] {
        let refused = home.run(&format!("saved {action}"));
        assert!(refused.status == Some(2) && refused.err.contains(reason), "{}", refused.err);
    }
}
