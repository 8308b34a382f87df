//! The way that the stones take between two positions, for the animation.
//!
//! It decides nothing: the page ends on the library's position whatever is traced here.

use plyforge::Position;
use plyforge::view::{Change, Pits};

use crate::messages::{Handful, Sowing};

/// Player 1's pits and store, then player 2's: the order in which stones are sown.
pub fn holes(pits: &Pits) -> Vec<u32> {
    let side = |index: usize| pits.rows[index].iter().copied().chain([pits.stores[index]]);
    side(0).chain(side(1)).collect()
}

/// The last move of `after`, if it is a sowing.
pub fn trace(before: &Position, after: &Position) -> Option<Sowing> {
    let (start, end) = (before.pits()?, after.pits()?);
    let Change::Sow { pit, captured, again, .. } = after.last_change()? else { return None };
    let relays = before.game().keys().iter().any(|key| key.value == "avalanche");
    let (mover, pits) = (before.viewpoint().index(), start.rows[0].len());
    let store = |player: usize| player * (pits + 1) + pits;
    let (mut now, end) = (holes(&start), holes(&end));
    let (mut hole, mut handfuls) = (mover * (pits + 1) + pit, Vec::new());
    loop {
        let mut handful = Handful { lifted: hole, drops: Vec::new() };
        for _ in 0..std::mem::take(&mut now[hole]) {
            hole = (hole + 1 + usize::from(hole + 1 == store(1 - mover))) % now.len();
            now[hole] += 1;
            handful.drops.push(hole);
        }
        handfuls.push(handful);
        if !relays || hole == store(mover) || now[hole] == 1 {
            break;
        }
    }
    let is_taken = |it: usize| captured > 0 && (it == hole || it + hole == 2 * pits);
    let gathered = (0..now.len())
        .filter(|&it| now[it] > end[it])
        .map(|it| [it, store(if is_taken(it) { mover } else { it / (pits + 1) })]);
    Some(Sowing { gathered: gathered.collect(), before: holes(&start), handfuls, captured, again })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::tests::position;

    #[test]
    fn the_stones_arrive_where_the_rules_put_them() {
        let mut rng = fastrand::Rng::with_seed(1);
        for keys in ["", "capture=empty", "capture=none", "sowing=avalanche", "pits=2,stones=12"] {
            for _ in 0..20 {
                let mut position = position(&format!("kalah:{keys}"), "start");
                while let Some(mv) = rng.choice(position.legal_moves().unwrap()) {
                    let before = position.clone();
                    position.play(&mv).unwrap();
                    let sowing = trace(&before, &position).unwrap();
                    let mut now = sowing.before;
                    for handful in sowing.handfuls {
                        assert_eq!(
                            std::mem::take(&mut now[handful.lifted]),
                            handful.drops.len() as u32
                        );
                        handful.drops.into_iter().for_each(|hole| now[hole] += 1);
                    }
                    for [pit, store] in sowing.gathered {
                        now[store] += std::mem::take(&mut now[pit]);
                    }
                    assert_eq!(now, holes(&position.pits().unwrap()), "{position:?}");
                }
            }
        }
    }
}
