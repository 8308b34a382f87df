//! The classic engine: Ernst Munter's quads (1996).
//!
//! A quad is a row of cells that would win. It is worth something while only one player has
//! stones in it, and is spoiled once both have.

use plyforge_game::{Game, GameResult};
use plyforge_search::classic::Classic;

use crate::rules::{Connect4, DIRECTIONS};

const MAX_COLUMNS: usize = 9;
const ODDS_SCALE: f64 = 400.0;
/// An owned quad's value, by the stones that it lacks. Longer rows start at the last figure.
const QUAD_VALUES: [i32; 4] = [4096, 256, 16, 1];

pub struct Connect4Classic {
    /// Each player's stones in each quad.
    stones: Vec<[usize; 2]>,
    /// The quads of each cell, by column and row. Those spoiled at the root are left out.
    of_cell: Vec<Vec<Vec<usize>>>,
    /// The only columns searched.
    columns: Vec<u8>,
}

/// The cells of every quad.
fn quads(position: &Connect4) -> Vec<Vec<(usize, usize)>> {
    let dims = position.dims;
    let cell = |x: i32, y: i32| Some((usize::try_from(x).ok()?, usize::try_from(y).ok()?));
    let mut quads = Vec::new();
    for x in 0..dims.width as i32 {
        for y in 0..dims.height as i32 {
            quads.extend(DIRECTIONS.into_iter().filter_map(|(across, up)| {
                (0..dims.connect as i32)
                    .map(|step| cell(x + step * across, y + step * up))
                    .map(|cell| cell.filter(|&(x, y)| x < dims.width && y < dims.height))
                    .collect::<Option<Vec<_>>>()
            }));
        }
    }
    quads
}

fn centre(position: &Connect4) -> u8 {
    (position.dims.width / 2) as u8
}

impl Classic for Connect4Classic {
    type Game = Connect4;

    fn new(root: &Connect4, last_move: Option<u8>, _: usize) -> Self {
        let mut stones = Vec::new();
        let mut of_cell = vec![vec![Vec::new(); root.dims.height]; root.dims.width];
        for cells in quads(root) {
            let mut counts = [0; 2];
            cells
                .iter()
                .filter_map(|&(x, y)| root.owner(x, y))
                .for_each(|it| counts[it.index()] += 1);
            if counts.contains(&0) {
                cells.iter().for_each(|&(x, y)| of_cell[x][y].push(stones.len()));
                stones.push(counts);
            }
        }
        // From the last move outwards, left and right in turn.
        let mut columns = root.moves();
        columns.sort_by_key(|column| column.abs_diff(last_move.unwrap_or(centre(root))));
        columns.truncate(MAX_COLUMNS);
        Self { stones, of_cell, columns }
    }

    fn depth(&self) -> u32 {
        let columns = self.columns.len() as u32;
        18 - columns - u32::from(columns <= 7)
    }

    fn odds_scale(&self) -> f64 {
        ODDS_SCALE
    }

    fn root_moves(&self, root: &Connect4) -> Vec<u8> {
        let first_stones: Vec<_> = root.stones().take(2).collect();
        match first_stones[..] {
            [] => return vec![centre(root)],
            [(only, _)] => return vec![only.x as u8],
            _ => {}
        }
        // Wins and blocks are sought over the whole board, which the original did not do.
        let (mut wins, mut blocks) = (root.moves(), root.moves());
        wins.retain(|&it| root.after(it).result() == Some(GameResult::Win(root.mover())));
        blocks.retain(|&it| root.clone().drop_stone(root.mover().other(), it.into()));
        [wins, blocks].into_iter().find(|it| !it.is_empty()).unwrap_or(self.columns.clone())
    }

    fn moves(&self, position: &Connect4) -> Vec<u8> {
        let is_open = |&column: &u8| position.height_of(column.into()) < position.dims.height;
        self.columns.iter().copied().filter(is_open).collect()
    }

    fn enter(&mut self, position: &Connect4, column: u8) -> i32 {
        let (own, enemy) = (position.mover().index(), position.mover().other().index());
        let quad_value = |stones: usize| {
            QUAD_VALUES[(position.dims.connect - stones).min(QUAD_VALUES.len() - 1)]
        };
        let mut score = 0;
        for &quad in &self.of_cell[usize::from(column)][position.height_of(column.into())] {
            let stones = &mut self.stones[quad];
            score += match (stones[own], stones[enemy]) {
                (held, 0) => quad_value(held + 1),
                (0, spoiled) => quad_value(spoiled),
                _ => 0,
            };
            stones[own] += 1;
        }
        score
    }

    fn leave(&mut self, position: &Connect4, column: u8) {
        for &quad in &self.of_cell[usize::from(column)][position.height_of(column.into())] {
            self.stones[quad][position.mover().index()] -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use plyforge_testkit::{check_classic_against_minimax, classic_analysis};

    use super::*;

    #[test]
    fn it_equals_minimax() {
        check_classic_against_minimax::<Connect4>("", 4, 1);
        check_classic_against_minimax::<Connect4>("width=4,height=4", 6, 1);
        check_classic_against_minimax::<Connect4>("width=20,height=6,connect=6", 3, 5);
    }

    fn root_columns(keys: &str, text: &str) -> Vec<String> {
        let lines = classic_analysis::<Connect4>(keys, text, Some(1)).lines;
        let mut columns: Vec<_> = lines.into_iter().map(|line| line.pv[0].clone()).collect();
        columns.sort_by_key(|column| column.parse::<u8>().unwrap());
        columns
    }

    #[test]
    fn it_opens_in_the_centre_and_answers_on_top() {
        assert_eq!(root_columns("", "start"), ["4"]);
        assert_eq!(root_columns("", "2"), ["2"]);
    }

    #[test]
    fn it_tries_nine_columns_but_wins_and_blocks_anywhere() {
        assert_eq!(root_columns("width=30", "1 20").join(" "), "16 17 18 19 20 21 22 23 24");
        assert_eq!(root_columns("width=30", "1 20 1 20 1 25"), ["1"]);
        assert_eq!(root_columns("width=30", "1 30 10 30 1 30 10 20 1"), ["30"]);
        assert_eq!(root_columns("width=30", "1 30 10 30 1 30 10 20"), ["30"]);
    }

    #[test]
    fn a_move_scores_the_quads_that_it_owns_and_spoils() {
        // The first stone starts seven quads. The one on top spoils one and starts nine.
        assert_eq!(classic_analysis::<Connect4>("", "start", Some(1)).verdict.value(), 7.0);
        assert_eq!(classic_analysis::<Connect4>("", "4", Some(1)).verdict.value(), 10.0);
    }
}
