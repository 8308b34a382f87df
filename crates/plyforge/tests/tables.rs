//! Endgame tables whose files change while an engine uses them.

use std::fs;

use plyforge::tables::Table;
use plyforge::{Engine, EngineOptions, Game, Goal, Request, Stop};

#[test]
fn a_layer_that_is_cut_short_or_overwritten_in_use_changes_no_answer() {
    let (folder, game) = (tempfile::tempdir().unwrap(), "kalah:pits=4".parse::<Game>().unwrap());
    let table = Table::new(folder.path(), &game).unwrap();
    table.build(14, 1, &Stop::new(), |_| {}).unwrap();
    let engine = |tables| {
        let mut options = EngineOptions::default();
        (options.threads, options.hash_mb, options.tables) = (1, Some(1), tables);
        Engine::new(options).unwrap()
    };
    let position = game.position("2,2,2,2:0/2,2,1,2:0 1").unwrap();
    let request = Request::new(Goal::Value);
    let unaided = engine(None).run(&position, &request);
    let mut engine = engine(Some(folder.path().to_owned()));
    let before = engine.run(&position, &request);
    assert!(before.nodes < unaided.nodes, "the table is not used");

    for (index, file) in fs::read_dir(table.path()).unwrap().flatten().enumerate() {
        let length = if index % 2 == 0 { 0 } else { file.metadata().unwrap().len() as usize };
        fs::write(file.path(), vec![1; length]).unwrap();
    }
    engine.forget();
    let after = engine.run(&position, &request);
    assert_eq!((after.verdict, after.nodes), (unaided.verdict, before.nodes));
}
