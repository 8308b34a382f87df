//! The calls that a worker carries out. `web/engine/calls.d.ts` has their types.

use plyforge::Stop;
use plyforge_dispatch::messages::{Answer, ClientMessage};
use plyforge_dispatch::{Dispatcher, EngineJob, EngineRole, LazyEngine, Next, Refusable, reason};
use plyforge_session::Library;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::host::{HostRequest, json, tell_progress};
use crate::package::{PackageCall, PackageEngine};
use crate::store::{self, BrowserStore};

/// What a [`Step`] hands back as text comes back here as it is.
#[derive(Deserialize)]
#[serde(tag = "kind", content = "data", rename_all = "camelCase")]
pub enum Call {
    /// The body is the weights or the book of this name.
    Supply(String),
    /// A message from the page.
    Message(String),
    Play(String),
    Poll(String),
    Close(String),
    /// The name and the query. The body is the file.
    Upload(String, String),
    /// Forgets the call before, whose writes could not be stored.
    RollBack,
    /// A job, and the threads and the megabytes of hash table for the engine.
    Search(String, usize, usize),
    Package(PackageCall),
}

/// A [`Next`], for JavaScript.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Step {
    Answer { answer: Answer },
    Search { job: String, role: EngineRole, game: String },
    Play { searched: String },
    Watch { watch: String, interval: u128 },
}

/// What one instance keeps from call to call.
pub struct Worker {
    dispatcher: Dispatcher<BrowserStore>,
    /// The dispatcher before the latest call.
    checkpoint: Option<Dispatcher<BrowserStore>>,
    engine: Option<LazyEngine>,
    package: PackageEngine,
}

impl Default for Worker {
    fn default() -> Self {
        let library = Library::new(|name| BrowserStore(name.to_owned()));
        let dispatcher = Dispatcher::new(library, store::now);
        Self { dispatcher, checkpoint: None, engine: None, package: PackageEngine::default() }
    }
}

impl Worker {
    /// The answer, in JSON.
    pub fn run(&mut self, call: Call, stop: &Stop) -> Refusable<String> {
        let before = self.checkpoint.replace(self.dispatcher.clone());
        let dispatcher = &mut self.dispatcher;
        match call {
            Call::Supply(name) => {
                plyforge_game::assets::supply(name, HostRequest::Body.send(&[])?.leak());
                json(())
            }
            Call::Message(text) => {
                step(dispatcher.answer(ClientMessage::parse(&text).1?.ok_or("nothing is asked")?)?)
            }
            Call::Play(searched) => step(dispatcher.play_searched(read(&searched)?)?),
            Call::Poll(watch) => {
                let watch = read(&watch)?;
                let version = dispatcher.poll(&watch)?;
                json(watch.progress(version))
            }
            Call::Close(watch) => {
                dispatcher.close(read(&watch)?);
                json(())
            }
            Call::Upload(name, query) => {
                dispatcher.upload(&name, &query, &HostRequest::Body.send(&[])?, stop)
            }
            Call::RollBack => {
                *dispatcher = before.ok_or("there is no call to forget")?;
                json(())
            }
            Call::Search(job, threads, hash_mb) => {
                let engine = self.engine.get_or_insert_with(|| LazyEngine::new(threads, hash_mb));
                step(read::<EngineJob>(&job)?.run(engine, stop, tell_progress)?)
            }
            Call::Package(call) => self.package.run(call, stop),
        }
    }
}

fn step(next: Next) -> Refusable<String> {
    json(match next {
        Next::Answer(answer) => Step::Answer { answer },
        Next::Search(job) => {
            let game = job.game()?.name().to_owned();
            Step::Search { job: json(&job)?, role: job.role(), game }
        }
        Next::Play(searched) => Step::Play { searched: json(searched)? },
        Next::Watch(watch) => {
            Step::Watch { watch: json(&watch)?, interval: watch.interval().as_millis() }
        }
    })
}

fn read<T: DeserializeOwned>(text: &str) -> Refusable<T> {
    serde_json::from_str(text).map_err(reason)
}
