//! Whole answers and node counts, pinned so that a refactoring shows that it changed none.

use crate::Home;

/// What a command prints with `--json`, without the times.
fn timeless(home: &Home, arguments: &str) -> String {
    let mut listing = format!("$ plyforge {arguments} --json\n");
    for mut object in home.run(&format!("{arguments} --json")).objects() {
        let fields = object.as_object_mut().expect("an object");
        fields.retain(|name, _| name != "seconds" && name != "simd");
        listing += &format!("{object}\n");
    }
    listing
}

/// Only a change of search may change these, and its commit quotes a match.
#[test]
fn the_bench_node_counts() {
    insta::assert_snapshot!("bench", timeless(&Home::new(), "bench"));
}

#[test]
fn the_answers_of_every_game() {
    let home = Home::new();
    let shown = ["show reversi f5d6", "show kalah 3 4", "show pente K10 L11", "show connect4 8"];
    let searched = [
        "analyze connect4:width=9,height=8 5 5 4 --depth 6 --lines 2",
        "analyze kalah 3 4 --depth 6 --lines 2",
        "analyze reversi f5d6c3 --depth 6 --lines 2",
        "analyze gomoku h8 i9 h10 g7 --depth 4 --lines 2",
        "analyze pente K10 L11 N10 --depth 4",
        "analyze reversi f5d6 --engine classic --depth 2 --seed 1",
        "solve connect4 4455 --all",
        "solve connect4:width=5,height=4 3 --weak",
        "solve kalah:pits=4,stones=3 --nodes 1000000",
        "solve gomoku h8 a1 i8 a3 h9 o1 i9 o4 --nodes 100000",
        "solve kalah:pits=4,stones=3 --at-least 2",
        "review 3323415 --game connect4:width=5,height=4 --nodes 100000",
        "review f5d6c3g5 --game reversi --depth 2",
    ];
    let searched = searched.map(|arguments| format!("{arguments} --threads 1 --hash 4"));
    let all = shown.into_iter().chain(searched.iter().map(String::as_str));
    insta::assert_snapshot!("answers", all.map(|it| timeless(&home, it)).collect::<String>());
}
