//! A tournament's settings, as `config.toml` holds them.

use std::{collections::BTreeMap, path::Path};

use serde::{Deserialize, Serialize};
use toml::Table;

use super::plan::{Outline, Plan};
use super::schedule::{Schedule, Size};
use super::{Dealing, Format, Shard, sprt_config::SprtConfig};
use crate::agent::AgentKind;
use crate::base::error::{Error, Result};
use crate::base::run_folder::{CONFIG_FILE, RunKind, stored_run};
use crate::base::settings::{self, Difference, check_range, check_version};
use crate::base::{files, fingerprints::Fingerprints, spec::Spec};
use crate::protocol::BotSettings;
use crate::stats::Anchor;

pub(super) const DEFAULT_GAMES: u64 = 1000;
const DEFAULT_SPRT_GAMES: u64 = 100_000;
/// Covers the schedule's seeds and the layout of the CSVs too.
const VERSION: u32 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    pub version: u32,
    /// The release of Parlor that began the run.
    pub release: String,
    pub game: String,
    /// Each as on the command line. With none, the game's usual field.
    pub agents: Vec<String>,
    /// Whether each of several games has its own usual field, before the `agents`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub usual_fields: bool,
    /// The agents' labels, in order. With none, the labels that `agents` give.
    pub labels: Vec<String>,
    /// The agents' kinds, in order, for what reads the run without them. Empty if unknown.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kinds: Vec<AgentKind>,
    pub format: Format,
    pub games: Option<u64>,
    /// This and the next three are as in [`Dealing`].
    pub seed: Option<u64>,
    pub duplicate_deals: Option<bool>,
    pub separate_deals: bool,
    /// Set only if outside code plays.
    pub one_way_seeds: Option<bool>,
    pub opening_moves: u64,
    pub move_time: f64,
    pub start_time: f64,
    pub shard: Option<Shard>,
    /// `LABEL=ELO`.
    pub anchor: Option<String>,
    pub moves_csv: bool,
    /// The move times that differ from `move_time`, by label.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub move_times: BTreeMap<String, f64>,
    pub sprt: Option<SprtConfig>,
    /// The sizes that the run had before each extension, which fix its games' numbers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub extended_from: Vec<Size>,
    /// How the tables are dealt that the run had before outside code joined it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub earlier_deals: Vec<Dealing>,
    #[serde(skip_serializing_if = "Fingerprints::is_empty")]
    pub fingerprints: Fingerprints,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            version: VERSION,
            release: String::new(),
            game: String::new(),
            agents: Vec::new(),
            usual_fields: false,
            labels: Vec::new(),
            kinds: Vec::new(),
            format: Format::default(),
            games: None,
            seed: None,
            duplicate_deals: None,
            separate_deals: false,
            one_way_seeds: None,
            opening_moves: 0,
            move_time: BotSettings::default().move_time.as_secs_f64(),
            start_time: BotSettings::default().start_time.as_secs_f64(),
            shard: None,
            anchor: None,
            moves_csv: false,
            move_times: BTreeMap::new(),
            sprt: None,
            extended_from: Vec::new(),
            earlier_deals: Vec::new(),
            fingerprints: Fingerprints::default(),
        }
    }
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        Self::from_table(settings::read(path)?).map_err(|error| error.within(path.display()))
    }

    /// The settings of the tournament that was run in `folder`.
    pub fn of_run(folder: &Path) -> Result<Self> {
        match stored_run(folder)? {
            Some((RunKind::Tournament, table)) => {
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
        let mut config: Self = settings::typed(table)?;
        config.migrate();
        Ok(config)
    }

    fn migrate(&mut self) {
        self.separate_deals |= self.version == 1;
        if self.version < 3 {
            let is_external = |agent: &String| matches!(Spec::plain(agent).name, "exec" | "python");
            if !self.release.is_empty() && self.agents.iter().any(is_external) {
                self.one_way_seeds = Some(false);
            }
            let by_agent = std::mem::take(&mut self.fingerprints.0).into_iter();
            let by_path =
                |(agent, hash): (String, _)| (Spec::plain(&agent).argument.to_owned(), hash);
            self.fingerprints.0 = by_agent.map(by_path).collect();
        }
        self.version = VERSION;
    }

    pub fn dealing(&self) -> Dealing {
        Dealing {
            agents: self.agents.len(),
            seed: self.seed.unwrap_or(0),
            duplicate_deals: self.duplicate_deals.unwrap_or(true),
            separate_deals: self.separate_deals,
            one_way_seeds: self.one_way_seeds.unwrap_or(false),
        }
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let text = toml::to_string(self).map_err(Error::failure)?;
        let text = format!("# Repeat this run: parlor tournament --config {CONFIG_FILE}\n{text}");
        files::write_atomically(&folder.join(CONFIG_FILE), text.as_bytes())
    }

    pub fn games_per_table(&self) -> u64 {
        self.games.unwrap_or(if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES })
    }

    /// Checks the settings, and spells out those whose default depends on others.
    pub fn resolve(&mut self, game: &Outline) -> Result<Plan> {
        let games = self.games_per_table();
        let sizes =
            [&self.extended_from[..], &[Size { agents: self.labels.len(), games }]].concat();
        let mut schedule = Schedule::new(self.format, &sizes, game.seats, self.dealing().seed)?;
        self.games = Some(games.next_multiple_of(game.seats as u64));
        self.separate_deals &= self.format == Format::Gauntlet;
        schedule.deal(&self.earlier_deals, self.dealing());
        schedule.shard = self.shard.unwrap_or(Shard::WHOLE);
        schedule.opening_moves = self.opening_moves;
        let mut plan = Plan::new(game, &self.labels, schedule)?;
        self.labels.clone_from(&plan.labels);
        if self.kinds.len() == self.labels.len() {
            plan.kinds.clone_from(&self.kinds);
        }
        plan.game.clone_from(&self.game);
        plan.sprt = self.sprt.as_mut().map(|sprt| sprt.resolve(&plan)).transpose()?;
        plan.anchor = self.anchor.as_deref().map(|text| self.parse_anchor(text)).transpose()?;
        self.check_limits().map(|()| plan)
    }

    fn check_limits(&self) -> Result<()> {
        check_range("opening_moves", self.opening_moves, 0..=1_000_000)?;
        check_range("start_time", self.start_time, 0.0..=86_400.0)?;
        for label in self.move_times.keys() {
            self.agent_labelled(label).map_err(|error| error.within("move_time"))?;
        }
        let mut times = self.move_times.values().chain([&self.move_time]);
        times.try_for_each(|&seconds| check_range("move_time", seconds, 0.001..=86_400.0))
    }

    fn parse_anchor(&self, text: &str) -> Result<Anchor> {
        let parts = text.rsplit_once('=');
        let Some((label, Ok(elo))) = parts.map(|(label, elo)| (label, elo.trim().parse())) else {
            return Err(Error::usage(format!(
                "'{text}' is not an anchor: write LABEL=ELO, as in --anchor random=0"
            )));
        };
        check_range("the anchor's rating", elo, -1e6..=1e6)?;
        let agent = self.agent_labelled(label).map_err(|error| error.within("anchor"))?;
        Ok(Anchor { agent, elo })
    }

    fn agent_labelled(&self, label: &str) -> Result<usize> {
        (self.labels.iter().position(|known| known == label))
            .ok_or_else(|| Error::unknown("label", label, &self.labels))
    }

    /// The first setting in which `other` differs, in words.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let Difference { key, stored, asked } = Difference::between(self, other)?;
        Some(format!("{key} is {asked} instead of {stored}"))
    }
}

/// The game of a run that logged games: a tournament, or training with its closing gauntlet.
pub(crate) fn game_of_run(folder: &Path) -> Result<String> {
    match stored_run(folder)? {
        Some((RunKind::Training | RunKind::Exploit | RunKind::Playtest, table)) => {
            table.get("game").and_then(toml::Value::as_str).map(str::to_owned)
        }
        _ => Some(Config::of_run(folder)?.game),
    }
    .ok_or_else(|| no_tournament(folder))
}

fn no_tournament(folder: &Path) -> Error {
    Error::usage(format!(
        "there is no tournament in {}: name a folder that `parlor tournament` wrote",
        folder.display()
    ))
}
