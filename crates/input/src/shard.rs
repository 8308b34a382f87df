//! The value of a `--shard` flag.

use std::str::FromStr;

/// One of several equal parts of a job, written `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Which part, from 1 to `count`.
    pub index: u64,
    /// How many parts there are.
    pub count: u64,
}

impl Shard {
    /// Whether the item with this number, counted from 0, is in this part.
    pub fn contains(self, item: u64) -> bool {
        item % self.count + 1 == self.index
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(index, count)| index.trim().parse().ok().zip(count.trim().parse().ok()))
            .filter(|&(index, count)| (1..=count).contains(&index))
            .map(|(index, count)| Self { index, count })
            .ok_or("a shard is I/N with I from 1 to N, such as 2/8")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_take_the_items_in_turn() {
        let items = |text: &str| {
            let shard: Shard = text.parse().unwrap();
            (0..5).filter(|&item| shard.contains(item)).collect::<Vec<_>>()
        };
        assert_eq!(["1/3", " 2 / 3 ", "3/3"].map(items), [vec![0, 3], vec![1, 4], vec![2]]);
    }

    #[test]
    fn a_part_that_does_not_exist_is_refused() {
        for text in ["0/3", "4/3", "0/0", "-1/3", "2", "a/b"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
