//! Doing what the dispatcher hands back, each on the engine or thread that is meant for it.

use std::sync::Arc;

use plyforge::Stop;
use plyforge_dispatch::messages::{Answer, Ask};
use plyforge_dispatch::{
    Dispatcher, EngineJob, EngineRole, Next, Refusable, StagedAnalysis, Watch,
};
use plyforge_session::{GameFolder, Timestamp};
use tokio::sync::watch;

use crate::analysis::AnalysisScheduler;
use crate::database::DatabaseFile;
use crate::pool::{BlockingPool, EnginePool};

const WORKER_THREADS: usize = 4;

/// Holds the latest progress on a question. What the page had no time for is dropped.
type LatestProgress = watch::Sender<Option<Answer>>;

/// What all tabs share.
pub struct Host {
    dispatcher: Arc<Dispatcher<GameFolder>>,
    database: DatabaseFile,
    workers: BlockingPool,
    analyses: AnalysisScheduler,
    player: EnginePool,
    reviewer: EnginePool,
}

/// Closes its watch when the tab leaves, which drops the task.
struct CloseOnDrop(Arc<Dispatcher<GameFolder>>, Watch);

impl Drop for CloseOnDrop {
    fn drop(&mut self) {
        let (dispatcher, watch) = (self.0.clone(), self.1.clone());
        tokio::task::spawn_blocking(move || dispatcher.close(watch));
    }
}

impl Host {
    pub fn new(folder: GameFolder) -> Self {
        let database = DatabaseFile::beside(&folder);
        let dispatcher = Dispatcher::new(folder.library(), Timestamp::now);
        Self {
            dispatcher: Arc::new(dispatcher.with_database(Box::new(database.clone()))),
            workers: BlockingPool::new(WORKER_THREADS),
            analyses: AnalysisScheduler::new(database.clone()),
            player: EnginePool::default(),
            reviewer: EnginePool::default(),
            database,
        }
    }

    pub fn dispatcher(&self) -> Arc<Dispatcher<GameFolder>> {
        self.dispatcher.clone()
    }

    pub async fn answer(&self, ask: Ask, progress: LatestProgress) -> Refusable<Answer> {
        let mut next = self.dispatch(move |it| it.answer(ask)).await?;
        loop {
            next = match next {
                Next::Answer(answer) => return Ok(answer),
                Next::Search(job) => self.search(*job, progress.clone()).await?,
                Next::Play(searched) => self.dispatch(|it| it.play_searched(*searched)).await?,
                Next::Watch(watch) => return self.watch(watch, progress).await,
            };
        }
    }

    async fn dispatch<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Dispatcher<GameFolder>) -> Refusable<T> + Send + 'static,
    ) -> Refusable<T> {
        let dispatcher = self.dispatcher();
        self.workers.run(move || work(&dispatcher)).await
    }

    async fn search(&self, job: EngineJob, progress: LatestProgress) -> Refusable<Next> {
        let tell = move |answer| drop(progress.send_replace(Some(answer)));
        let database = self.database.clone();
        if let EngineJob::Analyse(request) = job {
            let start = move || StagedAnalysis::new(&request).map(|it| database.recall(it));
            let analysis = self.workers.run(start).await?;
            analysis.answer().into_iter().for_each(&tell);
            return self.analyses.analyse(analysis, tell).await.map(Next::Answer);
        }
        let pool = if job.role() == EngineRole::Player { &self.player } else { &self.reviewer };
        pool.run(Stop::new(), move |engine, stop| match job {
            EngineJob::Review(request) => database.review(request, engine, stop, tell),
            job => job.run(engine, stop, tell),
        })
        .await
    }

    /// Ends only when what is watched can no longer be read, with the reason.
    async fn watch(&self, watch: Watch, progress: LatestProgress) -> Refusable<Answer> {
        let (_close, mut known) = (CloseOnDrop(self.dispatcher(), watch.clone()), None);
        loop {
            let polled = watch.clone();
            let version = self.dispatch(move |it| it.poll(&polled)).await?;
            if known.replace(version.clone()).as_ref() != Some(&version) {
                progress.send_replace(Some(watch.progress(version)));
            }
            tokio::time::sleep(watch.interval()).await;
        }
    }
}
