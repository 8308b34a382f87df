//! What the training loop asks of a game.

use bytemuck::Pod;
use fastrand::Rng;
use plyforge_search::framing::BinaryFormat;

/// A model that learns one game from its own play.
pub trait Learner: Sized {
    /// Marks the stored model. Raise the version when it or a sample changes.
    const FORMAT: BinaryFormat;
    /// The generations in the replay window: the latest and those just before it.
    const REPLAY_WINDOW: u32 = 3;
    /// The games in one file, which is the most that a killed thread loses.
    const BATCH_GAMES: u32 = 500;
    /// A position with its label.
    type Sample: Pod + Send;
    /// The model in the form that plays: quantised, or with its tables built.
    type Actor: Sync;

    /// A randomly initialised model.
    fn new(rng: &mut Rng) -> Self;

    /// Everything that fitting changes.
    fn parameters(&mut self) -> Vec<&mut [f32]>;

    fn actor(&self) -> Self::Actor;

    /// Plays games. `done` is the fraction of the run that is finished.
    fn play(actor: &Self::Actor, games: u32, done: f32, rng: &mut Rng) -> Vec<Self::Sample>;

    /// Fits to shuffled samples, while the finished fraction goes from `done[0]` to `done[1]`.
    fn fit(&mut self, samples: &[Self::Sample], done: [f32; 2]);

    /// The phase of the game that a sample is from, and the actor's error on it.
    fn error(actor: &Self::Actor, sample: &Self::Sample) -> (usize, f64);
}
