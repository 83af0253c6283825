//! `parlor solve`.

use std::path::PathBuf;

use super::common::{job, print_summary};
use crate::base::error::Result;
use crate::ops::solve::{self, Settings};
use crate::registry::Registry;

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
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    let Args { game, algorithm, iterations, config, out, json } = args;
    let settings = Settings { game, algorithm, iterations, config, out };
    let solution = solve::run(games, &settings, &job(Some(1)))?;
    print_summary(json, solution.to_json(), solution)
}
