//! Werewolf: a village hunts the wolves among it, and anyone may lie.
//!
//! Roles are dealt uniformly, and wolves know each other. Each night the first living wolf kills a
//! player who is not a wolf, and each living prophet learns whether one other player is a wolf.
//! Each day everyone says, in seat order, "I am a citizen" or "I am the prophet, and X is (not) a
//! wolf". All then vote at once, or abstain, and the player with most votes leaves; a tie goes by
//! lot. Whoever dies or leaves shows their role. The village wins when no wolf is left, and the
//! wolves win as soon as they are half of the living.
//!
//! Options: `citizens=3`, `wolves=1`, `prophets=1`, `claims=open`. With `claims=trusted` only a
//! prophet can claim to be one, and only to report one of its checks.

mod agents;
mod encoding;
mod knowledge;
mod moves;
mod present;
mod protocol;
mod rules;
mod sample;
mod seats;
#[cfg(test)]
mod tests;
mod view;

pub use rules::State;
pub use view::{Role, View};

use parlor::{BuiltIn, Error, Kit, MAX_SEATS, Options, Result};

/// Someone dies every night, and two players cannot play on.
const MAX_DAYS: usize = MAX_SEATS - 2;

/// The game of werewolf, with its options.
#[derive(Clone, Debug)]
pub struct Werewolf {
    players: usize,
    wolves: usize,
    prophets: usize,
    trusted: bool,
}

impl Werewolf {
    fn dealt(&self, role: Role) -> usize {
        match role {
            Role::Citizen => self.players - self.wolves - self.prophets,
            Role::Wolf => self.wolves,
            Role::Prophet => self.prophets,
        }
    }
}

impl BuiltIn for Werewolf {
    fn kit() -> Kit<Self> {
        let kit = Kit::with_options(Self::from_options)
            .summary("a village hunts the wolves among it, and anyone may lie")
            .screen()
            .protocol()
            .page(include_str!("../page/werewolf.js"), include_str!("../page/werewolf.css"))
            .trainable()
            .preset("werewolf", include_str!("../configs/werewolf.toml"))
            .default_preset("werewolf")
            .without_solver();
        agents::add_to(kit)
    }
}

impl Werewolf {
    fn from_options(options: &mut Options) -> Result<Self> {
        let citizens = options.number("citizens", 3, 0..=MAX_SEATS - 1, "plain villagers")?;
        let wolves = options.number("wolves", 1, 1..=(MAX_SEATS - 1) / 2, "wolves")?;
        let prophets =
            options.number("prophets", 1, 0..=MAX_SEATS - 1, "villagers who check by night")?;
        let claims = [("open", false), ("trusted", true)];
        let trusted = options.choice("claims", "open", &claims, "trusted forbids false claims")?;
        let players = citizens + wolves + prophets;
        if players > MAX_SEATS {
            return Err(Error::usage(format!(
                "citizens, wolves and prophets make {players} players: give at most {MAX_SEATS}"
            )));
        }
        if 2 * wolves >= players {
            return Err(Error::usage(format!(
                "with wolves={wolves} among {players} players the wolves have already won: \
                 give at least {} citizens and prophets together",
                wolves + 1
            )));
        }
        Ok(Self { players, wolves, prophets, trusted })
    }
}
