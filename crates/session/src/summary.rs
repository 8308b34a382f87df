//! What a list says of a saved game or study.

use plyforge::record::Node;
use serde::Serialize;

use crate::live::LiveGame;
use crate::seat::Seat;
use crate::study::{self, EndedBy, Ending, SavedStudy};
use crate::view::View;
use crate::wording::count;

/// A saved game or study in brief.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct SavedSummary {
    /// A game's title, or a study's name.
    pub title: String,
    /// Who played, if anybody did.
    pub names: Option<[String; 2]>,
    /// Of a game: `You won as Red`, `Yellow to move`. Of a study: `2 comments, reviewed`.
    pub standing: String,
    /// Whether it is a game that can be resumed.
    pub open: bool,
    /// The end of the main line.
    pub view: View,
}

impl SavedSummary {
    /// Of a game.
    pub fn of_game(game: &LiveGame) -> Self {
        let view = View::still(game.position(), study::is_swapped(game.record()));
        let names = game.saved().names();
        let standing = match Ending::of(game.record()) {
            None => format!("{} to move", view.sides[game.position().viewpoint().index()]),
            Some(Ending { winner: None, .. }) => "Draw".to_owned(),
            Some(Ending { winner: Some(winner), by }) => {
                let how = by.map_or("", |by| match by {
                    EndedBy::Resignation => " by resignation",
                    EndedBy::Time => " on time",
                });
                let (name, side) = (&names[winner], view.sides[winner]);
                let is_unnamed = *name == Seat::Human.to_string();
                match game.humans().len() {
                    1 if is_unnamed => format!("You won as {side}{how}"),
                    _ if is_unnamed || names[0] == names[1] => format!("{side} won{how}"),
                    _ => format!("{name} won as {side}{how}"),
                }
            }
        };
        let (title, open) = (view.title.to_owned(), game.result().is_none());
        Self { title, names: Some(names), standing, open, view }
    }

    /// Of a study.
    pub fn of_study(study: &SavedStudy) -> Self {
        let (record, nodes) = (&study.record, study::nodes(&study.record));
        let end = record.end();
        let is_variation_end = |&&it: &&Node| record.children(it).is_empty() && it != end;
        let variations = nodes.iter().filter(is_variation_end).count() as u64;
        let comments = nodes.iter().filter(|&&it| !record.comment(it).is_empty()).count() as u64;
        let parts = [
            (variations > 0).then(|| count(variations, "variation")),
            (comments > 0).then(|| count(comments, "comment")),
            study.review().map(|_| "reviewed".to_owned()),
        ];
        Self {
            title: study.title(),
            names: None,
            standing: parts.into_iter().flatten().collect::<Vec<_>>().join(", "),
            open: false,
            view: View::still(&record.position(record.end()), study::is_swapped(record)),
        }
    }
}
