//! `parlor merge`.

use std::path::{Path, PathBuf};

use super::tournament::conclude;
use crate::arena::Shard;
use crate::arena::config::Config;
use crate::arena::saved::Saved;
use crate::base::error::{Error, Result};
use crate::base::run_folder::RunFolder;
use crate::registry::Registry;

const EXAMPLES: &str = "\
Example:
  parlor tournament leduc --games 100000 --shard 1/2 --out part-1
  parlor tournament leduc --games 100000 --shard 2/2 --out part-2
  parlor merge part-1 part-2 --out whole";

/// Join a tournament's shards into the files that a single run would have written
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The folder of every shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// Output folder [default: a new folder in runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    let (mut config, shards) = complete_set(&args.shards)?;
    let path = RunFolder::locate(args.out.as_deref(), "merge", false);
    let plan = games.open(&config.game)?.hosted.plan(&mut config)?;
    if plan.sprt.is_some() {
        return Err(Error::usage("a run with --sprt has no shards: there is nothing to merge"));
    }
    let folder = RunFolder::create(&path)?;
    let saved = Saved::join(&shards, &plan, &path)?;
    config.write(&path)?;
    let results = saved.write_results(&path, &plan)?;
    conclude(&results, &folder, args.json)
}

/// The settings that the shards share, and their folders in order.
fn complete_set(folders: &[PathBuf]) -> Result<(Config, Vec<&Path>)> {
    let read = |folder: &Path| {
        Config::of_run(folder)
            .map(|mut config| (config.shard.take().unwrap_or(Shard::WHOLE), config))
    };
    let (Shard { count, .. }, common) = read(&folders[0])?;
    let mut ordered: Vec<Option<&Path>> = vec![None; count as usize];
    for folder in folders {
        let (shard, config) = read(folder)?;
        let other_split = (shard.count != count)
            .then(|| format!("it is one of {} instead of {count}", shard.count));
        if let Some(difference) = common.difference(&config).or(other_split) {
            return Err(Error::usage(format!(
                "{} does not match {}: {difference}; merge shards of one tournament",
                folder.display(),
                folders[0].display()
            )));
        }
        if let Some(twin) = ordered[shard.number as usize - 1].replace(folder) {
            return Err(Error::usage(format!(
                "shard {shard} is given twice, as {} and {}: leave out the duplicate",
                twin.display(),
                folder.display()
            )));
        }
    }
    match ordered.iter().position(Option::is_none) {
        Some(gap) => Err(Error::usage(format!(
            "shard {}/{count} is missing: name the folders of all {count} shards",
            gap + 1
        ))),
        None => Ok((common, ordered.into_iter().flatten().collect())),
    }
}
