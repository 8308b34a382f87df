//! Editing and saving a study.

use plyforge::record::Format;
use plyforge::report::ReviewReport;
use plyforge::{Engine, EngineOptions, Limits, Stop};
use plyforge_session::study::{
    SavedStudy, StudyAction, StudyEdit, StudySession, StudyView, read_record,
};
use plyforge_session::view::Place;
use plyforge_session::{GameStore, Version};

use crate::harness::{Board, HUMANS, MemoryStore, at, game};

/// h8 i9 i7, with h9 g8 and g7 in place of i9. White has resigned.
const RECORD: &str =
    "(;GM[4]SZ[15]RE[B+R];B[hh]TR[hh](;W[ig]C[Usual.];B[ii]TR[aa])(;W[hg];B[gh])(;W[gi]))";
const EMPTY: &str = r#"{"format":1,"game":"connect4:width=5,height=4","moves":[]}"#;

/// A page, which holds all that there is of its study but for the store.
#[derive(Clone)]
struct Tab<'a> {
    store: &'a MemoryStore,
    view: Box<StudyView>,
    at: usize,
    before: Option<String>,
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

impl<'a> Tab<'a> {
    fn new(store: &'a MemoryStore, record: &str) -> Self {
        Self::of(store, &StudySession::new(read_record(record.as_bytes()).unwrap(), at(0.0)))
    }

    fn of(store: &'a MemoryStore, session: &StudySession) -> Self {
        Self { store, view: StudyView::new(session, Vec::new()).unwrap(), at: 0, before: None }
    }

    fn reopen(&self) -> Self {
        let id = self.view.held.id.parse().unwrap();
        Self::of(self.store, &StudySession::open(self.store, &id).unwrap())
    }

    fn try_act(&mut self, line: &str, action: StudyAction) -> Result<&mut Self, String> {
        let edit = StudyEdit { held: self.view.held.clone(), line: words(line), action };
        let edited = edit.apply(self.store, at(0.0))?;
        (self.view, self.at, self.before) = (edited.view, edited.at, edited.before);
        Ok(self)
    }

    #[track_caller]
    fn act(&mut self, line: &str, action: StudyAction) -> &mut Self {
        self.try_act(line, action).unwrap()
    }

    #[track_caller]
    fn add(&mut self, line: &str, moves: &str) -> &mut Self {
        self.act(line, StudyAction::Add { moves: words(moves), shown: usize::MAX })
    }

    #[track_caller]
    fn comment(&mut self, line: &str, was: &str, text: &str) -> &mut Self {
        self.act(line, StudyAction::Comment { was: was.into(), text: text.into() })
    }

    /// Depth first, with the moves off the main line in brackets.
    fn tree(&self) -> String {
        let moves = self.view.moves.iter();
        let moves =
            moves.map(|it| if it.main { it.r#move.clone() } else { format!("({})", it.r#move) });
        moves.collect::<Vec<_>>().join(" ")
    }

    fn study(&self) -> SavedStudy {
        SavedStudy::decode(self.view.held.text.as_bytes()).unwrap()
    }

    /// A review of the main line, stopped once `most` moves are judged.
    fn review(&self, most: usize) -> StudyAction {
        let mut options = EngineOptions::default();
        (options.threads, options.hash_mb) = (1, Some(4));
        let (record, stop, mut judged) = (self.study().record, Stop::new(), 0);
        let limits = Limits::default().with_nodes(100_000);
        let mut review = plyforge::review::Review::pending(&record);
        Engine::new(options).unwrap().review(&record, limits, &stop, |it| {
            judged += 1;
            if judged <= most {
                review.moves[it.number - 1] = it.clone();
            }
        });
        StudyAction::Review { report: Box::new(ReviewReport::new(&record, &review)) }
    }
}

#[test]
fn each_move_links_to_its_parent_and_the_variations_beside_it() {
    let store = MemoryStore::default();
    let moves = Tab::new(&store, RECORD).view.moves;
    let links: Vec<_> = moves.iter().map(|it| (it.parent, it.above, it.below)).collect();
    let (first, second, third) = (Some(2), Some(4), Some(6));
    assert_eq!(
        links,
        [
            (0, None, None),
            (1, None, second),
            (2, None, second),
            (1, first, third),
            (4, first, third),
            (1, second, None)
        ]
    );
}

#[test]
fn a_line_is_added_only_as_far_as_it_is_new() {
    let store = MemoryStore::default();
    let mut tab = Tab::new(&store, RECORD);
    tab.act("h8", StudyAction::Add { moves: words("H9 a1 a2"), shown: 2 });
    assert_eq!((&*tab.reopen().tree(), tab.at), ("h8 i9 i7 (h9) (g8) (a1) (a2) (g7)", 6));
}

#[test]
fn a_bad_edit_is_refused_and_saves_nothing() {
    let store = MemoryStore::default();
    let mut tab = Tab::new(&store, RECORD);
    let mut refusal = |line, action| tab.try_act(line, action).err().unwrap();
    assert!(refusal("h8", StudyAction::Add { moves: words("a1 h8"), shown: 1 }).contains("h8"));
    assert!(refusal("h8 z99", StudyAction::Promote).contains("z99"));
    assert!(refusal("", StudyAction::Delete).contains("start"));
    assert!(refusal("", StudyAction::Rename { name: "x".repeat(121) }).contains("120"));
    assert_eq!(store.writes.get(), 0);
}

#[test]
fn only_a_study_that_was_changed_and_holds_something_is_kept() {
    let store = MemoryStore::default();
    Tab::new(&store, RECORD).act("", StudyAction::Look).add("h8", "i9").comment("h8", "", " ");
    let mut tab = Tab::new(&store, EMPTY);
    assert_eq!(store.writes.get(), 0);
    tab.add("", "3");
    assert_eq!(store.list().unwrap().len(), 1);
    tab.act("3", StudyAction::Delete);
    assert_eq!((store.list().unwrap().len(), &tab.view.held.version), (0, &None));
    tab.act("", StudyAction::Rename { name: " Openings\n".into() });
    assert_eq!(tab.reopen().view.name, "Openings");
}

#[test]
fn moves_after_the_end_of_a_game_are_variations() {
    let store = MemoryStore::default();
    let mut tab = Tab::new(&store, RECORD);
    let ending = tab.view.ending.clone().unwrap();
    tab.add("h8 i9 i7", "a1 a2").act("h8 i9 i7 a1 a2", StudyAction::Promote);
    let tab = tab.reopen();
    assert_eq!(tab.tree(), "h8 i9 i7 (a1) (a2) (h9) (g8) (g7)");
    assert_eq!(tab.view.ending, Some(ending));
    for format in [Format::Jsonl, Format::Sgf] {
        let text = tab.study().export(false).write(format).unwrap().text;
        let exported = read_record(text.as_bytes()).unwrap();
        assert_eq!(exported.result(), tab.study().record.result(), "{text}");
    }
}

#[test]
fn the_result_holds_only_for_the_line_that_was_played() {
    let store = MemoryStore::default();
    let mut tab = Tab::new(&store, RECORD);
    let start = tab.view.clone();
    tab.act("h8 h9 g8", StudyAction::Promote);
    assert_eq!((&*tab.tree(), &tab.view.ending), ("h8 h9 g8 (i9) (i7) (g7)", &None));
    let restored = tab.reopen().act("h8 i9", StudyAction::Promote).view.clone();
    assert!(start.ending.is_some());
    assert_eq!((&restored.ending, &restored.held.text), (&start.ending, &start.held.text));
}

#[test]
fn a_win_on_the_board_goes_with_its_move() {
    let store = MemoryStore::default();
    let mut tab = Tab::new(&store, EMPTY);
    assert!(tab.add("", "1 2 1 2 1 2 1").view.ending.is_some());
    assert_eq!(tab.reopen().act("1 2 1 2 1 2 1", StudyAction::Delete).view.ending, None);
}

#[test]
fn a_deletion_is_undone_whole_and_leaves_later_work() {
    for line in ["h8", "h8 i9", "h8 i9 i7", "h8 h9", "h8 g7", "h8 i9 i7 a1"] {
        let store = MemoryStore::default();
        let mut tab = Tab::new(&store, RECORD);
        let whole = tab.add("h8 i9 i7", "a1").view.held.text.clone();
        let from = tab.act(line, StudyAction::Delete).before.clone().unwrap();
        assert_ne!(tab.view.held.text, whole);
        assert_eq!(tab.act(line, StudyAction::Delete).before, None, "it is sent twice");
        tab.comment("", "", "Later.").act(line, StudyAction::Restore { from });
        assert_eq!(tab.reopen().comment("", "Later.", "").view.held.text, whole, "{line}");
    }
}

#[test]
fn two_tabs_keep_each_other_s_work() {
    let store = MemoryStore::default();
    let mut one = Tab::new(&store, EMPTY);
    let mut other = one.add("", "3 3").reopen();
    one.add("3", "1").comment("3", "", "Best.").act("3 3", StudyAction::Delete);
    other.clone().add("3 3", "2");
    other.comment("3", "", "Central").comment("3", "Central", "Central.");
    one.comment("3", "Best.", "Best by far.");
    let both = one.reopen();
    assert_eq!(both.tree(), "3 1 (3) (2)");
    assert_eq!(both.view.moves[0].comment, "Central.\nBest by far.");
}

#[test]
fn an_edit_that_loses_a_race_is_made_again() {
    let (store, elsewhere) = (MemoryStore::default(), MemoryStore::default());
    let mut tab = Tab::new(&store, EMPTY);
    tab.add("", "3");
    let rival = Tab::new(&elsewhere, EMPTY).add("", "3 1").view.held.text.clone();
    store.racing.replace(Some(rival.into_bytes()));
    assert_eq!(tab.add("3", "5").reopen().tree(), "3 1 (5)");
}

#[test]
fn work_goes_on_while_the_store_is_down_and_nothing_is_overwritten_after() {
    let store = MemoryStore::default();
    let mut tab = Tab::new(&store, EMPTY);
    let mut other = tab.add("", "3").reopen();
    store.is_down.set(true);
    assert_eq!(tab.add("3", "1").add("3 1", "2").view.held.warning.as_deref(), Some("it is down"));
    store.is_down.set(false);
    other.add("3", "5");
    tab.act("", StudyAction::Look);
    assert_eq!([tab.reopen().tree(), other.reopen().tree()], ["3 1 2", "3 5"]);
}

#[test]
fn a_study_that_is_deleted_or_damaged_under_a_tab_is_saved_by_its_next_change() {
    let store = MemoryStore::default();
    let mut tab = Tab::new(&store, EMPTY);
    let id = tab.add("", "3").view.held.id.parse().unwrap();
    store.delete(&id, Version::of(tab.view.held.text.as_bytes())).unwrap();
    tab.act("", StudyAction::Look);
    assert!(store.list().unwrap().is_empty());
    assert_eq!(tab.add("3", "1").reopen().tree(), "3 1");
    store.games.borrow_mut().insert(id.clone(), br#"{"study":2}"#.to_vec());
    assert_eq!(tab.add("3 1", "2").reopen().tree(), "3 1 2");
    assert!(StudySession::open(&store, &id).unwrap_err().to_string().contains("has format 2"));
}

#[test]
fn a_game_has_one_study_which_follows_it() {
    let (games, store) = (MemoryStore::default(), MemoryStore::default());
    let mut board = Board::new(&games, game("connect4", "", HUMANS));
    let study = |board: &Board<'_>| {
        let record = board.game().saved().to_record();
        Tab::of(&store, &StudySession::of_game(&store, board.id(), &record, at(0.0)))
    };
    study(board.act("4 4")).add("4 4", "1").comment("4", "", "Best.");
    let later = study(board.act("5 resign")).reopen();
    assert_eq!((&*later.tree(), &*later.view.moves[0].comment), ("4 4 5 (1)", "Best."));
    assert_eq!((later.view.ending.unwrap().winner, store.list().unwrap().len()), (Some(0), 1));
}

#[test]
fn a_review_stays_with_its_line_and_goes_into_an_export() {
    let store = MemoryStore::default();
    let mut tab = Tab::new(&store, EMPTY);
    let [part, whole] = [2, 7].map(|most| tab.add("", "3 3 2 3 4 1 5").review(most));
    let comments = |tab: &Tab<'_>, with_review| {
        let record = tab.study().export(with_review);
        record.main_line().map(|it| record.comment(it)).collect::<String>()
    };
    assert!(tab.act("", part.clone()).reopen().view.review.is_some());
    assert!(!comments(&tab, true).contains("Missed forced win"));
    tab.act("", whole).act("", part).add("3", "1").act("3 1", StudyAction::Promote);
    assert!(tab.reopen().view.review.is_none());
    let tab = tab.reopen().act("3 3", StudyAction::Promote).reopen();
    assert!(comments(&tab, true).contains("Missed forced win"));
    assert_eq!(comments(&tab, false), "");
}

#[test]
fn a_file_reads_the_same_however_an_editor_has_saved_it() {
    let store = MemoryStore::default();
    let text = Tab::new(&store, RECORD).view.held.text;
    let value: serde_json::Value = serde_json::from_str(&text).unwrap();
    let edited = format!("\u{feff}{value:#} \n").replace('\n', "\r\n");
    assert_eq!(SavedStudy::decode(edited.as_bytes()).unwrap().encode().unwrap(), text);
}

#[test]
fn an_address_may_join_its_moves_and_leave_out_passes() {
    let read = |position: &str, moves| {
        let (game, position) = ("reversi".to_owned(), position.to_owned());
        let place = Place { game, position, moves: words(moves), swapped: false };
        place.read_list().unwrap().moves().join(" ")
    };
    assert_eq!(read("f5", "d6c3 D3"), "f5 d6 c3 d3");
    assert_eq!(read("start", "d3c3b3b2f5a3a1c1 e3"), "d3 c3 b3 b2 f5 a3 a1 c1 pass e3");
}
