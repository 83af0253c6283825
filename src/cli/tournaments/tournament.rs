//! `parlor tournament`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::agent::AnyFactory;
use crate::arena::config::Config;
use crate::arena::saved::Saved;
use crate::arena::{Format, Results, report};
use crate::base::error::{Error, Result};
use crate::base::{job, run_folder::RunFolder, spec::Spec};
use crate::cli::common::{RunFlags, print};
use crate::protocol::BotSettings;
use crate::registry::{AnyGame, Registry};

const EXAMPLES: &str = "\
Examples:
  parlor tournament coyote
  parlor tournament coyote learned sampler counter --format gauntlet --games 30000
  parlor tournament dominoes 'mine=exec:python3 bot.py' rarity --sprt
  parlor tournament leduc --games 1000000 --shard 1/4 --out part-1
  parlor tournament --resume --out runs/tournament-coyote-1";

/// Play agents against each other, and rank them with intervals
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The game, as NAME[:key=value,...]; optional with --config or --resume
    game: Option<String>,
    /// The agents, each as [LABEL=]NAME[:...] [default: the game's usual field]
    #[arg(value_name = "AGENT")]
    agents: Vec<String>,
    /// Settings in TOML, such as an earlier run's config.toml; flags override them
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// round-robin, or gauntlet: the first agent among copies of each other [default: round-robin]
    #[arg(long)]
    format: Option<String>,
    /// Games per table, rounded up to one a seat [default: 1000, or at most 100000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// An external bot's time for each move [default: 5]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    move_time: Option<f64>,
    /// Stop once the first of two agents is shown to be better, or not. LOW and HIGH are its lead
    /// under each hypothesis: in Elo [default: 0,10], or in mean payoff where that is the aim
    #[arg(long, value_name = "LOW,HIGH", require_equals = true)]
    sprt: Option<Option<String>>,
    /// Deal each game afresh, instead of repeating a deal with the line-up rotated
    #[arg(long)]
    fresh_deals: bool,
    /// Play only the Ith of N parts, to be joined by `parlor merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<String>,
    /// Play the games missing from the run in --out, or else from the game's latest run
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    flags: RunFlags,
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    let from_file = args.config.as_deref().map(Config::read).transpose()?;
    let game = args.game.as_deref().or(from_file.as_ref().map(|config| config.game.as_str()));
    let name = Spec::plain(game.unwrap_or("")).name;
    if name.is_empty() && !(args.resume && args.flags.out.is_some()) {
        return Err(Error::usage(match args.resume {
            true => "name the run to resume, with --out DIR".to_owned(),
            false => format!("name a game: one of {}", games.names().join(", ")),
        }));
    }
    let stem = format!("tournament-{name}");
    let path = RunFolder::locate(args.flags.out.as_deref(), &stem, args.resume);
    let earlier = match args.resume {
        true => Some((RunFolder::reopen(&path)?, Config::of_run(&path)?)),
        false => None,
    };
    let base = from_file.or_else(|| earlier.as_ref().map(|(_, config)| config.clone()));
    let config = args.laid_over(base.unwrap_or_default())?;
    let game = games.open(&config.game)?;
    let (results, folder) =
        args.flags.job().run(|| Run { config, path: &path, earlier }.play(&game))?;
    conclude(&results, &folder, args.flags.json)
}

/// Writes a finished tournament's report, and prints its summary.
pub(super) fn conclude(results: &Results, folder: &RunFolder, as_json: bool) -> Result<()> {
    let folder = folder.path();
    report::write(folder, results).map_err(|error| with_way_to_resume(error, folder))?;
    if as_json {
        let mut summary = results.to_json();
        summary["out"] = folder.to_string_lossy().into();
        return print(summary);
    }
    print(format!("{results}\nThe CSVs and report.html are in {}", folder.display()))
}

impl Args {
    fn laid_over(&self, mut config: Config) -> Result<Config> {
        config.game = self.game.clone().unwrap_or(config.game);
        if !self.agents.is_empty() {
            config.agents.clone_from(&self.agents);
            config.labels.clear();
        }
        config.format = self.format.as_deref().map_or(Ok(config.format), Format::named)?;
        config.games = self.games.or(config.games);
        config.seed = self.flags.seed.unwrap_or(config.seed);
        config.move_time = self.move_time.unwrap_or(config.move_time);
        config.duplicate_deals &= !self.fresh_deals;
        config.shard = self.shard.as_deref().map(str::parse).transpose()?.or(config.shard);
        if let Some(bounds) = &self.sprt {
            let sprt = config.sprt.get_or_insert_default();
            sprt.bounds = bounds.as_deref().map(parse_bounds).transpose()?.or(sprt.bounds);
        }
        Ok(config)
    }
}

fn parse_bounds(text: &str) -> Result<[f64; 2]> {
    text.split_once(',')
        .and_then(|(low, high)| Some([low.trim().parse().ok()?, high.trim().parse().ok()?]))
        .ok_or_else(|| Error::usage(format!("--sprt={text} needs two numbers, as in --sprt=0,10")))
}

struct Run<'a> {
    config: Config,
    path: &'a Path,
    /// The run to resume.
    earlier: Option<(RunFolder, Config)>,
}

impl Run<'_> {
    fn play(mut self, opened: &AnyGame) -> Result<(Results, RunFolder)> {
        self.config.release = env!("CARGO_PKG_VERSION").to_owned();
        self.config.game = opened.spec();
        self.label_agents(opened)?;
        let plan = opened.hosted.plan(&mut self.config)?;
        let agents = self.build_agents(opened)?;
        let (folder, saved) = match self.earlier {
            Some((folder, earlier)) => {
                if let Some(difference) = earlier.difference(&self.config) {
                    return Err(Error::usage(format!(
                        "cannot resume {}: {difference}; restore it, or start a new run",
                        self.path.display()
                    )));
                }
                (folder, Saved::read(self.path, &plan)?)
            }
            None => {
                let folder = RunFolder::create(self.path)?;
                self.config.write(self.path)?;
                (folder, Saved::nothing(&plan))
            }
        };
        (opened.hosted.play(&agents, &plan, folder.path(), saved))
            .map(|results| (results, folder))
            .map_err(|error| with_way_to_resume(error, self.path))
    }

    fn label_agents(&mut self, opened: &AnyGame) -> Result<()> {
        let Config { agents, labels, .. } = &mut self.config;
        if agents.is_empty() {
            // A model in the usual field may not cover the game's options.
            for name in opened.hosted.field() {
                match opened.agent(name) {
                    Ok(_) => agents.push(name.to_owned()),
                    Err(cause) => job::warn(format!("{name} is left out: {cause}")),
                }
            }
        }
        if labels.is_empty() {
            for agent in agents.iter() {
                labels.push(Spec::labelled(agent)?.label.to_owned());
            }
        }
        if labels.len() != agents.len() {
            return Err(Error::usage(format!(
                "the config has {} agents and {} labels: give a label for each, or none",
                agents.len(),
                labels.len()
            )));
        }
        Ok(())
    }

    /// Builds the agents, and puts their full names and fingerprints in the config.
    fn build_agents(&mut self, opened: &AnyGame) -> Result<Vec<AnyFactory>> {
        let config = &mut self.config;
        let move_time = Duration::from_secs_f64(config.move_time);
        let bots = BotSettings { move_time, log_folder: Some(self.path.to_owned()) };
        let recorded = std::mem::take(&mut config.fingerprints);
        let mut factories = Vec::new();
        for name in &mut config.agents {
            let agent = opened.hosted.agent(name, &bots)?;
            *name = agent.resolved;
            if let Some(fingerprint) = agent.fingerprint {
                let has_changed = recorded.get(name).is_some_and(|old| *old != fingerprint);
                if has_changed && self.earlier.is_none() {
                    job::warn(format!("{name} has changed since the config's run"));
                }
                config.fingerprints.insert(name.clone(), fingerprint);
            }
            factories.push(agent.factory);
        }
        Ok(factories)
    }
}

fn with_way_to_resume(error: Error, folder: &Path) -> Error {
    let folder = folder.to_string_lossy();
    let command = format!("parlor tournament --resume --out {}", shell_words::quote(&folder));
    match error {
        Error::Interrupted(cause) => {
            Error::Interrupted(format!("{cause}; continue with: {command}"))
        }
        Error::Failure(cause) => Error::Failure(format!("{cause}; once that is mended: {command}")),
        usage => usage,
    }
}
