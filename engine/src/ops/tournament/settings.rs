//! What a caller asks of a tournament.

use std::{collections::BTreeMap, path::PathBuf};

use serde::Deserialize;

use super::entrants;
use crate::arena::{Format, config::Config};
use crate::base::error::{Error, Result};
use crate::base::settings::check_range;

/// Who plays what, and how. Whatever is left out comes from `config`, or from the run that is
/// resumed, or else has its default.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The game, as `NAME[:key=value,...]`. Braces compare variants, as in `alchemize:size={5,6}`.
    pub game: Option<String>,
    /// The agents, each as `[LABEL=]NAME[:...]`. Braces make one agent of each value, as in
    /// `minimax:depth={2,4}`. By default the game's usual field.
    pub agents: Vec<String>,
    /// A label for each agent, which may be any text. By default those that `agents` give.
    pub labels: Vec<String>,
    /// Settings in TOML, such as an earlier run's `config.toml`.
    pub config: Option<PathBuf>,
    /// `round-robin`, the default, or `gauntlet`.
    pub format: Option<String>,
    /// Games per table. By default 1,000, fewer if the usual field plays and is slow, or at most
    /// 100,000 with `sprt`.
    pub games: Option<u64>,
    /// The seed of all random choices. By default 0, or a drawn one if outside code plays: a bot,
    /// or a [`crate::JsonAgent`].
    pub seed: Option<u64>,
    /// An external bot's seconds for each move. By default 5.
    pub move_time: Option<f64>,
    /// The bots whose seconds for each move differ from `move_time`, by label.
    pub move_times: BTreeMap<String, f64>,
    /// The extra seconds for a bot's process to start and make its first move. By default 10.
    pub start_time: Option<f64>,
    /// How many random moves begin each game. By default 0.
    pub opening_moves: Option<u64>,
    /// `LABEL=ELO`, to fix one agent's rating.
    pub anchor: Option<String>,
    /// Also writes `moves.csv`, with a row for each decision.
    pub moves_csv: bool,
    /// Expands braces in `exec:` commands too.
    pub expand: bool,
    /// Stops once the first of two agents is shown to be better, or not.
    pub sprt: Option<Sprt>,
    /// Deals each game afresh, instead of repeating a deal with the line-up rotated. That is the
    /// default if outside code plays.
    pub fresh_deals: bool,
    /// Repeats each deal even to outside code: the caller vouches that it forgets.
    pub duplicate_deals: bool,
    /// Gives each table of a gauntlet deals of its own.
    pub separate_deals: bool,
    /// `I/N`, to play only the Ith of N parts.
    pub shard: Option<String>,
    /// Plays the games missing from the run in `out`, or else from the game's latest run.
    pub resume: bool,
    /// As `resume`, and lets the run grow to more `games`, or by `add`.
    pub extend: bool,
    /// More agents for the run that is extended.
    pub add: Vec<String>,
    /// Agrees to run the `exec:` commands that a stored run holds.
    pub trust: bool,
    /// Goes on though a file that an agent names has changed: the caller vouches that it plays as before.
    pub accept_changes: bool,
    /// The output folder. By default a new one in `runs/`.
    pub out: Option<PathBuf>,
}

/// A sequential test of whether the first of two agents is the better.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Sprt {
    /// Its lead under each hypothesis: in Elo, by default 0 and 10, or in mean payoff where that
    /// is the game's aim.
    pub bounds: Option<[f64; 2]>,
}

impl Settings {
    /// The default settings for `game`.
    pub fn new(game: &str) -> Self {
        Self { game: Some(game.to_owned()), ..Self::default() }
    }

    /// Whether deals are to be repeated, if the caller has said.
    pub(super) fn duplicate_deals(&self) -> Result<Option<bool>> {
        match (self.duplicate_deals, self.fresh_deals) {
            (true, true) => Err(Error::usage("give --duplicate-deals or --fresh-deals, not both")),
            (duplicate, fresh) => Ok((duplicate || fresh).then_some(duplicate)),
        }
    }

    pub(super) fn laid_over(&self, mut config: Config) -> Result<Config> {
        config.game = self.game.clone().unwrap_or(config.game);
        config.kinds.clear();
        if !self.agents.is_empty() {
            config.agents.clone_from(&self.agents);
            config.labels.clear();
            config.usual_fields = false;
        }
        if !self.labels.is_empty() {
            config.labels.clone_from(&self.labels);
        }
        // A run's own config has its agents spelled out, and braces left in it are no list.
        if !self.agents.is_empty() || config.release.is_empty() {
            entrants::expand(&mut config, self.expand)?;
        }
        entrants::label(&mut config)?;
        if !self.agents.is_empty() || self.games.is_some() {
            config.extended_from.clear();
            config.earlier_deals.clear();
        }
        if !self.add.is_empty() && !self.extend {
            return Err(Error::usage("--add enters an agent in an earlier run: add --extend"));
        }
        entrants::add(&mut config, &self.add, self.expand)?;
        config.format = self.format.as_deref().map_or(Ok(config.format), Format::named)?;
        config.games = self.games.or(config.games);
        config.seed = self.seed.or(config.seed);
        check_range("seed", config.seed.unwrap_or(0), 0..=i64::MAX as u64)?;
        config.move_time = self.move_time.unwrap_or(config.move_time);
        config.move_times.extend(self.move_times.clone());
        config.start_time = self.start_time.unwrap_or(config.start_time);
        config.opening_moves = self.opening_moves.unwrap_or(config.opening_moves);
        config.anchor = self.anchor.clone().or(config.anchor);
        config.moves_csv |= self.moves_csv;
        config.separate_deals |= self.separate_deals;
        config.duplicate_deals = self.duplicate_deals()?.or(config.duplicate_deals);
        config.shard = self.shard.as_deref().map(str::parse).transpose()?.or(config.shard);
        if let Some(asked) = &self.sprt {
            let sprt = config.sprt.get_or_insert_default();
            sprt.bounds = asked.bounds.or(sprt.bounds);
        }
        Ok(config)
    }
}
