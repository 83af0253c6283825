//! `parlor solve`.

use std::path::PathBuf;

use serde_json::json;

use super::common::print;
use crate::base::error::{Error, Result};
use crate::base::{run_folder::RunFolder, settings, spec::Spec, suggest};
use crate::registry::{self, Hosted, Opened, Visitor};
use crate::solve::{self, Algorithm, Settings, Solution};

const EXAMPLES: &str = "\
Examples:
  parlor solve kuhn
  parlor solve leduc --algorithm dcfr --iterations 10000 --out runs/leduc
  parlor tournament leduc model:runs/leduc/policy.json raiser
  parlor solve coyote:players=2,lives=1,max_bid=8,deck=1+2+3+4+x2";

/// Solve a small game exactly, and write its policy.json
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The game, as NAME[:key=value,...]
    #[arg(required_unless_present = "config")]
    game: Option<String>,
    /// The solver: cfr, cfr+ or dcfr [default: cfr+]
    #[arg(long, value_name = "NAME")]
    algorithm: Option<String>,
    /// Iterations, each of which updates every seat [default: 1000]
    #[arg(long, value_name = "N")]
    iterations: Option<u64>,
    /// Settings in TOML, such as an earlier run's config.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Output folder [default: a new folder in runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    // Solving draws nothing and uses one thread, but scripts pass these to every command.
    #[arg(long, hide = true)]
    seed: Option<u64>,
    #[arg(long, hide = true)]
    threads: Option<u16>,
}

pub(super) fn run(args: Args) -> Result<()> {
    let mut settings: Settings = match &args.config {
        Some(path) => {
            settings::typed(settings::read(path)?).map_err(|error| error.within(path.display()))?
        }
        None => Settings::default(),
    };
    if let Some(game) = &args.game {
        // A bare name keeps the options that the config gives to the same game.
        if game != Spec::plain(&settings.game).name {
            settings.game.clone_from(game);
        }
    }
    if settings.game.is_empty() {
        return Err(Error::usage("no game is named: write `parlor solve GAME`"));
    }
    if let Some(name) = &args.algorithm {
        let found = Algorithm::NAMED.iter().find(|known| known.0.eq_ignore_ascii_case(name));
        let names = Algorithm::NAMED.map(|known| known.0);
        settings.algorithm = found.ok_or_else(|| suggest::unknown("algorithm", name, names))?.1;
    }
    settings.iterations = args.iterations.unwrap_or(settings.iterations);
    registry::dispatch(&settings.game.clone(), Solve { args, settings })
}

struct Solve {
    args: Args,
    settings: Settings,
}

impl Visitor for Solve {
    type Output = ();

    fn visit<G: Hosted>(self, opened: Opened<G>) -> Result<()> {
        let settings = Settings { game: opened.spec(), ..self.settings };
        let out = RunFolder::locate(self.args.out.as_deref(), &format!("solve-{}", G::NAME), false);
        let solution = solve::run(&opened.game, &settings, &out)?;
        let policy = out.join("policy.json").display().to_string();
        if self.args.json {
            print(as_json(&settings, &solution, &policy))
        } else {
            print(as_text(&settings, &solution, &policy))
        }
    }
}

fn as_json(settings: &Settings, solution: &Solution, policy: &str) -> serde_json::Value {
    json!({
        "game": settings.game,
        "algorithm": settings.algorithm,
        "iterations": settings.iterations,
        "nodes": solution.nodes,
        "information_states": solution.information_states,
        "values": solution.evaluation.values,
        "nash_conv": solution.evaluation.nash_conv(),
        "exploitability": solution.evaluation.exploitability(),
        "seconds": solution.seconds,
        "policy": policy,
    })
}

fn as_text(settings: &Settings, solution: &Solution, policy: &str) -> String {
    let Solution { nodes, information_states, evaluation, seconds } = solution;
    let values: Vec<_> = evaluation.values.iter().map(|value| format!("{value:+.9}")).collect();
    [
        ("game", settings.game.clone()),
        ("tree", format!("{nodes} nodes, {information_states} information states")),
        ("algorithm", settings.algorithm.name().to_owned()),
        ("iterations", format!("{} in {seconds:.2} s", settings.iterations)),
        ("value by seat", values.join("  ")),
        ("NashConv", format!("{:.9}", evaluation.nash_conv())),
        ("exploitability", format!("{:.9}", evaluation.exploitability())),
        ("play it as", format!("model:{policy}")),
    ]
    .map(|(name, value)| format!("{name:<16}{value}"))
    .join("\n")
}
