//! Answering the page's questions, each on the engine or thread that is meant for it.

use std::sync::{Arc, Mutex, PoisonError};

use plyforge::record::Record;
use plyforge::report::ReviewReport;
use plyforge::{Limits, Stop};
use plyforge_session::retry::{RetryAnswer, RetryAttempt};
use plyforge_session::review::{self, ReviewRequest};
use plyforge_session::study::{self, StudySession, StudyView};
use plyforge_session::{
    EngineQuery, GameFolder, Library, RatedGames, SavedKind, Timestamp, live_analysis, view,
};
use tokio::sync::watch;

use crate::analysis::AnalysisScheduler;
use crate::messages::{
    Answer, Ask, CatalogCard, GameState, ListRequest, PlayRequest, SavedList, SavedRef,
    StudySource, VariantForm, View,
};
use crate::play::{self, OpenGames};
use crate::pool::{BlockingPool, EngineGuard, EnginePool};
use crate::refusal::{Refusable, reason};
use crate::saved;

const WORKER_THREADS: usize = 4;

/// Holds the latest progress on a question. What the page had no time for is dropped.
type LatestProgress = watch::Sender<Option<Answer>>;

/// What all tabs share.
pub struct Dispatcher {
    games: Arc<Mutex<OpenGames>>,
    library: Library<GameFolder>,
    workers: BlockingPool,
    analyses: AnalysisScheduler,
    /// For moves and hints, which thus never wait for an analysis or a review.
    player: EnginePool,
    reviewer: EnginePool,
}

impl Dispatcher {
    pub fn new(folder: GameFolder) -> Self {
        Self {
            library: folder.library(),
            games: Arc::new(Mutex::new(OpenGames::new(folder))),
            workers: BlockingPool::new(WORKER_THREADS),
            analyses: AnalysisScheduler::default(),
            player: EnginePool::default(),
            reviewer: EnginePool::default(),
        }
    }

    pub async fn answer(&self, ask: Ask, progress: LatestProgress) -> Refusable<Answer> {
        let workers = &self.workers;
        Ok(match ask {
            Ask::Catalog(()) => Answer::Catalog(workers.run(CatalogCard::all).await?),
            Ask::Rules(game) => Answer::Rules(workers.run(move || VariantForm::read(&game)).await?),
            Ask::RulesPage(game, swapped) => {
                Answer::RulesPage(workers.run(move || view::rules_views(&game, swapped)).await?)
            }
            Ask::Rating(game) => {
                let (variant, games) =
                    (game.parse().map_err(reason)?, self.library.store(SavedKind::Game).clone());
                let rate = move || Ok(RatedGames::read(&games).map_err(reason)?.rating(&variant));
                Answer::Rating(workers.run(rate).await?.report())
            }
            Ask::View(place) => Answer::View(
                workers.run(move || Ok(View::new(&place.read()?, place.swapped).into())).await?,
            ),
            Ask::Compose(draft) => Answer::Compose(
                workers.run(move || Ok(View::new(&draft.read()?, draft.swapped).into())).await?,
            ),
            Ask::Study(source) => Answer::Study(self.study(source).await?),
            Ask::Edit(edit) => {
                let library = self.library.clone();
                Answer::Edit(workers.run(move || library.edit(&edit, Timestamp::now())).await?)
            }
            Ask::Play(request) => Answer::Play(self.play(request).await?.into()),
            Ask::Watch(id) => {
                let changed = |stamp| drop(progress.send_replace(Some(Answer::Watch(stamp))));
                Answer::Watch(play::watch(self.games.clone(), workers, id, changed).await?)
            }
            Ask::Follow(id) => {
                let changed = |version| drop(progress.send_replace(Some(Answer::Follow(version))));
                let id = id.parse().map_err(reason)?;
                Answer::Follow(saved::watch(&self.studies(), workers, id, changed).await?)
            }
            Ask::List(request) => Answer::List(self.list(request).await?),
            Ask::Delete(saved) => Answer::Delete(self.delete(saved).await?),
            Ask::Restore(saved) => Answer::Restore(self.restore(saved).await?),
            Ask::Hint(place) => {
                let position = workers.run(move || place.read()).await?;
                let search = self.player.run(Stop::new(), move |mut guard, stop| {
                    let request =
                        EngineQuery::hint(&position, Limits::default()).request.with_stop(stop);
                    Ok(live_analysis::Hint::new(
                        &position,
                        &guard.engine()?.run(&position, &request),
                    ))
                });
                Answer::Hint(search.await?.into())
            }
            Ask::Analyse(request) => {
                let position = workers.run(move || request.place.read()).await?;
                let tell =
                    move |it| drop(progress.send_replace(Some(Answer::Analyse(Box::new(it)))));
                Answer::Analyse(self.analyses.analyse(position, request.deep, tell).await?.into())
            }
            Ask::Review(request) => Answer::Review(self.review(request, progress).await?.into()),
            Ask::Retry(attempt) => Answer::Retry(self.retry(attempt).await?),
            Ask::Puzzles(request) => {
                let library = self.library.clone();
                let apply = move || request.apply(&library.puzzles(), Timestamp::now());
                Answer::Puzzles(workers.run(apply).await?.into())
            }
        })
    }

    async fn with_games<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut OpenGames, Timestamp) -> Refusable<T> + Send + 'static,
    ) -> Refusable<T> {
        let games = self.games.clone();
        let locked = move || {
            let mut games = games.lock().unwrap_or_else(PoisonError::into_inner);
            work(&mut games, Timestamp::now())
        };
        self.workers.run(locked).await
    }

    pub fn library(&self) -> Library<GameFolder> {
        self.library.clone()
    }

    fn studies(&self) -> GameFolder {
        self.library.store(SavedKind::Study).clone()
    }

    async fn study(&self, source: StudySource) -> Refusable<Box<StudyView>> {
        let (studies, now) = (self.studies(), Timestamp::now());
        let session = match source {
            StudySource::Saved(name) => {
                let id = name.parse().map_err(reason)?;
                let game =
                    self.with_games(move |games, now| games.open_for_study(name, now)).await?;
                let record = game.game().saved().to_record();
                self.workers
                    .run(move || Ok(StudySession::of_game(&studies, &id, &record, now)))
                    .await
            }
            StudySource::Study(name) => {
                let id = name.parse().map_err(reason)?;
                let open = move || StudySession::open(&studies, &id);
                self.workers.run(move || open().map_err(|it| SavedKind::Study.explain(&it))).await
            }
            StudySource::Place(place) => {
                let start = move || {
                    let mut record = Record::new(&place.read_list()?);
                    study::set_swapped(&mut record, place.swapped);
                    Ok(StudySession::new(record, now))
                };
                self.workers.run(start).await
            }
        }?;
        self.workers.run(move || StudyView::new(&session, Vec::new())).await
    }

    async fn list(&self, ListRequest { kind, skip }: ListRequest) -> Refusable<SavedList> {
        if kind == Some(SavedKind::Game) {
            return self.with_games(move |games, now| games.list(skip, now)).await;
        }
        let library = self.library.clone();
        let list = move || {
            let names =
                kind.map_or_else(|| library.list_deleted(Timestamp::now()), |it| library.list(it));
            Ok(saved::page(&names.map_err(reason)?, skip, |name| library.summary(name)))
        };
        self.workers.run(list).await
    }

    async fn delete(&self, SavedRef { kind, id }: SavedRef) -> Refusable<Option<String>> {
        let (library, id) = (self.library.clone(), id.parse().map_err(reason)?);
        let deleted = self.with_games(move |games, now| match kind {
            SavedKind::Game => games.delete(&id, now),
            SavedKind::Study => {
                library.delete(kind, &id, now).map(Some).map_err(|it| kind.explain(&it))
            }
        });
        Ok(deleted.await?.map(|it| it.to_string()))
    }

    async fn restore(&self, SavedRef { kind, id }: SavedRef) -> Refusable<String> {
        let (library, id) = (self.library.clone(), id.parse().map_err(reason)?);
        let restore = move || library.restore(kind, &id, Timestamp::now());
        Ok(self.workers.run(move || restore().map_err(|it| kind.explain(&it))).await?.to_string())
    }

    async fn play(&self, request: PlayRequest) -> Refusable<GameState> {
        let asked = request.clone();
        let searched = match self.with_games(move |games, now| games.query(&asked, now)).await? {
            Some(query) => {
                let search =
                    move |guard: EngineGuard<'_>, stop: &Stop| play::search(query, guard, stop);
                Some(self.player.run(Stop::new(), search).await?)
            }
            None => None,
        };
        self.with_games(move |games, now| games.play(&request, searched, now)).await
    }

    async fn review(
        &self,
        request: ReviewRequest,
        progress: LatestProgress,
    ) -> Refusable<ReviewReport> {
        let ReviewRequest { record, known } = request;
        let record = self.workers.run(move || study::read_record(record.as_bytes())).await?;
        let search = self.reviewer.run(Stop::new(), move |mut guard, stop| {
            let tell = |it| drop(progress.send_replace(Some(Answer::Review(Box::new(it)))));
            let limits = review::limits(&record);
            let review = review::run(guard.engine()?, &record, known.as_ref(), limits, stop, tell);
            Ok(ReviewReport::new(&record, &review))
        });
        search.await
    }

    async fn retry(&self, attempt: RetryAttempt) -> Refusable<RetryAnswer> {
        let asked = attempt.clone();
        if let Some(answer) = self.workers.run(move || asked.by_review()).await? {
            return Ok(answer);
        }
        let search = self.reviewer.run(Stop::new(), move |mut guard, stop| {
            attempt.judge(guard.engine()?, attempt.limits(), stop)
        });
        search.await
    }
}
