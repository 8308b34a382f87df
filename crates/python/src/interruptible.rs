//! Long work without the GIL, which Ctrl-C stops.
//!
//! Python notices a signal only on its main thread, and a search needs a large stack. So the work
//! has a thread of its own, while the calling thread looks for signals and runs the callbacks.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{panic, thread};

use plyforge::{Engine, Stop};
use pyo3::prelude::*;

const SIGNAL_POLL: Duration = Duration::from_millis(20);

type Callback = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

/// The way back to the thread that started the work. No clone may outlive the work.
#[derive(Clone)]
pub struct Caller {
    callbacks: Sender<Callback>,
    stop: Stop,
}

impl Caller {
    /// Runs `callback` there, and waits. After an exception it gives `None`, with the stop raised.
    pub fn call<T: Send + 'static>(
        &self,
        callback: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (sender, answer) = mpsc::channel();
        let _ = self.callbacks.send(Box::new(move |py| {
            let _ = sender.send(callback(py)?);
            Ok(())
        }));
        answer.recv().inspect_err(|_| self.stop.raise()).ok()
    }
}

/// Runs `work`. An exception from a signal or a callback raises `stop`, and is given once the work
/// has ended.
pub fn run<T: Send>(
    py: Python<'_>,
    stop: &Stop,
    work: impl FnOnce(&Caller) -> T + Send,
) -> PyResult<T> {
    thread::scope(|scope| {
        let (callbacks, received) = mpsc::channel();
        let caller = Caller { callbacks, stop: stop.clone() };
        let builder = thread::Builder::new().stack_size(Engine::STACK_BYTES);
        let worker = builder.spawn_scoped(scope, move || work(&caller))?;
        let served = serve(py, received).inspect_err(|_| stop.raise());
        let result = py.detach(|| worker.join()).unwrap_or_else(|it| panic::resume_unwind(it));
        served.map(|()| result)
    })
}

fn serve(py: Python<'_>, mut callbacks: Receiver<Callback>) -> PyResult<()> {
    loop {
        let callbacks = &mut callbacks;
        match py.detach(move || callbacks.recv_timeout(SIGNAL_POLL)) {
            Ok(callback) => callback(py)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        py.check_signals()?;
    }
}
