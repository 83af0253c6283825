//! A user's game of two in which nothing is hidden, as a tree for the `search` learner.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::features::{Features, checked_features};
use crate::base::{error::Error, job::Job};
use crate::game::{Action, Match, Outcome, Seat, Turn, faults};
use crate::search::learned::Searchable;
use crate::search::{MAX_ACTIONS, Moves, Transposing, Tree, WIN};

/// The search lets the seats take turns, so this is one seat's move while the other moves again.
const WAIT: Action = MAX_ACTIONS as Action - 1;

/// Whether the game says that its views show everything, and the search has room for its moves.
pub(super) fn is_open<G: Features>(game: &G) -> bool {
    let first_state = || {
        let mut opening = Match::new(game.clone(), 0).ok()?;
        opening.advance().ok()?;
        game.state_in(opening.view()?)
    };
    game.seats() == 2 && game.action_count() <= usize::from(WAIT) && first_state().is_some()
}

#[derive(Clone)]
pub(crate) struct Node<State> {
    state: State,
    /// Whose turn the search takes it to be.
    seat: Seat,
}

struct Rules<'a, G>(&'a G);

impl<G: Features> Tree for Rules<'_, G> {
    type Node = Node<G::State>;

    fn is_over(&self, node: &Self::Node) -> bool {
        !matches!(self.0.turn(&node.state), Turn::Seat(_))
    }

    fn moves(&self, node: &Self::Node, moves: &mut Moves) {
        let game = self.0;
        if !game.is_waiting(node) {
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
}

impl<G: Features> Transposing for Rules<'_, G> {
    fn key(&self, node: &Self::Node) -> u64 {
        let mut hasher = DefaultHasher::new();
        let view = self.0.view(&node.state, node.seat);
        (view, node.seat, self.0.is_waiting(node)).hash(&mut hasher);
        hasher.finish()
    }
}

impl<G: Features> Searchable for G {
    const ENCODING: &'static str = "features-value";
    type Node = Node<G::State>;

    fn inputs(&self) -> usize {
        self.feature_count()
    }

    fn tree(&self) -> impl Transposing<Node = Self::Node> {
        Rules(self)
    }

    fn node(&self, view: &G::View) -> Self::Node {
        let state = self.state_in(view).unwrap_or_else(|| {
            let fault = format!("state_in gives no state for {}", faults::brief(view));
            Job::current().fail(faults::broken(
                self,
                fault,
                "give one for every view, or for none",
            ));
            // The job stops, but until it has, there must be something to search.
            self.start()
        });
        Node { seat: usize::from(self.turn(&state) == Turn::Seat(1)), state }
    }

    fn is_waiting(&self, node: &Self::Node) -> bool {
        self.turn(&node.state) != Turn::Seat(node.seat)
    }

    fn describe(&self, node: &Self::Node, features: &mut [f32]) {
        let view = self.view(&node.state, node.seat ^ usize::from(self.is_waiting(node)));
        let mut described = Vec::with_capacity(features.len());
        match checked_features(self, &view, &[], &mut described) {
            Ok(()) => features.copy_from_slice(&described),
            Err(fault) => Job::current().fail(fault),
        }
    }
}
