//! `parlor config`.

use crate::base::error::Result;
use crate::cli::common::print;
use crate::registry::Registry;
use crate::train::Config;

const EXAMPLES: &str = "\
Examples:
  parlor config coyote > mine.toml
  parlor config coyote --preset champion
  parlor train coyote --config mine.toml";

/// Print a training config to start from, with every setting explained
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The game
    game: String,
    /// A built-in config, as for `parlor train` [default: the game's own]
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    let game = games.open(&args.game)?;
    let trainable = game.trainable()?;
    let mut config = Config::layered(game.inner.presets().layers(args.preset.as_deref())?)?;
    trainable.spell_out(&mut config)?;
    print(config.to_commented_toml())
}
