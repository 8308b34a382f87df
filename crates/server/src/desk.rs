//! Answering the page's questions, each on the engine or thread that is meant for it.

use std::sync::{Arc, Mutex, PoisonError};

use plyforge::Stop;
use plyforge::record::Record;
use tokio::sync::watch;

use crate::analysis::{self, Analyst};
use crate::lanes::{Chores, Lane, Loan};
use crate::messages::{
    Action, Answer, Ask, Findings, Report, Rules, Sheet, Source, Table, Turn, View,
};
use crate::play::{self, Sitting};
use crate::store::Store;
use crate::{Refusable, reason, records, review};

const CHORE_THREADS: usize = 4;

/// Holds the latest progress on a question. What the page had no time for is dropped.
type Progress = watch::Sender<Option<Answer>>;

/// What all tabs share.
pub struct Desk {
    store: Arc<Mutex<Store>>,
    chores: Chores,
    analyst: Analyst,
    /// For moves and hints, which thus never wait for an analysis or a review.
    player: Lane,
    reviewer: Lane,
}

impl Desk {
    pub fn new(store: Store) -> Self {
        Self {
            store: Arc::new(Mutex::new(store)),
            chores: Chores::new(CHORE_THREADS),
            analyst: Analyst::default(),
            player: Lane::default(),
            reviewer: Lane::default(),
        }
    }

    pub async fn answer(&self, ask: Ask, progress: Progress) -> Refusable<Answer> {
        let chores = &self.chores;
        Ok(match ask {
            Ask::Rules(game) => Answer::Rules(
                chores.run(move || Ok(Rules::new(&game.parse().map_err(reason)?))).await?,
            ),
            Ask::View(place) => Answer::View(
                chores.run(move || Ok(View::new(&place.read()?, place.swapped).into())).await?,
            ),
            Ask::Compose(draft) => Answer::Compose(
                chores.run(move || Ok(View::new(&draft.read()?, false).into())).await?,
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
                let position = chores.run(move || place.read()).await?;
                let search = self.player.run(Stop::new(), move |mut loan, stop| {
                    let request = analysis::request(play::MOVE_TIME, stop);
                    Ok(Findings::new(&position, &loan.engine()?.run(&position, &request)))
                });
                Answer::Hint(search.await?)
            }
            Ask::Analyse(inquiry) => {
                let position = chores.run(move || inquiry.place.read()).await?;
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
        self.chores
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
                self.chores.run(lay_out).await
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
                    let think = move |loan: Loan<'_>, stop: &Stop| sitting.think(loan, stop);
                    Some(self.player.run(Stop::new(), think).await?)
                }
                due => due.and_then(|(forced, _)| forced),
            };
        }
        self.with_store(move |store| play::take(store, &turn, choice)).await
    }

    async fn review(&self, text: String, progress: Progress) -> Refusable<Report> {
        let record = self.chores.run(move || records::read_one(text.as_bytes())).await?;
        let search = self.reviewer.run(Stop::new(), move |mut loan, stop| {
            let blank = Report { moves: Vec::new(), accuracy: [None; 2], deciding: None };
            progress.send_replace(Some(Answer::Review(blank)));
            Ok(review::review(loan.engine()?, &record, stop, |judged| {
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
