//! Games that are indexed in memory: a person's own, or those of one file.

use std::convert::Infallible;

use plyforge::record::Record;
use rustc_hash::FxHashMap;

use crate::filter::Selection;
use crate::index::{Digest, GameEntry, GameFacts, NameId, Posting};
use crate::names::{NameKind, NamePattern};
use crate::source::{ExplorerError, GameSource};

#[derive(Debug)]
struct HeldGame {
    facts: GameFacts,
    digest: Digest,
    text: String,
}

#[derive(Debug, Default)]
struct NameTable {
    ids: FxHashMap<(NameKind, String), NameId>,
    /// Numbered from 1.
    texts: Vec<String>,
}

impl NameTable {
    fn intern(&mut self, kind: NameKind, text: &str) -> Result<NameId, Infallible> {
        Ok(*self.ids.entry((kind, kind.key(text))).or_insert_with(|| {
            self.texts.push(text.to_owned());
            self.texts.len() as NameId
        }))
    }
}

/// A [`GameSource`] that is collected from records. Duplicates are left out, and so is a record
/// that is too large to be written.
#[derive(Debug, Default)]
pub struct MemoryGames {
    games: Vec<HeldGame>,
    by_digest: FxHashMap<Digest, u32>,
    names: NameTable,
    postings: Vec<Posting>,
}

impl MemoryGames {
    /// How many games it has.
    pub fn count(&self) -> usize {
        self.games.len()
    }

    fn add(&mut self, entry: GameEntry<'_>) {
        let game = self.games.len() as u32;
        if *self.by_digest.entry(entry.digest).or_insert(game) == game {
            let Ok(facts) = entry.facts(|kind, text| self.names.intern(kind, text));
            let Ok(()) =
                entry.post(game, &mut self.postings, |kind, text| self.names.intern(kind, text));
            self.games.push(HeldGame { facts, digest: entry.digest, text: entry.text });
        }
    }
}

impl FromIterator<Record> for MemoryGames {
    fn from_iter<I: IntoIterator<Item = Record>>(records: I) -> Self {
        let mut games = Self::default();
        for record in records {
            GameEntry::new(&record).into_iter().for_each(|entry| games.add(entry));
        }
        games.postings.sort_unstable();
        games
    }
}

impl GameSource for MemoryGames {
    fn names(
        &self,
        kind: NameKind,
        pattern: &NamePattern,
    ) -> Result<Vec<(NameId, String)>, ExplorerError> {
        let ids = &self.names.ids;
        let found: Vec<NameId> = match ids.get(&(kind, pattern.key().to_owned())) {
            Some(&id) => vec![id],
            None => {
                let matching =
                    ids.iter().filter(|((it, key), _)| *it == kind && pattern.is_in(key));
                matching.map(|(_, &id)| id).collect()
            }
        };
        found.into_iter().map(|id| Ok((id, self.name(id)?))).collect()
    }

    fn name(&self, id: NameId) -> Result<String, ExplorerError> {
        Ok(self.names.texts[id as usize - 1].clone())
    }

    fn games(&self, selection: &Selection) -> Result<Vec<u32>, ExplorerError> {
        let numbered = (0..).zip(&self.games);
        Ok(numbered.filter(|(_, it)| selection.accepts(&it.facts)).map(|(game, _)| game).collect())
    }

    fn postings(&self, key: i64, selection: &Selection) -> Result<Vec<Posting>, ExplorerError> {
        let from = &self.postings[self.postings.partition_point(|it| it.key < key)..];
        let is_wanted = |it: &&Posting| selection.accepts(&self.games[it.game as usize].facts);
        Ok(from.iter().take_while(|it| it.key == key).filter(is_wanted).copied().collect())
    }

    fn text(&self, game: u32) -> Result<String, ExplorerError> {
        Ok(self.games[game as usize].text.clone())
    }

    fn digest(&self, game: u32) -> Result<Digest, ExplorerError> {
        Ok(self.games[game as usize].digest)
    }

    fn find(&self, digest: Digest) -> Result<Option<u32>, ExplorerError> {
        Ok(self.by_digest.get(&digest).copied())
    }
}
