//! A match's settings, and playing its games. `plyforge.match` documents the arguments.

use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;
use std::sync::Arc;

use plyforge::{Game, Position, Stop};
use plyforge_arena::{
    Identity, MAX_OPENING_PLIES, MAX_PLIES, MatchConfig, MatchGame, MatchRun, MoveFunction,
    Openings, PlayerSpec, player_configs,
};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::classes::{PyPosition, read_game, read_position};
use crate::errors::{MatchError, json, raised};
use crate::interruptible::{self, Caller};
use crate::limits::{PyStop, stop_or_new};
use crate::logging;

#[derive(FromPyObject)]
enum GivenPlayer {
    Spec(String),
    /// A name, and what to call.
    Function(String, Py<PyAny>),
}

#[derive(FromPyObject)]
enum GivenOpenings {
    File(PathBuf),
    Lines(Vec<String>),
}

enum Entrant {
    Spec(PlayerSpec),
    Function(String, Arc<Py<PyAny>>),
}

struct Settings {
    game: Game,
    entrants: Vec<Entrant>,
    /// The keys for players that do not set their own.
    shared: Vec<(String, String)>,
    openings: Openings,
    seed: u64,
    max_plies: Option<usize>,
}

impl Settings {
    /// Functions run on the caller's thread, so they need no locks and Ctrl-C reaches them.
    fn config(&self, caller: &Caller) -> PyResult<MatchConfig> {
        let spec = |entrant: &Entrant| match entrant {
            Entrant::Spec(spec) => spec.clone(),
            Entrant::Function(name, function) => {
                PlayerSpec::function(name, move_function(function.clone(), caller.clone()))
            }
        };
        let specs: Vec<_> = self.entrants.iter().map(spec).collect();
        let shared: Vec<_> = self.shared.iter().map(|(key, it)| (&**key, it.clone())).collect();
        let players = player_configs(&specs, &shared).map_err(raised::<MatchError>)?;
        MatchConfig::new(
            self.game.clone(),
            players,
            self.openings.clone(),
            self.seed,
            self.max_plies,
        )
        .map_err(raised::<MatchError>)
    }
}

fn move_function(function: Arc<Py<PyAny>>, caller: Caller) -> MoveFunction {
    MoveFunction(Arc::new(move |position: &Position| {
        let (function, position) = (function.clone(), PyPosition(position.clone()));
        caller.call(move |py| {
            let answer = function.call1(py, (position,))?.into_bound(py);
            answer.extract::<String>().map_err(|_| {
                let hint = "game.actions turns an action into one";
                PyTypeError::new_err(format!("a player returns a move, not {answer:?}; {hint}"))
            })
        })
    }))
}

pub fn within(
    name: &str,
    given: Option<i64>,
    range: RangeInclusive<u64>,
) -> PyResult<Option<usize>> {
    let check = |given: i64| match u64::try_from(given) {
        Ok(number) if range.contains(&number) => Ok(number as usize),
        _ => Err(MatchError::new_err(format!("{name} is {} to {}", range.start(), range.end()))),
    };
    given.map(check).transpose()
}

#[pyclass(name = "Match", module = "plyforge._native", frozen)]
pub struct PyMatch {
    settings: Settings,
    pub identity: Identity,
}

impl PyMatch {
    /// Runs `work`, as an interruptible task, on a run of one game at a time with no end.
    pub fn with_run<T: Send>(
        &self,
        py: Python<'_>,
        stop: &Stop,
        work: impl FnOnce(MatchRun<'_>) -> Result<T, plyforge_arena::MatchError> + Send,
    ) -> PyResult<T> {
        interruptible::run(py, stop, |caller| {
            let run = MatchRun {
                config: &self.settings.config(caller)?,
                identity: &self.identity,
                allows_mixed: false,
                rounds: None,
                shard: (1, 1),
                finished: &[],
                concurrency: 1,
                trace: false,
                stop,
            };
            work(run).map_err(raised::<MatchError>)
        })?
    }
}

#[pymethods]
impl PyMatch {
    #[new]
    fn new(
        game: &Bound<'_, PyAny>,
        players: Vec<GivenPlayer>,
        shared: Vec<(String, String)>,
        openings: Option<GivenOpenings>,
        opening_plies: Option<i64>,
        seed: u64,
        max_plies: Option<i64>,
    ) -> PyResult<Self> {
        logging::forward_warnings();
        let (py, game) = (game.py(), read_game(game)?);
        let entrant = |player| match player {
            GivenPlayer::Spec(text) => {
                text.parse().map(Entrant::Spec).map_err(raised::<MatchError>)
            }
            GivenPlayer::Function(name, it) => Ok(Entrant::Function(name, Arc::new(it))),
        };
        let entrants = players.into_iter().map(entrant).collect::<PyResult<_>>()?;
        let plies = within("opening_plies", opening_plies, 0..=MAX_OPENING_PLIES)?;
        let openings = match (openings, plies) {
            (None, plies) => Ok(Openings::random(&game, plies)),
            (Some(GivenOpenings::File(path)), None) => Openings::read(&path, &game),
            (Some(GivenOpenings::Lines(lines)), None) => Openings::listed(&lines.join("\n"), &game),
            _ => return Err(MatchError::new_err("openings cannot be used with opening_plies")),
        };
        let openings = openings.map_err(raised::<MatchError>)?;
        let max_plies = within("max_plies", max_plies, 1..=MAX_PLIES)?;
        let settings = Settings { game, entrants, shared, openings, seed, max_plies };
        let identity = interruptible::run(py, &Stop::new(), |caller| {
            Identity::of(&settings.config(caller)?, false).map_err(raised::<MatchError>)
        })??;
        Ok(Self { settings, identity })
    }

    /// The openings, if they are not random.
    #[getter]
    fn openings(&self) -> Option<Vec<String>> {
        match &self.settings.openings {
            Openings::Listed { texts, .. } => Some(texts.clone()),
            Openings::Random { .. } => None,
        }
    }

    /// Plays games of a log's schedule, and gives their lines.
    fn play_scheduled(
        &self,
        py: Python<'_>,
        games: Vec<(u64, String)>,
        stop: Option<&PyStop>,
    ) -> PyResult<Vec<String>> {
        let read = |(number, text): (u64, String)| {
            Ok((number.max(1), read_position(&self.settings.game, &text)?))
        };
        let games = games.into_iter().map(read).collect::<PyResult<_>>()?;
        let mut played: Vec<MatchGame> = Vec::new();
        self.with_run(py, &stop_or_new(stop), |run| {
            plyforge_arena::run_scheduled(&run, games, |game| {
                played.push(game.clone());
                Ok(ControlFlow::Continue(()))
            })
        })?;
        played.iter().map(json).collect()
    }
}
