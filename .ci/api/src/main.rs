//! Prints every public item of the `plyforge` crate, and fails if one names an internal type.
//!
//! The argument is the folder with rustdoc's JSON of `plyforge` and of the crates whose types it
//! exports. All are needed, as the first has only the names of those types.

use std::collections::{BTreeSet, HashMap};
use std::error::Error;
use std::iter::successors;
use std::path::Path;

use public_api::{Builder, PublicApi, PublicItem};

/// The crates whose types `plyforge` exports.
const INTERNAL: [&str; 4] =
    ["plyforge_game", "plyforge_search", "plyforge_registry", "plyforge_records"];
/// The crates whose types and traits may be named: the standard library, and serde for the reports.
const STANDARD: [&str; 4] = ["core", "alloc", "std", "serde_core"];
/// Automatic traits that are no part of the promise, unlike `Send` and `Sync`.
const UNPROMISED: [&str; 5] =
    ["Freeze for", "TrivialClone for", "Unpin for", "UnwindSafe for", "StructuralPartialEq for"];

/// The path by which users know each type from another crate, by its name.
type Exports = HashMap<String, String>;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args().nth(1).ok_or("name the folder with rustdoc's JSON")?;
    let read = |name: &str| {
        let file = Path::new(&folder).join(name).with_extension("json");
        Builder::from_rustdoc_json(file).omit_blanket_impls(true).build()
    };
    let library = read("plyforge")?;
    let mut lines = lines_of(&library, |_| true);
    let taken: Exports = lines
        .iter()
        .filter_map(|line| line.strip_prefix("pub use plyforge::"))
        .filter_map(|path| Some((path.rsplit("::").next()?.to_owned(), path.to_owned())))
        .collect();
    lines.retain(|line| !line.starts_with("pub use "));
    let is_taken = |line: &str| type_name(line).is_some_and(|it| taken.contains_key(it));
    for name in INTERNAL {
        lines.extend(lines_of(&read(name)?, is_taken));
    }
    let mut items = BTreeSet::new();
    for line in lines.iter().filter(|line| !UNPROMISED.iter().any(|it| line.contains(it))) {
        items.insert(shorten(line, &taken).map_err(|path| format!("{path} leaks in `{line}`"))?);
    }
    items.iter().for_each(|item| println!("{item}"));
    Ok(())
}

/// The wanted items and all that belongs to them, but for the methods that a trait dictates.
fn lines_of(api: &PublicApi, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let by_id: HashMap<_, _> = api.items().map(|item| (item.id(), item)).collect();
    let line = |item: &PublicItem| {
        let lineage = successors(Some(item), |it| by_id.get(&it.parent_id()?).copied());
        let lineage: Vec<String> = lineage.map(PublicItem::to_string).collect();
        let is_dictated = matches!(&lineage[..], [own, parent, ..]
            if own.starts_with("pub fn") && parent.starts_with("impl") && parent.contains(" for "));
        (!is_dictated && lineage.iter().any(|it| is_wanted(it))).then(|| item.to_string())
    };
    api.items().filter_map(line).collect()
}

/// The name of the struct or enum that a line declares.
fn type_name(line: &str) -> Option<&str> {
    let (_, rest) = ["pub struct ", "pub enum "].iter().find_map(|it| line.split_once(it))?;
    rest.split(is_outside_path).next()?.rsplit("::").next()
}

fn is_outside_path(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_' && letter != ':'
}

/// The line without the modules that users do not write, or else a path that they cannot name.
fn shorten(line: &str, taken: &Exports) -> Result<String, String> {
    let piece = |piece: &str| {
        let parts: Vec<&str> = piece.split("::").collect();
        let at_type = parts.iter().position(|it| it.starts_with(char::is_uppercase));
        match (&parts[..], at_type) {
            ([_] | ["", ..], _) | (_, Some(0)) => Ok(piece.to_owned()),
            (["plyforge", rest @ ..], _) => Ok(rest.join("::")),
            ([first, ..], Some(at)) if STANDARD.contains(first) => {
                // `io` has an `Error` and a `Result` of its own.
                let module = if parts[1] == "io" { "io::" } else { "" };
                Ok(module.to_owned() + &parts[at..].join("::"))
            }
            ([first, ..], Some(at)) if INTERNAL.contains(first) => {
                let name = parts[at].trim_end_matches(is_not_in_name);
                let path = taken.get(name).ok_or_else(|| piece.to_owned())?;
                Ok(parts[at..].join("::").replacen(name, path, 1))
            }
            _ => Err(piece.to_owned()),
        }
    };
    line.split_inclusive(is_outside_path).map(piece).collect()
}

fn is_not_in_name(letter: char) -> bool {
    !letter.is_alphanumeric()
}
