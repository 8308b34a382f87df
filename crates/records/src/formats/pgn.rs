//! PGN: its syntax, which pente.org shares, and its use for Reversi.

use plyforge_game::text::split_coordinates;

use super::ggf::final_counts;
use super::looks::{count_points, is_list, is_result, without_number};
use super::{Fault, Parser, one_line, pente_org, wrap};
use crate::draft::{Draft, Rules};
use crate::source::Source;
use crate::write::Part;
use crate::{MAX_NESTING, Node, Record, Written, date};
use plyforge_game::{GameResult, Player};

/// The tags that other formats have too.
pub(super) const TAGS: [(&str, &str); 5] = [
    ("Site", "site"),
    ("Event", "event"),
    ("Round", "round"),
    ("Time", "time"),
    ("TimeControl", "time_control"),
];
const RATINGS: [(&str, &str); 2] = [("BlackElo", "rating1"), ("WhiteElo", "rating2")];
/// The names that a reader acts on, which a record's own tags must not take.
const RESERVED: [&str; 8] =
    ["Game", "GameType", "Date", "Black", "White", "Result", "Winner", "FEN"];

pub(super) type Tags = [(String, String)];

/// The name and the value of `[Name "value"]`. A name may hold spaces, and a value quotes.
pub(super) fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.strip_prefix('[')?.split_once('"')?;
    let value = rest.rsplit_once('"').map_or(rest, |(value, _)| value);
    name.starts_with(char::is_alphabetic).then_some((name.trim(), value))
}

pub(super) fn find<'a>(tags: &'a Tags, name: &str) -> Option<&'a str> {
    tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.trim())
}

/// Where a line is to be cut, so that each tag stands alone.
fn seam(line: &str) -> Option<usize> {
    if tag(line).is_some() {
        let mut ends = line.match_indices("\"]").map(|(at, _)| at);
        let is_escaped =
            |&at: &usize| line[..at].bytes().rev().take_while(|&it| it == b'\\').count() % 2 == 1;
        let opening = line.find('"')?;
        return ends
            .find(|at| *at > opening && !is_escaped(at))
            .map(|at| at + 2)
            .filter(|&at| at < line.len());
    }
    // Files that lack a final line break have been joined.
    let at =
        line.find('[').filter(|&at| tag(&line[at..]).is_some() && !line[..at].contains('{'))?;
    line[..at].split_whitespace().last().is_some_and(is_result).then_some(at)
}

/// A game's tags and the text of its moves. Either may be missing.
fn read_game(source: &mut Source<'_>) -> (Vec<(String, String)>, String) {
    let (mut tags, mut text) = (Vec::<(String, String)>::new(), String::new());
    let (mut is_in_comment, mut follows_gap) = (false, false);
    while let Some(mut line) = source.line() {
        let is_past_tags = !text.is_empty();
        // A comment left open must not swallow the games after it.
        let is_repeat = |name| tags.first().is_some_and(|it| it.0 == name);
        if tag(&line).is_some_and(|(name, _)| {
            is_past_tags && !is_in_comment || (is_past_tags || follows_gap) && is_repeat(name)
        }) {
            source.unread(&line);
            break;
        }
        if let Some(at) = seam(&line).filter(|_| !is_in_comment) {
            source.unread(&line.split_off(at));
        }
        if tags.is_empty() && !is_past_tags {
            source.start_game();
            source.anchor();
        }
        let has_points = is_list(&line) && count_points(&line) > 0;
        let is_title = match (tags.is_empty(), is_past_tags) {
            (true, false) => !has_points,
            _ => {
                follows_gap
                    && is_past_tags
                    && !is_in_comment
                    && !has_points
                    && !line.contains(['{', '(', ')'])
            }
        };
        follows_gap = line.is_empty() || is_title;
        match tag(&line) {
            _ if source.is_game_too_long() => {}
            Some((name, value)) if !is_past_tags => tags.push((name.into(), value.into())),
            _ if is_title || line.is_empty() && !is_in_comment => {}
            _ => {
                is_in_comment =
                    line.rfind(['{', '}']).map_or(is_in_comment, |at| line[at..].starts_with('{'));
                text.extend([&line, "\n"]);
            }
        }
        follows_gap &= is_past_tags || line.is_empty();
    }
    (tags, text)
}

pub(super) struct Games;

impl Parser for Games {
    fn next(&mut self, source: &mut Source<'_>) -> Result<Option<Draft>, Fault> {
        let (tags, text) = read_game(source);
        if tags.is_empty() && text.is_empty() {
            return Ok(None);
        }
        let mut draft = match pente_org::is_pente(&tags, &text) {
            true => pente_org::draft(&tags)?,
            false => reversi_draft(&tags),
        };
        read_moves(&text, &mut draft)?;
        Ok(Some(draft))
    }
}

/// Keeps a tag under the name that other formats know it by, or else under its own.
pub(super) fn keep_tag(draft: &mut Draft, name: &str, value: &str) {
    let known = TAGS.iter().find(|it| it.0.eq_ignore_ascii_case(name));
    draft.set_tag(known.map_or(name, |it| it.1), value);
}

fn reversi_draft(tags: &Tags) -> Draft {
    let mut draft = Draft::new(Rules::new("reversi", &[]));
    for (name, value) in tags {
        let parts: Vec<String> = value.split("\\\\").map(|it| it.replace("\\\"", "\"")).collect();
        let value = parts.join("\\");
        match (name.to_ascii_lowercase().as_str(), value.trim()) {
            ("black", name) => draft.set_player(Player::First, name),
            ("white", name) => draft.set_player(Player::Second, name),
            ("blackelo", rating) => draft.set_tag("rating1", rating),
            ("whiteelo", rating) => draft.set_tag("rating2", rating),
            ("date", date) => draft.set_date(date),
            ("fen", fen) => draft.setup = Some(read_fen(fen)),
            ("result" | "winner" | "game", _) => {}
            (_, value) => keep_tag(&mut draft, name, value),
        }
    }
    let is_edax = find(tags, "Site").is_some_and(|it| it.eq_ignore_ascii_case("edax"));
    draft.stated_result = match (find(tags, "Winner"), find(tags, "Result").unwrap_or("")) {
        (Some("Black"), _) => Some(GameResult::Win(Player::First)),
        (Some("White"), _) => Some(GameResult::Win(Player::Second)),
        (_, "1/2-1/2") => Some(GameResult::Draw),
        // Writers do not agree on which colour comes first.
        (_, text @ ("1-0" | "0-1")) if !is_edax => {
            draft.set_tag("result_text", text);
            None
        }
        (_, text) => text.split_once('-').and_then(|(black, white)| {
            let counts = [black.parse().ok()?, white.parse().ok()?];
            (counts != [0, 0]).then(|| GameResult::by_majority(counts))
        }),
    };
    draft
}

/// Edax's FEN has row 8 first, `p` for Black, and digits for runs of empty squares.
fn read_fen(fen: &str) -> String {
    let (rows, mover) = fen.split_once(' ').unwrap_or((fen, "b"));
    let square = |letter: char| match letter {
        'p' => "X".to_owned(),
        'P' => "O".to_owned(),
        _ => letter.to_digit(10).map_or("?".to_owned(), |run| "-".repeat(run as usize)),
    };
    let board: String = rows.rsplit('/').flat_map(str::chars).map(square).collect();
    format!("{board} {}", if mover.trim_start().starts_with('w') { 'O' } else { 'X' })
}

fn write_fen(setup: &str) -> String {
    let rows: Vec<&str> = (0..8).rev().map(|row| &setup[8 * row..][..8]).collect();
    let board = rows.join("/").replace('X', "p").replace('O', "P");
    let board = (1..=8).rev().fold(board, |it, run| it.replace(&"-".repeat(run), &run.to_string()));
    format!("{board} {}", if setup.ends_with('X') { 'b' } else { 'w' })
}

/// Reads moves, `{comments}` and `(variations)`, up to the result.
fn read_moves(mut text: &str, draft: &mut Draft) -> Result<(), String> {
    // The last move's step and the one before it, from which a variation branches.
    let (mut step, mut before, mut branches) = (0, 0, Vec::new());
    loop {
        text = text.trim_start();
        let word_end = text.find(|it: char| it.is_whitespace() || "{}();".contains(it));
        let (word, mut rest) = text.split_at(word_end.unwrap_or(text.len()).max(1).min(text.len()));
        match word {
            "" if branches.is_empty() => return Ok(()),
            "" => return Err("a variation lacks its closing bracket".to_owned()),
            "{" | ";" => {
                let (comment, after) = rest
                    .split_once(if word == "{" { '}' } else { '\n' })
                    .ok_or("a comment lacks its closing bracket")?;
                draft.add_comment(step, comment.trim());
                rest = after;
            }
            "(" if branches.len() >= MAX_NESTING => {
                return Err("its variations nest deeper than the limit of 10,000".to_owned());
            }
            "(" => {
                branches.push((step, before));
                step = before;
            }
            ")" => (step, before) = branches.pop().ok_or("a `)` closes no variation")?,
            // What stands between the result and the next tags is the next game's title.
            _ if is_result(word) && branches.is_empty() && !has_moves(rest) => return Ok(()),
            _ if is_result(word) || is_aside(word) => {}
            _ => {
                for mv in split_coordinates(without_number(word).trim_end_matches(['!', '?'])) {
                    let is_pass =
                        ["--", "pa", "ps", "pass"].iter().any(|it| it.eq_ignore_ascii_case(mv));
                    before = step;
                    step = draft.add(step, if is_pass { "pass" } else { mv }.to_owned(), None)?;
                }
            }
        }
        text = rest;
    }
}

/// Whether numbered moves or a comment come next.
fn has_moves(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or("");
    without_number(word) != word || word.starts_with('{')
}

fn is_aside(word: &str) -> bool {
    word.starts_with('$')
        || word.chars().all(|it| it == '.' || it.is_ascii_digit())
        || ["resign", "forfeit"].iter().any(|it| it.eq_ignore_ascii_case(word))
}

/// The moves of the main line, numbered in pairs, each followed by what `after` gives.
pub(super) fn numbered(
    record: &Record,
    after: impl Fn(Node) -> Option<String>,
) -> impl Iterator<Item = String> {
    record.main_line().enumerate().flat_map(move |(ply, node)| {
        let number = (ply % 2 == 0).then(|| format!("{}.", ply / 2 + 1));
        [number, Some(record.text(node).to_owned()), after(node)].into_iter().flatten()
    })
}

pub(crate) fn write(record: &Record) -> Written {
    let counts = final_counts(&record.position(record.end()));
    let winner = match record.stated_result {
        Some(GameResult::Win(winner)) if counts.is_none() => Some(winner),
        _ => None,
    };
    let result = match (counts, winner, record.stated_result) {
        (Some([black, white]), ..) => format!("{black}-{white}"),
        (_, Some(winner), _) => ["1-0", "0-1"][winner.index()].to_owned(),
        (.., Some(_)) => "1/2-1/2".to_owned(),
        _ => "*".to_owned(),
    };
    let mut text = String::new();
    let mut put = |name: &str, value: &str| {
        let value = one_line(value).replace('\\', "\\\\").replace('"', "\\\"");
        text += &format!("[{name} \"{value}\"]\n");
    };
    put("Event", record.tags.get("event").map_or("?", |it| it));
    let dotted = |date: &String| date::parts(date).map_or(date.clone(), |it| it.join("."));
    put("Date", &record.date.as_ref().map_or("????.??.??".to_owned(), dotted));
    put("Black", record.players[0].as_deref().unwrap_or("?"));
    put("White", record.players[1].as_deref().unwrap_or("?"));
    put("Result", &result);
    winner.into_iter().for_each(|winner| put("Winner", record.game().side(winner)));
    record.start().origin().into_iter().for_each(|setup| put("FEN", &write_fen(&setup)));
    let mut is_tag_lost = false;
    for (tag, value) in record.tags.iter().filter(|(tag, _)| *tag != "event") {
        let name = TAGS.iter().chain(&RATINGS).find(|it| it.1 == tag).map_or(&**tag, |it| it.0);
        let is_fit = name.starts_with(|it: char| it.is_ascii_alphabetic())
            && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
            && !RESERVED.iter().any(|it| it.eq_ignore_ascii_case(name));
        if is_fit { put(name, value) } else { is_tag_lost = true }
    }
    // PGN has no escape within a comment.
    let comment = |node| {
        let text = one_line(record.comment(node)).replace('{', "(").replace('}', ")");
        (!text.is_empty()).then(|| format!("{{{text}}}"))
    };
    let words = comment(Node::START).into_iter().chain(numbered(record, comment)).chain([result]);
    let text = format!("{text}\n{}\n", wrap(words, "\n"));
    Written::without(record, text, &[Part::Variations]).lacking("tags", is_tag_lost)
}
