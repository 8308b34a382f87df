//! The Gomocup (Piskvork) protocol, with Yixin-Board's commands for analysis.

mod board;
mod detail;
mod info;
mod swap2;

use plyforge::{Analysis, Limits};
use plyforge_game::text::excerpt;

use super::output::Output;
use super::session::{Found, Heed, Job, Session};
use super::{AUTHOR, NAME, VERSION, read_number, split_command, with_keys};
use crate::Point;
use board::{Board, Listing, Purpose};
use info::Info;

/// The base-2 logarithm of the most kilobytes that Yixin-Board is to offer for the table.
const MAX_HASH_LOG_KB: u32 = 24;
/// The most threads that Yixin-Board is to offer, which any machine accepts.
const MAX_THREADS: u32 = 64;

type Done = Result<(), String>;
type Handler = fn(&mut Brain<'_>, &str) -> Done;

/// What a command does with the rest of its line.
fn handler(command: &str) -> Option<Handler> {
    Some(match command {
        "start" | "rectstart" => |brain, size| brain.start(size),
        "restart" => |brain, _| brain.reset(brain.board()?.cleared()),
        "begin" => |brain, _| brain.begin(),
        "turn" => |brain, point| brain.think(brain.board()?.with_move(point)?, 1),
        "board" => |brain, rest| brain.open(Purpose::Move, rest),
        "yxboard" => |brain, rest| brain.open(Purpose::Set, rest),
        "swap2board" => |brain, rest| brain.open(Purpose::Swap2, rest),
        "takeback" => |brain, point| brain.accept(brain.board()?.without(point)?, "OK"),
        "play" => |brain, point| brain.play(point),
        "info" => |brain, rest| brain.note(rest),
        "about" => |brain, _| brain.about(),
        "yxnbest" => |brain, count| brain.think(brain.board()?.clone(), read_lines(count)?),
        "yxsearchdefend" => |brain, _| brain.think(brain.board()?.clone(), usize::MAX),
        "yxshowforbid" => |brain, _| brain.show_fouls(),
        "yxshowinfo" => |brain, _| brain.show_maxima(),
        "yxhashclear" => |brain, _| brain.forget(),
        "yxstop" | "stop" => |_, _| Ok(()),
        _ => return None,
    })
}

struct Brain<'a> {
    session: &'a mut Session,
    info: Info,
    board: Option<Board>,
    /// The stones of a command that has not had its `DONE` yet.
    listing: Option<Listing>,
    /// Whether points and a `done` may follow that belong to an unknown command.
    is_skipping: bool,
}

pub fn speak(session: &mut Session) {
    let info = Info::new(&session.seat);
    let mut brain = Brain { session, info, board: None, listing: None, is_skipping: false };
    while let Some(line) = brain.session.next_line() {
        let done = match (line, &mut brain.listing) {
            (Ok(line), _) if split_command(&line).0 == "end" => return,
            (Ok(line), _) => brain.obey(&line),
            (Err(error), Some(listing)) => {
                listing.spoil(error.to_string());
                Ok(())
            }
            (Err(error), None) => Err(error.to_string()),
        };
        if let Err(reason) = done {
            brain.session.out.line(format_args!("ERROR {reason}"));
        }
    }
}

fn read_lines(text: &str) -> Result<usize, String> {
    read_number::<std::num::NonZero<usize>>("the number of moves", text).map(usize::from)
}

fn hear(line: &str, _: &mut Output) -> Heed {
    match split_command(line).0.as_str() {
        "yxstop" | "stop" => Heed::Stop,
        "end" => Heed::Quit,
        _ => Heed::Later,
    }
}

impl Brain<'_> {
    fn obey(&mut self, line: &str) -> Done {
        let (command, rest) = split_command(line);
        let was_skipping = std::mem::take(&mut self.is_skipping);
        match (handler(&command), &mut self.listing) {
            (Some(handler), listing) => {
                if listing.take_if(|_| command != "info").is_some() {
                    self.session.out.line("ERROR the list of stones has no DONE");
                }
                return handler(self, rest);
            }
            (None, Some(_)) if command == "done" => return self.close(),
            (None, Some(listing)) => listing.add(line),
            _ if was_skipping && command == "done" => {}
            _ if was_skipping && line.starts_with(|first: char| first.is_ascii_digit()) => {
                self.is_skipping = true;
            }
            _ => {
                self.is_skipping = command.starts_with("yx");
                self.session.out.line(format_args!("UNKNOWN command `{}`", excerpt(&command)));
            }
        }
        Ok(())
    }

    fn board(&self) -> Result<&Board, String> {
        self.board.as_ref().ok_or_else(|| "there is no board yet; send START first".into())
    }

    fn accept(&mut self, board: Board, reply: impl std::fmt::Display) -> Done {
        self.board = Some(board);
        self.session.out.line(reply);
        Ok(())
    }

    fn start(&mut self, size: &str) -> Done {
        let sides: Vec<&str> = size.split([',', ' ']).filter(|side| !side.is_empty()).collect();
        let (&[width @ height] | &[width, height]) = &sides[..] else {
            return Err("write START SIZE or RECTSTART WIDTH,HEIGHT".into());
        };
        let [width, height] = [width, height].map(|side| read_number::<u32>("the size", side));
        let size = format!("{}x{}", width?, height?);
        let game = with_keys(self.session.seat.game(), &[("size", size)])
            .map_err(|_| "unsupported size; each side is 5 to 26")?;
        let board = Board::empty(&game).ok_or("the board has no edges")?;
        self.session.seat.expect(&game);
        self.reset(board)
    }

    fn reset(&mut self, board: Board) -> Done {
        self.info.new_game();
        self.session.seat.forget();
        self.accept(board, "OK")
    }

    fn begin(&mut self) -> Done {
        match self.board()? {
            board if board.stone_count() == 0 => self.think(board.clone(), 1),
            _ => Err("the game has begun; send RESTART first".into()),
        }
    }

    fn play(&mut self, text: &str) -> Done {
        self.accept(self.board()?.with_move(text)?, text.parse::<Point>()?)
    }

    fn note(&mut self, text: &str) -> Done {
        self.info.note(text, self.session);
        Ok(())
    }

    fn forget(&mut self) -> Done {
        self.session.seat.forget();
        Ok(())
    }

    fn about(&mut self) -> Done {
        let about = format_args!(r#"name="{NAME}", version="{VERSION}", author="{AUTHOR}""#);
        self.session.out.line(about);
        Ok(())
    }

    fn show_maxima(&mut self) -> Done {
        self.session.out.line(format_args!("MESSAGE INFO MAX_THREAD_NUM {MAX_THREADS}"));
        self.session.out.line(format_args!("MESSAGE INFO MAX_HASH_SIZE {MAX_HASH_LOG_KB}"));
        Ok(())
    }

    fn show_fouls(&mut self) -> Done {
        let board = self.board()?;
        let fouls = board.points(&board.position(self.session.seat.game())?.forbidden());
        let digits: String = fouls.iter().map(|it| format!("{:02}{:02}", it.x, it.y)).collect();
        self.session.out.line(format_args!("FORBID {digits}."));
        Ok(())
    }

    fn open(&mut self, purpose: Purpose, rest: &str) -> Done {
        self.listing = Some(Listing::new(purpose));
        // Some managers put the whole list on the command's line.
        for word in rest.split_whitespace() {
            match &mut self.listing {
                Some(_) if word.eq_ignore_ascii_case("done") => return self.close(),
                listing => listing.iter_mut().for_each(|listing| listing.add(word)),
            }
        }
        Ok(())
    }

    fn close(&mut self) -> Done {
        let Some(listing) = self.listing.take() else { return Ok(()) };
        let purpose = listing.purpose;
        let board = listing.fill(self.board()?.cleared())?;
        match purpose {
            Purpose::Move => return self.think(board, 1),
            Purpose::Swap2 => return self.swap2(board),
            Purpose::Set => self.board = Some(board),
        }
        Ok(())
    }

    /// Plays a move on `board`, which then replaces the board in hand.
    fn think(&mut self, mut board: Board, lines: usize) -> Done {
        let limits = self.info.limits(&board, &mut self.session.out)?;
        let analysis = self.analyse(&board, limits, lines)?.analysis;
        if lines > 1 {
            detail::rank(&analysis, &board, &mut self.session.out);
        }
        let point = play_best(&mut board, &analysis)?;
        self.accept(board, point)
    }

    /// Searches, and charges the time to our clock.
    fn analyse(&mut self, board: &Board, limits: Limits, lines: usize) -> Result<Found, String> {
        let position = board.position(self.session.seat.game())?;
        if position.result().is_some() {
            return Err("the game is over".into());
        }
        let job = Job { lines, ..self.session.job(&position, limits) };
        let wanted = self.info.detail;
        let tell = |analysis: &_, out: &mut _| detail::show(wanted, analysis, board, out);
        let found = self.session.search(job, hear, tell);
        self.info.spend(job.since.elapsed());
        Ok(found)
    }
}

fn play_best(board: &mut Board, analysis: &Analysis) -> Result<Point, String> {
    let point = *board.points(analysis.pv()).first().ok_or("there is no move")?;
    board.play(point)?;
    Ok(point)
}
