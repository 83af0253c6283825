//! A user's game of two in which nothing is hidden, as a tree for the `search` learner.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{MAX_ACTIONS, Moves, Tree, ValueSearch, WIN};
use crate::base::{error::Error, job::Job};
use crate::game::{Action, Match, Outcome, Seat, Turn, faults};
use crate::nn::{Features, plain_encoding::checked_features};

/// The search lets the seats take turns, so this is one seat's move while the other moves again.
const WAIT: Action = MAX_ACTIONS as Action - 1;

/// The search, if the game says that its views show everything, and there is room for its moves.
pub(crate) fn value_search<G: Features>(game: &G) -> Option<ValueSearch<G>> {
    let first_state = || {
        let mut opening = Match::new(game.clone(), 0).ok()?;
        opening.advance().ok()?;
        game.state_in(opening.view()?)
    };
    let is_open =
        game.seats() == 2 && game.action_count() <= usize::from(WAIT) && first_state().is_some();
    let (inputs, rules) = (game.feature_count(), Rules(game.clone()));
    is_open.then(|| ValueSearch::new("features-value", inputs, rules, Rules::root, Rules::describe))
}

#[derive(Clone)]
struct Node<State> {
    state: State,
    /// Whose turn the search takes it to be.
    seat: Seat,
}

struct Rules<G>(G);

impl<G: Features> Tree for Rules<G> {
    type Node = Node<G::State>;

    fn is_over(&self, node: &Self::Node) -> bool {
        !matches!(self.0.turn(&node.state), Turn::Seat(_))
    }

    fn moves(&self, node: &Self::Node, moves: &mut Moves) {
        let game = &self.0;
        if !self.is_waiting(node) {
            let (view, mut legal) = (game.view(&node.state, node.seat), Vec::new());
            game.legal_actions(&view, &mut legal);
            moves.extend(legal.into_iter().filter(|&action| action < WAIT).take(MAX_ACTIONS));
            if moves.is_empty() {
                Job::current().fail(faults::no_legal_move(game, &view));
            }
        }
        if moves.is_empty() {
            moves.push(WAIT);
        }
    }

    fn child(&self, node: &Self::Node, action: Action) -> Self::Node {
        let mut state = node.state.clone();
        if action != WAIT {
            self.0.apply(&mut state, action);
        }
        Node { state, seat: 1 - node.seat }
    }

    fn evaluate(&self, node: &Self::Node) -> i32 {
        if self.0.turn(&node.state) == Turn::Chance {
            Job::current().fail(Error::usage(format!(
                "{} draws by chance after play has begun, which the search learner cannot follow: \
                 set learner to policy-gradient",
                self.0.name()
            )));
            return 0;
        }
        match self.0.outcome(&node.state, node.seat) {
            Outcome::Win => WIN,
            Outcome::Draw => 0,
            Outcome::Loss => -WIN,
        }
    }

    fn key(&self, node: &Self::Node) -> Option<u64> {
        let mut hasher = DefaultHasher::new();
        let view = self.0.view(&node.state, node.seat);
        (view, node.seat, self.is_waiting(node)).hash(&mut hasher);
        Some(hasher.finish())
    }

    fn is_waiting(&self, node: &Self::Node) -> bool {
        self.0.turn(&node.state) != Turn::Seat(node.seat)
    }
}

impl<G: Features> Rules<G> {
    fn root(&self, view: &G::View) -> Node<G::State> {
        let state = self.0.state_in(view).unwrap_or_else(|| {
            let fault = format!("state_in gives no state for {}", faults::brief(view));
            Job::current().fail(faults::broken(
                &self.0,
                fault,
                "give one for every view, or for none",
            ));
            // The job stops, but until it has, there must be something to search.
            self.0.start()
        });
        Node { seat: usize::from(self.0.turn(&state) == Turn::Seat(1)), state }
    }

    fn describe(&self, node: &Node<G::State>, features: &mut [f32]) {
        let view = self.0.view(&node.state, node.seat ^ usize::from(self.is_waiting(node)));
        let mut described = Vec::with_capacity(features.len());
        match checked_features(&self.0, &view, &[], &mut described) {
            Ok(()) => features.copy_from_slice(&described),
            Err(fault) => Job::current().fail(fault),
        }
    }
}
