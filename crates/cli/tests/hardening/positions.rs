//! Odd variants of each game, and positions at their edges.

use fastrand::Rng;
use plyforge::{Game, Position};

use crate::noise::{one_in, pick, word};

const MAX_COORDINATE: i64 = 1_000_000_000;
/// Keeps a playout of the largest boards quick.
const MAX_PLIES: usize = 300;

pub fn any_game(rng: &mut Rng) -> Game {
    let name = pick(rng, &Vec::from_iter(Game::names()));
    variant(rng, name)
}

pub fn variant(rng: &mut Rng, name: &str) -> Game {
    let mut any = |words| word(rng, words);
    let keys = match name {
        "connect4" => {
            // 8x7 and 16x7 fill the solver's words of 64 and 128 bits; 13x9 is just too large.
            let size = any("4x4 4x4 4x4 5x4 7x6 8x7 16x7 13x9 25x4 4x31 64x4 4x64 64x64");
            let (width, height) = size.split_once('x').unwrap();
            format!(":width={width},height={height},connect={}", any("3 4 4 4 5 8"))
        }
        "kalah" => format!(
            ":pits={},stones={},{}",
            any("1 1 2 3 6 7 8 12"),
            any("1 1 2 4 12"),
            any("capture=standard capture=empty capture=none sowing=avalanche")
        ),
        "gomoku" => format!(
            ":size={},rule={}",
            any("5 5 5 6 7 5x26 26x5 15 26 infinite infinite"),
            any("freestyle standard renju renju renju caro caro-exact")
        ),
        "pente" => {
            format!(":variant={},opening={}", any("pente keryo"), any("tournament centre g free"))
        }
        _ => String::new(),
    };
    format!("{name}{keys}").parse().unwrap()
}

/// Any position, finished ones included.
pub fn position(rng: &mut Rng, game: &Game) -> Position {
    let setup = match game.name() {
        _ if one_in(rng, 3) => None,
        "kalah" => Some(heaped_pits(rng, game)),
        "reversi" => Some(scattered_discs(rng)),
        "gomoku" if game.start().legal_moves().is_none() => Some(far_stones(rng)),
        "gomoku" | "pente" => Some(crowded_points(rng, game)),
        _ => None,
    };
    // A random setup may be refused, as when both players have five.
    match setup.and_then(|setup| game.position(&setup).ok()) {
        Some(position) => {
            let plies = pick(rng, &[0, 0, 1, 3]);
            play_on(rng, position, plies)
        }
        None if game.name() == "connect4" && rng.bool() => {
            let mut full = play_on(rng, game.start(), MAX_PLIES);
            (0..rng.u8(..6)).for_each(|_| drop(full.undo()));
            full
        }
        None => {
            let plies = pick(rng, &[0, 1, 2, 5, 12, 30, 58]);
            play_on(rng, game.start(), plies)
        }
    }
}

/// Makes up to `plies` random moves, and tries to put off the end so that the board fills.
pub fn play_on(rng: &mut Rng, mut position: Position, plies: usize) -> Position {
    for _ in 0..plies {
        let moves = position.nearby_moves();
        if moves.is_empty() {
            break;
        }
        for tries_left in (0..4).rev() {
            position.play(&pick(rng, &moves)).unwrap();
            if position.result().is_none() || tries_left == 0 {
                break;
            }
            position.undo();
        }
    }
    position
}

fn heaped_pits(rng: &mut Rng, game: &Game) -> String {
    let pits = game.start().pits().unwrap().rows[0].len();
    let mut holes = vec![0; 2 * pits + 2];
    let heaps: Vec<_> = (0..rng.usize(2..30)).map(|_| rng.usize(..holes.len())).collect();
    (0..pick(rng, &[2, 9, 40, 127, 128, 255, 256, 288]))
        .for_each(|_| holes[pick(rng, &heaps)] += 1);
    let side = |holes: &[u32]| {
        let row: Vec<_> = holes[..pits].iter().map(u32::to_string).collect();
        format!("{}:{}", row.join(","), holes[pits])
    };
    format!("{}/{} {}", side(&holes), side(&holes[pits + 1..]), rng.u8(1..=2))
}

fn scattered_discs(rng: &mut Rng) -> String {
    let blacks = pick(rng, &[1, 5, 5, 9]);
    let mut squares = [(); 64].map(|()| if rng.u8(..10) < blacks { 'X' } else { 'O' });
    (0..pick(rng, &[0, 1, 2, 5, 12, 40, 150])).for_each(|_| squares[rng.usize(..64)] = '-');
    format!("{} {}", String::from_iter(squares), word(rng, "X O"))
}

/// Clusters at the edges and corners of the infinite board.
fn far_stones(rng: &mut Rng) -> String {
    let mut stones = std::collections::BTreeMap::new();
    for _ in 0..rng.u8(1..4) {
        let centre = [(); 2].map(|()| pick(rng, &[-MAX_COORDINATE, 0, 20, MAX_COORDINATE]));
        for _ in 0..rng.u8(1..16) {
            let near = |at: i64| (at + rng.i64(-3..=3)).clamp(-MAX_COORDINATE, MAX_COORDINATE);
            let [x, y] = centre.map(near);
            stones.insert(format!("{x}:{y}"), rng.usize(..2));
        }
    }
    stones_setup(rng, stones)
}

/// A full board with no five, and then some holes. Under Renju one of them is often an overline,
/// so that Black runs out of moves.
fn crowded_points(rng: &mut Rng, game: &Game) -> String {
    let axes = game.start().grid().unwrap().axes.unwrap();
    let (width, area) = (axes.columns.len(), axes.columns.len() * axes.rows.len());
    let mut owners: Vec<_> = (0..area).map(|at| Some((at % width / 2 + at / width) % 2)).collect();
    for _ in 0..pick(rng, &[0, 1, 2, 3, 8, 20, area / 2]) {
        owners[rng.usize(..area)] = None;
    }
    if game.to_string().contains("renju") && width > 5 && rng.bool() {
        owners[..6].copy_from_slice(&[Some(0), Some(0), Some(0), None, Some(0), Some(0)]);
    }
    let name = |at: usize| format!("{}{}", axes.columns[at % width], axes.rows[at / width]);
    let stones = owners.iter().enumerate().filter_map(|(at, owner)| Some((name(at), (*owner)?)));
    let mut setup = stones_setup(rng, stones);
    if game.name() == "pente" {
        setup += &format!(" captured={},{}", word(rng, "0 6 8"), word(rng, "0 8 8 14"));
    }
    setup
}

fn stones_setup(rng: &mut Rng, stones: impl IntoIterator<Item = (String, usize)>) -> String {
    let mut lists = [Vec::new(), Vec::new()];
    stones.into_iter().for_each(|(point, owner)| lists[owner].push(point));
    format!("p1={} p2={} turn={}", lists[0].join(","), lists[1].join(","), rng.u8(1..=2))
}
