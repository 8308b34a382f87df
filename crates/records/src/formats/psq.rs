//! Piskvork's game records, as Gomocup publishes them.

use plyforge_game::text::excerpt;

use super::points::{Extent, rule_named};
use super::{Fault, Parser, key, one_line};
use crate::draft::Draft;
use crate::source::Source;
use crate::write::Part;
use crate::{Record, Written};
use plyforge_game::{GameResult, Player};

const MAGIC: &str = "Piskvorky ";
/// The names, the end code and the league follow the moves.
const CLOSING_LINES: usize = 4;

pub(super) fn is_header(line: &str) -> bool {
    line.get(..MAGIC.len()).is_some_and(|start| start.eq_ignore_ascii_case(MAGIC))
}

/// The column and the row of `x,y,time`, from 0.
fn point(line: &str) -> Option<(i32, i32)> {
    let mut numbers = line.split(',').map(|it| it.trim().parse::<i16>().ok().map(i32::from));
    Some((numbers.next()?? - 1, numbers.next()?? - 1))
}

fn is_torn_move(line: &str) -> bool {
    line.contains(',') && line.chars().all(|it| it == ',' || it.is_ascii_digit())
}

fn not_a_move(line: &str) -> Fault {
    Fault::Game(format!("`{}` is not a move such as 10,10,0", excerpt(line)))
}

pub(super) struct Games;

impl Parser for Games {
    fn next(&mut self, source: &mut Source<'_>) -> Result<Option<Draft>, Fault> {
        let Some(header) = std::iter::from_fn(|| source.line()).find(|it| is_header(it)) else {
            return Ok(None);
        };
        source.anchor();
        let fields: Vec<&str> = header[MAGIC.len()..].split(',').map(str::trim).collect();
        let extent = Extent::read(&fields[0].to_ascii_lowercase(), 'x')
            .ok_or_else(|| format!("`{}` is not a size such as 20x20", excerpt(fields[0])))?;
        let mut draft = Draft::new(extent.rules(None));
        let mut closing: Vec<String> = Vec::new();
        while source.glimpse().is_some_and(|line| !is_header(&line)) {
            let line = source.line().unwrap_or_default();
            match point(&line) {
                Some((x, y)) if closing.is_empty() => drop(draft.push(extent.name(x, y), None)?),
                // Names are followed by an end code, and never by a move.
                Some(_) if closing.len() < CLOSING_LINES - 1 => {
                    return Err(not_a_move(&closing[0]));
                }
                _ if !line.is_empty() && closing.len() < CLOSING_LINES => closing.push(line),
                _ => {}
            }
        }
        if let Some(torn) = closing.first().filter(|it| is_torn_move(it)) {
            return Err(not_a_move(torn));
        }
        let league = closing.last().and_then(|line| line.split_once(','));
        let league = league.filter(|(result, _)| ["0", "1", "2"].contains(result));
        if let Some((result, league)) = league {
            // Gomocup plays the exact form of caro.
            let rule =
                if league.starts_with("Caro") { Some("caro-exact") } else { rule_named(league) };
            draft.rules = extent.rules(rule);
            draft.stated_result =
                Some(GameResult::by_majority(["1", "2"].map(|it| (it == result).into())));
        }
        if let [first, second, ..] = &closing[..]
            && (closing.len() > 2 || first.parse::<i32>().is_err())
        {
            let is_swapped = fields.get(2) == Some(&"1") && league.is_none();
            let listed_first = if is_swapped { Player::Second } else { Player::First };
            draft.set_player(listed_first, first);
            draft.set_player(listed_first.other(), second);
        }
        Ok(Some(draft))
    }
}

pub(crate) fn write(record: &Record) -> Result<Written, &'static str> {
    let (extent, rule) = (Extent::of(record.game())?, key(record.game(), "rule"));
    if record.start().origin().is_some() {
        return Err("a game that starts from a setup");
    }
    let mut text = format!("{MAGIC}{}x{}, 11:11, 0\r\n", extent.width, extent.height);
    for (x, y) in record.moves().into_iter().map(|mv| extent.point(mv)) {
        text += &format!("{},{},0\r\n", x + 1, y + 1);
    }
    for name in &record.players {
        let name = one_line(name.as_deref().unwrap_or(""));
        // There is no escape, so a name that would read as something else is quoted.
        text += &match name.trim() {
            "" => "?\r\n".to_owned(),
            name if point(name).is_some() || is_torn_move(name) || is_header(name) => {
                format!("\"{name}\"\r\n")
            }
            name => format!("{name}\r\n"),
        };
    }
    text += "-1\r\n";
    let result = record.result();
    text.extend(result.map(|result| match result {
        GameResult::Win(winner) => format!("{},{rule}\r\n", winner.number()),
        GameResult::Draw => format!("0,{rule}\r\n"),
    }));
    Ok(Written::without(record, text, &[Part::Variations, Part::Comments, Part::Date, Part::Tags])
        .lacking("the rule", result.is_none() && rule != "freestyle"))
}
