//! Plain text: lists of moves, Reversi transcripts and OBF positions.
//!
//! Nothing marks the game, or where one ends and the next begins, so the rules decide both.

use super::looks::{bare, count_points, is_list, is_setup};
use super::{Fault, Parser, is_remark, one_line};
use crate::draft::{Draft, Rules, foul};
use crate::source::Source;
use crate::write::Part;
use crate::{Record, Written};
use plyforge_registry::{Game, GameError, Position};

/// Names the game of the list that follows.
const GAME_REMARK: &str = "# game:";
/// The tag for what follows the `;` of an OBF line.
const OBF_TAG: &str = "obf";
/// This many legal moves of Reversi are no accident, so a fault after them is Reversi's.
const SURELY_REVERSI: usize = 8;
/// A line shorter than this was not wrapped by an editor.
const WRAPPED_WIDTH: usize = 30;
/// The most moves of Reversi, with room for passes.
const LONGEST_TRANSCRIPT: usize = 70;

pub(super) struct Games {
    /// The games that a list may be, Reversi first.
    candidates: Vec<Game>,
    /// The game of the list before.
    previous: Option<Game>,
}

/// A line's moves, played as far as they are legal.
struct Attempt {
    position: Position,
    setup: Option<String>,
    moves: Vec<String>,
    legal: usize,
    is_whole: bool,
}

impl Attempt {
    /// Plays a line that starts a game.
    fn start(game: &Game, line: &str) -> Result<Self, String> {
        let start = game.start();
        let (head, remarks) = line.split_once(';').unwrap_or((line, ""));
        let (setup, moves) = plyforge_registry::replay(&start).cut(head);
        let mut moves = moves.map_err(|error| error.to_string())?;
        let Some(setup) = setup else { return Ok(Self::play(start, moves)) };
        // Edax writes the moves from a setup where OBF has its scores.
        if is_transcript(remarks) {
            moves.extend(
                plyforge_registry::replay(&start)
                    .cut(remarks)
                    .1
                    .map_err(|error| error.to_string())?,
            );
        }
        let start = game.position(&format!("{setup} moves")).map_err(|error| error.to_string())?;
        Ok(Self { setup: Some(setup.to_owned()), ..Self::play(start, moves) })
    }

    fn play(mut position: Position, moves: Vec<String>) -> Self {
        let mut play = |mv: &&String| {
            position.play(mv).is_ok()
                || position.forced_pass().is_some_and(|pass| {
                    position.play(&pass).and_then(|_| position.play(mv)).is_ok()
                })
        };
        let legal = moves.iter().take_while(&mut play).count();
        let is_whole = match &moves[legal..] {
            [last] => foul(&position, last).is_some(),
            rest => rest.is_empty(),
        };
        Self { position, setup: None, moves, legal, is_whole }
    }

    fn game(&self) -> &Game {
        self.position.game()
    }
}

impl Games {
    pub fn new(game: Option<&Game>) -> Self {
        let names = ["reversi", "connect4", "kalah", "gomoku", "gomoku:size=infinite", "pente"];
        let all = || names.iter().filter_map(|name| name.parse().ok()).collect();
        let candidates = game.map_or_else(all, |game| vec![game.clone()]);
        Self { candidates, previous: None }
    }

    /// The first line of a game as the game that it is; `None` if it is a title.
    fn identify(
        &self,
        line: &str,
        named: Option<&Game>,
        points_follow: bool,
    ) -> Result<Option<Attempt>, Fault> {
        let games = named.map_or(&self.candidates[..], std::slice::from_ref);
        let first = Attempt::start(&games[0], line);
        if first.as_ref().is_ok_and(|it| it.is_whole) {
            return Ok(first.ok().filter(|_| line.contains(char::is_alphanumeric)));
        }
        let is_sure = games.len() == 1
            || self.previous.as_ref() == Some(&games[0])
            || first.as_ref().is_ok_and(|it| it.legal >= SURELY_REVERSI);
        let mut tries = vec![first];
        if !is_sure {
            let others =
                games[1..].iter().chain(self.previous.iter().filter(|it| !games.contains(it)));
            tries.extend(others.map(|game| Attempt::start(game, line)));
        }
        let whole = || tries.iter().flatten().filter(|it| it.is_whole).map(Attempt::game);
        let is_usual = |game: &Game| Some(game) == self.previous.as_ref();
        if whole().count() > 1 && !whole().any(is_usual) {
            return Err(Fault::Ambiguous(whole().map(Game::to_string).collect()));
        }
        let head = line.split(';').next().unwrap_or(line);
        // Among lists of points, a line of numbers is a date or the like.
        let is_meant =
            is_setup(line) || is_list(head) && (count_points(head) > 0 || !points_follow);
        if whole().next().is_none() && !is_meant {
            return Ok(None);
        }
        let merit = |it: &Result<Attempt, String>| {
            it.as_ref().ok().map(|it| (it.is_whole, is_usual(it.game()), it.legal))
        };
        tries.into_iter().rev().max_by_key(merit).transpose().map_err(Fault::Game)
    }
}

impl Attempt {
    /// Takes the lines that go on with a wrapped game, and says whether one might stand alone.
    fn unwrap_lines(&mut self, source: &mut Source<'_>, mut last: String) -> bool {
        let (mut is_first, mut is_doubtful) = (true, false);
        while self.position.result().is_none() && !source.is_game_too_long() {
            let Some(line) = read_line(source) else { break };
            let Some(could_start) = self.take(&line, &last, is_first) else {
                source.unread(&line);
                break;
            };
            is_doubtful |= is_first && could_start;
            (is_first, last) = (false, line);
        }
        is_doubtful
    }

    /// Adds a line's moves if they go on from `last`, and says whether they might start a game.
    fn take(&mut self, line: &str, last: &str, is_first: bool) -> Option<bool> {
        let (list, is_reversi) = (bare(line), self.game().name() == "reversi");
        let is_full = last.len() >= WRAPPED_WIDTH && last.contains(|it: char| !it.is_ascii_digit());
        let is_numbered = line.split_once('.').and_then(|it| it.0.parse::<u32>().ok()) > Some(1);
        let is_announced = last.ends_with(',') || is_numbered && list.len() < line.len();
        // In the other games, one short list after another is often legal by chance.
        if !(is_reversi || is_full || is_announced) || !is_list(line) || is_remark(line) {
            return None;
        }
        let (None, Ok(moves)) = plyforge_registry::replay(&self.position).cut(&list) else {
            return None;
        };
        let fresh = Self::play(self.game().start(), moves.clone());
        let is_alone = fresh.is_whole && moves.len() > 1 && !is_announced;
        if is_alone && is_first && !is_full {
            return None;
        }
        let is_repeat = |mv: &&String| {
            count_points(mv) > 0 && self.moves.iter().any(|it| it.eq_ignore_ascii_case(mv))
        };
        // A fault in a wrapped transcript must not make games of the lines after it.
        let is_remainder = is_reversi
            && is_full
            && count_points(line) > 0
            && fresh.legal < SURELY_REVERSI.min(moves.len())
            && self.moves.len() + moves.len() <= LONGEST_TRANSCRIPT
            && moves.iter().filter(is_repeat).count() <= 1;
        if !self.is_whole {
            return is_remainder.then(|| self.moves.extend(moves)).map(|()| false);
        }
        let ply = self.position.ply();
        let more = Self::play(std::mem::replace(&mut self.position, fresh.position), moves);
        self.position = more.position;
        if !is_remainder && (more.legal == 0 || !more.is_whole && more.legal <= fresh.legal) {
            while self.position.ply() > ply {
                self.position.undo();
            }
            return None;
        }
        self.moves.extend(more.moves);
        self.is_whole = more.is_whole;
        Some(is_alone)
    }
}

fn read_line(source: &mut Source<'_>) -> Option<String> {
    let mut line = source.line()?;
    // A transcript may be wrapped in the middle of a move.
    while matches!(line.as_bytes(), [.., b'0'..=b'9', last] if last.is_ascii_alphabetic())
        && !is_remark(&line)
        && !source.is_game_too_long()
        && source.peek(1).first().is_some_and(u8::is_ascii_digit)
    {
        line += &source.line()?;
    }
    Some(line)
}

/// Whether what follows a `;` is moves, and not scores or a remark.
fn is_transcript(remarks: &str) -> bool {
    count_points(remarks) > 0 && is_list(remarks) && !remarks.contains([':', ';'])
}

/// The game that a remark names. Other remarks may start alike: `# game: 3 of the match`.
fn named_game(remark: &str) -> Result<Option<Game>, Fault> {
    match remark.strip_prefix(GAME_REMARK).map(str::parse) {
        Some(Err(GameError::Key { reason, .. })) => {
            Err(Fault::File(format!("in `{GAME_REMARK}`, {reason}")))
        }
        named => Ok(named.and_then(Result::ok)),
    }
}

impl Parser for Games {
    fn next(&mut self, source: &mut Source<'_>) -> Result<Option<Draft>, Fault> {
        let (mut named, mut title) = (None, Vec::new());
        while let Some(line) = read_line(source) {
            source.anchor();
            if source.is_game_too_long() {
                return Err(Fault::Game(String::new()));
            } else if line.is_empty() || is_remark(&line) {
                named = named_game(&line)?.or(named);
                continue;
            }
            let points_follow = count_points(&String::from_utf8_lossy(source.peek(200))) > 1;
            let Some(mut game) = self.identify(&bare(&line), named.as_ref(), points_follow)? else {
                title.push(line);
                continue;
            };
            let mut draft = Draft::new(Rules::new(game.game().to_string(), &[]));
            draft.set_tag("title", &title.join(" "));
            match line.split_once(';').map(|(_, remarks)| remarks.trim()) {
                Some(remarks) if game.setup.is_none() => draft.add_comment(0, remarks),
                Some(remarks) if !is_transcript(remarks) => draft.set_tag(OBF_TAG, remarks),
                _ => {}
            }
            if game.is_whole || game.legal >= SURELY_REVERSI {
                self.previous = Some(game.game().clone());
            }
            if game.unwrap_lines(source, line) {
                let doubt = "its second line could also start a game; if it does, put a blank line before it";
                draft.warnings.push(doubt.to_owned());
            }
            draft.rules.is_guessed =
                named.is_none() && self.previous.is_none() && self.candidates.len() > 1;
            draft.setup = game.setup;
            for mv in game.moves {
                draft.push(mv, None)?;
            }
            return Ok(Some(draft));
        }
        Ok(None)
    }
}

const ALL_BUT_MOVES: [Part; 5] =
    [Part::Variations, Part::Comments, Part::Players, Part::Date, Part::Result];

pub(crate) fn write(record: &Record) -> Written {
    let end = record.position(record.end());
    let mut text = match end.ply() == record.moves().len() {
        true => format!("{end}\n"),
        false if end.ply() == 0 => format!("{end} moves {}\n", record.text(record.end())),
        false => format!("{end} {}\n", record.text(record.end())),
    };
    // Any other list might be taken for another game, or for the rest of the one above.
    if record.game().name() != "reversi" || end.result().is_none() {
        text = format!("{GAME_REMARK} {}\n{text}", record.game());
    }
    Written::without(record, text, &ALL_BUT_MOVES).lacking("tags", !record.tags.is_empty())
}

pub(crate) fn write_obf(record: &Record) -> Written {
    let end = record.position(record.end());
    let scores = record.tags.get(OBF_TAG).filter(|_| end.ply() == 0);
    let remarks = scores.map(|scores| format!(" {}", one_line(scores)));
    let text = format!("{};{}\n", end.setup(), remarks.unwrap_or_default());
    Written::without(record, text, &ALL_BUT_MOVES)
        .lacking("tags", record.tags.len() > scores.iter().len())
        .lacking("moves", end.ply() > 0)
}
