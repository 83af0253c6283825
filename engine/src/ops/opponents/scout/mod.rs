//! Imitating an agent from its games.
//!
//! ```
//! use parlor::{Job, Registry, ops::opponents::scout};
//!
//! let folder = tempfile::tempdir()?;
//! let mut settings = scout::Settings::new("kuhn", "honest");
//! settings.out = Some(folder.path().into());
//! let summary = scout::run(&Registry::built_in(), &settings, &Job::new())?;
//! assert_eq!(summary.held_out.accuracy, 1.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod live;
mod logged;

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::all_or_nothing;
use crate::base::error::{Error, Result};
use crate::base::files::write_atomically;
use crate::base::{job::Job, run_folder::RunFolder, settings, spec::Spec};
use crate::base::{
    rng::choose_seed,
    trust::{self, Consent},
};
use crate::protocol::BotSettings;
use crate::registry::Registry;
pub use crate::scout::Prediction;
use crate::scout::{Config, Source, imitate};
use crate::train::{CONFIG_FILE, MODEL_FILE};
use live::Live;
use logged::Logged;

/// Whom to imitate. Whatever is left out comes from `config`, or else has its default.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The game, as `NAME[:key=value,...]`.
    pub game: String,
    /// The agent to watch or, with `from`, its label in that tournament.
    pub agent: Option<String>,
    /// A tournament's folder, whose games are read instead of playing new ones.
    pub from: Option<PathBuf>,
    /// The games to watch, by default 600. With `from`, the most to read, by default 5,000.
    pub games: Option<u64>,
    /// Settings in TOML, such as an earlier run's `config.toml`.
    pub config: Option<PathBuf>,
    /// The seed of all random choices. By default 0, or a drawn one if outside code plays.
    pub seed: Option<u64>,
    /// An external bot's seconds for each move. By default 5.
    pub move_time: Option<f64>,
    /// The extra seconds for a bot's process to start and make its first move. By default 10.
    pub start_time: Option<f64>,
    /// Agrees to run the commands in a `config` that is another run's.
    pub trust: bool,
    /// The output folder. By default a new one in `runs/`.
    pub out: Option<PathBuf>,
}

/// A finished imitation.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The game, with every option spelled out.
    pub game: String,
    /// Who was imitated.
    pub agents: Vec<String>,
    /// The games that were watched or read, the held-out ones included.
    pub games: u64,
    /// How well it predicts the moves of games that it did not learn from.
    pub held_out: Prediction,
    /// The time that it all took.
    pub seconds: f64,
    /// The file to play as `model:PATH`, or to expect as `champion:scouted=PATH`.
    pub model: String,
}

/// Watches an agent, and writes a network that imitates it as `model.safetensors`.
pub fn run(games: &Registry, settings: &Settings, job: &Job) -> Result<Summary> {
    let stem = format!("scout-{}", Spec::plain(&settings.game).name);
    job.run(|| scout(games, settings, &RunFolder::locate(settings.out.as_deref(), &stem, false)))
}

/// [`run`], for an operation that is inside its job already.
pub(super) fn scout(games: &Registry, settings: &Settings, out: &Path) -> Result<Summary> {
    let (started, mut config) = (Instant::now(), settings.resolve(games)?);
    let opened = games.open(&config.game)?;
    let trainable = opened.trainable()?;
    let path = out.join(MODEL_FILE);
    // The config comes last, so that a run that is killed or fails does not pass for a whole one.
    let fit = |config: &Config, source: Source| {
        let folder = RunFolder::create(out)?;
        let (mut model, held_out) = all_or_nothing(&folder, || imitate(trainable, config, source))?;
        // A model fits its game wherever that one's file lies.
        opened.name().clone_into(&mut model.game);
        write_atomically(&path, &model.to_bytes())?;
        let text = toml::to_string(config).map_err(Error::failure)?;
        write_atomically(&folder.file(CONFIG_FILE), text.as_bytes()).map(|()| held_out)
    };
    let held_out = match &settings.from {
        Some(log) => {
            let logged = Logged::read(games, log, settings.games, &mut config)?;
            fit(&config, &|encoding, numbers| logged.examples(encoding, numbers))?
        }
        None => {
            config.game = opened.spec();
            let mut bots = BotSettings::timed(settings.move_time, settings.start_time)?;
            bots.log_folder = Some(out.to_owned());
            settings.admit(&config)?;
            let live = Live::new(games, &config, &bots)?;
            fit(&config, &|encoding, numbers| live.examples(encoding, numbers))?
        }
    };
    let Config { game, mut agents, games, .. } = config;
    agents.dedup();
    for agent in agents.iter_mut().filter(|_| settings.from.is_none()) {
        *agent = Spec::labelled(agent)?.shown();
    }
    let (seconds, model) = (started.elapsed().as_secs_f64(), path.display().to_string());
    Ok(Summary { game, agents, games, held_out, seconds, model })
}

impl Settings {
    /// The default settings for imitating `agent` in `game`.
    pub fn new(game: &str, agent: &str) -> Self {
        Self { game: game.to_owned(), agent: Some(agent.to_owned()), ..Self::default() }
    }

    fn resolve(&self, games: &Registry) -> Result<Config> {
        let (mut config, has_seed) = match &self.config {
            Some(path) => {
                let table = settings::read(path)?;
                let has_seed = table.contains_key("seed");
                (settings::typed(table).map_err(|error| error.within(path.display()))?, has_seed)
            }
            None => (Config::default(), false),
        };
        // A bare name keeps the options that the config gives to the same game.
        if self.game != Spec::plain(&config.game).name {
            config.game.clone_from(&self.game);
        }
        if let Some(agent) = &self.agent {
            config.agents = vec![agent.clone()];
        }
        config.games = self.games.unwrap_or(config.games);
        let is_external = self.from.is_none() && config.players().any(|it| games.is_external(it));
        config.seed = choose_seed(self.seed.or(has_seed.then_some(config.seed)), is_external)?;
        config.check()?;
        Ok(config)
    }

    /// Refuses a command that only another run's config names, unless the user agrees to it.
    fn admit(&self, config: &Config) -> Result<()> {
        let typed = match self.config.as_deref().is_some_and(trust::is_of_a_run) {
            true => Vec::from_iter(self.agent.clone()),
            false => config.players().cloned().collect(),
        };
        Consent { typed: &typed, trust: self.trust, accept_changes: false }.admit(config.players())
    }
}

impl Summary {
    /// What `--json` prints.
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!(self)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { game, agents, games, held_out, seconds, model } = self;
        let who = match &agents[..] {
            [agent] => agent.clone(),
            _ => format!("{} agents", agents.len()),
        };
        writeln!(
            formatter,
            "An imitation of {who} in {game}, from {games} games, in {seconds:.0} s."
        )?;
        writeln!(formatter, "On {} moves that it did not learn from:\n", held_out.moves)?;
        writeln!(formatter, "{:<12}{:>20}{:>18}", "", "first guess right", "surprise (bits)")?;
        for (name, accuracy, bits) in [
            ("imitation", held_out.accuracy, held_out.surprise_bits),
            ("blind guess", held_out.uniform_accuracy, held_out.uniform_surprise_bits),
        ] {
            writeln!(formatter, "{name:<12}{:>19.1}%{bits:>18.2}", 100.0 * accuracy)?;
        }
        writeln!(formatter, "\nPlay it as      model:{model}")?;
        writeln!(formatter, "Expect it with  champion:scouted={model}")
    }
}
