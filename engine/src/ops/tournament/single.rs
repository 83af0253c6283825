//! The tournament of one game, in one folder.

use std::path::{Path, PathBuf};

use super::continuation::{Stored, spell_out};
use super::{entrants, moves_csv, same_play};
use crate::arena::referee::Referees;
use crate::arena::{Results, config::Config, plan::Plan, runner, saved::Saved};
use crate::base::{error::Result, run_folder::RunFolder};
use crate::registry::{AnyGame, Registry};

/// A run that has passed every check, and has written nothing yet.
pub(super) struct PreparedRun {
    game: AnyGame,
    config: Config,
    plan: Plan,
    referees: Referees,
    saved: Saved,
    path: PathBuf,
    stored: Option<Stored>,
}

impl PreparedRun {
    pub fn prepare(
        games: &Registry,
        game: AnyGame,
        mut config: Config,
        path: &Path,
        mut stored: Option<Stored>,
    ) -> Result<Self> {
        let outline = game.inner.outline();
        config.game = game.spec();
        stored.iter().for_each(|stored| stored.hand_down(&mut config));
        // Wrong settings are refused before any bot starts.
        config.resolve(&outline)?;
        let agents = entrants::build(&mut config, &game, path)?;
        let factories: Vec<_> = agents.iter().map(|agent| agent.factory.clone()).collect();
        let referees = game.inner.referees(&factories)?;

        if let Some(stored) = &mut stored {
            // They follow from the agents, and so are no setting that could differ.
            stored.config.kinds.clone_from(&config.kinds);
            spell_out(games, &mut stored.config, &config)?;
            stored.check(&config)?;
            stored.record_growth(&mut config);
        }
        let plan = config.resolve(&outline)?;
        let saved = if let Some(stored) = &stored {
            let saved = Saved::read(path, &plan, &referees)?;
            if saved.games() > 0 && !saved.is_finished(&plan) {
                let difference = same_play::difference(&game, &agents, &plan, path)?;
                difference.map_or(Ok(()), |difference| Err(stored.refusal(difference)))?;
            }
            saved
        } else {
            Saved::nothing(&plan)
        };
        Ok(Self { game, config, plan, referees, saved, path: path.to_owned(), stored })
    }

    pub fn tables(&self) -> usize {
        self.plan.schedule.tables()
    }

    pub fn play(self) -> Result<Results> {
        let Self { game, config, plan, referees, saved, path, stored } = self;
        let is_recorded = stored.as_ref().is_some_and(|stored| stored.config == config);
        let _held = stored.map_or_else(|| RunFolder::create(&path), |stored| Ok(stored.folder))?;
        if !is_recorded {
            config.write(&path)?;
        }
        let results = runner::in_rounds(&referees, &plan, &path, saved)?;
        moves_csv::write_if_asked(&config, &game, results.games, &path).map(|()| results)
    }
}
