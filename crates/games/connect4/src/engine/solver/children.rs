//! All the moves of a position, made at once: a column in each SIMD lane.

use super::bitboard::{Bitboard, Geometry};
use super::node::SolverNode;
use super::pairing::{follower_value, leader_lines};

/// What a move in each of at most `N` columns leads to. Only the safe moves' lanes mean anything.
pub struct ChildBatch<B, const N: usize> {
    /// Where the stone lands, or none if the move is not safe.
    pub cells: [B; N],
    /// The mover's threats afterwards.
    pub threats: [B; N],
    /// The enemy's safe replies.
    pub replies: [B; N],
    /// The lines that the enemy would get if the mover went on to answer in pairs.
    pub leader_lines: [B; N],
    /// The enemy's live cells, or a superset of them until [`ChildBatch::find_live_cells`].
    enemy_live: [B; N],
}

/// Runs `work` for each safe move's column and, where whole vectors are cheaper, for the others.
#[inline(always)]
fn each_lane<G: Geometry, const N: usize>(
    geometry: &G,
    safe: G::Bitboard,
    mut work: impl FnMut(usize),
) {
    if G::Bitboard::IS_NARROW {
        for column in 0..N {
            work(column);
        }
    } else {
        for cell in safe.cells() {
            work(geometry.column_of(cell));
        }
    }
}

impl<B: Bitboard, const N: usize> ChildBatch<B, N> {
    #[inline(always)]
    pub fn of<G: Geometry<Bitboard = B>>(node: &SolverNode<B>, geometry: &G) -> Self {
        let none = [B::NONE; N];
        let (mut cells, mut threats, mut replies) = (none, none, none);
        each_lane::<G, N>(
            geometry,
            node.safe,
            #[inline(always)]
            |at| {
                cells[at] = node.safe & geometry.column(at);
                let filled = node.filled | cells[at];
                threats[at] = geometry.threats(node.own | cells[at], filled);
                replies[at] = geometry.safe_moves(filled, threats[at]);
            },
        );
        Self { cells, threats, replies, leader_lines: none, enemy_live: [node.enemy_live; N] }
    }

    /// Decides a null-window test without the tables, if it can: a bound, and the move if it is a
    /// lower one. Also gives the number of further positions seen.
    #[inline(always)]
    pub fn static_cutoff<G: Geometry<Bitboard = B>>(
        &mut self,
        node: &SolverNode<B>,
        beta: i32,
        geometry: &G,
    ) -> (Option<(i32, B)>, u64) {
        // A win in three plies.
        let winning = self.wins_in_three(node, geometry);
        if winning.any() {
            return (Some((node.win_in(3, geometry), winning)), 0);
        }
        // Mate-distance pruning.
        let (lower, upper) = (-node.win_in(4, geometry), node.win_in(5, geometry));
        if lower >= beta || upper < beta {
            return (Some((if lower >= beta { lower } else { upper }, node.safe)), 0);
        }
        // Only a win in five plies can pass, and a direct search finds that faster.
        if node.win_in(7, geometry) < beta {
            let (cell, visited) = self.win_in_five(node, geometry);
            return (Some((node.win_in(if cell.any() { 5 } else { 7 }, geometry), cell)), visited);
        }
        // A static bound from Allis's pairing rules.
        (self.pairing(node, beta, geometry), 0)
    }

    /// The moves that leave the enemy no safe reply.
    #[inline(always)]
    fn wins_in_three<G: Geometry<Bitboard = B>>(&self, node: &SolverNode<B>, geometry: &G) -> B {
        let mut winning = B::NONE;
        each_lane::<G, N>(geometry, node.safe, |at| {
            winning = winning | self.cells[at].only_if(!self.replies[at].any());
        });
        winning
    }

    /// A move that wins in five plies, or none. The board must have room for them all.
    /// Also gives the number of positions seen.
    #[inline(always)]
    fn win_in_five<G: Geometry<Bitboard = B>>(
        &self,
        node: &SolverNode<B>,
        geometry: &G,
    ) -> (B, u64) {
        let mut visited = 0;
        'moves: for cell in node.safe.cells() {
            let at = geometry.column_of(cell);
            let (enemy, mut replies) = (node.own ^ node.filled, self.replies[at]);
            let mut killer = cell << 1;
            while replies.any() {
                let preferred = replies & killer;
                let reply = if preferred.any() { preferred } else { replies }.lowest();
                let filled = node.filled | cell | reply;
                let safe = geometry.safe_moves(filled, geometry.threats(enemy | reply, filled));
                let next = SolverNode { own: node.own | cell, filled, safe, ..*node };
                visited += 1;
                // Killer heuristic: the cell that won against one reply is tried next as a defence.
                killer = Self::of(&next, geometry).wins_in_three(&next, geometry);
                if !killer.any() {
                    continue 'moves;
                }
                replies = replies ^ reply;
            }
            return (cell, visited);
        }
        (B::NONE, visited)
    }

    /// A move after which a pairing strategy secures `beta` or more, and the value that it secures.
    #[inline(always)]
    fn pairing<G: Geometry<Bitboard = B>>(
        &mut self,
        node: &SolverNode<B>,
        beta: i32,
        geometry: &G,
    ) -> Option<(i32, B)> {
        let mut candidates = B::NONE;
        if (geometry.dims().cells() - node.stones) % 2 == 1 {
            each_lane::<G, N>(
                geometry,
                node.safe,
                #[inline(always)]
                |at| {
                    let (cell, threats) = (self.cells[at], self.threats[at]);
                    let lines =
                        leader_lines(geometry, node.own | cell, threats, node.filled | cell);
                    self.leader_lines[at] = lines;
                    candidates = candidates | cell.only_if(!lines.any());
                },
            );
        } else {
            // The mover does not have the last move, and needs an odd threat to pair at all.
            each_lane::<G, N>(geometry, node.safe, |at| {
                let playable = geometry.playable(node.filled | self.cells[at]);
                let odd_threats = self.threats[at] & !geometry.upper_cells() & !playable;
                candidates = candidates | self.cells[at].only_if(odd_threats.any());
            });
        }
        for cell in candidates.cells() {
            let threats = self.threats[geometry.column_of(cell)];
            let value = follower_value(geometry, node.own | cell, threats, node.filled | cell);
            if let Some(value) = value.filter(|&value| value >= beta) {
                return Some((value, cell));
            }
        }
        None
    }

    #[inline(always)]
    pub fn find_live_cells<G: Geometry<Bitboard = B>>(
        &mut self,
        node: &SolverNode<B>,
        geometry: &G,
    ) {
        each_lane::<G, N>(
            geometry,
            node.safe,
            #[inline(always)]
            |at| self.enemy_live[at] = geometry.live_cells(node.own | self.cells[at]),
        );
    }

    #[inline(always)]
    pub fn node(&self, parent: &SolverNode<B>, at: usize) -> SolverNode<B> {
        parent.child(self.cells[at], self.threats[at], self.enemy_live[at], self.replies[at])
    }
}
