//! Solving a small game exactly.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::files::{replace_with, write_atomically};
use crate::base::job::{self, Job, Meter};
use crate::base::trust;
use crate::base::{run_folder::RunFolder, settings, spec::Spec};
use crate::registry::Registry;
use crate::solve::{Algorithm, AnyTree, Cfr, DEFAULT_ITERATIONS, Evaluation, PolicyHeader};

const CONFIG_VERSION: u32 = 1;
const MAX_ITERATIONS: u64 = 1_000_000_000;
/// By estimate, and so well within the 1 GiB that `model:PATH` reads.
const MAX_POLICY_MEGABYTES: usize = 900;
/// A tree with more information states than this is announced before it is solved.
const MANY_STATES: usize = 100_000;

/// What to solve, and how. Whatever is left out comes from `config`, or else has its default.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The game, as `NAME[:key=value,...]`.
    pub game: Option<String>,
    /// `cfr`, `cfr+` or `dcfr`. By default `cfr+`.
    pub algorithm: Option<String>,
    /// By default 1,000.
    pub iterations: Option<u64>,
    /// Settings in TOML, such as an earlier run's `config.toml`.
    pub config: Option<PathBuf>,
    /// The output folder. By default a new one in `runs/`.
    pub out: Option<PathBuf>,
}

/// What a finished run found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The game, with every option spelled out.
    pub game: String,
    /// The solver's name.
    pub algorithm: &'static str,
    /// The iterations that it ran.
    pub iterations: u64,
    /// The size of the game's tree.
    pub nodes: usize,
    /// The number of different views in which a seat must move.
    pub information_states: usize,
    /// Each seat's expected payoff.
    pub values: Vec<f64>,
    /// What the seats would gain by a best response, in all.
    pub nash_conv: f64,
    /// What a seat would gain by a best response, on average.
    pub exploitability: f64,
    /// The time that the iterations took.
    pub seconds: f64,
    /// The file to play as `model:PATH`.
    pub policy: String,
}

/// The content of `config.toml`.
#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Config {
    version: u32,
    game: String,
    algorithm: Algorithm,
    iterations: u64,
}

/// Solves a game, and writes its `policy.json`. A cancelled job saves the policy so far.
pub fn run(games: &Registry, settings: &Settings, job: &Job) -> Result<Solution> {
    let mut config = settings.resolve()?;
    job.run(|| {
        let game = match (&settings.game, &settings.config) {
            (None, Some(file)) if trust::is_of_a_run(file) => {
                let file = shell_words::quote(&file.to_string_lossy()).into_owned();
                games.sealed(None, format!("parlor solve --config {file}")).open(&config.game)?
            }
            _ => games.open(&config.game)?,
        };
        config.game = game.spec();
        let tree = game.inner.tree()?;
        let stem = format!("solve-{}", game.name());
        // A policy fits its game wherever that one's file lies.
        let solved = config.game.replacen(Spec::plain(&config.game).name, game.name(), 1);
        solve(&tree, &config, &solved, &RunFolder::locate(settings.out.as_deref(), &stem, false))
    })
}

impl Settings {
    /// The default settings for `game`.
    pub fn new(game: &str) -> Self {
        Self { game: Some(game.to_owned()), ..Self::default() }
    }

    fn resolve(&self) -> Result<Config> {
        let mut config: Config = match &self.config {
            Some(path) => settings::typed(settings::read(path)?)
                .map_err(|error| error.within(path.display()))?,
            None => Config::default(),
        };
        // A bare name keeps the options that the config gives to the same game.
        if let Some(game) =
            self.game.as_ref().filter(|&game| game != Spec::plain(&config.game).name)
        {
            config.game.clone_from(game);
        }
        if config.game.is_empty() {
            return Err(Error::usage("no game is named: write `parlor solve GAME`"));
        }
        config.algorithm =
            self.algorithm.as_deref().map_or(Ok(config.algorithm), Algorithm::named)?;
        config.iterations = self.iterations.unwrap_or(config.iterations);
        settings::check_version("config", config.version, CONFIG_VERSION)?;
        settings::check_range("iterations", config.iterations, 1..=MAX_ITERATIONS)?;
        Ok(config)
    }
}

impl Default for Config {
    fn default() -> Self {
        let (game, algorithm) = Default::default();
        Self { version: CONFIG_VERSION, game, algorithm, iterations: DEFAULT_ITERATIONS }
    }
}

fn solve(tree: &AnyTree, config: &Config, game: &str, out: &Path) -> Result<Solution> {
    let megabytes = tree.policy_bytes() / 1_000_000;
    if megabytes > MAX_POLICY_MEGABYTES {
        return Err(Error::usage(format!(
            "the policy of {} would take about {megabytes} MB, and the limit is {MAX_POLICY_MEGABYTES} MB: make the game smaller with its options",
            config.game
        )));
    }
    let folder = RunFolder::create(out)?;
    let text = toml::to_string(config).map_err(Error::failure)?;
    write_atomically(&folder.file("config.toml"), text.as_bytes())?;
    let (nodes, information_states) = (tree.nodes, tree.information_states);
    if information_states > MANY_STATES {
        job::note(format!(
            "The tree has {nodes} nodes and {information_states} information states, so policy.json will take about {megabytes} MB."
        ));
    }

    let (mut cfr, started) = (Cfr::new(&tree.form, config.algorithm), Instant::now());
    let (evaluation, convergence) = converge(&mut cfr, config.iterations);
    let (seconds, iterations) = (started.elapsed().as_secs_f64(), cfr.iterations());

    let (policy, algorithm) = (folder.file("policy.json"), config.algorithm.name());
    let header = PolicyHeader { game, algorithm, iterations };
    replace_with(&policy, |file| tree.write_policy(&header, &cfr.average(), file))?;
    write_atomically(&folder.file("convergence.csv"), convergence.as_bytes())?;
    let (policy, exploitability) = (policy.display().to_string(), evaluation.exploitability());
    if iterations < config.iterations {
        return Err(Error::Interrupted(format!(
            "saved {policy} after {iterations} iterations, with exploitability {exploitability:.6}"
        )));
    }
    Ok(Solution {
        game: config.game.clone(),
        algorithm,
        iterations,
        nodes,
        information_states,
        nash_conv: evaluation.nash_conv(),
        values: evaluation.values,
        exploitability,
        seconds,
        policy,
    })
}

/// Iterates until done or cancelled. Returns the last evaluation, and all of them as CSV.
fn converge(cfr: &mut Cfr, iterations: u64) -> (Evaluation, String) {
    let meter = Meter::new("solving", iterations);
    let mut csv = String::from("iteration,nash_conv,exploitability\n");
    loop {
        cfr.iterate();
        meter.advance(1);
        let done = cfr.iterations();
        let is_last = done == iterations || job::cancelled();
        // 1, 2, ... 10, 20, ... 100, 200, ...: enough for a plot on logarithmic axes.
        if is_last || done.is_multiple_of(10u64.pow(done.ilog10())) {
            let evaluation = cfr.evaluate();
            let exploitability = evaluation.exploitability();
            csv += &format!("{done},{},{exploitability}\n", evaluation.nash_conv());
            meter.set_detail(format!("exploitability {exploitability:.6}"));
            if is_last {
                return (evaluation, csv);
            }
        }
    }
}

impl Solution {
    /// What `--json` prints.
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!(self)
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let values: Vec<_> = self.values.iter().map(|value| format!("{value:+.9}")).collect();
        [
            ("game", self.game.clone()),
            (
                "tree",
                format!("{} nodes, {} information states", self.nodes, self.information_states),
            ),
            ("algorithm", self.algorithm.to_owned()),
            ("iterations", format!("{} in {:.2} s", self.iterations, self.seconds)),
            ("value by seat", values.join("  ")),
            ("NashConv", format!("{:.9}", self.nash_conv)),
            ("exploitability", format!("{:.9}", self.exploitability)),
            ("play it as", format!("model:{}", self.policy)),
        ]
        .iter()
        .try_for_each(|(name, value)| writeln!(formatter, "{name:<16}{value}"))
    }
}
