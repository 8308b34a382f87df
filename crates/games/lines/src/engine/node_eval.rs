//! How a node's static evaluation stands to its window, and the depth that this earns it.

use plyforge_search::tt::TtEntry;
use plyforge_search::{Score, Window};

use crate::engine::eval::network::{NetworkEval, USUAL_UNCERTAINTY};
use crate::engine::move_list::PLY;
use crate::engine::params::SearchParams;

/// The uncertainties that are believed.
const UNCERTAINTIES: [i32; 2] = [USUAL_UNCERTAINTY / 4, USUAL_UNCERTAINTY * 4];
/// Under half a ply, so that a threat and its only reply still cost depth.
const MAX_EXTENSION: i32 = PLY * 7 / 16;
/// The least depth of internal iterative reduction.
const IIR_DEPTH: i32 = 3 * PLY;

/// The evaluation of a position that is not in check.
///
/// Distances from the window count for more where the network is sure of its score, and for nothing
/// at a PV node or against a bound that is a win.
#[derive(Clone, Copy)]
pub struct NodeEval {
    /// The static evaluation, or the TT's bound where that corrects it.
    pub score: Score,
    pub above_beta: i32,
    pub below_alpha: i32,
    uncertainty: i32,
}

impl NodeEval {
    #[inline]
    pub fn new(
        eval: NetworkEval,
        tt_entry: Option<TtEntry>,
        window: Window,
        params: &SearchParams,
    ) -> Self {
        let static_score = Score::estimate(eval.score);
        let corrects = |it: &TtEntry| match it.result.score {
            score if score.counts_plies() => false,
            score if score > static_score => it.is_lower,
            _ => it.is_upper,
        };
        let score = tt_entry.filter(corrects).map_or(static_score, |it| it.result.score);
        let uncertainty = eval.uncertainty.clamp(UNCERTAINTIES[0], UNCERTAINTIES[1]);
        let unit =
            USUAL_UNCERTAINTY + (uncertainty - USUAL_UNCERTAINTY) * params.uncertainty_share / 100;
        let lead = match window.is_pv() || window.alpha.counts_plies() {
            true => 0,
            false => (score.get() - window.alpha.get()) * USUAL_UNCERTAINTY / unit,
        };
        let below_alpha = (-lead).clamp(0, params.max_below_alpha);
        Self { score, above_beta: lead.max(0), below_alpha, uncertainty }
    }

    /// Extends a sharp position, and reduces one that is quiet, far from the window or new.
    #[inline]
    pub fn adjusted_depth(self, depth: i32, has_tt_move: bool, params: &SearchParams) -> i32 {
        let extension = (self.uncertainty - USUAL_UNCERTAINTY) * params.uncertainty_extension
            / USUAL_UNCERTAINTY;
        let reduction = self.above_beta * params.reduction_above_beta
            + self.below_alpha * params.reduction_below_alpha;
        let iir = if has_tt_move || depth < IIR_DEPTH { 0 } else { params.iir_reduction };
        depth + extension.min(MAX_EXTENSION) - reduction / 100 - iir
    }
}
