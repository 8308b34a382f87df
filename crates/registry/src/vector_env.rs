//! Many games of one rule set, stepped together on flat arrays.

use fastrand::Rng;
use plyforge_game::Outcome;
use plyforge_game::observation::Observable;
use plyforge_game::text::Notation;

/// Random openings that end the game are drawn again, this many times at most.
const OPENING_TRIES: usize = 1_000;

/// Why an environment refuses to go on. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EnvError(String);

/// What a step did to each game.
pub struct StepResults {
    /// 1, 0 or −1, to the player who made the move.
    pub rewards: Vec<f32>,
    /// Whether the move ended the game, in which case another has begun.
    pub terminated: Vec<bool>,
}

/// Games that start again as they end, so that every one always has a legal action.
pub trait VectorEnv: Send + Sync {
    /// Starts all the games again. A seed makes all that follows repeatable.
    fn reset(&mut self, seed: Option<u64>);
    /// Plays one action in each game.
    fn step(&mut self, actions: &[i64]) -> Result<StepResults, EnvError>;
    /// A legal action for each game, each as likely.
    fn random_actions(&mut self) -> Vec<i64>;
    /// Each game as its mover sees it, end to end.
    fn observations(&self) -> Vec<i16>;
    /// Each game's mask of legal actions, end to end.
    fn legal(&self) -> &[bool];
    /// The number of each game's mover.
    fn players(&self) -> Vec<u8>;
    /// Each game's position.
    fn setups(&self) -> Vec<String>;
}

pub(crate) struct TypedVectorEnv<G: Observable> {
    start: G,
    opening_plies: usize,
    actions: Vec<G::Move>,
    observation_len: usize,
    positions: Vec<G>,
    legal: Vec<bool>,
    scratch: Vec<G::Move>,
    rng: Rng,
}

impl<G: Observable + Notation> TypedVectorEnv<G> {
    pub fn new(start: &G, count: usize, opening_plies: usize) -> Result<Self, EnvError> {
        let refuse = |reason: &str| EnvError(reason.to_owned());
        let actions = start.actions().ok_or_else(|| refuse("its moves are countless"))?;
        if start.result().is_some() {
            return Err(refuse("the game is over in the starting position"));
        }
        let mut env = Self {
            start: start.clone(),
            opening_plies,
            observation_len: start.observation_shape().iter().product(),
            positions: vec![start.clone(); count],
            legal: vec![false; count * actions.len()],
            actions,
            scratch: Vec::new(),
            rng: Rng::with_seed(0),
        };
        if env.random_opening().is_none() {
            return Err(refuse(&format!("random games seldom outlast {opening_plies} plies")));
        }
        env.rng = Rng::new();
        env.reset(None);
        Ok(env)
    }

    fn random_opening(&mut self) -> Option<G> {
        (0..OPENING_TRIES).find_map(|_| {
            let mut position = self.start.clone();
            for _ in 0..self.opening_plies {
                self.scratch.clear();
                position.legal_moves(&mut self.scratch);
                position.make(*self.rng.choice(&self.scratch)?);
            }
            position.result().is_none().then_some(position)
        })
    }

    fn restart(&mut self, index: usize) {
        if self.opening_plies == 0 {
            return self.positions[index].clone_from(&self.start);
        }
        // One was found when the environment was made, so this ends.
        self.positions[index] = loop {
            if let Some(opening) = self.random_opening() {
                break opening;
            }
        };
    }

    fn mark_legal(&mut self) {
        self.legal.fill(false);
        let masks = self.legal.chunks_exact_mut(self.actions.len());
        for (position, mask) in self.positions.iter().zip(masks) {
            position.mark_legal(mask, &mut self.scratch);
        }
    }

    fn check(&self, actions: &[i64]) -> Result<(), EnvError> {
        let (given, games) = (actions.len(), self.positions.len());
        if given != games {
            return Err(EnvError(format!("there are {games} games, and {given} actions")));
        }
        let is_refused = |(mask, &action): (&[bool], &i64)| {
            usize::try_from(action).ok().and_then(|it| mask.get(it)) != Some(&true)
        };
        let masks = self.legal.chunks_exact(self.actions.len());
        let Some(index) = masks.zip(actions).position(is_refused) else { return Ok(()) };
        let (position, action) = (&self.positions[index], actions[index]);
        let fault = match usize::try_from(action).ok().and_then(|it| self.actions.get(it)) {
            Some(&mv) => {
                let text = position.write_move(mv);
                format!("({text}) {}", position.read_move(&text).err().unwrap_or_default())
            }
            None => format!("is not from 0 to {}", self.actions.len() - 1),
        };
        Err(EnvError(format!("game {index}: action {action} {fault}")))
    }
}

impl<G: Observable + Notation> VectorEnv for TypedVectorEnv<G> {
    fn reset(&mut self, seed: Option<u64>) {
        seed.into_iter().for_each(|seed| self.rng.seed(seed));
        (0..self.positions.len()).for_each(|index| self.restart(index));
        self.mark_legal();
    }

    fn step(&mut self, actions: &[i64]) -> Result<StepResults, EnvError> {
        self.check(actions)?;
        let (mut rewards, mut terminated) = (vec![0.0; actions.len()], vec![false; actions.len()]);
        for (index, &action) in actions.iter().enumerate() {
            let position = &mut self.positions[index];
            let mover = position.mover();
            position.make(self.actions[action as usize]);
            if let Some(result) = position.result() {
                rewards[index] = match result.outcome_for(mover) {
                    Outcome::Win => 1.0,
                    Outcome::Draw => 0.0,
                    Outcome::Loss => -1.0,
                };
                terminated[index] = true;
                self.restart(index);
            }
        }
        self.mark_legal();
        Ok(StepResults { rewards, terminated })
    }

    fn random_actions(&mut self) -> Vec<i64> {
        // Rejection sampling is cheaper than counting a mask.
        let draw = |mask: &[bool]| loop {
            let action = self.rng.u32(..mask.len() as u32);
            if mask[action as usize] {
                break i64::from(action);
            }
        };
        self.legal.chunks_exact(self.actions.len()).map(draw).collect()
    }

    fn observations(&self) -> Vec<i16> {
        let mut all = vec![0; self.positions.len() * self.observation_len];
        for (position, cells) in
            self.positions.iter().zip(all.chunks_exact_mut(self.observation_len))
        {
            position.observe(position.mover(), cells);
        }
        all
    }

    fn legal(&self) -> &[bool] {
        &self.legal
    }

    fn players(&self) -> Vec<u8> {
        self.positions.iter().map(|it| it.mover().number()).collect()
    }

    fn setups(&self) -> Vec<String> {
        self.positions.iter().map(G::setup).collect()
    }
}
