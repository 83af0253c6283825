//! Testing tips by play. A tip that is right in the positions met may be wrong in those that it
//! leads to, so the agent plays the same fresh deals with it and without.

use std::collections::HashMap;
use std::path::Path;

use rayon::prelude::*;

use super::{Settings, rule::Rule, source::Case};
use crate::agent::{AgentKind, Forfeit};
use crate::arena::config::Config;
use crate::base::error::{Error, Result};
use crate::base::job::{self, Meter};
use crate::base::rng::{Rng, derive_seed, one_way};
use crate::base::{fingerprints::Fingerprints, trust::Consent};
use crate::game::{Aim, Outcome, Turn};
use crate::ops::tournament::entrants;
use crate::registry::{AnyAgent, AnyGame, Player};
use crate::stats::{Estimate, student_quantile};

/// Enough to show a gain of about two points in a win rate.
const USUAL_GAMES: u64 = 3000;
/// Where a search plays, which takes a hundred times as long.
const GAMES_WITH_SEARCH: u64 = 240;
/// Sets these deals apart from those of any tournament.
const STREAM: u64 = u64::from_le_bytes(*b"tips    ");

pub(super) struct Trial<'a> {
    game: &'a AnyGame,
    config: Config,
    agents: Vec<AnyAgent>,
    settings: &'a Settings,
}

/// One thread's copies of the agents, by agent and then by copy. A bot's process is slow to start.
type Players = HashMap<(usize, usize), Player>;

impl<'a> Trial<'a> {
    /// Gets the user's consent to run the agents of the `cases`, and starts none.
    pub fn admit(game: &'a AnyGame, settings: &'a Settings, cases: &[Case]) -> Result<Self> {
        let mut config = Config::of_run(&settings.folder).map_err(|_| {
            Error::usage(format!(
                "only a tournament keeps what it takes to seat its agents again, and {} holds none: leave out --try",
                settings.folder.display()
            ))
        })?;
        entrants::label(&mut config)?;
        let sits =
            |label: &String| cases.iter().any(|it| it.record.players().any(|it| it == label));
        let entered = std::mem::take(&mut config.agents).into_iter().zip(config.labels.clone());
        (config.agents, config.labels) = entered.filter(|(_, label)| sits(label)).unzip();
        Consent { typed: &[], trust: settings.trust, accept_changes: false }
            .admit(&config.agents)?;
        if let Some(file) = config.fingerprints.join(Fingerprints::of(&config.agents)?) {
            job::warn(format!(
                "{file} has changed since the run: the tips are tried on it as it is"
            ));
        }
        Ok(Self { game, config, agents: Vec::new(), settings })
    }

    /// Builds the agents. Bots log to `folder`.
    pub fn seat(mut self, folder: &Path) -> Result<Self> {
        self.agents = entrants::build(&mut self.config, self.game, folder)?;
        Ok(self)
    }

    /// The number of deals, and what each of the `rules` gains in the seats of one agent's `cases`.
    pub fn gains(&self, cases: &[Case], rules: &[&Rule]) -> Result<(u64, Vec<Estimate>)> {
        let is_slow =
            |it: &AnyAgent| it.kind() == AgentKind::Search && !it.spec().starts_with("solver");
        let usual = if self.agents.iter().any(is_slow) { GAMES_WITH_SEARCH } else { USUAL_GAMES };
        let deals: Vec<u64> = (0..self.settings.try_games.unwrap_or(usual)).collect();
        let meter = Meter::new("trying tips", (deals.len() * (rules.len() + 1)) as u64);
        let scores = |rule: Option<&Rule>| -> Result<Vec<_>> {
            let part = |deals: &[u64]| -> Result<Vec<_>> {
                let mut players = Players::new();
                let each = deals.iter().inspect(|_| meter.advance(1)).map(|&deal| {
                    self.play(&cases[deal as usize % cases.len()], deal, rule, &mut players)
                });
                each.collect()
            };
            let parts = deals.par_chunks(deals.len().div_ceil(rayon::current_num_threads()));
            Ok(parts.map(part).collect::<Result<Vec<_>>>()?.concat())
        };
        let without = scores(None)?;
        let gains = rules.iter().map(|&rule| paired_gain(&scores(Some(rule))?, &without));
        Ok((deals.len() as u64, gains.collect::<Result<_>>()?))
    }

    /// How the seat of `case` does at its table in a new game, unless somebody forfeits.
    fn play(
        &self,
        case: &Case,
        deal: u64,
        rule: Option<&Rule>,
        players: &mut Players,
    ) -> Result<Result<f64, Forfeit>> {
        let seed = |stream: usize| derive_seed(self.settings.seed, &[STREAM, deal, stream as u64]);
        let (mut keys, mut seated) = (Vec::<(usize, usize)>::new(), Vec::new());
        for label in case.record.players() {
            let agent = (self.config.labels.iter().position(|known| known == label))
                .ok_or_else(|| Error::unknown("label", label, &self.config.labels))?;
            let key = (agent, keys.iter().filter(|key| key.0 == agent).count());
            seated.push(players.remove(&key).unwrap_or_else(|| self.agents[agent].player()));
            keys.push(key);
        }
        let mut forfeit = (seated.iter_mut().enumerate())
            .find_map(|(seat, player)| player.start(seat, one_way(seed(2 + seat))).err());
        let (mut current, mut opening, mut moves) =
            (self.game.start(seed(0))?, Rng::new(seed(1)), 0);
        while forfeit.is_none() && current.turn() != Turn::Over {
            job::check()?;
            let chosen = match current.position() {
                None => Ok(current.draw()?),
                Some(position) if moves < self.config.opening_moves => {
                    Ok(opening.choose(position.legal()))
                }
                // The agent is asked even where the rule decides, so that it keeps up with the game.
                Some(position) => seated[position.seat()].act(&position).map(|own| {
                    let rule = rule.filter(|_| position.seat() == case.seat);
                    rule.and_then(|rule| rule.apply(self.game, &position)).unwrap_or(own)
                }),
            };
            moves += u64::from(current.turn() != Turn::Chance);
            match chosen {
                Ok(action) => current.play(action)?,
                Err(cause) => forfeit = Some(cause),
            }
        }
        let finishes = current.finishes().unwrap_or_default();
        let payoffs = (0..seated.len()).map(|seat| finishes.get(seat).map_or(0.0, |it| it.payoff));
        let payoffs: Vec<f64> = payoffs.collect();
        seated.iter_mut().for_each(|player| player.end(&payoffs));
        players.extend(keys.into_iter().zip(seated));
        Ok(match (forfeit, self.game.aim()) {
            (Some(forfeit), _) => Err(forfeit),
            (None, Aim::Wins) => Ok(score(finishes[case.seat].outcome)),
            (None, _) => Ok(payoffs[case.seat]),
        })
    }
}

pub(super) fn score(outcome: Outcome) -> f64 {
    match outcome {
        Outcome::Win => 1.0,
        Outcome::Draw => 0.5,
        Outcome::Loss => 0.0,
    }
}

/// The mean difference, over the deals that were played to the end both times.
fn paired_gain(
    with: &[Result<f64, Forfeit>],
    without: &[Result<f64, Forfeit>],
) -> Result<Estimate> {
    let pairs = with.iter().zip(without);
    let gains: Vec<f64> =
        pairs.filter_map(|(a, b)| Some(a.as_ref().ok()? - b.as_ref().ok()?)).collect();
    if let Some(cause) = with.iter().chain(without).find_map(|score| score.as_ref().err()) {
        let lost = format!(
            "{} of {} deals ended in a forfeit ({cause})",
            with.len() - gains.len(),
            with.len()
        );
        if 2 * gains.len() <= with.len() {
            return Err(Error::failure(format!(
                "cannot try the tips: {lost}; mend that, or leave out --try"
            )));
        }
        job::warn(format!("in trying a tip, {lost}, and are left out"));
    }
    Ok(mean(&gains))
}

/// The mean of two or more independent `values`, with Student's interval.
pub(super) fn mean(values: &[f64]) -> Estimate {
    let count = values.len() as f64;
    let value = values.iter().sum::<f64>() / count + 0.0;
    let squares: f64 = values.iter().map(|it| (it - value).powi(2)).sum();
    let half =
        student_quantile(values.len() as u64 - 1) * (squares / (count * (count - 1.0))).sqrt();
    Estimate { value, low: value - half, high: value + half }
}
