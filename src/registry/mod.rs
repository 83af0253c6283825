//! From names to games and agents.

mod opened;

pub(crate) use opened::{NamedAgent, Opened};

use crate::agent::Listed;
use crate::base::error::Result;
use crate::base::{spec::Spec, suggest};
use crate::game::{Presentable, Protocol};
use crate::games::{alchemize, coyote, dominoes, kuhn, leduc, rps, werewolf};

/// What every game in the registry can do.
pub(crate) trait Hosted: Listed + Protocol + Presentable {}

impl<G: Listed + Protocol + Presentable> Hosted for G {}

/// Work that is generic over the game. [`dispatch`] picks the concrete game once.
pub(crate) trait Visitor {
    type Output;

    fn visit<G: Hosted>(self, opened: Opened<G>) -> Result<Self::Output>;
}

macro_rules! registry {
    ($($game:ty,)*) => {
        /// The names of all games.
        pub(crate) const GAMES: &[&str] = &[$(<$game as crate::game::Game>::NAME),*];

        /// Opens the game that `text` names (`NAME[:key=value,...]`) and hands it to `visitor`.
        pub(crate) fn dispatch<V: Visitor>(text: &str, visitor: V) -> Result<V::Output> {
            let spec = Spec::plain(text);
            $(if spec.name == <$game as crate::game::Game>::NAME {
                return visitor.visit(Opened::<$game>::new(spec.argument)?);
            })*
            Err(suggest::unknown("game", spec.name, GAMES))
        }
    };
}

registry! {
    coyote::Coyote,
    dominoes::Dominoes,
    werewolf::Werewolf,
    rps::Rps,
    alchemize::Alchemize,
    kuhn::Kuhn,
    leduc::Leduc,
}
