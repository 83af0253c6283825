//! What the agents of a logged game believed. Nothing of that is logged: each is seated again with
//! the seed that it had, and is believed only as long as it repeats its moves.

use std::path::Path;

use crate::arena::config::Config;
use crate::base::error::{Error, Result};
use crate::base::{fingerprints::Fingerprints, spec::Spec, text::one_line};
use crate::game::{Action, Seat};
use crate::ops::record::GameRecord;
use crate::registry::{AnyAgent, AnyGame, AnyMatch, Player, Registry};

/// By seat: its agent, until that turns out not to be the one that played.
#[derive(Default)]
pub(super) struct Beliefs {
    players: Vec<Option<Player>>,
    /// A sentence for each agent that cannot be asked.
    pub remarks: Vec<String>,
}

impl Beliefs {
    pub fn of(
        games: &Registry,
        game: &AnyGame,
        folder: &Path,
        logged: &GameRecord,
    ) -> Result<Self> {
        let mut config = Config::of_run(folder).map_err(|_| {
            Error::usage(format!(
                "only a tournament keeps what it takes to seat its agents again, and {} holds \
                 none: leave out --explain, or enter the agents in `parlor tournament`",
                folder.display()
            ))
        })?;
        let schedule = config.resolve(&game.inner.outline())?.schedule;
        let unknown = || Error::usage("this game is not one of those in the run's config.toml");
        let place = schedule.place(logged.number).ok_or_else(unknown)?;
        let block = schedule.block(place.leg, place.position);
        let mut beliefs = Self::default();
        for (seat, label) in logged.players().enumerate() {
            let index = config.labels.iter().position(|known| known == label);
            let name = index.and_then(|index| config.agents.get(index)).ok_or_else(unknown)?;
            let player = agent(games, game, name, &config.fingerprints).and_then(|agent| {
                let mut player = agent.player();
                player
                    .start(seat, block.agent_seed(place.rotation, seat))
                    .map_err(Error::failure)?;
                Ok(player)
            });
            if let Err(cause) = &player {
                let remark = one_line(&format!("{label} is not explained: {cause}."));
                if !beliefs.remarks.contains(&remark) {
                    beliefs.remarks.push(remark);
                }
            }
            beliefs.players.push(player.ok());
        }
        Ok(beliefs)
    }

    /// What the agent in `seat` believed when it chose `action` in `current`.
    pub fn behind(&mut self, current: &AnyMatch, seat: Seat, action: Action) -> Option<String> {
        let (player, position) = (self.players.get_mut(seat)?.as_mut()?, current.position()?);
        if player.act(&position) == Ok(action) {
            return player.explain().or_else(|| player.likeliest_moves(&position));
        }
        self.players[seat] = None;
        Some(
            "would now move otherwise, as a search by the clock or another release may, so it is \
             not explained from here on"
                .to_owned(),
        )
    }
}

/// The stored agent `name`, if it is Parlor's own and its files are those that it played with.
fn agent(games: &Registry, game: &AnyGame, name: &str, then: &Fingerprints) -> Result<AnyAgent> {
    let kind = Spec::plain(name).name;
    if games.is_external(name) || !(kind == "model" || game.inner.has_agent(kind)) {
        return Err(Error::usage("a replay runs no outside code"));
    }
    match then.clone().join(Fingerprints::of([name])?) {
        Some(file) => Err(Error::usage(format!("{file} has changed since the run"))),
        None => game.agent(name),
    }
}
