//! Taking the terminal over, and giving it back however the program ends.

use std::io::{self, Stdout};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEventKind, KeyModifiers,
    MouseEventKind,
};
use ratatui::crossterm::execute;
use ratatui::crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::layout::{Position, Rect};
use signal_hook::consts::{SIGINT, SIGTERM};

/// Why the terminal is no longer ours, when it was restored from another thread.
const PANICKED: &str = "the engine has failed; --resume takes the game up again";

/// `Some` while the terminal is taken over, with the warnings that could not be printed.
static HELD: Mutex<Option<Vec<String>>> = Mutex::new(None);

fn held() -> MutexGuard<'static, Option<Vec<String>>> {
    HELD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Passes a warning to the full screen, which printing would spoil. False if there is no screen.
pub fn hold_warning(text: &str) -> bool {
    held().as_mut().map(|warnings| warnings.push(text.to_owned())).is_some()
}

pub fn held_warnings() -> Vec<String> {
    held().as_mut().map(std::mem::take).unwrap_or_default()
}

/// The terminal, until this is dropped.
pub struct Screen {
    terminal: Terminal<CrosstermBackend<Stdout>>,
    is_signalled: Arc<AtomicBool>,
}

pub enum TerminalInput {
    Event(Event),
    Nothing,
    /// Ctrl-C, or a signal to end.
    End,
}

fn failure(error: io::Error) -> String {
    format!("cannot use the terminal: {error}; try --plain")
}

fn take_over() -> io::Result<()> {
    enable_raw_mode()?;
    *held() = Some(Vec::new());
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture).inspect_err(|_| restore())
}

fn restore() {
    if held().take().is_some() {
        // If the terminal has gone, there is nothing to restore.
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
        let _ = disable_raw_mode();
    }
}

impl Screen {
    pub fn open() -> Result<Self, String> {
        static HOOK: Once = Once::new();
        // Before the panic's message, which would vanish with the screen.
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        let is_signalled = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, is_signalled.clone()).map_err(failure)?;
        }
        let terminal = Terminal::new(CrosstermBackend::new(io::stdout())).map_err(failure)?;
        take_over().map_err(failure)?;
        Ok(Self { terminal, is_signalled })
    }

    /// `paint` says where the text cursor belongs, if it is to be seen.
    pub fn draw(
        &mut self,
        paint: impl FnOnce(&mut Buffer) -> Option<Position>,
    ) -> Result<(), String> {
        held().as_ref().ok_or(PANICKED)?;
        let drawn = self.terminal.draw(|frame| {
            if let Some(cursor) = paint(frame.buffer_mut()) {
                frame.set_cursor_position(cursor);
            }
        });
        drawn.map(drop).map_err(failure)
    }

    /// Waits at most this long for a key, a click or a new size.
    pub fn input(&mut self, wait: Duration) -> Result<TerminalInput, String> {
        held().as_ref().ok_or(PANICKED)?;
        self.read(wait).map_err(failure)
    }

    fn read(&mut self, wait: Duration) -> io::Result<TerminalInput> {
        if self.is_signalled.load(Relaxed) {
            return Ok(TerminalInput::End);
        } else if !event::poll(wait)? {
            return Ok(TerminalInput::Nothing);
        }
        Ok(match event::read()? {
            Event::Key(key) if key.kind == KeyEventKind::Release => TerminalInput::Nothing,
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => TerminalInput::Nothing,
            Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => match key.code {
                KeyCode::Char('c' | 'd') => TerminalInput::End,
                KeyCode::Char('l') => self.refresh()?,
                #[cfg(unix)]
                KeyCode::Char('z') => {
                    restore();
                    signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
                    take_over()?;
                    self.refresh()?
                }
                // What some terminals send for these keys, and what a pasted line ends in.
                KeyCode::Char('h') => TerminalInput::Event(Event::Key(KeyCode::Backspace.into())),
                KeyCode::Char('j') => TerminalInput::Event(Event::Key(KeyCode::Enter.into())),
                KeyCode::Char(_) => TerminalInput::Nothing,
                _ => TerminalInput::Event(Event::Key(key)),
            },
            event => TerminalInput::Event(event),
        })
    }

    /// Has all of the screen drawn anew.
    fn refresh(&mut self) -> io::Result<TerminalInput> {
        let size = self.terminal.size()?;
        self.terminal.resize(Rect::from((Position::ORIGIN, size)))?;
        Ok(TerminalInput::Event(Event::Resize(size.width, size.height)))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}
