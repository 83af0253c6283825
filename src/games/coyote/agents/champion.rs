//! What `champion` is told about Coyote. Only one's own card is hidden, so every world is listed,
//! and the search looks as far as the end of the round.

use super::super::cards::Tally;
use super::super::encoding::OPPONENTS;
use super::super::odds::Odds;
use super::super::view::Bidding;
use super::super::{CALL, Coyote, State, View, recall};
use super::{ADVANTAGE, LEARNED, Stepper};
use crate::agent::copies;
use crate::base::error::Result;
use crate::base::options::Options;
use crate::base::rng::Rng;
use crate::game::{Action, Seat};
use crate::nn::Evaluators;
use crate::search::champion::{Imagination, Imagined, Lean, Portrait, Recipe, Seen, Tuned, World};

pub(in crate::games::coyote) struct OwnCard;

impl Tuned<Coyote> for OwnCard {
    fn recipe(game: &Coyote) -> Result<Recipe<Coyote>> {
        let learned = Evaluators::of_model(game, LEARNED)?;
        let usual = &mut Options::default();
        Ok(Recipe {
            habit: learned.clone(),
            portraits: vec![
                Portrait::rough(Evaluators::of_model(game, OPPONENTS)?, 0.82),
                Portrait::rough(learned, 0.08),
                Portrait::rough(Evaluators::of_model(game, ADVANTAGE)?, 0.04),
                Portrait::rough(Evaluators::of_agent(game, copies(Stepper::margin(usual)?)), 0.03),
                Portrait::rough(Evaluators::of_agent(game, copies(Stepper::counter(usual)?)), 0.03),
            ],
            width: 10,
            rollouts: 24.0,
            lean: Lean { greed: 30.0, floor: 1e-3 },
            informed_lean: Lean { greed: 45.0, floor: 1e-3 },
        })
    }
}

impl Imagination<Coyote> for OwnCard {
    const LISTS_ALL: bool = true;
    const GUESS: &'static str = "its card may be";

    fn imagine(game: &Coyote, view: &View, _: usize, _: &mut Rng) -> Imagined<Coyote> {
        let bidding = Bidding::new(view.bidding.opener(), view.bidding.living);
        let at_the_deal = View { bidding, ..view.clone() };
        let worlds = view.unseen(game).kinds().map(|(own, copies)| {
            let mut world = World::plain(game.state_behind(&at_the_deal, own));
            view.bids().for_each(|(_, bid)| world.play(game, view.seat, bid));
            World { weight: copies.into(), ..world }
        });
        Imagined { searcher: view.seat, worlds: worlds.collect() }
    }

    fn facts(_: &Coyote, view: &View, state: &State) -> Vec<String> {
        state.cards[view.seat].iter().map(ToString::to_string).collect()
    }

    fn revealed(game: &Coyote, view: &View, earlier: Option<&View>) -> Option<Vec<Seen<Coyote>>> {
        match earlier.map_or(Some(usize::MAX), |it| view.history.rounds_since(&it.history))? {
            0 => Some(Vec::new()),
            rounds => Some(recall::moves(game, view, rounds)),
        }
    }

    /// A call ends the round, whose reward is -1 for its loser and 1/(living-1) for the others.
    #[inline]
    fn settle(_: &Coyote, state: &State, action: Action, seat: Seat) -> Option<f64> {
        if action != CALL {
            return None;
        }
        let bidding = &state.bidding;
        let holds = || {
            let table = Tally::of(state.cards.into_iter().flatten());
            f64::from(Odds::of_table(table, &state.pile).holds(bidding.last()))
        };
        let loses = match seat {
            _ if seat == bidding.mover() => holds(),
            _ if seat == bidding.last_bidder() => 1.0 - holds(),
            _ => 0.0,
        };
        Some((1.0 - loses) / (bidding.living.count() - 1) as f64 - loses)
    }
}
