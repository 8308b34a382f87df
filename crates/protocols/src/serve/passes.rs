//! Reversi's forced passes, which some clients send and others leave out.

use plyforge::{MoveError, Player, Position};

/// Whether `mv` is a pass, as Reversi programs write one.
pub fn is_pass(mv: &str) -> bool {
    ["pass", "pa", "ps", "--"].iter().any(|word| word.eq_ignore_ascii_case(mv))
}

/// Plays a move, after the forced pass if the client left that out. A refusal changes nothing.
pub fn play_passing(position: &mut Position, mv: &str) -> Result<String, MoveError> {
    position.play(mv).or_else(|refusal| {
        position.pass().map_err(|_| refusal)?;
        position.play(mv).inspect_err(|_| drop(position.undo()))
    })
}

/// The position in which `player` moves, which a forced pass that was left out may lead to.
pub fn turn_of(position: &Position, player: Player) -> Result<Position, String> {
    let mut position = position.clone();
    if position.to_move() == Some(player.other()) && position.pass().is_err() {
        return Err(format!("{} is to move", position.game().side(player.other())));
    }
    Ok(position)
}

/// Plays `player`'s move. Clients that end a game with two passes may do so.
pub fn play_as(position: &mut Position, player: Player, mv: &str) -> Result<(), String> {
    let mut after = turn_of(position, player)?;
    if after.result().is_none() || !is_pass(mv) {
        after.play(mv).map_err(|error| error.to_string())?;
    }
    *position = after;
    Ok(())
}
