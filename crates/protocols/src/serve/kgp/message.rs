//! A line of KGP: `[id][@ref] name arguments`.

use crate::serve::arguments::split_command;

/// What is shown of a server's own words.
const MAX_SHOWN_CHARS: usize = 200;

pub struct KgpMessage<'a> {
    pub id: Option<u64>,
    pub reference: Option<u64>,
    /// In lower case. A malformed id is left in the name, which then means nothing.
    pub name: String,
    pub arguments: &'a str,
}

impl<'a> KgpMessage<'a> {
    pub fn read(line: &'a str) -> Self {
        let (head, rest) = split_command(line);
        let (id, reference) = head.split_once('@').unwrap_or((&head, ""));
        let read = |text: &str| if text.is_empty() { Ok(None) } else { text.parse().map(Some) };
        match (read(id), read(reference)) {
            (Ok(id), Ok(reference)) => {
                let (name, arguments) = split_command(rest);
                Self { id, reference, name, arguments }
            }
            _ => Self { id: None, reference: None, name: head, arguments: rest },
        }
    }
}

/// Free text from a server, made safe to print.
pub fn printable(text: &str) -> String {
    text.trim_matches('"').chars().take(MAX_SHOWN_CHARS).flat_map(char::escape_debug).collect()
}

/// A line that cites `id`, with the CR that KGP wants before the line feed.
pub fn reply_to(id: Option<u64>, text: &str) -> String {
    id.map_or_else(|| format!("{text}\r"), |id| format!("@{id} {text}\r"))
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
