//! A tournament's settings, as `config.toml` holds them.

use std::{collections::BTreeMap, path::Path};

use serde::{Deserialize, Serialize};
use toml::Table;

use super::plan::{Outline, Plan};
use super::schedule::{Format, Shard};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::settings::{self, check_range, check_version};
use crate::game::Aim;
use crate::stats::{Sprt, score_of_elo};

const CONFIG_FILE: &str = "config.toml";
pub(super) const DEFAULT_GAMES: u64 = 1000;
const DEFAULT_SPRT_GAMES: u64 = 100_000;
/// Covers the schedule's seeds and the layout of the CSVs too.
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    pub version: u32,
    /// The release of Parlor that played the games. Another one's agents may play differently.
    pub release: String,
    pub game: String,
    /// Each as on the command line. With none, the game's usual field.
    pub agents: Vec<String>,
    /// The agents' labels, in order. With none, the labels that `agents` give.
    pub labels: Vec<String>,
    pub format: Format,
    pub games: Option<u64>,
    pub seed: u64,
    pub duplicate_deals: bool,
    pub move_time: f64,
    pub shard: Option<Shard>,
    pub sprt: Option<SprtConfig>,
    /// The SHA-256 of each agent's model file, by the agent's name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub fingerprints: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SprtConfig {
    /// The first agent's lead under each hypothesis: in Elo, or in payoff where that is the aim.
    pub bounds: Option<[f64; 2]>,
    pub alpha: f64,
    pub beta: f64,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            version: VERSION,
            release: String::new(),
            game: String::new(),
            agents: Vec::new(),
            labels: Vec::new(),
            format: Format::default(),
            games: None,
            seed: 0,
            duplicate_deals: true,
            move_time: 5.0,
            shard: None,
            sprt: None,
            fingerprints: BTreeMap::new(),
        }
    }
}

impl Default for SprtConfig {
    fn default() -> Self {
        Self { bounds: None, alpha: 0.05, beta: 0.05 }
    }
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        Self::from_table(settings::read(path)?).map_err(|error| error.within(path.display()))
    }

    /// The settings of the tournament that was run in `folder`.
    pub fn of_run(folder: &Path) -> Result<Self> {
        match table_of_run(folder)? {
            table if is_of_tournament(&table) => {
                Self::from_table(table).map_err(|error| error.within(folder.display()))
            }
            _ => Err(no_tournament(folder)),
        }
    }

    fn from_table(table: Table) -> Result<Self> {
        // A later version may have keys that this one would refuse as unknown.
        if let Some(version) = table.get("version").and_then(toml::Value::as_integer) {
            check_version("config", version.try_into().unwrap_or(0), VERSION)?;
        }
        settings::typed(table)
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let text = toml::to_string(self).map_err(Error::failure)?;
        let text = format!("# Repeat this run: parlor tournament --config {CONFIG_FILE}\n{text}");
        files::write_atomically(&folder.join(CONFIG_FILE), text.as_bytes())
    }

    /// Checks the settings, and spells out those whose default depends on others.
    pub fn resolve(&mut self, game: &Outline) -> Result<Plan> {
        check_range("move_time", self.move_time, 0.001..=86_400.0)?;
        let default_games = if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        let games = self.games.unwrap_or(default_games);
        let mut plan = Plan::new(game, &self.labels, self.format, games, self.seed)?;
        self.games = Some(games.next_multiple_of(game.seats as u64));
        self.labels.clone_from(&plan.labels);
        plan.game.clone_from(&self.game);
        plan.schedule.duplicate = self.duplicate_deals;
        plan.schedule.shard = self.shard.unwrap_or(Shard::WHOLE);
        plan.sprt = self.sprt.as_mut().map(|sprt| sprt.resolve(&plan)).transpose()?;
        Ok(plan)
    }

    /// The first setting in which `other` differs, in words.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let [own, others] = [self, other].map(|config| Table::try_from(config).unwrap_or_default());
        let key = own.keys().chain(others.keys()).find(|&key| own.get(key) != others.get(key))?;
        if key == "fingerprints" {
            let agent = (self.fingerprints.keys().chain(other.fingerprints.keys()))
                .find(|&agent| self.fingerprints.get(agent) != other.fingerprints.get(agent))?;
            return Some(format!("the file of {agent} has changed"));
        }
        let [own, other] = [&own, &others].map(|table| match table.get(key) {
            Some(value) => value.to_string().replace('\n', " "),
            None => "not set".to_owned(),
        });
        Some(format!("{key} is {other} instead of {own}"))
    }
}

impl SprtConfig {
    fn resolve(&mut self, plan: &Plan) -> Result<Sprt> {
        if plan.labels.len() != 2 {
            return Err(Error::usage("--sprt compares two agents: name exactly two"));
        }
        if plan.schedule.shard != Shard::WHOLE {
            return Err(Error::usage("--sprt must see every game in turn: leave out --shard"));
        }
        check_range("sprt.alpha", self.alpha, 1e-9..=0.4)?;
        check_range("sprt.beta", self.beta, 1e-9..=0.4)?;
        let width = plan.payoff_range.1 - plan.payoff_range.0;
        let (margin, limit) = match plan.aim {
            Aim::Wins => (10.0, 1000.0),
            Aim::Payoff => (width / 200.0, width / 2.0),
        };
        let bounds = *self.bounds.get_or_insert([0.0, margin]);
        bounds.iter().try_for_each(|&bound| check_range("sprt.bounds", bound, -limit..=limit))?;
        if bounds[0] >= bounds[1] {
            return Err(Error::usage("the SPRT's bounds must rise, as in --sprt=0,10"));
        }
        let scores = bounds.map(|lead| match plan.aim {
            Aim::Wins => score_of_elo(lead),
            Aim::Payoff => 0.5 + lead / width,
        });
        Ok(Sprt::new(scores, self.alpha, self.beta))
    }
}

/// The game of a run that logged games: a tournament, or training with its closing gauntlet.
pub(crate) fn game_of_run(folder: &Path) -> Result<String> {
    let table = table_of_run(folder)?;
    if is_of_tournament(&table) {
        return Config::of_run(folder).map(|config| config.game);
    }
    let game = table.get("game").and_then(toml::Value::as_str);
    game.map(str::to_owned).ok_or_else(|| no_tournament(folder))
}

fn table_of_run(folder: &Path) -> Result<Table> {
    let path = folder.join(CONFIG_FILE);
    if path.is_file() { settings::read(&path) } else { Err(no_tournament(folder)) }
}

fn is_of_tournament(table: &Table) -> bool {
    table.contains_key("labels")
}

fn no_tournament(folder: &Path) -> Error {
    Error::usage(format!(
        "there is no tournament in {}: name a folder that `parlor tournament` wrote",
        folder.display()
    ))
}
