//! From names to games and agents.

mod built_in;
mod opened;
pub(crate) mod presets;
mod training;

pub use built_in::{BuiltIn, Lobby};
pub(crate) use opened::{NamedAgent, Opened};

use crate::agent::Listed;
use crate::base::error::{Error, Result};
use crate::base::{spec::Spec, suggest};
use crate::game::{Game, Presentable, Protocol};
use crate::games::{alchemize, coyote, dominoes, kuhn, leduc, rps, werewolf};
use crate::nn::Trainable;

/// What every game in the registry can do.
pub(crate) trait Hosted: Listed + Protocol + Presentable {}

impl<G: Listed + Protocol + Presentable> Hosted for G {}

/// Work that is generic over the game. [`dispatch`] picks the concrete game once.
pub(crate) trait Visitor {
    type Output;

    fn visit<G: Hosted>(self, opened: Opened<G>) -> Result<Self::Output>;
}

/// As [`Visitor`], for a game that networks can learn.
pub(crate) trait TrainingVisitor {
    type Output;

    fn visit<G: Hosted + Trainable>(self, opened: Opened<G>) -> Result<Self::Output>;
}

macro_rules! registry {
    ($($game:ty $(: $presets:expr)?,)*) => {
        /// The names of all games.
        pub(crate) const GAMES: &[&str] = &[$(<$game>::NAME),*];

        $(impl BuiltIn for $game {
            fn open(options: &str) -> Result<Lobby<Self>> {
                Ok(built_in::lobby(Opened::new(options)?$(.with_networks($presets))?))
            }
        })*

        /// Opens the game that `text` names (`NAME[:key=value,...]`) and hands it to `visitor`.
        pub(crate) fn dispatch<V: Visitor>(text: &str, visitor: V) -> Result<V::Output> {
            let spec = Spec::plain(text);
            $(if spec.name == <$game>::NAME {
                return visitor.visit(Opened::<$game>::new(spec.argument)?$(.with_networks($presets))?);
            })*
            Err(suggest::unknown("game", spec.name, GAMES))
        }

        /// As [`dispatch`], for the games that have training presets.
        pub(crate) fn dispatch_trainable<V: TrainingVisitor>(text: &str, visitor: V) -> Result<V::Output> {
            let spec = Spec::plain(text);
            let mut trainable = Vec::new();
            $($(trainable.extend([<$game>::NAME]);
            if spec.name == <$game>::NAME {
                return visitor.visit(Opened::<$game>::new(spec.argument)?.with_networks($presets));
            })?)*
            Err(if GAMES.contains(&spec.name) {
                let (name, trainable) = (spec.name, trainable.join(", "));
                Error::usage(format!("no network can be trained for {name}: choose from {trainable}"))
            } else {
                suggest::unknown("game", spec.name, GAMES)
            })
        }
    };
}

registry! {
    coyote::Coyote: presets::COYOTE,
    dominoes::Dominoes: presets::DOMINOES,
    werewolf::Werewolf: presets::WEREWOLF,
    rps::Rps,
    alchemize::Alchemize,
    kuhn::Kuhn: presets::POKER,
    leduc::Leduc: presets::POKER,
}
