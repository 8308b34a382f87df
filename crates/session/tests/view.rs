//! The page's view of games and positions.

use plyforge::{Game, Position};
use plyforge_session::view::{
    BoardData, CatalogCard, ColourName, EditorDraft, GridData, Spot, VariantForm, View, rules_views,
};

fn position(game: &str, text: &str) -> Position {
    game.parse::<Game>().unwrap().position(text).unwrap()
}

fn grid(game: &str, text: &str) -> GridData {
    let BoardData::Grid(grid) = View::new(&position(game, text), false).board else { panic!() };
    grid
}

fn draft(position: &Position) -> EditorDraft {
    let view = View::new(position, false);
    let (stones, holes) = match view.board {
        BoardData::Grid(grid) => (grid.stones, Vec::new()),
        BoardData::Pits { holes } => (Vec::new(), holes),
    };
    let score = view.tally.map_or([0; 2], |it| it.counts);
    EditorDraft {
        game: view.game,
        stones,
        holes,
        score,
        mover: position.viewpoint().index(),
        swapped: false,
    }
}

#[test]
fn a_move_is_shown_where_its_disc_comes_to_rest() {
    let view = View::new(&position("connect4", "44"), false);
    assert_eq!(view.targets[3].spot, Spot { x: 3, y: 2 });
}

#[test]
fn swapped_colours_show_in_names_colours_and_words() {
    let view = View::new(&position("connect4", "4"), true);
    assert_eq!((view.sides, view.near), (["Yellow", "Red"], 1));
    assert_eq!(view.colours, [ColourName::Yellow, ColourName::Red]);
    assert_eq!(view.last.unwrap().text, "Yellow plays 4");
}

#[test]
fn a_pass_is_an_action() {
    let view = View::new(&position("reversi", &format!("OX{} X", "-".repeat(62))), false);
    assert_eq!((view.actions, view.targets.len()), (vec!["pass".to_owned()], 0));
}

#[test]
fn the_opening_rule_bars_the_points_near_the_centre_and_says_so() {
    assert_eq!(grid("pente", "K10 L11").barred.len(), 5 * 5 - 2);
    assert!(grid("pente", "K10 L11 N10").barred.is_empty());
    let prompt = |text| View::new(&position("pente", text), false).prompt;
    assert!(prompt("K10 L11").unwrap().contains("three points from the centre"));
    assert_eq!(prompt("K10"), None);
}

#[test]
fn a_foul_is_marked_and_not_barred() {
    let grid = grid("gomoku:rule=renju", "p1=f8,g8,h9,h10 p2=a1 turn=1");
    let fouls: Vec<_> = grid.fouls.iter().map(|it| (&*it.r#move, it.spot)).collect();
    assert_eq!(fouls, [("h8", Spot { x: 7, y: 7 })]);
    assert!(grid.barred.is_empty());
}

#[test]
fn a_point_played_twice_has_the_later_number() {
    let grid = grid("pente:opening=free", "A1 B1 T19 C1 D1 B1");
    assert_eq!(grid.stones.iter().find(|it| (it.x, it.y) == (1, 0)).unwrap().number, Some(6));
}

#[test]
fn a_board_that_is_not_edited_is_the_same_position() {
    for (game, text) in [
        ("connect4:width=9", "44591"),
        ("kalah:pits=4", "1 2 3"),
        ("reversi", "f5d6c3"),
        ("gomoku:size=7x9", "a9 g1 c3"),
        ("gomoku:size=infinite", "0:0 -7:1000000000 2:2"),
        ("pente", "K10 L11"),
        ("pente:opening=free", "A1 B1 T19 C1 D1"),
    ] {
        let position = position(game, text);
        assert_eq!(draft(&position).read().unwrap().setup(), position.setup());
    }
}

#[test]
fn an_impossible_board_is_refused_with_the_reason() {
    let refusal = |game, text, edit: fn(&mut EditorDraft)| {
        let mut draft = draft(&position(game, text));
        edit(&mut draft);
        draft.read().unwrap_err()
    };
    assert!(refusal("connect4", "4", |it| it.stones[0].y = 2).contains("floats"));
    assert!(refusal("connect4", "4", |it| it.stones[0].player = 7).contains("two players"));
    assert!(refusal("gomoku", "h8", |it| it.stones[0].x = 99).contains("cells or pits"));
    assert!(refusal("kalah", "1", |it| it.holes.truncate(3)).contains("cells or pits"));
    assert!(refusal("kalah", "1", |it| it.holes[0] = u32::MAX).contains("0 to 288"));
    assert!(refusal("pente", "K10", |it| it.score = [3, 0]).contains("pairs"));
}

#[test]
fn the_editor_names_the_colours_that_it_shows() {
    let mut draft = draft(&position("connect4", "4 5"));
    draft.stones.iter_mut().for_each(|it| it.player = 0);
    assert!(draft.read().unwrap_err().starts_with("Red has 2 and Yellow has 0. Red moves first"));
    draft.swapped = true;
    assert!(draft.read().unwrap_err().starts_with("Yellow has 2 and Red has 0. Yellow moves"));
}

#[test]
fn the_form_refuses_a_line_that_fits_in_no_direction() {
    let fault = |keys| VariantForm::read(&format!("connect4:{keys}")).unwrap().fault;
    assert!(fault("connect=8").unwrap().contains("8 does not fit on a 7×6"));
    assert_eq!([fault("connect=7"), fault("connect=8,height=8")], [None, None]);
}

#[test]
fn every_game_has_a_card() {
    let names: Vec<_> = CatalogCard::all().unwrap().iter().map(|it| it.name).collect();
    assert_eq!(names, Vec::from_iter(Game::names()));
}

#[test]
fn the_form_and_the_rules_text_follow_the_variant() {
    let [usual, avalanche] =
        ["kalah", "kalah:sowing=avalanche"].map(|it| VariantForm::read(it).unwrap());
    assert_eq!(usual.keys[0].range, Some([1, 12]));
    assert_eq!(usual.keys[3].choices, ["standard", "empty", "none"]);
    assert_eq!(avalanche.keys[3].choices, ["none"]);
    let [usual, avalanche] = [usual, avalanche].map(|it| rules_views(&it.game, false).unwrap());
    assert!(usual[1].text.contains("facing pit") && avalanche[1].text.contains("sow on"));
}

#[test]
fn the_diagrams_of_every_preset_are_drawn_in_the_colours_in_hand() {
    for name in Game::names() {
        let presets = VariantForm::read(name).unwrap().presets.into_iter().map(|it| it.1);
        for game in presets.chain([name.to_owned()]) {
            let sections = rules_views(&game, false).unwrap();
            assert!(sections.iter().flat_map(|it| &it.figures).count() >= 2, "{game}");
        }
    }
    let foul = &rules_views("gomoku:rule=renju", true).unwrap()[2].figures[0];
    assert!(foul.caption.starts_with("White may not") && foul.after.is_none());
    assert_eq!(foul.before.as_ref().unwrap().colours[0], ColourName::White);
}

#[test]
fn a_count_of_one_has_a_singular_caption() {
    assert_eq!(
        View::new(&position("reversi", "f5"), false).tally.unwrap().captions,
        ["discs", "disc"]
    );
}
