//! The agents for Alchemize.

#[cfg(test)]
mod fit;
mod learned;
mod minimax;
mod search;
#[cfg(test)]
mod tests;

use parlor::Kit;

use super::Alchemize;
use minimax::{Eval, level};
pub(super) use search::ToWin;

pub(super) fn add_to(kit: Kit<Alchemize>) -> Kit<Alchemize> {
    kit.agent(
        "easy",
        "takes the most crystals, and sometimes slips (minimax:depth=1,eval=crystals,noise=0.15)",
        |game, _| Ok(level(game, 1, Eval::Crystals, 0.15)),
    )
    .agent("medium", "also foresees your reply (minimax:depth=2,eval=crystals)", |game, _| {
        Ok(level(game, 2, Eval::Crystals, 0.0))
    })
    .agent(
        "hard",
        "foresees your reply, and secures its crystals (minimax:depth=2,eval=secured)",
        |game, _| Ok(level(game, 2, Eval::Secured, 0.0)),
    )
    .agent("insane", "looks three moves ahead (minimax:depth=3,eval=secured)", |game, _| {
        Ok(level(game, 3, Eval::Secured, 0.0))
    })
    .agent("minimax", "alpha-beta search to a fixed depth", minimax::build)
    .agent("search", "iterative deepening to a budget, exact in the endgame", search::build)
    .factory(
        "learned",
        "a short search, with the shipped value network that self-play trained",
        learned::build,
    )
    .factory("champion", "learned:nodes=100000", learned::champion)
    .field(&["random", "easy", "medium", "hard", "insane", "search", "learned"])
}
