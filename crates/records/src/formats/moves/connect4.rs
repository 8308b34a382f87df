//! Connect Four in letters or squares, where Plyforge has column numbers.

use plyforge_game::text::{split_coordinates, words};
use plyforge_registry::Game;

use crate::syntax::fields::key;

/// Joined letters up to this many may be a word, such as `cabbage`.
const LONGEST_WORD: usize = 7;

/// Whether a line is column letters, and can be nothing else.
pub(super) fn is_letters(line: &str) -> bool {
    let is_apart = words(line).all(|word| word.len() == 1) && words(line).count() > 1;
    let is_joined = words(line).count() == 1 && line.len() > LONGEST_WORD;
    (is_apart || is_joined)
        && words(line).flat_map(str::chars).all(|it| matches!(it, 'a'..='g' | 'A'..='G'))
}

fn column(letter: u8) -> usize {
    usize::from(letter.to_ascii_lowercase() - b'a')
}

/// A list of letters or of squares as numbers; `None` if it is neither.
pub(super) fn as_numbers(game: &Game, list: &str) -> Option<Result<String, String>> {
    let width: usize = key(game, "width").parse().ok()?;
    let is_column = |it: u8| it.is_ascii_alphabetic() && column(it) < width;
    let letters = || words(list).flat_map(str::bytes);
    // Joined letters are one word, so `a bad face` is a title.
    let is_one_way = words(list).count() == 1 || words(list).all(|word| word.len() == 1);
    if is_one_way && letters().all(is_column) {
        return Some(Ok(letters().map(|it| format!("{} ", column(it) + 1)).collect()));
    }
    let (mut heights, mut numbers) = (vec![0; width], String::new());
    for (number, square) in (1..).zip(split_coordinates(list)) {
        let letter = square.bytes().next().filter(|&it| is_column(it))?;
        let (row, height) = (square[1..].parse::<usize>().ok()?, &mut heights[column(letter)]);
        *height += 1;
        if row != *height {
            let landing = format!("{}{height}", char::from(letter));
            return Some(Err(format!(
                "move {number} ({square}) is not where the stone falls, which is {landing}"
            )));
        }
        numbers += &format!("{} ", column(letter) + 1);
    }
    Some(Ok(numbers))
}
