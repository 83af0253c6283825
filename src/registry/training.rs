//! From a training config's names to games and agents.

use super::{Hosted, Opened, presets::Preset};
use crate::base::error::{Error, Result};
use crate::base::{options::Options, spec::Spec};
use crate::nn::{self, Trainable};
use crate::protocol::BotSettings;
use crate::train::{Config, Setup, Variant};

impl<G: Hosted + Trainable> Opened<G> {
    pub(super) fn with_networks(mut self, presets: &'static [Preset]) -> Self {
        self.presets = presets;
        self.load_model = Some(nn::load_model);
        self
    }

    /// Resolves every name in `config`, so that a wrong one is refused before any work.
    pub fn setup(&self, mut config: Config, bots: &BotSettings) -> Result<Setup<G>> {
        config.game = Some(self.spec());
        if config.encoding == "default" {
            G::encodings()[0].name.clone_into(&mut config.encoding);
        }
        let unvaried = [String::new()];
        let tables = if config.tables.is_empty() { &unvaried } else { &config.tables[..] };
        let variants = tables
            .iter()
            .map(|changes| self.variant(changes, &config, bots))
            .collect::<Result<_>>()?;
        let judge = |text: &String| {
            let agent =
                self.agent(text, bots).map_err(|error| error.within("evaluation.opponents"))?;
            Ok((agent.label, agent.factory))
        };
        let judges = config.evaluation.opponents.iter().map(judge).collect::<Result<_>>()?;
        Ok(Setup { game: self.game.clone(), config, variants, judges })
    }

    fn variant(&self, changes: &str, config: &Config, bots: &BotSettings) -> Result<Variant<G>> {
        let opened =
            Options::changed(&self.options, changes).and_then(|options| Self::new(&options));
        let opened = opened.map_err(|error| error.within("tables"))?.with_networks(self.presets);
        let names = if config.league.share > 0.0 { &config.league.opponents[..] } else { &[] };
        let external =
            names.iter().any(|text| Spec::labelled(text).is_ok_and(|spec| spec.name == "exec"));
        if external && config.tries_moves() {
            return Err(Error::usage(
                "league.opponents: an external bot cannot take a move back, so use the policy-gradient learner",
            ));
        }
        let opponents =
            names.iter().map(|text| Ok(opened.agent(text, bots)?.factory)).collect::<Result<_>>();
        let opponents = opponents.map_err(|error| error.within("league.opponents"))?;
        Ok(Variant { game: opened.game, encoding: config.encoding.clone(), opponents, external })
    }
}
