//! The Go Text Protocol, version 2, as Reversi programs speak it.

mod clocks;

use std::cmp::Ordering;

use plyforge::view::Cell;
use plyforge::{Limits, Player, Position};
use plyforge_game::text::excerpt;

use super::arguments::read_number;
use super::config::{NAME, VERSION};
use super::host::{EngineHost, LineAction};
use super::line_writer::LineWriter;
use super::passes::{is_pass, play_as, turn_of};
use clocks::GtpClocks;

const GAME_ID: &str = "Othello";

type GtpReply = Result<String, String>;
type GtpHandler = fn(&mut GtpEngine<'_>, &[&str]) -> GtpReply;

/// Each command, with the number of its arguments.
const COMMANDS: [(&str, usize, GtpHandler); 26] = [
    ("protocol_version", 0, |_, _| Ok("2".into())),
    ("name", 0, |_, _| Ok(NAME.into())),
    ("version", 0, |_, _| Ok(VERSION.into())),
    ("known_command", 1, |_, name| Ok(find(name[0]).is_some().to_string())),
    ("list_commands", 0, |_, _| Ok(list_commands())),
    ("quit", 0, |gtp, _| gtp.quit()),
    ("boardsize", 1, |gtp, size| gtp.resize(size[0])),
    ("clear_board", 0, |gtp, _| gtp.clear()),
    ("komi", 1, |_, komi| read_number::<f64>("komi", komi[0]).map(|_| String::new())),
    ("play", 2, |gtp, words| gtp.play(read_colour(words[0])?, words[1])),
    ("genmove", 1, |gtp, colour| gtp.generate(read_colour(colour[0])?)),
    ("reg_genmove", 1, |gtp, colour| gtp.choose(read_colour(colour[0])?)),
    ("undo", 0, |gtp, _| gtp.undo()),
    ("showboard", 0, |gtp, _| Ok(draw(&gtp.position))),
    ("final_score", 0, |gtp, _| margin(&gtp.position).ok_or_else(|| "cannot score".into())),
    ("time_settings", 3, |gtp, words| gtp.clocks.set(words).map(|()| String::new())),
    ("time_left", 3, |gtp, words| gtp.note_time(words)),
    ("list_games", 0, |_, _| Ok(GAME_ID.into())),
    ("set_game", 1, |gtp, name| gtp.set_game(name[0])),
    // GoGui sends `# interrupt` only to an engine that lists this.
    ("gogui-interrupt", 0, |_, _| Ok(String::new())),
    ("gogui-rules_game_id", 0, |_, _| Ok(GAME_ID.into())),
    ("gogui-rules_board_size", 0, |gtp, _| Ok(rows(&gtp.position).len().to_string())),
    ("gogui-rules_board", 0, |gtp, _| Ok(gogui_board(&gtp.position))),
    ("gogui-rules_legal_moves", 0, |gtp, _| Ok(gogui_moves(&gtp.position))),
    ("gogui-rules_side_to_move", 0, |gtp, _| Ok(gtp.side_to_move())),
    ("gogui-rules_final_result", 0, |gtp, _| {
        Ok(margin(&gtp.position).unwrap_or_else(|| "The game is not over.".into()))
    }),
];

fn find(name: &str) -> Option<(usize, GtpHandler)> {
    let (_, count, handler) = COMMANDS.iter().find(|it| it.0.eq_ignore_ascii_case(name))?;
    Some((*count, *handler))
}

fn list_commands() -> String {
    COMMANDS.map(|command| command.0).join("\n")
}

struct GtpEngine<'a> {
    host: &'a mut EngineHost,
    position: Position,
    /// The ply before each move that `undo` can take back, with any pass that it implied.
    undo_plies: Vec<usize>,
    clocks: GtpClocks,
    has_quit: bool,
}

pub fn run(host: &mut EngineHost) {
    host.may_warm = true;
    let (position, clocks) = (host.slot.game().start(), GtpClocks::default());
    let mut gtp = GtpEngine { host, position, undo_plies: Vec::new(), clocks, has_quit: false };
    while !gtp.has_quit
        && let Some(line) = gtp.host.next_line()
    {
        match line {
            Ok(line) => gtp.answer(&line),
            Err(error) => gtp.reply("", Err(error.to_string())),
        }
    }
}

/// GoGui's way to end a search. To GTP itself it is a comment.
fn on_line(line: &str, _: &mut LineWriter) -> LineAction {
    if line == "# interrupt" { LineAction::Stop } else { LineAction::Defer }
}

impl GtpEngine<'_> {
    fn answer(&mut self, line: &str) {
        let line = line.split('#').next().unwrap_or(line);
        let line = line.replace(|it: char| it.is_control() && it != '\t', "");
        let words: Vec<&str> = line.split_whitespace().collect();
        let (id, words) = match &words[..] {
            [] => return,
            [id, words @ ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, words),
            words => ("", words),
        };
        let reply = match words.first().and_then(|name| find(name)) {
            None => Err("unknown command".into()),
            Some((count, handler)) if words.len() == count + 1 => handler(self, &words[1..]),
            Some((count, _)) => Err(format!("syntax error: the number of arguments is {count}")),
        };
        self.reply(id, reply);
    }

    fn reply(&mut self, id: &str, reply: GtpReply) {
        let (mark, text) = reply.map_or_else(|reason| ('?', reason), |text| ('=', text));
        // Some controllers look for the space even when nothing follows it.
        self.host.out.line(format_args!("{mark}{id} {text}\n"));
    }

    fn quit(&mut self) -> GtpReply {
        self.has_quit = true;
        Ok(String::new())
    }

    fn resize(&mut self, size: &str) -> GtpReply {
        if size.parse() == Ok(rows(&self.position).len()) {
            self.clear()
        } else {
            Err("unacceptable size".into())
        }
    }

    fn set_game(&mut self, name: &str) -> GtpReply {
        match name.parse() {
            Ok(game) if *self.position.game() == game => self.clear(),
            _ => Err("unsupported game".into()),
        }
    }

    fn clear(&mut self) -> GtpReply {
        self.position = self.position.game().start();
        self.undo_plies.clear();
        self.clocks.restart();
        self.host.slot.forget();
        Ok(String::new())
    }

    fn play(&mut self, player: Player, mv: &str) -> GtpReply {
        let ply = self.position.ply();
        play_as(&mut self.position, player, mv).map_err(|why| format!("illegal move: {why}"))?;
        self.undo_plies.push(ply);
        Ok(String::new())
    }

    fn undo(&mut self) -> GtpReply {
        let ply = self.undo_plies.pop().ok_or("cannot undo")?;
        while self.position.ply() > ply {
            self.position.undo();
        }
        Ok(String::new())
    }

    fn choose(&mut self, player: Player) -> GtpReply {
        let position = turn_of(&self.position, player)?;
        let limits = Limits::default().with_time(self.clocks.allot(player));
        let task = self.host.task(&position, limits).shortened_if_forced();
        let analysis = self.host.search(task, on_line, |_, _| {}).analysis;
        Ok(analysis.best().map_or("pass", String::as_str).to_owned())
    }

    fn generate(&mut self, player: Player) -> GtpReply {
        let asked = self.host.since();
        let mv = self.choose(player)?;
        self.play(player, &mv)?;
        self.clocks.spend(player, asked.elapsed());
        Ok(mv)
    }

    fn note_time(&mut self, words: &[&str]) -> GtpReply {
        self.clocks.set_left(read_colour(words[0])?, words[1], words[2])?;
        Ok(String::new())
    }

    fn side_to_move(&self) -> String {
        self.position.game().side(self.position.viewpoint()).to_ascii_lowercase()
    }
}

fn read_colour(text: &str) -> Result<Player, String> {
    match text.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Player::First),
        "w" | "white" => Ok(Player::Second),
        _ => Err(format!("syntax error: `{}` is not black or white", excerpt(text))),
    }
}

/// The result of a finished game, with the empty squares going to the winner.
fn margin(position: &Position) -> Option<String> {
    position.result()?;
    let [black, white] = position.score()?.counts;
    let margin = rows(position).len().pow(2) as u32 - 2 * black.min(white);
    Some(match black.cmp(&white) {
        Ordering::Greater => format!("B+{margin}"),
        Ordering::Less => format!("W+{margin}"),
        Ordering::Equal => "0".into(),
    })
}

/// The owner of each square, from row 1.
fn rows(position: &Position) -> Vec<Vec<Option<Player>>> {
    let Some(grid) = position.grid() else { return Vec::new() };
    let side = grid.axes.as_ref().map_or(0, |axes| axes.rows.len() as i32);
    (0..side).rev().map(|y| (0..side).map(|x| grid.at(Cell { x, y })).collect()).collect()
}

fn write_row(row: &[Option<Player>], empty: &str) -> String {
    let mark = |owner: &Option<Player>| owner.map_or(empty, |it| ["X", "O"][it.index()]);
    row.iter().map(mark).collect::<Vec<_>>().join(" ")
}

fn draw(position: &Position) -> String {
    let rows = (1..).zip(rows(position));
    let rows: String =
        rows.map(|(number, row)| format!("\n{number} {}", write_row(&row, "-"))).collect();
    format!("\n  a b c d e f g h{rows}")
}

/// GoGui numbers its rows from the bottom, as in Go, and reads the top one first.
fn gogui_board(position: &Position) -> String {
    let rows = rows(position).into_iter().rev().map(|row| write_row(&row, "."));
    rows.collect::<Vec<_>>().join("\n")
}

/// GoGui looks for points in upper case and for `pass` in lower case.
fn gogui_moves(position: &Position) -> String {
    let write = |mv: String| if is_pass(&mv) { mv } else { mv.to_ascii_uppercase() };
    position.nearby_moves().into_iter().map(write).collect::<Vec<_>>().join(" ")
}
