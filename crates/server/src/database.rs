//! The game database: the explorer's games, and the reviews and deep analyses that it keeps.
//!
//! It is opened for each use, so that an import shows at once. Where it cannot be read or written, a
//! search is made as if there were none.

use std::path::PathBuf;

use plyforge::Stop;
use plyforge::report::ReviewReport;
use plyforge_database::Database;
use plyforge_dispatch::messages::Answer;
use plyforge_dispatch::{
    EngineJob, GameDatabase, LazyEngine, Next, Refusable, StagedAnalysis, reason,
};
use plyforge_explorer::GameSource;
use plyforge_session::review::{ReviewRequest, move_time};
use plyforge_session::{GameFolder, study};

/// The path is `None` on a system that gives the user no data folder.
#[derive(Clone, Default)]
pub struct DatabaseFile(Option<PathBuf>);

impl GameDatabase for DatabaseFile {
    fn read(&self, ask: &mut dyn FnMut(&dyn GameSource)) -> Refusable<()> {
        if let Some(database) = self.open()? {
            ask(&database.snapshot().map_err(reason)?);
        }
        Ok(())
    }
}

impl DatabaseFile {
    pub fn beside(games: &GameFolder) -> Self {
        Self(Database::path_beside(games).ok())
    }

    fn open(&self) -> Refusable<Option<Database>> {
        self.0.as_deref().map_or(Ok(None), Database::open).map_err(reason)
    }

    /// On a thread of its own, since a writer waits for any import.
    fn write<T: Send + 'static>(&self, work: impl FnOnce(&Database) -> T + Send + 'static) {
        let Some(path) = self.0.clone() else { return };
        tokio::task::spawn_blocking(move || Database::create(&path).map(|it| work(&it)));
    }

    /// Runs a review from where the stored one ends, unless the page has its own, and stores it.
    pub fn review(
        &self,
        mut request: ReviewRequest,
        engine: &mut LazyEngine,
        stop: &Stop,
        tell: impl FnMut(Answer),
    ) -> Refusable<Next> {
        let record = study::read_record(request.record.as_bytes())?;
        let time = move_time(&record, None);
        let stored = || self.open().ok()??.review(&record, time).ok()?;
        request.known = request.known.or_else(|| Some(ReviewReport::new(&record, &stored()?)));
        let next = EngineJob::Review(request).run(engine, stop, tell)?;
        if let Next::Answer(Answer::Review(report)) = &next
            && let Some(review) = report.restore(&record)
        {
            self.write(move |database| database.keep_review(&record, &review, time));
        }
        Ok(next)
    }

    /// Gives an analysis what is stored of its position.
    pub fn recall(&self, mut analysis: StagedAnalysis) -> StagedAnalysis {
        let stored = || self.open().ok()??.analysis(analysis.position()).ok()?;
        if let Some(stored) = stored() {
            analysis.resume(stored.analysis, stored.time);
        }
        analysis
    }

    /// Stores what a deep analysis has found so far.
    pub fn keep(&self, analysis: &StagedAnalysis) {
        if let Some((found, time)) = analysis.deep_result() {
            let (position, found) = (analysis.position().clone(), found.clone());
            self.write(move |database| database.keep_analysis(&position, &found, time));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use plyforge_dispatch::messages::{AnalysisRequest, Place};

    use super::*;

    fn staged(game: &str, position: &str, deep: bool) -> StagedAnalysis {
        let (game, position) = (game.to_owned(), position.to_owned());
        let place = Place { game, position, moves: Vec::new(), swapped: false };
        StagedAnalysis::new(&AnalysisRequest { place, deep }).unwrap()
    }

    #[test]
    fn a_deep_analysis_is_stored_and_spares_the_searches_that_are_no_longer() {
        const SMALL: &str = "connect4:width=4,height=4";
        let home = tempfile::tempdir().unwrap();
        let file = DatabaseFile::beside(&GameFolder::new(home.path().join("games")));
        let (mut engine, mut deep) = (LazyEngine::new(1, 1), staged(SMALL, "1122", true));
        while !deep.is_finished() {
            deep.search(engine.get().unwrap(), &Stop::new(), drop);
        }
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        runtime.block_on(async { file.keep(&deep) });
        let is_stored = |_| {
            std::thread::sleep(Duration::from_millis(10));
            file.recall(staged(SMALL, "4433", true)).is_finished()
        };
        assert!((0..3000).any(is_stored));

        let (mut found, mut usual) =
            (staged("reversi", "f5", true), staged("reversi", "f5", false));
        found.search(engine.get().unwrap(), &Stop::new(), drop);
        let analysis = found.deep_result().unwrap().0.clone();
        found.resume(analysis.clone(), Duration::from_secs(60));
        usual.resume(analysis, Duration::from_secs(60));
        assert!(usual.is_finished() && usual.deep_result().is_none() && !found.is_finished());
    }
}
