//! What stands beside the board: the players, the engine's thinking, the values and the moves.

use plyforge::Player;
use plyforge_session::{turns, wording};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, wrapped};
use super::table::Table;
use super::theme::{Role, Theme};
use crate::sitting::{Purpose, Sitting, Thought};

/// The rows that the moves keep below a table, their heading included.
const LEAST_MOVE_ROWS: usize = 3;

pub fn draw(canvas: &mut Canvas<'_>, table: &mut Table) {
    let (sitting, width) = (&table.sitting, canvas.area.width);
    let game = sitting.position().game();
    let keys = game.to_string().split_once(':').map(|(_, keys)| format!(" {keys}"));
    let keys = keys.filter(|it| game.title().len() + it.len() <= width.into());
    let mut lines = vec![Line::from(vec![game.title().bold(), keys.unwrap_or_default().dim()])];
    let players = |is_short| Player::BOTH.map(|it| player(sitting, it, table.theme, is_short));
    lines.extend(players(players(false).iter().any(|line| line.width() > width.into())));
    lines.push(status(sitting).bold().into());
    if sitting.is_unsaved() {
        lines.push(Line::styled("Not being saved", table.theme.style(Role::Fault)));
    }
    let listed = list(sitting, width);
    let has_list = listed.is_some();
    match table.board.hidden_stones() {
        0 => lines.extend((!has_list).then(Line::default)),
        count => lines
            .push(format!("{} out of view", wording::count(count as u64, "stone")).dim().into()),
    }
    lines.extend(thinking(sitting.thought(), width));
    lines.extend((!has_list).then(Line::default));
    let mut room = usize::from(canvas.area.height).saturating_sub(lines.len());
    let scroll = &mut table.scroll;
    if let Some((heading, rows)) = listed {
        let shown = rows.len().min(room.saturating_sub(LEAST_MOVE_ROWS + 1));
        *scroll = (*scroll).min(rows.len() - shown);
        let more = if *scroll + shown < rows.len() { " (PgDn: more)" } else { "" };
        lines.push(Line::from(vec![heading.underlined(), more.dim()]));
        lines.extend(rows.into_iter().skip(*scroll).take(shown));
        room = room.saturating_sub(shown + 1);
    }
    let moves = move_rows(sitting, width);
    let earlier = moves.len().saturating_sub(room.saturating_sub(1));
    if !has_list {
        *scroll = (*scroll).min(earlier);
    }
    lines.push("Moves".underlined().into());
    lines.extend(moves.into_iter().skip(earlier - if has_list { 0 } else { *scroll }));
    canvas.lines(0, lines);
}

/// The state of the game and the score, for a window with no room for the panel.
pub fn headline(sitting: &Sitting) -> Line<'static> {
    Line::from(vec![status(sitting).bold(), wording::score_clause(sitting.position()).into()])
}

fn player(sitting: &Sitting, player: Player, theme: Theme, is_short: bool) -> Line<'static> {
    let (position, game) = (sitting.position(), sitting.position().game());
    let pointer = if sitting.to_move() == Some(player) { theme.glyph("▸", ">") } else { " " };
    let (glyph, style) = theme.stone(game, player);
    let stone = match turns::is_sown(position) {
        true => Span::raw(" "),
        false => Span::styled(format!(" {glyph} "), theme.ground(game).patch(style)),
    };
    let score = position.score().map(|tally| match tally.counts[player.index()] {
        count if is_short => count.to_string(),
        count => format!(" {} {count}", tally.name),
    });
    let side_width = Player::BOTH.map(|it| game.side(it).len()).into_iter().max().unwrap_or(0);
    let names = Player::BOTH.map(|it| sitting.player_name(it));
    let (name, name_width) = (&names[player.index()], names[0].len().max(names[1].len()));
    let text = format!(" {:<side_width$} {name:<name_width$} ", game.side(player));
    Line::from(vec![pointer.bold(), stone, text.into(), score.unwrap_or_default().into()])
}

fn status(sitting: &Sitting) -> String {
    if let Some(ending) = sitting.ending() {
        return ending;
    }
    let side = sitting.position().game().side(sitting.position().viewpoint());
    let Some((purpose, spent)) = sitting.thinking() else {
        let is_yours = sitting.awaits_human() && sitting.humans().len() == 1;
        return if is_yours { format!("Your move, {side}") } else { format!("{side} to move") };
    };
    let doing = match purpose {
        Purpose::OwnMove => format!("{side} is thinking"),
        Purpose::MoveForHuman => format!("Choosing for {side}"),
        Purpose::Hint => "Finding a hint".to_owned(),
        Purpose::Values => format!("{side} to move; valuing"),
    };
    format!("{doing} ({:.1} s)", spent.as_secs_f64())
}

/// Always as many rows, so that what is below them keeps its place.
fn thinking(thought: Option<&Thought>, width: u16) -> [Line<'static>; 3] {
    let Some(thought) = thought else { return Default::default() };
    let (depth, nodes) = (thought.analysis.depth, wording::count(thought.analysis.nodes, "node"));
    [
        format!("Depth {depth}, {nodes}").dim().into(),
        thought.value().into(),
        // Cut between moves, since half a move would read as another.
        wrapped(&format!("Line: {}", thought.line()), width, Style::new()).swap_remove(0),
    ]
}

/// The values of the moves or else the classic engine's report, with a heading.
fn list(sitting: &Sitting, width: u16) -> Option<(&'static str, Vec<Line<'static>>)> {
    let rows = |thought: &Thought| thought.table().into_iter().map(Line::from);
    if let Some(values) = sitting.values() {
        return Some(("Values", rows(values).collect()));
    }
    let report =
        sitting.report().filter(|_| !(sitting.shows_values() && sitting.awaits_human()))?;
    let (choices, random) = sitting.lots();
    let lots = wrapped(&format!("Random choices: {random} of {choices}"), width, Style::new());
    Some(("Report", lots.into_iter().chain(rows(report)).collect()))
}

/// A row for each pair of turns, or more where they are too long for one.
fn move_rows(sitting: &Sitting, width: u16) -> Vec<Line<'static>> {
    let origin = turns::origin(sitting.position());
    let mut turns = turns::turns(&origin, &sitting.position().moves());
    if origin.viewpoint() == Player::Second && !turns.is_empty() {
        turns.insert(0, "...".to_owned());
    }
    let longest = turns.iter().step_by(2).map(String::len).max().unwrap_or(0);
    let column = longest.clamp(4, usize::from(width.saturating_sub(6) / 2).max(4));
    let row = |(number, pair): (usize, &[String])| {
        let reply = pair.get(1).map_or("", String::as_str);
        wrapped(&format!("{number:>3}. {:<column$} {reply}", pair[0]), width, Style::new())
    };
    (1..).zip(turns.chunks(2)).flat_map(row).collect()
}
