//! How a hand of Kuhn poker proceeds.

use arrayvec::ArrayVec;
use parlor::{Action, Aim, Game, Rng, Seat, Turn};

use super::Kuhn;

/// Check, or fold to a bet.
pub const PASS: Action = 0;
/// Bet a chip, or call a bet.
pub const BET: Action = 1;

pub(super) const CARD_NAMES: [&str; 3] = ["J", "Q", "K"];
pub(super) const MOVE_NAMES: [&str; 2] = ["pass", "bet"];

pub(super) type Moves = ArrayVec<Action, 3>;

/// A hand of Kuhn poker in progress.
#[derive(Clone, Debug)]
pub struct State {
    pub(super) cards: ArrayVec<u8, 2>,
    pub(super) moves: Moves,
}

/// One seat's knowledge of a hand of Kuhn poker.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct View {
    pub(super) seat: u8,
    pub(super) card: u8,
    pub(super) moves: Moves,
}

impl View {
    /// The viewer's seat. Seat 0 moves first.
    pub fn seat(&self) -> Seat {
        self.seat.into()
    }

    /// The viewer's card: 0 for the jack, 1 for the queen and 2 for the king.
    pub fn card(&self) -> usize {
        self.card.into()
    }

    /// Both seats' moves so far.
    pub fn moves(&self) -> &[Action] {
        &self.moves
    }

    pub(super) fn faces_bet(&self) -> bool {
        self.moves.last() == Some(&BET)
    }
}

/// The chips that `seat` has put in.
pub(super) fn stake(moves: &[Action], seat: Seat) -> u16 {
    // A hand has at most three moves.
    let bet = |index: usize| moves.get(index).copied().unwrap_or(PASS);
    1 + bet(seat) + bet(seat + 2)
}

pub(super) fn betting_turn(moves: &[Action]) -> Turn {
    match moves {
        [] | [PASS, BET] => Turn::Seat(0),
        [_] => Turn::Seat(1),
        _ => Turn::Over,
    }
}

impl Game for Kuhn {
    const NAME: &'static str = "kuhn";
    type State = State;
    type View = View;

    fn seats(&self) -> usize {
        2
    }

    #[inline]
    fn start(&self) -> State {
        State { cards: ArrayVec::new(), moves: Moves::new() }
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        if state.cards.is_full() { betting_turn(&state.moves) } else { Turn::Chance }
    }

    #[inline]
    fn view(&self, state: &State, seat: Seat) -> View {
        let card = state.cards.get(seat).copied().unwrap_or_default();
        View { seat: seat as u8, card, moves: state.moves.clone() }
    }

    #[inline]
    fn legal_actions(&self, _: &View, actions: &mut Vec<Action>) {
        actions.extend([PASS, BET]);
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action) {
        if state.cards.is_full() {
            state.moves.push(action)
        } else {
            state.cards.push(action as u8)
        }
    }

    #[inline]
    fn payoff(&self, state: &State, seat: Seat) -> f64 {
        // Whoever folded has staked less. With equal stakes the cards decide.
        let [own, other] = [seat, 1 - seat].map(|at| (stake(&state.moves, at), state.cards[at]));
        if own > other { f64::from(other.0) } else { -f64::from(own.0) }
    }

    fn action_name(&self, action: Action) -> String {
        MOVE_NAMES.get(usize::from(action)).map_or_else(|| action.to_string(), |&name| name.into())
    }

    fn chance_outcomes(&self, state: &State, outcomes: &mut Vec<(Action, u32)>) {
        let undealt = (0..3).filter(|card| !state.cards.contains(card));
        outcomes.extend(undealt.map(|card| (card.into(), 1)));
    }

    #[inline]
    fn sample_chance(&self, state: &State, rng: &mut Rng) -> Action {
        match state.cards.first() {
            None => rng.below(3) as Action,
            Some(&taken) => (Action::from(taken) + 1 + rng.below(2) as Action) % 3,
        }
    }

    fn aim(&self) -> Aim {
        Aim::Payoff
    }

    fn payoff_range(&self) -> (f64, f64) {
        (-2.0, 2.0)
    }
}
