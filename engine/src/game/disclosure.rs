//! Which moves the other seats can see. The rules do not say, so random games find it out.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use super::{Action, Game, Seat, Turn, branches, layout};
use crate::base::rng::Rng;

/// How many moves and chance outcomes are tried in all, and in one position.
const TRIES: usize = 3000;
const SIBLINGS: usize = 6;
/// A move that was tried less often may only have been lucky not to look like another.
const LEAST_TRIES: usize = 3;

/// A seat's view of a state, in JSON, or null if it has none there.
pub(crate) type Fields<G> = fn(&G, &<G as Game>::State, Seat) -> Value;

/// A move is public if no other move ever changed a seat's view in the same way.
#[derive(Default)]
pub(crate) struct Disclosure {
    /// Whether a seat had one view at the turns of different seats.
    pub hides_turns: bool,
    tries: HashMap<Action, usize>,
    secret: HashSet<Action>,
}

/// What was first seen with a seat's view, and with a change of it.
#[derive(Default)]
struct Seen {
    movers: HashMap<(Seat, String), Seat>,
    moves: HashMap<(Seat, String), Action>,
}

impl Disclosure {
    pub fn find<G: Game>(game: &G, fields: Fields<G>) -> Self {
        let (mut found, mut seen) = (Self::default(), Seen::default());
        let (mut rng, mut state, mut tries) = (Rng::new(0), game.start(), 0);
        while tries < TRIES {
            let mut actions = branches(game, &state);
            rng.shuffle(&mut actions);
            actions.truncate(SIBLINGS);
            tries += 1;
            if let Turn::Seat(mover) = game.turn(&state) {
                tries += actions.len();
                let others = (0..game.seats()).filter(|&seat| seat != mover);
                let views = Vec::from_iter(others.map(|seat| (seat, fields(game, &state, seat))));
                for (seat, view) in &views {
                    let first = seen.movers.entry((*seat, view.to_string())).or_insert(mover);
                    found.hides_turns |= *first != mover;
                }
                for &action in &actions {
                    let mut after = state.clone();
                    game.apply(&mut after, action);
                    found.note(action, &views, |seat| fields(game, &after, seat), &mut seen);
                }
            }
            match actions.first() {
                Some(&action) => game.apply(&mut state, action),
                None => state = game.start(),
            }
        }
        found
    }

    pub fn shows(&self, action: Action) -> bool {
        self.tries.get(&action).is_some_and(|&tries| tries >= LEAST_TRIES)
            && !self.secret.contains(&action)
    }

    fn note(
        &mut self,
        action: Action,
        before: &[(Seat, Value)],
        after: impl Fn(Seat) -> Value,
        seen: &mut Seen,
    ) {
        *self.tries.entry(action).or_default() += 1;
        for (seat, old) in before {
            let change = json!(layout::differences(old, &after(*seat))).to_string();
            let first = *seen.moves.entry((*seat, change)).or_insert(action);
            if first != action {
                self.secret.extend([action, first]);
            }
        }
    }
}
