//! All the moves of a position, worked out side by side: a column in each lane of a vector.

use super::bitboard::{Bits, Geometry};
use super::node::Node;
use super::pairing::{follower_value, leader_lines};

/// What a move in each of at most `N` columns leads to. Only the safe moves' lanes mean anything.
pub struct Children<B, const N: usize> {
    /// Where the stone lands, or none if the move is not safe.
    pub cells: [B; N],
    /// The mover's threats afterwards.
    pub threats: [B; N],
    /// The enemy's safe replies.
    pub replies: [B; N],
    /// The lines that the enemy would get if the mover went on to answer in pairs.
    pub leader_lines: [B; N],
    /// The enemy's span, or a superset of it until [`Children::find_spans`].
    enemy_spans: [B; N],
}

/// Runs `work` for each safe move's column and, where whole vectors are cheaper, for the others.
#[inline(always)]
fn each_lane<G: Geometry, const N: usize>(
    geometry: &G,
    safe: G::Bits,
    mut work: impl FnMut(usize),
) {
    if G::Bits::IS_NARROW {
        for column in 0..N {
            work(column);
        }
    } else {
        for cell in safe.cells() {
            work(geometry.column_of(cell));
        }
    }
}

impl<B: Bits, const N: usize> Children<B, N> {
    #[inline(always)]
    pub fn of<G: Geometry<Bits = B>>(node: &Node<B>, geometry: &G) -> Self {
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
        Self { cells, threats, replies, leader_lines: none, enemy_spans: [node.enemy_span; N] }
    }

    /// Decides a test without the tables, if it can: a bound, and the move if it is a lower one.
    /// Also gives the number of further positions seen.
    #[inline(always)]
    pub fn decide<G: Geometry<Bits = B>>(
        &mut self,
        node: &Node<B>,
        beta: i32,
        geometry: &G,
    ) -> (Option<(i32, B)>, u64) {
        let winning = self.wins_in_three(node, geometry);
        if winning.any() {
            return (Some((node.win_in(3, geometry), winning)), 0);
        }
        let (lower, upper) = (-node.win_in(4, geometry), node.win_in(5, geometry));
        if lower >= beta || upper < beta {
            return (Some((if lower >= beta { lower } else { upper }, node.safe)), 0);
        }
        if node.win_in(7, geometry) < beta {
            let (cell, seen) = self.win_in_five(node, geometry);
            return (Some((node.win_in(if cell.any() { 5 } else { 7 }, geometry), cell)), seen);
        }
        (self.pairing(node, beta, geometry), 0)
    }

    /// The moves that leave the enemy no safe reply.
    #[inline(always)]
    fn wins_in_three<G: Geometry<Bits = B>>(&self, node: &Node<B>, geometry: &G) -> B {
        let mut winning = B::NONE;
        each_lane::<G, N>(geometry, node.safe, |at| {
            winning = winning | self.cells[at].only_if(!self.replies[at].any());
        });
        winning
    }

    /// A move that wins in five plies, or none. The board must have room for them all.
    /// Also gives the number of positions seen.
    #[inline(always)]
    fn win_in_five<G: Geometry<Bits = B>>(&self, node: &Node<B>, geometry: &G) -> (B, u64) {
        let mut seen = 0;
        'moves: for cell in node.safe.cells() {
            let at = geometry.column_of(cell);
            let (enemy, mut replies) = (node.own ^ node.filled, self.replies[at]);
            let mut likeliest = cell << 1;
            while replies.any() {
                let liked = replies & likeliest;
                let reply = if liked.any() { liked } else { replies }.lowest();
                let filled = node.filled | cell | reply;
                let safe = geometry.safe_moves(filled, geometry.threats(enemy | reply, filled));
                let next = Node { own: node.own | cell, filled, safe, ..*node };
                seen += 1;
                // Taking the cell that won against one reply is the likeliest defence.
                likeliest = Self::of(&next, geometry).wins_in_three(&next, geometry);
                if !likeliest.any() {
                    continue 'moves;
                }
                replies = replies ^ reply;
            }
            return (cell, seen);
        }
        (B::NONE, seen)
    }

    /// A move after which answering in pairs is worth `beta` or more, and that worth.
    #[inline(always)]
    fn pairing<G: Geometry<Bits = B>>(
        &mut self,
        node: &Node<B>,
        beta: i32,
        geometry: &G,
    ) -> Option<(i32, B)> {
        let mut hopeful = B::NONE;
        if (geometry.shape().cells() - node.stones) % 2 == 1 {
            each_lane::<G, N>(
                geometry,
                node.safe,
                #[inline(always)]
                |at| {
                    let (cell, threats) = (self.cells[at], self.threats[at]);
                    let lines =
                        leader_lines(geometry, node.own | cell, threats, node.filled | cell);
                    self.leader_lines[at] = lines;
                    hopeful = hopeful | cell.only_if(!lines.any());
                },
            );
        } else {
            // The mover does not have the last move, and needs an odd threat to pair at all.
            each_lane::<G, N>(geometry, node.safe, |at| {
                let playable = geometry.playable(node.filled | self.cells[at]);
                let odd_threats = self.threats[at] & !geometry.uppers() & !playable;
                hopeful = hopeful | self.cells[at].only_if(odd_threats.any());
            });
        }
        for cell in hopeful.cells() {
            let threats = self.threats[geometry.column_of(cell)];
            let value = follower_value(geometry, node.own | cell, threats, node.filled | cell);
            if let Some(value) = value.filter(|&value| value >= beta) {
                return Some((value, cell));
            }
        }
        None
    }

    #[inline(always)]
    pub fn find_spans<G: Geometry<Bits = B>>(&mut self, node: &Node<B>, geometry: &G) {
        each_lane::<G, N>(
            geometry,
            node.safe,
            #[inline(always)]
            |at| self.enemy_spans[at] = geometry.span(node.own | self.cells[at]),
        );
    }

    #[inline(always)]
    pub fn node(&self, parent: &Node<B>, at: usize) -> Node<B> {
        parent.child(self.cells[at], self.threats[at], self.enemy_spans[at], self.replies[at])
    }
}
