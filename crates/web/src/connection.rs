//! One tab's WebSocket. Each question is a task, which ends when it is withdrawn or the tab closes.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use plyforge::Stop;
use plyforge::record::Record;
use tokio::sync::{mpsc, watch};
use tokio::task::{AbortHandle, JoinSet};

use crate::analysis::{self, Analyst};
use crate::lanes::{Chores, Lane};
use crate::messages::{
    Action, Answer, Ask, Asked, Findings, Report, Rules, Sheet, Source, Table, Told, Turn, View,
};
use crate::play::{self, Sitting};
use crate::store::Store;
use crate::{Refusable, reason, records, review};

/// The questions that one tab may have open.
const MOST_OPEN: usize = 16;
/// The least time between two reports of progress on one question.
const PROGRESS_PAUSE: Duration = Duration::from_millis(120);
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

pub async fn serve(desk: Arc<Desk>, mut socket: WebSocket) {
    let (outbox, mut outgoing) = mpsc::channel(MOST_OPEN);
    let (mut tasks, mut open) = (JoinSet::new(), HashMap::<u32, AbortHandle>::new());
    loop {
        let told = tokio::select! {
            Some(told) = outgoing.recv() => told,
            Some(_) = tasks.join_next() => continue,
            message = socket.recv() => {
                let text = match message {
                    Some(Ok(Message::Text(text))) => text,
                    Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
                    _ => return,
                };
                let (id, ask) = parse(&text);
                open.remove(&id).inspect(|task| task.abort());
                open.retain(|_, task| !task.is_finished());
                match ask {
                    Ok(None) => continue,
                    Ok(Some(ask)) if open.len() < MOST_OPEN => {
                        open.insert(id, tasks.spawn(attend(desk.clone(), id, ask, outbox.clone())));
                        continue;
                    }
                    Ok(_) => Told::Refused { id, reason: "too many questions are open".to_owned() },
                    Err(reason) => Told::Refused { id, reason },
                }
            }
        };
        let Ok(text) = serde_json::to_string(&told) else { return };
        if socket.send(Message::text(text)).await.is_err() {
            return;
        }
    }
}

fn parse(text: &str) -> (u32, Refusable<Option<Ask>>) {
    #[derive(serde::Deserialize)]
    struct Numbered {
        id: u32,
    }
    match serde_json::from_str(text) {
        Ok(Asked { id, ask }) => (id, Ok(ask)),
        Err(error) => {
            let id = serde_json::from_str(text).map_or(0, |Numbered { id }| id);
            (id, Err(format!("the server cannot read the page's message: {error}")))
        }
    }
}

async fn attend(desk: Arc<Desk>, id: u32, ask: Ask, outbox: mpsc::Sender<Told>) {
    let (progress, mut news) = watch::channel(None);
    let relay = async {
        while news.changed().await.is_ok() {
            let latest = news.borrow_and_update().clone();
            if let Some(answer) = latest {
                // A closed outbox means that this task is about to be ended.
                let _ = outbox.send(Told::Progress { id, answer }).await;
            }
            tokio::time::sleep(PROGRESS_PAUSE).await;
        }
        std::future::pending().await
    };
    let last = tokio::select! {
        answer = desk.answer(ask, progress) => answer,
        never = relay => never,
    };
    let told = match last {
        Ok(answer) => Told::Done { id, answer },
        Err(reason) => Told::Refused { id, reason },
    };
    let _ = outbox.send(told).await;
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

    async fn answer(&self, ask: Ask, progress: Progress) -> Refusable<Answer> {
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
                Some((None, sitting)) => Some(
                    self.player
                        .run(Stop::new(), move |loan, stop| sitting.think(loan, stop))
                        .await?,
                ),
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
