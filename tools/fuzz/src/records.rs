//! What every record reader's target checks.

use plyforge::record::{Format, Reader, Record};
use plyforge_records::ReadOptions;

const FORMATS: [Format; 9] = [
    Format::Jsonl,
    Format::Moves,
    Format::Sgf,
    Format::Ggf,
    Format::Pgn,
    Format::Obf,
    Format::Psq,
    Format::Sav,
    Format::Lib,
];

/// Reads `data` after a `head` that selects the reader, and writes what it holds in every format.
pub fn read_and_write(head: &[u8], data: &[u8]) {
    read_and_write_named("", head, data);
}

/// The same for a format that is known by its file's name.
pub fn read_and_write_named(file_name: &str, head: &[u8], data: &[u8]) {
    let options = ReadOptions { file_name: file_name.to_owned(), ..ReadOptions::default() };
    for entry in plyforge_records::reader(&[head, data].concat()[..], options).flatten() {
        entry.record.write(Format::Svg).expect("every game can be drawn");
        FORMATS.into_iter().for_each(|format| check_round_trip(&entry.record, format));
    }
}

fn check_round_trip(record: &Record, format: Format) {
    let Ok(written) = record.write(format) else { return };
    let text = &written.text;
    let again: Vec<_> = Reader::new(written.bytes(), None).collect();
    let [Ok(again)] = &again[..] else { panic!("{text}\nreads as {again:?}") };
    let is_lost = |part| written.left_out.contains(&part);
    if !is_lost("moves") && !is_lost("the rule") {
        assert_eq!(again.record.moves(), record.moves(), "{text}");
    }
    if format == Format::Jsonl {
        assert_eq!(again.record.write(format).as_ref(), Ok(&written));
    }
}
