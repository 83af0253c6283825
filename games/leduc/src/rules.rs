//! Leduc poker's cards, views and showdown.

use parlor::{Action, Aim, Game, Rng, Seat, Turn};

use super::Leduc;
use super::betting::{MOVE_NAMES, Point, Stage};

/// By OpenSpiel's numbers: a card's rank is half of its number.
pub(super) const CARD_NAMES: [&str; 6] = ["Js", "Jh", "Qs", "Qh", "Ks", "Kh"];
pub(super) const UNDEALT: u8 = u8::MAX;
pub(super) const BOARD: usize = 2;

/// A hand of Leduc poker in progress.
#[derive(Clone, Debug)]
pub struct State {
    pub(super) point: Point,
    /// Seat 0's, seat 1's and the board's.
    pub(super) cards: [u8; 3],
}

/// One seat's knowledge of a hand of Leduc poker.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct View {
    pub(super) point: Point,
    pub(super) seat: u8,
    pub(super) card: u8,
    pub(super) board: u8,
}

impl View {
    /// The viewer's seat. Seat 0 opens both rounds.
    pub fn seat(&self) -> Seat {
        self.seat.into()
    }

    /// The rank of the viewer's card: 0 for a jack, 1 for a queen and 2 for a king.
    pub fn rank(&self) -> usize {
        usize::from(self.card / 2)
    }

    /// The rank of the public card, once it is dealt.
    pub fn board_rank(&self) -> Option<usize> {
        self.board().map(|card| card / 2)
    }

    /// The chips that each seat has put in.
    pub fn stakes(&self) -> [u8; 2] {
        self.point.betting().stakes
    }

    /// Both seats' moves in each of the two rounds.
    pub fn rounds(&self) -> [Vec<Action>; 2] {
        [0, 1].map(|round| self.point.betting().moves(round).to_vec())
    }

    pub(super) fn board(&self) -> Option<usize> {
        (self.board != UNDEALT).then_some(self.board.into())
    }
}

/// The card at `position` among those that neither seat holds.
#[inline]
fn undealt_card([first, second]: [u8; 2], position: usize) -> u8 {
    let mut card = position as u8;
    card += u8::from(card >= first.min(second));
    card + u8::from(card >= first.max(second))
}

impl Game for Leduc {
    const NAME: &'static str = "leduc";
    type State = State;
    type View = View;

    fn seats(&self) -> usize {
        2
    }

    #[inline]
    fn start(&self) -> State {
        State { point: Point::START, cards: [UNDEALT; 3] }
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        let betting = state.point.betting();
        match betting.stage {
            Stage::Bet => Turn::Seat(betting.mover()),
            Stage::Deal => Turn::Chance,
            Stage::Over => Turn::Over,
        }
    }

    #[inline]
    fn view(&self, state: &State, seat: Seat) -> View {
        let [first, second, board] = state.cards;
        let card = if seat == 0 { first } else { second };
        View { point: state.point, seat: seat as u8, card, board }
    }

    #[inline]
    fn legal_actions(&self, view: &View, actions: &mut Vec<Action>) {
        // Copying all three and cutting back spares a branch that cannot be predicted.
        let betting = view.point.betting();
        let end = actions.len() + usize::from(betting.legal_count);
        actions.extend_from_slice(&betting.legal);
        actions.truncate(end);
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action) {
        let betting = state.point.betting();
        if betting.stage == Stage::Bet {
            state.point = state.point.after_move(action);
        } else {
            state.cards[usize::from(betting.dealt)] = action as u8;
            state.point = state.point.after_deal();
        }
    }

    #[inline]
    fn payoff(&self, state: &State, seat: Seat) -> f64 {
        let stakes = state.point.betting().stakes;
        // Whoever folded has staked less. With equal stakes a pair decides, and then the rank.
        let [own, other] = [seat, 1 - seat].map(|at| {
            let rank = state.cards[at] / 2;
            i32::from(stakes[at]) * 8
                + i32::from(rank == state.cards[BOARD] / 2) * 4
                + i32::from(rank)
        });
        f64::from((own - other).signum() * i32::from(stakes[0].min(stakes[1])))
    }

    fn action_name(&self, action: Action) -> String {
        MOVE_NAMES.get(usize::from(action)).map_or_else(|| action.to_string(), |&name| name.into())
    }

    fn chance_outcomes(&self, state: &State, outcomes: &mut Vec<(Action, u32)>) {
        outcomes.extend((0..6).filter(|&card| !state.cards.contains(&(card as u8))).zip([1; 6]));
    }

    #[inline]
    fn sample_chance(&self, state: &State, rng: &mut Rng) -> Action {
        let ([first, second, _], dealt) = (state.cards, state.point.betting().dealt);
        undealt_card([first, second], rng.below(6 - usize::from(dealt))).into()
    }

    fn aim(&self) -> Aim {
        Aim::Payoff
    }

    fn payoff_range(&self) -> (f64, f64) {
        (-13.0, 13.0)
    }
}
