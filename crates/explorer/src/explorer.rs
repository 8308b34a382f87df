//! Several sources as one collection of games.

use std::collections::BTreeMap;

use plyforge::record::{Reader, Record};
use plyforge::{Game, Position};
use rustc_hash::FxHashSet;

use crate::filter::{Filter, Selection};
use crate::index::{Digest, NameId, Posting, position_key, read_rules};
use crate::names::{NameKind, NamePattern};
use crate::source::{ExplorerError, GameSource};

/// One game of an [`Explorer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameRef {
    /// The place of its source among the explorer's.
    pub source: usize,
    /// Its number there.
    pub game: u32,
}

/// Answers questions about the games of some sources. A game that is in two counts in the first.
pub struct Explorer<'a> {
    pub(crate) sources: Vec<&'a dyn GameSource>,
}

/// A filter, as each source takes it.
pub(crate) struct Query {
    /// Each with the place of its source. There is one for each rule set there.
    pub selections: Vec<(usize, Selection)>,
    /// The players that the filter names.
    pub players: Vec<String>,
}

/// The names that a pattern finds.
#[derive(Default)]
struct FoundNames {
    /// For each source.
    ids: Vec<FxHashSet<NameId>>,
    /// By their keys.
    texts: BTreeMap<String, String>,
}

impl<'a> Explorer<'a> {
    /// The largest source should come first, as each game of the others is looked up in it.
    pub fn new(sources: Vec<&'a dyn GameSource>) -> Self {
        Self { sources }
    }

    /// The rule sets of which there are games.
    pub fn variants(&self) -> Result<Vec<String>, ExplorerError> {
        Ok(self.find_names(NameKind::Rules, &NamePattern::default())?.texts.into_values().collect())
    }

    /// The wanted games, of these rules or of any, in the order in which they were added.
    pub fn games(
        &self,
        rules: Option<&Game>,
        filter: &Filter,
    ) -> Result<Vec<GameRef>, ExplorerError> {
        let mut games = Vec::new();
        for (source, selection) in self.query(rules, filter)?.selections {
            for game in self.sources[source].games(&selection)? {
                let game = GameRef { source, game };
                games.extend((!self.is_repeat(game)?).then_some(game));
            }
        }
        games.sort_unstable();
        Ok(games)
    }

    /// The wanted games that reach a position, in the same order.
    pub fn games_through(
        &self,
        position: &Position,
        filter: &Filter,
    ) -> Result<Vec<GameRef>, ExplorerError> {
        let query = self.query(Some(position.game()), filter)?;
        self.games_at(position_key(position), &query)
    }

    /// The game that has this digest.
    pub fn find(&self, digest: Digest) -> Result<Option<GameRef>, ExplorerError> {
        for (source, games) in self.sources.iter().enumerate() {
            if let Some(game) = games.find(digest)? {
                return Ok(Some(GameRef { source, game }));
            }
        }
        Ok(None)
    }

    /// A game's digest.
    pub fn digest(&self, game: GameRef) -> Result<Digest, ExplorerError> {
        self.sources[game.source].digest(game.game)
    }

    /// A game's whole record.
    pub fn record(&self, GameRef { source, game }: GameRef) -> Result<Record, ExplorerError> {
        let text = self.sources[source].text(game)?;
        match Reader::new(text.as_bytes(), None).next() {
            Some(Ok(entry)) => Ok(entry.record),
            _ => Err(ExplorerError::Source(format!("the record of game {game} is damaged"))),
        }
    }

    pub(crate) fn games_at(&self, key: i64, query: &Query) -> Result<Vec<GameRef>, ExplorerError> {
        let mut games = Vec::new();
        for &(source, ref selection) in &query.selections {
            let postings = self.postings(source, key, selection)?;
            games.extend(postings.iter().map(|it| GameRef { source, game: it.game }));
        }
        Ok(games)
    }

    /// [`GameSource::counts`] of each source, with its place.
    pub(crate) fn counts(
        &self,
        key: i64,
        query: &Query,
    ) -> Result<Vec<(usize, Posting, u32)>, ExplorerError> {
        let mut counts = Vec::new();
        for &(source, ref selection) in &query.selections {
            if source == 0 {
                let found = self.sources[0].counts(key, selection)?;
                counts.extend(found.into_iter().map(|(posting, games)| (0, posting, games)));
            } else {
                let found = self.postings(source, key, selection)?;
                counts.extend(found.into_iter().map(|posting| (source, posting, 1)));
            }
        }
        Ok(counts)
    }

    fn postings(
        &self,
        source: usize,
        key: i64,
        selection: &Selection,
    ) -> Result<Vec<Posting>, ExplorerError> {
        let mut kept = Vec::new();
        for posting in self.sources[source].postings(key, selection)? {
            let is_repeat = self.is_repeat(GameRef { source, game: posting.game })?;
            kept.extend((!is_repeat).then_some(posting));
        }
        Ok(kept)
    }

    /// Whether an earlier source has the game too.
    fn is_repeat(&self, game: GameRef) -> Result<bool, ExplorerError> {
        if game.source == 0 {
            return Ok(false);
        }
        Ok(self.find(self.digest(game)?)? != Some(game))
    }

    pub(crate) fn query(
        &self,
        rules: Option<&Game>,
        filter: &Filter,
    ) -> Result<Query, ExplorerError> {
        let years = filter.year_range().map_err(ExplorerError::Question)?;
        let result = filter.wanted_result().map_err(ExplorerError::Question)?;
        check_colour(rules, filter).map_err(ExplorerError::Question)?;
        let find = |kind, text: &str| match text.trim() {
            "" => Ok(None),
            text => self.find_names(kind, &NamePattern::new(text)).map(Some),
        };
        let players = find(NameKind::Player, &filter.player)?;
        let events = find(NameKind::Event, &filter.event)?;
        let (wanted, mut selections) = (rules.map(Game::to_string), Vec::new());
        for (source, games) in self.sources.iter().enumerate() {
            for (id, name) in games.names(NameKind::Rules, &NamePattern::default())? {
                let game = match &wanted {
                    Some(wanted) => rules.filter(|_| *wanted == name).cloned(),
                    None => read_rules(&name),
                };
                let Some(seats) = game.and_then(|it| filter.seats(&it).ok()) else { continue };
                let [players, events] =
                    [&players, &events].map(|it| it.as_ref().map(|it| it.ids[source].clone()));
                let years = years.clone();
                selections
                    .push((source, Selection { rules: id, players, events, seats, years, result }));
            }
        }
        Ok(Query { selections, players: players.unwrap_or_default().texts.into_values().collect() })
    }

    /// A name that is spelled in full, in any source, hides those that it is only a part of.
    fn find_names(
        &self,
        kind: NameKind,
        pattern: &NamePattern,
    ) -> Result<FoundNames, ExplorerError> {
        let mut all = Vec::new();
        for (source, games) in self.sources.iter().enumerate() {
            let names = games.names(kind, pattern)?.into_iter();
            all.extend(names.map(|(id, text)| (kind.key(&text), source, id, text)));
        }
        if all.iter().any(|it| it.0 == pattern.key()) {
            all.retain(|it| it.0 == pattern.key());
        }
        let ids = vec![FxHashSet::default(); self.sources.len()];
        let mut found = FoundNames { ids, texts: BTreeMap::new() };
        for (key, source, id, text) in all {
            found.ids[source].insert(id);
            found.texts.entry(key).or_insert(text);
        }
        Ok(found)
    }
}

/// Without rules, a colour is good if any game has it.
fn check_colour(rules: Option<&Game>, filter: &Filter) -> Result<(), String> {
    match rules {
        Some(game) => filter.seats(game).map(drop),
        None if filter.colour.trim().is_empty() => Ok(()),
        None if Game::names().filter_map(read_rules).any(|it| filter.seats(&it).is_ok()) => Ok(()),
        None => Err("give a player, and as the colour the name of a side, 1 or 2".to_owned()),
    }
}
