//! An ensemble of predictors, with second-guessing and a safe fallback.
//!
//! Each round, [`memory`] offers about a hundred clues, such as "the throw that a Markov model
//! would expect of me" or "the throw that was announced". For each clue, [`experts`] learn how the
//! opponent's throw stands to it: the same, its counter, or the counter to that. This is the
//! second-guessing of Egnor's Iocaine Powder (1999), learned instead of listed. [`judges`] blend
//! the experts, and the agent makes the best reply to the blend. While those replies would have
//! been losing, it throws at random, which nobody can beat.

mod experts;
mod forecast;
mod judges;
mod memory;

use parlor::{Action, Advice, Agent, Forfeit, MoveValue, Options, Result, Rng, Seat, Unit};

use super::reasons;
use crate::{Rps, Throw, View};
use experts::{Clue, Experts};
use forecast::{Forecast, gains, points};
use judges::Judges;
use memory::{Memory, Pair};

/// Draws numbers from 0 to 1.
type Noise<'a> = dyn FnMut() -> f64 + 'a;

#[derive(Clone, Copy, Default)]
struct Settings {
    trust_kept: f32,
    least_trust: f32,
    /// An expected gain that is too good to give up for a bait.
    nearly_sure: f32,
}

#[derive(Clone, Default)]
pub(super) struct Meta {
    settings: Settings,
    memory: Memory,
    clues: Vec<Clue>,
    experts: Experts,
    judges: Judges,
    /// The points that the ensemble's advice has lately won, followed or not.
    trust: f32,
    rounds_read: usize,
    /// The forecast and the advice for the first unread round, if it was asked to throw in it.
    advice: Option<(Forecast, Throw)>,
}

impl Meta {
    pub fn from_options(options: &mut Options) -> Result<Self> {
        let mut read = |key, usual, range, help| options.number(key, usual, range, help);
        let settings = Settings {
            trust_kept: read("memory", 0.97, 0.0..=1.0, "the share of its record kept each round")?,
            least_trust: read(
                "fallback",
                -3.0,
                -1000.0..=1000.0,
                "below this record it throws by lot",
            )?,
            nearly_sure: read("bait", 0.8, 0.0..=1.0, "it baits only for a gain below this")?,
        };
        Ok(Self { settings, ..Self::default() })
    }

    fn recommend(
        &mut self,
        announced: Pair<Option<Throw>>,
        noise: &mut Noise,
    ) -> (Forecast, Throw) {
        self.memory.clues(announced, &mut self.clues);
        self.experts.predict(&self.clues);
        let forecast = self.judges.blend(&self.experts);
        // The noise only settles ties.
        let gains = gains(forecast).map(|gain| gain + 1e-5 * noise() as f32);
        let greedy = Throw::heaviest(gains);
        let bait =
            self.memory.bait().filter(|_| gains[greedy as usize] < self.settings.nearly_sure);
        (forecast, bait.unwrap_or(greedy))
    }

    /// Learns from the rounds that are new, which are several when it is only asked for hints.
    fn read(&mut self, view: &View, noise: &mut Noise) {
        for round in view.record.history.after(self.rounds_read) {
            let (announced, thrown) =
                (own_first(round.announced, view), own_first(round.thrown, view));
            let (_, advised) =
                self.advice.take().unwrap_or_else(|| self.recommend(announced, noise));
            let [_, theirs] = thrown;
            self.trust = self.trust * self.settings.trust_kept + points(advised, theirs);
            self.judges.learn(&self.experts, theirs);
            self.experts.learn(theirs);
            self.memory.push(announced, thrown);
        }
        self.rounds_read = view.record.history.len();
    }

    fn is_outguessed(&self) -> bool {
        self.trust < self.settings.least_trust
    }
}

fn own_first<T: Copy>(by_seat: [T; 2], view: &View) -> Pair<T> {
    [by_seat[view.seat], by_seat[view.opponent()]]
}

impl Agent<Rps> for Meta {
    fn act(
        &mut self,
        _: &Rps,
        view: &View,
        legal: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        self.read(view, &mut || rng.unit());
        // An announcement by lot gives nothing away, and shows how the opponent takes each one.
        let announced = own_first(view.announced(), view);
        self.advice =
            (!view.is_announcing()).then(|| self.recommend(announced, &mut || rng.unit()));
        Ok(match self.advice {
            Some((_, advised)) if !self.is_outguessed() => advised.action(),
            _ => rng.choose(legal),
        })
    }

    /// A throw is worth the points that it can expect in this round. Announcements go by lot, and
    /// none is valued above another.
    fn advise(
        &mut self,
        _: &Rps,
        view: &View,
        _: &[Action],
        _: &[Action],
        rng: &mut Rng,
    ) -> Option<Advice> {
        // Without noise, it learns the same whichever rounds it was asked about.
        self.read(view, &mut || 0.0);
        let announced = own_first(view.announced(), view);
        let advice = (!view.is_announcing()).then(|| self.recommend(announced, &mut || rng.unit()));
        let forecast = advice.map(|(forecast, _)| forecast);
        let obeyed = advice.map(|(_, advised)| advised).filter(|_| !self.is_outguessed());
        let values = forecast.map(gains).unwrap_or_default();
        let is_played = |throw: Throw| {
            obeyed.is_none_or(|advised| {
                (values[advised as usize] - values[throw as usize]).abs() < 1e-5
            })
        };
        let moves = Throw::ALL.map(|throw| {
            let ties = Throw::ALL.into_iter().filter(|&it| is_played(it)).count();
            let probability = f64::from(is_played(throw)) / ties as f64;
            MoveValue::new(throw.action(), probability, values[throw as usize].into(), 0.0)
        });
        let chances = Throw::ALL.into_iter().zip(forecast.into_iter().flatten());
        let belief = chances.map(|(throw, chance)| (throw.name().to_owned(), chance.into()));
        let mut advice = Advice::new(moves.into(), belief.collect());
        advice.is_equilibrium = obeyed.is_none();
        Some(advice.in_unit(Unit::Other("points this round")))
    }

    fn start(&mut self, _: Seat, _: u64) -> Result<(), Forfeit> {
        *self = Self { settings: self.settings, ..Self::default() };
        Ok(())
    }

    fn end(&mut self, _: &[f64]) {
        self.advice = None;
    }

    fn explain(&self) -> Option<String> {
        let (forecast, advised) = self.advice?;
        let note = match self.memory.bait() {
            _ if self.is_outguessed() => "; outguessed of late, so it threw by lot",
            Some(bait) if bait == advised => "; it threw to tilt the opponent's counts",
            _ => "",
        };
        Some(reasons(forecast, gains(forecast)) + note)
    }
}
