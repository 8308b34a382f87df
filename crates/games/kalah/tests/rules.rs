//! The rules against a model that sows one stone at a time.

use fastrand::Rng;
use plyforge_game::text::Notation;
use plyforge_game::{Game, GameResult, Player};
use plyforge_kalah::Kalah;
use plyforge_search::Valued;
use plyforge_testkit::position;

/// Each player's pits and then store, and who moves.
struct PlainKalah {
    sides: [Vec<u32>; 2],
    mover: usize,
}

impl PlainKalah {
    fn play(&mut self, mut pit: usize, variant: &str) {
        let (store, mut side) = (self.sides[0].len() - 1, self.mover);
        loop {
            for _ in 0..std::mem::take(&mut self.sides[side][pit]) {
                let last = if side == self.mover { store } else { store - 1 };
                (side, pit) = if pit == last { (1 - side, 0) } else { (side, pit + 1) };
                self.sides[side][pit] += 1;
            }
            if variant != "sowing=avalanche" || pit == store || self.sides[side][pit] == 1 {
                break;
            }
        }
        if side == self.mover && pit < store && self.sides[side][pit] == 1 {
            let facing = self.sides[1 - side][store - 1 - pit];
            if variant == "capture=empty" || variant == "capture=standard" && facing > 0 {
                (self.sides[side][pit], self.sides[1 - side][store - 1 - pit]) = (0, 0);
                self.sides[side][store] += facing + 1;
            }
        }
        if self.sides.iter().any(|row| row[..store].iter().all(|&stones| stones == 0)) {
            for row in &mut self.sides {
                row[store] += row[..store].iter_mut().map(std::mem::take).sum::<u32>();
            }
        }
        if pit != store {
            self.mover = 1 - self.mover;
        }
    }

    fn setup(&self) -> String {
        let [first, second] = self.sides.each_ref().map(|row| {
            let (store, pits) = row.split_last().unwrap();
            let pits: Vec<_> = pits.iter().map(u32::to_string).collect();
            format!("{}:{store}", pits.join(","))
        });
        format!("{first}/{second} {}", self.mover + 1)
    }
}

#[test]
fn every_variant_matches_sowing_stone_by_stone() {
    let mut rng = Rng::with_seed(1);
    for variant in ["capture=standard", "capture=empty", "capture=none", "sowing=avalanche"] {
        for (pits, stones) in [(1, 7), (2, 12), (3, 2), (6, 4), (12, 12)].repeat(3) {
            let keys = format!("pits={pits},stones={stones},{variant}");
            let mut game: Kalah = position(&keys, "start");
            let row = [vec![stones; pits], vec![0]].concat();
            let mut plain = PlainKalah { sides: [row.clone(), row], mover: 0 };
            while game.result().is_none() {
                let full = (0..pits as u8).filter(|&it| plain.sides[plain.mover][it as usize] > 0);
                assert_eq!(game.moves(), full.collect::<Vec<_>>(), "{keys}");
                let pit = rng.choice(game.moves()).unwrap();
                game.make(pit);
                plain.play(pit.into(), variant);
                assert_eq!(game.setup(), plain.setup(), "{keys}");
            }
            let lead = plain.sides[0][pits] as i32 - plain.sides[1][pits] as i32;
            let result = match lead {
                1.. => GameResult::Win(Player::First),
                0 => GameResult::Draw,
                _ => GameResult::Win(Player::Second),
            };
            assert_eq!(game.result(), Some(result), "{keys}");
            assert_eq!(game.final_value(), [lead, -lead][plain.mover], "{keys}");
            assert_eq!(game.value_ceiling(), 2 * pits as i32 * stones as i32, "{keys}");
        }
    }
}

#[test]
fn the_key_tells_apart_every_pit_each_store_and_the_mover() {
    let mut keys = std::collections::HashSet::new();
    for (side, cell, mover) in (0..2 * 13 * 2).map(|it| (it % 2, it / 2 % 13, it / 26)) {
        for stones in [2, 3, 200] {
            let mut plain = PlainKalah { sides: [vec![1; 13], vec![1; 13]], mover };
            plain.sides[side][cell] = stones;
            let setup = plain.setup();
            assert!(keys.insert(position::<Kalah>("pits=12", &setup).key()), "{setup}");
        }
    }
}
