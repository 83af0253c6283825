//! An ensemble of predictors, with second-guessing and a safe fallback.
//!
//! Each round, [`memory`] offers about a hundred clues, such as "the throw that a Markov model
//! would expect of me" or "the throw that was announced". For each clue, [`experts`] learn how the
//! opponent's throw stands to it: the same, its counter, or the counter to that. This is the
//! second-guessing of Egnor's Iocaine Powder (1999), learned instead of listed. [`judges`] blend
//! the experts, [`known`] adds a model of the shipped network, and the agent makes the best reply
//! to the blend. While those replies would have been losing, it throws at random, which nobody can
//! beat.

mod experts;
mod forecast;
mod judges;
mod known;
mod memory;
mod race;

use std::sync::Arc;

use parlor::{
    Action, Advice, Agent, Evaluators, Factory, Forfeit, MoveValue, Options, Result, Rng, Seat,
    Unit,
};

use super::{LEARNED, reasons};
use crate::{Rps, Throw, View};
use experts::{Clue, Experts};
use forecast::{Forecast, gains, points};
use judges::Judges;
use known::Known;
use memory::{Memory, Pair};

/// In these first rounds its guesses would give more away than they gain.
const OPENING: usize = 4;
/// After so many ties on end, the opponent is taken to think as it does.
const MIRRORED: usize = 4;
/// Its edge is reckoned as if it had also played this many level rounds.
const DOUBT: f64 = 6.0;

/// Draws numbers from 0 to 1.
type Noise<'a> = dyn FnMut() -> f64 + 'a;

#[derive(Clone, Copy)]
struct Settings {
    trust_kept: f32,
    least_trust: f32,
    /// An expected gain that is too good to give up for a bait.
    nearly_sure: f32,
}

pub(super) struct Meta {
    settings: Settings,
    known: Known,
    game: Learning,
}

/// What it has made of the game in progress.
#[derive(Default)]
struct Learning {
    memory: Memory,
    clues: Vec<Clue>,
    experts: Experts,
    judges: Judges,
    /// The points that the ensemble's advice has lately won, followed or not.
    trust: f32,
    rounds_read: usize,
    /// How many of the latest rounds were tied.
    ties: usize,
    /// The forecast and the advice for the first unread round, if it was asked to throw in it.
    advice: Option<(Forecast, Throw)>,
}

impl Meta {
    pub fn agents(game: &Rps, options: &mut Options) -> Result<Factory<Rps>> {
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
        let network = Evaluators::of_model(game, LEARNED)?;
        Ok(Arc::new(move || {
            Box::new(Self {
                settings,
                known: Known::new(network.make()),
                game: Learning::default(),
            })
        }))
    }

    fn recommend(
        &mut self,
        view: &View,
        announced: [Option<Throw>; 2],
        noise: &mut Noise,
    ) -> (Forecast, Throw) {
        self.game.memory.clues(own_first(announced, view), &mut self.game.clues);
        self.game.experts.predict(&self.game.clues);
        let forecast = self.game.judges.blend(&self.game.experts);
        let forecast = self.known.forecast(forecast, view.opponent(), announced);
        // The noise only settles ties.
        let gains = gains(forecast).map(|gain| gain + 1e-5 * noise() as f32);
        let greedy = Throw::heaviest(gains);
        let bait =
            self.game.memory.bait().filter(|_| gains[greedy as usize] < self.settings.nearly_sure);
        (forecast, bait.unwrap_or(greedy))
    }

    /// Learns from the rounds that are new, which are several when it is only asked for hints.
    fn read(&mut self, view: &View, noise: &mut Noise) {
        for round in view.record.history.after(self.game.rounds_read) {
            let (announced, thrown) =
                (own_first(round.announced, view), own_first(round.thrown, view));
            let (_, advised) = self
                .game
                .advice
                .take()
                .unwrap_or_else(|| self.recommend(view, round.announced, noise));
            let [own, theirs] = thrown;
            self.game.ties = if own == theirs { self.game.ties + 1 } else { 0 };
            self.game.trust = self.game.trust * self.settings.trust_kept + points(advised, theirs);
            self.game.judges.learn(&self.game.experts, theirs);
            self.game.experts.learn(theirs);
            self.known.learn(*round, theirs);
            self.game.memory.push(announced, thrown);
        }
        self.game.rounds_read = view.record.history.len();
    }

    /// The points that its advice has lately won in a round, shrunk while the rounds are few. It
    /// is never below 0, which throwing by lot secures.
    fn edge(&self) -> f64 {
        let kept = f64::from(self.settings.trust_kept);
        let rounds = self.game.rounds_read as f64;
        let counted =
            if kept < 1.0 { (1.0 - libm::pow(kept, rounds)) / (1.0 - kept) } else { rounds };
        (f64::from(self.game.trust) / (counted + DOUBT)).max(0.0)
    }

    fn throws_by_lot(&self) -> bool {
        let Learning { trust, ties, rounds_read, .. } = self.game;
        trust < self.settings.least_trust || ties >= MIRRORED || rounds_read < OPENING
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
        self.game.advice = (!view.is_announcing())
            .then(|| self.recommend(view, view.announced(), &mut || rng.unit()));
        Ok(match self.game.advice {
            Some((_, advised)) if !self.throws_by_lot() => advised.action(),
            _ => rng.choose(legal),
        })
    }

    /// In a race a throw is worth its chance of winning, and else the points that it can expect in
    /// this round. Announcements go by lot, and none is valued above another.
    fn advise(
        &mut self,
        game: &Rps,
        view: &View,
        _: &[Action],
        _: &[Action],
        rng: &mut Rng,
    ) -> Option<Advice> {
        // Without noise, it learns the same whichever rounds it was asked about.
        self.read(view, &mut || 0.0);
        let advice = (!view.is_announcing())
            .then(|| self.recommend(view, view.announced(), &mut || rng.unit()));
        let forecast = advice.map(|(forecast, _)| forecast);
        let obeyed = advice.map(|(_, advised)| advised).filter(|_| !self.throws_by_lot());
        let values = forecast.map(gains).unwrap_or_default();
        let is_played = |throw: Throw| {
            obeyed.is_none_or(|advised| {
                (values[advised as usize] - values[throw as usize]).abs() < 1e-5
            })
        };
        let (worth, unit) = match race::is_race(game) {
            true => (race::win_chances(game, view, forecast, self.edge()), Unit::WinChance),
            false => (values.map(f64::from), Unit::Other("points this round")),
        };
        let moves = Throw::ALL.map(|throw| {
            let ties = Throw::ALL.into_iter().filter(|&it| is_played(it)).count();
            let probability = f64::from(is_played(throw)) / ties as f64;
            MoveValue::new(throw.action(), probability, worth[throw as usize], 0.0)
        });
        let chances = Throw::ALL.into_iter().zip(forecast.into_iter().flatten());
        let belief = chances.map(|(throw, chance)| (throw.name().to_owned(), chance.into()));
        let mut advice = Advice::new(moves.into(), belief.collect());
        advice.is_equilibrium = obeyed.is_none();
        Some(advice.in_unit(unit))
    }

    fn start(&mut self, _: Seat, _: u64) -> Result<(), Forfeit> {
        self.game = Learning::default();
        self.known.forget();
        Ok(())
    }

    fn end(&mut self, _: &[f64]) {
        self.game.advice = None;
    }

    fn explain(&self) -> Option<String> {
        let (forecast, advised) = self.game.advice?;
        let note = match self.game.memory.bait() {
            _ if self.throws_by_lot() => "; it did not trust that, and threw by lot",
            Some(bait) if bait == advised => "; it threw to tilt the opponent's counts",
            _ => "",
        };
        Some(reasons(forecast, gains(forecast)) + note)
    }
}
