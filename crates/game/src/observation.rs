//! Positions and moves as numbers, for programs that learn.

use crate::{Game, Player};

/// A game whose moves can be numbered, and whose positions fit an array of one shape.
///
/// Users store both, so a released game's numbers and layout never change.
pub trait Observable: Game {
    /// Every move that these rules can have. A move's place here is its action. `None` where moves
    /// are countless, and then nothing else is called.
    fn actions(&self) -> Option<Vec<Self::Move>>;

    /// A move's place among the [`Observable::actions`].
    fn action(&self, mv: Self::Move) -> usize;

    /// The dimensions of an observation. A grid has planes, then rows from the top, then columns.
    fn observation_shape(&self) -> Vec<usize>;

    /// Writes the position as `player` sees it, their own pieces first, over zeros.
    fn observe(&self, player: Player, observation: &mut [i16]);

    /// Sets the legal actions in a clear mask. Override it where that is cheaper than listing.
    #[inline]
    fn mark_legal(&self, mask: &mut [bool], scratch: &mut Vec<Self::Move>) {
        mark_listed(self, mask, scratch);
    }
}

/// [`Observable::mark_legal`] by listing the moves.
#[inline]
pub fn mark_listed<G: Observable>(position: &G, mask: &mut [bool], scratch: &mut Vec<G::Move>) {
    scratch.clear();
    position.legal_moves(scratch);
    for &mv in &*scratch {
        mask[position.action(mv)] = true;
    }
}

/// Writes the low bits of `word`, one to a cell.
#[inline]
pub fn unpack_bits(word: u64, cells: &mut [i16]) {
    const BYTES: [[i16; 8]; 256] = {
        let (mut table, mut at) = ([[0; 8]; 256], 0);
        while at < 256 * 8 {
            table[at / 8][at % 8] = ((at / 8) >> (at % 8) & 1) as i16;
            at += 1;
        }
        table
    };
    let (whole, rest) = cells.as_chunks_mut::<8>();
    let mut bytes = word.to_le_bytes().into_iter().map(|byte| &BYTES[usize::from(byte)]);
    whole.iter_mut().zip(&mut bytes).for_each(|(cells, bits)| *cells = *bits);
    if let Some(bits) = bytes.next() {
        rest.copy_from_slice(&bits[..rest.len()]);
    }
}
