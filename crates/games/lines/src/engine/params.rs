//! The tuned numbers of the search. They suit one network, so they are stored with it.

use std::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};

/// What the tuner knows of a parameter.
#[derive(Clone, Debug)]
pub struct ParamSpec {
    /// The name of its field.
    pub name: &'static str,
    /// The values that the search can work with.
    pub range: RangeInclusive<i32>,
    /// A change that is worth a few Elo.
    pub step: i32,
}

macro_rules! search_params {
    ($($(#[$doc:meta])+ $name:ident = $value:literal in $range:expr, step $step:literal;)*) => {
        /// Scores are as the evaluation's, depths in 64ths of a ply, and policy costs in 64ths of a
        /// bit.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
        #[repr(C)]
        pub struct SearchParams {
            $($(#[$doc])+ pub $name: i32,)*
        }

        impl SearchParams {
            /// Where a new network's tuning starts.
            pub const UNTUNED: Self = Self { $($name: $value,)* };
            /// One for each of the [`SearchParams::values`].
            pub const SPECS: &[ParamSpec] =
                &[$(ParamSpec { name: stringify!($name), range: $range, step: $step },)*];
        }
    };
}

search_params! {
    /// Reverse futility pruning: by how much the static evaluation must pass beta.
    rfp_margin = 65 in 0..=1000, step 30;
    /// How much more for each ply.
    rfp_per_ply = 112 in 10..=1000, step 25;
    /// Late-move pruning: how far a move's policy cost may pass the least.
    lmp_margin = 92 in 0..=640, step 25;
    /// How much more for each ply.
    lmp_per_ply = 66 in 8..=320, step 14;
    /// The hundredths of the static evaluation's distance below alpha that come off that margin.
    lmp_below_alpha = 10 in 0..=100, step 8;
    /// The hundredths of that distance that come off late moves' depth.
    lmr_below_alpha = 14 in 0..=100, step 7;
    /// A static evaluation further below alpha than this narrows the search no more.
    max_below_alpha = 400 in 0..=2000, step 120;
    /// The policy cost from which a late move is reduced.
    lmr_free_cost = 50 in -128..=320, step 25;
    /// The reduction for each further bit.
    lmr_per_bit = 30 in 0..=128, step 7;
    /// How much more for each doubling of the depth.
    lmr_per_doubling = 5 in 0..=64, step 3;
    /// How much less a move is reduced at a PV node.
    lmr_pv_discount = 18 in 0..=192, step 18;
    /// What is taken off the killer move's policy cost.
    killer_bonus = 100 in 0..=320, step 35;
    /// The most that history adds to a move's policy cost or takes off it.
    history_bonus = 72 in 0..=320, step 28;
    /// Half the width of the first aspiration window.
    aspiration = 80 in 10..=500, step 25;
    /// The hundredths of the margins that follow the evaluation's uncertainty. The rest is fixed.
    uncertainty_share = 50 in 0..=100, step 25;
    /// The depth that a position gains if its evaluation is twice as uncertain as usual.
    uncertainty_extension = 10 in 0..=64, step 12;
    /// The hundredths of the static evaluation's distance above beta that come off the depth.
    reduction_above_beta = 8 in 0..=100, step 10;
    /// The same below alpha.
    reduction_below_alpha = 5 in 0..=100, step 7;
    /// Internal iterative reduction: the depth that a position without a TT move loses.
    iir_reduction = 16 in 0..=128, step 24;
    /// The depth that the answers to a threat gain, if there are several.
    defence_extension = 8 in 0..=32, step 12;
}

impl SearchParams {
    /// The fields in order.
    pub fn values(&self) -> &[i32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    /// The fields in order, to change them.
    pub fn values_mut(&mut self) -> &mut [i32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// Whether each is within its range.
    pub fn is_valid(&self) -> bool {
        self.values().iter().zip(Self::SPECS).all(|(value, spec)| spec.range.contains(value))
    }
}
