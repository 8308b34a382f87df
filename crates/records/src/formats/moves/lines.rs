//! Joining the lines of a list where the text itself, or the user, says that it goes on.

use super::connect4::is_letters;
use crate::stream::ByteStream;
use crate::syntax::words::{
    count_points, is_list, is_remark, is_result, move_number, without_number,
};

/// What makes a line go on in the next, besides move numbers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Continuation {
    /// Nothing else: a spreadsheet has ended every line with a comma.
    NumbersOnly,
    Comma,
    /// Anything but a blank line.
    Always,
}

/// The next line. A transcript may be wrapped in the middle of a move.
pub(super) fn read_line(stream: &mut ByteStream<'_>) -> Option<String> {
    let mut line = stream.line()?;
    while matches!(line.as_bytes(), [.., b'0'..=b'9', last] if last.is_ascii_alphabetic())
        && !is_remark(&line)
        && stream.peek(1).first().is_some_and(u8::is_ascii_digit)
    {
        line += &stream.line()?;
    }
    Some(line)
}

/// How far the move numbers of a list have come.
#[derive(Default)]
struct Numbering {
    last: Option<u32>,
    count: usize,
    /// The moves since the last number.
    moves: usize,
}

impl Numbering {
    fn add(&mut self, line: &str) {
        for word in line.split_whitespace() {
            if let Some(number) = move_number(word) {
                *self = Self { last: Some(number), count: self.count + 1, moves: 0 };
            }
            let moves = without_number(word);
            self.moves += match count_points(moves) {
                _ if is_result(moves) => usize::from(u8::MAX),
                0 if moves.bytes().all(|it| it.is_ascii_digit()) => moves.len(),
                points => points.max(1),
            };
        }
    }

    /// A number stands before at most two moves, which tells it from the number of a game.
    fn goes_on_in(&self, line: &str) -> bool {
        let mut lead = Self { moves: self.moves, ..Self::default() };
        line.split_whitespace()
            .take_while(|it| move_number(it).is_none() && !is_result(it))
            .for_each(|it| lead.add(it));
        let step = |next: u32| next.checked_sub(self.last?);
        lead.moves <= 2
            && match line.split_whitespace().find_map(move_number) {
                Some(next) => matches!(step(next), Some(1 | 2)),
                None => self.count > 1,
            }
    }
}

/// Adds to a line those that go on from it.
pub(super) fn join_marked(stream: &mut ByteStream<'_>, list: &mut String, rule: Continuation) {
    let is_moves = |line: &str| !is_remark(line) && (is_list(line) || is_letters(line));
    let (mut numbering, mut is_open) =
        (Numbering::default(), is_moves(list) && !list.contains(';'));
    let mut is_one_word = !list.contains([' ', '\t', ',']);
    numbering.add(list);
    while is_open && let Some(line) = read_line(stream) {
        let is_marked = match rule {
            Continuation::Always => true,
            Continuation::Comma if list.ends_with(',') && !list.ends_with(",,") => true,
            _ => numbering.goes_on_in(&line),
        };
        if !is_marked || !is_moves(&line) {
            return stream.unread(line);
        }
        numbering.add(&line);
        is_open = !line.contains(';');
        // Joined digits must stay one word.
        is_one_word &= !line.contains([' ', '\t', ',']);
        list.extend([if is_one_word { "" } else { " " }, &line]);
    }
}
