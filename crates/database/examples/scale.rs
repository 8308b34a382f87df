//! The database's benchmark.
//!
//!     scale generate FOLDER GAMES    writes Reversi games as 50 years of WTHOR files
//!     scale query DATABASE           times the explorer on a database that has imported them

use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use fastrand::Rng;
use plyforge_database::Database;
use plyforge_explorer::{Explorer, Filter};
use plyforge_game::Game;
use plyforge_game::text::{Notation, Options};
use plyforge_reversi::Reversi;

const YEARS: u32 = 50;
/// The games of `Player 0`, at any size. The others have about 100 each.
const BUSY_PLAYER_GAMES: u32 = 2000;
/// In these the first moves of the list are favoured, which makes popular openings.
const OPENING_PLIES: usize = 20;
const RUNS: usize = 101;

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["generate", folder, games] => generate(folder.as_ref(), games.parse()?),
        ["query", database] => query(database.as_ref()),
        _ => Err("give `generate FOLDER GAMES` or `query DATABASE`".into()),
    }
}

fn header(games: u32, names: u16, year: u16) -> Vec<u8> {
    let fields: [&[u8]; 5] = [
        &[20, 0, 1, 1],
        &games.to_le_bytes(),
        &names.to_le_bytes(),
        &year.to_le_bytes(),
        &[8, 0, 24, 0],
    ];
    fields.concat()
}

fn generate(folder: &Path, games: u32) -> Outcome {
    let (players, events) = (u16::try_from(games / 50)?, u16::try_from(games / 100)?);
    fs::create_dir_all(folder)?;
    for (extension, noun, count, width) in
        [("JOU", "Player", players, 20), ("TRN", "Event", events, 26)]
    {
        let names =
            (0..count).flat_map(|it| format!("{:\0<width$}", format!("{noun} {it}")).into_bytes());
        let file: Vec<u8> = header(0, count, 0).into_iter().chain(names).collect();
        fs::write(folder.join("WTHOR").with_extension(extension), file)?;
    }
    let (start, _) = Options::apply::<Reversi>("").map_err(|it| it.0)?;
    let mut rng = Rng::with_seed(1);
    for year in (1976..).take(YEARS as usize) {
        let mut file = header(games / YEARS, 0, year);
        for number in 0..games / YEARS {
            let black = if number < BUSY_PLAYER_GAMES / YEARS { 0 } else { rng.u16(1..players) };
            file.extend(
                [rng.u16(..events), black, rng.u16(1..players)].map(u16::to_le_bytes).concat(),
            );
            file.extend(random_game(start, &mut rng));
        }
        fs::write(folder.join(format!("WTH_{year}.wtb")), file)?;
    }
    Ok(())
}

/// A score that has the right winner, twice, and then the moves.
fn random_game(mut position: Reversi, rng: &mut Rng) -> Vec<u8> {
    let (mut codes, mut moves) = (Vec::new(), Vec::new());
    while position.result().is_none() {
        moves.clear();
        position.legal_moves(&mut moves);
        let draws = if codes.len() < OPENING_PLIES { 8 } else { 1 };
        let mv = moves[(0..draws).map(|_| rng.usize(..moves.len())).min().unwrap_or(0)];
        if let &[column, row] = position.write_move(mv).as_bytes() {
            codes.push((row - b'0') * 10 + column - b'a' + 1);
        }
        position.make(mv);
    }
    let outcome = position.result().map(|it| it.outcome_for(plyforge::Player::First));
    codes.resize(60, 0);
    [vec![outcome.map_or(32, |it| 31 + it as u8); 2], codes].concat()
}

fn query(path: &Path) -> Outcome {
    let database = Database::open(path)?.ok_or("there is no such database")?;
    let (rules, all) = ("reversi".parse::<plyforge::Game>()?, Filter::default());
    let (snapshot, mut rng) = (database.snapshot()?, Rng::with_seed(2));
    let explorer = Explorer::new(vec![&snapshot]);
    let games = explorer.games(Some(&rules), &all)?;
    let records = (0..RUNS).filter_map(|_| rng.choice(&games)).map(|&it| explorer.record(it));
    let records = records.collect::<Result<Vec<_>, _>>()?;
    drop(snapshot);
    let filters = [
        ("no filter", all.clone()),
        ("years, result", Filter { years: "1990-2020".into(), result: "p1".into(), ..all.clone() }),
        ("player", Filter { player: "player 0".into(), ..all.clone() }),
        ("event", Filter { event: "event 7".into(), ..all.clone() }),
    ];
    println!("The median and the longest of {RUNS} queries, in ms, after 0, 6, 12 and 40 plies");
    for (name, filter) in filters {
        print!("{name:<14}");
        for plies in [0, 6, 12, 40] {
            let mut times = Vec::new();
            for record in &records {
                let node = record.main_line().take(plies).last();
                let position = node.map_or(rules.start(), |it| record.position(it));
                let started = Instant::now();
                Explorer::new(vec![&database.snapshot()?]).explore(&position, &filter)?;
                times.push(started.elapsed());
            }
            times.sort();
            let [median, longest] =
                [RUNS / 2, RUNS - 1].map(|it| Duration::as_secs_f64(&times[it]) * 1e3);
            print!("{median:>9.2}{longest:>7.2}");
        }
        println!();
    }
    Ok(())
}
