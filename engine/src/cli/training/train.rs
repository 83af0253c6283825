//! `parlor train`.

use std::path::PathBuf;

use super::values;
use crate::base::error::Result;
use crate::cli::common::{BotTimes, RunFlags, print_summary};
use crate::ops::training::{self, Settings};
use crate::registry::Registry;

const EXAMPLES: &str = "\
Examples:
  parlor train coyote --minutes 1
  parlor train coyote:players=4 --preset quick --out runs/four
  parlor train coyote --config mine.toml --iterations 500 --seed 7
  parlor train coyote --set reward.shaping=0 --set network.hidden=[128,128]
  parlor train coyote:players=3 --init learned --minutes 2
  parlor train coyote --resume --out runs/four
  parlor train leduc --preset small-deep-cfr";

/// Train a player by self-play, and measure it against the baselines
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    flags: Flags,
    /// Continue the run in --out, or else the latest in runs/
    #[arg(long)]
    resume: bool,
}

/// The flags that `train` and `sweep` share.
#[derive(clap::Args)]
pub(super) struct Flags {
    /// The game, as NAME[:key=value,...]
    game: String,
    /// Settings in TOML, laid over the preset; `parlor config GAME` prints them all
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A built-in config: quick, classic or champion for Coyote; small-advantage, small-deep-cfr or
    /// small-policy-gradient for games that can be solved [default: the game's own]
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// Change one setting of the config, such as reward.shaping=0; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Start from the network of this agent: learned, or model:PATH
    #[arg(long, value_name = "AGENT")]
    init: Option<String>,
    #[command(flatten)]
    budget: Budget,
    /// The burn backend [default: flex]
    #[arg(long, value_parser = ["flex", "ndarray"])]
    backend: Option<String>,
    #[command(flatten)]
    times: BotTimes,
    /// Agree to run the exec: commands that the run's folder holds
    #[arg(long)]
    trust: bool,
    /// Go on even if an opponent's model or program has changed
    #[arg(long)]
    accept_changes: bool,
    #[command(flatten)]
    pub run: RunFlags,
}

#[derive(clap::Args)]
#[group(multiple = false)]
struct Budget {
    /// Train for this many iterations, which repeats exactly
    #[arg(long, value_name = "N")]
    iterations: Option<u64>,
    /// Train for this long
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    minutes: Option<f64>,
}

impl Flags {
    pub(super) fn settings(&self, resume: bool) -> Result<Settings> {
        let mut settings = Settings::new(&self.game);
        for assignment in &self.set {
            let (key, value) = values::assignment("--set", assignment)?;
            settings.set.insert(key.to_owned(), values::value(value));
        }
        Ok(Settings {
            config: self.config.clone(),
            preset: self.preset.clone(),
            init: self.init.clone(),
            iterations: self.budget.iterations,
            minutes: self.budget.minutes,
            backend: self.backend.clone(),
            seed: self.run.seed,
            out: self.run.out.clone(),
            move_time: self.times.move_time,
            start_time: self.times.start_time,
            resume,
            trust: self.trust,
            accept_changes: self.accept_changes,
            ..settings
        })
    }
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    let (settings, flags) = (args.flags.settings(args.resume)?, args.flags.run);
    let summary = training::run(games, &settings, &flags.job())?;
    print_summary(flags.json, summary.to_json(), summary)
}
