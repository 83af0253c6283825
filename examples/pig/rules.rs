//! Pig: roll a die as often as you dare, then bank the sum. A 1 loses the sum and the turn.
//! The first to bank the goal wins.

use parlor::{Action, Features, Game, Seat, Turn};

pub const ROLL: Action = 0;
pub const BANK: Action = 1;

#[derive(Clone, Debug)]
pub struct Pig {
    pub goal: u16,
    /// The points that the second player begins with.
    pub head_start: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Score {
    pub banked: [u16; 2],
    pub at_risk: u16,
    pub mover: Seat,
    is_rolling: bool,
}

impl Game for Pig {
    const NAME: &'static str = "pig";
    type State = Score;
    /// Nothing is hidden, so a player sees the whole state.
    type View = Score;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Score {
        Score { banked: [0, self.head_start], ..Score::default() }
    }

    fn turn(&self, score: &Score) -> Turn {
        if score.banked.iter().any(|&points| points >= self.goal) {
            Turn::Over
        } else if score.is_rolling {
            Turn::Chance
        } else {
            Turn::Seat(score.mover)
        }
    }

    fn view(&self, score: &Score, _: Seat) -> Score {
        score.clone()
    }

    fn legal_actions(&self, score: &Score, actions: &mut Vec<Action>) {
        actions.push(ROLL);
        if score.at_risk > 0 {
            actions.push(BANK);
        }
    }

    fn chance_outcomes(&self, _: &Score, outcomes: &mut Vec<(Action, u32)>) {
        outcomes.extend((1..=6).map(|face| (face, 1)));
    }

    fn apply(&self, score: &mut Score, action: Action) {
        match (std::mem::take(&mut score.is_rolling), action) {
            (false, ROLL) => score.is_rolling = true,
            (false, _) => {
                score.banked[score.mover] += std::mem::take(&mut score.at_risk);
                score.mover = 1 - score.mover;
            }
            (true, 1) => (score.at_risk, score.mover) = (0, 1 - score.mover),
            (true, face) => score.at_risk += face,
        }
    }

    fn payoff(&self, score: &Score, seat: Seat) -> f64 {
        if score.banked[seat] >= self.goal { 1.0 } else { -1.0 }
    }

    fn action_name(&self, action: Action) -> String {
        if action == ROLL { "roll" } else { "bank" }.to_owned()
    }
}

impl Features for Pig {
    fn feature_count(&self) -> usize {
        4
    }

    fn action_count(&self) -> usize {
        2
    }

    fn features(&self, score: &Score, features: &mut Vec<f32>) {
        let (own, other) = (score.banked[score.mover], score.banked[1 - score.mover]);
        let share = |points: u16| 2.0 * f32::from(points) / f32::from(self.goal) - 1.0;
        let would_win = own + score.at_risk >= self.goal;
        features.extend([share(own), share(other), f32::from(score.at_risk) / 10.0 - 2.0]);
        features.push(f32::from(would_win));
    }
}
