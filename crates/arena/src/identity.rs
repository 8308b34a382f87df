//! Identifying engines and openings by content, so that a match never mixes two versions.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::{env, io};

use plyforge::tables::Table;
use plyforge::{EngineKind, EngineOptions, Game, Stop};

use crate::config::MatchConfig;
use crate::digest::{self, Digests};
use crate::error::MatchError;
use crate::match_game::MatchGame;
use crate::openings::{OpeningSequence, Openings};
use crate::player::{EngineConfig, PlayerConfig};
use crate::player_engine::PlayerEngine;

/// Random openings have no end, so this many stand for the generator that made them.
const OPENINGS_DIGESTED: u64 = 8;
/// The name of this program's own digest.
const OWN: &str = "plyforge";

static OWN_FILE: OnceLock<PathBuf> = OnceLock::new();

/// Names the file that holds the built-in players, when that is a library that another program has
/// loaded.
pub fn set_own_file(path: PathBuf) {
    let _ = OWN_FILE.set(path);
}

/// It is read once: the file may be replaced later, but the code that runs stays the same.
fn own_digest() -> Result<String, MatchError> {
    static DIGEST: OnceLock<String> = OnceLock::new();
    if let Some(digest) = DIGEST.get() {
        return Ok(digest.clone());
    }
    let path = OWN_FILE.get().cloned().map_or_else(env::current_exe, Ok);
    let digest = path.and_then(|path| digest::of_file(&path)).map_err(setup_error)?;
    Ok(DIGEST.get_or_init(|| digest).clone())
}

/// What a match's players and random openings consist of, beyond their settings.
pub struct Identity {
    /// In the order of the players.
    pub(crate) engines: Vec<Digests>,
    /// `None` for a list of openings, all of which is in the match's id.
    pub(crate) openings: Option<String>,
}

impl Identity {
    /// Starts each player once and reads its files. A player that cannot start is a mistake in
    /// the command, not the loser of every game.
    pub fn of(config: &MatchConfig, trace: bool) -> Result<Self, MatchError> {
        let is_built_in = |it: &PlayerConfig| !matches!(it.engine, EngineConfig::External(_));
        let own_digest = config.players().iter().any(is_built_in).then(own_digest);
        let own_digest = own_digest.transpose()?.unwrap_or_default();
        let identify = |player: &PlayerConfig| match &player.engine {
            EngineConfig::BuiltIn(options) => {
                start_once(player, &config.game, trace)?;
                Ok(built_in_digests(&own_digest, options, &config.game))
            }
            EngineConfig::Baseline(_) => Ok(Digests::from([(OWN.to_owned(), own_digest.clone())])),
            // What a function does cannot be read, so its name stands for it.
            EngineConfig::Function(_) => Ok(Digests::new()),
            EngineConfig::External(command) => {
                let before = digest::of_command(command);
                start_once(player, &config.game, trace)?;
                let after = digest::of_command(command).map_err(setup_error)?;
                // A file that the engine writes as it starts, such as a log, is no part of it.
                let mut digests = before.map_err(setup_error)?;
                digests.retain(|name, digest| after.get(name) == Some(digest));
                Ok(digests)
            }
        };
        let engines = config.players().iter().map(identify).collect::<Result<_, _>>()?;
        Ok(Self { engines, openings: openings_digest(config)? })
    }
}

fn setup_error(error: io::Error) -> MatchError {
    MatchError::Setup(error.to_string())
}

fn start_once(player: &PlayerConfig, game: &Game, trace: bool) -> Result<(), MatchError> {
    let (name, stop) = (&player.name, Stop::new());
    let mut engine = PlayerEngine::new(player, None, &stop, trace.then(|| format!("{name}#0")));
    let started = engine.new_game(game, 0).map_err(|it| MatchError::Setup(it.to_string()))?;
    started.map_err(|fault| MatchError::Setup(format!("player {name} does not start: it {fault}")))
}

fn built_in_digests(own_digest: &str, options: &EngineOptions, game: &Game) -> Digests {
    let mut digests = Digests::from([(OWN.to_owned(), own_digest.to_owned())]);
    digests.extend(options.weights.as_ref().map(|it| ("weights".to_owned(), it.digest())));
    digests.extend(options.own_book.as_ref().map(|it| ("book".to_owned(), it.digest())));
    // An endgame table's content follows from its size, so gigabytes need not be read.
    let folder = options.tables.as_deref().filter(|_| options.kind == EngineKind::Main);
    if let Some(stones) = folder.and_then(|it| Table::new(it, game).ok()?.stones()) {
        digests.insert("endgame table".to_owned(), format!("{stones} stones"));
    }
    digests
}

fn openings_digest(config: &MatchConfig) -> Result<Option<String>, MatchError> {
    let Openings::Random { plies: 1.. } = config.openings else { return Ok(None) };
    let mut sequence = OpeningSequence::new(&config.openings, &config.game, config.seed)?;
    let mut text = String::new();
    for round in 0..OPENINGS_DIGESTED {
        text.extend(sequence.opening(round, &Stop::new())?.map(|it| format!("{it}\n")));
    }
    digest::of_reader(text.as_bytes()).map(Some).map_err(setup_error)
}

/// Checks that games come from the same engines and openings as all before them.
#[derive(Default)]
pub struct IdentityCheck {
    /// Whether the games so far have digests. Those of version 0.1.0 have none.
    has_digests: Option<bool>,
    /// By the player's place on the command line, from 1.
    engines: BTreeMap<usize, Digests>,
    openings: Option<String>,
}

impl IdentityCheck {
    /// For games that are to be counted with those that `identity` will play.
    pub fn against(identity: &Identity) -> Self {
        Self {
            has_digests: Some(true),
            engines: (1..).zip(identity.engines.iter().cloned()).collect(),
            openings: identity.openings.clone(),
        }
    }

    /// Says how `game` differs, if it does.
    pub fn add(&mut self, game: &MatchGame) -> Result<(), String> {
        let fields = &game.context;
        let has_digests = fields.engines.is_some();
        if *self.has_digests.get_or_insert(has_digests) != has_digests {
            return Err(format!(
                "may be from other engines: {} written before engines were identified by content",
                if has_digests { "the games before it were" } else { "it was" }
            ));
        }
        for (side, digests) in fields.engines.iter().flatten().enumerate() {
            let known =
                self.engines.entry(fields.entrants[side]).or_insert_with(|| digests.clone());
            let changed = digest::first_changed(known, digests);
            if let Some(part) = changed.or(digest::first_changed(digests, known)) {
                let player = &game.players[side];
                return Err(format!("is from another version of {player:?}: {part:?} differs"));
            }
        }
        match &fields.openings {
            Some(own) if self.openings.get_or_insert_with(|| own.clone()) != own => {
                Err("has the random openings of another version of Plyforge".to_owned())
            }
            _ => Ok(()),
        }
    }
}
