//! The layers that an engine has taken from disk.

use std::path::Path;

use plyforge_search::endgame::Layer;

use super::file::Unchecked;
use super::{Table, TableError};
use crate::Game;

/// One table's sound layers, from 0. They are checked when first needed, a little at a time.
pub(crate) struct Shelf {
    table: Table,
    layers: Vec<Layer>,
    next: Option<Unchecked>,
    /// After a fault, which is told once, no more is loaded.
    is_closed: bool,
}

impl Shelf {
    /// An empty shelf, if the game has tables.
    pub fn new(folder: &Path, game: &Game) -> Option<Self> {
        let table = Table::new(folder, game).ok()?;
        Some(Self { table, layers: Vec::new(), next: None, is_closed: false })
    }

    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Loads the layers on disk up to `last`, for as long as `has_time`.
    pub fn load(&mut self, last: usize, has_time: impl Fn() -> bool) -> Result<(), String> {
        self.load_layers(last, has_time).map_err(|fault| {
            self.is_closed = true;
            let (name, stones) = (&self.table.name, self.layers.len());
            let stones = self.table.stones().unwrap_or(stones);
            format!("{fault}; to repair it: plyforge tables build {name} --stones {stones}")
        })
    }

    fn load_layers(&mut self, last: usize, has_time: impl Fn() -> bool) -> Result<(), TableError> {
        while !self.is_closed && self.layers.len() <= last && has_time() {
            let Some(mut next) = self.next.take() else {
                let stones = self.layers.len();
                if (stones..=last).all(|layer| !self.table.file(layer).path.exists()) {
                    break;
                }
                self.next = Some(self.table.file(stones).open()?);
                continue;
            };
            if next.advance() {
                self.next = Some(next);
            } else {
                self.layers.push(next.finish()?);
            }
        }
        Ok(())
    }
}
