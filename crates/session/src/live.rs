//! A game in progress: whose turn it is, and what each action does.
//!
//! The record is only ever added to. Its main line is the game as it stands, and moves that were
//! taken back stay in it as variations, with all that is said of them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use plyforge::record::{Node, Record};
use plyforge::{GameResult, Limits, Player, Position};
use plyforge_records::set_main_line;

use crate::clock::Timestamp;
use crate::query::EngineQuery;
use crate::rating::RATED;
use crate::refusal;
use crate::saved::{Forfeit, SavedGame};
use crate::seat::Seat;
use crate::time_management::Clock;

/// What can be done to a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameAction {
    /// A person's move, as it was typed.
    Move(String),
    /// An engine's move. It is charged its search alone, not the time that a board takes to show it.
    EngineMove(String, Duration),
    /// The only legal move, whoever is to move.
    ForcedMove,
    /// Withdraws a resignation, or else returns to the start of a person's last turn.
    TakeBack,
    /// Replays what was taken back, up to a person's next turn.
    Redo,
    /// The person to move gives up, or else the one who is waiting for the engine.
    Resign,
    /// The person has had help, such as a hint, so the game is no longer rated.
    Help,
    /// Changes who plays.
    SetSeats([Seat; 2]),
}

/// A saved game, with the position that it has reached.
#[derive(Clone, Debug)]
pub struct LiveGame {
    saved: SavedGame,
    position: Position,
}

impl LiveGame {
    /// Goes on from the end of the main line.
    pub fn new(saved: SavedGame) -> Self {
        Self { position: saved.record.position(saved.record.end()), saved }
    }

    /// The game as it is saved.
    pub fn saved(&self) -> &SavedGame {
        &self.saved
    }

    /// The moves.
    pub fn record(&self) -> &Record {
        &self.saved.record
    }

    /// The board.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Who plays a side.
    pub fn seat(&self, player: Player) -> Seat {
        self.saved.seats[player.index()]
    }

    /// The sides that people play.
    pub fn humans(&self) -> Vec<Player> {
        Player::BOTH.into_iter().filter(|&it| self.seat(it) == Seat::Human).collect()
    }

    /// How the game has ended, on the board or off it.
    pub fn result(&self) -> Option<GameResult> {
        // As `Record::result`, which would replay the whole game.
        let by_foul = GameResult::Win(self.position.viewpoint().other());
        let foul = self.record().is_foul(self.record().end()).then_some(by_foul);
        self.position.result().or(foul).or(self.record().stated_result)
    }

    /// How the game has ended, in words: `Black has won on time`.
    pub fn ending(&self) -> Option<String> {
        let GameResult::Win(winner) = self.result()? else {
            return Some("The game is drawn".to_owned());
        };
        let how = match Forfeit::of(self.record()) {
            _ if self.position.result().is_some() => "",
            Some(Forfeit::Resignation) => " by resignation",
            Some(Forfeit::Time) => " on time",
            None => " by the record",
        };
        Some(format!("{} has won{how}", self.position.side(winner)))
    }

    /// Who moves next; `None` once the game is over.
    pub fn to_move(&self) -> Option<Player> {
        self.result().is_none().then(|| self.position.viewpoint())
    }

    /// The next move, if there is no other.
    pub fn forced_move(&self) -> Option<String> {
        self.to_move().and_then(|_| only_move(&self.position))
    }

    /// Whether the next move needs no person: it is an engine's, or a forced pass.
    pub fn is_automatic(&self) -> bool {
        let needs_nobody =
            |it| self.seat(it) != Seat::Human || self.position.forced_pass().is_some();
        self.to_move().is_some_and(needs_nobody)
    }

    /// Changes with the moves, the result and the seats, but not with the clock. An action is
    /// meant for one stamp, so that none is taken twice or in a position that nobody saw.
    pub fn stamp(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.record().moves(), self.result(), self.saved.seats.map(Seat::tag)).hash(&mut hasher);
        hasher.finish()
    }

    /// The person whose clock runs.
    pub fn running_clock(&self) -> Option<Player> {
        let is_started = self.saved.clock.as_ref()?.is_started();
        self.to_move().filter(|_| is_started && !self.is_automatic())
    }

    /// What each player has left, in a game with a clock.
    pub fn time_left(&self, now: Timestamp) -> Option<[Duration; 2]> {
        Some(self.saved.clock.as_ref()?.left(self.running_clock(), now))
    }

    /// What to ask the engine of `seat` for the next move: as [`EngineQuery::new`], but within the
    /// mover's share of the clock.
    pub fn move_query(&self, seat: Seat, limits: Limits, now: Timestamp) -> EngineQuery {
        let mut query = EngineQuery::new(seat, &self.position, limits);
        if let Some((clock, left)) = self.saved.clock.as_ref().zip(self.time_left(now)) {
            let remaining = left[self.position.viewpoint().index()];
            let share = Clock { remaining, increment: clock.increment }.allot();
            let time = &mut query.request.limits.time;
            *time = Some(time.map_or(share, |it| it.min(share)));
        }
        query
    }

    /// Whether [`GameAction::TakeBack`] would be carried out.
    pub fn can_take_back(&self) -> bool {
        self.take_back_target().is_ok()
    }

    /// Whether [`GameAction::Redo`] would be carried out.
    pub fn can_redo(&self) -> bool {
        self.redo_target().is_some()
    }

    /// Carries out an action, or says in a sentence why not. If the mover's time has run out by
    /// `now`, the game is lost on time instead.
    pub fn apply(&mut self, action: &GameAction, now: Timestamp) -> Result<(), String> {
        if self.charge_clock(now) {
            return Ok(());
        }
        let mover = self.to_move().ok_or("the game is over");
        match action {
            GameAction::Move(_) if self.seat(mover?) != Seat::Human => {
                return Err("it is the engine's turn".to_owned());
            }
            GameAction::EngineMove(..) if self.seat(mover?) == Seat::Human => {
                return Err("it is not the engine's turn".to_owned());
            }
            GameAction::Move(mv) => self.play(mv, Duration::ZERO)?,
            GameAction::EngineMove(mv, searched) => self.play(mv, *searched)?,
            GameAction::ForcedMove => {
                self.play(&self.forced_move().ok_or("no move is forced")?, Duration::ZERO)?;
            }
            GameAction::TakeBack => {
                let target = self.take_back_target()?;
                self.saved.reopen();
                self.go_to(target);
            }
            GameAction::Redo => self.go_to(self.redo_target().ok_or("there is nothing to redo")?),
            GameAction::Resign => {
                let sides = [mover?, mover?.other()];
                let loser = sides.into_iter().find(|&it| self.seat(it) == Seat::Human);
                let loser = loser.ok_or("engines do not resign")?;
                self.saved.terminate(loser, Forfeit::Resignation);
            }
            GameAction::Help => _ = mover?,
            GameAction::SetSeats(seats) => self.saved.seats = *seats,
        }
        if matches!(action, GameAction::TakeBack | GameAction::Help | GameAction::SetSeats(_)) {
            self.saved.record.tags.remove(RATED);
        }
        Ok(())
    }

    /// Whether a running clock has gone uncharged for a heartbeat, or has run out.
    pub(crate) fn is_clock_due(&self, now: Timestamp) -> bool {
        let running = self.saved.clock.as_ref().zip(self.running_clock());
        running.is_some_and(|(clock, player)| clock.is_due(player, now))
    }

    /// Charges the running clock up to `now`, and says whether that has lost the game.
    pub(crate) fn charge_clock(&mut self, now: Timestamp) -> bool {
        let running = self.running_clock();
        let Some(clock) = &mut self.saved.clock else { return false };
        clock.charge(running, now);
        let flagged = running.filter(|&it| clock.has_run_out(it));
        flagged.map(|loser| self.saved.terminate(loser, Forfeit::Time)).is_some()
    }

    fn play(&mut self, mv: &str, searched: Duration) -> Result<(), String> {
        let (mover, mut after) = (self.position.viewpoint(), self.position.clone());
        let mv = after.play(mv).map_err(|error| refusal::explain(&self.position, &error))?;
        if let Some(clock) = &mut self.saved.clock {
            clock.spend(mover, searched);
            if clock.has_run_out(mover) {
                self.saved.terminate(mover, Forfeit::Time);
                return Ok(());
            }
            clock.press(after.ply(), (after.viewpoint() != mover).then_some(mover));
        }
        let record = &mut self.saved.record;
        let node = record.play(record.end(), &mv).map_err(|error| error.to_string())?;
        set_main_line(record, node);
        self.position = after;
        Ok(())
    }

    /// Ends the main line at `node`, with the clocks as they were there.
    fn go_to(&mut self, node: Node) {
        set_main_line(&mut self.saved.record, node);
        let mut old = std::mem::replace(&mut self.position, self.saved.record.position(node));
        let (from, to, mut turns_undone) = (old.ply(), self.position.ply(), [0; 2]);
        while old.ply() > to {
            let next = old.viewpoint();
            old.undo();
            turns_undone[old.viewpoint().index()] += u32::from(old.viewpoint() != next);
        }
        if let Some(clock) = &mut self.saved.clock {
            clock.rewind(from, to, turns_undone);
        }
    }

    /// Whether take back and redo stop here. Where only engines play, any choice counts.
    fn is_choice(&self, position: &Position) -> bool {
        let humans = self.humans();
        (humans.is_empty() || humans.contains(&position.viewpoint()))
            && only_move(position).is_none()
    }

    fn take_back_target(&self) -> Result<Node, &'static str> {
        let (record, mut position) = (self.record(), self.position.clone());
        let mut node = record.end();
        if self.result().is_some() && position.result().is_none() {
            return match Forfeit::of(record) {
                Some(Forfeit::Time) => Err("a loss on time stands"),
                _ => Ok(record.parent(node).filter(|_| record.is_foul(node)).unwrap_or(node)),
            };
        }
        // The first choice of the latest turn that had one.
        let mut found: Option<(Node, Player)> = None;
        while let Some(parent) = record.parent(node) {
            node = parent;
            position.undo();
            if found.is_some_and(|(_, chooser)| chooser != position.viewpoint()) {
                break;
            } else if self.is_choice(&position) {
                found = Some((node, position.viewpoint()));
            }
        }
        found.map(|(node, _)| node).ok_or("you have no move to take back")
    }

    fn redo_target(&self) -> Option<Node> {
        let mover = self.to_move().filter(|_| self.is_choice(&self.position))?;
        let (record, mut position) = (self.record(), self.position.clone());
        let (mut node, mut has_turn_ended) = (record.end(), false);
        while let Some(&next) = record.children(node).first()
            && position.play(record.last_move(next)?).is_ok()
        {
            node = next;
            has_turn_ended |= position.viewpoint() != mover;
            if has_turn_ended && self.is_choice(&position) {
                break;
            }
        }
        (node != record.end()).then_some(node)
    }
}

fn only_move(position: &Position) -> Option<String> {
    position.legal_moves().filter(|moves| moves.len() == 1)?.pop()
}
