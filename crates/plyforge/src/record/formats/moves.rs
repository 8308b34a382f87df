//! Plain text: lists of moves, Reversi transcripts and OBF positions.
//!
//! Nothing marks the game, or where one ends and the next begins, so the rules decide both.

use super::{Fault, Parser, is_remark, one_line};
use crate::record::draft::{Draft, Rules, foul};
use crate::record::source::Source;
use crate::record::write::Part;
use crate::record::{Record, Written};
use crate::{Game, Position};

/// Names the game of the list that follows.
const GAME_REMARK: &str = "# game:";
/// The tag for what follows the `;` of an OBF line.
const OBF_TAG: &str = "obf";
/// This many legal moves of Reversi are no accident, so a fault after them is Reversi's.
const SURELY_REVERSI: usize = 8;
/// A line shorter than this was not wrapped by an editor.
const WRAPPED_WIDTH: usize = 30;

pub(super) struct Games {
    /// The games that a list may be, Reversi first.
    candidates: Vec<Game>,
    /// The game of the list before.
    previous: Option<Game>,
    /// A line that was read ahead, and belongs to the next game.
    pending: Option<String>,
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
        let (setup, moves) = start.replay.cut(line);
        let mut moves = moves.map_err(|error| error.to_string())?;
        let Some(setup) = setup else { return Ok(Self::play(start, moves)) };
        // Edax writes the moves from a setup where OBF has its scores.
        if let Some((_, list)) = line.split_once(';').filter(|(_, list)| is_list(list)) {
            moves = start.replay.cut(list).1.map_err(|error| error.to_string())?;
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
        Self { candidates, previous: None, pending: None }
    }

    fn line(&mut self, source: &mut Source<'_>) -> Option<String> {
        self.pending.take().or_else(|| {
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
        })
    }

    /// The first line of a game as the game that it is; `None` if it is a title.
    fn identify(&self, line: &str, named: Option<&Game>) -> Result<Option<Attempt>, Fault> {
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
        } else if whole().next().is_none() && !is_list(line) && !is_setup(line) {
            return Ok(None);
        }
        let merit = |it: &Result<Attempt, String>| {
            it.as_ref().ok().map(|it| (it.is_whole, is_usual(it.game()), it.legal))
        };
        tries.into_iter().rev().max_by_key(merit).transpose().map_err(Fault::Game)
    }

    /// Takes the lines that go on with a wrapped game.
    fn unwrap_lines(&mut self, source: &mut Source<'_>, game: &mut Attempt, mut last: String) {
        while game.is_whole && game.position.result().is_none() && !source.is_game_too_long() {
            let Some(line) = self.line(source) else { return };
            let list = without_numbers(&line);
            // In the other games, one short list after another is often legal by chance.
            let may_follow = game.game().name() == "reversi"
                || last.len() >= WRAPPED_WIDTH && last.contains(|it: char| !it.is_ascii_digit())
                || last.ends_with(',')
                || list != line && !line.starts_with("1.");
            let moves = game.position.replay.cut(&list).1.ok();
            let moves = moves.filter(|_| may_follow && is_list(&line) && !is_remark(&line));
            let ply = game.position.ply();
            let position = std::mem::replace(&mut game.position, self.candidates[0].start());
            let mut more = Attempt::play(position, moves.unwrap_or_default());
            let afresh = || Attempt::start(more.game(), &list).map_or(0, |it| it.legal);
            let follows = more.legal > 0 && (more.is_whole || more.legal > afresh());
            while !follows && more.position.ply() > ply {
                more.position.undo();
            }
            game.position = more.position;
            if !follows {
                self.pending = Some(line);
                return;
            }
            game.moves.extend(more.moves);
            (game.is_whole, last) = (more.is_whole, line);
        }
    }
}

impl Parser for Games {
    fn next(&mut self, source: &mut Source<'_>) -> Result<Option<Draft>, Fault> {
        let (mut named, mut title) = (None, Vec::new());
        while let Some(line) = self.line(source) {
            source.anchor();
            if source.is_game_too_long() {
                return Err(Fault::Game(String::new()));
            } else if let Some(name) = line.strip_prefix(GAME_REMARK) {
                named = name.parse::<Game>().ok();
            }
            if line.is_empty() || is_remark(&line) {
                continue;
            }
            let Some(mut game) = self.identify(&without_numbers(&line), named.as_ref())? else {
                title.push(line);
                continue;
            };
            let mut draft = Draft::new(Rules::new(game.game().to_string(), &[]));
            draft.set_tag("title", &title.join(" "));
            if let Some((_, remarks)) = line.split_once(';').filter(|(_, it)| !is_list(it)) {
                draft.set_tag(OBF_TAG, remarks.trim());
            }
            if game.is_whole {
                self.previous = Some(game.game().clone());
            }
            self.unwrap_lines(source, &mut game, line);
            if !game.is_whole && self.previous.is_none() && self.candidates.len() > 1 {
                draft.rules.is_guessed = named.is_none();
            }
            draft.setup = game.setup;
            for mv in game.moves {
                draft.push(mv, None)?;
            }
            return Ok(Some(draft));
        }
        Ok(None)
    }
}

/// Whether most of a line looks like moves, right or wrong.
fn is_list(line: &str) -> bool {
    let words = || line.split([' ', '\t', ',', '[', ']', '(', ')']);
    let moves: usize = words().map(|word| word.len() - after_moves(word).len()).sum();
    !line.contains(":+") && !line.contains(';') && 2 * moves > words().map(str::len).sum()
}

/// What is left of a word after the moves that it starts with.
fn after_moves(word: &str) -> &str {
    let mut rest = word;
    loop {
        let skipped = match rest.as_bytes() {
            [b'p' | b'P', b'a' | b'A', b's' | b'S', b's' | b'S', ..] => 4,
            [b'p' | b'P', b'a' | b'A' | b's' | b'S', ..] | [b'-', b'-', ..] => 2,
            [b':', b'-', b'0'..=b'9', ..] if !word.starts_with(char::is_alphabetic) => 2,
            [b'-', b'0'..=b'9', ..] if rest == word => 1,
            [b':', b'0'..=b'9', ..] | [b'0'..=b'9', ..] | [b'.'] => 1,
            [letter, b'0'..=b'9', ..] if letter.is_ascii_alphabetic() => 2,
            _ => return rest,
        };
        rest = &rest[skipped..];
    }
}

/// Whether a line that no game accepts was meant as a setup.
fn is_setup(line: &str) -> bool {
    let board = line.split([' ', ';']).next().unwrap_or(line);
    let is_drawn =
        board.contains(['x', 'X', 'o', 'O']) && board.chars().all(|it| "xXoO-./".contains(it));
    let is_pits = board.contains(',') && board.contains(':') && board.contains('/');
    is_drawn && board.len() > 16 || is_pits || line.starts_with("p1=")
}

/// `1. f5 d6 2.c3` as `f5 d6 c3`. Where the moves are numbers themselves, nothing changes.
fn without_numbers(line: &str) -> String {
    if !line.contains(char::is_alphabetic) || !line.contains('.') {
        return line.to_owned();
    }
    let words = line.split_whitespace().map(super::pgn::without_number);
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

const ALL_BUT_MOVES: [Part; 5] =
    [Part::Variations, Part::Comments, Part::Players, Part::Date, Part::Result];

pub(in crate::record) fn write(record: &Record) -> Written {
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

pub(in crate::record) fn write_obf(record: &Record) -> Written {
    let end = record.position(record.end());
    let scores = record.tags.get(OBF_TAG).filter(|_| end.ply() == 0);
    let remarks = scores.map(|scores| format!(" {}", one_line(scores)));
    let text = format!("{};{}\n", end.setup(), remarks.unwrap_or_default());
    Written::without(record, text, &ALL_BUT_MOVES)
        .lacking("tags", record.tags.len() > scores.iter().len())
        .lacking("moves", end.ply() > 0)
}
