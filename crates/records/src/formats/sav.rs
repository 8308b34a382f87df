//! Kalah logs: `H0 H1 C2 ... [38:34]`, a finished game a line.
//!
//! A token's digit is the pit just sown, and its letter is the side to move next.

use plyforge_game::text::excerpt;
use plyforge_game::{GameResult, Player};

use crate::parser::{ParseResult, Parser};
use crate::raw::{RawRecord, StatedRules};
use crate::stream::ByteStream;
use crate::syntax::fields::key;
use crate::syntax::words::is_remark;
use crate::tree::Record;
use crate::written::{RecordPart, Written};

const HUMAN: &str = "Human";
const COMPUTER: &str = "Computer";
/// The pit counts, the usual one first.
const PITS: [u32; 12] = [6, 4, 5, 3, 7, 8, 9, 10, 11, 12, 2, 1];

/// Whether a token names the human's row, and its number.
fn token(word: &str) -> Option<(bool, &str)> {
    let (side, number) = word.split_at_checked(1)?;
    let is_number = !number.is_empty() && number.bytes().all(|it| it.is_ascii_digit());
    (is_number && "HhCc".contains(side)).then_some(("Hh".contains(side), number))
}

/// Whether the human starts, if this is the start of a game. Some programs write its 0 as 256.
fn start(line: &str) -> Option<bool> {
    let (is_human, number) = token(line.split_whitespace().next()?)?;
    matches!(number, "0" | "256").then_some(is_human)
}

pub(crate) fn is_game(line: &str) -> bool {
    start(line).is_some()
}

pub(crate) struct SavParser {
    /// The pits and stones in a name such as `games-6x4.sav`.
    named: Option<(u32, u32)>,
}

impl SavParser {
    pub fn new(file_name: &str) -> Self {
        let size = || {
            let (pits, stones) =
                file_name.rsplit('-').next()?.split('.').next()?.split_once('x')?;
            pits.parse().ok().zip(stones.parse().ok())
        };
        Self { named: size() }
    }

    /// The sizes to try: the name's, then all that hold as many stones as the stores.
    fn rules(&self, stores: Option<[u32; 2]>) -> StatedRules {
        let total = stores.map(|[human, computer]| human + computer);
        let fitting = PITS.into_iter().filter_map(|pits| Some((pits, total? / (2 * pits))));
        let sizes = self.named.into_iter().chain(fitting).filter(|&(pits, stones)| {
            PITS.contains(&pits)
                && PITS.contains(&stones)
                && total.is_none_or(|it| it == 2 * pits * stones)
        });
        let guesses = sizes.map(|(pits, stones)| format!("pits={pits},stones={stones}")).collect();
        StatedRules { guesses, ..StatedRules::new("kalah", &[]) }
    }
}

impl Parser for SavParser {
    fn next(&mut self, stream: &mut ByteStream<'_>) -> ParseResult {
        let is_meant = |line: &String| {
            !is_remark(line) && line.split_whitespace().take(2).any(|word| token(word).is_some())
        };
        // The stores end a game, and the next may follow on the same line.
        let to_stores = |line: &str| line.find(']').filter(|_| !is_remark(line)).map(|at| at + 1);
        let Some(mut line) = std::iter::from_fn(|| stream.line_until(to_stores)).find(is_meant)
        else {
            return Ok(None);
        };
        stream.mark_game_line();
        while !line.ends_with(']')
            && stream.peek_line().is_some_and(|next| !next.is_empty() && !is_game(&next))
        {
            line.extend([" ", &stream.line_until(to_stores).unwrap_or_default()]);
        }
        let human_starts = start(&line).ok_or("it does not start with H0 or C0".to_owned())?;
        let seat = |is_human| if is_human == human_starts { Player::First } else { Player::Second };
        let (tokens, stores) = line.split_once('[').unwrap_or((&line, ""));
        let stores = stores.trim_end_matches(']').split_once(':').and_then(|(human, computer)| {
            let count = |text: &str| text.trim().parse::<u16>().ok().map(u32::from);
            Some([count(human)?, count(computer)?])
        });
        let mut raw = RawRecord::new(self.rules(stores));
        raw.set_player(seat(true), HUMAN);
        raw.set_player(seat(false), COMPUTER);
        raw.stated_result = stores.map(|[human, computer]| {
            GameResult::by_majority(if human_starts {
                [human, computer]
            } else {
                [computer, human]
            })
        });
        let mut sower = Player::First;
        for (number, word) in tokens.split_whitespace().enumerate().skip(1) {
            let (is_human, pit) = token(word).ok_or_else(|| {
                format!("move {number} ({}) is not H or C and a pit", excerpt(word))
            })?;
            raw.push(pit.to_owned(), Some(sower))?;
            sower = seat(is_human);
        }
        Ok(Some(raw))
    }
}

pub(crate) fn write(record: &Record) -> Result<Written, &'static str> {
    let (moves, end) = record.replay();
    if record.start().origin().is_some() {
        return Err("a game that starts from a setup");
    } else if key(record.game(), "capture") != "standard"
        || key(record.game(), "sowing") != "single"
    {
        return Err("any but the standard capture and sowing");
    }
    let stores = end.result().and(end.score()).ok_or("an unfinished game")?.counts;
    let names = record.players.each_ref().map(Option::as_deref);
    let is_computer_first = names[0] == Some(COMPUTER) || names[1] == Some(HUMAN);
    let human = if is_computer_first { Player::Second } else { Player::First };
    let letters = moves.iter().map(|&(sower, _)| if sower == human { 'H' } else { 'C' });
    let pits = ["0"].into_iter().chain(moves.iter().map(|&(_, pit)| pit));
    let tokens = letters.chain(['C']).zip(pits).map(|(letter, pit)| format!("{letter}{pit} "));
    let [human, computer] = [human, human.other()].map(Player::index);
    let text = format!("{}[{}:{}]\n", tokens.collect::<String>(), stores[human], stores[computer]);
    let is_name_lost = names[human].is_some_and(|it| it != HUMAN)
        || names[computer].is_some_and(|it| it != COMPUTER);
    Ok(Written::without(
        record,
        text,
        &[RecordPart::Variations, RecordPart::Comments, RecordPart::Date, RecordPart::Tags],
    )
    .lacking("players", is_name_lost))
}
