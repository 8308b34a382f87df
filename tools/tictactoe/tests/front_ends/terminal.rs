//! The full-screen board, in a pseudo-terminal.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use pty_process::Size;
use pty_process::blocking::{Command, Pty, open};
use serde_json::json;
use tempfile::tempdir;

use crate::{BINARY, KillOnDrop, TIMEOUT, saved_game};

const ROWS: u16 = 24;
const COLUMNS: u16 = 80;

struct PseudoTerminal {
    _process: KillOnDrop,
    pty: Arc<Pty>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
}

impl PseudoTerminal {
    fn start(home: &Path, arguments: &str) -> Self {
        let (pty, pts) = open().unwrap();
        pty.resize(Size::new(ROWS, COLUMNS)).unwrap();
        let command = Command::new(BINARY).args(arguments.split(' ')).env_clear();
        let process = command.env("PLYFORGE_HOME", home).env("TERM", "xterm").spawn(pts).unwrap();
        let (pty, (sender, output)) = (Arc::new(pty), channel());
        let reader = pty.clone();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = (&*reader).read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let emulator = vt100::Parser::new(ROWS, COLUMNS, 0);
        Self { _process: KillOnDrop(process), pty, output, emulator }
    }

    /// Types `keys`, and waits until the screen shows `text`.
    fn expect(&mut self, keys: &str, text: &str) {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        loop {
            let screen = self.emulator.screen().contents();
            if screen.contains(text) {
                return;
            }
            let bytes = self.output.recv_timeout(TIMEOUT);
            self.emulator.process(&bytes.unwrap_or_else(|_| panic!("no `{text}` in\n{screen}")));
        }
    }
}

#[test]
fn it_is_chosen_from_the_menu_and_played_to_the_end() {
    let home = tempdir().unwrap();
    let mut terminal = PseudoTerminal::start(home.path(), "play --manual --threads 1 --hash 1");
    terminal.expect("", "Tic-tac-toe");
    // Up wraps round to the last game, and the cursor starts in the centre.
    terminal.expect("\x1b[A\r", "X to move");
    terminal.expect("\r", "X plays b2");
    terminal.expect("b1\ra1\rc3\ra2\ra3\rc2\r", "X has won");
    assert_eq!(saved_game(home.path())["result"], "p1");
}

#[test]
fn a_swap_is_offered_and_leaves_the_marks_as_they_were() {
    let home = tempdir().unwrap();
    let arguments = "play tic-tac-toe:opening=swap b2 --manual --threads 1 --hash 1";
    let mut terminal = PseudoTerminal::start(home.path(), arguments);
    terminal.expect("", "or swap sides");
    terminal.expect("swap\r", "O swaps sides");
    terminal.expect("a1\r", "O plays a1");
    terminal.expect("", "| X |");
    assert_eq!(saved_game(home.path())["moves"], json!(["b2", "swap", "a1"]));
}

#[test]
fn an_offer_is_typed_and_answered() {
    let home = tempdir().unwrap();
    let arguments = "play tic-tac-toe:opening=offer --manual --threads 1 --hash 1";
    let mut terminal = PseudoTerminal::start(home.path(), arguments);
    terminal.expect("", "Offer two squares");
    terminal.expect("b2+a1\r", "X offers a1+b2");
    terminal.expect("a1\r", "O plays a1");
    assert_eq!(saved_game(home.path())["moves"], json!(["a1+b2", "a1"]));
}
