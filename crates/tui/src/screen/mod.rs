//! The full-screen board.

mod board;
mod canvas;
mod grid;
mod help;
mod menu;
mod page;
mod panel;
mod pits;
mod table;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;

use std::time::{Duration, Instant};

use menu::{Menu, Pick};
use table::Table;
pub use terminal::hold_warning;
use terminal::{Input, Screen};
use theme::Theme;

use crate::sitting::{Plan, Sitting};

/// How often the screen is redrawn while an engine thinks.
const TICK: Duration = Duration::from_millis(40);
/// How often an idle screen looks for a signal to end.
const IDLE_TICK: Duration = Duration::from_millis(250);

/// Plays `sitting`, or else the game that is picked from a menu, and returns it as it ended.
/// Once the terminal is restored, `tell` is given each warning that came up.
pub fn run(
    plan: Plan,
    sitting: Option<Sitting>,
    tell: impl Fn(&str),
) -> Result<Option<Sitting>, String> {
    let theme = Theme::detect(|name| std::env::var(name).ok());
    let mut screen = Screen::open()?;
    let sitting = match sitting {
        None => choose(&mut screen, Menu::new(plan, theme))?,
        given => given,
    };
    let Some(mut table) = sitting.map(|sitting| Table::new(sitting, theme)) else {
        return Ok(None);
    };
    let played = play(&mut screen, &mut table);
    drop(screen);
    table.warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));
    played.map(|()| Some(table.sitting))
}

fn choose(screen: &mut Screen, mut menu: Menu) -> Result<Option<Sitting>, String> {
    loop {
        screen.draw(|buffer| menu.draw(buffer))?;
        match screen.input(IDLE_TICK)? {
            Input::Event(event) => match menu.handle(&event) {
                Some(Pick::Game(sitting)) => return Ok(Some(*sitting)),
                Some(Pick::Quit) => return Ok(None),
                None => {}
            },
            Input::End => return Ok(None),
            Input::Nothing => {}
        }
    }
}

fn play(screen: &mut Screen, table: &mut Table) -> Result<(), String> {
    let mut is_stale = true;
    while !table.is_done {
        is_stale |= table.sitting.is_busy();
        table.advance(Instant::now())?;
        terminal::held_warnings().into_iter().for_each(|warning| table.warn(warning));
        if is_stale {
            screen.draw(|buffer| table.draw(buffer))?;
        }
        is_stale = match screen.input(if table.sitting.is_busy() { TICK } else { IDLE_TICK })? {
            Input::Event(event) => {
                table.handle(&event);
                true
            }
            Input::End => break,
            Input::Nothing => false,
        };
    }
    Ok(())
}
