//! What the unit tests of every game share.

mod conformance;
mod encodings;

pub(crate) use conformance::{Conformance, check_protocol, check_sampled_states};
pub(crate) use encodings::check_encodings;

use crate::agent::{Agent, Listed, RandomAgent};
use crate::base::options::Options;
use crate::base::rng::{Rng, derive_seed};
use crate::base::spec::Spec;
use crate::game::{Action, Game, Match, Outcome, Presentable, Turn};

/// The agent that `text` names.
pub(crate) fn agent<G: Listed>(game: &G, text: &str) -> Box<dyn Agent<G>> {
    try_agent(game, text).unwrap()
}

pub(crate) fn try_agent<G: Listed>(game: &G, text: &str) -> crate::Result<Box<dyn Agent<G>>> {
    let spec = Spec::plain(text);
    if spec.name == "random" {
        return Ok(Box::new(RandomAgent));
    }
    let kind = G::catalog().agents.into_iter().find(|kind| kind.name == spec.name).unwrap();
    Ok(Options::build(spec.argument, |options| (kind.build)(game, options))?.0())
}

/// Plays one game with checked moves, and calls `watch` before each move and chance outcome.
pub(crate) fn play_out<G: Game>(
    game: &G,
    agents: &mut [Box<dyn Agent<G>>],
    seed: u64,
    mut watch: impl FnMut(&G::State, Action),
) -> G::State {
    let mut rngs = Vec::new();
    for (seat, agent) in agents.iter_mut().enumerate() {
        let seed = derive_seed(seed, &[1, seat as u64]);
        agent.start(seat, seed).unwrap();
        rngs.push(Rng::new(seed));
    }
    let mut played = Match::new(game.clone(), seed).unwrap();
    loop {
        let action = match played.turn() {
            Turn::Over => return played.state().clone(),
            Turn::Chance => played.draw().unwrap(),
            Turn::Seat(seat) => {
                let (view, rng) = (played.view().unwrap(), &mut rngs[seat]);
                agents[seat].act(game, view, played.legal(), rng).unwrap()
            }
        };
        watch(played.state(), action);
        played.play(action).unwrap();
    }
}

/// The shares of `games` that one `hero` wins and draws among copies of `others`, over all seats.
pub(crate) fn wins_and_draws<G: Listed>(
    game: &G,
    hero: &str,
    others: &str,
    games: u64,
) -> (f64, f64) {
    let mut agents = vec![agent(game, hero)];
    agents.extend((1..game.seats()).map(|_| agent(game, others)));
    let (mut wins, mut draws) = (0.0, 0.0);
    for number in 0..games {
        let end = play_out(game, &mut agents, number, |_, _| {});
        match game.outcome(&end, number as usize % game.seats()) {
            Outcome::Win => wins += 1.0,
            Outcome::Draw => draws += 1.0,
            Outcome::Loss => {}
        }
        agents.rotate_right(1);
    }
    (wins / games as f64, draws / games as f64)
}

/// A whole game as a spectator is told it, for golden tests.
pub(crate) fn playthrough<G: Listed + Presentable>(game: &G, names: &[&str], seed: u64) -> String {
    let mut agents: Vec<_> = names.iter().map(|name| agent(game, name)).collect();
    let names: Vec<_> = (0..names.len()).map(|seat| format!("P{seat}")).collect();
    let mut lines = Vec::new();
    let end = play_out(game, &mut agents, seed, |state, action| {
        lines.extend(game.narrate(state, action, None, &names));
    });
    let payoffs: Vec<_> = (0..game.seats()).map(|seat| game.payoff(&end, seat)).collect();
    lines.push(format!("payoffs {payoffs:?}"));
    console::strip_ansi_codes(&lines.join("\n")).into_owned()
}
