//! A run of `parlor solve`: its settings, its progress and its files.

use std::path::Path;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::{Algorithm, Cfr, Evaluation, Tree, policy_file};
use crate::base::error::{Error, Result};
use crate::base::files::write_atomically;
use crate::base::run_folder::RunFolder;
use crate::base::{interrupt, progress, settings};
use crate::game::Protocol;

pub(super) const DEFAULT_ALGORITHM: Algorithm = Algorithm::CfrPlus;
pub(super) const DEFAULT_ITERATIONS: u64 = 1000;
const CONFIG_VERSION: u32 = 1;
const MAX_ITERATIONS: u64 = 1_000_000_000;

/// The content of `config.toml`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub version: u32,
    pub game: String,
    pub algorithm: Algorithm,
    pub iterations: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: CONFIG_VERSION,
            game: String::new(),
            algorithm: DEFAULT_ALGORITHM,
            iterations: DEFAULT_ITERATIONS,
        }
    }
}

/// What a finished run found.
pub(crate) struct Solution {
    pub nodes: usize,
    pub information_states: usize,
    pub evaluation: Evaluation,
    pub seconds: f64,
}

/// Solves `game` into the folder `out`. After Ctrl-C it saves the policy so far, and fails.
pub(crate) fn run<G: Protocol>(game: &G, settings: &Settings, out: &Path) -> Result<Solution> {
    settings::check_version("config", settings.version, CONFIG_VERSION)?;
    settings::check_range("iterations", settings.iterations, 1..=MAX_ITERATIONS)?;
    let tree = Tree::build(game)?;
    let folder = RunFolder::create(out)?;
    interrupt::catch();
    let config = toml::to_string(settings).map_err(Error::failure)?;
    write_atomically(&folder.file("config.toml"), config.as_bytes())?;

    let mut cfr = Cfr::new(&tree, settings.algorithm);
    let started = Instant::now();
    let (evaluation, convergence) = converge(&mut cfr, settings.iterations);
    let seconds = started.elapsed().as_secs_f64();

    let done = Settings { iterations: cfr.iterations(), ..settings.clone() };
    let policy = folder.file("policy.json");
    write_atomically(&policy, policy_file::to_text(&tree, &cfr.average(), &done).as_bytes())?;
    write_atomically(&folder.file("convergence.csv"), convergence.as_bytes())?;
    if done.iterations < settings.iterations {
        return Err(Error::Interrupted(format!(
            "saved {} after {} iterations, with exploitability {:.6}",
            policy.display(),
            done.iterations,
            evaluation.exploitability()
        )));
    }
    let (nodes, information_states) = (tree.nodes(), tree.information_states());
    Ok(Solution { nodes, information_states, evaluation, seconds })
}

/// Iterates until done or interrupted. Returns the last evaluation, and all of them as CSV.
fn converge(cfr: &mut Cfr, iterations: u64) -> (Evaluation, String) {
    let bar = progress::bar("solving", iterations);
    let mut csv = String::from("iteration,nash_conv,exploitability\n");
    loop {
        cfr.iterate();
        bar.inc(1);
        let done = cfr.iterations();
        let is_last = done == iterations || interrupt::requested();
        // 1, 2, ... 10, 20, ... 100, 200, ...: enough for a plot on logarithmic axes.
        if is_last || done.is_multiple_of(10u64.pow(done.ilog10())) {
            let evaluation = cfr.evaluate();
            let exploitability = evaluation.exploitability();
            csv += &format!("{done},{},{exploitability}\n", evaluation.nash_conv());
            bar.set_message(format!("exploitability {exploitability:.6}"));
            if is_last {
                return (evaluation, csv);
            }
        }
    }
}
