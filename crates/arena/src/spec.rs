//! A player as text: `KIND` or `KIND:key=value,key=value`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use plyforge::book::Book;
use plyforge::{EngineKind, EngineOptions, Level, Limits, Weights};
use plyforge_protocols::Protocol;
use plyforge_protocols::drive::EngineCommand;
use plyforge_session::Clock;
use plyforge_session::settings::{read_duration, read_level};

use crate::baseline::Baseline;
use crate::player::{EngineConfig, MoveFunction, PlayerConfig, TimeControl};
use crate::quotes::{split_unquoted, unquote};

const LIMIT_KEYS: [&str; 4] = ["time", "clock", "depth", "nodes"];
const BUILT_IN_KEYS: [&str; 6] = ["threads", "hash", "book", "level", "eval", "weights"];
const EXTERNAL_KEYS: [&str; 4] = ["cmd", "dir", "timeout", "option.NAME"];
const OPTION_PREFIX: &str = "option.";

const DEFAULT_TIME: &str = "100ms";
const DEFAULT_MARGIN: Duration = Duration::from_millis(250);
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
/// Small, since each game in progress has two tables.
const DEFAULT_HASH_MB: usize = 64;

#[derive(Clone)]
enum PlayerKind {
    BuiltIn(EngineKind),
    Baseline(Baseline),
    External(Protocol),
    Function(MoveFunction),
}

/// A player, before the match's shared settings are filled in.
#[derive(Clone)]
pub struct PlayerSpec {
    text: String,
    kind: PlayerKind,
    keys: BTreeMap<String, String>,
    /// In the order given, which can matter to an engine.
    options: Vec<(String, String)>,
}

impl PlayerKind {
    fn keys(&self) -> Vec<&'static str> {
        let own: &[&str] = match self {
            Self::BuiltIn(_) => &BUILT_IN_KEYS,
            Self::Baseline(Baseline::Random) | Self::Function(_) => return vec!["name"],
            Self::Baseline(Baseline::Mcts) => {
                return vec!["name", "time", "clock", "nodes", "margin"];
            }
            Self::External(_) => &EXTERNAL_KEYS,
        };
        [&["name"], &LIMIT_KEYS[..], &["margin"], own].concat()
    }

    fn name(&self) -> String {
        match self {
            Self::BuiltIn(kind) => kind.to_string(),
            Self::Baseline(baseline) => baseline.to_string(),
            Self::External(protocol) => protocol.to_string(),
            Self::Function(_) => "function".to_owned(),
        }
    }
}

impl FromStr for PlayerSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.contains(char::is_control) {
            return Err("a player is written on one line, with no control characters".to_owned());
        }
        let (kind, pairs) = text.split_once(':').unwrap_or((text, ""));
        let kind = match (kind.parse(), kind.parse(), kind.parse()) {
            (Ok(kind), ..) => PlayerKind::BuiltIn(kind),
            (_, Ok(baseline), _) => PlayerKind::Baseline(baseline),
            (.., Ok(protocol)) if protocol != Protocol::Kgp => PlayerKind::External(protocol),
            _ => {
                return Err("a player is KIND or KIND:key=value,key=value, where KIND is main, \
                            classic, mcts, random, ugi, gomocup, nboard or gtp; such as \
                            ugi:cmd=./engine,depth=6"
                    .to_owned());
            }
        };
        let text = text.trim().to_owned();
        let mut spec = Self { text, kind, keys: BTreeMap::new(), options: Vec::new() };
        for pair in split_unquoted(pairs, |it| it == ',')? {
            spec.add(pair)?;
        }
        Ok(spec)
    }
}

impl PlayerSpec {
    /// A function of the program that runs the match. It has no limits.
    pub fn function(name: &str, function: MoveFunction) -> Self {
        let (text, kind) = (name.to_owned(), PlayerKind::Function(function));
        Self { text, kind, keys: BTreeMap::new(), options: Vec::new() }
    }

    fn add(&mut self, pair: &str) -> Result<(), String> {
        const HINT: &str = "a comma within a value needs quotes around it";
        let (given, value) = pair
            .split_once('=')
            .map(|(key, value)| (key.trim(), value.trim()))
            .ok_or_else(|| format!("`{pair}` is not of the form key=value; {HINT}"))?;
        let (key, known) = (given.to_ascii_lowercase(), self.kind.keys());
        if key.starts_with(OPTION_PREFIX) && key != OPTION_PREFIX && known.contains(&"cmd") {
            self.options.push((given[OPTION_PREFIX.len()..].to_owned(), unquote(value)));
        } else if !known.contains(&key.as_str()) {
            let (kind, known) = (self.kind.name(), known.join(", "));
            return Err(format!("{kind} has no key `{given}`; its keys: {known} ({HINT})"));
        } else if value.is_empty() {
            return Err(format!("key `{given}` has no value"));
        } else if self.keys.insert(key, value.to_owned()).is_some() {
            return Err(format!("key `{given}` is given twice"));
        }
        Ok(())
    }

    fn has_limit(&self) -> bool {
        LIMIT_KEYS.iter().any(|key| self.keys.contains_key(*key))
    }

    /// Fills in the match's settings. A player with a limit of its own takes no shared one.
    fn inherit(&mut self, shared: &[(&str, String)]) -> Result<(), String> {
        let (has_limit, known) = (self.has_limit(), self.kind.keys());
        for (key, value) in shared {
            if known.contains(key) && !(has_limit && LIMIT_KEYS.contains(key)) {
                self.keys.entry((*key).to_owned()).or_insert_with(|| value.clone());
            }
        }
        let needs_limit = match self.kind {
            PlayerKind::BuiltIn(kind) => kind == EngineKind::Main && self.level()? == Level::MAX,
            PlayerKind::Baseline(_) | PlayerKind::Function(_) => false,
            PlayerKind::External(protocol) => matches!(protocol, Protocol::Ugi | Protocol::Gomocup),
        };
        if needs_limit && !self.has_limit() {
            self.keys.insert("time".to_owned(), DEFAULT_TIME.to_owned());
        }
        Ok(())
    }

    fn get<T>(
        &self,
        key: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        let read =
            |value: &String| read(&unquote(value)).map_err(|why| format!("{key}={value}: {why}"));
        self.keys.get(key).map(read).transpose()
    }

    fn text_of(&self, key: &str) -> Option<String> {
        self.keys.get(key).map(|value| unquote(value))
    }

    fn level(&self) -> Result<Level, String> {
        Ok(self.get("level", read_level)?.unwrap_or(Level::MAX))
    }

    fn command(&self) -> Result<Vec<String>, String> {
        let line = self.keys.get("cmd").map_or("", String::as_str);
        Ok(split_unquoted(line, char::is_whitespace)?.into_iter().map(unquote).collect())
    }

    fn engine(&self) -> Result<EngineConfig, String> {
        match self.kind {
            PlayerKind::BuiltIn(kind) => {
                let mut options = EngineOptions::default();
                options.kind = kind;
                options.eval = self.text_of("eval").map(|it| it.to_ascii_lowercase());
                (options.book, options.own_book) =
                    self.get("book", read_book)?.unwrap_or((true, None));
                options.threads = self.get("threads", read_count)?.unwrap_or(1);
                options.hash_mb = self.get("hash", read_count)?.or(Some(DEFAULT_HASH_MB));
                options.level = self.level()?;
                options.weights =
                    self.get("weights", |it| Weights::open(it).map_err(|why| why.to_string()))?;
                Ok(EngineConfig::BuiltIn(options))
            }
            PlayerKind::Baseline(baseline) => Ok(EngineConfig::Baseline(baseline)),
            PlayerKind::Function(ref function) => Ok(EngineConfig::Function(function.clone())),
            PlayerKind::External(protocol) => {
                let mut words = self.command()?.into_iter();
                let path = words.next().ok_or("it needs cmd=PROGRAM and any arguments")?.into();
                let (folder, options) =
                    (self.text_of("dir").map(PathBuf::from), self.options.clone());
                Ok(EngineConfig::External(EngineCommand {
                    protocol,
                    path,
                    arguments: words.collect(),
                    folder,
                    options,
                }))
            }
        }
    }

    fn control(&self) -> Result<TimeControl, String> {
        let limits = Limits::default()
            .with_time(self.get("time", read_positive_duration)?)
            .with_depth(self.get("depth", read_count)?)
            .with_nodes(self.get("nodes", read_count)?);
        Ok(TimeControl {
            limits,
            clock: self.get("clock", read_clock)?,
            margin: self.get("margin", read_duration)?.unwrap_or(DEFAULT_MARGIN),
            timeout: self.get("timeout", read_positive_duration)?.unwrap_or(DEFAULT_TIMEOUT),
        })
    }

    fn player_config(
        mut self,
        name: String,
        shared: &[(&str, String)],
    ) -> Result<PlayerConfig, String> {
        self.inherit(shared)?;
        let control = self.control()?;
        let keys = self.keys.iter().filter(|(key, _)| *key != "name");
        let pairs: Vec<String> = (keys.map(|(key, value)| format!("{key}={value}")))
            .chain(self.options.iter().map(|(name, it)| format!("{OPTION_PREFIX}{name}={it}")))
            .collect();
        let colon = if pairs.is_empty() { "" } else { ":" };
        let spec = format!("{}{colon}{}", self.kind.name(), pairs.join(","));
        Ok(PlayerConfig { name, spec, engine: self.engine()?, time_control: control })
    }

    /// A built-in player goes by what was typed, and an external one by its program.
    fn default_name(&self) -> String {
        let program = self.command().ok().and_then(|words| words.into_iter().next());
        let stem = program.as_deref().and_then(|it| Path::new(it).file_stem()?.to_str());
        stem.unwrap_or(&self.text).to_owned()
    }
}

/// The players of a match. `shared` holds the keys that were given as flags.
pub fn player_configs(
    specs: &[PlayerSpec],
    shared: &[(&str, String)],
) -> Result<Vec<PlayerConfig>, String> {
    let names: Vec<String> =
        specs.iter().map(|it| it.text_of("name").unwrap_or_else(|| it.default_name())).collect();
    let mut players: Vec<PlayerConfig> = Vec::new();
    for (index, (spec, name)) in specs.iter().zip(&names).enumerate() {
        let clashes = names.iter().filter(|it| *it == name).count() > 1;
        let name = match clashes && !spec.keys.contains_key("name") {
            true => format!("{name}#{}", index + 1),
            false => name.clone(),
        };
        if players.iter().any(|it| it.name == name) {
            return Err(format!("two players are named {name}"));
        }
        let player = spec.clone().player_config(name.clone(), shared);
        players.push(player.map_err(|fault| format!("player {name}: {fault}"))?);
    }
    Ok(players)
}

fn read_count<T: FromStr + Default + PartialEq>(text: &str) -> Result<T, String> {
    let count = text.trim().parse().ok().filter(|it| *it != T::default());
    count.ok_or_else(|| "it must be a whole number from 1, and not too large".to_owned())
}

/// Whether books are used, and the one that is named.
fn read_book(text: &str) -> Result<(bool, Option<Arc<Book>>), String> {
    match text.to_ascii_lowercase().as_str() {
        "on" | "true" => Ok((true, None)),
        "off" | "false" => Ok((false, None)),
        _ => match Book::open(text) {
            Ok(book) => Ok((true, Some(Arc::new(book)))),
            Err(why) => Err(format!("it must be on, off or a book's file: {why}")),
        },
    }
}

fn read_positive_duration(text: &str) -> Result<Duration, String> {
    Some(read_duration(text)?).filter(|it| !it.is_zero()).ok_or_else(|| "it cannot be 0".to_owned())
}

fn read_clock(text: &str) -> Result<Clock, String> {
    let (main, increment) = text.split_once('+').unwrap_or((text, "0s"));
    let times = read_positive_duration(main).ok().zip(read_duration(increment).ok());
    times.map(|(remaining, increment)| Clock { remaining, increment }).ok_or_else(|| {
        "a clock is the time for a game and any increment, with units: 1m or 10s+100ms".to_owned()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(texts: &[&str], shared: &[(&str, String)]) -> Result<Vec<PlayerConfig>, String> {
        player_configs(&texts.iter().map(|it| it.parse()).collect::<Result<Vec<_>, _>>()?, shared)
    }

    #[test]
    fn quotes_protect_spaces_and_commas() {
        let text = r#"ugi:cmd="C:\My Engines\é.exe" 'a,b' "it's",option.Book File='x, y'"#;
        let player = read(&[text], &[]).unwrap().remove(0);
        let EngineConfig::External(program) = player.engine else { panic!("{player:?}") };
        assert_eq!(program.path, Path::new(r"C:\My Engines\é.exe"));
        assert_eq!(program.arguments, ["a,b", "it's"]);
        assert_eq!(program.options, [("Book File".to_owned(), "x, y".to_owned())]);
    }

    #[test]
    fn shared_limits_go_only_to_players_without_their_own() {
        let shared = [("depth", "3".to_owned()), ("hash", "8".to_owned())];
        let players = read(&["main", "main:nodes=5,hash=2", "ugi:cmd=a/b.exe"], &shared).unwrap();
        let seen: Vec<_> = players.iter().map(|it| format!("{} = {}", it.name, it.spec)).collect();
        let expected = [
            "main = main:depth=3,hash=8",
            "main:nodes=5,hash=2 = main:hash=2,nodes=5",
            "b = ugi:cmd=a/b.exe,depth=3",
        ];
        assert_eq!(seen, expected);
    }

    #[test]
    fn only_engines_that_would_never_stop_get_a_default_time() {
        let players = read(&["main", "main:level=3", "classic", "gtp:cmd=x"], &[]).unwrap();
        let timed: Vec<_> =
            players.iter().map(|it| it.time_control.limits.time.is_some()).collect();
        assert_eq!(timed, [true, false, false, false]);
    }

    #[test]
    fn names_are_kept_apart() {
        let players = read(&["main", "main"], &[]).unwrap();
        assert_eq!([&players[0].name, &players[1].name], ["main#1", "main#2"]);
        assert!(read(&["main:name=a", "classic:name=a"], &[]).unwrap_err().contains("two players"));
    }

    #[test]
    fn a_bad_player_is_refused_with_the_cause() {
        for (text, cause) in [
            ("./engine", "KIND is main"),
            ("kgp:cmd=x", "KIND is main"),
            ("random:nodes=5", "its keys: name ("),
            ("mcts:depth=5", "no key `depth`"),
            ("ugi", "needs cmd="),
            ("ugi:cmd=x,hash=4", "no key `hash`"),
            ("ugi:cmd='x", "not closed"),
            ("ugi:cmd=x,option.a=1\nquit", "one line"),
            ("main:depth=0", "depth=0"),
            ("main:time=5", "unit"),
            ("main:clock=10+0.1", "10s+100ms"),
            ("main:depth=1,depth=2", "twice"),
            ("main:fast", "key=value"),
        ] {
            let error = read(&[text], &[]).unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
