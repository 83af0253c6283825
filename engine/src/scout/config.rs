//! Whom to watch, and how to fit a network to them: the content of `config.toml`.

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::settings::{check_range, check_version};

const VERSION: u32 = 1;
/// With fewer, no game would be left to test the imitation on.
const LEAST_GAMES: u64 = 10;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    pub version: u32,
    pub game: String,
    /// Who is imitated. Each watched seat gets one of these by lot.
    pub agents: Vec<String>,
    /// Who takes the one seat that is not watched. One of these, by lot.
    pub watchers: Vec<String>,
    /// Changes to the game's options, one of which is drawn for each game.
    pub tables: Vec<String>,
    /// The share of games in which the watched seats all hold one agent, started from one seed.
    /// An agent that draws its temperament for each game then plays alike in all of them.
    pub alike: f64,
    pub games: u64,
    pub seed: u64,
    /// Whether to start from random weights even in a game that has an imitation of players in general.
    pub from_scratch: bool,
    /// The widths of the hidden layers of a network that starts from random weights.
    pub hidden: Vec<usize>,
    /// Whether to keep to the game's first encoding, which is the quickest, and leave out the moves
    /// that it has no output for.
    pub skip_unencoded: bool,
    /// How often each move is learned from.
    pub epochs: f64,
    pub batch: usize,
    /// At the start. It falls evenly to 0.
    pub learning_rate: f64,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            version: VERSION,
            game: String::new(),
            agents: Vec::new(),
            watchers: vec!["champion:effort=0.2".to_owned()],
            tables: Vec::new(),
            alike: 0.0,
            games: 600,
            seed: 0,
            from_scratch: false,
            hidden: vec![128, 96],
            skip_unencoded: false,
            epochs: 10.0,
            batch: 256,
            learning_rate: 0.002,
        }
    }
}

impl Config {
    /// The agents, and then the watchers.
    pub fn players(&self) -> impl Iterator<Item = &String> {
        self.agents.iter().chain(&self.watchers)
    }

    pub fn check(&self) -> Result<()> {
        check_version("config", self.version, VERSION)?;
        if self.agents.is_empty() {
            return Err(Error::usage("no agent is named: write `parlor scout GAME AGENT`"));
        }
        if self.watchers.is_empty() {
            return Err(Error::usage("watchers is empty: name an agent, such as \"random\""));
        }
        check_range("alike", self.alike, 0.0..=1.0)?;
        check_range("games", self.games, LEAST_GAMES..=100_000_000)?;
        check_range("seed", self.seed, 0..=i64::MAX as u64)?;
        check_range("the number of hidden layers", self.hidden.len(), 0..=8)?;
        self.hidden.iter().try_for_each(|&width| check_range("hidden", width, 1..=2048))?;
        check_range("epochs", self.epochs, 0.01..=1000.0)?;
        check_range("batch", self.batch, 1..=65_536)?;
        check_range("learning_rate", self.learning_rate, 1e-6..=0.1)
    }
}
