//! Telling one format from another.

use plyforge_input::is_padding;
use plyforge_registry::Game;

use crate::formats::{
    eothello, ggf, gomotur, jsonl, moves, othello_quest, pente_org, pgn, playok_gomoku, pos, psq,
    renjunet, renlib, sav, sgf, uci_connect4, wthor, yixin,
};
use crate::options::ReadOptions;
use crate::parser::{ParseError, ParseResult, Parser, UNKNOWN_FORMAT};
use crate::stream::ByteStream;
use crate::syntax::words::is_remark;
use crate::syntax::{brackets, tag_pairs};

/// How much of a file is looked at to tell its format.
const SAMPLE_BYTES: usize = 16 << 10;

/// The parser for a file, or why there is none.
pub(crate) fn parser(
    stream: &mut ByteStream<'_>,
    options: &ReadOptions,
) -> Result<Box<dyn Parser>, String> {
    let sample = stream.peek(SAMPLE_BYTES);
    if options.has_extension("pos") && pos::is_file(sample) {
        Ok(Box::new(pos::PosParser))
    } else if renlib::is_header(sample) {
        Ok(Box::new(renlib::RenlibParser::default()))
    } else if wthor::is_header(sample) {
        Ok(Box::new(wthor::WthorParser::new(options)))
    } else if options.has_extension("pos") && str::from_utf8(sample).is_err() {
        Err("its length is not that of a .pos file with as many moves as it announces".to_owned())
    } else if sample.contains(&0) {
        Err(format!(
            "{UNKNOWN_FORMAT}: it is binary, or UTF-16 without a byte-order mark (--encoding utf-16le)"
        ))
    } else {
        text_parser(&String::from_utf8_lossy(sample), sample.len() < SAMPLE_BYTES, options)
    }
}

/// The first line that is typical of a format decides. A title may stand above it.
fn text_parser(
    sample: &str,
    is_whole: bool,
    options: &ReadOptions,
) -> Result<Box<dyn Parser>, String> {
    let lines = sample.split(['\n', '\r']).map(|line| line.trim_matches(is_padding));
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty() && !is_remark(line)).collect();
    let chosen = options.game.as_ref().map(Game::name);
    // These two have only numbers to be known by, as have lists of Connect Four and Kalah.
    let may_be_gomoku = chosen.is_none_or(|it| it == "gomoku");
    if may_be_gomoku && yixin::is_start(&lines) {
        return Ok(Box::new(yixin::YixinParser));
    } else if may_be_gomoku && gomotur::is_start(&lines) {
        return Ok(Box::new(gomotur::GomoturParser));
    }
    for (index, &line) in lines.iter().enumerate() {
        let follows_bracket = index > 0 && lines[index - 1].ends_with('(');
        return Ok(if line.starts_with(['{', '[']) && othello_quest::is_sample(sample) {
            Box::new(othello_quest::QuestParser::default())
        } else if line.starts_with('{') && line.contains('"') {
            match jsonl::is_sample(sample) || !is_whole && index + 1 == lines.len() {
                true => Box::new(jsonl::JsonlParser),
                false => return Err(format!("{UNKNOWN_FORMAT}: it is JSON without records")),
            }
        } else if renjunet::is_header(line) {
            Box::new(renjunet::RenjunetParser::default())
        } else if tag_pairs::tag(line).is_some() {
            Box::new(PgnParser)
        } else if psq::is_header(line) {
            Box::new(psq::PsqParser)
        } else if sav::is_game(line) {
            Box::new(sav::SavParser::new(&options.file_name))
        } else if let Some(columns) = eothello::EothelloParser::of_header(line) {
            Box::new(columns)
        } else if uci_connect4::is_row(line) {
            Box::new(uci_connect4::UciParser::default())
        } else if brackets::has_opening(line) || follows_bracket && line.starts_with(';') {
            Box::new(BracketParser { chosen })
        } else {
            continue;
        });
    }
    Ok(Box::new(moves::ListParser::new(sample, options)?))
}

/// SGF and GGF, which are told apart game by game.
struct BracketParser {
    chosen: Option<&'static str>,
}

impl Parser for BracketParser {
    fn next(&mut self, stream: &mut ByteStream<'_>) -> ParseResult {
        let Some(text) = brackets::next_game(stream)? else { return Ok(None) };
        Ok(Some(if ggf::is_game(&text) {
            ggf::read(&text)
        } else {
            sgf::read(&text, self.chosen)
        }?))
    }

    fn skip_game(&mut self, stream: &mut ByteStream<'_>) {
        stream.skip_until(brackets::is_root);
    }
}

/// The dialects of PGN, which are told apart game by game.
struct PgnParser;

impl Parser for PgnParser {
    fn next(&mut self, stream: &mut ByteStream<'_>) -> ParseResult {
        let Some(game) = tag_pairs::next_game(stream) else { return Ok(None) };
        Ok(Some(if let Some(size) = playok_gomoku::board_size(&game) {
            playok_gomoku::read(&game, size)?
        } else if pente_org::is_game(&game) {
            pente_org::read(&game)?
        } else if game.is_chess() {
            return Err(ParseError::File("it holds chess, which is not played here".to_owned()));
        } else {
            pgn::read(&game)?
        }))
    }

    fn skip_game(&mut self, stream: &mut ByteStream<'_>) {
        stream.skip_until(|next| matches!(next, [b'\n' | b'\r', b'[', ..]));
    }
}
