//! What the tests of every game share.

mod conformance;
mod encodings;

pub use conformance::{Conformance, check_protocol, check_sampled_states};
pub use encodings::{check_encodings, distinct_encodings, encoder};

use parlor::search::{Moves, Tree};
use parlor::{Action, Agent, BuiltIn, Game, Match, Outcome, Presentable, Rng, Turn, derive_seed};

/// The game with these options (`key=value,...`).
pub fn open<G: BuiltIn>(options: &str) -> G {
    G::open(options).unwrap().game()
}

/// The agent that `text` names.
pub fn agent<G: BuiltIn>(game: &G, text: &str) -> Box<dyn Agent<G>> {
    try_agent(game, text).unwrap()
}

pub fn try_agent<G: BuiltIn>(game: &G, text: &str) -> parlor::Result<Box<dyn Agent<G>>> {
    Ok(G::kit().fixed(game.clone()).open("")?.agent(text)?())
}

/// Plays one game with checked moves, and calls `watch` before each move and chance outcome.
pub fn play_out<G: Game>(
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
pub fn wins_and_draws<G: BuiltIn>(game: &G, hero: &str, others: &str, games: u64) -> (f64, f64) {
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
pub fn playthrough<G: BuiltIn + Presentable>(game: &G, names: &[&str], seed: u64) -> String {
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

/// The minimax value with no pruning, which every faster search must equal.
pub fn negamax<T: Tree>(tree: &T, node: &T::Node, depth: u8) -> i32 {
    if depth == 0 || tree.is_over(node) {
        return tree.evaluate(node);
    }
    let mut moves = Moves::new();
    tree.moves(node, &mut moves);
    moves.iter().map(|&action| -negamax(tree, &tree.child(node, action), depth - 1)).max().unwrap()
}
