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

/// A move is public if no other move ever changed a seat's view in the same way. The same goes for
/// who made it.
#[derive(Default)]
pub(crate) struct Disclosure {
    tries: HashMap<Action, usize>,
    secret: HashSet<Action>,
    anonymous: HashSet<Action>,
    /// The fields that held the seat to move in every view.
    mover_fields: Option<HashSet<String>>,
    /// For a seat and a change of its view: the mover and the move that first made it.
    causes: HashMap<(Seat, String), (Seat, Action)>,
}

impl Disclosure {
    pub fn find<G: Game>(game: &G, fields: Fields<G>) -> Self {
        let (mut found, mut rng, mut state) = (Self::default(), Rng::new(0), game.start());
        let mut tries = 0;
        while tries < TRIES {
            let mut actions = branches(game, &state);
            rng.shuffle(&mut actions);
            actions.truncate(SIBLINGS);
            tries += 1;
            if let Turn::Seat(mover) = game.turn(&state) {
                tries += actions.len();
                found.try_moves(game, fields, &state, mover, &actions);
            }
            match actions.first() {
                Some(&action) => game.apply(&mut state, action),
                None => state = game.start(),
            }
        }
        Self { causes: HashMap::new(), ..found }
    }

    pub fn shows_move(&self, action: Action) -> bool {
        self.is_known(action) && !self.secret.contains(&action)
    }

    pub fn shows_mover(&self, action: Action) -> bool {
        self.mover_fields.as_ref().is_some_and(|fields| !fields.is_empty())
            || self.is_known(action) && !self.anonymous.contains(&action)
    }

    fn is_known(&self, action: Action) -> bool {
        self.tries.get(&action).is_some_and(|&tries| tries >= LEAST_TRIES)
    }

    fn try_moves<G: Game>(
        &mut self,
        game: &G,
        fields: Fields<G>,
        state: &G::State,
        mover: Seat,
        actions: &[Action],
    ) {
        let others = (0..game.seats()).filter(|&seat| seat != mover);
        let views: Vec<_> = others.map(|seat| (seat, fields(game, state, seat))).collect();
        for (_, view) in &views {
            let keys = || view.as_object().into_iter().flat_map(|it| it.keys().cloned()).collect();
            self.mover_fields.get_or_insert_with(keys).retain(|key| view[key] == mover);
        }
        for &action in actions {
            let mut after = state.clone();
            game.apply(&mut after, action);
            *self.tries.entry(action).or_default() += 1;
            for (seat, old) in &views {
                let change = json!(layout::differences(old, &fields(game, &after, *seat)));
                let cause = self.causes.entry((*seat, change.to_string()));
                let (other_mover, other) = *cause.or_insert((mover, action));
                if other != action {
                    self.secret.extend([action, other]);
                }
                if other_mover != mover {
                    self.anonymous.extend([action, other]);
                }
            }
        }
    }
}
