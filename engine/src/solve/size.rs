//! Estimating the size of a tree without building it.
//!
//! This is stochastic enumeration (Rubinstein 2013), which follows a sample of each level where
//! Knuth's estimator follows one path, and so is misled far less by lopsided trees such as an auction's.

use crate::base::{error::Result, job, rng::Rng};
use crate::game::{Action, Game, branches, faults};

const SAMPLE: usize = 1024;
/// The factor by which an estimate of a few million nodes may be out.
pub(super) const ROUGHNESS: f64 = 2.0;

/// The number of nodes in the tree: exact if no level is wider than the sample, and otherwise an
/// unbiased estimate. Counting stops at the first level that takes it past `enough`.
pub(super) fn estimate_nodes<G: Game>(game: &G, enough: f64) -> Result<f64> {
    let mut rng = Rng::new(0);
    let mut level = vec![game.start()];
    let (mut width, mut total) = (1.0, 1.0);
    let mut depth = 0;
    while !level.is_empty() && total <= enough {
        job::check()?;
        if depth > game.max_moves() {
            return Err(faults::never_ends(game, game.max_moves()));
        }
        depth += 1;
        let mut children: Vec<(usize, Action)> = Vec::new();
        for (index, state) in level.iter().enumerate() {
            children.extend(branches(game, state).into_iter().map(|action| (index, action)));
        }
        width *= children.len() as f64 / level.len() as f64;
        total += width;
        // One child from each of equal stretches, so that the sample stays spread over the level.
        let kept = children.len().min(SAMPLE);
        let child_from = |stretch: usize| {
            let (index, action) =
                children[(stretch * children.len() + rng.below(children.len())) / kept];
            let mut state = level[index].clone();
            game.apply(&mut state, action);
            state
        };
        level = (0..kept).map(child_from).collect();
    }
    Ok(total)
}
