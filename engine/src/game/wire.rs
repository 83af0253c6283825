//! How a game's views travel as JSON: by its own [`Protocol`], or else as text.

use std::collections::{HashSet, VecDeque};

use serde_json::{Value, json};

use super::{Game, Protocol, Seat, Turn};
use crate::base::error::{Error, Result};

/// The most states that are tried in looking for one view.
const MAX_STATES: usize = 500_000;

type Parser<G> =
    fn(&G, &Value, Option<&<G as Game>::View>, Option<Seat>) -> Result<<G as Game>::View>;

/// The methods of [`Protocol`], for a game that may not implement it.
#[derive(Clone)]
pub(crate) struct Wire<G: Game> {
    pub to_json: fn(&G, &G::View) -> Value,
    pub information_state: fn(&G, &G::View) -> String,
    from_json: Option<Parser<G>>,
}

impl<G: Game> Wire<G> {
    pub fn own() -> Self
    where
        G: Protocol,
    {
        Self {
            to_json: G::view_to_json,
            information_state: G::information_state,
            from_json: Some(G::view_of_seat),
        }
    }

    /// Sends a view as `{"text": ...}`, with what `Debug` prints.
    pub fn plain() -> Self {
        Self {
            to_json: |_, view| json!({"text": format!("{view:?}")}),
            information_state: |_, view| format!("{view:?}"),
            from_json: None,
        }
    }

    /// A reader for the views that one seat gets in one game, in order.
    pub fn reader(&self) -> ViewReader<G> {
        ViewReader { from_json: self.from_json, previous: None, stages: Vec::new() }
    }
}

pub(crate) struct ViewReader<G: Game> {
    from_json: Option<Parser<G>>,
    previous: Option<G::View>,
    /// For a game with no parser: one for each view that was read.
    stages: Vec<Stage<G>>,
}

/// The search for the states in which the seat has one of its views.
struct Stage<G: Game> {
    text: String,
    /// States that agree with all the earlier views, and are yet to be tried.
    untried: VecDeque<G::State>,
    met: HashSet<String>,
}

impl<G: Game> ViewReader<G> {
    /// The next view of the `seat` that is to move. Few games need the seat.
    pub fn read(&mut self, game: &G, json: &Value, seat: Option<Seat>) -> Result<G::View> {
        let view = match self.from_json {
            Some(parse) => parse(game, json, self.previous.as_ref(), seat)?,
            None => self.find(game, json, seat)?,
        };
        Ok(self.previous.insert(view).clone())
    }

    /// Text cannot be turned back into a view, so this plays through the game until the seat has
    /// seen all the texts so far. It tries the states that agree with most of them first.
    fn find(&mut self, game: &G, json: &Value, seat: Option<Seat>) -> Result<G::View> {
        let text = json["text"].as_str().ok_or_else(|| Error::usage("missing field `text`"))?;
        if self.stages.is_empty() {
            self.stages.push(Stage::from(game.start()));
        }
        let wanted = self.stages.len() - 1;
        text.clone_into(&mut self.stages[wanted].text);
        self.stages.push(Stage { untried: VecDeque::new(), ..Stage::from(game.start()) });
        for _ in 0..MAX_STATES {
            let mut stages = self.stages[..=wanted].iter_mut().enumerate().rev();
            let next = stages.find_map(|(index, stage)| Some((index, stage.untried.pop_front()?)));
            let Some((index, state)) = next else { break };
            let Turn::Seat(mover) = game.turn(&state) else {
                self.stages[index].add_children(game, &state);
                continue;
            };
            let view = game.view(&state, mover);
            let is_own = seat.is_none_or(|seat| seat == mover);
            if is_own && format!("{view:?}") == self.stages[index].text {
                self.stages[index + 1].add_children(game, &state);
                if index == wanted {
                    return Ok(view);
                }
            } else if seat != Some(mover) {
                self.stages[index].add_children(game, &state);
            }
        }
        Err(Error::usage(format!(
            "no such view was found in {MAX_STATES} states of {}: if the game is that large, \
             implement Protocol for it",
            game.name()
        )))
    }
}

impl<G: Game> Stage<G> {
    fn from(state: G::State) -> Self {
        Self { text: String::new(), untried: [state].into(), met: HashSet::new() }
    }

    fn add_children(&mut self, game: &G, state: &G::State) {
        for action in super::branches(game, state) {
            let mut child = state.clone();
            game.apply(&mut child, action);
            if self.met.insert(format!("{child:?}")) {
                self.untried.push_back(child);
            }
        }
    }
}
