//! How a game of rock-paper-scissors proceeds.

use parlor::{Action, Aim, Game, Seat, Turn};

use super::view::{Phase, Record, Round, View};
use super::{Rps, Throw};

/// A game of rock-paper-scissors in progress.
#[derive(Clone, Debug)]
pub struct State {
    pub(super) record: Record,
    /// The first seat's move, hidden until the second has made its own.
    pub(super) waiting: Option<Throw>,
}

impl Rps {
    pub(super) fn is_over(&self, record: &Record) -> bool {
        let reached = self.target > 0 && record.score.iter().any(|&points| points >= self.target);
        reached || record.round > self.rounds
    }

    pub(super) fn opening_phase(&self) -> Phase {
        if self.announcers > 0 { Phase::Announce } else { Phase::Throw }
    }
}

impl Game for Rps {
    const NAME: &'static str = "rps";
    type State = State;
    type View = View;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> State {
        let record = Record {
            round: 1,
            phase: self.opening_phase(),
            score: [0; 2],
            announced: [None; 2],
            history: Default::default(),
            counts: Default::default(),
        };
        State { record, waiting: None }
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        if self.is_over(&state.record) {
            return Turn::Over;
        }
        Turn::Seat(state.waiting.is_some().into())
    }

    #[inline]
    fn view(&self, state: &State, seat: Seat) -> View {
        View { seat, record: state.record.clone() }
    }

    #[inline]
    fn legal_actions(&self, _: &View, actions: &mut Vec<Action>) {
        actions.extend(Throw::ALL.map(Throw::action));
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action) {
        let (record, throw) = (&mut state.record, Throw::of(action));
        match (record.phase, state.waiting.take()) {
            (Phase::Announce, None) if self.announcers == 1 => {
                (record.announced, record.phase) = ([Some(throw), None], Phase::Throw);
            }
            (_, None) => state.waiting = Some(throw),
            (Phase::Announce, first) => {
                (record.announced, record.phase) = ([first, Some(throw)], Phase::Throw);
            }
            (Phase::Throw, Some(first)) => {
                let announced = std::mem::take(&mut record.announced);
                let round = Round { announced, thrown: [first, throw] };
                record.remember(round);
                if let Some(winner) = round.winner() {
                    record.score[winner] += 1;
                }
                record.round += 1;
                record.phase = self.opening_phase();
            }
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f64 {
        f64::from(state.record.score[seat]) - f64::from(state.record.score[1 - seat])
    }

    fn simultaneous(&self, state: &State) -> Vec<Seat> {
        let is_alone = state.record.phase == Phase::Announce && self.announcers == 1;
        if is_alone || state.waiting.is_some() { Vec::new() } else { vec![1] }
    }

    /// Both seats announce and throw in each round.
    fn max_moves(&self) -> u64 {
        4 * u64::from(self.rounds)
    }

    fn action_name(&self, action: Action) -> String {
        Throw::of(action).name().to_owned()
    }

    /// How often the opponent set out to beat the seat's announcement, and how often that was false.
    fn figures(&self, state: &State, seat: Seat) -> Vec<(&'static str, u32, u32)> {
        let (mut announced, mut lied, mut worked) = (0, 0, 0);
        for round in
            state.record.history.rounds.iter().filter(|round| round.announced[seat].is_some())
        {
            announced += 1;
            lied += u32::from(round.announced[seat] != Some(round.thrown[seat]));
            worked += u32::from(round.bluff_worked(seat) == Some(true));
        }
        vec![("bluff_worked", worked, announced), ("lied", lied, announced)]
    }

    /// A race is to be won. Without a target, the margin is what tells players apart.
    fn aim(&self) -> Aim {
        if self.target > 0 { Aim::Wins } else { Aim::Payoff }
    }

    fn payoff_range(&self) -> (f64, f64) {
        let most = if self.target > 0 { self.target.min(self.rounds) } else { self.rounds };
        (-f64::from(most), f64::from(most))
    }
}
