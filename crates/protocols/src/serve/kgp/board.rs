//! KGP's board, `<m,southStore,northStore,s1,...,sm,n1,...,nm>`. We are always South.

use std::fmt;
use std::str::FromStr;

use plyforge::view::Change;
use plyforge::{Game, Position};
use plyforge_game::text::excerpt;

use crate::serve::arguments::with_keys;

/// South's first, and each row in its owner's sowing order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KgpBoard {
    stores: [u64; 2],
    rows: [Vec<u64>; 2],
}

impl FromStr for KgpBoard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let inner = text.trim().strip_prefix('<').and_then(|it| it.strip_suffix('>'));
        let read = |number: &str| number.trim().parse::<u32>().ok().map(u64::from);
        let numbers: Option<Vec<u64>> = inner.and_then(|it| it.split(',').map(read).collect());
        match numbers.as_deref() {
            Some(&[size @ (1..), south, north, ref pits @ ..]) if pits.len() as u64 == 2 * size => {
                let (own, other) = pits.split_at(pits.len() / 2);
                Ok(Self { stores: [south, north], rows: [own.to_vec(), other.to_vec()] })
            }
            _ => Err(format!("`{}` is not a board", excerpt(text))),
        }
    }
}

impl fmt::Display for KgpBoard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [south, north] = self.rows.each_ref().map(|row| join(row));
        write!(formatter, "<{},{},{south},{north}>", self.rows[0].len(), join(&self.stores))
    }
}

fn join(numbers: &[u64]) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(",")
}

impl KgpBoard {
    fn stones(&self) -> u64 {
        self.rows.iter().flatten().chain(&self.stores).sum()
    }

    /// Some legal pit, from 1.
    pub fn any_move(&self) -> Option<usize> {
        self.rows[0].iter().rposition(|&stones| stones > 0).map(|pit| pit + 1)
    }

    /// The position under `game`'s rules, at this board's size.
    pub fn position(&self, game: &Game) -> Result<Position, String> {
        let pits = self.rows[0].len();
        let game = with_keys(game, &[("pits", pits.to_string())]).map_err(|it| it.to_string())?;
        let [south, north] =
            [0, 1].map(|side| format!("{}:{}", join(&self.rows[side]), self.stores[side]));
        game.position(&format!("{south}/{north} 1")).map_err(|error| error.to_string())
    }

    /// The board after South sows `pit` (from 0), and whether the last stone fell in the store.
    ///
    /// A server's random boards can hold more stones than the library takes. A single sowing asks
    /// only whether the other pits are empty, so their surplus is set aside and put back.
    pub fn sown(&self, game: &Game, pit: usize, by_majority: bool) -> Result<(Self, bool), String> {
        let size = self.rows[0].len();
        let stones = *self.rows[0].get(pit).ok_or("there is no such pit")?;
        let landing = ((pit as u64 + stones) % (2 * size as u64 + 1)) as usize;
        let mut reduced = Self { stores: [0; 2], rows: self.rows.clone() };
        reduced.rows.iter_mut().flatten().for_each(|stones| *stones = (*stones).min(1));
        reduced.rows[0][pit] = stones;
        let mut position = reduced.position(game)?;
        position.play(&(pit + 1).to_string()).map_err(|error| error.to_string())?;
        let played = position.pits().ok_or("the game has no pits")?;

        let mut after = self.clone();
        for side in 0..2 {
            for (stones, kept) in after.rows[side].iter_mut().zip(&reduced.rows[side]) {
                *stones -= kept;
            }
        }
        if matches!(position.last_change(), Some(Change::Sow { captured: 1.., .. })) {
            let facing = size.checked_sub(landing + 1).map(|facing| &mut after.rows[1][facing]);
            after.stores[0] += facing.map_or(0, std::mem::take);
        }
        for side in 0..2 {
            after.stores[side] += u64::from(played.stores[side]);
            for (stones, &back) in after.rows[side].iter_mut().zip(&played.rows[side]) {
                *stones += u64::from(back);
            }
        }
        let has_majority = after.stores.iter().any(|&store| store > self.stones() / 2);
        if position.result().is_some() || (by_majority && has_majority) {
            for (store, row) in after.stores.iter_mut().zip(&mut after.rows) {
                *store += row.iter_mut().map(std::mem::take).sum::<u64>();
            }
        }
        Ok((after, landing == size))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn setting_stones_aside_changes_no_sowing() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let game = ["kalah", "kalah:capture=empty", "kalah:capture=none"][rng.usize(..3)];
            let game: Game = game.parse().unwrap();
            let (size, most) = (rng.usize(1..=6), [2, 4, 20][rng.usize(..3)]);
            let rows = [(); 2].map(|()| (0..size).map(|_| rng.u64(..most)).collect());
            let (board, pit) = (KgpBoard { stores: [3, 5], rows }, rng.usize(..size));
            let mut position = board.position(&game).unwrap();
            let is_legal = position.play(&(pit + 1).to_string()).is_ok();
            let sown = board.sown(&game, pit, false).ok();
            assert_eq!(
                sown.map(|(after, _)| after.position(&game).unwrap().board()),
                is_legal.then(|| position.board()),
                "{game} {board} {pit}"
            );
        }
    }
}
