//! Judging a game itself: whether it is fair, whether skill counts, and whether its moves have a use.
//!
//! ```
//! use parlor::{Job, Registry, ops::playtest};
//!
//! let folder = tempfile::tempdir()?;
//! let mut settings = playtest::Settings::new("kuhn");
//! (settings.games, settings.out) = (Some(200), Some(folder.path().into()));
//! let summary = playtest::run(&Registry::built_in(), &settings, &Job::new())?.to_json();
//! assert_eq!(summary["variants"][0]["findings"][0]["kind"], "seat-advantage");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod config;
mod crew;
mod findings;
mod leads;
mod mean;
mod moves;
mod page;
mod players;
mod schedule;
mod sheets;
mod summary;
mod tally;
mod variant;
mod words;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::base::error::{Error, Result};
use crate::base::job::{self, Job, Meter};
use crate::base::{run_folder::RunFolder, settings::check_range, spec::Spec};
use crate::registry::Registry;
use config::Config;
pub use summary::Summary;
use tally::Tally;
use variant::Variant;

const DEFAULT_MINUTES: f64 = 5.0;
const MAX_GAMES: u64 = 1_000_000;
/// A run on the clock ends early once it has added this many games among equals.
const ENOUGH_GAMES: u64 = 100_000;
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

/// What to playtest. A resumed run takes whatever is left out from its folder, but for its length.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The game, as `NAME[:key=value,...]`.
    pub game: String,
    /// Options of the game, each with a list of values. Every combination is a variant.
    pub vary: Map<String, Value>,
    /// How long to play. By default 5.
    pub minutes: Option<f64>,
    /// In place of `minutes`: the games among equal players that each variant is to reach.
    pub games: Option<u64>,
    /// The search's budget for a move. By default one that suits the game and the time.
    pub simulations: Option<u64>,
    /// The strong player. By default the game's champion.
    pub player: Option<String>,
    /// By default 0.
    pub seed: Option<u64>,
    /// The output folder. By default a new one in `runs/`.
    pub out: Option<PathBuf>,
    /// Adds games to the run in `out`, or else to the game's latest in `runs/`.
    pub resume: bool,
}

impl Settings {
    /// The default settings for `game`.
    pub fn new(game: &str) -> Self {
        Self { game: game.to_owned(), ..Self::default() }
    }

    /// Nothing, if the run goes by games.
    fn time(&self) -> Result<Option<Duration>> {
        match (self.minutes, self.games) {
            (Some(_), Some(_)) => Err(Error::usage("give --minutes or --games, not both")),
            (_, Some(games)) => check_range("games", games, 1..=MAX_GAMES).map(|()| None),
            (minutes, None) => {
                let minutes = minutes.unwrap_or(DEFAULT_MINUTES);
                check_range("minutes", minutes, 0.001..=100_000.0)?;
                Ok(Some(Duration::from_secs_f64(60.0 * minutes)))
            }
        }
    }
}

struct Playtest {
    config: Config,
    variants: Vec<Variant>,
    /// By variant.
    tallies: Vec<Tally>,
    folder: RunFolder,
}

/// Plays the game, and writes `report.html` and the CSVs. A cancelled job keeps what it has played.
pub fn run(games: &Registry, settings: &Settings, job: &Job) -> Result<Summary> {
    let (began, time) = (Instant::now(), settings.time()?);
    job.run(|| {
        let game = games.open(&settings.game)?;
        let stem = format!("playtest-{}", game.name());
        let out = RunFolder::locate(settings.out.as_deref(), &stem, settings.resume);
        let is_resumed = settings.resume && !RunFolder::is_unstarted(&out);
        let held = is_resumed.then(|| RunFolder::reopen(&out)).transpose()?;
        let mut config = Config::asked(games, settings, &game, held.as_ref())?;

        let mut variants = Vec::new();
        for changes in config.variants()? {
            let game = games.open(&Spec::plain(&config.game).with_changes(&changes))?;
            game.check(config.seed)?;
            let name = if changes.is_empty() { game.name().to_owned() } else { changes };
            variants.push(Variant::new(name, game, config.seed)?);
        }
        config.settle_rules(&variants)?;
        let simulations = match (config.simulations, time) {
            (Some(simulations), _) => simulations,
            (None, Some(time)) => players::simulations_by_pace(&mut variants, time)?,
            (None, None) => players::simulations_by_length(&variants),
        };
        config.simulations = Some(simulations);
        for variant in &mut variants {
            players::seat(variant, config.player.as_deref(), simulations)?;
        }

        let folder = held.map_or_else(|| RunFolder::create(&out), Ok)?;
        config.write(folder.path())?;
        let tallies = config::read_tallies(&folder, variants.len())?;
        let mut playtest = Playtest { config, variants, tallies, folder };
        // Solving the game may have taken all the time, and its games are then quick.
        let left = time.map(|time| time.saturating_sub(began.elapsed()).max(time / 4));
        playtest.play(settings.games, left)?;
        let summary = playtest.save()?;
        let again = playtest.config.command_to_resume(settings, &out);
        match summary {
            _ if job::cancelled() => Err(Error::Interrupted(format!(
                "the games so far are saved; continue with: {again}"
            ))),
            Some(summary) => Ok(summary),
            None => Err(Error::failure(format!(
                "the time was up before every variant had finished a game; add more with: {again}"
            ))),
        }
    })
}

impl Playtest {
    fn play(&mut self, games: Option<u64>, time: Option<Duration>) -> Result<()> {
        let mut reached = self.tallies.iter().map(|tally| tally.games).min().unwrap_or(0);
        let goal = games.unwrap_or((reached + ENOUGH_GAMES).min(MAX_GAMES));
        let (began, mut saved) = (Instant::now(), Instant::now());
        let (done, total) = time.map_or((reached.min(goal), goal), |it| (0, it.as_millis() as u64));
        let meter = Meter::posted_in(Some(self.folder.path()), "playtesting", done, total);
        let deadline = time.map(|time| began + time);
        while deadline.is_none_or(|deadline| Instant::now() < deadline) && !job::cancelled() {
            meter.set_detail(format!("{reached} games among equals"));
            let before = reached;
            let on_round = |task: &crew::Task| {
                meter.set_done(
                    time.map_or(task.due.max(before), |_| began.elapsed().as_millis() as u64),
                );
            };
            reached = schedule::next_step(reached).min(goal);
            let (variants, tallies) = (&self.variants, &mut self.tallies);
            if !schedule::play_up_to(reached, variants, tallies, deadline, &on_round)?
                && reached == goal
            {
                break;
            }
            if saved.elapsed() >= SAVE_INTERVAL {
                self.save()?;
                saved = Instant::now();
            }
        }
        Ok(())
    }

    /// Stores the sums, and reports on them once every variant has a game.
    fn save(&self) -> Result<Option<Summary>> {
        config::write_tallies(&self.folder, &self.tallies)?;
        if self.tallies.iter().any(|tally| tally.games == 0) {
            return Ok(None);
        }
        let judges = findings::judge(&self.variants, &self.tallies);
        summary::write(&self.config, &judges, self.folder.path()).map(Some)
    }
}
