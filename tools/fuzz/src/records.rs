//! What every record reader's target checks.

use plyforge::record::{Format, Reader, Record};

const FORMATS: [Format; 8] = [
    Format::Jsonl,
    Format::Moves,
    Format::Sgf,
    Format::Ggf,
    Format::Pgn,
    Format::Obf,
    Format::Psq,
    Format::Sav,
];

/// Reads `data` after a `head` that selects the reader, and writes what it holds in every format.
pub fn read_and_write(head: &[u8], data: &[u8]) {
    for entry in Reader::new(&[head, data].concat()[..], None).flatten() {
        entry.record.write(Format::Svg).expect("every game can be drawn");
        FORMATS.into_iter().for_each(|format| check_round_trip(&entry.record, format));
    }
}

fn check_round_trip(record: &Record, format: Format) {
    let Ok(written) = record.write(format) else { return };
    let text = &written.text;
    let again: Vec<_> = Reader::new(text.as_bytes(), None).collect();
    let [Ok(again)] = &again[..] else { panic!("{text}\nreads as {again:?}") };
    let is_lost = |part| written.left_out.contains(&part);
    if !is_lost("moves") && !is_lost("the rule") {
        assert_eq!(again.record.moves(), record.moves(), "{text}");
    }
    if format == Format::Jsonl {
        assert_eq!(again.record.write(format).as_ref(), Ok(&written));
    }
}
