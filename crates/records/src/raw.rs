//! A game as a file gives it, before the rules are asked.

use std::collections::BTreeMap;

use plyforge_game::text::excerpt;
use plyforge_game::{GameResult, Player};
use plyforge_registry::Game;

use crate::date;
use crate::limits::{MAX_MOVES, MAX_TAGS, TOO_MANY_MOVES};
use crate::properties::Properties;
use crate::tree::{Record, add_paragraph};

/// What a file says of the rules.
#[derive(Clone, Default)]
pub(crate) struct StatedRules {
    /// The game with the keys that are stated: `gomoku:size=20`.
    pub stated: String,
    /// Keys to try in turn, until the moves are legal: `rule=standard`.
    pub guesses: Vec<String>,
    /// Whether even the game is a guess, which a refusal must then say.
    pub is_guessed: bool,
}

impl StatedRules {
    pub fn new(stated: impl Into<String>, guesses: &[&str]) -> Self {
        let guesses = guesses.iter().map(|&it| it.to_owned()).collect();
        Self { stated: stated.into(), guesses, is_guessed: false }
    }

    /// The games to try, likeliest first. The keys that the user chose overrule the file's.
    pub fn games(&self, chosen: Option<&Game>) -> Result<Vec<Game>, String> {
        const MAX_NAME_BYTES: usize = 1000;
        if self.stated.len() > MAX_NAME_BYTES {
            return Err(format!("there is no game `{}`", excerpt(&self.stated)));
        }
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
pub(crate) struct RawNode {
    pub mv: String,
    /// Who the file says makes the move.
    pub by: Option<Player>,
    pub comment: String,
    pub properties: Properties,
    pub children: Vec<usize>,
}

/// A field of the file, which is kept as a property unless writing the record gives it anyway.
pub(crate) struct DerivedField {
    pub name: &'static str,
    pub text: String,
    pub derive: fn(&Record) -> String,
}

/// A game that has not been checked against the rules. Its nodes are numbered from the start, 0.
pub(crate) struct RawRecord {
    pub rules: StatedRules,
    pub setup: Option<String>,
    pub players: [Option<String>; 2],
    pub date: Option<String>,
    pub stated_result: Option<GameResult>,
    pub tags: BTreeMap<String, String>,
    pub warnings: Vec<String>,
    pub nodes: Vec<RawNode>,
    /// The last node of the main line, in a format in which variations may follow it.
    pub main_end: Option<usize>,
    pub derived: Vec<DerivedField>,
}

impl RawRecord {
    pub fn new(rules: StatedRules) -> Self {
        Self {
            rules,
            setup: None,
            players: [None, None],
            date: None,
            stated_result: None,
            tags: BTreeMap::new(),
            warnings: Vec::new(),
            nodes: vec![RawNode::default()],
            main_end: None,
            derived: Vec::new(),
        }
    }

    /// A game whose rules the format fixes.
    pub fn of(game: &str) -> Self {
        Self::new(StatedRules::new(game, &[]))
    }

    /// The node last added.
    pub fn last(&self) -> usize {
        self.nodes.len() - 1
    }

    /// Adds a move after node `parent`, and returns its own node.
    pub fn add(&mut self, parent: usize, mv: String, by: Option<Player>) -> Result<usize, String> {
        if self.nodes.len() > MAX_MOVES {
            return Err(TOO_MANY_MOVES.to_owned());
        }
        self.nodes.push(RawNode { mv, by, ..RawNode::default() });
        let node = self.last();
        self.nodes[parent].children.push(node);
        Ok(node)
    }

    /// Adds a move after the one last added.
    pub fn push(&mut self, mv: String, by: Option<Player>) -> Result<usize, String> {
        self.add(self.last(), mv, by)
    }

    pub fn add_comment(&mut self, node: usize, text: &str) {
        add_paragraph(&mut self.nodes[node].comment, text);
    }

    /// Keeps something that only its own format has a use for.
    pub fn keep(&mut self, node: usize, name: &str, value: &str) {
        self.nodes[node].properties.push(name, value);
    }

    pub fn keep_unless_derived(
        &mut self,
        name: &'static str,
        text: &str,
        derive: fn(&Record) -> String,
    ) {
        self.derived.retain(|it| it.name != name);
        self.derived.push(DerivedField { name, text: text.to_owned(), derive });
    }

    pub fn first_mover(&self) -> Option<Player> {
        self.nodes.get(1)?.by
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

    /// One tag past the limit is kept, for validation to refuse.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        if is_known(value) && self.tags.len() <= MAX_TAGS {
            self.tags.insert(name.to_owned(), value.to_owned());
        }
    }

    /// Whether any of its text holds a character.
    pub fn contains(&self, character: char) -> bool {
        let head = self.players.iter().chain([&self.date, &self.setup]).flatten();
        let tags = self.tags.iter().flat_map(|(name, value)| [name, value]);
        let nodes = self.nodes.iter().flat_map(|node| [&node.mv, &node.comment]);
        let fields = self.derived.iter().map(|it| &it.text);
        let properties = self.nodes.iter().flat_map(|node| node.properties.iter());
        let texts = head.chain(tags).chain(nodes).chain(fields).map(String::as_str);
        texts.chain(properties.flat_map(|it| [it.0, it.1])).any(|text| text.contains(character))
    }
}

/// Formats fill an empty field with question marks or a dash.
pub(crate) fn is_known(text: &str) -> bool {
    text != "-" && text.chars().any(|it| it != '?')
}
