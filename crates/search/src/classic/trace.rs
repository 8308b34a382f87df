//! The search tree as indented text.

use super::traits::INFINITY;
use plyforge_game::text::Notation;

pub(super) struct Trace<'a> {
    output: Option<&'a mut dyn FnMut(&str)>,
    indent: usize,
    /// The move just entered. It is held back so that a leaf and its value share a line.
    pending: Option<String>,
}

impl<'a> Trace<'a> {
    pub fn new(output: Option<&'a mut dyn FnMut(&str)>) -> Self {
        Self { output, indent: 0, pending: None }
    }

    pub fn begin(&mut self, depth: u32) {
        self.print(0, &format!("depth {depth}"));
    }

    #[inline]
    pub fn enter<G: Notation>(
        &mut self,
        position: &G,
        mv: G::Move,
        is_max: bool,
        window: (i32, i32),
    ) {
        if self.output.is_none() {
            return;
        }
        if let Some(parent) = self.pending.take() {
            self.print(self.indent, &parent);
        }
        let (player, mv) = (if is_max { "max" } else { "min" }, position.write_move(mv));
        self.pending = Some(format!("{player} {mv} ({}, {})", number(window.0), number(window.1)));
        self.indent += 1;
    }

    #[inline]
    pub fn leave<G: Notation>(
        &mut self,
        position: &G,
        mv: G::Move,
        value: i32,
        window: (i32, i32),
    ) {
        if self.output.is_none() {
            return;
        }
        let line = match self.pending.take() {
            Some(leaf) => format!("{leaf} = {value}"),
            None if value <= window.0 => format!("{} <= {value}", position.write_move(mv)),
            None if value >= window.1 => format!("{} >= {value}", position.write_move(mv)),
            None => format!("{} = {value}", position.write_move(mv)),
        };
        self.print(self.indent, &line);
        self.indent -= 1;
    }

    #[inline]
    pub fn cut<G: Notation>(
        &mut self,
        position: &G,
        is_max: bool,
        window: (i32, i32),
        rest: &[G::Move],
    ) {
        if self.output.is_none() || rest.is_empty() {
            return;
        }
        let (alpha, beta) = window;
        let reason = if is_max {
            format!("beta cut-off: {alpha} >= {beta}")
        } else {
            format!("alpha cut-off: {beta} <= {alpha}")
        };
        let rest: Vec<String> = rest.iter().map(|&mv| position.write_move(mv)).collect();
        self.print(self.indent + 1, &format!("{reason}; skips {}", rest.join(" ")));
    }

    fn print(&mut self, indent: usize, text: &str) {
        if let Some(output) = &mut self.output {
            output(&format!("{}{text}", "  ".repeat(indent)));
        }
    }
}

fn number(value: i32) -> String {
    match value {
        INFINITY => "inf".to_owned(),
        _ if value == -INFINITY => "-inf".to_owned(),
        _ => value.to_string(),
    }
}
