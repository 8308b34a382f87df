//! Quotes in a player's keys, which protect commas and spaces.

/// Gives each character with whether quotes protect it. The quotes themselves are `None`.
fn scan(text: &str) -> impl Iterator<Item = (usize, Option<char>, bool)> {
    text.char_indices().scan(None, |open: &mut Option<char>, (at, character)| {
        let is_quote = open.map_or(matches!(character, '\'' | '"'), |it| it == character);
        if is_quote {
            *open = open.xor(Some(character));
        }
        Some((at, (!is_quote).then_some(character), open.is_some()))
    })
}

/// Backslashes mean nothing here, so that Windows paths can be written as they are.
pub fn split_unquoted(text: &str, is_separator: fn(char) -> bool) -> Result<Vec<&str>, String> {
    if scan(text).last().is_some_and(|(_, _, is_quoted)| is_quoted) {
        return Err("a quote is not closed; put one kind of quote inside the other".to_owned());
    }
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, character, is_quoted) in scan(text) {
        if let Some(separator) = character.filter(|&it| !is_quoted && is_separator(it)) {
            parts.push(text[start..at].trim());
            start = at + separator.len_utf8();
        }
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    Ok(parts)
}

pub fn unquote(text: &str) -> String {
    scan(text).filter_map(|(_, character, _)| character).collect()
}
