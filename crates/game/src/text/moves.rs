//! Splitting a list into moves, in the two ways that games write them.

use super::excerpt::excerpt;

/// The parts of `text` between spaces and commas.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

/// Splits moves that are numbers from 1 to `highest`. Up to 9 they may be joined: `4453`.
pub fn split_numbers(text: &str, highest: usize) -> Result<Vec<&str>, String> {
    let words: Vec<&str> = words(text).collect();
    let is_joined = |word: &&str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_digit());
    match words[..] {
        _ if highest > 9 => Ok(words),
        [word] if word.starts_with(|c: char| c.is_ascii_digit()) => {
            Ok(word.split_inclusive(|_| true).collect())
        }
        _ => match words.iter().find(|word| is_joined(word)) {
            None => Ok(words),
            Some(joined) => Err(format!(
                "the list mixes joined moves ({}) with separate ones; moves are 1 to {highest}, \
                 all joined or all apart, and a score after them must be left out",
                excerpt(joined)
            )),
        },
    }
}

/// Splits moves that are a letter and a number, joined or not: `f5d6`, `h8 i10`.
/// A joined word such as `pass` ends where the next coordinate starts.
pub fn split_coordinates(text: &str) -> Vec<&str> {
    let mut moves = Vec::new();
    for word in words(text) {
        let bytes = word.as_bytes();
        let mut start = 0;
        for at in 1..bytes.len() {
            let after_number = bytes[at - 1].is_ascii_digit() && bytes[at].is_ascii_alphabetic();
            let after_pass = bytes[start..at].eq_ignore_ascii_case(b"pass");
            if after_number || after_pass {
                moves.push(&word[start..at]);
                start = at;
            }
        }
        moves.push(&word[start..]);
    }
    moves
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_joined_only_up_to_nine() {
        assert_eq!(split_numbers("4453", 7).unwrap(), ["4", "4", "5", "3"]);
        assert_eq!(split_numbers(" 4, 4 5", 7).unwrap(), ["4", "4", "5"]);
        assert_eq!(split_numbers("12 3", 12).unwrap(), ["12", "3"]);
        assert_eq!(split_numbers("4é", 7).unwrap(), ["4", "é"]);
    }

    #[test]
    fn a_position_followed_by_its_score_is_refused() {
        for text in ["4455 1", "4455 -2", "4 4 18"] {
            assert!(split_numbers(text, 7).unwrap_err().contains("score"));
        }
    }

    #[test]
    fn coordinates_split_where_a_letter_follows_a_digit() {
        assert_eq!(split_coordinates("h8i10, J9"), ["h8", "i10", "J9"]);
        assert_eq!(split_coordinates("f5PASSd6pass é1"), ["f5", "PASS", "d6", "pass", "é1"]);
    }
}
