//! Text is read in the encoding that a mark, a declaration or the user names, and never by a guess.

use crate::{entries, outline, read_with, record, with_encoding};

fn first_player(file: &[u8], encoding: &str) -> String {
    read_with(file, with_encoding(encoding)).remove(0).record.players[0].clone().unwrap()
}

#[test]
fn text_that_is_not_utf_8_needs_its_encoding_named() {
    for file in [
        &b"(;GM[4]PB[caf\xe9])"[..],
        b"(;GM[4]CA[runes]PB[caf\xe9])",
        b"[Black \"caf\xe9\"]\nf5",
        b"Piskvorky 15x15, 0:0, 0\n8,8,0\ncaf\xe9\nx\n0",
        b"<database><player id=\"1\" name=\"caf\xe9\"/><game black=\"1\"/></database>",
        b"{\"format\":1,\"game\":\"kalah\",\"moves\":[],\"players\":[\"caf\xe9\",null]}",
    ] {
        assert!(outline(file, None)[0].contains("--encoding"), "{:?}", outline(file, None));
        assert_eq!(first_player(file, "latin1"), "café");
    }
}

#[test]
fn only_the_game_that_holds_such_text_is_refused() {
    let file = b"# caf\xe9\n(;GM[4];B[hh])(;GM[4]C[\xe9])(;GM[4];B[aa])";
    assert_eq!(
        entries(file, None).iter().map(Result::is_ok).collect::<Vec<_>>(),
        [true, false, true]
    );
}

#[test]
fn a_declaration_that_the_text_contradicts_is_refused_and_can_be_overruled() {
    let resaved = "(;GM[4]CA[gb2312]PB[黑]PW[白方];B[hh])";
    assert!(outline(resaved, None)[0].contains("declares GBK"));
    assert_eq!(first_player(resaved.as_bytes(), "utf-8"), "黑");
    assert_eq!(record(format!("\u{feff}{resaved}")).players[0].as_deref(), Some("黑"));
    assert_eq!(record(b"(;GM[4]CA[cp932]PB[\x95\x5c];B[hh])").moves(), ["h8"]);
}

#[test]
fn utf_16_without_a_mark_needs_its_encoding_named() {
    let file: Vec<u8> = "(;GM[4]PB[é])".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(outline(&file, None)[0].contains("UTF-16"));
    assert_eq!(first_player(&file, "utf-16le"), "é");
}
