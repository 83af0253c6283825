//! The checks of an agent.

use crate::agent::{Agent, Factory, Forfeit};
use crate::base::error::{Error, Result};
use crate::base::rng::{Rng, derive_seed};
use crate::game::{Action, Game, Match};

/// The games that are played between the two that must be alike.
const OTHER_GAMES: u64 = 6;

/// The same copies play again, so anything that carries over from one game to the next shows.
pub(super) fn check<G: Game>(game: &G, label: &str, make: &Factory<G>) -> Result<()> {
    let mut agents: Vec<_> = (0..game.seats()).map(|_| make()).collect();
    let mut moves = |seed| play(game, &mut agents, seed).map_err(|error| error.within(label));
    let first = moves(0)?;
    (1..=OTHER_GAMES).try_for_each(|seed| moves(seed).map(drop))?;
    if moves(0)? == first {
        return Ok(());
    }
    Err(Error::failure(format!(
        "{label} played the same game in two ways: draw only from the rng that act gets, and forget the last game in start"
    )))
}

fn play<G: Game>(game: &G, agents: &mut [Box<dyn Agent<G>>], seed: u64) -> Result<Vec<Action>> {
    let (mut current, mut rngs, mut moves) =
        (Match::new(game.clone(), seed)?, Vec::new(), Vec::new());
    for (seat, agent) in agents.iter_mut().enumerate() {
        let seed = derive_seed(seed, &[1, seat as u64]);
        agent.start(seat, seed).map_err(Error::failure)?;
        rngs.push(Rng::new(seed));
    }
    while let (Some(seat), Some(view)) = (current.advance()?, current.view()) {
        let action = agents[seat]
            .act(game, view, current.legal(), &mut rngs[seat])
            .map_err(Error::failure)?;
        if !current.legal().contains(&action) {
            return Err(Error::failure(Forfeit::illegal(action)));
        }
        current.play(action)?;
        moves.push(action);
    }
    let payoffs: Vec<f64> = (0..game.seats()).map(|seat| current.payoff(seat)).collect();
    agents.iter_mut().for_each(|agent| agent.end(&payoffs));
    Ok(moves)
}
