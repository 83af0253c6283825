//! A helper: rules that narrow the moves among which a network chooses, in training and in play.

use std::sync::Arc;

use super::{Decision, Encoder, Features, Network, PolicyRule, Position};
use crate::agent::{Agent, Factory, Forfeit, copies};
use crate::base::error::{Error, Result};
use crate::base::job::Job;
use crate::base::options::{Declared, Options};
use crate::base::rng::Rng;
use crate::game::{Action, Game, Seat, faults};

/// From a view, its legal moves and a seed, the moves that a network may choose among: at least one.
///
/// The seed is the seat's own, and stays the same through a game. Draw any guess from it, and keep
/// nothing between calls, because training takes moves back.
pub type Helper<G> = Arc<dyn Fn(&<G as Game>::View, &[Action], u64) -> Vec<Action> + Send + Sync>;

/// The helper of `game` with these options (`key=value,...`), and all its options.
pub(crate) fn helper<G: Features>(game: &G, options: &str) -> Result<(Helper<G>, Vec<Declared>)> {
    let none = || Error::usage(format!("{} has none: train with helper = false", game.name()));
    Options::build(options, |options| game.helper(options)?.ok_or_else(none))
        .map_err(|error| error.within("helper"))
}

/// The agent that draws uniformly among the moves that the helper with these `options` leaves open.
pub(crate) fn helper_alone<G: Features>(game: &G, options: &str) -> Result<Factory<G>> {
    Ok(copies(Alone { helper: helper(game, options)?.0, seed: 0 }))
}

#[derive(Clone)]
struct Alone<G: Game> {
    helper: Helper<G>,
    seed: u64,
}

impl<G: Game> Agent<G> for Alone<G> {
    fn start(&mut self, _: Seat, seed: u64) -> Result<(), Forfeit> {
        self.seed = seed;
        Ok(())
    }

    fn act(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        Ok(rng.choose(&open_moves(&self.helper, Position { game, view, legal }, self.seed)))
    }
}

fn open_moves<G: Game>(helper: &Helper<G>, position: Position<'_, G>, seed: u64) -> Vec<Action> {
    let Position { game, view, legal } = position;
    let open = helper(view, legal, seed);
    if !open.is_empty() && open.iter().all(|action| legal.contains(action)) {
        return open;
    }
    let fault = format!("the helper leaves {open:?} open in {}", faults::brief(view));
    Job::current().fail(faults::broken(game, fault, "give one or more of the legal moves"));
    // The job stops, but until it has, there must be a move to play.
    legal.to_vec()
}

impl Decision {
    /// As [`Decision::decide`], among the moves that `helper` leaves open to the seat of this `seed`.
    pub fn decide_helped<G: Game>(
        &mut self,
        encoder: &mut dyn Encoder<G>,
        network: &Network,
        rule: PolicyRule,
        position: Position<'_, G>,
        (helper, seed): (&Helper<G>, u64),
    ) {
        let (game, view) = (position.game, position.view);
        let open = open_moves(helper, position, seed);
        self.encode(encoder, network, Position { game, view, legal: &open });
        for output in &mut self.moves {
            *output = output.filter(|action| open.contains(action));
        }
        // The helper has the last word, even on a move that the encoding has no output for.
        if self.open().next().is_none() {
            self.moves[0] = Some(open[0]);
        }
        self.weigh(network, rule);
    }
}
