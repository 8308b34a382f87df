//! The diagrams of the rules page.

use plyforge_game::view::{Diagram, Effect};

use super::sowing::{CaptureRule, SowingRule};
use crate::rules::KalahRules;

const START: &str = "4,4,4,4,4,4:0/4,4,4,4,4,4:0 1";
/// Pit 2 ends in the empty pit 4, which faces five stones in the first and none in the second.
const FACING_STONES: &str = "0,2,1,0,0,3:14/2,1,5,3,0,2:15 1";
const FACING_NONE: &str = "0,2,1,0,0,3:14/2,1,0,3,5,2:15 1";

/// They have six pits a side, whatever the variant has.
pub(super) fn diagrams(rules: KalahRules, [first, second]: [&str; 2]) -> Vec<Diagram> {
    let keys = &KalahRules { pits: 6, ..rules }.keys();
    let landing = |position, effect, outcome: &str| {
        let caption = format!("{first} sows pit 2, and the last stone falls in {outcome}");
        Diagram::new(1, [keys, position, "2"], effect, caption)
    };
    let capture = || {
        let outcome = "an empty pit. With the five that face it, 6 stones go to the store.";
        landing(FACING_STONES, Effect::Captures(6), outcome)
    };
    let mut diagrams = vec![
        Diagram::new(
            0,
            [keys, "4,4,4,4,4,4:0/4,0,5,5,5,5:0 1", "5"],
            Effect::Plain,
            format!("{first} sows pit 5: into pit 6, the store, and two of {second}'s pits."),
        ),
        Diagram::new(
            1,
            [keys, START, "3"],
            Effect::MovesAgain,
            format!("The last stone of pit 3 falls in the store, so {first} moves again."),
        ),
    ];
    diagrams.extend(match (rules.sowing, rules.capture) {
        (SowingRule::Avalanche, _) => {
            let outcome = "pit 4, which holds a stone. Both are sown on, into pits 5 and 6.";
            vec![landing("3,2,0,1,2,0:14/2,1,5,3,0,2:13 1", Effect::Plain, outcome)]
        }
        (_, CaptureRule::Standard) => {
            let outcome = "an empty pit that faces no stones. Nothing is captured.";
            vec![capture(), landing(FACING_NONE, Effect::Plain, outcome)]
        }
        (_, CaptureRule::Empty) => {
            let outcome = "an empty pit that faces no stones. That 1 stone goes to the store.";
            vec![capture(), landing(FACING_NONE, Effect::Captures(1), outcome)]
        }
        (_, CaptureRule::None) => {
            vec![landing(FACING_STONES, Effect::Plain, "an empty pit, and stays there.")]
        }
    });
    diagrams.push(Diagram::new(
        2,
        [keys, "0,0,0,0,0,1:25/2,0,3,0,1,0:16 1", "6"],
        Effect::Ends([26, 22]),
        format!("{first}'s row is empty, so {second} stores the rest. {first} wins 26 to 22."),
    ));
    diagrams
}
