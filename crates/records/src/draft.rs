//! A game as a file gives it, and the one replay that turns it into a record.

use std::collections::BTreeMap;

use plyforge_game::text::excerpt;

use super::tree::add_paragraph;
use super::{MAX_MOVES, Node, Record, date};
use plyforge_game::{GameResult, Player};
use plyforge_registry::{Game, Position};

/// Stands for a move where a file changes the board in the middle of a line.
pub(crate) const SETUP: &str = "a setup";

/// What a file says of the rules.
#[derive(Clone, Default)]
pub(crate) struct Rules {
    /// The game with the keys that are stated: `gomoku:size=20`.
    pub stated: String,
    /// Keys to try in turn, until the moves are legal: `rule=standard`.
    pub guesses: Vec<String>,
    /// Whether even the game is a guess, which a refusal must then say.
    pub is_guessed: bool,
}

impl Rules {
    pub fn new(stated: impl Into<String>, guesses: &[&str]) -> Self {
        let guesses = guesses.iter().map(|&it| it.to_owned()).collect();
        Self { stated: stated.into(), guesses, is_guessed: false }
    }

    /// The games to try, likeliest first. The keys that the user chose overrule the file's.
    fn games(&self, chosen: Option<&Game>) -> Result<Vec<Game>, String> {
        let stated: Game = self.stated.parse().map_err(|error| format!("{error}"))?;
        if let Some(chosen) = chosen.filter(|chosen| chosen.name() != stated.name()) {
            return Err(format!("it is {}, not {}", stated.title(), chosen.title()));
        }
        if chosen.is_none() && self.guesses.is_empty() {
            return Ok(vec![stated]);
        }
        let vary = |guess: &str| {
            let mut keys: BTreeMap<&str, &str> = plyforge_registry::given_keys(&stated).collect();
            keys.extend(guess.split(',').filter_map(|key| key.split_once('=')));
            keys.extend(chosen.into_iter().flat_map(plyforge_registry::given_keys));
            let keys: Vec<String> = keys.iter().map(|(key, it)| format!("{key}={it}")).collect();
            let colon = if keys.is_empty() { "" } else { ":" };
            let name = format!("{}{colon}{}", stated.name(), keys.join(","));
            name.parse().map_err(|error| format!("{error}"))
        };
        match &self.guesses[..] {
            [] => Ok(vec![vary("")?]),
            guesses => guesses.iter().map(|guess| vary(guess)).collect(),
        }
    }
}

#[derive(Default)]
struct Step {
    mv: String,
    /// Who the file says makes the move.
    by: Option<Player>,
    comment: String,
    children: Vec<usize>,
}

/// A game that has not been checked against the rules. Its steps are numbered from the start, 0.
pub(crate) struct Draft {
    pub rules: Rules,
    pub setup: Option<String>,
    pub players: [Option<String>; 2],
    pub date: Option<String>,
    pub stated_result: Option<GameResult>,
    pub tags: BTreeMap<String, String>,
    pub foreign: serde_json::Map<String, serde_json::Value>,
    pub warnings: Vec<String>,
    steps: Vec<Step>,
}

/// Whether a replay gives up at any fault, or drops what the game can do without.
#[derive(Clone, Copy, PartialEq)]
enum Temper {
    Strict,
    Lenient,
}

impl Draft {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            setup: None,
            players: [None, None],
            date: None,
            stated_result: None,
            tags: BTreeMap::new(),
            foreign: serde_json::Map::new(),
            warnings: Vec::new(),
            steps: vec![Step::default()],
        }
    }

    /// Adds a move after step `parent`, and returns its own step.
    pub fn add(&mut self, parent: usize, mv: String, by: Option<Player>) -> Result<usize, String> {
        let step = self.steps.len();
        if step > MAX_MOVES {
            return Err("it has more than the limit of 100,000 moves".to_owned());
        }
        self.steps.push(Step { mv, by, ..Step::default() });
        self.steps[parent].children.push(step);
        Ok(step)
    }

    /// Adds a move after the one last added.
    pub fn push(&mut self, mv: String, by: Option<Player>) -> Result<usize, String> {
        self.add(self.steps.len() - 1, mv, by)
    }

    pub fn add_comment(&mut self, step: usize, text: &str) {
        add_paragraph(&mut self.steps[step].comment, text);
    }

    pub fn first_mover(&self) -> Option<Player> {
        self.steps.get(1)?.by
    }

    pub fn set_player(&mut self, player: Player, name: &str) {
        self.players[player.index()] = is_known(name).then(|| name.to_owned());
    }

    /// Keeps the first date that says anything.
    pub fn set_date(&mut self, text: &str) {
        if self.date.is_none() {
            let (date, time) = date::read(text);
            self.date = date;
            self.set_tag("time", time);
        }
    }

    pub fn set_tag(&mut self, name: &str, value: &str) {
        if is_known(value) {
            self.tags.insert(name.to_owned(), value.to_owned());
        }
    }

    /// The record, with warnings of what the file got wrong.
    pub fn check(mut self, chosen: Option<&Game>) -> Result<(Record, Vec<String>), String> {
        let games = self.rules.games(chosen)?;
        let whole = games.iter().find_map(|game| self.replay(game, Temper::Strict).ok());
        let (mut record, dropped) = match whole {
            Some(whole) => whole,
            None => {
                let mut tries = games.iter().map(|game| self.replay(game, Temper::Lenient));
                let likeliest = tries.next().ok_or("it names no rules")?;
                likeliest.or_else(|fault| tries.find_map(Result::ok).ok_or(fault)).map_err(
                    |it| match self.rules.is_guessed {
                        true => format!("no game is named, and as {}, {it}", games[0]),
                        false => it,
                    },
                )?
            }
        };
        self.warnings.extend(dropped);
        let by_board = record.board_result(&record.position(record.end()));
        match (by_board, self.stated_result) {
            (Some(truth), Some(stated)) if truth != stated => {
                let [stated, truth] = [stated, truth].map(|it| describe(record.game(), it));
                self.warnings.push(format!("it says that {stated}, but on the board {truth}"));
            }
            (None, stated) => record.stated_result = stated,
            _ => {}
        }
        (record.players, record.date) = (self.players, self.date);
        (record.tags, record.foreign) = (self.tags, self.foreign);
        Ok((record, self.warnings))
    }

    fn start(&self, game: &Game) -> Result<Position, String> {
        let usual = game.start();
        let Some(setup) = &self.setup else { return Ok(usual) };
        // The keyword makes a refusal speak of a setup, and not of moves.
        let start = game.position(&format!("{setup} moves")).map_err(|error| error.to_string())?;
        if start.ply() > 0 {
            return Err("its setup is a list of moves".to_owned());
        }
        // A Pente setup is past the opening, even when its board is empty.
        let is_usual = start.setup() == usual.setup() && start.legal_moves() == usual.legal_moves();
        Ok(if is_usual { usual } else { start })
    }

    /// Walks the tree with a stack of its own, as a file may nest deeply.
    fn replay(&self, game: &Game, temper: Temper) -> Result<(Record, Vec<String>), String> {
        let mut position = self.start(game)?;
        let mut record = Record::new(&position);
        record.add_comment(Node::START, &self.steps[0].comment);
        let mut dropped = Vec::new();
        // Each step waits with its parent's node and ply, its own number, and whether it is main.
        let mut waiting = vec![(0, Node::START, 0, 0, true)];
        while let Some((index, mut node, ply, number, is_main)) = waiting.pop() {
            let step = &self.steps[index];
            while position.ply() > ply {
                position.undo();
            }
            if index > 0 {
                let is_over = position.result().is_some() || record.is_foul(node);
                // Such a step is no fault of the file's, so what comes before it is kept.
                let is_foreign = step.mv == SETUP || step.mv == "pass" && game.name() == "gomoku";
                let played = match is_foreign {
                    true => Err("has no place in a record of this game".to_owned()),
                    false => step.play(&mut record, node, &mut position),
                };
                match played {
                    Ok(next) => node = next,
                    Err(reason) => {
                        let fault = format!("move {number} ({}) {reason}", excerpt(&step.mv));
                        // Programs close a game with passes, which say nothing.
                        let is_idle = step.mv == "pass" && step.comment.is_empty();
                        if is_over && is_idle && self.only_passes_follow(index) {
                            continue;
                        } else if temper == Temper::Strict || is_main && !is_over && !is_foreign {
                            return Err(fault);
                        }
                        let place = if is_main { "" } else { "in a variation, " };
                        dropped.push(format!("{place}{fault}; the line is cut there"));
                        continue;
                    }
                }
                record.add_comment(node, &step.comment);
            }
            waiting.extend(step.children.iter().enumerate().rev().map(|(rank, &child)| {
                (child, node, position.ply(), number + 1, is_main && rank == 0)
            }));
        }
        Ok((record, dropped))
    }

    fn only_passes_follow(&self, step: usize) -> bool {
        match self.steps[step].children[..] {
            [] => true,
            [next] => self.steps[next].mv == "pass" && self.steps[next].children.is_empty(),
            _ => false,
        }
    }
}

impl Step {
    /// Plays the move after `node`, with any pass that the file left out before it.
    fn play(
        &self,
        record: &mut Record,
        mut node: Node,
        position: &mut Position,
    ) -> Result<Node, String> {
        if record.is_foul(node) {
            return Err("comes after a foul, which ends the game".to_owned());
        }
        let mut mover = position.viewpoint();
        let mut played = position.play(&self.mv);
        let implied = position.forced_pass().filter(|_| played.is_err());
        if let Some(pass) = &implied {
            position.play(pass).map_err(|error| error.reason)?;
            (mover, played) = (position.viewpoint(), position.play(&self.mv));
        }
        if let Some(by) =
            self.by.filter(|&by| by != mover && (played.is_ok() || position.result().is_none()))
        {
            let [by, mover] = [by, mover].map(|player| position.game().side(player));
            return Err(format!("is {by}'s, but {mover} is to move"));
        }
        let (mv, is_foul) = match played {
            Ok(mv) => (mv, false),
            Err(error) => (foul(position, &self.mv).ok_or(error.reason)?, true),
        };
        if let Some(pass) = implied {
            let known = record.children(node).first().copied();
            node = known.unwrap_or_else(|| record.append(node, pass, false));
        }
        Ok(record.append(node, mv, is_foul))
    }
}

/// The standard spelling of `mv`, if it is a foul.
pub(crate) fn foul(position: &Position, mv: &str) -> Option<String> {
    position.forbidden().into_iter().find(|foul| foul.eq_ignore_ascii_case(mv))
}

/// Formats fill an empty field with question marks or a dash.
fn is_known(text: &str) -> bool {
    text != "-" && text.chars().any(|it| it != '?')
}

fn describe(game: &Game, result: GameResult) -> String {
    match result {
        GameResult::Win(winner) => format!("{} won", game.side(winner)),
        GameResult::Draw => "the game was drawn".to_owned(),
    }
}
