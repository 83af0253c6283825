//! `parlor config`.

use super::common::print;
use crate::base::error::Result;
use crate::nn::Trainable;
use crate::registry::presets;
use crate::registry::{self, Hosted, Opened, TrainingVisitor};
use crate::train::Config;

const EXAMPLES: &str = "\
Examples:
  parlor config coyote > mine.toml
  parlor config coyote --preset champion
  parlor train coyote --config mine.toml";

/// Print a training config to start from, with every setting explained
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The game
    game: String,
    /// A built-in config, as for `parlor train` [default: the game's own]
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
}

pub(super) fn run(args: Args) -> Result<()> {
    registry::dispatch_trainable(&args.game, &args)
}

impl TrainingVisitor for &Args {
    type Output = ();

    fn visit<G: Hosted + Trainable>(self, opened: Opened<G>) -> Result<()> {
        print(
            Config::layered(presets::layers(opened.presets, self.preset.as_deref())?)?
                .to_commented_toml(),
        )
    }
}
