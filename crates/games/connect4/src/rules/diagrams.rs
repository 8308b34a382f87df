//! The diagrams of the rules page.

use plyforge_game::view::{Diagram, Effect};

/// For lines of 3 to 8, a game whose last move completes a diagonal.
const DIAGONALS: [&str; 6] = [
    "2344473",
    "55353454214",
    "546425354656366",
    "257556563774464637677",
    "63143754744256566637772765527",
    "2663573454251888648568766837784787735",
];

/// They are on the usual board, or the least one that holds a line of `connect`.
pub(super) fn diagrams(connect: usize, [first, second]: [&str; 2]) -> Vec<Diagram> {
    let keys = &format!("width={},height={},connect={connect}", connect.max(7), connect.max(6));
    let across: String = (1..connect).map(|column| format!("{column}{column}")).collect();
    let diagonal = DIAGONALS[connect - 3];
    let (before, last) = diagonal.split_at(diagonal.len() - 1);
    vec![
        Diagram::new(
            0,
            [keys, "443", "4"],
            Effect::Plain,
            format!("{second} drops a disc in the fourth column, and it lands on the others."),
        ),
        Diagram::new(
            1,
            [keys, &across, &connect.to_string()],
            Effect::Line(connect),
            format!("{first} wins with {connect} across."),
        ),
        Diagram::new(
            1,
            [keys, before, last],
            Effect::Line(connect),
            format!("{first} wins with {connect} on a diagonal."),
        ),
    ]
}
