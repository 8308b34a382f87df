//! The classic engines, checked against minimax over the same moves and scores.

use fastrand::Rng;
use plyforge_game::text::{Options, read_position};
use plyforge_game::{GameResult, Player};
use plyforge_search::classic::{self, Classic, ClassicOptions, WIN};
use plyforge_search::{Analysis, Goal, Playable, Verdict};

use crate::{position, random_game, request};

fn run<G: Playable>(
    position: &G,
    last_move: Option<G::Move>,
    depth: Option<u32>,
    lines: usize,
    eval: Option<&str>,
) -> Analysis<G::Move> {
    let request = request(Goal::BestMove, lines, depth, None);
    let job = ClassicOptions { eval, rng: &mut Rng::with_seed(1), trace: None };
    classic::run::<G::Classic>(position, last_move, &request, job)
}

/// The classic engine's value of every move that it considers, with the moves as text.
pub fn classic_analysis<G: Playable>(
    keys: &str,
    text: &str,
    depth: Option<u32>,
) -> Analysis<String> {
    let (start, _) = Options::apply::<G>(keys).unwrap();
    let replay = read_position(&start, text).unwrap();
    let last_move = replay.history.last().map(|&(mv, _)| mv);
    run(&replay.position, last_move, depth, usize::MAX, None)
        .map_moves(|&mv| replay.position.write_move(mv))
}

/// Checks values and ties at every `stride`th position of a random game, under each evaluation.
pub fn check_classic_against_minimax<G: Playable>(keys: &str, depth: u32, stride: usize) {
    let mut game: G = position(keys, "start");
    let moves = random_game(&game, 80, &mut Rng::with_seed(depth.into()));
    for (ply, &mv) in moves.iter().enumerate() {
        if (moves.len() - 1 - ply).is_multiple_of(stride) {
            (0..G::Classic::EVALS.len().max(1)).for_each(|eval| check_position(&game, depth, eval));
        }
        game.make(mv);
    }
}

fn check_position<G: Playable>(root: &G, depth: u32, eval: usize) {
    let mut classic = G::Classic::new(root, None, eval);
    let moves = classic.root_moves(root);
    let mut truth = |mv| minimax(&mut classic, root, mv, root.mover(), depth, 1, 0);
    let truths: Vec<_> = moves.iter().map(|&mv| (mv, truth(mv))).collect();
    let best = truths.iter().map(|&(_, value)| value).max().unwrap();
    let ties: Vec<_> = truths.iter().filter(|it| it.1 == best).map(|it| it.0).collect();
    for lines in [1, usize::MAX] {
        let analysis = run(root, None, Some(depth), lines, G::Classic::EVALS.get(eval).copied());
        let context = format!("{}: {analysis:?}", root.setup());
        assert!(ties.contains(analysis.best().unwrap()), "{context}");
        assert_eq!(analysis.tied, if ties.len() > 1 { &ties[..] } else { &[] }, "{context}");
        assert_eq!(analysis.lines.len(), lines.min(moves.len()), "{context}");
        for line in &analysis.lines {
            let value = match line.verdict {
                Verdict::Estimate { value, .. } => value as i32,
                _ => WIN - 1,
            };
            assert!(truths.contains(&(line.pv[0], value)), "{context}");
        }
    }
}

/// The value of `mv` to `max`, with nothing pruned.
fn minimax<G: Playable>(
    classic: &mut G::Classic,
    position: &G,
    mv: G::Move,
    max: Player,
    depth: u32,
    ply: i32,
    scored: i32,
) -> i32 {
    let sign = |player| if player == max { 1 } else { -1 };
    let scored = scored + sign(position.mover()) * classic.enter(position, mv);
    let child = position.after(mv);
    let depth = depth - u32::from(child.mover() != position.mover());
    let replies =
        if depth == 0 || child.result().is_some() { vec![] } else { classic.moves(&child) };
    let values =
        replies.into_iter().map(|it| minimax(classic, &child, it, max, depth, ply + 1, scored));
    let best = if child.mover() == max { values.max() } else { values.min() };
    let value = best.unwrap_or_else(|| match child.result() {
        Some(GameResult::Win(winner)) if G::Classic::WINS_OUTRIGHT => sign(winner) * (WIN - ply),
        Some(GameResult::Draw) if G::Classic::WINS_OUTRIGHT => 0,
        _ => scored + classic.evaluate(&child),
    });
    classic.leave(position, mv);
    value
}
