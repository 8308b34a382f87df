//! The diagrams of the rules page.

use plyforge_game::view::{Diagram, Effect};

use crate::rules::GomokuRule;
use crate::rules::notation::RULES;

/// They are on a 9×9 board, whatever the variant has.
pub(super) fn diagrams(rule: GomokuRule, [first, second]: [&str; 2]) -> Vec<Diagram> {
    let name = RULES.iter().find(|it| it.1 == rule).map_or("", |it| it.0);
    let keys = &format!("size=9,rule={name}");
    let diagram = |paragraph, stones: &str, mv, effect, caption: String| {
        Diagram::new(paragraph, [keys, &format!("{stones} turn=1"), mv], effect, caption)
    };
    let six = |paragraph, effect, caption| {
        diagram(paragraph, "p1=b5,c5,d5,f5,g5 p2=c4,d6,e4,f6,g4", "e5", effect, caption)
    };
    let foul = |stones, what| {
        let caption = format!("{first} may not play here, which makes {what}.");
        diagram(2, stones, "e5", Effect::Refused(what), caption)
    };
    let mut diagrams = vec![diagram(
        1,
        "p1=c3,d4,e5,f6 p2=d3,e4,e6,c5",
        "g7",
        Effect::Line(5),
        format!("{first} wins with 5 in a row."),
    )];
    match rule {
        GomokuRule::Freestyle | GomokuRule::Caro => {
            diagrams.push(six(1, Effect::Line(6), format!("{first} wins with 6 in a row too.")));
        }
        GomokuRule::Standard | GomokuRule::CaroExact => {
            diagrams.push(six(1, Effect::Plain, "Six in a row do not win. Play goes on.".into()));
        }
        GomokuRule::Renju => diagrams.extend([
            foul("p1=c5,d5,e6,e7 p2=c3,c7,g3,g7", "two open threes"),
            foul("p1=b5,c5,d5,e6,e7,e8 p2=a5,e9,c3,c7,g3,g7", "two fours"),
            foul("p1=b5,c5,d5,f5,g5 p2=c4,d6,e4,f6,g4", "six or more in a row"),
        ]),
    }
    if matches!(rule, GomokuRule::Caro | GomokuRule::CaroExact) {
        let caption = format!("These five do not win, as {second} has a stone at each end.");
        diagrams.push(diagram(1, "p1=c5,d5,e5,f5 p2=b5,h5,d4,e6", "g5", Effect::Plain, caption));
    }
    diagrams
}
