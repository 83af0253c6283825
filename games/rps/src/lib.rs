//! Rock-paper-scissors with bluffs.
//!
//! Each round the announcer names a throw, truthfully or not. Then both throw at once, and the
//! winner scores a point. The game ends at `target` points or after `rounds` rounds, and the payoff
//! is the difference in points. A bluff works when the opponent makes the throw that beats the
//! announced one.
//!
//! Options: `announcer=first` (or `both`, at once, or `none`), `target=10` (0 for no target),
//! `rounds=1000`. The classic repeated game is `rps:announcer=none,target=0`.

mod agents;
mod encoding;
mod history;
mod present;
mod protocol;
mod rules;
#[cfg(test)]
mod tests;
mod throw;
mod view;

pub use rules::State;
pub use throw::Throw;
pub use view::View;

use parlor::{BuiltIn, Kit, Options, Result};

const MAX_ROUNDS: u32 = 100_000;

/// The game of rock-paper-scissors with bluffs, with its options.
#[derive(Clone, Debug)]
pub struct Rps {
    /// How many seats announce, from the first.
    announcers: usize,
    target: u32,
    rounds: u32,
}

impl BuiltIn for Rps {
    fn kit() -> Kit<Self> {
        let kit = Kit::with_options(Self::from_options)
            .summary("repeated rock-paper-scissors, with announcements that may lie")
            .screen()
            .protocol()
            .page(include_str!("../page/rps.js"), include_str!("../page/rps.css"))
            .trainable()
            .preset("rps", include_str!("../configs/rps.toml"))
            .default_preset("rps")
            .without_solver();
        agents::add_to(kit)
    }
}

impl Rps {
    fn from_options(options: &mut Options) -> Result<Self> {
        let who = [("first", 1), ("both", 2), ("none", 0)];
        Ok(Self {
            announcers: options.choice("announcer", "first", &who, "who names a throw")?,
            target: options.number("target", 10, 0..=MAX_ROUNDS, "points to win, or 0 for none")?,
            rounds: options.number("rounds", 1000, 1..=MAX_ROUNDS, "the most rounds")?,
        })
    }
}
