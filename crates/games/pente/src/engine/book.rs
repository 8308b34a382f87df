//! The opening book.
//!
//! A line of `assets/book.txt` is a variant, the moves so far, a colon, and then the book's moves,
//! each with its value. It stands for all eight of its images.

use std::collections::HashMap;
use std::sync::LazyLock;

use plyforge_game::Game;
use plyforge_game::symmetry::Symmetric;
use plyforge_game::view::Cell;
use plyforge_search::Score;

use crate::rules::notation::{LETTERING, VARIANTS};
use crate::rules::{OpeningRule, Pente, PenteVariant};

type Book = HashMap<(PenteVariant, u64), Vec<(Cell, Score)>>;

fn add_line(book: &mut Book, line: &str) -> Option<()> {
    let (position, book_moves) = line.split_once(':')?;
    let mut words = position.split(' ');
    let name = words.next()?;
    let &(_, variant) = VARIANTS.iter().find(|&&(it, _)| it == name)?;
    let played: Vec<Cell> = words.map(|word| LETTERING.read(word).ok()).collect::<Option<_>>()?;
    let start = Pente::new(variant, OpeningRule::Tournament);
    let position = played.iter().fold(start, |it, &cell| it.after(cell));
    for symmetry in position.symmetries() {
        let moves = book.entry((variant, position.image(symmetry).key())).or_default();
        for entry in book_moves.split(',') {
            let (point, value) = entry.trim().split_once(' ')?;
            let cell = symmetry.apply(LETTERING.read(point).ok()?);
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
    fn walk(position: &Pente) -> usize {
        let (legal, book_moves) = (position.moves(), moves(position));
        for symmetry in position.symmetries() {
            let images = moves(&position.image(symmetry));
            assert_eq!(images.len(), book_moves.len());
            assert!(
                book_moves.iter().all(|&(it, value)| images.contains(&(symmetry.apply(it), value)))
            );
        }
        let below = book_moves.iter().map(|&(cell, _)| {
            assert!(legal.contains(&cell));
            walk(&position.after(cell))
        });
        below.sum::<usize>() + usize::from(!book_moves.is_empty())
    }

    #[test]
    fn the_book_is_legal_symmetric_and_varied() {
        for (_, variant) in VARIANTS {
            let start = Pente::new(variant, OpeningRule::Tournament);
            assert!(walk(&start.after(crate::rules::CENTRE)) > 50);
        }
    }
}
