//! Files of openings: positions in our notation, or Gomocup's offsets from the centre.

use std::io::Read;

use plyforge::view::Cell;
use plyforge::{Game, Position};
use plyforge_input::Lines;

/// The openings in our notation, and the most plies in any of them.
pub fn read(source: impl Read, game: &Game) -> Result<(Vec<String>, usize), String> {
    let (mut openings, mut longest) = (Vec::new(), 0);
    for line in Lines::new(source) {
        let line = line.map_err(|error| error.to_string())?;
        let at_line = |fault: String| format!("line {}: {fault}", line.number);
        let text = line.text.as_ref().map_err(|error| at_line(error.to_string()))?;
        if !text.is_empty() && !text.starts_with(['#', '%']) {
            let opening = read_opening(text, game).map_err(at_line)?;
            longest = longest.max(opening.ply());
            openings.push(opening.to_string());
        }
    }
    if openings.is_empty() {
        return Err("the file holds no opening".to_owned());
    }
    Ok((openings, longest))
}

fn read_opening(text: &str, game: &Game) -> Result<Position, String> {
    // Where moves are numbers, such as columns or pits, a list of numbers is a list of moves.
    let has_named_moves = || game.start().nearby_moves().iter().all(|mv| numbers(mv).is_none());
    let numbers = numbers(text).filter(|_| has_named_moves());
    let position = match numbers {
        Some(numbers) => game.position(&offsets_as_moves(&numbers, game)?),
        None => game.position(text),
    };
    match position.map_err(|error| error.to_string())? {
        position if position.result().is_some() => Err("the game is already over".to_owned()),
        position => Ok(position),
    }
}

fn numbers(text: &str) -> Option<Vec<i32>> {
    let words = text.split(|it: char| it == ',' || it.is_whitespace()).filter(|it| !it.is_empty());
    words.map(|word| word.parse().ok()).collect()
}

/// Offsets grow to the right and downwards.
fn offsets_as_moves(numbers: &[i32], game: &Game) -> Result<String, String> {
    let (offsets, []) = numbers.as_chunks() else {
        return Err("offsets come in pairs, `dx,dy, dx,dy`, and one number is left over".to_owned());
    };
    let grid = game.start().grid().ok_or("offsets need a grid")?;
    // Of two middle columns or rows, the centre is on the right one and the lower one.
    let (x, y) = grid
        .axes
        .as_ref()
        .map_or((0, 0), |axes| (axes.columns.len() as i32 / 2, (axes.rows.len() as i32 - 1) / 2));
    let name = |&[dx, dy]: &[i32; 2]| {
        let cell = x.checked_add(dx).zip(y.checked_sub(dy)).map(|(x, y)| Cell { x, y });
        let name = cell.and_then(|cell| grid.name(cell));
        name.ok_or_else(|| format!("the offset {dx},{dy} is off the board of {game}"))
    };
    Ok(offsets.iter().map(name).collect::<Result<Vec<_>, _>>()?.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(game: &str, file: &str) -> Result<Vec<String>, String> {
        Ok(read(file.as_bytes(), &game.parse().unwrap())?.0)
    }

    #[test]
    fn offsets_count_from_the_centre_and_downwards() {
        assert_eq!(texts("gomoku", "0,0, 7,-7,-1,2").unwrap(), ["h8 o15 g6"]);
        assert_eq!(texts("gomoku:size=20", "0,0, -10,9").unwrap(), ["k10 a1"]);
        assert_eq!(texts("gomoku:size=infinite", "3,4\n1:2").unwrap(), ["3:-4", "1:2"]);
        assert_eq!(texts("pente", "0,0, -1,1").unwrap(), ["K10 J9"]);
    }

    #[test]
    fn moves_and_setups_may_be_mixed_with_comments() {
        let file = "# a set\r\nf7,f6\r\n\r\np1=h8 p2= turn=2 moves a1\r\n";
        assert_eq!(texts("gomoku", file).unwrap(), ["f7 f6", "p1=h8 p2= turn=2 moves a1"]);
        assert_eq!(texts("connect4", "4,4").unwrap(), ["4 4"]);
    }

    #[test]
    fn a_bad_line_is_named() {
        for (game, file, fault) in [
            ("gomoku", "0,0\n8,0", "line 2: the offset 8,0 is off the board"),
            ("gomoku", "2147483647,-2147483648", "line 1: the offset 2147483647,-2147483648 is"),
            ("gomoku", "0,0, 1", "line 1: offsets come in pairs"),
            ("reversi", "\nf5f5", "line 2: move 2 (f5)"),
            ("connect4", "1212121", "line 1: the game is already over"),
            ("kalah", "# nothing", "the file holds no opening"),
        ] {
            let error = texts(game, file).unwrap_err();
            assert!(error.starts_with(fault), "{error}");
        }
    }
}
