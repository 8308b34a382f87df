//! The Go Text Protocol, version 2, as Reversi programs speak it.

mod timing;

use std::cmp::Ordering;

use plyforge::{Limits, Player, Position};
use plyforge_game::text::excerpt;

use super::output::Output;
use super::passes::{play_as, turn_of};
use super::session::{Heed, Session};
use super::{NAME, VERSION, read_number};
use timing::Timing;

const GAME_ID: &str = "Othello";
const SIDE: usize = 8;

type Reply = Result<String, String>;
type Handler = fn(&mut Gtp<'_>, &[&str]) -> Reply;

/// Each command, with the number of its arguments.
const COMMANDS: [(&str, usize, Handler); 25] = [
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
    ("time_settings", 3, |gtp, words| gtp.timing.set(words).map(|()| String::new())),
    ("time_left", 3, |gtp, words| gtp.note_time(words)),
    ("list_games", 0, |_, _| Ok(GAME_ID.into())),
    ("set_game", 1, |gtp, name| gtp.set_game(name[0])),
    ("gogui-rules_game_id", 0, |_, _| Ok(GAME_ID.into())),
    ("gogui-rules_board_size", 0, |_, _| Ok(SIDE.to_string())),
    ("gogui-rules_board", 0, |gtp, _| Ok(draw(&gtp.position))),
    ("gogui-rules_legal_moves", 0, |gtp, _| Ok(gtp.position.nearby_moves().join(" "))),
    ("gogui-rules_side_to_move", 0, |gtp, _| Ok(gtp.side_to_move())),
    ("gogui-rules_final_result", 0, |gtp, _| {
        Ok(margin(&gtp.position).unwrap_or_else(|| "The game is not over.".into()))
    }),
];

fn find(name: &str) -> Option<(usize, Handler)> {
    let (_, count, handler) = COMMANDS.iter().find(|it| it.0.eq_ignore_ascii_case(name))?;
    Some((*count, *handler))
}

fn list_commands() -> String {
    COMMANDS.map(|command| command.0).join("\n")
}

struct Gtp<'a> {
    session: &'a mut Session,
    position: Position,
    /// The ply before each move that `undo` can take back, with any pass that it implied.
    undo_plies: Vec<usize>,
    timing: Timing,
    has_quit: bool,
}

pub fn speak(session: &mut Session) {
    session.may_warm = true;
    let (position, timing) = (session.seat.game().start(), Timing::default());
    let mut gtp = Gtp { session, position, undo_plies: Vec::new(), timing, has_quit: false };
    while !gtp.has_quit
        && let Some(line) = gtp.session.next_line()
    {
        match line {
            Ok(line) => gtp.answer(&line),
            Err(error) => gtp.reply("", Err(error.to_string())),
        }
    }
}

/// GoGui's way to end a search. To GTP itself it is a comment.
fn hear(line: &str, _: &mut Output) -> Heed {
    if line == "# interrupt" { Heed::Stop } else { Heed::Later }
}

impl Gtp<'_> {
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

    fn reply(&mut self, id: &str, reply: Reply) {
        let (mark, text) = reply.map_or_else(|reason| ('?', reason), |text| ('=', text));
        // Some controllers look for the space even when nothing follows it.
        self.session.out.line(format_args!("{mark}{id} {text}\n"));
    }

    fn quit(&mut self) -> Reply {
        self.has_quit = true;
        Ok(String::new())
    }

    fn resize(&mut self, size: &str) -> Reply {
        if size.parse() == Ok(SIDE) { self.clear() } else { Err("unacceptable size".into()) }
    }

    fn set_game(&mut self, name: &str) -> Reply {
        match name.parse() {
            Ok(game) if *self.position.game() == game => self.clear(),
            _ => Err("unsupported game".into()),
        }
    }

    fn clear(&mut self) -> Reply {
        self.position = self.position.game().start();
        self.undo_plies.clear();
        self.timing.restart();
        self.session.seat.forget();
        Ok(String::new())
    }

    fn play(&mut self, player: Player, mv: &str) -> Reply {
        let ply = self.position.ply();
        play_as(&mut self.position, player, mv).map_err(|why| format!("illegal move: {why}"))?;
        self.undo_plies.push(ply);
        Ok(String::new())
    }

    fn undo(&mut self) -> Reply {
        let ply = self.undo_plies.pop().ok_or("cannot undo")?;
        while self.position.ply() > ply {
            self.position.undo();
        }
        Ok(String::new())
    }

    fn choose(&mut self, player: Player) -> Reply {
        let position = turn_of(&self.position, player)?;
        let limits = Limits::default().with_time(self.timing.allot(player));
        let job = self.session.job(&position, limits).hurried_if_forced();
        let analysis = self.session.search(job, hear, |_, _| {}).analysis;
        Ok(analysis.best().map_or("pass", String::as_str).to_owned())
    }

    fn generate(&mut self, player: Player) -> Reply {
        let asked = self.session.since();
        let mv = self.choose(player)?;
        self.play(player, &mv)?;
        self.timing.spend(player, asked.elapsed());
        Ok(mv)
    }

    fn note_time(&mut self, words: &[&str]) -> Reply {
        self.timing.set_left(read_colour(words[0])?, words[1], words[2])?;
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
    let margin = (SIDE * SIDE) as u32 - 2 * black.min(white);
    Some(match black.cmp(&white) {
        Ordering::Greater => format!("B+{margin}"),
        Ordering::Less => format!("W+{margin}"),
        Ordering::Equal => "0".into(),
    })
}

fn draw(position: &Position) -> String {
    let squares: Vec<String> = position.setup().chars().map(String::from).collect();
    let rows = (1..).zip(squares.chunks_exact(SIDE));
    let rows: String = rows.map(|(number, row)| format!("\n{number} {}", row.join(" "))).collect();
    format!("\n  a b c d e f g h{rows}")
}
