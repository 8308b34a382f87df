//! Starting the searches that are due, and taking in their results.

use std::time::Duration;

use plyforge_session::{EngineQuery, Seat, Timestamp};

use super::output::{EngineOutput, SearchPurpose};
use super::state::{Controller, ControllerEvent, MoveSource};
use super::worker::SearchUpdate;

impl Controller {
    /// Whether something will happen without the player.
    pub fn is_busy(&self) -> bool {
        self.search.is_some()
            || self.chosen.is_some()
            || self.due().is_some()
            || self.game().forced_move().is_some()
    }

    /// Starts a search if one is due, and waits at most this long to hear from it.
    pub fn work(&mut self, mut wait: Duration) -> Result<(), String> {
        self.start_due_search()?;
        while let Some((purpose, search)) = &self.search {
            let purpose = *purpose;
            let (analysis, is_final) = match search.next(std::mem::take(&mut wait))? {
                Some(SearchUpdate::Progress(analysis)) if analysis.lines.is_empty() => continue,
                Some(SearchUpdate::Progress(analysis)) => (analysis, false),
                Some(SearchUpdate::Final(analysis)) => (analysis, true),
                None => break,
            };
            let output = EngineOutput { position: self.position().clone(), analysis };
            if purpose == SearchPurpose::Values {
                (self.values, self.has_all_values) = (Some(output.clone()), is_final);
            }
            self.output = Some(output.clone());
            if is_final {
                self.search = None;
                self.finish_search(purpose, output)?;
            }
        }
        Ok(())
    }

    /// Makes the move that an engine has chosen, or the only one that there is.
    pub fn step(&mut self) -> Result<(), String> {
        let chosen = self.chosen.take();
        match chosen.or_else(|| Some((self.game().forced_move()?, MoveSource::Forced))) {
            Some((mv, source)) => self.make_move(&mv, source),
            None => Ok(()),
        }
    }

    /// The search that is called for and has not started.
    fn due(&self) -> Option<SearchPurpose> {
        if self.search.is_some() || self.chosen.is_some() || self.game().forced_move().is_some() {
            return None;
        }
        let lacks_values = self.shows_values && !self.has_all_values;
        match self.seat(self.game().to_move()?) {
            Seat::Human => lacks_values.then_some(SearchPurpose::Values),
            _ => Some(SearchPurpose::OwnMove),
        }
    }

    pub(super) fn start_due_search(&mut self) -> Result<(), String> {
        self.due().map_or(Ok(()), |purpose| self.start_search(purpose))
    }

    pub(super) fn start_search(&mut self, purpose: SearchPurpose) -> Result<(), String> {
        if self.game().seat(self.position().viewpoint()) == Seat::Human {
            self.note_help()?;
        }
        let for_move = |seat| self.game().move_query(seat, self.limits, Timestamp::now());
        let mut query = match purpose {
            SearchPurpose::OwnMove => for_move(self.seat(self.position().viewpoint())),
            SearchPurpose::MoveForHuman => for_move(Seat::FULL_STRENGTH),
            _ => EngineQuery::hint(self.position(), self.limits),
        };
        let is_reported = self.reports && matches!(query.seat, Seat::Classic { .. });
        if is_reported || purpose == SearchPurpose::Values {
            query.request = query.request.with_lines(usize::MAX);
        }
        self.search = None;
        self.search = Some((purpose, self.worker.start(query)?));
        Ok(())
    }

    fn finish_search(
        &mut self,
        purpose: SearchPurpose,
        output: EngineOutput,
    ) -> Result<(), String> {
        let best = output.analysis.best().cloned().ok_or("the engine found no move")?;
        match purpose {
            SearchPurpose::OwnMove => {
                let seat = self.seat(self.position().viewpoint());
                let is_classic = matches!(seat, Seat::Classic { .. });
                let is_random = is_classic.then_some(!output.analysis.tied.is_empty());
                let searched = output.analysis.elapsed;
                self.chosen = Some((best, MoveSource::Engine { searched, is_random }));
                self.report = (is_classic && self.reports).then(|| output.clone());
            }
            SearchPurpose::MoveForHuman => self.chosen = Some((best, MoveSource::ForHuman)),
            SearchPurpose::Hint => self.hint = Some(best),
            SearchPurpose::Values => {}
        }
        self.events.push(ControllerEvent::Searched(purpose, Box::new(output)));
        Ok(())
    }

    /// Ends a search that a change of settings has made pointless. One that is due starts anew.
    pub(super) fn cancel_search(&mut self, is_pointless: impl Fn(SearchPurpose) -> bool) {
        self.search.take_if(|(purpose, _)| is_pointless(*purpose));
    }
}
