//! Whether a request continues the run that a folder holds.

use std::path::Path;

use crate::arena::config::Config;
use crate::arena::schedule::Size;
use crate::base::error::{Error, Result};
use crate::base::run_folder::RunFolder;

/// A run to resume or extend.
pub(super) struct Stored {
    pub folder: RunFolder,
    pub config: Config,
    pub may_grow: bool,
}

impl Stored {
    pub fn open(path: &Path, may_grow: bool) -> Result<Self> {
        Ok(Self { folder: RunFolder::reopen(path)?, config: Config::of_run(path)?, may_grow })
    }

    /// Gives the request what only the stored run can know.
    pub fn hand_down(&self, asked: &mut Config) {
        asked.release.clone_from(&self.config.release);
        asked.separate_deals |= self.config.separate_deals;
        asked.extended_from.clear();
    }

    /// Refuses a request for other games than the stored run's. It may ask for more if the run may
    /// grow, and for other ways to show them. Both configs must be spelled out alike.
    pub fn check(&self, asked: &Config) -> Result<()> {
        let stored = &self.config;
        let mut common = Config {
            anchor: stored.anchor.clone(),
            moves_csv: stored.moves_csv,
            extended_from: stored.extended_from.clone(),
            ..asked.clone()
        };
        let kept = stored.agents.len();
        let is_larger = asked.games > stored.games || asked.agents.len() > kept;
        if self.may_grow {
            common.games = common.games.min(stored.games);
            common.agents.truncate(kept);
            common.labels.truncate(kept);
            common.fingerprints.retain(|name, _| common.agents.contains(name));
            common.move_times.retain(|label, _| common.labels.contains(label));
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

    /// The sizes that the run will have had before the `asked` one.
    pub fn sizes_before(&self, asked: &Config) -> Vec<Size> {
        let size =
            |config: &Config| Size { agents: config.agents.len(), games: config.games_per_table() };
        let mut sizes = self.config.extended_from.clone();
        sizes.extend(Some(size(&self.config)).filter(|&before| before != size(asked)));
        sizes
    }

    pub fn refusal(&self, cause: String) -> Error {
        let verb = if self.may_grow { "extend" } else { "resume" };
        Error::usage(format!("cannot {verb} {}: {cause}", self.folder.path().display()))
    }
}
