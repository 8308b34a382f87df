//! The puzzles in a store. Each change is a compare and swap of one puzzle.

use plyforge::Player;
use plyforge::record::Record;
use plyforge::review::Review;

use super::schedule::in_words;
use super::stored::Puzzle;
use crate::clock::Timestamp;
use crate::id::GameId;
use crate::store::{GameStore, StoreError, Version};
use crate::wording::count;

/// A person's puzzles. Its methods that change them say in a sentence what they did.
pub struct PuzzleSet<'a>(pub &'a dyn GameStore);

/// How a set stands at one time.
#[derive(Debug, Default)]
pub struct PuzzleQueue {
    /// The puzzles that are due, the longest overdue first.
    pub due: Vec<(GameId, Puzzle)>,
    /// How many there are, due or not.
    pub total: usize,
    /// How long until the next of the others is due: `3 days`.
    pub wait: Option<String>,
    /// Why each that cannot be read is left out. It is left as it is.
    pub faults: Vec<String>,
}

impl PuzzleSet<'_> {
    /// Adds the mistakes that these players made. A position that is there already keeps its puzzle.
    pub fn add(
        &self,
        record: &Record,
        review: &Review,
        players: &[Player],
        now: Timestamp,
    ) -> Result<String, StoreError> {
        let own = review.moves.iter().filter(|it| players.contains(&it.player));
        let (mut added, mut known) = (0, 0);
        for (id, puzzle) in own.filter_map(|it| Puzzle::of(record, it, now)) {
            match self.0.write(&id, &puzzle.encode(), None) {
                Ok(()) => added += 1,
                Err(StoreError::Conflict) => known += 1,
                Err(error) => return Err(error),
            }
        }
        Ok(match (added, known) {
            (0, 0) => "There is no mistake to make a puzzle of.".to_owned(),
            (0, _) => format!("Already among the puzzles: {}.", count(known, "mistake")),
            _ => format!("Added to the puzzles: {}.", count(added, "mistake")),
        })
    }

    /// What is due.
    pub fn queue(&self, now: Timestamp) -> Result<PuzzleQueue, StoreError> {
        let (mut queue, mut waits) = (PuzzleQueue::default(), Vec::new());
        for (id, _) in self.0.list()? {
            match self.read(&id) {
                Ok((puzzle, _)) => match puzzle.schedule.wait(now) {
                    Some(wait) => waits.push(wait),
                    None => queue.due.push((id, puzzle)),
                },
                Err(StoreError::Missing(_)) => {}
                Err(error) => queue.faults.push(error.to_string()),
            }
        }
        queue.due.sort_by_key(|(id, puzzle)| (puzzle.schedule.due, id.clone()));
        queue.total = queue.due.len() + waits.len();
        queue.wait = waits.into_iter().min().map(in_words);
        Ok(queue)
    }

    /// Notes the first answer to a puzzle. One that is not due has been answered, here or at another
    /// board, and stays as it is.
    pub fn grade(
        &self,
        id: &GameId,
        is_solved: bool,
        now: Timestamp,
    ) -> Result<String, StoreError> {
        loop {
            let (mut puzzle, version) = match self.read(id) {
                Err(StoreError::Missing(_)) => return Ok("It has been removed.".to_owned()),
                read => read?,
            };
            if let Some(wait) = puzzle.schedule.wait(now) {
                return Ok(format!("It comes back in {}.", in_words(wait)));
            }
            puzzle.schedule = puzzle.schedule.after(is_solved, now);
            match self.0.write(id, &puzzle.encode(), Some(version)) {
                Ok(()) | Err(StoreError::Conflict) => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// Removes a puzzle. Adding its game's mistakes again brings it back.
    pub fn remove(&self, id: &GameId) -> Result<String, StoreError> {
        match self.0.read(id).and_then(|bytes| self.0.delete(id, Version::of(&bytes))) {
            Ok(()) | Err(StoreError::Missing(_)) => Ok("The puzzle is removed.".to_owned()),
            Err(error) => Err(error),
        }
    }

    fn read(&self, id: &GameId) -> Result<(Puzzle, Version), StoreError> {
        let bytes = self.0.read(id)?;
        let damaged = |reason| StoreError::Damaged { location: self.0.location(id), reason };
        Ok((Puzzle::decode(&bytes).map_err(damaged)?, Version::of(&bytes)))
    }
}
