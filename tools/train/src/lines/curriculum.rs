//! The variants and openings that each game's network is trained on.

use plyforge_game::view::Cell;
use plyforge_lines::engine::tactics::Tactics;
use plyforge_search::Playable;
use plyforge_search::framing::BinaryFormat;

/// What a game's network is trained on.
pub trait Curriculum {
    type Game: Playable<Move = Cell>;
    type Board: Tactics<Game = Self::Game>;
    const FORMAT: BinaryFormat;
    /// The name of the network's file.
    const FILE: &str = "network.bin";
    /// The keys of each variant, the side of its board, and how often it is drawn.
    const VARIANTS: &[(&str, i32, u32)];
    /// The part of the openings that lie anywhere on the board, and not around its middle.
    const OFF_CENTRE: f32;
}

pub struct GomokuCurriculum;

impl Curriculum for GomokuCurriculum {
    type Game = plyforge_gomoku::Gomoku;
    type Board = plyforge_gomoku::training::GomokuBoard;
    const FORMAT: BinaryFormat = BinaryFormat { kind: *b"GOMOKFIT", version: 4 };
    const VARIANTS: &[(&str, i32, u32)] = &[
        ("size=15", 15, 36),
        ("size=20", 20, 26),
        ("rule=standard", 15, 10),
        ("rule=renju", 15, 19),
        ("rule=caro", 15, 5),
        ("rule=caro-exact", 15, 2),
        ("size=10", 10, 2),
    ];
    const OFF_CENTRE: f32 = 0.6;
}

pub struct PenteCurriculum;

impl Curriculum for PenteCurriculum {
    type Game = plyforge_pente::Pente;
    type Board = plyforge_pente::training::PenteBoard;
    const FORMAT: BinaryFormat = BinaryFormat { kind: *b"PENTEFIT", version: 4 };
    const VARIANTS: &[(&str, i32, u32)] =
        &[("opening=free", 19, 3), ("opening=free,variant=keryo", 19, 1)];
    const OFF_CENTRE: f32 = 0.1;
}

/// The variants in which a five that can be broken has not won.
pub struct BoatCurriculum;

impl Curriculum for BoatCurriculum {
    type Game = plyforge_pente::Pente;
    type Board = plyforge_pente::training::PenteBoard;
    const FORMAT: BinaryFormat = BinaryFormat { kind: *b"BOATPFIT", version: 4 };
    const FILE: &str = "boat.bin";
    const VARIANTS: &[(&str, i32, u32)] =
        &[("opening=free,variant=boat", 19, 2), ("opening=free,variant=o", 19, 1)];
    const OFF_CENTRE: f32 = PenteCurriculum::OFF_CENTRE;
}

pub struct PoofCurriculum;

impl Curriculum for PoofCurriculum {
    type Game = plyforge_pente::Pente;
    type Board = plyforge_pente::training::PenteBoard;
    const FORMAT: BinaryFormat = BinaryFormat { kind: *b"POOFPFIT", version: 4 };
    const FILE: &str = "poof.bin";
    const VARIANTS: &[(&str, i32, u32)] = &[("opening=free,variant=poof", 19, 1)];
    const OFF_CENTRE: f32 = PenteCurriculum::OFF_CENTRE;
}
