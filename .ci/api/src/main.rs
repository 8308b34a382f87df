//! Prints every public item of the `plyforge` crate, and fails if one names an internal type.
//!
//! The argument is the folder with rustdoc's JSON of `plyforge` and `plyforge-core`. Both are needed,
//! as the first has only the names of the types that it takes from the second.

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::iter::successors;
use std::path::Path;

use public_api::{Builder, PublicApi, PublicItem};

const CORE: &str = "plyforge_core";
const STANDARD: [&str; 3] = ["core", "alloc", "std"];
/// Automatic traits that are no part of the promise, unlike `Send` and `Sync`.
const UNPROMISED: [&str; 5] =
    ["Freeze for", "TrivialClone for", "Unpin for", "UnwindSafe for", "StructuralPartialEq for"];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args().nth(1).ok_or("name the folder with rustdoc's JSON")?;
    let read = |name: &str| {
        let file = Path::new(&folder).join(name).with_extension("json");
        Builder::from_rustdoc_json(file).omit_blanket_impls(true).build()
    };
    let (library, core) = (read("plyforge")?, read(CORE)?);
    let mut lines = lines_of(&library, |_| true);
    let taken: HashSet<String> = lines
        .iter()
        .filter_map(|line| Some(line.strip_prefix("pub use ")?.rsplit_once("::")?.1.to_owned()))
        .collect();
    lines.extend(lines_of(&core, |line| type_name(line).is_some_and(|it| taken.contains(it))));
    for line in lines.iter().filter(|line| !UNPROMISED.iter().any(|it| line.contains(it))) {
        let short = shorten(line, &taken).map_err(|path| format!("{path} leaks in `{line}`"))?;
        println!("{short}");
    }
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
fn shorten(line: &str, taken: &HashSet<String>) -> Result<String, String> {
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
            ([CORE, ..], Some(at))
                if taken.contains(parts[at].trim_end_matches(is_not_in_name)) =>
            {
                Ok(parts[at..].join("::"))
            }
            _ => Err(piece.to_owned()),
        }
    };
    line.split_inclusive(is_outside_path).map(piece).collect()
}

fn is_not_in_name(letter: char) -> bool {
    !letter.is_alphanumeric()
}
