//! What the searches are told about Coyote. Only one's own card is hidden, so every world is listed,
//! and they look as far as the end of the round.

use parlor::search::{
    Greed, IsmctsConfig, OpponentModel, Outlook, SearchConfig, SeenMove, Settled, World, Worlds,
};
use parlor::{Action, Determinize, Evaluators, Features, Game, Options, Result, Rng, Seat};

use super::{ADVANTAGE, LEARNED, Stepper};
use crate::cards::Tally;
use crate::encoding::OPPONENTS;
use crate::odds::Odds;
use crate::view::Bidding;
use crate::{CALL, Coyote, State, View, outlook, recall};

/// What the searcher's own card may add to the visible total, for the bids that it tries.
const OWN_VALUES: [i16; 6] = [-10, -5, -2, 0, 2, 4];
/// How much faster than the champion its opponents lose lives, as measured among five of each:
/// `trapper` and `follower` are strangers, and it has models of `learned` and `margin`.
const EDGE_OVER_STRANGERS: f64 = 0.85;
const EDGE_OVER_KNOWN: f64 = 1.6;
/// With fewer players than this there are fewer bids to read, and its edge shrinks in step.
const FULL_EDGE_AT: usize = 5;
/// Added to what its own life is worth, so that it still plays the round in a game that is decided.
const LEAST_STAKE: f64 = 0.002;

impl Determinize for Coyote {
    const LISTS_WORLDS: bool = true;
    const BELIEVES: &'static str = "its card may be";
    const ISMCTS: Option<IsmctsConfig> = Some(IsmctsConfig { simulations: 300, expand_after: 20 });

    fn sample_state(&self, view: &View, rng: &mut Rng) -> State {
        self.state_behind(view, view.unseen(self).sample(rng))
    }

    fn search_config(&self) -> Result<Option<SearchConfig<Self>>> {
        let learned = Evaluators::of_model(self, LEARNED)?;
        let usual = &mut Options::default();
        Ok(Some(SearchConfig {
            prior: learned.clone(),
            models: vec![
                OpponentModel::rough(Evaluators::of_model(self, OPPONENTS)?, 0.82)
                    .with_edge(EDGE_OVER_STRANGERS),
                OpponentModel::rough(learned, 0.08).with_edge(EDGE_OVER_KNOWN),
                OpponentModel::rough(Evaluators::of_model(self, ADVANTAGE)?, 0.04)
                    .with_edge(EDGE_OVER_KNOWN),
                OpponentModel::rough(Evaluators::of_agent(self, Stepper::margin(usual)?)?, 0.03)
                    .with_edge(EDGE_OVER_KNOWN),
                OpponentModel::rough(Evaluators::of_agent(self, Stepper::counter(usual)?)?, 0.03)
                    .with_edge(EDGE_OVER_KNOWN),
            ],
            width: 12,
            // At a small table a rollout is short.
            rollouts: 48.0 * (6.0 / self.players as f64).max(1.0),
            greed: Greed { weight: 100.0, floor: 5e-3 },
            informed_greed: Greed { weight: 100.0, floor: 5e-3 },
        }))
    }

    fn worlds(&self, view: &View, _: usize, _: &mut Rng) -> Worlds<Self> {
        let bidding = Bidding::new(view.bidding.opener(), view.bidding.living);
        let at_the_deal = View { bidding, ..view.clone() };
        let worlds = view.unseen(self).kinds().map(|(own, copies)| {
            let mut world = World::plain(self.state_behind(&at_the_deal, own));
            view.bids().for_each(|(_, bid)| world.play(self, view.seat, bid));
            World { weight: copies.into(), ..world }
        });
        Worlds { searcher: view.seat, worlds: worlds.collect() }
    }

    fn facts(&self, view: &View, state: &State) -> Vec<String> {
        state.cards[view.seat].iter().map(ToString::to_string).collect()
    }

    fn revealed(&self, view: &View, earlier: Option<&View>) -> Option<Vec<SeenMove<Self>>> {
        match earlier.map_or(Some(usize::MAX), |it| view.history.rounds_since(&it.history))? {
            0 => Some(Vec::new()),
            rounds => Some(recall::moves(self, view, rounds)),
        }
    }

    /// A call ends the round, and is worth the chance of winning the game with the lives then left.
    fn outlook(&self, view: &View, edges: Vec<f64>) -> Option<Outlook<Self>> {
        let (own, living) = (view.seat, view.bidding.living);
        let share = living.count().min(FULL_EDGE_AT) as f64 / FULL_EDGE_AT as f64;
        let edges: Vec<f64> = edges.iter().map(|edge| share * edge).collect();
        let win_chance_if_lost_by = |loser: Seat| {
            let mut lives = view.lives;
            lives[loser] = lives[loser].saturating_sub(1);
            outlook::win_chance(&lives, view.seat, &edges)
        };
        let chances: Vec<f64> = (0..self.players).map(win_chance_if_lost_by).collect();
        let others = (living.count() - 1) as f64;
        let usual = living.others(own).map(|seat| chances[seat]).sum::<f64>() / others;
        let worth = |loser: Seat| chances[loser] - usual - LEAST_STAKE * f64::from(loser == own);
        // The round's own stake, which the search's greed is measured in.
        let scale = (1.0 + 1.0 / others) / -worth(own);
        let rewards: Vec<f64> = (0..self.players).map(|loser| scale * worth(loser)).collect();
        let (least, most) = self.payoff_range();
        Some(Box::new(move |state, action| {
            (action == CALL).then(|| {
                let (bidding, holds) = (&state.bidding, holds(state));
                let mean = |by_loser: &[f64]| {
                    holds * by_loser[bidding.mover()]
                        + (1.0 - holds) * by_loser[bidding.last_bidder()]
                };
                Settled { payoff: least + (most - least) * mean(&chances), reward: mean(&rewards) }
            })
        }))
    }

    fn candidates(&self, view: &View, moves: &mut Vec<Action>) {
        let (last, visible) = (view.last_bid() as i16, view.visible());
        let jumps = OWN_VALUES.map(|value| visible.with_number(value).total());
        let bids = std::iter::once(last + 1).chain(jumps.into_iter().filter(|&bid| bid > last + 1));
        moves.extend((last > 0).then_some(CALL));
        moves.extend(bids.filter(|&bid| bid <= self.max_bid as i16).map(|bid| bid as Action));
        moves.dedup();
    }

    /// Players raise by 1, and call near the usual total.
    fn rollout_move(&self, view: &View, _: &mut Vec<Action>, rng: &mut Rng) -> Action {
        let (last, guess) = (view.last_bid(), view.visible().with_number(2 + rng.below(4) as i16));
        if last > 0 && (last == self.max_bid || last as i16 > guess.total()) {
            CALL
        } else {
            last + 1
        }
    }

    fn early_value(&self, state: &State, seat: Seat) -> Option<f64> {
        self.ends_episode(state).then(|| self.reward(state, seat).into())
    }
}

/// The chance that the last bid would survive a call. Only the draw for a `?` is open.
#[inline]
fn holds(state: &State) -> f64 {
    let table = Tally::of(state.cards.into_iter().flatten());
    f64::from(Odds::of_table(table, &state.pile).holds(state.bidding.last()))
}
