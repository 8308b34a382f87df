//! `plyforge analyze` and `plyforge solve`.

use plyforge::{Analysis, Goal, Level, Position, Request};

use crate::batch::{Form, Input};
use crate::failure::Failure;
use crate::settings::Settings;
use crate::{draw, interrupt, json, output, progress, wording};

/// How much of each line is shown when there are several.
const SHORT_LINE_PLIES: usize = 12;

#[derive(clap::Args)]
#[command(after_help = "\
Values are seen from the side to move. Ctrl-C prints what is known so far.

Examples:
  plyforge analyze reversi f5d6c3 --lines all
  plyforge analyze gomoku:size=infinite 0:0 1:1 -1:1 --time 5s
  plyforge analyze pente --batch positions.txt --depth 6 --threads 1 --json")]
pub struct AnalyzeArgs {
    #[command(flatten)]
    input: Input,
    /// Value this many of the best moves
    #[arg(long, value_name = "N|all", default_value = "1", value_parser = read_lines)]
    lines: usize,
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
    let mut request = Request::new(Goal::BestMove);
    request.lines = args.lines;
    request.limits = args.settings.limits_or_default();
    run(&args.input, &args.settings, &request)
}

pub fn solve(args: &SolveArgs) -> Result<(), Failure> {
    let mut request = Request::new(if args.weak { Goal::Outcome } else { Goal::Value });
    request.lines = if args.all { usize::MAX } else { 1 };
    request.limits = args.settings.limits();
    run(&args.input, &args.settings, &request)
}

fn run(input: &Input, settings: &Settings, request: &Request) -> Result<(), Failure> {
    let mut engine = settings.engine(Level::MAX)?;
    input.answer_each(&request.stop, |position, form| {
        let analysis =
            interrupt::stopping(&request.stop, || progress::run(&mut engine, position, request));
        match form {
            Form::Json => output::json(&json::Analysed::new(&analysis)),
            Form::Row => output::line(&row(position, &analysis)),
            Form::Page => output::line(&page(position, &analysis)),
        }
    })
}

fn row(position: &Position, analysis: &Analysis<String>) -> String {
    let unit = position.game().unit();
    let mut row = wording::assessment(position, analysis);
    row.extend(analysis.best().map(|best| format!("; best {best}")));
    for line in analysis.lines.iter().skip(1) {
        row += &format!("; {} {}", line.pv[0], wording::verdict(line.verdict, unit));
    }
    row
}

fn page(position: &Position, analysis: &Analysis<String>) -> String {
    let board = draw::page(position);
    let Some(best) = analysis.best() else { return board };
    let mut page = format!("{board}\n\n{}\n", wording::assessment(position, analysis));
    page += &format!("Best move: {best}\n");
    match &analysis.lines[..] {
        [only] => page += &format!("Line: {}\n", only.pv.join(" ")),
        _ => page += &table(position, analysis),
    }
    page + &format!(
        "Depth {}, {}",
        analysis.depth,
        wording::effort(analysis.nodes, analysis.elapsed)
    )
}

fn table(position: &Position, analysis: &Analysis<String>) -> String {
    let unit = position.game().unit();
    let verdicts: Vec<String> =
        analysis.lines.iter().map(|line| wording::verdict(line.verdict, unit)).collect();
    let move_width = analysis.lines.iter().map(|line| line.pv[0].len()).max().unwrap_or(0);
    let verdict_width = verdicts.iter().map(String::len).max().unwrap_or(0);
    let rows = analysis.lines.iter().zip(&verdicts).map(|(line, verdict)| {
        let shown = line.pv[..line.pv.len().min(SHORT_LINE_PLIES)].join(" ");
        let more = if line.pv.len() > SHORT_LINE_PLIES { " ..." } else { "" };
        format!("  {:>move_width$}  {verdict:<verdict_width$}  {shown}{more}\n", line.pv[0])
    });
    rows.collect()
}
