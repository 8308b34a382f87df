//! What a file says that Plyforge keeps without acting on it.

use std::fmt::Write;

/// Names with values, in the order given. A name may repeat.
///
/// They are packed into one string, as `LENGTH:NAME` and `LENGTH:VALUE`, so that a million short
/// ones take little more memory than their text. `=` stands for the name before.
#[derive(Clone, Debug, Default)]
pub(crate) struct Properties {
    packed: String,
    last_name_at: usize,
}

/// The first `LENGTH:TEXT`, and what follows it.
fn unpack(packed: &str) -> Option<(&str, &str)> {
    let (length, rest) = packed.split_once(':')?;
    rest.split_at_checked(length.parse().ok()?)
}

impl Properties {
    pub fn push(&mut self, name: &str, value: &str) {
        if unpack(&self.packed[self.last_name_at..]).is_some_and(|(last, _)| last == name) {
            self.packed.push('=');
        } else {
            self.last_name_at = self.packed.len();
            let _ = write!(self.packed, "{}:{name}", name.len());
        }
        let _ = write!(self.packed, "{}:{value}", value.len());
    }

    pub fn append(&mut self, other: Self) {
        match self.is_empty() {
            true => *self = other,
            false => other.iter().for_each(|(name, value)| self.push(name, value)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.packed.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        let (mut rest, mut name) = (&*self.packed, "");
        std::iter::from_fn(move || {
            (name, rest) = match rest.strip_prefix('=') {
                Some(after) => (name, after),
                None => unpack(rest)?,
            };
            let value;
            (value, rest) = unpack(rest)?;
            Some((name, value))
        })
    }

    /// The first value of a name.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|it| it.0 == name).map(|it| it.1)
    }

    /// Those whose names start with `prefix`, less the prefix.
    pub fn with_prefix<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.iter().filter_map(move |(name, value)| Some((name.strip_prefix(prefix)?, value)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_comes_back_in_order() {
        let pairs = [("", ""), ("", "="), ("3:a", "1:é"), ("3:a", ""), ("=", "\0"), ("3:a", "x")];
        let mut properties = Properties::default();
        pairs.iter().for_each(|(name, value)| properties.push(name, value));
        assert_eq!(properties.iter().collect::<Vec<_>>(), pairs);
        assert_eq!(properties.get("3:a"), Some("1:é"));
    }
}
