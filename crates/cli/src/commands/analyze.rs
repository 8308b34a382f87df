//! `plyforge analyze`.

use plyforge::{Analysis, Engine, EngineKind, Goal, Level, Position, Request};
use plyforge_session::settings::analysis_limits;

use crate::batch::{Form, PositionInput};
use crate::failure::Failure;
use crate::settings::{BookChoice, EngineChoice, Settings, read_level};
use crate::{answer, interrupt, output, progress};

/// A classic engine's report lists every move, unless there are more than this.
const MOST_REPORTED: usize = 12;

#[derive(clap::Args)]
#[command(after_help = "\
Values are seen from the side to move. With no limit the main engine takes one second. Ctrl-C
prints what is known so far.

Examples:
  plyforge analyze reversi f5d6c3 --lines all
  plyforge analyze gomoku:size=infinite 0:0 1:1 -1:1 --time 5s
  plyforge analyze gomoku:rule=standard h8 i9 --balance
  plyforge analyze pente --batch positions.txt --depth 6 --threads 1 --json
  plyforge analyze kalah:pits=3,stones=2 --engine classic --depth 2 --trace")]
pub struct Args {
    #[command(flatten)]
    input: PositionInput,
    /// Give the value and the line of this many of the best moves [default: 1]
    #[arg(long, value_name = "N|all", value_parser = read_lines)]
    lines: Option<usize>,
    /// Find the move, or with =2 the pair of moves, that leaves the position most even
    #[arg(long, value_name = "1|2", num_args = 0..=1, require_equals = true, default_missing_value = "1",
          value_parser = clap::value_parser!(u8).range(1..=2), conflicts_with_all = ["trace", "level"])]
    balance: Option<u8>,
    /// Answer as this level would play, with what it overlooks; --seed varies that
    #[arg(long, value_name = "1..10", default_value = "10", value_parser = read_level)]
    level: Level,
    /// With --engine classic, print the search tree with each window, value and cut-off
    #[arg(long, conflicts_with_all = ["json", "batch"])]
    trace: bool,
    #[command(flatten)]
    choice: EngineChoice,
    #[command(flatten)]
    book: BookChoice,
    #[command(flatten)]
    settings: Settings,
}

fn read_lines(text: &str) -> Result<usize, &'static str> {
    match text.parse() {
        Ok(lines @ 1..) => Ok(lines),
        _ if text.eq_ignore_ascii_case("all") => Ok(usize::MAX),
        _ => Err("give a number from 1, or `all`"),
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let is_classic = args.choice.engine == EngineKind::Classic;
    if args.trace && !is_classic {
        return Err(Failure::usage("--trace needs --engine classic"));
    }
    let limits = analysis_limits(args.choice.engine, args.level, args.settings.limits());
    let goal = args.balance.map_or(Goal::BestMove, |plies| Goal::Balance { plies, aim: 0 });
    let mut request = Request::new(goal).with_limits(limits);
    let game = &args.input.game;
    let mut options = args.settings.options(game, &args.choice, &args.book, args.level)?;
    request.is_analysis = options.own_book.is_none();
    // Levels and the classic engine choose at random, and one question is to have one answer.
    options.seed.get_or_insert(0);
    let mut engine = Engine::new(options).map_err(Failure::usage)?;
    let stop = request.stop.clone();
    args.input.answer_each(&stop, |position, form| {
        // In a trace, valuing every move would hide the root's part in the cut-offs.
        let reports_all = is_classic && form == Form::Page && !args.trace;
        let moves = position.legal_moves().filter(|it| reports_all && it.len() <= MOST_REPORTED);
        request.lines = args.lines.or(moves.map(|moves| moves.len())).unwrap_or(1);
        let analysis = interrupt::stopping(&stop, || match args.trace {
            true => trace(&mut engine, position, &request),
            false => Ok(progress::run(&mut engine, position, &request)),
        })?;
        match args.balance {
            Some(plies) => answer::print_balance(position, &analysis, plies.into(), form),
            None => answer::print(position, &analysis, form),
        }
    })
}

fn trace(engine: &mut Engine, position: &Position, request: &Request) -> Result<Analysis, Failure> {
    let mut written = Ok(());
    let analysis = engine.trace_classic(position, request, |line| {
        if written.is_ok() {
            written = output::line(line).inspect_err(|_| request.stop.raise());
        }
    });
    written.and_then(|()| output::line("")).map(|()| analysis)
}
