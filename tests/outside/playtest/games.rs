//! Small games whose flaws are known.

use parlor::{Action, Game, Seat, Turn};

/// Take 1 to 3 stones. The last one wins, and of 21 the first player can always take it.
#[derive(Clone)]
pub struct Nim {
    pub stones: u16,
    /// Whether taking none gives up the game.
    pub may_resign: bool,
}

impl Game for Nim {
    const NAME: &'static str = "nim";
    /// The stones, and the seat to move.
    type State = (u16, Seat);
    type View = Self::State;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Self::State {
        (self.stones, 0)
    }

    fn turn(&self, &(stones, mover): &Self::State) -> Turn {
        if stones == 0 { Turn::Over } else { Turn::Seat(mover) }
    }

    fn view(&self, state: &Self::State, _: Seat) -> Self::View {
        *state
    }

    fn legal_actions(&self, &(stones, _): &Self::View, actions: &mut Vec<Action>) {
        actions.extend(u16::from(!self.may_resign)..=stones.min(3));
    }

    fn apply(&self, state: &mut Self::State, taken: Action) {
        *state = if taken == 0 { (0, state.1) } else { (state.0 - taken, 1 - state.1) };
    }

    fn payoff(&self, &(_, mover): &Self::State, seat: Seat) -> f64 {
        if seat == mover { -1.0 } else { 1.0 }
    }
}

#[derive(Clone)]
pub struct TicTacToe;

fn has_line(cells: u16) -> bool {
    [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124].iter().any(|line| line & !cells == 0)
}

impl Game for TicTacToe {
    const NAME: &'static str = "tic-tac-toe";
    /// Each seat's cells, as bits.
    type State = [u16; 2];
    type View = Self::State;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Self::State {
        [0, 0]
    }

    fn turn(&self, &[x, o]: &Self::State) -> Turn {
        match has_line(x) || has_line(o) || x | o == 0o777 {
            true => Turn::Over,
            false => Turn::Seat((x | o).count_ones() as Seat % 2),
        }
    }

    fn view(&self, state: &Self::State, _: Seat) -> Self::View {
        *state
    }

    fn legal_actions(&self, &[x, o]: &Self::View, actions: &mut Vec<Action>) {
        actions.extend((0..9).filter(|cell| (x | o) & 1 << cell == 0));
    }

    fn apply(&self, cells: &mut Self::State, cell: Action) {
        cells[(cells[0] | cells[1]).count_ones() as Seat % 2] |= 1 << cell;
    }

    fn payoff(&self, cells: &Self::State, seat: Seat) -> f64 {
        f64::from(has_line(cells[seat])) - f64::from(has_line(cells[1 - seat]))
    }
}

/// Rock-paper-scissors with a well, which beats all that rock beats, and rock too.
#[derive(Clone)]
pub struct Well;

impl Game for Well {
    const NAME: &'static str = "well";
    type State = Vec<Action>;
    type View = Seat;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Self::State {
        Vec::new()
    }

    fn turn(&self, throws: &Self::State) -> Turn {
        if throws.len() == 2 { Turn::Over } else { Turn::Seat(throws.len()) }
    }

    fn view(&self, _: &Self::State, seat: Seat) -> Seat {
        seat
    }

    fn legal_actions(&self, _: &Seat, actions: &mut Vec<Action>) {
        actions.extend(0..4);
    }

    fn apply(&self, throws: &mut Self::State, throw: Action) {
        throws.push(throw);
    }

    fn payoff(&self, throws: &Self::State, seat: Seat) -> f64 {
        let beats = |a, b| matches!((a, b), (0, 2) | (1, 0 | 3) | (2, 1) | (3, 0 | 2));
        let (own, other) = (throws[seat], throws[1 - seat]);
        f64::from(beats(own, other)) - f64::from(beats(other, own))
    }

    fn action_name(&self, throw: Action) -> String {
        ["rock", "paper", "scissors", "well"][usize::from(throw)].to_owned()
    }
}

/// A lot says who starts. Then each in turn rolls the red die or the blue, until one has 20.
#[derive(Clone)]
pub struct Race {
    pub players: usize,
    /// What the blue die adds to its roll.
    pub bonus: u16,
    /// What seat 0 has from the start.
    pub head_start: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Track {
    points: [u16; 4],
    mover: Option<Seat>,
    die: Option<Action>,
}

impl Game for Race {
    const NAME: &'static str = "race";
    type State = Track;
    type View = Track;

    fn seats(&self) -> usize {
        self.players
    }

    fn start(&self) -> Track {
        Track { points: [self.head_start, 0, 0, 0], mover: None, die: None }
    }

    fn turn(&self, track: &Track) -> Turn {
        match (track.mover, track.die) {
            _ if track.points.iter().any(|&points| points >= 20) => Turn::Over,
            (Some(mover), None) => Turn::Seat(mover),
            _ => Turn::Chance,
        }
    }

    fn view(&self, track: &Track, _: Seat) -> Track {
        track.clone()
    }

    fn legal_actions(&self, _: &Track, actions: &mut Vec<Action>) {
        actions.extend([0, 1]);
    }

    fn chance_outcomes(&self, track: &Track, outcomes: &mut Vec<(Action, u32)>) {
        let faces = if track.mover.is_some() { 1..7 } else { 0..self.players as Action };
        outcomes.extend(faces.map(|face| (face, 1)));
    }

    fn apply(&self, track: &mut Track, action: Action) {
        match (track.mover, track.die.take()) {
            (None, _) => track.mover = Some(action.into()),
            (_, None) => track.die = Some(action),
            (Some(mover), Some(die)) => {
                track.points[mover] += action + die * self.bonus;
                track.mover = Some((mover + 1) % self.players);
            }
        }
    }

    fn payoff(&self, track: &Track, seat: Seat) -> f64 {
        if track.points[seat] >= 20 { 1.0 } else { -1.0 }
    }

    fn action_name(&self, action: Action) -> String {
        match action {
            0 => "red".to_owned(),
            1 => "blue".to_owned(),
            _ => action.to_string(),
        }
    }
}

/// Whoever strikes first loses, so good players step left and right for ever.
#[derive(Clone)]
pub struct Standoff;

impl Game for Standoff {
    const NAME: &'static str = "standoff";
    /// Whether a seat has struck, and the seat to move.
    type State = (bool, Seat);
    type View = Self::State;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Self::State {
        (false, 0)
    }

    fn turn(&self, &(is_over, mover): &Self::State) -> Turn {
        if is_over { Turn::Over } else { Turn::Seat(mover) }
    }

    fn view(&self, state: &Self::State, _: Seat) -> Self::View {
        *state
    }

    fn legal_actions(&self, _: &Self::View, actions: &mut Vec<Action>) {
        actions.extend([0, 1, 2]);
    }

    fn apply(&self, state: &mut Self::State, action: Action) {
        *state = (action == 1, 1 - state.1);
    }

    fn payoff(&self, &(_, mover): &Self::State, seat: Seat) -> f64 {
        if seat == mover { 1.0 } else { -1.0 }
    }
}
