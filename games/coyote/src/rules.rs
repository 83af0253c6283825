//! How a game of Coyote proceeds.

use parlor::{Action, Game, Rng, Seat, Turn};

use super::cards::{Card, Pile};
use super::view::{Bidding, Hands, History, Living, Round, View};
use super::{Coyote, MAX_PLAYERS};

/// The call. Every other action is a bid of its own number.
pub const CALL: Action = 0;

/// A game of Coyote in progress.
#[derive(Clone, Debug)]
pub struct State {
    pub(super) phase: Phase,
    pub(super) round: u16,
    pub(super) lives: [u8; MAX_PLAYERS],
    pub(super) cards: Hands,
    pub(super) pile: Pile,
    pub(super) discards: Pile,
    pub(super) bidding: Bidding,
    pub(super) history: History,
    /// The finishing place of each player who is out, and 1 for the others.
    places: [u8; MAX_PLAYERS],
}

/// A chance outcome is a seat in `DrawOpener`, and otherwise a card's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    DrawOpener,
    Deal(Seat),
    Bid,
    DrawForMystery,
    Over,
}

impl Coyote {
    /// Whether the `discards` go back into the pile before a deal to the `living`.
    #[inline]
    pub(super) fn must_shuffle(&self, discards: &Pile, living: Living) -> bool {
        discards.count(Card::NIGHT) > 0 || self.deck.len() <= discards.len() + living.count()
    }

    fn finish_round(&self, state: &mut State, drawn: Option<Card>) {
        let round = Round::settle(std::mem::take(&mut state.cards), drawn, state.bidding);
        state.history.push(round);
        state.lives[round.loser] -= 1;
        let living = Living::of(&state.lives);
        let mut opener = round.loser;
        if !living.contains(round.loser) {
            state.places[round.loser] = living.count() as u8 + 1;
            let caller = round.bidding.mover();
            opener = if round.loser == caller { round.bidding.last_bidder() } else { caller };
        }
        round.shown().for_each(|card| state.discards.add(card));
        if self.must_shuffle(&state.discards, living) {
            (state.pile, state.discards) = (self.deck, Pile::default());
        }
        state.round += 1;
        state.bidding = Bidding::new(opener, living);
        state.phase = if living.count() == 1 { Phase::Over } else { Phase::Deal(living.first()) };
    }
}

impl Game for Coyote {
    const NAME: &'static str = "coyote";
    type State = State;
    type View = View;

    fn seats(&self) -> usize {
        self.players
    }

    fn start(&self) -> State {
        let lives = std::array::from_fn(|seat| if seat < self.players { self.lives } else { 0 });
        State {
            phase: Phase::DrawOpener,
            round: 1,
            lives,
            cards: Hands::default(),
            pile: self.deck,
            discards: Pile::default(),
            bidding: Bidding::new(0, Living::of(&lives)),
            history: History::default(),
            places: [1; MAX_PLAYERS],
        }
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        match state.phase {
            Phase::Bid => Turn::Seat(state.bidding.mover()),
            Phase::Over => Turn::Over,
            Phase::DrawOpener | Phase::Deal(_) | Phase::DrawForMystery => Turn::Chance,
        }
    }

    #[inline]
    fn view(&self, state: &State, seat: Seat) -> View {
        let mut cards = state.cards;
        cards[seat] = None;
        View {
            seat,
            round: state.round,
            lives: state.lives,
            cards,
            discards: state.discards,
            bidding: state.bidding,
            history: state.history.clone(),
        }
    }

    #[inline]
    fn legal_actions(&self, view: &View, actions: &mut Vec<Action>) {
        if view.last_bid() > 0 {
            actions.push(CALL);
        }
        actions.extend(view.last_bid() + 1..self.max_bid + 1);
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action) {
        let card = Card::of_index(action.into());
        let living = state.bidding.living;
        match state.phase {
            Phase::DrawOpener => {
                state.bidding = Bidding::new(action.into(), living);
                state.phase = Phase::Deal(0);
            }
            Phase::Deal(seat) => {
                state.pile.remove(card);
                state.cards[seat] = Some(card);
                let next = living.after(seat);
                state.phase = if next > seat { Phase::Deal(next) } else { Phase::Bid };
            }
            Phase::Bid if action != CALL => state.bidding.raise(action),
            Phase::Bid if state.cards.contains(&Some(Card::MYSTERY)) => {
                state.phase = Phase::DrawForMystery;
            }
            Phase::Bid => self.finish_round(state, None),
            Phase::DrawForMystery => {
                state.pile.remove(card);
                self.finish_round(state, Some(card));
            }
            Phase::Over => {}
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f64 {
        if state.lives[seat] > 0 { 1.0 } else { -1.0 / (self.players - 1) as f64 }
    }

    fn place(&self, state: &State, seat: Seat) -> usize {
        state.places[seat].into()
    }

    /// How often the seat's calls were right, its last bid of a round was above the total, and such a
    /// bid was not called.
    fn figures(&self, state: &State, seat: Seat) -> Vec<(&'static str, u32, u32)> {
        let [mut calls, mut right, mut bids, mut overbids, mut uncalled] = [0; 5];
        for Round { bidding, total, loser, .. } in state.history.newest_first() {
            let (has_called, bid) = (bidding.mover() == seat, bidding.latest(seat));
            let is_overbid = bid > 0 && bid as i16 > *total;
            calls += u32::from(has_called);
            right += u32::from(has_called && *loser != seat);
            bids += u32::from(bid > 0);
            overbids += u32::from(is_overbid);
            uncalled += u32::from(is_overbid && bid != bidding.last());
        }
        vec![
            ("call_right", right, calls),
            ("overbid", overbids, bids),
            ("overbid_uncalled", uncalled, overbids),
        ]
    }

    fn payoff_range(&self) -> (f64, f64) {
        (-1.0 / (self.players - 1) as f64, 1.0)
    }

    fn action_name(&self, action: Action) -> String {
        if action == CALL { "coyote".to_owned() } else { action.to_string() }
    }

    fn chance_outcomes(&self, state: &State, outcomes: &mut Vec<(Action, u32)>) {
        if state.phase == Phase::DrawOpener {
            outcomes.extend((0..self.players).map(|seat| (seat as Action, 1)));
        } else {
            outcomes.extend(state.pile.kinds().map(|(card, n)| (card.index() as Action, n.into())));
        }
    }

    #[inline]
    fn sample_chance(&self, state: &State, rng: &mut Rng) -> Action {
        match state.phase {
            Phase::DrawOpener => rng.below(self.players) as Action,
            _ => state.pile.sample(rng).index() as Action,
        }
    }

    /// A stream for each card of each round, so that an elimination shifts nobody else's draw.
    #[inline]
    fn chance_key(&self, state: &State) -> u64 {
        let slot = match state.phase {
            Phase::Deal(seat) => seat,
            Phase::DrawForMystery => MAX_PLAYERS,
            _ => return 0,
        };
        u64::from(state.round) * 16 + slot as u64
    }
}

impl Coyote {
    /// The state in which the viewer, who is to move, holds `own`.
    pub(super) fn state_behind(&self, view: &View, own: Card) -> State {
        let mut cards = view.cards;
        cards[view.seat] = Some(own);
        // The order in which others went out cannot affect the viewer's result.
        let last_place = self.players as u8;
        State {
            phase: Phase::Bid,
            round: view.round,
            lives: view.lives,
            cards,
            pile: view.unseen(self).without(own),
            discards: view.discards,
            bidding: view.bidding,
            history: view.history.clone(),
            places: view.lives.map(|lives| if lives > 0 { 1 } else { last_place }),
        }
    }
}
