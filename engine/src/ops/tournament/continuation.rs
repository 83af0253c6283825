//! Whether a request continues the run that a folder holds.

use std::path::Path;

use crate::arena::schedule::Size;
use crate::arena::{Dealing, config::Config};
use crate::base::error::{Error, Result};
use crate::base::{run_folder::RunFolder, spec::Spec};
use crate::registry::Registry;

/// A run to resume or extend.
pub(super) struct Stored {
    pub folder: RunFolder,
    pub config: Config,
    pub may_grow: bool,
}

impl Stored {
    pub fn open(path: &Path, may_grow: bool, accept_changes: bool) -> Result<Self> {
        let (folder, config) = (RunFolder::reopen(path)?, Config::of_run(path)?);
        let stored = Self { folder, config, may_grow };
        match stored.config.fingerprints.check_unchanged(accept_changes) {
            Err(Error::Usage(cause)) => Err(stored.refusal(cause)),
            checked => checked.map(|()| stored),
        }
    }

    /// Gives the request what only the stored run can know.
    pub fn hand_down(&self, asked: &mut Config) {
        asked.release.clone_from(&self.config.release);
        asked.separate_deals |= self.config.separate_deals;
        asked.extended_from.clear();
        asked.earlier_deals.clear();
        // Release 0.1 labelled a bot by its whole command.
        let stored = self.config.agents.iter().zip(&self.config.labels);
        for ((agent, stored), label) in stored.zip(&mut asked.labels) {
            if stored.starts_with(agent) && *label == Spec::plain(agent).shown() {
                label.clone_from(stored);
            }
        }
    }

    /// Refuses a request for other games than the stored run's. It may ask for more if the run may
    /// grow, and for other ways to show them. Both configs must be spelled out alike.
    pub fn check(&self, asked: &Config) -> Result<()> {
        let stored = &self.config;
        let mut common = Config {
            anchor: stored.anchor.clone(),
            moves_csv: stored.moves_csv,
            extended_from: stored.extended_from.clone(),
            earlier_deals: stored.earlier_deals.clone(),
            fingerprints: stored.fingerprints.clone(),
            ..asked.clone()
        };
        let kept = stored.agents.len();
        let is_larger = asked.games > stored.games || asked.agents.len() > kept;
        if self.may_grow {
            common.games = common.games.min(stored.games);
            common.agents.truncate(kept);
            common.labels.truncate(kept);
            common.move_times.retain(|label, _| common.labels.contains(label));
            // The tables that outside code joins are dealt in a way of their own.
            if asked.agents.len() > kept && asked.one_way_seeds == Some(true) {
                (common.seed, common.one_way_seeds) = (stored.seed, stored.one_way_seeds);
                common.duplicate_deals = stored.duplicate_deals;
                common.separate_deals = stored.separate_deals;
            }
        }
        let Some(difference) = stored.difference(&common) else { return Ok(()) };
        Err(self.refusal(match self.may_grow {
            true if asked.games < stored.games => {
                format!("{difference}; --games is the new total for each table, and cannot shrink")
            }
            false if is_larger => format!("{difference}; use --extend to let it grow"),
            _ => format!("{difference}; restore it, or start a new run"),
        }))
    }

    /// Records in `asked` what fixes the numbers and the deals of the stored run's games.
    pub fn record_growth(&self, asked: &mut Config) {
        let size =
            |config: &Config| Size { agents: config.agents.len(), games: config.games_per_table() };
        let (before, dealing) = (size(&self.config), self.config.dealing());
        let is_dealt_anew = Dealing { agents: dealing.agents, ..asked.dealing() } != dealing;
        asked.extended_from.clone_from(&self.config.extended_from);
        asked.extended_from.extend((before != size(asked)).then_some(before));
        asked.earlier_deals.clone_from(&self.config.earlier_deals);
        asked.earlier_deals.extend(is_dealt_anew.then_some(dealing));
    }

    pub fn refusal(&self, cause: String) -> Error {
        let verb = if self.may_grow { "extend" } else { "resume" };
        Error::usage(format!("cannot {verb} {}: {cause}", self.folder.path().display()))
    }
}

/// Spells out a stored config as this release does, where it differs from `asked`. This release may
/// know more options than its own did.
pub(super) fn spell_out(games: &Registry, stored: &mut Config, asked: &Config) -> Result<()> {
    // Another game differs however it is spelled, and its file must not be run.
    if Spec::plain(&stored.game).name != Spec::plain(&asked.game).name {
        return Ok(());
    }
    let game = games.open(&stored.game)?;
    stored.game = game.spec();
    for (name, asked) in stored.agents.iter_mut().zip(&asked.agents) {
        if name != asked && game.inner.has_agent(Spec::plain(name).name) {
            *name = game.agent(name)?.resolved;
        }
    }
    stored.resolve(&game.inner.outline()).map(drop)
}
