//! The diagrams of the rules page.

use plyforge_game::view::{Diagram, Effect};

use crate::rules::{OpeningRule, PenteVariant};

pub(super) fn diagrams(
    variant: PenteVariant,
    opening: OpeningRule,
    [first, second]: [&str; 2],
) -> Vec<Diagram> {
    let keys = if variant == PenteVariant::Keryo { "variant=keryo" } else { "" };
    let diagram = |paragraph, stones: &str, mv, effect, caption: String| {
        Diagram::new(paragraph, [keys, &format!("{stones} turn=1"), mv], effect, caption)
    };
    let three = "p1=H10,K12,L8 p2=J10,K10,L10";
    let mut diagrams = vec![
        diagram(
            0,
            "p1=J10,K12 p2=K10,L10",
            "M10",
            Effect::Captures(2),
            format!("{first} encloses 2 stones, and captures them."),
        ),
        match variant {
            PenteVariant::Keryo => {
                let caption = "In Keryo, 3 stones are captured in the same way.";
                diagram(0, three, "M10", Effect::Captures(3), caption.into())
            }
            PenteVariant::Pente => {
                diagram(0, three, "M10", Effect::Plain, "Three stones are not captured.".into())
            }
        },
        diagram(
            0,
            "p1=K10,K12 p2=J10,M10",
            "L10",
            Effect::Plain,
            format!("{first} moves in between {second}'s stones, and loses nothing."),
        ),
        diagram(
            1,
            "p1=H8,J9,K10,L11 p2=J8,K9,K11,H10",
            "M12",
            Effect::Line(5),
            format!("{first} wins with 5 in a row."),
        ),
    ];
    let barred = match opening {
        OpeningRule::Tournament => Some(("opening=tournament", "M9", "at least three")),
        OpeningRule::G => Some(("opening=g", "N10", "at least five")),
        OpeningRule::Centre | OpeningRule::Free => None,
    };
    diagrams.extend(barred.map(|(keys, mv, distance)| {
        let caption =
            format!("{first} may not play here, and must keep {distance} points from the centre.");
        Diagram::new(2, [keys, "K10 L11", mv], Effect::Refused(distance), caption)
    }));
    diagrams
}
