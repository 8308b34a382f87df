//! Plyforge's own format: a JSON object for each game. `docs/records.md` defines it.
//!
//! Variations are a flat list, so that no JSON reader meets deep nesting.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Write};

use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::limits::{MAX_GAME_BYTES, MAX_MOVES, MAX_TAGS, TOO_MANY_MOVES, TOO_MANY_TAGS};
use crate::parser::{ParseResult, Parser};
use crate::properties::Properties;
use crate::raw::RawRecord;
use crate::result_name::ResultName;
use crate::stream::ByteStream;
use crate::syntax::json;
use crate::syntax::words::is_remark;
use crate::tree::{Node, Record};
use crate::written::{OVER_SIZE_LIMIT, Written};

const VERSION: u64 = 1;
/// Starts the name of a property that holds another program's field, as JSON. It is kept at the
/// first node of the line whose object has it.
const FOREIGN: &str = "json.";
const RECORD_FIELDS: [&str; 11] = [
    "format",
    "game",
    "setup",
    "moves",
    "result",
    "players",
    "date",
    "tags",
    "comments",
    "variations",
    "properties",
];
const VARIATION_FIELDS: [&str; 5] = ["line", "after", "moves", "comments", "properties"];
const MAX_PROPERTY_NAME_BYTES: usize = 200;

/// Whether the start of a file of JSON is ours. `convert` puts an error in a bad game's place.
pub(crate) fn is_sample(sample: &str) -> bool {
    ["\"format\"", "\"moves\"", "{\"error\":"].iter().any(|it| sample.contains(it))
}

pub(crate) struct JsonlParser;

impl Parser for JsonlParser {
    fn next(&mut self, stream: &mut ByteStream<'_>) -> ParseResult {
        while let Some(line) = stream.line() {
            if !line.is_empty() && !is_remark(&line) && !line.starts_with("```") {
                stream.mark_game_line();
                return Ok(Some(read(&line)?));
            }
            stream.start_game();
        }
        Ok(None)
    }
}

/// The fields of a record or of a variation, still as JSON.
struct ObjectFields<'a> {
    known: BTreeMap<&'static str, &'a str>,
    foreign: Properties,
}

impl<'a> ObjectFields<'a> {
    fn read(object: &'a str, names: &[&'static str]) -> Result<Self, String> {
        let mut fields = Self { known: BTreeMap::new(), foreign: Properties::default() };
        json::fields(object, |name, value| {
            let Some(known) = names.iter().find(|&&it| it == name) else {
                fields.foreign.push(&format!("{FOREIGN}{name}"), value);
                return Ok(());
            };
            let earlier = fields.known.insert(known, value);
            earlier.map_or(Ok(()), |_| Err(format!("it has the field `{name}` twice")))
        })?;
        Ok(fields)
    }

    fn json(&self, name: &str) -> &'a str {
        self.known.get(name).unwrap_or(&"null")
    }

    fn optional<T: Deserialize<'a>>(&self, name: &str) -> Result<Option<T>, String> {
        json::value(name, self.json(name))
    }

    fn required<T: Deserialize<'a>>(&self, name: &str) -> Result<T, String> {
        self.optional(name)?.ok_or_else(|| format!("it is not a record: `{name}` is missing"))
    }
}

fn read(line: &str) -> Result<RawRecord, String> {
    let fields = ObjectFields::read(line, &RECORD_FIELDS)?;
    let format: u64 = fields.required("format")?;
    if format != VERSION {
        return Err(format!("it has format {format}, and this Plyforge reads format {VERSION}"));
    }
    let mut raw = RawRecord::of(&fields.required::<String>("game")?);
    (raw.setup, raw.date) = (fields.optional("setup")?, fields.optional("date")?);
    raw.players = fields.optional("players")?.unwrap_or_default();
    raw.stated_result = fields.optional("result")?.map(ResultName::into);
    json::fields(fields.json("tags"), |name, value| {
        raw.tags.insert(name.to_owned(), json::value("tags", value)?);
        if raw.tags.len() > MAX_TAGS { Err(TOO_MANY_TAGS.to_owned()) } else { Ok(()) }
    })?;
    let variations = fields.json("variations");
    let mut lines = vec![add_line(&mut raw, None, fields)?];
    raw.main_end = Some(raw.last());
    json::items(variations, |variation| {
        let (number, fields) = (lines.len(), ObjectFields::read(variation, &VARIATION_FIELDS)?);
        let (line, after): (usize, usize) = (fields.required("line")?, fields.required("after")?);
        let parent = *lines.get(line).and_then(|nodes| nodes.get(after)).ok_or_else(|| {
            format!(
                "variation {number} follows move {after} of line {line}, which is not before it"
            )
        })?;
        lines.push(add_line(&mut raw, Some(parent), fields)?);
        if number > MAX_MOVES { Err(TOO_MANY_MOVES.to_owned()) } else { Ok(()) }
    })?;
    Ok(raw)
}

/// Adds the main line, or a variation after `parent`. Returns its nodes, from the one before it on.
fn add_line(
    raw: &mut RawRecord,
    parent: Option<usize>,
    mut fields: ObjectFields<'_>,
) -> Result<Vec<usize>, String> {
    let mut nodes = vec![parent.unwrap_or(0)];
    json::items(fields.required::<&RawValue>("moves")?.get(), |mv| {
        nodes.push(raw.add(nodes[nodes.len() - 1], json::value("moves", mv)?, None)?);
        Ok(())
    })?;
    json::fields(fields.json("comments"), |after, comment| {
        raw.add_comment(node_after(&nodes, after)?, &json::value::<String>("comments", comment)?);
        Ok(())
    })?;
    if let Some(text) = fields.known.get("properties") {
        match read_properties(text, &nodes) {
            Ok(found) if !found.is_empty() => {
                found.into_iter().for_each(|(node, it)| raw.nodes[node].properties.append(it));
            }
            // The name was free for other programs before it was ours.
            _ => fields.foreign.push(&format!("{FOREIGN}properties"), text),
        }
    }
    let first = *nodes.get(parent.iter().len()).unwrap_or(&nodes[0]);
    raw.nodes[first].properties.append(fields.foreign);
    Ok(nodes)
}

fn node_after(nodes: &[usize], moves: &str) -> Result<usize, String> {
    let node = moves.parse().ok().and_then(|it: usize| nodes.get(it));
    let shown = plyforge_game::text::excerpt(moves);
    node.copied()
        .ok_or_else(|| format!("a comment follows move {shown}, which its line does not have"))
}

fn read_properties(text: &str, nodes: &[usize]) -> Result<BTreeMap<usize, Properties>, String> {
    let mut found = BTreeMap::<usize, Properties>::new();
    json::fields(text, |after, list| {
        let properties = found.entry(node_after(nodes, after)?).or_default();
        json::items(list, |property| {
            let (mut name, mut values) = (None::<String>, 0);
            json::items(property, |item| {
                let text: String = json::value("properties", item)?;
                match &name {
                    None => name = Some(text),
                    Some(name) if name.len() > MAX_PROPERTY_NAME_BYTES && values > 0 => {
                        return Err("a name is too long".to_owned());
                    }
                    Some(name) => {
                        properties.push(name, &text);
                        values += 1;
                    }
                }
                Ok(())
            })?;
            if values == 0 { Err("a property has no value".to_owned()) } else { Ok(()) }
        })
    })?;
    Ok(found)
}

#[derive(Serialize)]
struct RecordJson<'a> {
    format: u64,
    game: String,
    setup: Option<String>,
    moves: Vec<&'a str>,
    result: Option<ResultName>,
    players: &'a [Option<String>; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<&'a str>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    tags: &'a BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    comments: BTreeMap<usize, &'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<LineJson<'a>>,
    #[serde(skip_serializing_if = "PropertiesJson::is_empty")]
    properties: PropertiesJson<'a>,
    #[serde(flatten)]
    foreign: NodeJson<'a>,
}

#[derive(Serialize)]
struct LineJson<'a> {
    /// The line that it leaves: 0 is the main line, and the variations count from 1.
    line: usize,
    /// How many of that line's moves come first.
    after: usize,
    moves: Vec<&'a str>,
    /// By the number of the line's moves that come before them.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    comments: BTreeMap<usize, &'a str>,
    #[serde(skip_serializing_if = "PropertiesJson::is_empty")]
    properties: PropertiesJson<'a>,
    #[serde(flatten)]
    foreign: NodeJson<'a>,
}

/// A node's properties. Serialised, it gives those that are fields of its line's object.
#[derive(Clone, Copy)]
struct NodeJson<'a> {
    properties: &'a Properties,
    /// If the node starts a line, the names that a foreign field may not take.
    taken: Option<&'a [&'a str]>,
}

impl<'a> NodeJson<'a> {
    fn as_field(self, (name, value): (&'a str, &'a str)) -> Option<(&'a str, &'a RawValue)> {
        let name = name
            .strip_prefix(FOREIGN)
            .filter(|it| self.taken.is_some_and(|all| !all.contains(it)))?;
        Some((name, serde_json::from_str(value).ok().filter(|_| !value.contains(['\n', '\r']))?))
    }

    fn others(self) -> impl Iterator<Item = (&'a str, &'a str)> + Clone {
        self.properties.iter().filter(move |&it| self.as_field(it).is_none())
    }
}

impl Serialize for NodeJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.properties.iter().filter_map(|it| self.as_field(it)))
    }
}

/// The nodes of a line that have properties, each after its number of moves.
struct PropertiesJson<'a>(Vec<(usize, NodeJson<'a>)>);

impl PropertiesJson<'_> {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// An array that is serialised without being collected.
struct JsonArray<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for JsonArray<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

impl Serialize for PropertiesJson<'_> {
    /// Each run of one name is an array of the name and its values.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|&(after, node)| {
            let mut rest = node.others().peekable();
            let runs = std::iter::from_fn(move || {
                let (run, (name, _)) = (rest.clone(), rest.next()?);
                let mut length = 1;
                while rest
                    .next_if(|it| name.len() <= MAX_PROPERTY_NAME_BYTES && it.0 == name)
                    .is_some()
                {
                    length += 1;
                }
                Some(JsonArray(std::iter::once(name).chain(run.take(length).map(|it| it.1))))
            });
            (after, JsonArray(runs))
        }))
    }
}

/// The object for a line of nodes. `names` are its own fields, of which `properties` is the last.
fn line_json<'a>(record: &'a Record, nodes: &[Node], names: &'a [&'a str]) -> LineJson<'a> {
    let played = usize::from(nodes[0] != Node::START)..;
    let view = |node, names| NodeJson {
        properties: record.properties(node),
        taken: (node == nodes[0]).then_some(names),
    };
    let listed = |names| {
        let views = played.clone().zip(nodes.iter().map(|&node| view(node, names)));
        views.filter(|(_, view)| view.others().next().is_some()).collect::<Vec<_>>()
    };
    // Another program's field of that name stays one for as long as we do not need the name.
    let fewer = &names[..names.len() - 1];
    let names = if listed(fewer).is_empty() { fewer } else { names };
    let comments = played.clone().zip(nodes.iter().map(|&node| record.comment(node)));
    LineJson {
        line: 0,
        after: 0,
        moves: nodes.iter().filter_map(|&node| record.last_move(node)).collect(),
        comments: comments.filter(|it| !it.1.is_empty()).collect(),
        properties: PropertiesJson(listed(names)),
        foreign: view(nodes[0], names),
    }
}

/// The main line, and then the variations, each after the line that it leaves.
fn lines(record: &Record) -> Vec<LineJson<'_>> {
    let (mut lines, mut queue) = (Vec::new(), VecDeque::from([(0, 0, Node::START)]));
    while let Some((line, after, first)) = queue.pop_front() {
        let (nodes, names): (Vec<Node>, &[&str]) = match first {
            Node::START => {
                ([first].into_iter().chain(record.main_line()).collect(), &RECORD_FIELDS)
            }
            _ => {
                let nodes = std::iter::successors(Some(first), |&it| record.branches(it).next());
                (nodes.collect(), &VARIATION_FIELDS)
            }
        };
        for (index, &node) in nodes.iter().enumerate() {
            let played = index + usize::from(first != Node::START);
            let others = record.branches(node).filter(|it| nodes.get(index + 1) != Some(it));
            queue.extend(others.map(|it| (lines.len(), played, it)));
        }
        lines.push(LineJson { line, after, ..line_json(record, &nodes, names) });
    }
    lines
}

/// A buffer that refuses to grow past the limit of one game.
struct LimitedBuffer(Vec<u8>);

impl Write for LimitedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.len() + bytes.len() {
            ..=MAX_GAME_BYTES => self.0.write(bytes),
            _ => Err(io::ErrorKind::FileTooLarge.into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn write(record: &Record) -> Result<Written, &'static str> {
    let mut variations = lines(record);
    let LineJson { moves, comments, properties, foreign, .. } = variations.remove(0);
    let object = RecordJson {
        format: VERSION,
        game: record.game().to_string(),
        setup: record.start().origin(),
        moves,
        result: record.result().map(ResultName::from),
        players: &record.players,
        date: record.date.as_deref(),
        tags: &record.tags,
        comments,
        variations,
        properties,
        foreign,
    };
    let mut buffer = LimitedBuffer(Vec::new());
    serde_json::to_writer(&mut buffer, &object).map_err(|_| OVER_SIZE_LIMIT)?;
    let text = String::from_utf8(buffer.0).expect("JSON is UTF-8") + "\n";
    Ok(Written { text, ..Written::default() })
}
