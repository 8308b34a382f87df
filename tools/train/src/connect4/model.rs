//! The policy while it is learned, with a critic that shares its hidden layer.

use plyforge_connect4::training::{Choice, HIDDEN, POLICY_FORMAT, ROWS, WEIGHT_SCALE};

/// The critic sees the policy's hidden units and as many of its own.
const WIDE: usize = 2 * HIDDEN;
const FIRST_WEIGHTS: f32 = 0.05;
/// The logarithm of the nodes for one unit of the critic's output.
const COST_UNIT: f32 = 2.0;
/// The weight of an error in the chance, against one of a unit in the cost.
const CHANCE_PULL: f32 = 2.0;
/// The critic's own rows learn from every position, so they take smaller steps.
const CRITIC_PACE: f32 = 0.3;
/// With less chance than this, the order of the moves does not matter.
const HOPELESS: f32 = 0.03;

type Row = [f32; WIDE];

/// The critic's guess at a test.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// The chance that it passes.
    pub chance: f32,
    /// The natural logarithm of the nodes that it takes.
    pub cost: f32,
}

#[inline(always)]
fn add(sum: &mut [f32], row: &[f32], factor: f32) {
    sum.iter_mut().zip(row).for_each(|(sum, weight)| *sum += factor * weight);
}

#[inline(always)]
fn dot(one: &[f32], other: &[f32]) -> f32 {
    // Separate sums, so that the compiler may keep them in vectors.
    let mut sums = [0.0; 16];
    for (one, other) in one.as_chunks::<16>().0.iter().zip(other.as_chunks::<16>().0) {
        (0..16).for_each(|lane| sums[lane] += one[lane] * other[lane]);
    }
    (0..8).map(|lane| sums[lane] + sums[lane + 8]).sum()
}

#[inline(always)]
pub fn softmax(ranks: [f32; 7]) -> [f32; 7] {
    let best = ranks.into_iter().fold(f32::NEG_INFINITY, f32::max);
    let odds = ranks.map(|rank| (rank - best).exp());
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned(Row);

pub struct Model {
    rows: Vec<Aligned>,
    /// The critic's rows for the chance and the cost, by mover and by the sign of the threshold.
    critics: [[Row; 2]; 4],
}

#[inline(always)]
fn role(choice: &Choice) -> usize {
    choice.position.ply() % 2 * 2 + usize::from(choice.threshold > 0)
}

impl Model {
    pub fn random(rng: &mut fastrand::Rng) -> Self {
        let mut row = || std::array::from_fn(|_| (2.0 * rng.f32() - 1.0) * FIRST_WEIGHTS);
        let critics = std::array::from_fn(|_| [row(), row()]);
        Self { rows: (0..ROWS).map(|_| Aligned(row())).collect(), critics }
    }

    #[inline(always)]
    fn hidden(&self, choice: &Choice) -> Row {
        let mut hidden = [0.0; WIDE];
        // A part at a time, so that the sums stay in registers.
        for (part, hidden) in hidden.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            let mut sums = [0.0; 64];
            choice.features.each_input(
                #[inline(always)]
                |input| {
                    add(&mut sums, &self.rows[input].0[64 * part..][..64], 1.0);
                },
            );
            hidden
                .iter_mut()
                .zip(sums)
                .for_each(|(unit, sum)| *unit = if sum > 0.0 { sum } else { 0.0 });
        }
        hidden
    }

    #[inline(always)]
    fn criticise(&self, choice: &Choice, hidden: &Row) -> Outlook {
        let [chance, cost] = &self.critics[role(choice)];
        let chance = 1.0 / (1.0 + (-dot(chance, hidden)).exp());
        Outlook { chance, cost: COST_UNIT * dot(cost, hidden) }
    }

    #[inline(always)]
    pub fn outlook(&self, choice: &Choice) -> Outlook {
        self.criticise(choice, &self.hidden(choice))
    }

    /// Takes one step of gradient descent towards an outlook and each column's share of the choice.
    /// Gives the squared errors of the chance and the cost.
    #[inline(always)]
    pub fn learn(
        &mut self,
        choice: &Choice,
        goal: Outlook,
        shares: [f32; 7],
        rate: f32,
    ) -> [f32; 2] {
        let hidden = self.hidden(choice);
        let guess = self.criticise(choice, &hidden);
        let errors = [goal.chance - guess.chance, goal.cost - guess.cost];
        let mut step = [0.0; WIDE];
        let pulls = [CHANCE_PULL * errors[0], (errors[1] / COST_UNIT).clamp(-1.0, 1.0)];
        for (row, pull) in self.critics[role(choice)].iter_mut().zip(pulls) {
            add(&mut step, row, rate * pull);
            add(row, &hidden, rate * pull * CRITIC_PACE);
        }
        if goal.chance > HOPELESS {
            let (seen, mut ranks) = (&hidden[..HIDDEN], [f32::NEG_INFINITY; 7]);
            for (column, [one, other]) in choice.features.outputs() {
                ranks[column] = dot(seen, &self.rows[one].0) + dot(seen, &self.rows[other].0);
            }
            let chosen = softmax(ranks);
            for (column, rows) in choice.features.outputs() {
                let pull = rate * goal.chance.sqrt() * (shares[column] - chosen[column]);
                for row in rows {
                    add(&mut step[..HIDDEN], &self.rows[row].0, pull);
                    add(&mut self.rows[row].0, seen, pull);
                }
            }
        }
        step.iter_mut()
            .zip(hidden)
            .for_each(|(step, unit)| *step = if unit > 0.0 { *step } else { 0.0 });
        choice.features.each_input(
            #[inline(always)]
            |input| add(&mut self.rows[input].0, &step, 1.0),
        );
        [errors[0] * errors[0], errors[1] * errors[1]]
    }

    /// The policy's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.rows.iter().flat_map(|row| &row.0[..HIDDEN]);
        let bytes = weights.map(|weight| ((weight * WEIGHT_SCALE).round() as i8).cast_unsigned());
        POLICY_FORMAT.seal(&bytes.collect::<Vec<_>>())
    }
}
