//! `plyforge saved`.

use plyforge::record::{Format, Node};
use plyforge_session::study::{StudyAction, StudySession};
use plyforge_session::view::Place;
use plyforge_session::{
    DAYS_KEPT, GameFolder, GameId, GameSession, Library, SavedKind, SavedName, StoreError,
    Timestamp,
};
use serde::Serialize;

use crate::failure::Failure;
use crate::{columns, output};

#[derive(clap::Args)]
#[command(after_help = "\
Games are saved by `play` and by the browser, and studies by the browser's analysis board. The study
of a saved game has the game's NAME, and is made by the first comment or title that it is given.

Examples:
  plyforge saved list
  plyforge saved comment 2026-12-30-22d318c6 'f5 d6' 'The perpendicular opening.'
  plyforge saved export 2026-12-30-22d318c6 --to sgf
  plyforge saved delete game 2026-12-30-22d318c6
  plyforge saved restore game 2026-12-30-22d318c6")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Game,
    Study,
}

impl From<Kind> for SavedKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Game => Self::Game,
            Kind::Study => Self::Study,
        }
    }
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the games and the studies, the latest first
    List {
        /// List what was deleted and can be restored
        #[arg(long)]
        deleted: bool,
        /// Print one JSON object for each
        #[arg(long)]
        json: bool,
    },
    /// Print a study with its comments and its review, or a game that has no study
    Export {
        /// As listed
        name: GameId,
        /// The format to write, as for `convert`
        #[arg(long, value_name = "FORMAT", default_value = "jsonl")]
        to: Format,
    },
    /// Replace the comment on a move of a study, adding the move if it is new
    Comment {
        /// As listed
        name: GameId,
        /// The moves up to that one, or `start`
        moves: String,
        /// The comment; empty to remove it
        text: String,
    },
    /// Give a study a title
    Title {
        /// As listed
        name: GameId,
        /// Empty to remove it
        title: String,
    },
    /// Delete a game or a study; it can be restored for 30 days
    Delete {
        /// Which of the two
        kind: Kind,
        /// As listed
        name: GameId,
    },
    /// Undo a deletion
    Restore {
        /// Which of the two
        kind: Kind,
        /// As listed with --deleted
        name: GameId,
    },
}

#[derive(Serialize)]
struct Listed {
    kind: SavedKind,
    name: String,
    modified: String,
    game: Option<String>,
    /// A study's title, or a game's players.
    title: Option<String>,
    /// In words, which may change.
    state: String,
}

type Folders = Library<GameFolder>;

pub fn run(args: &Args) -> Result<(), Failure> {
    let (library, now) = (GameFolder::from_env().library(), Timestamp::now());
    match &args.action {
        &Action::List { deleted, json } => list(&library, deleted, json),
        Action::Export { name, to } => {
            let record = study(&library, name)?.study().export(true);
            let written = record.write(*to).map_err(Failure::running)?;
            if !written.left_out.is_empty() {
                let what = written.left_out.join(", ");
                output::warn(&format!("{to} has no place for these, so they are left out: {what}"));
            }
            output::write_bytes(written.bytes())
        }
        Action::Comment { name, moves, text } => comment(&library, name, moves, text),
        Action::Title { name, title } => {
            let action = StudyAction::Rename { name: title.clone() };
            edit(&library, study(&library, name)?, &[], &action)
        }
        &Action::Delete { kind, ref name } => {
            let kind = SavedKind::from(kind);
            let name = library.delete(kind, name, now).map_err(failure(kind))?;
            output::line(&format!(
                "Deleted. For {DAYS_KEPT} days, this undoes it: plyforge saved restore {kind} {name}"
            ))
        }
        &Action::Restore { kind, ref name } => {
            let kind = SavedKind::from(kind);
            let name = library.restore(kind, name, now).map_err(|error| match error {
                StoreError::Missing(_) => {
                    Failure::Usage(format!("there is no deleted {kind} {name}"))
                }
                error => Failure::running(error),
            })?;
            output::line(&format!("Restored as {kind} {name}."))
        }
    }
}

fn failure(kind: SavedKind) -> impl Fn(StoreError) -> Failure {
    move |error| match error {
        StoreError::Missing(_) => Failure::Usage(kind.explain(&error)),
        error => Failure::running(error),
    }
}

/// The study of this name, or that of the game of this name.
fn study(library: &Folders, name: &GameId) -> Result<StudySession, Failure> {
    let studies = library.store(SavedKind::Study);
    match (
        StudySession::open(studies, name),
        GameSession::open(library.store(SavedKind::Game), name),
    ) {
        (Ok(_) | Err(StoreError::Missing(_)), Ok(game)) => {
            let record = game.game().saved().to_record();
            Ok(StudySession::of_game(studies, name, &record, Timestamp::now()))
        }
        (Err(StoreError::Missing(_)), Err(StoreError::Missing(_))) => {
            Err(Failure::Usage(format!("there is no saved game or study {name}")))
        }
        (Err(StoreError::Missing(_)), Err(error)) | (Err(error), _) => Err(Failure::running(error)),
        (Ok(study), Err(_)) => Ok(study),
    }
}

fn comment(library: &Folders, name: &GameId, moves: &str, text: &str) -> Result<(), Failure> {
    let session = study(library, name)?;
    let mut record = session.study().record.clone();
    let place = Place {
        game: record.game().to_string(),
        position: record.position(Node::START).to_string(),
        moves: Vec::from_iter((moves != "start").then(|| moves.to_owned())),
        swapped: false,
    };
    let line = place.read_list().map_err(Failure::Usage)?.moves();
    let node = line.iter().try_fold(Node::START, |node, mv| record.play(node, mv));
    let was = record.comment(node.map_err(Failure::usage)?).to_owned();
    edit(library, session, &line, &StudyAction::Comment { was, text: text.to_owned() })
}

fn edit(
    library: &Folders,
    mut session: StudySession,
    line: &[String],
    action: &StudyAction,
) -> Result<(), Failure> {
    let studies = library.store(SavedKind::Study);
    session.apply(studies, line, action, Timestamp::now()).map_err(Failure::Usage)?;
    session.save_error().map_or(Ok(()), |error| Err(Failure::running(error)))
}

fn list(library: &Folders, deleted: bool, json: bool) -> Result<(), Failure> {
    let kept = || Ok([library.list(SavedKind::Game)?, library.list(SavedKind::Study)?].concat());
    let names = if deleted { library.list_deleted(Timestamp::now()) } else { kept() };
    let mut names = names.map_err(Failure::running)?;
    names.sort_by_key(|it| std::cmp::Reverse(it.modified));
    let mut listed = names.iter().map(|name| Listed::new(library, name));
    if json {
        return listed.try_for_each(|it| output::json(&it));
    } else if names.is_empty() {
        output::aside(if deleted { "Nothing is deleted." } else { "Nothing is saved." });
        return Ok(());
    }
    let row = |Listed { kind, name, game, title, state, .. }| {
        [kind.to_string(), name, game.unwrap_or_default(), title.unwrap_or_default(), state]
            .map(|it| output::printable(&it))
    };
    output::line(&columns::align(&listed.map(row).collect::<Vec<_>>(), |_| false))
}

impl Listed {
    fn new(library: &Folders, name: &SavedName) -> Self {
        let (game, title, state) = match library.summary(name) {
            Ok(it) => {
                let title = it.names.map_or(it.title, |names| names.join(" – "));
                (Some(it.view.game), Some(title), it.standing)
            }
            Err(error) => (None, None, name.kind.explain(&error)),
        };
        let (kind, modified) = (name.kind, format!("{:.0}", name.modified));
        Self { kind, name: name.id.to_string(), modified, game, title, state }
    }
}
