//! The opening book.
//!
//! A line of `assets/book.txt` is a variant, the moves so far, a colon, and then the book's moves,
//! each with its value. It stands for all eight of its images.

use std::collections::HashMap;
use std::sync::LazyLock;

use plyforge_game::Game;
use plyforge_game::view::Cell;
use plyforge_search::Score;

use crate::rules::notation::{LETTERING, VARIANTS};
use crate::rules::{OpeningRule, Pente, PenteVariant, SIZE};

/// The ways to turn and mirror the board.
pub const SYMMETRIES: u8 = 8;

/// Where a point goes under one of the [`SYMMETRIES`].
pub fn image(Cell { x, y }: Cell, symmetry: u8) -> Cell {
    let mirrored = |at: i32, bit: u8| if symmetry & bit == 0 { at } else { SIZE - 1 - at };
    let (x, y) = (mirrored(x, 1), mirrored(y, 2));
    if symmetry & 4 == 0 { Cell { x, y } } else { Cell { x: y, y: x } }
}

type Book = HashMap<(PenteVariant, u64), Vec<(Cell, Score)>>;

fn add_line(book: &mut Book, line: &str) -> Option<()> {
    let (position, choices) = line.split_once(':')?;
    let mut words = position.split(' ');
    let name = words.next()?;
    let &(_, variant) = VARIANTS.iter().find(|&&(it, _)| it == name)?;
    let played: Vec<Cell> = words.map(|word| LETTERING.read(word).ok()).collect::<Option<_>>()?;
    for symmetry in 0..SYMMETRIES {
        let start = Pente::new(variant, OpeningRule::Tournament);
        let position = played.iter().fold(start, |it, &cell| it.after(image(cell, symmetry)));
        let moves = book.entry((variant, position.key())).or_default();
        for choice in choices.split(',') {
            let (point, value) = choice.trim().split_once(' ')?;
            let cell = image(LETTERING.read(point).ok()?, symmetry);
            if moves.iter().all(|&(known, _)| known != cell) {
                moves.push((cell, Score::estimate(value.parse().ok()?)));
            }
        }
    }
    Some(())
}

/// The book's moves in a position, with their values.
pub fn moves(position: &Pente) -> Vec<(Cell, Score)> {
    static BOOK: LazyLock<Book> = LazyLock::new(|| {
        let mut book = Book::new();
        for line in include_str!("../../assets/book.txt").lines() {
            add_line(&mut book, line).expect("the embedded file is valid");
        }
        book
    });
    // While another rule binds, the same stones call for other moves.
    if position.opening != OpeningRule::Tournament && position.opening.is_pending(position.plies) {
        return Vec::new();
    }
    BOOK.get(&(position.variant, position.key())).cloned().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks the book from here on, and counts its positions.
    fn walk(variant: PenteVariant, played: &mut Vec<Cell>) -> usize {
        let at = |symmetry| {
            let start = Pente::new(variant, OpeningRule::Tournament);
            played.iter().fold(start, |it, &cell| it.after(image(cell, symmetry)))
        };
        let (legal, choices) = (at(0).moves(), moves(&at(0)));
        for symmetry in 1..SYMMETRIES {
            let images = moves(&at(symmetry));
            assert_eq!(images.len(), choices.len());
            assert!(
                choices.iter().all(|&(it, value)| images.contains(&(image(it, symmetry), value)))
            );
        }
        let below = choices.iter().map(|&(cell, _)| {
            assert!(legal.contains(&cell));
            played.push(cell);
            let count = walk(variant, played);
            played.pop();
            count
        });
        below.sum::<usize>() + usize::from(!choices.is_empty())
    }

    #[test]
    fn the_book_is_legal_symmetric_and_varied() {
        for (_, variant) in VARIANTS {
            assert!(walk(variant, &mut vec![crate::rules::CENTRE]) > 50);
        }
    }
}
