//! The keys of a game's name: `connect4:width=8,connect=5`.

use std::ops::RangeInclusive;

use super::excerpt::excerpt;

/// A key, or its value, that the game does not accept.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(pub String);

/// One key of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameKey {
    /// What the key is called.
    pub name: &'static str,
    /// Its value, in the standard spelling.
    pub value: String,
    /// The value that it has when not given.
    pub default: String,
    /// The values that it takes, in words.
    pub accepts: String,
    values: KeyValues,
}

/// The values that a key takes, for a form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeyValues {
    /// A whole number in this range.
    Range(RangeInclusive<u32>),
    /// One of these words.
    Choices(Vec<&'static str>),
    /// Free text, of which these are common values.
    Text(&'static [&'static str]),
}

/// The values that a key takes. It is no method, which the public library would export.
pub fn key_values(key: &GameKey) -> &KeyValues {
    &key.values
}

/// The keys given after a game's name.
///
/// It notes each key that the game asks for, so help, refusals and the standard spelling of a name
/// all come from the one place that reads the rules.
#[derive(Debug)]
pub struct Options {
    given: Vec<(String, String)>,
    asked: Vec<GameKey>,
}

/// Separates `NAME:KEYS` at the colon.
pub fn split_name(text: &str) -> (&str, &str) {
    let (name, keys) = text.split_once(':').unwrap_or((text, ""));
    (name.trim(), keys)
}

impl Options {
    /// The keys that the game has asked for, unless one was given that it has not.
    pub(super) fn finish(self, game: &str) -> Result<Vec<GameKey>, RulesError> {
        let Some((unknown, _)) = self.given.first() else { return Ok(self.asked) };
        let known: Vec<&str> = self.asked.iter().map(|key| key.name).collect();
        let hint = match known[..] {
            [] => "it takes none".to_owned(),
            _ => format!("its keys: {}", known.join(", ")),
        };
        Err(RulesError(format!("{game} has no key `{}`; {hint}", excerpt(unknown))))
    }

    pub(super) fn read(keys: &str) -> Result<Self, RulesError> {
        let mut given: Vec<(String, String)> = Vec::new();
        for pair in keys.split(',').map(str::trim).filter(|pair| !pair.is_empty()) {
            let Some((name, value)) = pair.split_once('=') else {
                return Err(RulesError(format!(
                    "`{}` is not of the form key=value",
                    excerpt(pair)
                )));
            };
            let name = name.trim().to_ascii_lowercase();
            if given.iter().any(|(earlier, _)| *earlier == name) {
                return Err(RulesError(format!("key `{}` is given twice", excerpt(&name))));
            }
            given.push((name, value.trim().to_ascii_lowercase()));
        }
        Ok(Self { given, asked: Vec::new() })
    }

    /// A key of any form. `read` gets lower case, and gives the value with its standard spelling.
    pub fn custom<T>(
        &mut self,
        name: &'static str,
        default: &str,
        accepts: &str,
        values: KeyValues,
        read: impl FnOnce(&str) -> Option<(T, String)>,
    ) -> Result<T, RulesError> {
        let place = self.given.iter().position(|(given, _)| given == name);
        let text = place.map_or_else(|| default.to_owned(), |place| self.given.remove(place).1);
        let (read, value) = read(&text).ok_or_else(|| {
            RulesError(format!("`{name}={}` is not accepted; {name} is {accepts}", excerpt(&text)))
        })?;
        let (default, accepts) = (default.into(), accepts.into());
        self.asked.push(GameKey { name, value, default, accepts, values });
        Ok(read)
    }

    /// A key that is a whole number.
    pub fn number(
        &mut self,
        name: &'static str,
        default: u32,
        range: RangeInclusive<u32>,
    ) -> Result<u32, RulesError> {
        let accepts = format!("{} to {}", range.start(), range.end());
        self.custom(name, &default.to_string(), &accepts, KeyValues::Range(range.clone()), |text| {
            let number = text.parse().ok().filter(|number| range.contains(number))?;
            Some((number, number.to_string()))
        })
    }

    /// A key that is one of several words, the first being the default.
    pub fn choice<T: Copy>(
        &mut self,
        name: &'static str,
        choices: &[(&'static str, T)],
    ) -> Result<T, RulesError> {
        let words: Vec<&str> = choices.iter().map(|&(word, _)| word).collect();
        let accepts = match words.split_last() {
            Some((last, rest @ [_, ..])) => format!("{} or {last}", rest.join(", ")),
            _ => words.concat(),
        };
        self.custom(name, words[0], &accepts, KeyValues::Choices(words), |text| {
            let &(word, value) = choices.iter().find(|&&(word, _)| word == text)?;
            Some((value, word.to_owned()))
        })
    }
}
