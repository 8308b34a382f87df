//! The games of a match so far: their file, their standings, and which are still to play.

use std::ops::ControlFlow;
use std::path::PathBuf;

use plyforge::Stop;
use plyforge_arena::MatchError::{Running, Setup};
use plyforge_arena::stats::{EloModel, Sprt};
use plyforge_arena::{
    DEFAULT_GAMES, IdentityCheck, MAX_CONCURRENCY, MatchFile, MatchGame, MatchRun, Standings,
    json_report, read_games,
};
use pyo3::prelude::*;

use crate::errors::{MatchError, json, raised};
use crate::matches::{PyMatch, within};

/// The chance of each wrong decision of a sequential test.
const SPRT_ERROR: f64 = 0.05;

struct Results {
    file: Option<MatchFile>,
    standings: Standings,
    /// `None` if games of other engines may be counted.
    check: Option<IdentityCheck>,
    sprt: Option<Sprt>,
}

impl Results {
    fn count(&mut self, game: &MatchGame) -> Result<bool, String> {
        let hint = "start a new file, or give allow_mixed=True to count the games together";
        let checked = self.check.iter_mut().try_for_each(|it| it.add(game));
        checked.map_err(|fault| format!("game {} {fault}; {hint}", game.number()))?;
        self.standings.add(game).map_err(|fault| format!("game {} {fault}", game.number()))
    }

    fn add(&mut self, game: &MatchGame) -> Result<(), plyforge_arena::MatchError> {
        if self.count(game).map_err(Running)? {
            self.file.iter_mut().try_for_each(|file| file.append(game))?;
            game.forfeit().inspect(|forfeit| log::warn!("{forfeit}"));
        }
        Ok(())
    }

    fn is_decided(&self) -> bool {
        self.sprt.and_then(|sprt| sprt.decision(self.standings.lead().pairs)).is_some()
    }
}

#[pyclass(name = "MatchLog", module = "plyforge._native")]
pub struct PyMatchLog {
    of: Py<PyMatch>,
    rounds: Option<u64>,
    /// The games of earlier runs.
    finished: Vec<MatchGame>,
    results: Results,
}

#[pymethods]
impl PyMatchLog {
    #[new]
    fn new(
        of: Bound<'_, PyMatch>,
        games: Option<i64>,
        sprt: Option<[f64; 2]>,
        out: Option<PathBuf>,
        resume: bool,
        allow_mixed: bool,
    ) -> PyResult<Self> {
        let games = games.map(|it| read_games(&it.to_string())).transpose();
        let games =
            games.map_err(raised::<MatchError>)?.or(sprt.is_none().then_some(DEFAULT_GAMES));
        let (model, alpha, beta) = (EloModel::Normalized, SPRT_ERROR, SPRT_ERROR);
        let sprt = sprt.map(|elo| Sprt { model, elo, alpha, beta });
        sprt.iter().try_for_each(Sprt::check).map_err(raised::<MatchError>)?;
        let (file, stored) = of.get().with_run(of.py(), &Stop::new(), |run| match &out {
            _ if sprt.is_some() && run.config.players().len() > 2 => {
                Err(Setup("sprt tests one player against another, so it takes only two".into()))
            }
            Some(path) if resume => {
                MatchFile::resume(path, run.config).map(|(file, games)| (Some(file), games))
            }
            Some(path) => Ok((Some(MatchFile::create(path)?), Vec::new())),
            None if resume => Err(Setup("resume needs out".into())),
            None => Ok((None, Vec::new())),
        })?;
        let check = (!allow_mixed).then(|| IdentityCheck::against(&of.get().identity));
        let mut results = Results { file, standings: Standings::default(), check, sprt };
        let finished: Vec<_> = stored.into_iter().map(|it| it.game).collect();
        for game in &finished {
            results.count(game).map_err(raised::<MatchError>)?;
        }
        Ok(Self { of: of.unbind(), rounds: games.map(|it| it / 2), finished, results })
    }

    /// Plays the rest on this machine.
    fn play(&mut self, py: Python<'_>, concurrency: Option<i64>) -> PyResult<()> {
        let concurrency = within("concurrency", concurrency, 1..=MAX_CONCURRENCY)?;
        let Self { of, rounds, finished, results } = self;
        if results.is_decided() {
            return Ok(());
        }
        of.get().with_run(py, &Stop::new(), |run| {
            let concurrency = concurrency.unwrap_or_else(|| run.config.default_concurrency());
            let allows_mixed = results.check.is_none();
            let run = MatchRun { rounds: *rounds, finished, concurrency, allows_mixed, ..run };
            plyforge_arena::run(&run, |game| {
                results.add(game)?;
                Ok(match results.is_decided() {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                })
            })
        })
    }

    /// The number and the opening of each game that is left, for other machines to play.
    fn schedule(&self, py: Python<'_>) -> PyResult<Vec<(u64, String)>> {
        let Self { of, rounds, finished, .. } = self;
        let games = of.get().with_run(py, &Stop::new(), |run| {
            plyforge_arena::schedule(&MatchRun { rounds: *rounds, finished, ..run })
        })?;
        Ok(games.into_iter().map(|(number, opening)| (number, opening.to_string())).collect())
    }

    /// Counts and writes a game that another machine has played.
    fn add(&mut self, line: &str) -> PyResult<()> {
        let game = MatchGame::read(line).map_err(raised::<MatchError>)?;
        self.results.add(&game).map_err(raised::<MatchError>)
    }

    fn is_decided(&self) -> bool {
        self.results.is_decided()
    }

    fn report(&self) -> PyResult<String> {
        json(&json_report(&self.results.standings, self.results.sprt))
    }

    /// Lets go of the file now, as a traceback may keep this object alive.
    fn close(&mut self) {
        self.results.file = None;
    }
}
