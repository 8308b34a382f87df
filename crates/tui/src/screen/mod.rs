//! The full-screen board.

mod board;
mod canvas;
mod game;
mod grid;
mod help;
mod layout;
mod menu;
mod panel;
mod pits;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;

use std::time::{Duration, Instant};

use game::GameScreen;
use menu::{Menu, MenuOutcome};
pub use terminal::hold_warning;
use terminal::{Screen, TerminalInput};
use theme::Theme;

use crate::controller::{Controller, PlayOptions};

/// How often the screen is redrawn while an engine thinks.
const TICK: Duration = Duration::from_millis(40);
/// How often an idle screen is redrawn, and looks for a signal to end.
const IDLE_TICK: Duration = Duration::from_millis(250);

/// Plays `controller`, or else the game that is picked from a menu, and returns it as it ended.
/// Once the terminal is restored, `tell` is given each warning that came up.
pub fn run(
    options: PlayOptions,
    controller: Option<Controller>,
    tell: impl Fn(&str),
) -> Result<Option<Controller>, String> {
    let theme = Theme::detect(|name| std::env::var(name).ok());
    let mut screen = Screen::open()?;
    let controller = match controller {
        None => choose(&mut screen, Menu::new(options, theme))?,
        given => given,
    };
    let Some(mut view) = controller.map(|controller| GameScreen::new(controller, theme)) else {
        return Ok(None);
    };
    let played = play(&mut screen, &mut view);
    drop(screen);
    view.controller.close();
    view.warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));
    played.map(|()| Some(view.controller))
}

fn choose(screen: &mut Screen, mut menu: Menu) -> Result<Option<Controller>, String> {
    loop {
        screen.draw(|buffer| menu.draw(buffer))?;
        match screen.input(IDLE_TICK)? {
            TerminalInput::Event(event) => match menu.handle(&event) {
                Some(MenuOutcome::Game(controller)) => return Ok(Some(*controller)),
                Some(MenuOutcome::Quit) => return Ok(None),
                None => {}
            },
            TerminalInput::End => return Ok(None),
            TerminalInput::Nothing => {}
        }
    }
}

fn play(screen: &mut Screen, view: &mut GameScreen) -> Result<(), String> {
    while !view.is_done {
        view.advance(Instant::now())?;
        terminal::held_warnings().into_iter().for_each(|warning| view.warn(warning));
        // A clock or another board may have changed it. Only the cells that differ are sent.
        screen.draw(|buffer| view.draw(buffer))?;
        match screen.input(if view.controller.is_busy() { TICK } else { IDLE_TICK })? {
            TerminalInput::Event(event) => view.handle(&event),
            TerminalInput::End => break,
            TerminalInput::Nothing => {}
        }
    }
    Ok(())
}
