//! Reading lists. Nothing names their game, so the rules decide which it is.

use plyforge_game::text::excerpt;
use plyforge_input::is_padding;
use plyforge_registry::{Game, GameError};

use super::connect4::is_letters;
use super::lines::{Continuation, join_marked, read_line};
use super::replay::{ListReplay, cut, is_transcript};
use super::write::{GAME_REMARK, OBF_TAG};
use crate::limits::TOO_MANY_MOVES;
use crate::options::ReadOptions;
use crate::parser::{ParseError, ParseResult, Parser, UNKNOWN_FORMAT};
use crate::raw::RawRecord;
use crate::stream::{ByteStream, LOOK_AHEAD};
use crate::syntax::words::{
    count_points, has_too_many_moves, is_list, is_remark, is_setup, position_text, split_name,
};

/// This many legal moves are no accident, so a fault after them is that game's.
const TELLING_MOVES: usize = 8;
/// A line shorter than this was not wrapped by an editor.
const WRAPPED_WIDTH: usize = 30;
/// With more lines than this before its first game, a file is something else.
const MAX_TITLE_LINES: usize = 1000;
/// The lists that are tried to tell whether a file is one of lists at all.
const SAMPLED_LISTS: usize = 20;

const MAY_GO_ON: &str = "the next line could also go on with it, but is read as a game of its \
    own; if games run on to a blank line, say so (--join-lines)";
const FROM_ZERO: &str = "it seems to count its columns or pits from 0; Plyforge counts them from 1";

pub(crate) struct ListParser {
    /// The games that a list may be, Reversi first.
    candidates: Vec<Game>,
    /// The game of the list before.
    previous: Option<Game>,
    continuation: Continuation,
    has_read_list: bool,
    has_counted_from_zero: bool,
}

impl ListParser {
    /// Refuses a file that names no game, and in which most of what looks like moves is not.
    pub fn new(sample: &str, options: &ReadOptions) -> Result<Self, String> {
        let names = ["reversi", "connect4", "kalah", "gomoku", "gomoku:size=infinite", "pente"];
        let all = || names.iter().filter_map(|name| name.parse().ok()).collect();
        let candidates: Vec<Game> = options.game.clone().map_or_else(all, |game| vec![game]);
        let lines = sample.split(['\n', '\r']).map(|line| line.trim_matches(is_padding));
        let lists: Vec<&str> =
            lines.filter(|line| !is_remark(line) && (is_list(line) || is_setup(line))).collect();
        if candidates.len() > 1 && !sample.contains(GAME_REMARK) {
            let sampled = &lists[..lists.len().min(SAMPLED_LISTS)];
            let foreign = sampled.iter().filter(|line| !is_plausible(line, &candidates)).count();
            if foreign > 1 && 2 * foreign > sampled.len() {
                return Err(format!(
                    "{UNKNOWN_FORMAT}; if it holds lists of moves, name their game (--game)"
                ));
            }
        }
        // The last line of the sample may be cut short.
        let whole = &lists[..lists.len() - usize::from(lists.len() > 100)];
        let continuation = match options.join_lines {
            true => Continuation::Always,
            false if whole.iter().all(|line| line.ends_with(',')) => Continuation::NumbersOnly,
            false => Continuation::Comma,
        };
        Ok(Self {
            candidates,
            previous: None,
            continuation,
            has_read_list: false,
            has_counted_from_zero: false,
        })
    }

    /// A list as the game that it is; `None` if it is a title.
    fn identify(
        &self,
        line: &str,
        named: Option<&Game>,
        points_follow: bool,
    ) -> Result<Option<ListReplay>, ParseError> {
        let games = named.map_or(&self.candidates[..], std::slice::from_ref);
        let first = ListReplay::start(&games[0], line);
        if first.as_ref().is_ok_and(|it| it.is_whole) {
            return Ok(first.ok().filter(|_| line.contains(char::is_alphanumeric)));
        }
        let head = line.split(';').next().unwrap_or(line);
        let is_sure = games.len() == 1
            || self.previous.as_ref() == Some(&games[0])
            || first.as_ref().is_ok_and(|it| it.legal >= TELLING_MOVES);
        let is_usual = |game: &Game| Some(game) == self.previous.as_ref();
        let is_word = head.bytes().all(|it| it.is_ascii_alphabetic()) && !is_letters(head);
        let mut tries = vec![first];
        if !is_sure && (!is_word || self.previous.is_some()) {
            let others =
                games[1..].iter().chain(self.previous.iter().filter(|it| !games.contains(it)));
            tries.extend(
                others
                    .filter(|it| !is_word || is_usual(it))
                    .map(|game| ListReplay::start(game, line)),
            );
        }
        let whole = || tries.iter().flatten().filter(|it| it.is_whole).map(ListReplay::game);
        if whole().count() > 1 && !whole().any(is_usual) {
            return Err(ParseError::Ambiguous(whole().map(Game::to_string).collect()));
        }
        // A damaged transcript is no title, however long its name. Among lists of points, a line
        // of numbers is a date or the like.
        let is_meant = is_setup(line)
            || count_points(head.split(' ').next().unwrap_or(head)) > 1
            || is_letters(head)
            || is_list(head) && (count_points(head) > 0 || !points_follow);
        if whole().next().is_none() && !is_meant {
            return Ok(None);
        }
        let merit = |it: &Result<ListReplay, String>| {
            it.as_ref()
                .ok()
                .map(|it| (it.is_whole, it.counts_from_zero(), is_usual(it.game()), it.legal))
        };
        tries.into_iter().rev().max_by_key(merit).transpose().map_err(ParseError::Game)
    }

    fn record(
        &mut self,
        stream: &mut ByteStream<'_>,
        mut list: ListReplay,
        line: &str,
        is_named: bool,
    ) -> Result<RawRecord, String> {
        let mut raw = RawRecord::of(&list.game().to_string());
        self.has_read_list = true;
        if list.is_whole || list.legal >= TELLING_MOVES {
            self.previous = Some(list.game().clone());
        }
        if !list.is_whole && list.counts_from_zero() {
            self.has_counted_from_zero = true;
            return Err(FROM_ZERO.to_owned());
        } else if self.has_counted_from_zero && list.moves.iter().all(|it| it.parse::<u8>().is_ok())
        {
            raw.warnings.push(
                "it is read as counting from 1, though a list above counts from 0".to_owned(),
            );
        }
        match line.split_once(';').map(|(_, remarks)| remarks.trim()) {
            Some(remarks) if list.setup.is_none() => raw.add_comment(0, remarks),
            Some(remarks) if !is_transcript(remarks) => raw.set_tag(OBF_TAG, remarks),
            _ if split_name(line).is_some() => {}
            _ => raw
                .warnings
                .extend(join_unmarked(stream, &mut list, line.len()).then(|| MAY_GO_ON.to_owned())),
        }
        raw.rules.is_guessed = !is_named && self.previous.is_none() && self.candidates.len() > 1;
        raw.setup = list.setup;
        for mv in list.moves {
            raw.push(mv, None)?;
        }
        Ok(raw)
    }
}

/// Whether a line starts as a list of some game does.
fn is_plausible(line: &str, games: &[Game]) -> bool {
    let text = position_text(split_name(line).map_or(line, |it| it.0));
    // A transcript may be wrapped in the middle of a move.
    let text = match count_points(&text) > 0 && !text.contains(' ') {
        true => text.trim_start_matches(char::is_numeric).trim_end_matches(char::is_alphabetic),
        false => &text,
    };
    // A line that goes on from the one above is not legal from the start.
    let is_numbered = text.len() < line.len() && line.contains(". ");
    let mut tries = games.iter().filter_map(|game| ListReplay::start(game, text).ok());
    is_numbered && count_points(line) > 0
        || tries.any(|it| {
            it.is_whole
                || it.legal >= TELLING_MOVES
                || it.legal > 2 && it.legal + 1 == it.moves.len()
                || it.moves.len() > 2 && it.counts_from_zero()
        })
}

/// Takes the lines of a wrapped Reversi transcript, whose second line is legal only after its
/// first. In the other games that may be chance. Says whether a line was left that might belong.
fn join_unmarked(stream: &mut ByteStream<'_>, list: &mut ListReplay, width: usize) -> bool {
    let (is_reversi, is_long) = (list.game().name() == "reversi", width >= WRAPPED_WIDTH);
    let mut is_wrapped = false;
    while list.is_whole
        && (is_reversi || is_long)
        && list.position.result().is_none()
        && let Some(line) = read_line(stream)
    {
        let is_moves = is_list(&line) && !is_remark(&line) && !has_too_many_moves(&line);
        let text = if is_moves { position_text(&line) } else { String::new() };
        let more = match cut(&list.position, &text) {
            Ok((None, moves)) if !moves.is_empty() => {
                Some(ListReplay::play(list.position.clone(), moves))
            }
            _ => None,
        };
        let stands_alone = || ListReplay::start(list.game(), &text).is_ok_and(|it| it.is_whole);
        match more.filter(|it| it.is_whole) {
            Some(more) if is_reversi && (is_wrapped || !stands_alone()) => {
                list.position = more.position;
                list.moves.extend(more.moves);
                is_wrapped = true;
            }
            more => {
                stream.unread(line);
                return more.is_some() && is_long;
            }
        }
    }
    false
}

/// The game that a remark names. Other remarks may start alike: `# game: 3 of the match`.
fn named_game(remark: &str) -> Result<Option<Game>, ParseError> {
    let name = remark.strip_prefix(GAME_REMARK).filter(|it| it.len() < LOOK_AHEAD);
    match name.map(str::parse) {
        Some(Err(GameError::Key { reason, .. })) => {
            Err(ParseError::File(format!("in `{GAME_REMARK}`, {reason}")))
        }
        named => Ok(named.and_then(Result::ok)),
    }
}

impl Parser for ListParser {
    fn next(&mut self, stream: &mut ByteStream<'_>) -> ParseResult {
        let (mut named, mut title) = (None, Vec::new());
        while title.len() < MAX_TITLE_LINES {
            let line = read_line(stream);
            stream.mark_game_line();
            let Some(mut line) = line else { break };
            if line.is_empty() || is_remark(&line) || line.starts_with("```") {
                named = named_game(&line)?.or(named);
                continue;
            }
            let points_follow = count_points(&String::from_utf8_lossy(stream.peek(LOOK_AHEAD))) > 1;
            // Zebra's named openings start with their count.
            let is_count = !self.has_read_list && line.len() < 5 && line.parse::<u16>().is_ok();
            if is_count && stream.peek_line().is_some_and(|next| split_name(&next).is_some()) {
                continue;
            }
            join_marked(stream, &mut line, self.continuation);
            if has_too_many_moves(
                line.split_once(';').filter(|it| !is_transcript(it.1)).map_or(&line, |it| it.0),
            ) {
                return Err(ParseError::Game(TOO_MANY_MOVES.to_owned()));
            }
            let (moves, name) = split_name(&line).unwrap_or((&line, ""));
            let Some(list) = self.identify(&position_text(moves), named.as_ref(), points_follow)?
            else {
                title.push(line);
                continue;
            };
            let mut raw = self.record(stream, list, &line, named.is_some())?;
            raw.set_tag("title", &title.join(" "));
            raw.set_tag("opening", name);
            return Ok(Some(raw));
        }
        match title.first() {
            Some(_) if !self.has_read_list => {
                Err(ParseError::File(format!("it holds no game, or {UNKNOWN_FORMAT}")))
            }
            Some(first) if title.len() == MAX_TITLE_LINES => Err(ParseError::File(format!(
                "from `{}` on, it has 1,000 lines that are no lists of moves",
                excerpt(first)
            ))),
            _ => Ok(None),
        }
    }
}
