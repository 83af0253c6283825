//! The hot paths, packaged for `benches/hot_paths.rs`. No part of the supported interface.

mod networks;
mod playouts;

use std::hint::black_box;

use crate::base::error::Result;
use crate::games::{alchemize, coyote, dominoes, kuhn, leduc::Leduc, rps, werewolf};
use crate::registry::{BuiltIn, presets};
use crate::solve::{Algorithm, Cfr, Tree};
use networks::default_network;
use playouts::{leduc_rollouts, playouts};

/// Work to time, already set up.
pub struct Workload {
    /// How many things (games, iterations, samples) one call of `run` does.
    pub units: u64,
    /// Does the work.
    pub run: Box<dyn FnMut()>,
}

impl Workload {
    fn new<T>(units: u64, mut run: impl FnMut() -> T + 'static) -> Self {
        Self { units, run: Box::new(move || drop(black_box(run()))) }
    }
}

/// Every workload, by name.
pub fn all() -> Result<Vec<(String, Workload)>> {
    let mut workloads = vec![
        ("solve/leduc_cfr_plus".to_owned(), cfr_plus()?),
        ("solve/leduc_best_response".to_owned(), best_response()?),
        ("rollouts/leduc".to_owned(), leduc_rollouts()),
    ];
    let [forward, training_step] = default_network(&coyote::Coyote::open("")?, presets::COYOTE)?;
    workloads.push(("network/forward".to_owned(), forward));
    workloads.push(("network/training_step".to_owned(), training_step));
    workloads.extend([
        playouts::<coyote::Coyote>()?,
        playouts::<dominoes::Dominoes>()?,
        playouts::<werewolf::Werewolf>()?,
        playouts::<rps::Rps>()?,
        playouts::<alchemize::Alchemize>()?,
        playouts::<kuhn::Kuhn>()?,
        playouts::<Leduc>()?,
    ]);
    Ok(workloads)
}

fn cfr_plus() -> Result<Workload> {
    const ITERATIONS: u64 = 100;
    let tree = Tree::build(&Leduc)?;
    Ok(Workload::new(ITERATIONS, move || {
        let mut cfr = Cfr::new(&tree.form, Algorithm::CfrPlus);
        (0..ITERATIONS).for_each(|_| cfr.iterate());
        black_box(&cfr);
    }))
}

fn best_response() -> Result<Workload> {
    let tree = Tree::build(&Leduc)?;
    Ok(Workload::new(1, move || tree.evaluate(&mut crate::RandomAgent)))
}
