//! Whether the agents still play as they did in a stored run. A release's number cannot tell, so
//! each is asked again for its moves in its first logged games.

use std::path::Path;
use std::time::{Duration, Instant};

use super::logged::LoggedGames;
use crate::arena::{config::Config, plan::Plan};
use crate::base::{error::Result, job, spec::Spec};
use crate::ops::record::{GameRecord, Step};
use crate::registry::{AnyAgent, AnyGame, Player};

/// Each agent plays at least one game again, and more up to these limits. The time is for all.
const MOST_GAMES: u32 = 200;
const MOST_TIME: Duration = Duration::from_secs(3);

struct Witness<'a> {
    label: &'a str,
    player: Player,
    games: u32,
    time_left: Duration,
}

/// The first move that an agent would now make differently, in words.
pub(super) fn difference(
    game: &AnyGame,
    agents: &[AnyAgent],
    plan: &Plan,
    folder: &Path,
) -> Result<Option<String>> {
    let asked = plan.labels.iter().zip(agents).filter(|(_, agent)| must_repeat(game, agent.spec()));
    first_difference(game, &asked.collect::<Vec<_>>(), plan, folder)
}

/// As [`difference`], for a run of which only the folder is at hand. No bot is started.
pub(super) fn difference_in(game: &AnyGame, folder: &Path) -> Result<Option<String>> {
    let mut config = Config::of_run(folder)?;
    let plan = config.resolve(&game.inner.outline())?;
    let mut asked = Vec::new();
    for (label, name) in plan.labels.iter().zip(&config.agents) {
        if must_repeat(game, name) {
            asked.push((label, game.agent(name)?));
        }
    }
    let asked: Vec<_> = asked.iter().map(|(label, agent)| (*label, agent)).collect();
    first_difference(game, &asked, &plan, folder)
}

fn first_difference(
    game: &AnyGame,
    agents: &[(&String, &AnyAgent)],
    plan: &Plan,
    folder: &Path,
) -> Result<Option<String>> {
    let time_left = MOST_TIME / plan.labels.len() as u32;
    let mut witnesses: Vec<Witness> = (agents.iter())
        .map(|(label, agent)| Witness { label, player: agent.player(), games: 0, time_left })
        .collect();
    let mut log = LoggedGames::of(game.clone(), folder)?;
    let sits = |witness: &Witness, labels: &[String]| labels.iter().any(|x| x == witness.label);
    while !witnesses.is_empty()
        && let Some(logged) = log.next_with(|labels| witnesses.iter().any(|x| sits(x, labels)))?
    {
        for witness in &mut witnesses {
            if let Some(difference) = witness.repeat(game, plan, &logged)? {
                return Ok(Some(difference));
            }
        }
        witnesses.retain(|witness| witness.games < MOST_GAMES && !witness.time_left.is_zero());
    }
    Ok(None)
}

/// Another program need not repeat its moves, and a search by the clock cannot.
fn must_repeat(game: &AnyGame, agent: &str) -> bool {
    let spec = Spec::plain(agent);
    let mut clocks = spec.argument.split(',').filter_map(|option| option.strip_prefix("seconds="));
    spec.name == "model" || game.inner.has_agent(spec.name) && clocks.all(|time| time == "0")
}

impl Witness<'_> {
    fn repeat(
        &mut self,
        game: &AnyGame,
        plan: &Plan,
        logged: &GameRecord,
    ) -> Result<Option<String>> {
        let seat = logged.players().position(|label| label == self.label);
        let (Some(seat), Some(place)) = (seat, plan.schedule.place(logged.number)) else {
            return Ok(None);
        };
        let seed = plan.schedule.block(place.leg, place.position).agent_seed(place.rotation, seat);
        let (began, mut change) = (Instant::now(), None);
        if self.player.start(seat, seed).is_ok() {
            logged.replay(game, |current, step, chooser| {
                if let Step::Action { action: then, .. } = *step
                    && chooser == Some(seat)
                    && change.is_none()
                    && let Some(position) = current.position()
                {
                    let now = self.player.act(&position);
                    change = (now != Ok(then)).then(|| {
                        let now = now.map_or("a forfeit".to_owned(), |now| game.action_name(now));
                        format!("{now} where it played {}", game.action_name(then))
                    });
                }
                job::check()
            })?;
        }
        self.player.end(&logged.results.iter().map(|seat| seat.payoff).collect::<Vec<_>>());
        self.games += 1;
        self.time_left = self.time_left.saturating_sub(began.elapsed());
        Ok(change.map(|change| {
            format!(
                "{} now plays differently (in game {}, {change}); finish with the release that began the run, or start a new one",
                self.label, logged.number
            )
        }))
    }
}
