//! The rules.

use parlor::{Action, Game, Rng, Seat, Turn};

use super::Dominoes;
use super::table::{DRAW, HAND, LEFT, Layout, RIGHT, STOCK, laid_by, lay};
use super::tiles::{Tile, Tiles};

/// A game of dominoes in progress.
#[derive(Clone, Copy, Debug)]
pub struct State {
    pub(super) hands: [Tiles; 2],
    pub(super) stock: Tiles,
    pub(super) table: Layout,
    pub(super) phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Deal,
    Play,
    /// The seat that has just moved is owed a tile.
    Draw,
}

/// A player's own tiles, and all that has happened on the table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct View {
    pub(super) seat: Seat,
    pub(super) hand: Tiles,
    pub(super) table: Layout,
}

impl View {
    /// The viewer's seat.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The viewer's tiles, each with its low number first.
    pub fn hand(&self) -> impl Iterator<Item = [u8; 2]> {
        self.hand.iter().map(Tile::numbers)
    }

    /// The tiles on the table from left to right, each turned the way it lies.
    pub fn snake(&self) -> impl Iterator<Item = [u8; 2]> {
        self.table.snake().into_iter()
    }

    /// How many tiles the other player holds.
    pub fn opponent_tiles(&self) -> usize {
        self.table.hand_sizes[1 - self.seat].into()
    }

    /// How many tiles are left to draw.
    pub fn stock(&self) -> usize {
        self.table.stock.into()
    }

    /// The tiles in the stock and in the other hand.
    pub(super) fn unseen(&self) -> Tiles {
        Tiles::ALL - self.hand - self.table.laid
    }

    /// The state in which the other player holds `other`.
    pub(super) fn against(&self, other: Tiles) -> State {
        let mut hands = [other; 2];
        hands[self.seat] = self.hand;
        State { hands, stock: self.unseen() - other, table: self.table, phase: Phase::Play }
    }
}

/// The ways to lay a tile of `hand`. Equal ends count once, as either leads to the same game.
pub(super) fn distinct_lays(hand: Tiles, ends: [u8; 2]) -> impl Iterator<Item = Action> {
    let right = hand & Tiles::showing(ends[RIGHT]);
    let left =
        if ends[LEFT] == ends[RIGHT] { Tiles::NONE } else { hand & Tiles::showing(ends[LEFT]) };
    right.iter().map(|tile| lay(tile, RIGHT)).chain(left.iter().map(|tile| lay(tile, LEFT)))
}

impl State {
    fn take(&mut self, seat: Seat, tile: Tile) {
        self.hands[seat] = self.hands[seat].with(tile);
        self.stock = self.stock.without(tile);
    }

    /// Lays the highest double, or gathers the tiles for a new deal.
    fn open(&mut self) {
        match (Tiles::DOUBLES - self.stock).iter().last() {
            Some(double) => {
                let opener = usize::from(self.hands[1].contains(double));
                self.hands[opener] = self.hands[opener].without(double);
                self.table = Layout::opened(opener, double);
                self.phase = Phase::Play;
            }
            None => *self = Dominoes.start(),
        }
    }
}

impl Game for Dominoes {
    const NAME: &'static str = "dominoes";
    type State = State;
    type View = View;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> State {
        State {
            hands: [Tiles::NONE; 2],
            stock: Tiles::ALL,
            table: Layout::BARE,
            phase: Phase::Deal,
        }
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        match state.phase {
            Phase::Deal | Phase::Draw => Turn::Chance,
            Phase::Play if state.table.is_over() => Turn::Over,
            Phase::Play => Turn::Seat(state.table.mover()),
        }
    }

    #[inline]
    fn view(&self, state: &State, seat: Seat) -> View {
        View { seat, hand: state.hands[seat], table: state.table }
    }

    #[inline]
    fn legal_actions(&self, view: &View, actions: &mut Vec<Action>) {
        for tile in (view.hand & Tiles::fitting(view.table.ends)).iter() {
            let [low, high] = tile.numbers();
            for end in [LEFT, RIGHT] {
                if view.table.ends[end] == low || view.table.ends[end] == high {
                    actions.push(lay(tile, end));
                }
            }
        }
        actions.push(DRAW);
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action) {
        let mover = state.table.mover();
        match state.phase {
            Phase::Deal => {
                let seat = usize::from(state.hands[0].len() == usize::from(HAND));
                state.take(seat, Tile(action as u8));
                if state.stock.len() == usize::from(STOCK) {
                    state.open();
                }
            }
            Phase::Draw => {
                state.take(1 - mover, Tile(action as u8));
                state.phase = Phase::Play;
            }
            Phase::Play => {
                match laid_by(action) {
                    Some((tile, _)) => state.hands[mover] = state.hands[mover].without(tile),
                    None if state.stock.is_empty() => {}
                    None => state.phase = Phase::Draw,
                }
                state.table.play(action);
            }
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f64 {
        state.table.winner().map_or(0.0, |winner| if winner == seat { 1.0 } else { -1.0 })
    }

    fn action_name(&self, action: Action) -> String {
        match laid_by(action) {
            Some((tile, LEFT)) => format!("{tile}:left"),
            Some((tile, _)) => format!("{tile}:right"),
            None => "draw".into(),
        }
    }

    fn chance_outcomes(&self, state: &State, outcomes: &mut Vec<(Action, u32)>) {
        outcomes.extend(state.stock.iter().map(|tile| (tile.0.into(), 1)));
    }

    #[inline]
    fn sample_chance(&self, state: &State, rng: &mut Rng) -> Action {
        state.stock.sample(rng).0.into()
    }
}
