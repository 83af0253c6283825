//! What `champion` is told about werewolf.

use super::LEARNED;
use super::bayes::Bayes;
use super::evidence::{Assumptions, Evidence};
use super::logic::Logic;
use crate::agent::copies;
use crate::base::{error::Result, options::Options, rng::Rng};
use crate::game::{Action, Game, Seat};
use crate::games::werewolf::knowledge::{Knowledge, Models};
use crate::games::werewolf::moves::{Kind, Move};
use crate::games::werewolf::seats::Seats;
use crate::games::werewolf::view::{Phase, Role};
use crate::games::werewolf::{State, View, Werewolf};
use crate::nn::Evaluators;
use crate::search::champion::{Imagination, Imagined, Lean, Portrait, Recipe, Tuned, World, thin};

/// `bayes` visits every cast at every move, which beyond this is too slow for rollouts.
const MOST_CASTS_FOR_BAYES: u32 = 600;

/// Guesses at the roles, with the checks that each prophet may have made.
pub(in crate::games::werewolf) struct Roles;

impl Tuned<Werewolf> for Roles {
    fn recipe(game: &Werewolf) -> Result<Recipe<Werewolf>> {
        let learned = Evaluators::of_model(game, LEARNED)?;
        let bayes = Bayes::from_options(&mut Options::default())?;
        let logic = Logic::from_options(&mut Options::default())?;
        let rules = |agents, prior| Portrait::rough(Evaluators::of_agent(game, agents), prior);
        let mut portraits = vec![rules(copies(logic), 0.3), Portrait::rough(learned.clone(), 0.2)];
        if Models::of_truths(game, Knowledge::default()).count() <= MOST_CASTS_FOR_BAYES {
            portraits.push(rules(copies(bayes), 0.5));
        } else {
            portraits.iter_mut().for_each(|portrait| portrait.prior *= 2.0);
        }
        Ok(Recipe {
            habit: learned,
            portraits,
            width: 5,
            // A larger table makes every rollout longer and slower.
            rollouts: 40_000.0 / game.players.pow(3) as f64,
            lean: Lean { greed: 10.0, floor: 0.01 },
            informed_lean: Lean { greed: 15.0, floor: 0.01 },
        })
    }
}

/// Who holds the roles, with the chance that `bayes` gives to the public events if so.
#[derive(Clone, Copy)]
struct Guess {
    wolves: Seats,
    prophets: Seats,
    plausibility: f64,
}

impl Imagination<Werewolf> for Roles {
    const LISTS_ALL: bool = false;

    /// Samples the casts that `bayes` finds plausible. Their weights undo that preference, so that
    /// the clues alone decide.
    fn imagine(game: &Werewolf, view: &View, count: usize, rng: &mut Rng) -> Imagined<Werewolf> {
        let mut guesses = Vec::new();
        let evidence = Evidence::new(game, &view.record, &Assumptions::USUAL);
        evidence.each_cast(&Models::certain(game, view), |wolves, prophets, plausibility| {
            guesses.push((Guess { wolves, prophets, plausibility }, plausibility));
        });
        let whole: f64 = guesses.iter().map(|(guess, _)| guess.plausibility).sum();
        thin(&mut guesses, whole / count as f64, rng);
        let world = |(guess, weight): (Guess, f64)| World {
            weight: weight / guess.plausibility,
            ..replay(game, view, guess, rng)
        };
        Imagined { searcher: view.seat, worlds: guesses.into_iter().map(world).collect() }
    }

    fn facts(_: &Werewolf, view: &View, state: &State) -> Vec<String> {
        let sought = if view.role == Role::Wolf { Role::Prophet } else { Role::Wolf };
        let name = |seat| format!("#{seat} is a {}", sought.name());
        state.living(sought).iter().map(name).collect()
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
