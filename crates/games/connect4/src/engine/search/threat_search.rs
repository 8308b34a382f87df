//! Threat-sequence search, like VCF in Gomoku: a win by moves that each leave the enemy one reply.
//!
//! It keeps a board of its own, on which a move costs a small part of what the evaluation's does.

use plyforge_game::Player;

use crate::rules::{BOARD_LINES, Connect4, Dimensions, MAX_SIDE, lines_through, set_bits};

/// The most attacks that one search follows up, which keeps a crowded board from stalling it.
const MAX_ATTACKS: u32 = 16;

/// The stones and the playable cells of every column, row and diagonal.
pub struct ThreatSequenceSearch {
    dims: Dimensions,
    stones: [[u64; BOARD_LINES]; 2],
    playable: [u64; BOARD_LINES],
    heights: [u8; MAX_SIDE],
    /// For each pattern of stones within a line's reach of a cell, the cells that complete a line.
    gaps: Vec<u16>,
    attacks_left: u32,
}

fn gaps_of(pattern: u16, connect: usize) -> u16 {
    let lacking = (0..connect).map(|start| ((1 << connect) - 1) << start & !pattern);
    lacking.filter(|cells| cells.is_power_of_two()).fold(0, |gaps, cell| gaps | cell)
}

/// `bits << left >> right`, with no bit lost on the way.
#[inline(always)]
fn shifted(bits: u64, left: usize, right: usize) -> u64 {
    if left >= right { bits << (left - right) } else { bits >> (right - left) }
}

impl ThreatSequenceSearch {
    pub fn new(position: &Connect4) -> Self {
        let dims = position.dims;
        let patterns = 0..1 << (2 * dims.connect - 1);
        let mut board = Self {
            dims,
            stones: [[0; BOARD_LINES]; 2],
            playable: [0; BOARD_LINES],
            heights: [0; MAX_SIDE],
            gaps: patterns.map(|pattern| gaps_of(pattern, dims.connect)).collect(),
            attacks_left: 0,
        };
        (0..dims.width).for_each(|column| board.toggle_playable(column, 0));
        position.stones().for_each(|(cell, player)| board.drop_stone(player, cell.x as usize));
        board
    }

    #[inline(always)]
    fn toggle_playable(&mut self, column: usize, row: usize) {
        if row < self.dims.height {
            for &(line, bit) in &lines_through(column, row)[1..] {
                self.playable[line] ^= 1 << bit;
            }
        }
    }

    #[inline(always)]
    fn toggle(&mut self, player: Player, column: usize, row: usize) {
        for (line, bit) in lines_through(column, row) {
            self.stones[player.index()][line] ^= 1 << bit;
        }
        self.toggle_playable(column, row);
        self.toggle_playable(column, row + 1);
    }

    #[inline(always)]
    pub fn drop_stone(&mut self, player: Player, column: usize) {
        self.toggle(player, column, self.heights[column].into());
        self.heights[column] += 1;
    }

    #[inline(always)]
    pub fn lift_stone(&mut self, player: Player, column: usize) {
        self.heights[column] -= 1;
        self.toggle(player, column, self.heights[column].into());
    }

    /// The cells of a board line that can share a window with `bit`.
    #[inline(always)]
    fn around(&self, line: u64, bit: usize) -> usize {
        shifted(line, self.dims.connect - 1, bit) as usize & (self.gaps.len() - 1)
    }

    /// A pattern around a column, as a set of columns.
    #[inline(always)]
    fn spread(&self, pattern: usize, column: usize) -> u64 {
        shifted(pattern as u64, column, self.dims.connect - 1)
    }

    /// Whether `player` would win on top of a column's next stone, which may be their own.
    #[inline(always)]
    fn wins_above(&self, player: Player, column: usize, is_on_own: bool) -> bool {
        let row = usize::from(self.heights[column]) + 1;
        if row >= self.dims.height {
            return false;
        }
        let (stones, mut gaps) = (&self.stones[player.index()], 0);
        for (direction, (line, bit)) in lines_through(column, row).into_iter().enumerate() {
            let below = u64::from(direction == 0 && is_on_own) << (row - 1);
            gaps |= self.gaps[self.around(stones[line] | below, bit)];
        }
        gaps >> (self.dims.connect - 1) & 1 == 1
    }

    /// The columns in which a stone in this open column would let `player` win next.
    #[inline(always)]
    fn threats_from(&self, player: Player, column: usize) -> u64 {
        let mut threats = 0;
        for &(line, bit) in &lines_through(column, self.heights[column].into())[1..] {
            let stones = self.around(self.stones[player.index()][line] | 1 << bit, bit);
            threats |= usize::from(self.gaps[stones]) & self.around(self.playable[line], bit);
        }
        self.spread(threats, column) | u64::from(self.wins_above(player, column, true)) << column
    }

    /// The plies of a forced win that starts in one of `columns`. Neither side may have a win in one.
    pub fn win(&mut self, attacker: Player, columns: u64) -> Option<u32> {
        self.attacks_left = MAX_ATTACKS;
        self.attack(attacker, columns)
    }

    fn attack(&mut self, attacker: Player, columns: u64) -> Option<u32> {
        let (mut forcing, mut replies) = (0, [0; MAX_SIDE]);
        for column in
            set_bits(columns).filter(|&it| usize::from(self.heights[it]) < self.dims.height)
        {
            let threats = self.threats_from(attacker, column);
            if threats == 0 || self.wins_above(attacker.other(), column, false) {
                continue;
            } else if !threats.is_power_of_two() {
                return Some(3);
            }
            forcing |= 1 << column;
            replies[column] = threats.trailing_zeros() as u8;
        }
        for column in set_bits(forcing) {
            self.attacks_left = self.attacks_left.checked_sub(1)?;
            self.drop_stone(attacker, column);
            let plies = self.defend(attacker, column, replies[column].into());
            self.lift_stone(attacker, column);
            if let Some(plies) = plies {
                return Some(plies + 2);
            }
        }
        None
    }

    /// Blocks the threat from `attacked` in `reply`, and gives the plies of a win after that.
    fn defend(&mut self, attacker: Player, attacked: usize, reply: usize) -> Option<u32> {
        if self.wins_above(attacker, reply, false) {
            return Some(1);
        }
        // A threat out of reach of both stones could as well have come first.
        let reach = |column| self.spread(self.gaps.len() - 1, column) & self.dims.all_columns();
        let columns = match self.threats_from(attacker.other(), reply) {
            0 => reach(attacked) | reach(reply),
            block if block.is_power_of_two() => block,
            _ => return None,
        };
        self.drop_stone(attacker.other(), reply);
        let plies = self.attack(attacker, columns);
        self.lift_stone(attacker.other(), reply);
        plies
    }
}

#[cfg(test)]
mod tests {
    use plyforge_game::Game;
    use plyforge_testkit::position;

    use super::*;

    fn can_win_at_once(position: &Connect4, player: Player) -> bool {
        position
            .moves()
            .into_iter()
            .any(|column| position.clone().drop_stone(player, column.into()))
    }

    /// Whether the mover wins within `plies` by threats alone, judged by the rules.
    fn wins_by_threats(position: &Connect4, plies: u32) -> bool {
        let mover = position.mover();
        let holds = |child: &Connect4| {
            can_win_at_once(child, mover)
                && child
                    .moves()
                    .into_iter()
                    .map(|reply| child.after(reply))
                    .all(|next| next.result().is_none() && wins_by_threats(&next, plies - 2))
        };
        can_win_at_once(position, mover)
            || plies >= 3 && position.moves().into_iter().any(|mv| holds(&position.after(mv)))
    }

    #[test]
    fn every_win_found_is_real_up_to_the_edges_of_any_board() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut longest = 0;
        for (width, height, connect) in [(7, 6, 4), (5, 5, 3), (64, 5, 4), (9, 64, 5), (9, 9, 6)] {
            let keys = format!("width={width},height={height},connect={connect}");
            for _ in 0..25 {
                let mut game: Connect4 = position(&keys, "start");
                while game.result().is_none() {
                    if !Player::BOTH.into_iter().any(|player| can_win_at_once(&game, player)) {
                        let found = ThreatSequenceSearch::new(&game)
                            .win(game.mover(), game.dims.all_columns());
                        assert!(found.is_none_or(|it| wins_by_threats(&game, it)), "{game:?}");
                        assert!(found.is_some() || !wins_by_threats(&game, 3), "{game:?}");
                        longest = longest.max(found.unwrap_or(0));
                    }
                    // The last columns, where a wide board meets the end of the word.
                    game.make(rng.choice(game.moves().into_iter().rev().take(9)).unwrap());
                }
            }
        }
        assert!(longest >= 7);
    }
}
