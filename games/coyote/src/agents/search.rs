//! What the searches are told about Coyote. Only one's own card is hidden, so every world is listed,
//! and they look as far as the end of the round.

use parlor::search::{Greed, IsmctsConfig, OpponentModel, SearchConfig, SeenMove, World, Worlds};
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
            width: 10,
            rollouts: 24.0,
            greed: Greed { weight: 30.0, floor: 1e-3 },
            informed_greed: Greed { weight: 45.0, floor: 1e-3 },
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

    /// A call ends the round, whose reward is -1 for its loser and 1/(living-1) for the others.
    #[inline]
    fn settle(&self, state: &State, action: Action, seat: Seat) -> Option<f64> {
        if action != CALL {
            return None;
        }
        let bidding = &state.bidding;
        let loses = match seat {
            _ if seat == bidding.mover() => holds(state),
            _ if seat == bidding.last_bidder() => 1.0 - holds(state),
            _ => 0.0,
        };
        Some((1.0 - loses) / (bidding.living.count() - 1) as f64 - loses)
    }

    fn outlook(
        &self,
        view: &View,
        edges: Vec<f64>,
    ) -> impl Fn(&State, Action, Seat) -> Option<f64> {
        let (least, most) = self.payoff_range();
        let payoff_if_lost_by = |loser: Seat| {
            let mut lives = view.lives;
            lives[loser] = lives[loser].saturating_sub(1);
            least + (most - least) * outlook::win_chance(&lives, view.seat, &edges)
        };
        let payoffs: Vec<f64> = (0..self.players).map(payoff_if_lost_by).collect();
        move |state, _, _| {
            let (bidding, holds) = (&state.bidding, holds(state));
            Some(holds * payoffs[bidding.mover()] + (1.0 - holds) * payoffs[bidding.last_bidder()])
        }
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
