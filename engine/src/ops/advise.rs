//! What each move of a position is worth.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::agent::Advice;
use crate::base::error::{Error, Result};
use crate::base::job::{self, Job};
use crate::base::spec::Spec;
use crate::game::Action;
use crate::registry::{AnyAgent, AnyGame, Player, Position, Registry};
use crate::report::TextTable;

const SHOWN_MOVES: usize = 8;
const SHOWN_POSSIBILITIES: usize = 8;

/// A position, and whom to ask about it. Give `position`, `view` or typed parts.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The game, as `NAME[:key=value,...]`.
    pub game: String,
    /// From [`crate::AnyMatch::position`]. It has all that the seat has seen, where a `view` may
    /// have only the latest events.
    #[serde(skip)]
    pub position: Option<Position>,
    /// The bot protocol's view of the seat to move, or its whole `act` message.
    pub view: Option<Value>,
    /// The parts of a typed position, by name, in a game that has [`crate::Kit::typed_position`].
    pub parts: BTreeMap<String, String>,
    /// The adviser. By default `champion:effort=10`.
    pub agent: Option<String>,
    /// The seed of the adviser's search.
    pub seed: u64,
}

/// An adviser's account of a position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The game, with every option spelled out.
    pub game: String,
    /// The adviser's label.
    pub agent: String,
    /// The moves that it weighed, best first.
    pub moves: Vec<ValuedMove>,
    /// Each hidden possibility with its probability, the likeliest first.
    pub belief: Vec<(String, f64)>,
}

/// A move, and what it is worth.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct ValuedMove {
    /// The move's name.
    pub action: String,
    /// The chance that the adviser would play it.
    pub probability: f64,
    /// What the seat can expect after it: a payoff, or in Coyote the reward of this round.
    pub value: f64,
    /// The standard error of `value` that comes from sampling.
    pub value_error: f64,
}

/// Values the moves of a position.
pub fn run(games: &Registry, settings: &Settings, job: &Job) -> Result<Analysis> {
    job.run(|| {
        let (game, position) = settings.game_and_position(games)?;
        let agent = match &settings.agent {
            Some(name) => game.agent(name)?,
            // One position is worth a longer look, but a user's own champion may have no such option.
            None => game.agent("champion:effort=10").or_else(|_| game.agent("champion"))?,
        };
        let mut player = agent.player();
        player.start(position.seat(), settings.seed).map_err(Error::failure)?;
        let advice = ask(&agent, &mut player, &position, &[])?;
        Ok(Analysis::new(&game, agent.label(), advice))
    })
}

/// The advice of `player`, which is a copy of `agent`.
pub(crate) fn ask(
    agent: &AnyAgent,
    player: &mut Player,
    position: &Position,
    also: &[Action],
) -> Result<Advice> {
    let advice = player.advise(position, also);
    job::check()?;
    advice.filter(|advice| !advice.moves.is_empty()).ok_or_else(|| {
        let fix = match agent.spec().starts_with("champion") {
            true => "a game that is too large to solve needs Determinize, and Kit::searchable",
            false => "ask champion instead",
        };
        Error::usage(format!("{} cannot say what a move is worth: {fix}", agent.label()))
    })
}

impl Settings {
    /// Settings for `game`, with no position yet.
    pub fn new(game: &str) -> Self {
        Self { game: game.to_owned(), ..Self::default() }
    }

    fn game_and_position(&self, games: &Registry) -> Result<(AnyGame, Position)> {
        let (game, view) = match (&self.position, &self.view, !self.parts.is_empty()) {
            (Some(position), None, false) => {
                return Ok((games.open(&self.game)?, position.clone()));
            }
            (None, Some(message), false) if message["type"] == "act" => {
                (games.open(&self.game)?, message["view"].clone())
            }
            (None, Some(view), false) => (games.open(&self.game)?, view.clone()),
            (None, None, true) => {
                let (named, parts) = (Spec::plain(&self.game), Vec::from_iter(self.parts.clone()));
                let (options, view) =
                    games.open(&self.game)?.inner.typed_position(named.argument, parts)?;
                (games.open(&format!("{}:{options}", named.name))?, view)
            }
            _ => {
                return Err(Error::usage(
                    "give one position: --view FILE, or its parts, such as --cards and --bids",
                ));
            }
        };
        let position = game.position(&view).map_err(|error| error.within("impossible position"))?;
        Ok((game, position))
    }
}

impl Analysis {
    pub(crate) fn new(game: &AnyGame, agent: &str, mut advice: Advice) -> Self {
        advice.moves.sort_by(|a, b| {
            b.value.total_cmp(&a.value).then(b.probability.total_cmp(&a.probability))
        });
        advice.belief.sort_by(|a, b| b.1.total_cmp(&a.1));
        let moves = advice.moves.iter().map(|valued| ValuedMove {
            action: game.action_name(valued.action),
            probability: valued.probability,
            value: valued.value,
            value_error: valued.value_error,
        });
        Self {
            game: game.spec(),
            agent: agent.to_owned(),
            moves: moves.collect(),
            belief: advice.belief,
        }
    }

    /// What `--json` prints.
    pub fn to_json(&self) -> Value {
        let belief: Map<_, _> =
            self.belief.iter().map(|(name, chance)| (name.clone(), json!(chance))).collect();
        json!({"game": self.game, "agent": self.agent, "moves": self.moves, "belief": belief})
    }

    /// The likeliest possibilities in a line, if the adviser has a belief.
    pub(crate) fn likeliest(&self) -> Option<String> {
        let likely =
            self.belief.iter().take(SHOWN_POSSIBILITIES).filter(|(_, chance)| *chance >= 0.005);
        let listed: Vec<_> =
            likely.map(|(name, chance)| format!("{name} ({:.0}%)", 100.0 * chance)).collect();
        (!listed.is_empty()).then(|| format!("What is hidden may be: {}", listed.join(", ")))
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let row = |valued: &ValuedMove| {
            vec![
                valued.action.clone(),
                format!("{:+.3}", valued.value),
                format!("{:.3}", valued.value_error),
                format!("{:.0}%", 100.0 * valued.probability),
            ]
        };
        let is_shown = |(rank, valued): &(usize, &ValuedMove)| {
            *rank < SHOWN_MOVES || valued.probability > 0.05
        };
        let rows =
            self.moves.iter().enumerate().filter(is_shown).map(|(_, valued)| row(valued)).collect();
        let header = vec!["move", "value", "error", "would play"];
        write!(formatter, "{}", TextTable { name_columns: 1, header, rows })?;
        self.likeliest().iter().try_for_each(|line| writeln!(formatter, "{line}"))
    }
}
