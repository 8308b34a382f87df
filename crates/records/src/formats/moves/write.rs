//! Writing a list of moves, or an OBF position.

use crate::syntax::fields::one_line;
use crate::tree::Record;
use crate::written::{RecordPart, Written};

/// Names the game of the list that follows.
pub(super) const GAME_REMARK: &str = "# game:";
/// The tag for what follows the `;` of an OBF line.
pub(super) const OBF_TAG: &str = "obf";

const ALL_BUT_MOVES: [RecordPart; 5] = [
    RecordPart::Variations,
    RecordPart::Comments,
    RecordPart::Players,
    RecordPart::Date,
    RecordPart::Result,
];

pub(crate) fn write(record: &Record) -> Written {
    let end = record.position(record.end());
    let mut text = match end.ply() == record.moves().len() {
        true => format!("{end}\n"),
        false if end.ply() == 0 => format!("{end} moves {}\n", record.text(record.end())),
        false => format!("{end} {}\n", record.text(record.end())),
    };
    // Any other list might be taken for another game, or for the rest of the one above.
    if record.game().name() != "reversi" || end.result().is_none() {
        text = format!("{GAME_REMARK} {}\n{text}", record.game());
    }
    Written::without(record, text, &ALL_BUT_MOVES).lacking("tags", !record.tags.is_empty())
}

pub(crate) fn write_obf(record: &Record) -> Written {
    let end = record.position(record.end());
    let scores = record.tags.get(OBF_TAG).filter(|_| end.ply() == 0);
    let remarks = scores.map(|scores| format!(" {}", one_line(scores)));
    let text = format!("{};{}\n", end.setup(), remarks.unwrap_or_default());
    Written::without(record, text, &ALL_BUT_MOVES)
        .lacking("tags", record.tags.len() > scores.iter().len())
        .lacking("moves", end.ply() > 0)
}
