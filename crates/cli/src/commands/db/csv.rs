//! Games as rows for a spreadsheet.

use plyforge::record::{Node, Record};
use plyforge_explorer::GameSummary;
use plyforge_records::ResultName;

pub const HEADER: &str = "id,game,player1,player2,result,date,event,plies,setup,moves\n";

pub fn row(summary: &GameSummary, record: &Record) -> Vec<u8> {
    let text = |it: &Option<String>| it.clone().unwrap_or_default();
    let result = summary.result.map_or("", |it| match it {
        ResultName::P1 => "p1",
        ResultName::P2 => "p2",
        ResultName::Draw => "draw",
    });
    let cells = [
        summary.id.clone(),
        summary.game.clone(),
        text(&summary.players[0]),
        text(&summary.players[1]),
        result.to_owned(),
        text(&summary.date),
        text(&summary.event),
        summary.plies.to_string(),
        text(&record.position(Node::START).origin()),
        record.moves().join(" "),
    ];
    let mut writer = ::csv::Writer::from_writer(Vec::new());
    writer.write_record(cells.iter().map(|it| inert(it))).expect("memory can be written");
    writer.into_inner().expect("memory can be written")
}

/// Puts an apostrophe before what would start a formula. A spreadsheet that expects semicolons or
/// tabs between cells starts a new one after each, whatever the quotes say.
fn inert(cell: &str) -> String {
    let (mut safe, mut is_start) = (String::new(), true);
    for character in cell.chars() {
        if is_start && "=+-@＝＋－＠".contains(character) {
            safe.push('\'');
        }
        let is_separator = character == ';' || character.is_control();
        is_start = is_separator || is_start && (character.is_whitespace() || character == '"');
        safe.push(if character.is_control() { ' ' } else { character });
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_starts_a_formula() {
        for (cell, safe) in [
            ("=1+1", "'=1+1"),
            ("\t @A1", "  '@A1"),
            ("-3:4 -2:4", "'-3:4 -2:4"),
            ("a;+1\r\n=2", "a;'+1  '=2"),
            ("2020-01-31", "2020-01-31"),
        ] {
            assert_eq!(inert(cell), safe);
        }
    }
}
