//! PlayOK's PGN for Gomoku and Renju, whose tags name seats and not colours.

use plyforge_game::{GameResult, Player};

use crate::raw::RawRecord;
use crate::syntax::fields::read_points;
use crate::syntax::movetext;
use crate::syntax::points::BoardSize;
use crate::syntax::tag_pairs::{PgnGame, keep_tag};

/// The seat that does nothing.
const IDLE: &str = "--";
/// In Renju, the places among the stones of the two that are offered as the fifth move.
const OFFERS: [usize; 2] = [4, 5];

/// The board that `[GameType "61,15"]` gives, if that names Gomoku.
pub(crate) fn board_size(game: &PgnGame) -> Option<BoardSize> {
    let (kind, size) = game.tag("GameType")?.split_once(',')?;
    BoardSize::read(size, 'x').filter(|_| matches!(kind, "60" | "61"))
}

/// The colour that a word takes for its seat.
fn chosen_colour(word: &str) -> Option<Player> {
    let index = ["black", "white"].iter().position(|it| it.eq_ignore_ascii_case(word))?;
    Some(Player::BOTH[index])
}

pub(crate) fn read(game: &PgnGame, board: BoardSize) -> Result<RawRecord, String> {
    let is_renju = game.words().nth(1) == Some(IDLE);
    let mut raw = RawRecord::new(board.rules(Some(if is_renju { "renju" } else { "standard" })));
    let (mut turns, mut stones, mut first_seat) = (0, 0, Player::First);
    movetext::read(&game.movetext, &mut raw, |word, raw, node| {
        let colour = chosen_colour(word);
        let is_stone = colour.is_none() && word != IDLE;
        let is_offer = is_stone && is_renju && OFFERS.contains(&stones);
        // The chosen fifth move is laid by White's seat.
        let shows_colour = is_stone && !(is_renju && (OFFERS[0]..=OFFERS[1] + 1).contains(&stones));
        if let Some(colour) = colour.or(shows_colour.then(|| Player::BOTH[stones % 2])) {
            first_seat = if turns % 2 == 0 { colour } else { colour.other() };
        }
        (turns, stones) = (turns + 1, stones + usize::from(is_stone));
        if is_offer || colour.is_some() {
            raw.keep(node, if is_offer { "playok.offer" } else { "playok.choice" }, word);
        }
        (is_stone && !is_offer).then(|| word.to_owned())
    })?;
    let rating = |player: Player| format!("rating{}", player.number());
    for (name, value) in game.tags.iter() {
        match (name.to_ascii_lowercase().as_str(), value.trim()) {
            ("black", name) => raw.set_player(first_seat, name),
            ("white", name) => raw.set_player(first_seat.other(), name),
            ("blackelo", elo) => raw.set_tag(&rating(first_seat), elo),
            ("whiteelo", elo) => raw.set_tag(&rating(first_seat.other()), elo),
            ("date", date) => raw.set_date(date),
            ("result", text) => {
                raw.stated_result = read_points(text).map(|result| match result {
                    GameResult::Win(seat) if first_seat == Player::Second => {
                        GameResult::Win(seat.other())
                    }
                    same => same,
                });
            }
            ("gametype", _) => {}
            (_, value) => keep_tag(&mut raw, name, value),
        }
    }
    Ok(raw)
}
