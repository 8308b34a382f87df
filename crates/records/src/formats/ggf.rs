//! The Generic Game Format of the Reversi servers.

use plyforge_game::text::excerpt;

use super::brackets::{Token, property};
use super::one_line;
use super::sgf::{colour, letter, player_of};
use crate::draft::{Draft, Rules};
use crate::write::Part;
use crate::{Record, Written};
use plyforge_game::{GameResult, Player};
use plyforge_registry::Position;

const TAGS: [(&str, &str); 4] =
    [("PC", "site"), ("RB", "rating1"), ("RW", "rating2"), ("TI", "time_control")];
const SQUARES: u32 = 64;

pub(super) fn draft(tokens: &[Token]) -> Result<Draft, String> {
    let mut draft = Draft::new(Rules::new("reversi", &[]));
    let mut has_komi = false;
    for token in tokens {
        let Token::Value(key, value) = token else { continue };
        let value = value.trim();
        match key.as_str() {
            "B" | "W" => {
                let mv = value.split('/').next().unwrap_or(value).trim();
                let is_pass = mv.eq_ignore_ascii_case("pa") || mv.eq_ignore_ascii_case("pass");
                draft.push(if is_pass { "pass" } else { mv }.to_owned(), colour(key))?;
            }
            "PB" | "PW" => draft.set_player(player_of(key), value),
            "DT" => draft.set_date(value),
            "BO" => draft.setup = Some(board(value)?),
            "RE" => draft.stated_result = result(value),
            "TY" if value.contains('a') => {
                return Err("the fewest discs win in it, which is another game".to_owned());
            }
            "TY" => has_komi = value.contains('k'),
            _ => TAGS.iter().filter(|it| it.0 == key).for_each(|it| draft.set_tag(it.1, value)),
        }
    }
    // Komi is bid, and the result that it gives is not the board's.
    if has_komi && let Some(result) = draft.stated_result.take() {
        let winner = if let GameResult::Win(player) = result { letter(player) } else { "draw" };
        draft.set_tag("winner_with_komi", winner);
    }
    Ok(draft)
}

fn board(text: &str) -> Result<String, String> {
    let squares = text.trim_start_matches(|it: char| it.is_ascii_digit());
    match &text[..text.len() - squares.len()] {
        "8" => Ok(squares.split_whitespace().collect::<String>().replace('*', "X")),
        size => Err(format!("its board has size `{}`; Reversi is played on 8", excerpt(size))),
    }
}

fn result(text: &str) -> Option<GameResult> {
    let margin: f64 = text.split(':').next()?.parse().ok()?;
    // Edax marks an unfinished game with -127.
    (margin.abs() <= SQUARES.into())
        .then(|| GameResult::by_majority([margin > 0.0, margin < 0.0].map(u32::from)))
}

/// The discs of a finished game, with the empty squares given to the winner.
pub(super) fn final_counts(end: &Position) -> Option<[u32; 2]> {
    let [black, white] = end.score()?.counts;
    Some(match end.result()? {
        GameResult::Win(Player::First) => [SQUARES - white, white],
        GameResult::Win(Player::Second) => [black, SQUARES - black],
        GameResult::Draw => [SQUARES / 2; 2],
    })
}

pub(crate) fn write(record: &Record) -> Written {
    let (moves, end) = record.replay();
    let mut text = "(;GM[Othello]".to_owned();
    let tags = TAGS.map(|(key, tag)| (key, record.tags.get(tag)));
    let [black, white] = record.players.each_ref().map(Option::as_ref);
    let fields = [("DT", record.date.as_ref()), ("PB", black), ("PW", white)];
    for (key, value) in tags.into_iter().chain(fields) {
        text.extend(value.map(|value| property(key, &one_line(value))));
    }
    let result = match (final_counts(&end), record.stated_result) {
        (Some([black, white]), _) => format!("{:+.3}", f64::from(black) - f64::from(white)),
        (None, Some(GameResult::Win(Player::First))) => "+64.000:r".to_owned(),
        (None, Some(GameResult::Win(Player::Second))) => "-64.000:r".to_owned(),
        (None, Some(GameResult::Draw)) => "+0.000:s".to_owned(),
        (None, None) => "?".to_owned(),
    };
    let start = record.start().setup().replace('X', "*");
    let rows: Vec<&str> = (0..8).map(|row| &start[8 * row..][..8]).collect();
    text += &format!("TY[8]RE[{result}]BO[8 {}{}]", rows.join(" "), &start[64..]);
    for (player, mv) in moves {
        text += &property(letter(player), if mv == "pass" { "PA" } else { mv });
    }
    Written::without(record, text + ";)\n", &[Part::Variations, Part::Comments])
        .lacking("tags", tags.iter().flat_map(|it| it.1).count() < record.tags.len())
}
