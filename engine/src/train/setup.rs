//! Everything that a run needs, with all names resolved.

use super::config::{Abilities, Method};
use super::learners::Sizes;
use super::{Config, Variant};
use crate::base::error::{Error, Result};
use crate::base::spec::Spec;
use crate::lobby::Lobby;
use crate::nn::{self, Features, Model, Network};
use crate::protocol::BotSettings;
use crate::search::ValueSearch;

pub(crate) struct Setup<G: Features> {
    /// With `game`, `encoding`, `helper` and the reward's terms spelled out.
    pub config: Config,
    /// The game that the model is judged on.
    pub game: G,
    /// The games that it trains on.
    pub variants: Vec<Variant<G>>,
}

impl<G: Features> Setup<G> {
    /// The sizes of the networks, which every table must agree on.
    pub(super) fn sizes(&self) -> Result<Sizes> {
        let sizes_for = |game: &G| -> Result<Sizes> {
            if self.config.learner == Method::Search {
                let inputs = search_of(game, &self.config)?.inputs;
                return Ok(Sizes { inputs, hidden_inputs: 0, outputs: 1 });
            }
            let encoder = nn::encoder(game, &self.config.encoding)?;
            Ok(Sizes {
                inputs: encoder.inputs(),
                hidden_inputs: game.hidden_inputs(),
                outputs: encoder.outputs(),
            })
        };
        let sizes = sizes_for(&self.game)?;
        for variant in &self.variants {
            if sizes_for(&variant.game)? != sizes {
                return Err(Error::usage(
                    "the tables need networks of different sizes: train them apart",
                ));
            }
        }
        Ok(sizes)
    }

    /// The settings that shape the model, with the games that it trains on in place of `tables`.
    pub(super) fn in_effect(&self, lobby: &Lobby<G>) -> Result<toml::Table> {
        let games = tables(&self.config).iter().map(|table| Ok(lobby.with_options(table)?.spec()));
        let config = Config { tables: games.collect::<Result<_>>()?, ..self.config.clone() };
        Ok(config.in_effect(Abilities {
            many_seats: self.variants.iter().any(|variant| variant.game.seats() > 2),
            hidden_inputs: self.game.hidden_inputs() > 0,
            shaped_reward: !self.game.reward_terms().is_empty(),
        }))
    }

    pub(super) fn model(&self, strategy: &Network) -> Model {
        let options = Spec::plain(self.config.game.as_deref().unwrap_or("")).argument;
        let network = strategy.scaled(self.config.decisiveness as f32);
        let model = Model::new(self.game.name(), options, &self.config.encoding, network);
        Model { helper: self.config.helper.options(), ..model }
    }
}

/// The changes to the game's options at each table. A run without `tables` has one, with none.
fn tables(config: &Config) -> &[String] {
    static UNVARIED: [String; 1] = [String::new()];
    if config.tables.is_empty() { &UNVARIED } else { &config.tables }
}

/// The search that the `search` learner trains a network for.
fn search_of<G: Features>(game: &G, config: &Config) -> Result<ValueSearch<G>> {
    let search = game.value_search().ok_or_else(|| {
        Error::usage(format!(
            "the search learner needs a game of two with nothing hidden (in your own game: \
             Features::state_in, and an action_count up to 127), which {} is not: set learner to \
             policy-gradient, deep-cfr or advantage",
            game.name()
        ))
    })?;
    if !["default", search.encoding].contains(&&*config.encoding) {
        return Err(Error::usage(format!(
            "the search learner reads the encoding '{}', not '{}': set encoding to that, or \
             choose another learner",
            search.encoding, config.encoding
        )));
    }
    Ok(search)
}

#[allow(private_bounds, reason = "these methods are private too")]
impl<G: Features> Lobby<G> {
    /// Resolves every name in `config`, so that a wrong one is refused before any work.
    pub(crate) fn setup(&self, mut config: Config, bots: &BotSettings) -> Result<Setup<G>> {
        config.game = Some(self.spec());
        if config.learner == Method::Search {
            config.encoding = search_of(&self.game, &config)?.encoding.to_owned();
        } else if config.encoding == "default" {
            self.game.training_encoding().clone_into(&mut config.encoding);
        }
        config.spell_out_for(&self.game)?;
        let variants = tables(&config)
            .iter()
            .map(|changes| self.variant(changes, &config, bots))
            .collect::<Result<_>>()?;
        Ok(Setup { game: self.game.clone(), config, variants })
    }

    fn variant(&self, changes: &str, config: &Config, bots: &BotSettings) -> Result<Variant<G>> {
        let opened = self.with_options(changes).map_err(|error| error.within("tables"))?;
        let names = config.league_opponents();
        let external = names.iter().any(|name| self.is_external(name));
        if external && config.tries_moves() {
            return Err(Error::usage(
                "league.opponents: an external bot cannot take a move back, so use the policy-gradient learner",
            ));
        }
        let opponents = names
            .iter()
            .map(|name| opened.named_agent(name, bots).map(|agent| (agent.label, agent.factory)))
            .collect::<Result<_>>();
        let opponents = opponents.map_err(|error| error.within("league.opponents"))?;
        let helper = config.helper.options().map(|options| nn::helper(&opened.game, &options));
        let (helper, encoding) =
            (helper.transpose()?.map(|built| built.0), config.encoding.clone());
        Ok(Variant { game: opened.game, encoding, helper, opponents, external })
    }
}
