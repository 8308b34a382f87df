//! Answering the page's questions, each on the engine or thread that is meant for it.

use std::sync::{Arc, Mutex, PoisonError};

use plyforge::record::Record;
use plyforge::{Limits, Stop};
use plyforge_session::{EngineQuery, GameFolder, Timestamp};
use tokio::sync::watch;

use crate::analysis::Analyst;
use crate::messages::{
    Answer, Ask, CatalogCard, Findings, GameState, PlayRequest, Report, Sheet, Source, VariantForm,
    View,
};
use crate::play::{self, OpenGames};
use crate::pool::{BlockingPool, EngineGuard, EnginePool};
use crate::refusal::{Refusable, reason};
use crate::{records, review};

const WORKER_THREADS: usize = 4;

/// Holds the latest progress on a question. What the page had no time for is dropped.
type Progress = watch::Sender<Option<Answer>>;

/// What all tabs share.
pub struct Dispatcher {
    games: Arc<Mutex<OpenGames>>,
    workers: BlockingPool,
    analyst: Analyst,
    /// For moves and hints, which thus never wait for an analysis or a review.
    player: EnginePool,
    reviewer: EnginePool,
}

impl Dispatcher {
    pub fn new(folder: GameFolder) -> Self {
        Self {
            games: Arc::new(Mutex::new(OpenGames::new(folder))),
            workers: BlockingPool::new(WORKER_THREADS),
            analyst: Analyst::default(),
            player: EnginePool::default(),
            reviewer: EnginePool::default(),
        }
    }

    pub async fn answer(&self, ask: Ask, progress: Progress) -> Refusable<Answer> {
        let workers = &self.workers;
        Ok(match ask {
            Ask::Catalog(()) => Answer::Catalog(workers.run(CatalogCard::all).await?),
            Ask::Rules(game) => Answer::Rules(workers.run(move || VariantForm::read(&game)).await?),
            Ask::View(place) => Answer::View(
                workers.run(move || Ok(View::new(&place.read()?, place.swapped).into())).await?,
            ),
            Ask::Compose(draft) => Answer::Compose(
                workers.run(move || Ok(View::new(&draft.read()?, false).into())).await?,
            ),
            Ask::Sheet(source) => Answer::Sheet(self.sheet(source).await?),
            Ask::Play(request) => Answer::Play(self.play(request).await?.into()),
            Ask::Watch(id) => {
                let changed = |stamp| drop(progress.send_replace(Some(Answer::Watch(stamp))));
                Answer::Watch(play::watch(self.games.clone(), workers, id, changed).await?)
            }
            Ask::Games(skip) => {
                Answer::Games(self.with_games(move |games, now| games.list(skip, now)).await?)
            }
            Ask::Delete(id) => {
                let id = id.parse().map_err(reason)?;
                Answer::Delete(self.with_games(move |games, _| games.delete(&id)).await?)
            }
            Ask::Hint(place) => {
                let position = workers.run(move || place.read()).await?;
                let search = self.player.run(Stop::new(), move |mut guard, stop| {
                    let request =
                        EngineQuery::hint(&position, Limits::default()).request.with_stop(stop);
                    Ok(Findings::new(&position, &guard.engine()?.run(&position, &request)))
                });
                Answer::Hint(search.await?)
            }
            Ask::Analyse(inquiry) => {
                let position = workers.run(move || inquiry.place.read()).await?;
                let tell = move |it| drop(progress.send_replace(Some(Answer::Analyse(it))));
                Answer::Analyse(self.analyst.analyse(position, inquiry.deep, tell).await?)
            }
            Ask::Review(text) => Answer::Review(self.review(text, progress).await?),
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

    async fn sheet(&self, source: Source) -> Refusable<Box<Sheet>> {
        match source {
            Source::Saved(id) => {
                let session = self.with_games(move |games, now| games.open(id, now)).await?;
                self.workers
                    .run(move || Sheet::new(&session.game().saved().to_record(), Vec::new()))
                    .await
            }
            Source::Place(place) => {
                let lay_out = move || {
                    let mut record = Record::new(&place.read()?);
                    records::set_swapped(&mut record, place.swapped);
                    Sheet::new(&record, Vec::new())
                };
                self.workers.run(lay_out).await
            }
        }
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

    async fn review(&self, text: String, progress: Progress) -> Refusable<Report> {
        let record = self.workers.run(move || records::read_one(text.as_bytes())).await?;
        let search = self.reviewer.run(Stop::new(), move |mut guard, stop| {
            let blank = Report { moves: Vec::new(), accuracy: [None; 2], deciding: None };
            progress.send_replace(Some(Answer::Review(blank)));
            Ok(review::review(guard.engine()?, &record, stop, |judged| {
                progress.send_modify(|so_far| {
                    if let Some(Answer::Review(report)) = so_far {
                        report.moves.push(judged);
                    }
                });
            }))
        });
        search.await
    }
}
