//! PGN's games and their tags, which every dialect shares.

use crate::properties::Properties;
use crate::raw::{RawRecord, is_known};
use crate::stream::ByteStream;
use crate::syntax::words::{count_points, is_list, is_result, without_number};
use crate::tree::{Node, Record};

/// The tags that other formats have too.
pub(crate) const COMMON_TAGS: [(&str, &str); 5] = [
    ("Site", "site"),
    ("Event", "event"),
    ("Round", "round"),
    ("Time", "time"),
    ("TimeControl", "time_control"),
];
/// Starts the name of a property that holds an earlier value of a repeated tag.
pub(crate) const REPEATED: &str = "tag.";

/// A game's tags and the text of its moves. Either may be empty.
#[derive(Default)]
pub(crate) struct PgnGame {
    pub tags: Properties,
    pub movetext: String,
}

impl PgnGame {
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.trim())
    }

    /// The words of the movetext, without move numbers.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.movetext.split_whitespace().map(without_number).filter(|word| !word.is_empty())
    }

    /// Whether the opening moves a piece, as in `Nf3`.
    pub fn is_chess(&self) -> bool {
        let opening = self.words().take_while(|word| !word.contains(['{', ';'])).take(20);
        opening.map(str::as_bytes).any(|word| {
            matches!(word, [b'N' | b'B' | b'R' | b'Q' | b'K', b'a'..=b'h', b'1'..=b'8'])
        })
    }
}

/// The name and the value of `[Name "value"]`. A name may hold spaces, and a value quotes.
pub(crate) fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.strip_prefix('[')?.split_once('"')?;
    let value = rest.rsplit_once('"').map_or(rest, |(value, _)| value);
    name.starts_with(char::is_alphabetic).then_some((name.trim(), value))
}

/// Where a line is to be cut, so that each tag stands alone.
fn tag_boundary(line: &str) -> Option<usize> {
    if tag(line).is_some() {
        let mut ends = line.match_indices("\"]").map(|(at, _)| at);
        let is_escaped =
            |&at: &usize| line[..at].bytes().rev().take_while(|&it| it == b'\\').count() % 2 == 1;
        let opening = line.find('"')?;
        return ends.find(|at| *at > opening && !is_escaped(at)).map(|at| at + 2);
    }
    // Files that lack a final line break have been joined.
    let at =
        line.find('[').filter(|&at| tag(&line[at..]).is_some() && !line[..at].contains('{'))?;
    line[..at].split_whitespace().next_back().is_some_and(is_result).then_some(at)
}

pub(crate) fn next_game(stream: &mut ByteStream<'_>) -> Option<PgnGame> {
    let mut game = PgnGame::default();
    let (mut is_in_comment, mut follows_gap) = (false, false);
    while let Some(line) = stream.line_until(|it| tag_boundary(it).filter(|_| !is_in_comment)) {
        let is_past_tags = !game.movetext.is_empty();
        // A comment left open must not swallow the games after it.
        let is_repeat = |name| game.tags.iter().next().is_some_and(|it| it.0 == name);
        if tag(&line).is_some_and(|(name, _)| {
            is_past_tags && !is_in_comment || (is_past_tags || follows_gap) && is_repeat(name)
        }) {
            stream.unread(line);
            break;
        }
        if game.tags.is_empty() && !is_past_tags {
            stream.start_game();
            stream.mark_game_line();
        }
        let has_points = is_list(&line) && count_points(&line) > 0;
        let is_title = match (game.tags.is_empty(), is_past_tags) {
            (true, false) => !has_points,
            _ => {
                follows_gap
                    && is_past_tags
                    && !is_in_comment
                    && !has_points
                    && !line.contains(['{', '(', ')'])
            }
        };
        follows_gap = line.is_empty() || is_title;
        match tag(&line) {
            Some((name, value)) if !is_past_tags => game.tags.push(name, value),
            _ if is_title || line.is_empty() && !is_in_comment => {}
            _ => {
                is_in_comment =
                    line.rfind(['{', '}']).map_or(is_in_comment, |at| line[at..].starts_with('{'));
                game.movetext.extend([&line, "\n"]);
            }
        }
        follows_gap &= is_past_tags || line.is_empty();
    }
    Some(game).filter(|it| !it.tags.is_empty() || !it.movetext.is_empty())
}

/// Keeps a tag under the name that other formats know it by, or else under its own.
pub(crate) fn keep_tag(raw: &mut RawRecord, name: &str, value: &str) {
    let common = COMMON_TAGS.iter().find(|it| it.0.eq_ignore_ascii_case(name));
    let name = common.map_or(name, |it| it.1);
    if is_known(value)
        && let Some(earlier) = raw.tags.remove(name)
    {
        raw.keep(0, &format!("{REPEATED}{name}"), &earlier);
    }
    raw.set_tag(name, value);
}

/// A record's tags, after the earlier values of those that its file repeated.
pub(crate) fn all_tags(record: &Record) -> impl Iterator<Item = (&str, &str)> {
    let tags = record.tags.iter().map(|(name, value)| (&**name, &**value));
    record.properties(Node::START).with_prefix(REPEATED).chain(tags)
}

/// Whether a name can be written as a tag's, and is none of those that a reader acts on.
pub(crate) fn is_free_name(name: &str) -> bool {
    const RESERVED: [&str; 10] = [
        "Game",
        "GameType",
        "Date",
        "Black",
        "White",
        "Result",
        "Winner",
        "FEN",
        "Player 1 Name",
        "Player 2 Name",
    ];
    name.starts_with(char::is_alphabetic)
        && name.chars().all(|it| it.is_alphanumeric() || "_- ".contains(it))
        && !RESERVED.iter().any(|it| it.eq_ignore_ascii_case(name.trim_end()))
}
