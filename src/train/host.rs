//! What training needs of a game whose type is hidden.

use std::path::Path;

use super::{Config, Setup, Summary, Training, Variant, report};
use crate::base::error::{Error, Result};
use crate::base::{run_folder::RunFolder, spec::Spec};
use crate::lobby::Lobby;
use crate::nn::Trainable;
use crate::protocol::BotSettings;

pub(crate) trait Host {
    /// Trains in the folder `out`, and leaves a report there.
    fn train(&self, config: Config, out: &Path, resume: bool) -> Result<Summary>;
}

impl<G: Trainable> Host for Lobby<G> {
    fn train(&self, config: Config, out: &Path, resume: bool) -> Result<Summary> {
        let bots = BotSettings { log_folder: Some(out.to_owned()), ..BotSettings::default() };
        let training = Training::new(self.setup(config, &bots)?)?;
        let folder = if resume { RunFolder::reopen(out) } else { RunFolder::create(out) }?;
        let summary = training.run(&folder)?;
        report::write(out, &format!("Training: {}", summary.game), summary.gauntlet.as_ref())?;
        Ok(summary)
    }
}

#[allow(private_bounds, reason = "these methods are private too")]
impl<G: Trainable> Lobby<G> {
    /// Resolves every name in `config`, so that a wrong one is refused before any work.
    pub(crate) fn setup(&self, mut config: Config, bots: &BotSettings) -> Result<Setup<G>> {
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
            let agent = self
                .named_agent(text, bots)
                .map_err(|error| error.within("evaluation.opponents"))?;
            Ok((agent.label, agent.factory))
        };
        let judges = config.evaluation.opponents.iter().map(judge).collect::<Result<_>>()?;
        Ok(Setup { game: self.game.clone(), config, variants, judges })
    }

    fn variant(&self, changes: &str, config: &Config, bots: &BotSettings) -> Result<Variant<G>> {
        let opened = self.with_options(changes).map_err(|error| error.within("tables"))?;
        let names = if config.league.share > 0.0 { &config.league.opponents[..] } else { &[] };
        let external =
            names.iter().any(|text| Spec::labelled(text).is_ok_and(|spec| spec.name == "exec"));
        if external && config.tries_moves() {
            return Err(Error::usage(
                "league.opponents: an external bot cannot take a move back, so use the policy-gradient learner",
            ));
        }
        let opponents = names
            .iter()
            .map(|text| Ok(opened.named_agent(text, bots)?.factory))
            .collect::<Result<_>>();
        let opponents = opponents.map_err(|error| error.within("league.opponents"))?;
        Ok(Variant { game: opened.game, encoding: config.encoding.clone(), opponents, external })
    }
}
