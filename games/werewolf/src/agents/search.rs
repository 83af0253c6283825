//! What the searches are told about werewolf.

use parlor::search::{Greed, IsmctsConfig, OpponentModel, SearchConfig, World, Worlds, thin};
use parlor::{Action, Determinize, Evaluators, Game, Options, Result, Rng, Seat};

use super::LEARNED;
use super::bayes::Bayes;
use super::evidence::{Assumptions, Evidence};
use super::logic::{self, Logic};
use crate::knowledge::{Knowledge, Models};
use crate::moves::{Kind, Move};
use crate::seats::Seats;
use crate::view::{Phase, Role};
use crate::{State, View, Werewolf};

/// `bayes` visits every cast at every move, which beyond this is too slow for rollouts.
const MOST_CASTS_FOR_BAYES: u32 = 600;
/// The chance that an imagined player moves at random.
const SLIP: f64 = 0.05;

/// Who holds the roles, with the chance that `bayes` gives to the public events if so.
#[derive(Clone, Copy)]
struct Guess {
    wolves: Seats,
    prophets: Seats,
    plausibility: f64,
}

impl Determinize for Werewolf {
    const ISMCTS: Option<IsmctsConfig> = Some(IsmctsConfig { simulations: 500, expand_after: 50 });

    fn sample_state(&self, view: &View, rng: &mut Rng) -> State {
        self.guess_state(view, rng)
    }

    fn search_config(&self) -> Result<Option<SearchConfig<Self>>> {
        let learned = Evaluators::of_model(self, LEARNED)?;
        let bayes = Bayes::from_options(&mut Options::default())?;
        let logic = Logic::from_options(&mut Options::default())?;
        let mut models = vec![
            OpponentModel::rough(Evaluators::of_agent(self, logic)?, 0.3),
            OpponentModel::rough(learned.clone(), 0.2),
        ];
        if Models::of_truths(self, Knowledge::default()).count() <= MOST_CASTS_FOR_BAYES {
            models.push(OpponentModel::rough(Evaluators::of_agent(self, bayes)?, 0.5));
        } else {
            models.iter_mut().for_each(|model| model.prior *= 2.0);
        }
        Ok(Some(SearchConfig {
            prior: learned,
            models,
            width: 5,
            // A larger table makes every rollout longer and slower.
            rollouts: 40_000.0 / self.players.pow(3) as f64,
            greed: Greed { weight: 10.0, floor: 0.01 },
            informed_greed: Greed { weight: 15.0, floor: 0.01 },
        }))
    }

    /// Samples the casts that `bayes` finds plausible. Their weights undo that preference, so that
    /// the clues alone decide.
    fn worlds(&self, view: &View, count: usize, rng: &mut Rng) -> Worlds<Self> {
        let mut guesses = Vec::new();
        let evidence = Evidence::new(self, &view.record, &Assumptions::USUAL);
        evidence.each_cast(&Models::certain(self, view), |wolves, prophets, plausibility| {
            guesses.push((Guess { wolves, prophets, plausibility }, plausibility));
        });
        let whole: f64 = guesses.iter().map(|(guess, _)| guess.plausibility).sum();
        thin(&mut guesses, whole / count as f64, rng);
        let world = |(guess, weight): (Guess, f64)| World {
            weight: weight / guess.plausibility,
            ..replay(self, view, guess, rng)
        };
        Worlds { searcher: view.seat, worlds: guesses.into_iter().map(world).collect() }
    }

    fn facts(&self, view: &View, state: &State) -> Vec<String> {
        let sought = if view.role == Role::Wolf { Role::Prophet } else { Role::Wolf };
        let name = |seat| format!("#{seat} is a {}", sought.name());
        state.living(sought).iter().map(name).collect()
    }

    /// Everyone plays much as `logic` does. Random players would not listen, so no speech would matter.
    fn rollout_move(&self, view: &View, scratch: &mut Vec<Action>, rng: &mut Rng) -> Action {
        if rng.chance(SLIP) {
            self.legal_actions(view, scratch);
            return rng.choose(scratch);
        }
        logic::play(view, &Models::believed(self, view), rng)
    }
}

/// Plays the public events with the roles of `guess`. It stops before today's votes and tonight's
/// checks, since the viewer has seen none of those.
fn replay(game: &Werewolf, view: &View, guess: Guess, rng: &mut Rng) -> World<Werewolf> {
    let mut world = World::<Werewolf>::plain(game.start());
    loop {
        let (mover, record) = (world.state.mover, &world.state.record);
        let (phase, day) = (record.phase, &view.record.days[record.day]);
        let is_now = (record.day, phase) == (view.record.day, view.record.phase);
        let recorded = match phase {
            Phase::Check if is_now => None,
            Phase::Deal if guess.wolves.has(mover) => Some(Role::Wolf as Action),
            Phase::Deal if guess.prophets.has(mover) => Some(Role::Prophet as Action),
            Phase::Deal => Some(Role::Citizen as Action),
            Phase::Kill => day.killed.map(|victim| Kind::Kill.at(victim.into()).action()),
            Phase::Check => {
                let own = view.checks[record.day].filter(|_| mover == view.seat).map(Seat::from);
                let spoken_of = day.speeches[mover].and_then(Move::target);
                let anyone = || record.table.living.without(mover).choose(rng);
                let check = Kind::Check.at(own.or(spoken_of).unwrap_or_else(anyone));
                // A guess is no clue.
                game.apply(&mut world.state, check.action());
                continue;
            }
            Phase::Speak => day.speeches[mover].map(Move::action),
            Phase::Vote => day.votes[mover].map(Move::action),
            Phase::Lot => day.voted_out.map(Action::from),
            Phase::Over => None,
        };
        match recorded {
            Some(action) => world.play(game, view.seat, action),
            None => return world,
        }
    }
}
