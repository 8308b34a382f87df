//! The weights that a game evaluates with.

use std::any::Any;
use std::sync::Arc;

/// A game's network, of a type that only that game knows. Cheap to clone.
#[derive(Clone, Debug)]
pub struct EvalWeights(Option<Arc<dyn Any + Send + Sync>>);

impl EvalWeights {
    /// Stands for whatever each game is built with.
    pub const EMBEDDED: Self = Self(None);

    /// A network to use in place of the embedded one of its type.
    pub fn new<T: Any + Send + Sync>(network: Arc<T>) -> Self {
        Self(Some(network))
    }

    /// The network, if it is not the embedded one.
    pub fn get<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.0.clone()?.downcast().ok()
    }
}
