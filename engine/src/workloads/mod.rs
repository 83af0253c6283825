//! The engine's private hot paths, packaged for `benches/`. No part of the supported interface.

mod networks;

use std::hint::black_box;

use crate::base::error::Result;
use crate::game::Game;
use crate::solve::{Algorithm, Cfr, Tree};
pub use networks::default_network;

/// Work to time, already set up.
pub struct Workload {
    /// How many things (games, iterations, samples) one call of `run` does.
    pub units: u64,
    /// Does the work.
    pub run: Box<dyn FnMut()>,
}

impl Workload {
    /// `run` does this many `units` of work.
    pub fn new<T>(units: u64, mut run: impl FnMut() -> T + 'static) -> Self {
        Self { units, run: Box::new(move || drop(black_box(run()))) }
    }
}

/// Iterations of CFR+.
pub fn cfr_plus<G: Game>(game: &G) -> Result<Workload> {
    const ITERATIONS: u64 = 100;
    let tree = Tree::build(game)?;
    Ok(Workload::new(ITERATIONS, move || {
        let mut cfr = Cfr::new(&tree.form, Algorithm::CfrPlus);
        (0..ITERATIONS).for_each(|_| cfr.iterate());
        black_box(&cfr);
    }))
}

/// The best response to random play.
pub fn best_response<G: Game>(game: &G) -> Result<Workload> {
    let tree = Tree::build(game)?;
    Ok(Workload::new(1, move || tree.evaluate(&mut crate::RandomAgent)))
}
