//! What a game is, and the extra abilities that a game may have.

mod abilities;
mod dealer;
mod disclosure;
pub(crate) mod faults;
mod layout;
pub(crate) mod parts;
mod screen;
mod stepping;
mod wire;

use std::{fmt::Debug, hash::Hash};

pub use abilities::{Presentable, Protocol};
pub(crate) use dealer::Dealer;
pub(crate) use disclosure::Disclosure;
pub use screen::PlainScreen;
pub(crate) use screen::Screen;
pub use stepping::Match;
pub(crate) use wire::{ViewReader, Wire};

use crate::base::error::{Error, Result};
use crate::base::rng::Rng;

/// A place at the table, from 0.
pub type Seat = usize;

/// A move or a chance outcome, in the game's own numbering.
pub type Action = u16;

/// The most seats that a game may have.
pub const MAX_SEATS: usize = 12;

/// Who acts next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// A card is dealt, a lot is drawn.
    Chance,
    /// This seat moves.
    Seat(Seat),
    /// The game has ended.
    Over,
}

/// The rules of a game. A value holds the options, and [`Game::State`] holds one game in progress.
///
/// A simultaneous move is a run of moves that the views hide until all are made. Name its seats in
/// [`Game::simultaneous`], and the browser asks them all at once.
pub trait Game: Clone + Send + Sync + 'static {
    /// The name that users type.
    const NAME: &'static str;

    /// Everything about a game in progress, hidden parts included.
    type State: Clone + Debug + Send + Sync;

    /// What one seat may know, and all that an agent gets.
    type View: Clone + Debug + Eq + Hash + Send + Sync;

    /// The number of seats, from 1 to [`MAX_SEATS`].
    fn seats(&self) -> usize;

    /// The state before anything is dealt.
    fn start(&self) -> Self::State;

    /// Who acts in `state`.
    fn turn(&self, state: &Self::State) -> Turn;

    /// What `seat` knows. Defined for every seat, from the first move to the end of the game.
    fn view(&self, state: &Self::State, seat: Seat) -> Self::View;

    /// Appends the moves open to the seat whose turn it is, given its view: at least one.
    fn legal_actions(&self, view: &Self::View, actions: &mut Vec<Action>);

    /// Plays a legal move or a listed chance outcome. [`Game::play`] checks that it is one.
    fn apply(&self, state: &mut Self::State, action: Action);

    /// What `seat` gets from a finished game.
    fn payoff(&self, state: &Self::State, seat: Seat) -> f64;

    /// The game's name. Override it only for a game that is defined at run time.
    fn name(&self) -> &str {
        Self::NAME
    }

    /// Whether its moves run in Python, where threads must take turns.
    #[doc(hidden)]
    fn is_interpreted(&self) -> bool {
        false
    }

    /// A game with more moves and chance outcomes than this is taken never to end.
    fn max_moves(&self) -> u64 {
        100_000
    }

    /// A move's name in logs and in the bot protocol. Different moves have different names.
    fn action_name(&self, action: Action) -> String {
        action.to_string()
    }

    /// Appends the outcomes of a chance turn, each with a positive weight.
    fn chance_outcomes(&self, _state: &Self::State, _outcomes: &mut Vec<(Action, u32)>) {}

    /// Draws the outcome of a chance turn. Override it only to be faster than listing them.
    fn sample_chance(&self, state: &Self::State, rng: &mut Rng) -> Action {
        let mut outcomes = Vec::new();
        self.chance_outcomes(state, &mut outcomes);
        let weights: Vec<u32> = outcomes.iter().map(|outcome| outcome.1).collect();
        if weights.iter().all(|&weight| weight == 0) {
            return faults::NO_OUTCOME;
        }
        outcomes[rng.weighted(&weights)].0
    }

    /// Names the stream that this chance turn draws from. A game whose number of chance turns
    /// depends on play can key them (by round, say), so that duplicate deals stay alike. Once the
    /// key changes, it must not return to an earlier value within the game.
    fn chance_key(&self, _state: &Self::State) -> u64 {
        0
    }

    /// The seats that won a finished game, where the payoffs don't say. An empty list is a draw.
    fn winners(&self, _state: &Self::State) -> Option<Vec<Seat>> {
        None
    }

    /// Whether `seat` won, drew or lost a finished game: by [`Game::winners`], or else by the sign of
    /// its payoff. Where [`Game::payoff_range`] has only one sign, the highest payoff wins.
    fn outcome(&self, state: &Self::State, seat: Seat) -> Outcome {
        match self.winners(state) {
            Some(winners) if winners.is_empty() => Outcome::Draw,
            Some(winners) if winners.contains(&seat) => Outcome::Win,
            Some(_) => Outcome::Loss,
            None => outcome_by_payoffs(self, state, seat),
        }
    }

    /// What `seat` played for in a finished game, from -1 to 1, which searches and learners go by.
    /// By the [aim](Game::aim), it is the outcome, or the payoff as a share of the greatest.
    fn score(&self, state: &Self::State, seat: Seat) -> f64 {
        match (self.aim(), self.outcome(state, seat)) {
            (Aim::Payoff, _) => self.payoff(state, seat) / greatest_payoff(self),
            (Aim::Wins, Outcome::Win) => 1.0,
            (Aim::Wins, Outcome::Draw) => 0.0,
            (Aim::Wins, Outcome::Loss) => -1.0,
        }
    }

    /// The place of `seat` in a finished game, from 1. By default [`Game::winners`] come first, and
    /// the rest is by payoff, with ties shared.
    fn place(&self, state: &Self::State, seat: Seat) -> usize {
        let winners = self.winners(state).unwrap_or_default();
        let result = |seat| (winners.contains(&seat), self.payoff(state, seat));
        let own = result(seat);
        1 + (0..self.seats()).filter(|&other| result(other) > own).count()
    }

    /// The role of `seat`, in a game that has roles. Empty until it is dealt.
    fn role(&self, _state: &Self::State, _seat: Seat) -> &'static str {
        ""
    }

    /// The other seats that choose at the same time as the seat to move. Their turns come next, one
    /// each, and their views stay as they are until then.
    fn simultaneous(&self, _state: &Self::State) -> Vec<Seat> {
        Vec::new()
    }

    /// Where it is a secret whose turn it is: the seats that it could be, as far as everybody knows.
    /// The browser waits for a tap from each, so that a long wait gives nobody away. With an empty
    /// list it only never says whom it waits for, which is the default in a game with roles.
    fn possible_movers(&self, state: &Self::State) -> Option<Vec<Seat>> {
        (0..self.seats()).any(|seat| !self.role(state, seat).is_empty()).then(Vec::new)
    }

    /// The game's own figures for `seat` in a finished game, which a tournament turns into rates.
    /// `("bluff_worked", 3, 5)` says that this happened 3 times out of 5, of a million at most.
    fn figures(&self, _state: &Self::State, _seat: Seat) -> Vec<(&'static str, u32, u32)> {
        Vec::new()
    }

    /// What players of this game try to maximise, and so what standings are ranked by.
    fn aim(&self) -> Aim {
        Aim::Wins
    }

    /// The least and the greatest payoff that a seat can get.
    fn payoff_range(&self) -> (f64, f64) {
        (-1.0, 1.0)
    }

    /// Plays to the end with uniformly random moves. `scratch` is working memory. Override it only
    /// to be faster.
    #[inline]
    fn play_randomly(&self, state: &mut Self::State, scratch: &mut Vec<Action>, rng: &mut Rng) {
        loop {
            let action = match self.turn(state) {
                Turn::Over => return,
                Turn::Chance => self.sample_chance(state, rng),
                Turn::Seat(seat) => {
                    scratch.clear();
                    self.legal_actions(&self.view(state, seat), scratch);
                    rng.choose(scratch)
                }
            };
            self.apply(state, action);
        }
    }

    /// Plays a move or a chance outcome, or refuses it and leaves `state` as it was.
    fn play(&self, state: &mut Self::State, action: Action) -> Result<()> {
        if self.turn(state) == Turn::Over {
            return Err(Error::usage("the game is over: no move is left to play"));
        }
        if !branches(self, state).contains(&action) {
            return Err(Error::usage(format!("action {action} is not legal here")));
        }
        self.apply(state, action);
        Ok(())
    }
}

#[inline]
fn outcome_by_payoffs<G: Game>(game: &G, state: &G::State, seat: Seat) -> Outcome {
    let ((least, most), own) = (game.payoff_range(), game.payoff(state, seat));
    if least < 0.0 && most > 0.0 {
        return Outcome::by_sign(own);
    }
    let payoffs = || (0..game.seats()).map(|other| game.payoff(state, other));
    if payoffs().any(|other| other > own) {
        return Outcome::Loss;
    }
    // Partners who all get the greatest prize have won together.
    let has_won = payoffs().any(|other| other < own) || (own == most && most > 0.0);
    if has_won { Outcome::Win } else { Outcome::Draw }
}

/// The greatest gain or loss.
pub(crate) fn greatest_payoff<G: Game>(game: &G) -> f64 {
    let (least, most) = game.payoff_range();
    least.abs().max(most.abs())
}

/// The legal moves or the chance outcomes of `state`, and none at the end of the game.
pub(crate) fn branches<G: Game>(game: &G, state: &G::State) -> Vec<Action> {
    let (mut actions, mut outcomes) = (Vec::new(), Vec::new());
    match game.turn(state) {
        Turn::Chance => game.chance_outcomes(state, &mut outcomes),
        Turn::Seat(seat) => game.legal_actions(&game.view(state, seat), &mut actions),
        Turn::Over => {}
    }
    actions.extend(outcomes.iter().map(|outcome| outcome.0));
    actions
}

/// How a game ended for one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Outcome {
    /// The seat or its team won.
    Win,
    /// Nobody won.
    Draw,
    /// Another seat or team won.
    Loss,
}

impl Outcome {
    #[inline]
    pub(crate) fn by_sign(payoff: f64) -> Self {
        match payoff {
            _ if payoff > 0.0 => Self::Win,
            _ if payoff < 0.0 => Self::Loss,
            _ => Self::Draw,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
        }
    }
}

/// What a game's players try to maximise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// The share of games won, with a draw as half a win.
    Wins,
    /// The mean payoff, as with chips in poker.
    Payoff,
}
