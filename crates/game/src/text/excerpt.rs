//! Quoting input in a message.

/// Input for a message: truncated, with control characters escaped.
pub fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 32;
    let mut shown = String::new();
    for (count, character) in text.chars().enumerate() {
        match character {
            _ if count == MAX_CHARS => return shown + "...",
            '\'' | '"' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_is_short_and_escaped() {
        assert_eq!(excerpt("é\x1b[2J\n"), "é\\u{1b}[2J\\n");
        assert_eq!(excerpt(&"x".repeat(1000)), "x".repeat(32) + "...");
    }
}
