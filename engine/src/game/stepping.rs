//! One game in progress, a step at a time.

use super::{Action, Dealer, Game, MAX_SEATS, Seat, Turn, faults};
use crate::base::error::{Error, Result};
use crate::base::settings::check_range;

/// One game in progress. It says who must move, and takes only a legal move.
///
/// The caller drives it, so it can wait as long as it likes for an agent, a click or a batch.
/// Tournaments, self-play and play with people all run on it.
///
/// ```
/// use parlor::{Game, Match, games::kuhn::Kuhn};
///
/// let mut hand = Match::new(Kuhn::default(), 7)?;
/// while let Some(_seat) = hand.advance()? {
///     assert!(hand.play(9).is_err());
///     hand.play(hand.legal()[0])?;
/// }
/// assert_eq!(hand.payoff(0) + hand.payoff(1), 0.0);
/// # Ok::<(), parlor::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match<G: Game> {
    game: G,
    state: G::State,
    dealer: Dealer,
    turn: Turn,
    /// The view of the seat to move.
    view: Option<G::View>,
    legal: Vec<Action>,
    moves: u64,
    max_moves: u64,
    has_begun: bool,
}

/// Compares every move: for so short a list, that is quicker than a branch that cannot be predicted.
#[inline]
fn is_among(action: Action, legal: &[Action]) -> bool {
    legal.iter().fold(false, |found, &open| found | (open == action))
}

impl<G: Game> Match<G> {
    /// A new game. Two matches with the same `seed` get the same deals.
    pub fn new(game: G, seed: u64) -> Result<Self> {
        check_range("seats", game.seats(), 1..=MAX_SEATS)?;
        let mut new = Self {
            state: game.start(),
            dealer: Dealer::new(seed),
            turn: Turn::Over,
            view: None,
            legal: Vec::new(),
            moves: 0,
            max_moves: game.max_moves(),
            has_begun: false,
            game,
        };
        new.look()?;
        Ok(new)
    }

    /// Begins another game, as [`Match::new`] would, in the same memory.
    #[inline]
    pub fn restart(&mut self, seed: u64) -> Result<()> {
        (self.state, self.dealer, self.moves) = (self.game.start(), Dealer::new(seed), 0);
        self.has_begun = false;
        self.look()
    }

    /// The rules.
    #[inline]
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The whole state, hidden parts included. Never hand it to an agent.
    #[inline]
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// Who acts next.
    #[inline]
    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// What the seat to move knows, or `None` if no seat is to move.
    #[inline]
    pub fn view(&self) -> Option<&G::View> {
        self.view.as_ref()
    }

    /// The moves open to the seat to move, or none if no seat is to move.
    #[inline]
    pub fn legal(&self) -> &[Action] {
        &self.legal
    }

    /// What `seat` gets, once the game is over.
    #[inline]
    pub fn payoff(&self, seat: Seat) -> f64 {
        self.game.payoff(&self.state, seat)
    }

    /// Plays a legal move or a listed chance outcome. Anything else is refused with
    /// [`Error::Usage`], and changes nothing. [`Error::Failure`] means that the rules are broken.
    #[inline]
    pub fn play(&mut self, action: Action) -> Result<()> {
        let is_allowed = match self.turn {
            Turn::Seat(_) => is_among(action, &self.legal),
            Turn::Chance => self.can_happen(action),
            Turn::Over => return Err(Error::usage("the game is over: no move is left to play")),
        };
        if !is_allowed {
            return Err(Error::usage(format!("action {action} is not legal here")));
        }
        self.apply(action)
    }

    /// Draws the outcome of a chance turn, to be shown before it is given to [`Match::play`].
    #[inline]
    pub fn draw(&mut self) -> Result<Action> {
        if self.turn != Turn::Chance {
            return Err(Error::usage("there is nothing to draw: it is not chance's turn"));
        }
        match self.dealer.draw(&self.game, &self.state) {
            faults::NO_OUTCOME if !self.can_happen(faults::NO_OUTCOME) => {
                Err(faults::no_chance(&self.game, &self.state))
            }
            outcome => Ok(outcome),
        }
    }

    /// Draws the outcome of a chance turn, plays it, and returns it.
    #[inline]
    pub fn deal(&mut self) -> Result<Action> {
        let outcome = self.draw()?;
        self.apply(outcome).map(|()| outcome)
    }

    /// Deals until a seat is to move, and returns that seat, or `None` at the end of the game.
    #[inline]
    pub fn advance(&mut self) -> Result<Option<Seat>> {
        loop {
            match self.turn {
                Turn::Chance => drop(self.deal()?),
                Turn::Seat(seat) => return Ok(Some(seat)),
                Turn::Over => return Ok(None),
            }
        }
    }

    /// Whether the opening deal is over.
    pub(crate) fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Allows at least this many moves and chance outcomes, whatever [`Game::max_moves`] says.
    pub(crate) fn allow_moves(&mut self, moves: u64) {
        self.max_moves = self.max_moves.max(moves);
    }

    fn can_happen(&self, action: Action) -> bool {
        let mut outcomes = Vec::new();
        self.game.chance_outcomes(&self.state, &mut outcomes);
        outcomes.iter().any(|&(outcome, weight)| outcome == action && weight > 0)
    }

    #[inline(always)]
    fn apply(&mut self, action: Action) -> Result<()> {
        // A view may share the state's history, which the move would then have to copy.
        self.view = None;
        self.game.apply(&mut self.state, action);
        self.moves += 1;
        self.look()
    }

    /// Finds out whose turn it is, and what they may do.
    #[inline(always)]
    fn look(&mut self) -> Result<()> {
        self.legal.clear();
        self.view = None;
        self.turn = self.game.turn(&self.state);
        if self.turn != Turn::Over && self.moves >= self.max_moves {
            return Err(faults::never_ends(&self.game, self.max_moves));
        }
        if let Turn::Seat(seat) = self.turn {
            if seat >= self.game.seats() {
                return Err(faults::no_such_seat(&self.game, seat));
            }
            self.has_begun = true;
            let view = self.view.insert(self.game.view(&self.state, seat));
            self.game.legal_actions(view, &mut self.legal);
            if self.legal.is_empty() {
                return Err(faults::no_legal_move(&self.game, view));
            }
        }
        Ok(())
    }
}
