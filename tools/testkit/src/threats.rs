//! Threat logic and proofs, checked against every legal defence.

use std::collections::HashSet;

use fastrand::Rng;
use plyforge_game::{GameResult, Outcome, Player};
use plyforge_search::tree::{Coverage, Tree};
use plyforge_search::{Analysis, EvalWeights, Goal, Playable, Score, SearchEngine};

use crate::minimax::forced_win;
use crate::request;

/// The unfinished positions of a game in which both sides pick among their `width` likeliest moves.
/// They are much richer in threats than those of a random game.
pub fn sharp_game<G: Playable>(start: &G, width: usize, max_plies: usize, seed: u64) -> Vec<G> {
    let (mut position, mut rng) = (start.clone(), Rng::with_seed(seed));
    let mut positions = Vec::new();
    while positions.len() < max_plies && position.result().is_none() {
        positions.push(position.clone());
        let mut candidates = Vec::new();
        G::Tree::new(&position, &EvalWeights::EMBEDDED).candidates(&mut candidates);
        candidates.sort_by_key(|candidate| -candidate.priority);
        position.make(candidates[rng.usize(..width.min(candidates.len()))].mv);
    }
    positions
}

/// Checks that the tree sees just the wins in one ply and the losses in two, and that any move it
/// dismisses as lost does lose in four plies, and no later than the best move that it keeps.
/// Says whether moves were dismissed. Turns must alternate.
pub fn check_forced_moves<G: Playable>(position: &G) -> bool {
    let (mut tree, mover, at) =
        (G::Tree::new(position, &EvalWeights::EMBEDDED), position.mover(), position.setup());
    let decided = tree.terminal_score();
    let wins = forced_win(&mut position.clone(), mover, 1);
    assert_eq!(decided == Some(Score::win_in(1)), wins, "{at}");
    let loses = !wins && forced_win(&mut position.clone(), mover.other(), 2);
    assert_eq!(decided == Some(Score::loss_in(2)), loses, "{at}");
    let mut candidates = Vec::new();
    if tree.candidates(&mut candidates) == Coverage::Partial || decided.is_some() {
        return false;
    }
    let (kept, dismissed): (Vec<_>, Vec<_>) =
        position.moves().into_iter().partition(|&mv| candidates.iter().any(|it| it.mv == mv));
    assert_eq!(kept.len(), candidates.len(), "{at}");
    let mut killer = None;
    let mut lasts = |mv| loss_length(&mut tree, position, mv, &mut killer);
    let longest = kept.into_iter().map(|mv| lasts(mv).unwrap_or(u32::MAX)).max();
    for &mv in &dismissed {
        let plies = lasts(mv);
        assert!(plies.is_some() && plies <= longest, "{at}: {}", position.write_move(mv));
    }
    !dismissed.is_empty()
}

/// The plies in which `mv` loses, if they are four or fewer. `killer` is the last refutation.
fn loss_length<G: Playable>(
    tree: &mut G::Tree,
    position: &G,
    mv: G::Move,
    killer: &mut Option<G::Move>,
) -> Option<u32> {
    let undo = tree.make(mv);
    let length =
        tree.terminal_score().map(|score| score.is_win().then_some(score)).unwrap_or_else(|| {
            let replies = position.after(mv).moves();
            let first = killer.filter(|killer| replies.contains(killer));
            *killer = first.into_iter().chain(replies).find(|&reply| {
                let undo = tree.make(reply);
                let is_lost = tree.terminal_score().is_some_and(Score::is_loss);
                tree.undo(reply, undo);
                is_lost
            });
            killer.and(Some(Score::win_in(3)))
        });
    tree.undo(mv, undo);
    Some(length?.proof()?.1 + 1)
}

/// Solves with this many nodes. If that proves a win or a loss, checks its line, and plays the
/// winner's strategy out against every legal defence. Gives the plies claimed.
pub fn check_strategy<G: Playable>(position: &G, nodes: u64) -> Option<u32> {
    let mut engine = SearchEngine::new(1 << 20, 1).expect("the table is small");
    let analysis = solve(&mut engine, position, nodes);
    let (plies, at) = (analysis.verdict.plies()?, position.setup());
    let is_win = analysis.verdict.outcome() == Some(Outcome::Win);
    let winner = if is_win { position.mover() } else { position.mover().other() };
    let end = analysis.pv().iter().fold(position.clone(), |position, &mv| position.after(mv));
    assert_eq!(end.result(), Some(GameResult::Win(winner)), "{at}: {analysis:?}");
    assert!(analysis.pv().len() <= plies as usize, "{at}: {analysis:?}");

    let start = if is_win { position.after(*analysis.best()?) } else { position.clone() };
    let (tree, held) = (G::Tree::new(&start, &EvalWeights::EMBEDDED), HashSet::new());
    Strategy { position: start, tree, winner, engine, held, last_win: None }.defend();
    Some(plies)
}

fn solve<G: Playable>(engine: &mut SearchEngine, position: &G, nodes: u64) -> Analysis<G::Move> {
    engine.run(position, &request(Goal::Outcome, 1, None, Some(nodes)), None)
}

/// The engine only suggests the winner's moves. The rules alone list defences and end games.
struct Strategy<G: Playable> {
    position: G,
    tree: G::Tree,
    winner: Player,
    engine: SearchEngine,
    /// The keys of the positions in which every defence has been tried.
    held: HashSet<u64>,
    /// The move that ended the last game.
    last_win: Option<G::Move>,
}

impl<G: Playable> Strategy<G> {
    fn is_over(&self) -> bool {
        let result = self.position.result();
        let is_right = result.is_none_or(|result| result == GameResult::Win(self.winner));
        assert!(is_right, "the strategy fails in {}", self.position.setup());
        result.is_some()
    }

    fn defend(&mut self) {
        if self.is_over() || !self.held.insert(self.position.key()) {
            return;
        }
        let moves = self.position.moves();
        for &mv in &moves {
            let undo = self.position.make(mv);
            // Most defences fail as the last one did.
            let same = self.last_win.filter(|it| *it != mv && self.is_legal(*it));
            if !self.is_over() && !same.is_some_and(|it| self.wins_at_once(it)) {
                let undo = self.tree.make(mv);
                self.attack();
                self.tree.undo(mv, undo);
            }
            self.position.undo(mv, undo);
        }
    }

    fn is_legal(&self, mv: G::Move) -> bool {
        self.position.read_move(&self.position.write_move(mv)) == Ok(mv)
    }

    fn wins_at_once(&mut self, mv: G::Move) -> bool {
        let undo = self.position.make(mv);
        let wins = self.position.result() == Some(GameResult::Win(self.winner));
        self.position.undo(mv, undo);
        wins
    }

    fn attack(&mut self) {
        let mut candidates = Vec::new();
        let mv = if self.tree.terminal_score().is_some() {
            self.tree.candidates(&mut candidates);
            candidates[0].mv
        } else {
            // Each solve starts afresh and may take another road, so it needs room to spare.
            let mut tries = [40, 2_000, 100_000, 2_000_000].into_iter();
            let proven = tries.find_map(|nodes| {
                Some(solve(&mut self.engine, &self.position, nodes))
                    .filter(|it| it.verdict.outcome().is_some())
            });
            let analysis =
                proven.unwrap_or_else(|| panic!("no proof in {}", self.position.setup()));
            assert_eq!(analysis.verdict.outcome(), Some(Outcome::Win), "{}", self.position.setup());
            analysis.pv()[0]
        };
        assert!(self.is_legal(mv), "{}", self.position.setup());
        let undo = (self.position.make(mv), self.tree.make(mv));
        if self.position.result().is_some() {
            self.last_win = Some(mv);
        }
        self.defend();
        self.position.undo(mv, undo.0);
        self.tree.undo(mv, undo.1);
    }
}

/// If a solve proves a win, checks against every move of both sides that it has missed none in five
/// plies or fewer that is shorter. Gives the plies claimed. The board must be nearly full.
pub fn check_shortest_win<G: Playable>(position: &G) -> Option<u32> {
    let analysis =
        solve(&mut SearchEngine::new(1 << 20, 1).expect("the table is small"), position, 5_000);
    let plies =
        analysis.verdict.plies().filter(|_| analysis.verdict.outcome() == Some(Outcome::Win))?;
    let sooner = plies.saturating_sub(2).min(5);
    assert!(!forced_win(&mut position.clone(), position.mover(), sooner), "{}", position.setup());
    Some(plies)
}

/// Checks that a tree which has followed a game there and back, judging now and then, judges each
/// position as a new tree does.
pub fn check_estimates<G: Playable>(start: &G, plies: usize, seed: u64) {
    let (mut tree, mut rng) = (G::Tree::new(start, &EvalWeights::EMBEDDED), Rng::with_seed(seed));
    let (mut position, mut path) = (start.clone(), Vec::new());
    for _ in 0..plies {
        let mut candidates = Vec::new();
        if position.result().is_none() {
            let mut fresh = G::Tree::new(&position, &EvalWeights::EMBEDDED);
            fresh.candidates(&mut candidates);
            if rng.bool() {
                assert_eq!(tree.evaluate(), fresh.evaluate(), "{}", position.setup());
            }
        }
        match rng.choice(candidates).filter(|_| path.is_empty() || rng.usize(..3) > 0) {
            Some(next) => path.push((next.mv, position.make(next.mv), tree.make(next.mv))),
            None => {
                let (mv, undo, tree_undo) = path.pop().expect("the start is not over");
                position.undo(mv, undo);
                tree.undo(mv, tree_undo);
            }
        }
    }
}
