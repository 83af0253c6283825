//! `bayes` and `minimax`: a posterior over one's own card, and a search over the bids under it.
//!
//! For each card that it may hold, the agent works out what every opponent would see, and so the
//! bid at which that opponent would begin to doubt. That model gives both the likelihood of their
//! bids so far and their replies in the search. It never depends on the opponent's own card.

use arrayvec::ArrayVec;
use parlor::{Action, Agent, AgentKind, Forfeit, Options, Policy, Result, Rng, Seat};

use crate::cards::{Card, KINDS};
use crate::odds::Odds;
use crate::{CALL, Coyote, MAX_PLAYERS, View};

/// The most bids that are searched at the root.
const ROOT_BIDS: usize = 24;
const CARDS_EXPLAINED: usize = 3;

/// How the agent takes its opponents to play.
#[derive(Clone, Copy, Debug)]
pub(super) struct Assumptions {
    bluff: f32,
    spread: f32,
    delay: f32,
    risk: f32,
}

impl Assumptions {
    pub const USUAL: Self = Self { bluff: 0.03, spread: 1.0, delay: 0.0, risk: 1.5 };

    pub fn from_options(options: &mut Options) -> Result<Self> {
        let Self { bluff, spread, delay, risk } = Self::USUAL;
        let mut read = |key, usual, range, help| options.number(key, usual, range, help);
        Ok(Self {
            bluff: read("bluff", bluff, 0.001..=10.0, "the least likelihood of any bid")?,
            spread: read("spread", spread, 0.1..=100.0, "how much the bid that they call varies")?,
            delay: read("delay", delay, -50.0..=50.0, "how far they bid on once they doubt")?,
            risk: read(
                "risk",
                risk,
                0.0..=10.0,
                "the shares of the risk that another turn brings",
            )?,
        })
    }

    /// The distribution of the total, given the others' bids.
    pub fn odds(self, game: &Coyote, view: &View) -> Odds {
        let (search, unseen) = (Search::new(game, view, self), view.unseen(game));
        let mut likelihoods = [0.0; KINDS];
        for (world, chance) in search.worlds.iter().zip(search.posterior()) {
            likelihoods[world.card.index()] = chance / f32::from(unseen.count(world.card));
        }
        let most = likelihoods.into_iter().fold(0.0, f32::max);
        let weight = |card: Card| 1 + (999.0 * likelihoods[card.index()] / most) as i32;
        Odds::leaning(view.visible(), &unseen, weight)
    }
}

/// A card that the agent may hold.
struct World {
    card: Card,
    odds: Odds,
    /// By seat, the lowest bid that the player would doubt.
    doubt: [f32; MAX_PLAYERS],
}

/// The chance of each world, jointly with the bids that lead to a position.
type Weights = ArrayVec<f32, KINDS>;

struct Search<'a> {
    game: &'a Coyote,
    view: &'a View,
    worlds: Vec<World>,
    assumed: Assumptions,
}

impl<'a> Search<'a> {
    fn new(game: &'a Coyote, view: &'a View, assumed: Assumptions) -> Self {
        let unseen = view.unseen(game);
        let world = |(card, _)| {
            let pile = unseen.without(card);
            let mut doubt = [0.0; MAX_PLAYERS];
            for seat in view.bidding.living.others(view.seat) {
                let mut their_unseen = pile;
                view.cards[seat].into_iter().for_each(|theirs| their_unseen.add(theirs));
                let their_odds = Odds::new(view.shared_with(seat).with(card), &their_unseen);
                doubt[seat] = their_odds.first_doubt().into();
            }
            World { card, odds: Odds::of_table(view.visible().with(card), &pile), doubt }
        };
        Self { game, view, worlds: unseen.kinds().map(world).collect(), assumed }
    }

    /// The chance that `seat` calls `bid` in `world`.
    fn calls(&self, world: &World, seat: Seat, bid: u16) -> f32 {
        let Assumptions { spread, delay, .. } = self.assumed;
        let excess = (f32::from(bid) + 0.5 - world.doubt[seat] - delay) / spread;
        0.5 + 0.5 * excess / (1.0 + excess * excess).sqrt()
    }

    /// Each opponent's latest bid says the most, so the earlier ones are not counted again.
    fn posterior(&self) -> Weights {
        let (view, unseen) = (self.view, self.view.unseen(self.game));
        let weigh = |world: &World| {
            let bidders =
                view.bidding.living.others(view.seat).filter(|&seat| view.bidding.latest(seat) > 0);
            let likelihoods = bidders.map(|seat| {
                let bid = view.bidding.latest(seat);
                if bid == 1 {
                    1.0
                } else {
                    self.assumed.bluff + 1.0 - self.calls(world, seat, bid - 1)
                }
            });
            f32::from(unseen.count(world.card)) * likelihoods.product::<f32>()
        };
        let weights: Weights = self.worlds.iter().map(weigh).collect();
        let whole: f32 = weights.iter().sum();
        weights.iter().map(|weight| weight / whole).collect()
    }

    fn sum(&self, weights: &Weights, value: impl Fn(&World) -> f32) -> f32 {
        self.worlds.iter().zip(weights).map(|(world, weight)| weight * value(world)).sum()
    }

    /// The agent's best move among the call and `bids` raises, and its chance of losing the round.
    /// It must make one move for all worlds, because it cannot tell them apart.
    fn own_turn(&self, weights: &Weights, last: u16, bids: usize, depth: usize) -> (Action, f32) {
        let call = (last > 0).then(|| (CALL, self.sum(weights, |world| world.odds.holds(last))));
        let next = self.view.bidding.living.after(self.view.seat);
        let highest = self.worlds.iter().map(|world| world.odds.highest()).max().unwrap_or(0);
        let top = (highest.max(i32::from(last) + 1) as u16).min(self.game.max_bid);
        // Far below the visible total all bids are alike, so the search skips to where they differ.
        let resume = (last + 2).max((self.view.visible_total() - 12).max(0) as u16);
        let candidates = (last + 1..=top).take(1).chain(resume..=top).take(bids);
        let raises = candidates.map(|bid| (bid, self.their_turn(weights, next, bid, depth - 1)));
        let best = call.into_iter().chain(raises).min_by(|a, b| a.1.total_cmp(&b.1));
        best.unwrap_or((CALL, 1.0))
    }

    /// The agent's chance of losing the round when `seat` faces `bid`, and calls or raises by 1.
    fn their_turn(&self, weights: &Weights, seat: Seat, bid: u16, depth: usize) -> f32 {
        let (me, living) = (self.view.seat, self.view.bidding.living);
        let is_own_bid = living.before(seat) == me;
        let (mut caught, mut going_on) = (0.0, Weights::new());
        for (world, weight) in self.worlds.iter().zip(weights) {
            let calls = if bid == self.game.max_bid { 1.0 } else { self.calls(world, seat, bid) };
            if is_own_bid {
                caught += weight * (calls * (1.0 - world.odds.holds(bid)));
            }
            going_on.push(weight * (1.0 - calls));
        }
        let (next, chance): (_, f32) = (living.after(seat), going_on.iter().sum());
        caught
            + match depth {
                _ if chance < 1e-4 => 0.0,
                0 => self.horizon(&going_on, next, bid + 1),
                _ if next == me => self.own_turn(&going_on, bid + 1, 2, depth).1,
                _ => self.their_turn(&going_on, next, bid + 1, depth - 1),
            }
    }

    /// The evaluation: if the bidding comes round again, the agent has an ordinary share of the risk.
    fn horizon(&self, weights: &Weights, next: Seat, bid: u16) -> f32 {
        let living = self.view.bidding.living;
        let share = (self.assumed.risk / living.count() as f32).min(0.5);
        self.sum(weights, |world| {
            let waiting = std::iter::successors(Some(next), |&seat| Some(living.after(seat)));
            let waiting = waiting.take_while(|&seat| seat != self.view.seat).zip(bid..);
            share * waiting.map(|(seat, bid)| 1.0 - self.calls(world, seat, bid)).product::<f32>()
        })
    }
}

/// Searches `depth` moves ahead, its own included.
#[derive(Clone, Debug)]
pub(super) struct Lookahead {
    depth: usize,
    assumed: Assumptions,
    /// At the last move: each card that it may hold with its probability, and the chance of losing.
    belief: Option<(ArrayVec<(Card, f32), KINDS>, f32)>,
}

impl Lookahead {
    pub fn new(depth: usize, assumed: Assumptions) -> Self {
        Self { depth, assumed, belief: None }
    }

    fn choose(&mut self, game: &Coyote, view: &View) -> Action {
        let search = Search::new(game, view, self.assumed);
        let posterior = search.posterior();
        let (action, risk) = search.own_turn(&posterior, view.last_bid(), ROOT_BIDS, self.depth);
        let cards = search.worlds.iter().map(|world| world.card).zip(posterior);
        self.belief = Some((cards.collect(), risk));
        action
    }
}

impl Agent<Coyote> for Lookahead {
    fn kind(&self) -> AgentKind {
        if self.depth > 1 { AgentKind::Search } else { AgentKind::Rule }
    }

    fn act(
        &mut self,
        game: &Coyote,
        view: &View,
        _: &[Action],
        _: &mut Rng,
    ) -> Result<Action, Forfeit> {
        Ok(self.choose(game, view))
    }

    fn end(&mut self, _: &[f64]) {
        self.belief = None;
    }

    fn explain(&self) -> Option<String> {
        let (mut cards, risk) = self.belief.clone()?;
        cards.sort_by(|a, b| b.1.total_cmp(&a.1));
        let name = |(card, chance): &(Card, f32)| format!("{card} ({:.0}%)", 100.0 * chance);
        let likeliest: Vec<_> = cards.iter().take(CARDS_EXPLAINED).map(name).collect();
        let risk = 100.0 * risk;
        Some(format!("its card may be {}; {risk:.0}% to lose the round", likeliest.join(", ")))
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<Coyote>> {
        Some(self)
    }
}

impl Policy<Coyote> for Lookahead {
    fn probabilities(
        &mut self,
        game: &Coyote,
        view: &View,
        legal: &[Action],
        probabilities: &mut [f64],
    ) {
        super::certainly(self.choose(game, view), legal, probabilities);
    }
}
