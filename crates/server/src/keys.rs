//! A game's keys, as the fields of a form.

use plyforge::{Game, GameKey};

use crate::messages::{Key, Rules};

impl Rules {
    pub fn new(game: &Game) -> Self {
        Self { game: game.to_string(), keys: game.keys().iter().map(field).collect() }
    }
}

/// The library says what a key accepts only in words: `4 to 64`, `standard, empty or none`.
fn field(key: &GameKey) -> Key {
    let range = |(least, most): (&str, &str)| Some([least.parse().ok()?, most.parse().ok()?]);
    let listed = key.accepts.split(" with ").next().unwrap_or_default().replace(" or ", ", ");
    let words: Vec<_> = listed.split(", ").map(str::to_owned).collect();
    Key {
        name: key.name,
        value: key.value.clone(),
        usual: key.default.clone(),
        accepts: key.accepts.clone(),
        choices: if words.iter().any(|it| it.contains(' ')) { Vec::new() } else { words },
        range: key.accepts.split_once(" to ").and_then(range),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_on_offer_is_accepted() {
        let mut free = Vec::new();
        for name in Game::names() {
            for key in Rules::new(&name.parse().unwrap()).keys {
                let ends = key.range.into_iter().flatten().map(|it| it.to_string());
                let values: Vec<_> = ends.chain(key.choices).collect();
                free.extend(values.is_empty().then_some(key.name));
                for value in values {
                    format!("{name}:{}={value}", key.name).parse::<Game>().unwrap();
                }
            }
        }
        assert_eq!(free, ["size"]);
    }
}
