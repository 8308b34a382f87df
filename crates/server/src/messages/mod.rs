//! What the page and the server say to each other. It is private: any version may change any of it.
//!
//! A player is 0 or 1. `web/page/messages.d.ts` is generated from these types by the test below.

mod game;
mod study;

pub use game::*;
pub use plyforge_session::view::{CatalogCard, EditorDraft, Place, VariantForm, View};
use serde::{Deserialize, Serialize};
pub use study::*;

/// A message from the page. Without `ask`, it withdraws the question that has this `id`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClientMessage {
    pub id: u32,
    pub ask: Option<Ask>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", content = "data", rename_all = "lowercase")]
pub enum Ask {
    /// The games on offer.
    Catalog(()),
    /// The keys and the rules of a variant.
    Rules(String),
    View(Place),
    /// The position that the editor's board makes.
    Compose(EditorDraft),
    Sheet(Source),
    Play(Turn),
    /// The saved games, after this many.
    Games(usize),
    Delete(String),
    Hint(Place),
    Analyse(Inquiry),
    /// The review of a record in JSON Lines.
    Review(String),
}

/// The answer to the [`Ask`] of the same name.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", content = "data", rename_all = "lowercase")]
pub enum Answer {
    Catalog(Vec<CatalogCard>),
    Rules(VariantForm),
    View(Box<View>),
    Compose(Box<View>),
    Sheet(Box<Sheet>),
    Play(Box<Table>),
    Games(Shelved),
    Delete(()),
    Hint(Findings),
    Analyse(Findings),
    Review(Report),
}

/// A message from the server. A question gets any number of `progress`, then one of the others.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "state", rename_all = "lowercase")]
pub enum ServerMessage {
    Progress { id: u32, answer: Answer },
    Done { id: u32, answer: Answer },
    Refused { id: u32, reason: String },
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use ts_rs::{TS, TypeVisitor};

    use super::*;

    const HEADING: &str = "\
        // Generated from src/messages by `UPDATE_TYPES=1 cargo test -p plyforge-web`.\n\
        // These messages are private: any version may change them.\n";

    #[derive(Default)]
    struct Declarations(BTreeMap<String, String>);

    impl TypeVisitor for Declarations {
        fn visit<T: TS + 'static + ?Sized>(&mut self) {
            if T::output_path().is_some() && self.0.insert(T::ident(), T::decl()).is_none() {
                T::visit_dependencies(self);
            }
        }
    }

    #[test]
    fn the_types_of_the_page_are_those_of_the_server() {
        let mut found = Declarations::default();
        found.visit::<ClientMessage>();
        found.visit::<ServerMessage>();
        found.visit::<Contents>();
        found.visit::<Exported>();
        let mut text = HEADING.to_owned();
        for line in found.0.values().flat_map(|it| ["\nexport ", it, "\n"]) {
            text += &line.replace(" \n", "\n");
        }
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/page/messages.d.ts");
        if std::env::var_os("UPDATE_TYPES").is_some() {
            std::fs::write(path, &text).unwrap();
        }
        let kept = std::fs::read_to_string(path).unwrap().replace('\r', "");
        assert!(kept == text, "{path} is stale; run this test with UPDATE_TYPES=1");
    }
}
