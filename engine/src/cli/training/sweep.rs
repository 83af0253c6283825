//! `parlor sweep`.

use super::{train::Flags, values};
use crate::base::error::{Error, Result};
use crate::cli::common::{print, print_summary};
use crate::ops::training::sweep::{self, Settings};
use crate::registry::Registry;

const EXAMPLES: &str = "\
Examples:
  parlor sweep coyote --preset quick --set reward.fade=0 --set reward.shaping_scale=1 --vary reward.shaping=0,1
  parlor sweep leduc --vary network.hidden=[32],[64,64] --vary samples=512,2048 --iterations 200
  parlor sweep leduc --vary preset=small-deep-cfr,small-policy-gradient --minutes 0.5
  parlor sweep skull.py --vary goal=1,2 --minutes 1
  parlor sweep coyote --resume --seeds 10";

/// Train every combination of some settings with several seeds, and compare them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A setting of the config (or preset, config, game or an option of the game), and the values to try; may be repeated
    #[arg(long, value_name = "KEY=A,B,C")]
    vary: Vec<String>,
    /// Train each combination this many times, with seeds counted from --seed [default: 3]
    #[arg(long, value_name = "N")]
    seeds: Option<u64>,
    #[command(flatten)]
    flags: Flags,
    /// Continue the sweep in --out, or else the latest in runs/; it may be given more --seeds
    #[arg(long)]
    resume: bool,
    /// For scripts/cluster.py: write sweep.json, and print the runs as JSON instead of training
    #[arg(long, hide = true)]
    plan: bool,
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    let training = args.flags.settings(args.resume)?;
    let mut settings = Settings { training, seeds: args.seeds, ..Settings::default() };
    for assignment in &args.vary {
        let (key, list) = values::assignment("--vary", assignment)?;
        if settings.vary.insert(key.to_owned(), values::list(list).into()).is_some() {
            return Err(Error::usage(format!("'{key}' is varied twice: write --vary {key}=A,B,C")));
        }
    }
    let flags = args.flags.run;
    if args.plan {
        return print(sweep::jobs(games, &settings, &flags.job())?);
    }
    let summary = sweep::run(games, &settings, &flags.job())?;
    print_summary(flags.json, summary.to_json(), &summary)?;
    match summary.failures.len() {
        0 => Ok(()),
        failed => Err(Error::failure(format!("{failed} of the runs failed, and are left out"))),
    }
}
