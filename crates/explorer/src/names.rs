//! The texts that an index holds once, and how a name is searched for.

use unicode_normalization::char::decompose_canonical;

/// What a text in the index is. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameKind {
    /// A game with its keys: `gomoku:rule=renju`.
    Rules = 0,
    /// A player's name.
    Player = 1,
    /// An event's name.
    Event = 2,
    /// A move of a canonical position.
    Move = 3,
}

impl NameKind {
    /// The form that all spellings of one name share. It is stored.
    pub fn key(self, text: &str) -> String {
        match self {
            Self::Rules | Self::Move => text.to_owned(),
            Self::Player | Self::Event => fold(text),
        }
    }
}

/// A name in lower case, without accents, and with one space between its words.
fn fold(name: &str) -> String {
    // Compatibility forms are left alone, as their tables would weigh on the static site.
    let (mut parts, mut folded) = (String::new(), String::with_capacity(name.len()));
    name.chars().for_each(|it| decompose_canonical(it, |part| parts.push(part)));
    for letter in parts.chars().flat_map(char::to_lowercase) {
        match letter {
            // Other scripts' combining marks are vowels or voicing, and no accents.
            '\u{300}'..='\u{36f}' => {}
            // Unicode does not decompose these.
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' | 'ð' => folded.push('d'),
            'ħ' => folded.push('h'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'þ' => folded.push_str("th"),
            '’' => folded.push('\''),
            ',' => folded.push(' '),
            _ => folded.push(letter),
        }
    }
    folded.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What a person typed to find a player or an event. The default matches every name.
#[derive(Clone, Debug, Default)]
pub struct NamePattern(String);

impl NamePattern {
    pub(crate) fn new(text: &str) -> Self {
        Self(fold(text))
    }

    /// The [key](NameKind::key) of the name that it spells in full.
    pub fn key(&self) -> &str {
        &self.0
    }

    /// Whether a name's key has each of the words, in any order.
    pub fn is_in(&self, key: &str) -> bool {
        self.0.split(' ').all(|word| key.contains(word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_and_spacing_are_ignored() {
        for (name, key) in [
            ("  ÉLAN,  Bleu ", "elan bleu"),
            ("E\u{301}lan", "elan"),
            ("Łódź Ørn Straße İı", "lodz orn strasse ii"),
            ("ΟΔΌΣ οδός", "οδοσ οδοσ"),
            ("Wide　五子", "wide 五子"),
        ] {
            assert_eq!(fold(name), key);
        }
        assert_ne!(fold("が"), fold("か"));
    }
}
