//! Games and positions: whatever is accepted is displayed in a form that reads back equal.

use plyforge::{Game, Position};

/// Each game, with the start of a setup that random bytes would take long to find.
const GAMES: [(&str, &str); 12] = [
    ("connect4", "......./......./......./......./...o.../"),
    ("connect4:width=4,height=4,connect=3", "..../..../"),
    ("connect4:width=64,height=4", ""),
    ("kalah", "0,8,0,0,0,0:19/0,0,0,0,3,"),
    ("kalah:pits=1,stones=1", "1:0/"),
    ("kalah:pits=12,sowing=avalanche", "1,2,3,4,5,6,7,8,9,0,1,2:0/1,2,3,4,5,6,7,8,9,0,1,"),
    ("reversi", "---------------------------OX------XO------------------------"),
    ("gomoku:size=5x26,rule=caro", "turn=2 p2=a1 p1="),
    ("gomoku:rule=renju", "turn=1 p2= p1=g8,i8,h7,h9,"),
    ("gomoku:size=infinite,rule=renju", "turn=1 p2=1000000000:-1000000000 p1="),
    ("pente", "turn=1 p1=K10 p2=L10,M10 captured="),
    ("pente:variant=keryo,opening=g", "turn=2 captured=14,0 p1=K10 p2="),
];

/// Reads `data` as a game, alone and as the keys of each game.
pub fn read_game(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let texts = Game::names().map(|name| format!("{name}:{text}")).chain([text.to_string()]);
    for game in texts.filter_map(|text| text.parse::<Game>().ok()) {
        assert_eq!(game.to_string().parse().as_ref(), Ok(&game));
        check_round_trips(&game.start());
    }
}

/// Reads `data` as a position and as a move. Its first byte picks the game, and whether a setup leads.
pub fn read_position(data: &[u8]) {
    let Some((&choice, data)) = data.split_first() else { return };
    let (game, setup) = GAMES[usize::from(choice / 2) % GAMES.len()];
    let game: Game = game.parse().expect("the games are valid");
    let text = String::from_utf8_lossy(data);
    let head = if choice % 2 == 0 { "" } else { setup };
    if let Ok(position) = game.position(&format!("{head}{text}")) {
        check_round_trips(&position);
    }
    let mut position = game.start();
    match position.play(&text) {
        Ok(mv) => assert_eq!(position.undo(), Some(mv)),
        Err(_) => assert_eq!(position.ply(), 0),
    }
    assert_eq!(position.setup(), game.start().setup());
}

fn check_round_trips(position: &Position) {
    let (game, setup) = (position.game(), position.setup());
    assert_eq!(game.position(&position.to_string()).as_ref(), Ok(position));
    let again = game.position(&setup).unwrap_or_else(|error| panic!("{position:?}: {error}"));
    assert_eq!((again.setup(), again.result()), (setup, position.result()), "{position:?}");
}
