//! `parlor train`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use toml::Table;

use crate::base::error::{Error, Result};
use crate::base::{run_folder::RunFolder, settings, spec::Spec};
use crate::cli::common::{RunFlags, print};
use crate::registry::Registry;
use crate::registry::presets;
use crate::train::{Backend, CONFIG_FILE, Config, MODEL_FILE, Summary};

const EXAMPLES: &str = "\
Examples:
  parlor train coyote --minutes 1
  parlor train coyote:players=4 --preset quick --out runs/four
  parlor train coyote --config mine.toml --iterations 500 --seed 7
  parlor train coyote --resume --out runs/four
  parlor train leduc --preset small-deep-cfr";

/// Train a player by self-play, and measure it against the baselines
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The game, as NAME[:key=value,...]
    game: String,
    /// Settings in TOML, laid over the preset; `parlor config GAME` prints them all
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A built-in config: quick, classic or champion for Coyote; small-advantage, small-deep-cfr or
    /// small-policy-gradient for games that can be solved [default: the game's own]
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    #[command(flatten)]
    budget: Budget,
    /// The burn backend [default: flex]
    #[arg(long)]
    backend: Option<Backend>,
    /// Continue the run in --out, or else the latest in runs/
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    flags: RunFlags,
}

#[derive(clap::Args)]
#[group(multiple = false)]
pub(crate) struct Budget {
    /// Train for this many iterations, which repeats exactly
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    iterations: Option<i64>,
    /// Train for this long
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    minutes: Option<f64>,
}

impl Budget {
    /// The settings that these flags and `--seed` give.
    pub(in crate::cli) fn layer(&self, flags: &RunFlags) -> Table {
        let seed = flags.seed.map(|seed| ("seed", toml::Value::Integer(seed as i64)));
        let iterations = self.iterations.map(|count| ("iterations", count.into()));
        let minutes = self.minutes.map(|minutes| ("minutes", minutes.into()));
        [seed, iterations, minutes]
            .into_iter()
            .flatten()
            .map(|(key, value)| (key.to_owned(), value))
            .collect()
    }
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    let named = Spec::plain(&args.game);
    let out =
        RunFolder::locate(args.flags.out.as_deref(), &format!("train-{}", named.name), args.resume);
    let stored = out.join(CONFIG_FILE);
    if args.resume && !stored.exists() {
        return Err(Error::usage(format!(
            "there is no training run in {}: name one with --out, or leave out --resume",
            out.display()
        )));
    }
    let stored = args.resume.then(|| settings::read(&stored)).transpose()?;
    let file = args.config.as_deref().map(settings::read).transpose()?;
    // A bare name keeps the options that a config gives to the same game.
    let configured = file.iter().chain(&stored).find_map(|layer| layer.get("game")?.as_str());
    let same_game = configured.filter(|game| Spec::plain(game).name == named.unlabelled);
    let game = same_game.map_or_else(|| args.game.clone(), str::to_owned);
    let opened = games.open(&game)?;
    let learnable = opened.learnable()?;
    let mut layers = presets::layers(opened.presets, args.preset.as_deref())?;
    if let Some(stored) = stored {
        layers.insert(1, stored);
    }
    if let Some((file, path)) = file.zip(args.config.as_ref()) {
        layers.push(file);
        Config::layered(layers.clone()).map_err(|error| error.within(path.display()))?;
    }
    layers.push(args.budget.layer(&args.flags));
    let mut config = Config::layered(layers)?;
    config.backend = args.backend.unwrap_or(config.backend);
    let summary = args.flags.job().run(|| learnable.train(config, &out, args.resume))?;
    print(if args.flags.json {
        as_json(&summary, &out).to_string()
    } else {
        as_text(&summary, &out)
    })
}

pub(crate) fn as_json(summary: &Summary, out: &Path) -> Value {
    let mut value = json!(summary);
    value["gauntlet"] = summary.gauntlet.as_ref().map_or(json!([]), |gauntlet| gauntlet.to_json());
    value["model"] = out.join(MODEL_FILE).display().to_string().into();
    value["out"] = out.display().to_string().into();
    value
}

fn as_text(summary: &Summary, out: &Path) -> String {
    let Summary { game, iterations, games, seconds, .. } = summary;
    let mut lines = vec![format!(
        "Trained {game} for {iterations} iterations: {games} games in {seconds:.0} s.\n"
    )];
    lines.extend(summary.gauntlet.as_ref().map(ToString::to_string));
    lines.extend(summary.exploitability.map(|value| format!("Exploitability: {value:.4}")));
    lines.push(format!("Play it as model:{}", out.join(MODEL_FILE).display()));
    lines.push(format!("Plots and tables: {}", out.join("report.html").display()));
    lines.join("\n")
}
