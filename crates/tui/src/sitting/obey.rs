//! Carrying out what a player asks for.

use plyforge::{Level, Player, Position};
use plyforge_session::turns;
use plyforge_session::{SavedGame, Seat};

use super::{Choice, Command, Event, Purpose, Sitting, only_move, state};

/// The classic engine looks no further.
const MAX_CLASSIC_DEPTH: u32 = 64;

impl Sitting {
    /// Carries out a command, or says in a sentence why not. A refusal changes nothing.
    ///
    /// [`Command::Last`], [`Command::Help`] and [`Command::Quit`] are for the front end.
    pub fn obey(&mut self, command: &Command) -> Result<(), String> {
        match command {
            Command::Move(text) => self.play(text)?,
            Command::Hint => self.advise(Purpose::Hint)?,
            Command::PlayForMe => self.advise(Purpose::MoveForHuman)?,
            Command::Now => self.hurry()?,
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::Stronger => self.adjust(1)?,
            Command::Weaker => self.adjust(-1)?,
            Command::Values => self.switch_values(),
            Command::Report => self.switch_report()?,
            Command::Auto => self.switch_auto()?,
            Command::New => self.restart(),
            Command::Last | Command::Help | Command::Quit => {}
        }
        Ok(())
    }

    fn require_human_turn(&self) -> Result<(), String> {
        match self.to_move() {
            None => Err("the game is over".to_owned()),
            Some(_) if !self.is_human_turn() => Err("it is the engine's turn".to_owned()),
            Some(_) => Ok(()),
        }
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        self.require_human_turn()?;
        read_turn(&self.position, text)?.iter().try_for_each(|mv| self.make(mv, Choice::Free))
    }

    fn advise(&mut self, purpose: Purpose) -> Result<(), String> {
        self.require_human_turn()?;
        match self.hint.clone() {
            // A move is about to be made anyway.
            _ if !self.awaits_human() => Ok(()),
            Some(hint) if purpose == Purpose::MoveForHuman => self.make(&hint, Choice::ForHuman),
            _ => self.think(purpose),
        }
    }

    fn hurry(&mut self) -> Result<(), String> {
        if let Some(purpose) = self.due() {
            self.think(purpose)?;
        }
        self.search.iter().for_each(|(_, search)| search.hurry());
        Ok(())
    }

    fn undo(&mut self) -> Result<(), String> {
        let humans = self.humans();
        let ply = previous_turn(&self.position, |it| humans.is_empty() || humans.contains(&it))
            .ok_or("you have no move to take back")?;
        let moves = self.position.moves().split_off(ply);
        while self.position.ply() > ply {
            self.position.undo();
        }
        (self.thought, self.report) = (None, None);
        self.turn_page(format!("Taken back: {}.", turns::line(&self.position, &moves)));
        self.taken_back.push((moves, self.keeper.game.record.clone()));
        // The engine would only play it all again.
        if self.is_auto() {
            self.stop_auto();
        }
        self.save();
        Ok(())
    }

    fn redo(&mut self) -> Result<(), String> {
        let (moves, record) = self.taken_back.pop().ok_or("there is nothing to redo")?;
        self.keeper.game.record = record;
        let line = turns::line(&self.position, &moves);
        for mv in &moves {
            self.position.play(mv).map_err(|error| error.to_string())?;
        }
        (self.thought, self.report) = (None, None);
        self.turn_page(format!("Played again: {line}."));
        self.save();
        Ok(())
    }

    fn adjust(&mut self, step: i8) -> Result<(), String> {
        let stepped = |seat| match seat {
            Seat::Human => None,
            Seat::Level(level) => {
                Level::new(level.number().checked_add_signed(step)?).map(Seat::Level)
            }
            Seat::Classic { depth } => {
                let depth = depth.unwrap_or_else(|| self.position.classic_depth());
                let depth = depth.min(MAX_CLASSIC_DEPTH).checked_add_signed(step.into());
                let depth = depth.filter(|it| (1..=MAX_CLASSIC_DEPTH).contains(it))?;
                Some(Seat::Classic { depth: Some(depth) })
            }
        };
        let seats = self.seats.map(|seat| stepped(seat).unwrap_or(seat));
        let stand_in = stepped(self.stand_in).unwrap_or(self.stand_in);
        if (seats, stand_in) == (self.seats, self.stand_in) {
            let extreme = if step > 0 { "strongest" } else { "weakest" };
            return Err(format!("the engine is at its {extreme}"));
        }
        (self.seats, self.stand_in) = (seats, stand_in);
        self.note(match stand_in {
            Seat::Level(level) => format!("The engine plays at level {}.", level.number()),
            Seat::Classic { depth: Some(depth) } => format!("The engine looks to depth {depth}."),
            _ => "The engine's strength has changed.".to_owned(),
        });
        self.call_off(|purpose| purpose == Purpose::OwnMove);
        self.save();
        Ok(())
    }

    fn switch_values(&mut self) {
        self.shows_values = !self.shows_values;
        (self.values, self.has_all_values) = (None, false);
        self.call_off(|purpose| purpose == Purpose::Values);
        self.note(match self.shows_values {
            true => "Values are on, whenever you are to move.",
            false => "Values are off.",
        });
    }

    fn switch_report(&mut self) -> Result<(), String> {
        if !state::has_classic(self.seats, self.stand_in) {
            return Err("only the classic engine reports; start with --engine classic".to_owned());
        }
        (self.reports, self.report) = (!self.reports, None);
        self.call_off(|purpose| purpose == Purpose::OwnMove);
        self.note(match self.reports {
            true => "The report is on, from the engine's next move.",
            false => "The report is off.",
        });
        Ok(())
    }

    fn switch_auto(&mut self) -> Result<(), String> {
        self.to_move().ok_or("the game is over")?;
        if self.is_auto() {
            self.stop_auto();
            self.save();
        } else {
            self.is_standing_in = true;
            self.call_off(|purpose| purpose != Purpose::OwnMove);
            self.note("The engine plays both sides.");
        }
        Ok(())
    }

    /// Gives people their sides back. Where they had none, they get the one to move.
    fn stop_auto(&mut self) {
        self.is_standing_in = false;
        if self.humans().is_empty() {
            self.seats[self.position.viewpoint().index()] = Seat::Human;
        }
        if self.is_human_turn() {
            (self.search, self.chosen) = (None, None);
        }
        let sides: Vec<_> = self.humans().iter().map(|&it| self.position.game().side(it)).collect();
        self.note(format!("You play {}.", sides.join(" and ")));
    }

    fn restart(&mut self) {
        self.position = self.start.clone();
        (self.stated, self.thought, self.report, self.is_standing_in) = (None, None, None, false);
        self.taken_back.clear();
        self.lots.clear();
        self.keeper.begin(SavedGame::new(&self.position, self.seats));
        self.turn_page(format!("New game. {}", self.introduction()));
    }

    /// Ends a search that a change of settings has made pointless. One that is due starts anew.
    fn call_off(&mut self, is_pointless: impl Fn(Purpose) -> bool) {
        self.search.take_if(|(purpose, _)| is_pointless(*purpose));
    }

    fn save(&mut self) {
        self.events.extend(self.keeper.changed(&self.position, self.seats).map(Event::Warning));
    }
}

/// The moves that `text` names: one or, where stones are sown, as many as make one turn.
fn read_turn(position: &Position, text: &str) -> Result<Vec<String>, String> {
    let mut after = position.clone();
    let refusal = match after.play(text) {
        Ok(mv) => return Ok(vec![mv]),
        Err(error) => error.to_string(),
    };
    let is_list = text.chars().count() > 1 && text.contains(|it: char| it.is_ascii_digit());
    if !turns::is_sown(position) || !is_list {
        return Err(refusal);
    }
    let list = position.game().position(&format!("{} moves {text}", position.setup()));
    let moves = list.map_err(|error| error.to_string())?.moves();
    for (index, mv) in moves.iter().enumerate() {
        if after.viewpoint() != position.viewpoint() {
            let (last, rest) = (&moves[index - 1], moves[index..].join(" "));
            return Err(format!("pit {last} earns no extra move, so the turn ends before {rest}"));
        }
        after.play(mv).map_err(|error| error.to_string())?;
    }
    Ok(moves)
}

/// The ply of the first choice in the latest turn in which one of `mine` chose a move.
fn previous_turn(position: &Position, is_mine: impl Fn(Player) -> bool) -> Option<usize> {
    let (mut position, mut found) = (position.clone(), None::<(usize, Player)>);
    while position.undo().is_some() {
        let mover = position.viewpoint();
        if found.is_some_and(|(_, chooser)| chooser != mover) {
            break;
        } else if is_mine(mover) && only_move(&position).is_none() {
            found = Some((position.ply(), mover));
        }
    }
    found.map(|(ply, _)| ply)
}
