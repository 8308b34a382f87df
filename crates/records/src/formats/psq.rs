//! Piskvork's game records, as Gomocup publishes them.

use plyforge_game::text::excerpt;
use plyforge_game::{GameResult, Player};

use crate::parser::{ParseError, ParseResult, Parser};
use crate::raw::{RawRecord, is_known};
use crate::stream::ByteStream;
use crate::syntax::fields::{key, one_line};
use crate::syntax::points::{BoardSize, rule_named, timed_point};
use crate::tree::{Node, Record};
use crate::written::{RecordPart, Written};

const MAGIC: &str = "Piskvorky ";
/// The names, the end code and the league follow the moves.
const CLOSING_LINES: usize = 4;
/// Piskvork takes any name that does not start so for the path of an engine, and runs it.
const PERSON: &str = "homo-";
const NO_END_CODE: &str = "-1";

pub(crate) fn is_header(line: &str) -> bool {
    line.get(..MAGIC.len()).is_some_and(|start| start.eq_ignore_ascii_case(MAGIC))
}

fn is_torn_move(line: &str) -> bool {
    line.contains(',') && line.chars().all(|it| it == ',' || it.is_ascii_digit())
}

fn not_a_move(line: &str) -> ParseError {
    ParseError::Game(format!("`{}` is not a move such as 10,10,0", excerpt(line)))
}

/// Gomocup plays the exact form of caro.
fn league_rule(league: &str) -> Option<&'static str> {
    if league.starts_with("Caro") { Some("caro-exact") } else { rule_named(league) }
}

pub(crate) struct PsqParser;

impl Parser for PsqParser {
    fn next(&mut self, stream: &mut ByteStream<'_>) -> ParseResult {
        let Some(header) = std::iter::from_fn(|| stream.line()).find(|it| is_header(it)) else {
            return Ok(None);
        };
        stream.mark_game_line();
        let mut fields = header[MAGIC.len()..].split(',').map(str::trim);
        let [size, levels, starter] = [(); 3].map(|()| fields.next().unwrap_or(""));
        let board = BoardSize::read(&size.to_ascii_lowercase(), 'x')
            .ok_or_else(|| format!("`{}` is not a size such as 20x20", excerpt(size)))?;
        let mut raw = RawRecord::new(board.rules(None));
        let mut closing: Vec<String> = Vec::new();
        while stream.peek_line().is_some_and(|line| !is_header(&line)) {
            let line = stream.line().unwrap_or_default();
            match timed_point(&line) {
                Some((x, y, time)) if closing.is_empty() => {
                    let node = raw.push(board.name(x - 1, y - 1), None)?;
                    if !time.is_empty() {
                        raw.keep(node, "psq.time", time);
                    }
                }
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
        let has_league = read_league(&mut raw, board, closing.last());
        // Piskvork lists its player 0 first, who need not have begun.
        let listed_first = Player::BOTH[usize::from(starter == "1" && !has_league)];
        read_closing(&mut raw, &closing, listed_first);
        if let Some((first, second)) = levels.split_once(':') {
            let levels = [[first, second], [second, first]][listed_first.index()].join(":");
            raw.keep_unless_derived("psq.levels", &levels, standard_levels);
        }
        Ok(Some(raw))
    }
}

/// Reads GomocupJudge's last line, `RESULT,LEAGUE`, and says whether this is one.
fn read_league(raw: &mut RawRecord, board: BoardSize, line: Option<&String>) -> bool {
    let Some((result @ ("0" | "1" | "2"), league)) = line.and_then(|it| it.split_once(',')) else {
        return false;
    };
    raw.rules = board.rules(league_rule(league));
    raw.stated_result = Some(GameResult::by_majority(["1", "2"].map(|it| (it == result).into())));
    raw.keep_unless_derived("psq.league", league, |it| key(it.game(), "rule").to_owned());
    true
}

fn read_closing(raw: &mut RawRecord, mut closing: &[String], listed_first: Player) {
    if let [first, second, rest @ ..] = closing
        && (!rest.is_empty() || first.parse::<i32>().is_err())
    {
        for (player, line) in [(listed_first, first), (listed_first.other(), second)] {
            // Piskvork's own names for people are `homo-1` and `homo-2`.
            let name = line.strip_prefix(PERSON).filter(|it| !matches!(*it, "1" | "2"));
            raw.set_player(player, name.map_or(line, str::trim));
            if name.is_none() && is_known(line) && !is_program(line) && !line.starts_with(PERSON) {
                raw.keep(0, "psq.brain", line);
            }
        }
        closing = rest;
    }
    if let Some(code) = closing.first().filter(|it| it.parse::<i32>().is_ok() && *it != NO_END_CODE)
    {
        raw.keep(0, "psq.end", code);
    }
}

fn is_program(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    lower.ends_with(".exe") || lower.ends_with(".zip")
}

/// The lines for the players' names. One stands bare only if it is, or was read as, an engine's.
fn name_lines(record: &Record) -> [String; 2] {
    record.players.each_ref().map(|name| {
        let name = one_line(name.as_deref().unwrap_or("?")).trim().to_owned();
        let was_bare = record.properties(Node::START).iter().any(|it| it == ("psq.brain", &name));
        let is_misread = timed_point(&name).is_some()
            || is_torn_move(&name)
            || is_header(&name)
            || name.starts_with(PERSON);
        match &*name {
            "homo-1" | "homo-2" => name,
            "1" | "2" => format!("{PERSON} {name}"),
            _ if (was_bare || is_program(&name)) && !is_misread && !name.is_empty() => name,
            _ => format!("{PERSON}{name}"),
        }
    })
}

/// Level 0 is a person.
fn standard_levels(record: &Record) -> String {
    name_lines(record).map(|name| if name.starts_with(PERSON) { "0" } else { "11" }).join(":")
}

pub(crate) fn write(record: &Record) -> Result<Written, &'static str> {
    let (board, rule) = (BoardSize::of(record.game())?, key(record.game(), "rule"));
    if record.start().origin().is_some() {
        return Err("a game that starts from a setup");
    }
    let is_number = |text: &str| text.parse::<i64>().is_ok();
    let result = record.result();
    let holds = |name: &str, value: &str| match name {
        "psq.time" | "psq.end" => is_number(value),
        "psq.levels" => value.split_once(':').is_some_and(|it| is_number(it.0) && is_number(it.1)),
        "psq.league" => result.is_some() && league_rule(value).unwrap_or("freestyle") == rule,
        _ => false,
    };
    let kept = |node, name| record.properties(node).get(name).filter(|it| holds(name, it));
    let levels =
        kept(Node::START, "psq.levels").map_or_else(|| standard_levels(record), str::to_owned);
    let mut text = format!("{MAGIC}{}x{}, {levels}, 0\r\n", board.width, board.height);
    for node in record.main_line() {
        let (x, y) = board.point(record.text(node)).ok_or("a move that is no point")?;
        text += &format!("{},{},{}\r\n", x + 1, y + 1, kept(node, "psq.time").unwrap_or("0"));
    }
    let [black, white] = name_lines(record);
    text += &format!(
        "{black}\r\n{white}\r\n{}\r\n",
        kept(Node::START, "psq.end").unwrap_or(NO_END_CODE)
    );
    let league = one_line(kept(Node::START, "psq.league").unwrap_or(rule));
    text.extend(result.map(|result| match result {
        GameResult::Win(winner) => format!("{},{league}\r\n", winner.number()),
        GameResult::Draw => format!("0,{league}\r\n"),
    }));
    let lacks = [RecordPart::Variations, RecordPart::Comments, RecordPart::Date, RecordPart::Tags];
    Ok(Written::new(record, text, &lacks, |_, name, value| holds(name, value))
        .lacking("the rule", result.is_none() && rule != "freestyle"))
}
