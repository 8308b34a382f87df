//! Proofs damaged at random, judged by brute force and by a second, plain reading of the format.

use std::collections::HashSet;

use super::*;

/// A proof's lines, as words.
#[derive(Clone)]
struct Words(Vec<Vec<String>>);

impl Words {
    fn text(&self) -> String {
        self.0.iter().map(|line| line.join(" ") + "\n").collect()
    }

    fn line(&self, first: &str) -> Option<&[String]> {
        self.0.iter().find(|line| line[0] == first).map(|line| &line[1..])
    }

    /// Changes the position, a claim or a node, and keeps the text well formed.
    fn damage(&mut self, position: &Position, rng: &mut Rng) {
        let first_node = self.0.iter().position(|line| line[0] == "1").unwrap();
        let mut earlier = position.clone();
        let taken_back: Vec<_> = (0..rng.usize(1..3)).filter_map(|_| earlier.undo()).collect();
        let any_move = rng.choice(earlier.nearby_moves()).unwrap();
        let (kind, at) = (rng.usize(..8), rng.usize(first_node..self.0.len()));
        let (id, length) = (at + 1 - first_node, self.0[at].len());
        let word = rng.usize(2..length.max(3));
        let Some((mv, next)) = self.0[at].get(word).and_then(|it| it.split_once('=')) else {
            return;
        };
        match kind {
            0 | 1 => {
                for _ in taken_back {
                    rng.choice(earlier.nearby_moves()).map(|mv| earlier.play(&mv));
                }
                self.0[2] = vec!["position".into(), earlier.to_string()];
            }
            2 => {
                let claim = &mut self.0[rng.usize(3..first_node)];
                claim[1] = (claim[1].parse::<i32>().unwrap() + rng.i32(-2..=2)).to_string();
            }
            3 => self.0[at][word] = format!("{mv}={}", rng.usize(..id)),
            4 | 5 if mv != "*" => self.0[at][word] = format!("{any_move}={next}"),
            _ if self.0[at][1] == "answer" => drop(self.0[at].remove(word)),
            _ => self.0[at][word] = format!("{mv}=0"),
        }
    }

    /// Whether every position that a strategy reaches is worth `target` to `player`. A strategy
    /// that merely stops too soon passes here, though not the checker.
    fn holds(
        &self,
        position: &mut Position,
        node: &str,
        claim @ (player, target): (Player, i32),
        (oracle, seen): (&mut BruteForce, &mut HashSet<(u64, String)>),
    ) -> bool {
        if !seen.insert((position.key(), node.to_owned())) {
            return true;
        }
        let sign = if position.viewpoint() == player { 1 } else { -1 };
        let is_true = sign * oracle.value(position) >= target;
        let Some([_, edges @ ..]) = self.line(node).filter(|_| is_true) else { return is_true };
        let edges: Vec<_> = edges.iter().filter_map(|it| it.split_once('=')).collect();
        position.nearby_moves().iter().all(|mv| {
            let edge = edges.iter().find(|it| it.0 == mv).or(edges.iter().find(|it| it.0 == "*"));
            let Some((_, next)) = edge else { return true };
            position.play(mv).unwrap();
            let holds = self.holds(position, next, claim, (oracle, seen));
            position.undo();
            holds
        })
    }
}

#[test]
fn each_false_proof_is_refused() {
    let (mut engine, mut rng) = (engine(), Rng::with_seed(2));
    for (game, plies) in [
        ("connect4:width=4,height=4", 7),
        ("connect4:width=4,height=4,connect=3", 4),
        ("kalah:pits=3,stones=2", 2),
        ("reversi", 55),
        ("gomoku:size=6", 29),
        ("gomoku:size=6,rule=standard", 29),
        ("gomoku:size=6,rule=renju", 28),
    ] {
        let (mut oracle, mut false_claims, mut false_strategies) = (BruteForce::default(), 0, 0);
        let mut proofs = 0;
        // Which proofs the engine finds may change, so go on until both kinds have been met.
        while proofs < 6 || false_claims < 20 || false_strategies < 10 {
            assert!(proofs < 100, "{game}: {false_claims} and {false_strategies} were false");
            let original = random_position(game, plies, &mut rng);
            let proof = prove(&mut engine, &original, Goal::Value).unwrap();
            if proof.nodes() < 4 {
                continue;
            }
            proofs += 1;
            let split = |line: &str| line.split(' ').map(str::to_owned).collect();
            let sound = Words(proof.to_string().lines().map(split).collect());
            for _ in 0..60 {
                let mut words = sound.clone();
                (0..rng.usize(1..3)).for_each(|_| words.damage(&original, &mut rng));
                let mut position = position(game, &words.line("position").unwrap().join(" "));
                let (mover, value) = (position.viewpoint(), oracle.value(&mut position));
                let (mut is_true, mut holds) = (true, true);
                for (word, player, sign) in [("at-least", mover, 1), ("at-most", mover.other(), -1)]
                {
                    let Some([bound, node]) = words.line(word) else { continue };
                    let target = sign * bound.parse::<i32>().unwrap();
                    is_true &= sign * value >= target;
                    let memory = (&mut oracle, &mut HashSet::new());
                    holds &= words.holds(&mut position, node, (player, target), memory);
                }
                false_claims += usize::from(!is_true);
                false_strategies += usize::from(is_true && !holds);
                match ProofFile::verify(words.text().as_bytes()) {
                    Ok(_) => assert!(is_true && holds, "accepted:\n{}", words.text()),
                    Err(error) => assert!(matches!(error, ProofError::Fails { .. }), "{error}"),
                }
            }
        }
    }
}

#[test]
fn a_proof_of_a_win_does_not_survive_the_loss_of_any_edge() {
    let start = position("pente", "p1=K10,L10,M10,L11 p2=A1,A19 turn=1");
    let text = prove(&mut engine(), &start, Goal::Outcome).unwrap().to_string();
    let edges =
        text.lines().skip(4).flat_map(|line| line.split(' ').skip(2).map(move |it| (line, it)));
    let edges: Vec<_> = edges.collect();
    assert!(edges.len() >= 5);
    for (line, edge) in edges {
        let damaged = text.replace(line, &line.replace(&format!(" {edge}"), ""));
        assert!(ProofFile::verify(damaged.as_bytes()).is_err(), "{damaged}");
    }
}
