//! The games that come with Parlor.

use super::{Kit, Registry};
use crate::base::error::Result;
use crate::game::Game;
use crate::games::{alchemize, coyote, dominoes, kuhn, leduc, rps, werewolf};
use crate::lobby::Lobby;

/// A game that comes with Parlor.
pub trait BuiltIn: Game {
    /// The game with these options, written as on the command line: `players=4,lives=2`.
    fn open(options: &str) -> Result<Lobby<Self>>;
}

macro_rules! built_in {
    ($($game:ty: $presets:ident,)*) => {
        $(impl Kit<$game> {
            /// The game with all its agents and abilities, to which more agents can be added.
            #[inline]
            pub fn built_in() -> Self {
                let kit = Self::listed().with_networks();
                #[cfg(feature = "train")]
                let kit = kit.with_presets(super::presets::$presets);
                kit
            }
        }

        impl BuiltIn for $game {
            fn open(options: &str) -> Result<Lobby<Self>> {
                Kit::<Self>::built_in().open(options)
            }
        })*

        impl Registry {
            /// A registry of the games that come with Parlor.
            // Without the command line, only a program that calls this should pay to compile it.
            #[cfg_attr(not(feature = "cli"), inline)]
            pub fn built_in() -> Self {
                Self::new()$(.game(Kit::<$game>::built_in()))*
            }
        }
    };
}

// Each game names its training presets.
built_in! {
    coyote::Coyote: COYOTE,
    dominoes::Dominoes: DOMINOES,
    werewolf::Werewolf: WEREWOLF,
    rps::Rps: RPS,
    alchemize::Alchemize: ALCHEMIZE,
    kuhn::Kuhn: POKER,
    leduc::Leduc: POKER,
}
