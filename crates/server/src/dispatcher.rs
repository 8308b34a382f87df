//! Answering the page's questions, each on the engine or thread that is meant for it.

use std::sync::{Arc, Mutex, PoisonError};

use plyforge::Stop;
use plyforge::record::Record;
use tokio::sync::watch;

use crate::analysis::{self, Analyst};
use crate::messages::{
    Action, Answer, Ask, CatalogCard, Findings, Report, Sheet, Source, Table, Turn, VariantForm,
    View,
};
use crate::play::{self, Sitting};
use crate::pool::{BlockingPool, EngineGuard, EnginePool};
use crate::refusal::{Refusable, reason};
use crate::store::Store;
use crate::{records, review};

const WORKER_THREADS: usize = 4;

/// Holds the latest progress on a question. What the page had no time for is dropped.
type Progress = watch::Sender<Option<Answer>>;

/// What all tabs share.
pub struct Dispatcher {
    store: Arc<Mutex<Store>>,
    workers: BlockingPool,
    analyst: Analyst,
    /// For moves and hints, which thus never wait for an analysis or a review.
    player: EnginePool,
    reviewer: EnginePool,
}

impl Dispatcher {
    pub fn new(store: Store) -> Self {
        Self {
            store: Arc::new(Mutex::new(store)),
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
            Ask::Play(turn) => Answer::Play(self.play(turn).await?.into()),
            Ask::Games(skip) => {
                Answer::Games(self.with_store(move |store| store.list(skip)).await?)
            }
            Ask::Delete(id) => {
                let id = id.parse().map_err(reason)?;
                Answer::Delete(self.with_store(move |store| store.delete(&id)).await?)
            }
            Ask::Hint(place) => {
                let position = workers.run(move || place.read()).await?;
                let search = self.player.run(Stop::new(), move |mut guard, stop| {
                    let request = analysis::request(play::MOVE_TIME, stop);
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

    async fn with_store<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Store) -> Refusable<T> + Send + 'static,
    ) -> Refusable<T> {
        let store = self.store.clone();
        self.workers
            .run(move || work(&mut store.lock().unwrap_or_else(PoisonError::into_inner)))
            .await
    }

    async fn sheet(&self, source: Source) -> Refusable<Box<Sheet>> {
        match source {
            Source::Saved(id) => {
                let id = id.parse().map_err(reason)?;
                self.with_store(move |store| Sheet::new(&store.load(&id)?.to_record(), Vec::new()))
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

    async fn play(&self, turn: Turn) -> Refusable<Table> {
        let mut choice = None;
        if matches!(turn.action, Action::Advance) {
            let Turn { which, stamp, .. } = turn.clone();
            let open = self.with_store(move |store| {
                let sitting = Sitting::open(store, &which)?;
                let is_due = sitting.stamp() == stamp && sitting.is_automatic();
                Ok(is_due.then(|| (sitting.forced(), sitting)))
            });
            choice = match open.await? {
                Some((None, sitting)) => {
                    let think =
                        move |guard: EngineGuard<'_>, stop: &Stop| sitting.think(guard, stop);
                    Some(self.player.run(Stop::new(), think).await?)
                }
                due => due.and_then(|(forced, _)| forced),
            };
        }
        self.with_store(move |store| play::take(store, &turn, choice)).await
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
