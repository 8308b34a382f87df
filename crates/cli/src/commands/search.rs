//! `plyforge analyze` and `plyforge solve`.

use std::path::PathBuf;

use plyforge::{
    Analysis, Checkpoint, Engine, EngineKind, Goal, Level, Line, Position, Request, Unit,
};

use crate::batch::{Form, Input};
use crate::failure::Failure;
use crate::settings::{Choice, Settings};
use crate::{defences, draw, interrupt, json, output, progress, turns, wording};

/// How much of each line is shown when there are several.
const SHORT_LINE_PLIES: usize = 12;
/// A classic engine's report lists every move, unless there are more than this.
const MOST_REPORTED: usize = 12;

#[derive(clap::Args)]
#[command(after_help = "\
Values are seen from the side to move. Ctrl-C prints what is known so far.

Examples:
  plyforge analyze reversi f5d6c3 --lines all
  plyforge analyze gomoku:size=infinite 0:0 1:1 -1:1 --time 5s
  plyforge analyze pente --batch positions.txt --depth 6 --threads 1 --json
  plyforge analyze kalah:pits=3,stones=2 --engine classic --depth 2 --trace")]
pub struct AnalyzeArgs {
    #[command(flatten)]
    input: Input,
    /// Value this many of the best moves [default: 1]
    #[arg(long, value_name = "N|all", value_parser = read_lines)]
    lines: Option<usize>,
    /// Print the classic engine's search tree, with each window, value and cut-off
    #[arg(long, conflicts_with_all = ["json", "batch"])]
    trace: bool,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    settings: Settings,
}

#[derive(clap::Args)]
#[command(after_help = "\
Values are seen from the side to move. There is no limit unless one is given; at a limit, or on
Ctrl-C, it prints what is known so far.

Examples:
  plyforge solve connect4 4455 --all
  plyforge solve connect4:width=6,height=5 --weak
  plyforge solve kalah:stones=5 --hash 4096 --checkpoint kalah-6x5.work
  plyforge solve reversi --batch endgames.obf --shard 1/4 --json")]
pub struct SolveArgs {
    #[command(flatten)]
    input: Input,
    /// Prove only who wins
    #[arg(long)]
    weak: bool,
    /// Value every move
    #[arg(long)]
    all: bool,
    /// Keep the work in FILE as it goes, and go on from what FILE holds
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    checkpoint: Option<PathBuf>,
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

pub fn analyze(args: &AnalyzeArgs) -> Result<(), Failure> {
    let is_classic = args.choice.engine == EngineKind::Classic;
    if args.trace && !is_classic {
        return Err(Failure::usage("--trace needs --engine classic"));
    }
    let mut request = Request::new(Goal::BestMove);
    request.limits = args.settings.limits_or_default(&args.choice, Level::MAX);
    let game = &args.input.subject.game;
    let mut options = args.settings.options(game, &args.choice, Level::MAX)?;
    // A book of estimates is for varied play, and would stand in for the search that was asked for.
    options.book &= game.unit() != Unit::Engine;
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
        print(position, &analysis, form)
    })
}

pub fn solve(args: &SolveArgs) -> Result<(), Failure> {
    let mut request = Request::new(if args.weak { Goal::Outcome } else { Goal::Value });
    request.lines = if args.all { usize::MAX } else { 1 };
    request.limits = args.settings.limits();
    let game = &args.input.subject.game;
    let mut engine = args.settings.engine(game, &Choice::default(), Level::MAX)?;
    args.input.answer_each(&request.stop, |position, form| {
        let opened = args.checkpoint.as_ref().map(|path| Checkpoint::open(path, position));
        let mut checkpoint = opened.transpose().map_err(Failure::usage)?;
        let analysis = interrupt::stopping(&request.stop, || match args.input.is_batch() {
            true => progress::run(&mut engine, position, &request),
            false => progress::solve(&mut engine, position, &request, checkpoint.as_mut()),
        });
        print(position, &analysis, form)?;
        if form == Form::Page && !args.all {
            let list = || defences::table(&mut engine, position, &analysis, &request);
            interrupt::stopping(&request.stop, list).map_or(Ok(()), |it| output::line(&it))?;
        }
        checkpoint.map_or(Ok(()), Checkpoint::close).map_err(Failure::running)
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

fn print(position: &Position, analysis: &Analysis, form: Form) -> Result<(), Failure> {
    match form {
        Form::Json => output::json(&json::Analysed::new(analysis)),
        Form::Row => output::line(&row(position, analysis)),
        Form::Page => output::line(&page(position, analysis)),
    }
}

fn row(position: &Position, analysis: &Analysis) -> String {
    let unit = wording::unit(position, analysis);
    let mut row = wording::assessment(position, analysis);
    row.extend(turns::first(position, analysis.pv()).map(|best| format!("; best {best}")));
    for line in analysis.lines.iter().skip(1) {
        row += &format!("; {} {}", line.pv[0], wording::verdict(line.verdict, unit));
    }
    row
}

fn page(position: &Position, analysis: &Analysis) -> String {
    let board = draw::page(position);
    let Some(best) = turns::first(position, analysis.pv()) else { return board };
    let mut page = format!("{board}\n\n{}\n", wording::assessment(position, analysis));
    page += &format!("Best move: {best}\n");
    if !analysis.tied.is_empty() {
        page += &format!("Chosen at random from: {}\n", analysis.tied.join(" "));
    }
    match &analysis.lines[..] {
        [only] => page += &format!("Line: {}\n", turns::line(position, &only.pv)),
        _ => page += &table(position, analysis),
    }
    page + &format!(
        "Depth {}, {}",
        analysis.depth,
        wording::effort(analysis.nodes, analysis.elapsed)
    )
}

fn table(position: &Position, analysis: &Analysis) -> String {
    let unit = wording::unit(position, analysis);
    let describe = |line: &Line| {
        let seen = line.nodes.map(|nodes| format!("; {}", wording::count(nodes, "position")));
        wording::verdict(line.verdict, unit) + &seen.unwrap_or_default()
    };
    let verdicts: Vec<String> = analysis.lines.iter().map(describe).collect();
    let move_width = analysis.lines.iter().map(|line| line.pv[0].len()).max().unwrap_or(0);
    let verdict_width = verdicts.iter().map(String::len).max().unwrap_or(0);
    let rows = analysis.lines.iter().zip(&verdicts).map(|(line, verdict)| {
        let shown = turns::line(position, &line.pv[..line.pv.len().min(SHORT_LINE_PLIES)]);
        let more = if line.pv.len() > SHORT_LINE_PLIES { " ..." } else { "" };
        format!("  {:>move_width$}  {verdict:<verdict_width$}  {shown}{more}\n", line.pv[0])
    });
    rows.collect()
}
