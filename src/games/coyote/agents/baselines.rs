//! `margin` and `counter`: both open with 1 and raise by 1, and differ in when they call.

use super::super::{CALL, Coyote, View};
use crate::agent::{Agent, Forfeit, Policy};
use crate::base::rng::Rng;
use crate::game::Action;

#[derive(Clone, Copy, Debug)]
pub(super) enum Stepper {
    /// Calls a bid that is at least 5 above the visible total.
    Margin,
    /// Calls when P(total >= bid) < P(total <= bid).
    Counter,
}

impl Stepper {
    #[inline]
    fn choose(self, game: &Coyote, view: &View) -> Action {
        let last = view.last_bid();
        let doubts = || match self {
            Self::Margin => last as i16 >= view.visible_total() + 5,
            Self::Counter => view.odds(game).doubts(last),
        };
        if last > 0 && (last == game.max_bid || doubts()) { CALL } else { last + 1 }
    }
}

impl Agent<Coyote> for Stepper {
    fn act(
        &mut self,
        game: &Coyote,
        view: &View,
        _: &[Action],
        _: &mut Rng,
    ) -> Result<Action, Forfeit> {
        Ok(self.choose(game, view))
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<Coyote>> {
        Some(self)
    }
}

impl Policy<Coyote> for Stepper {
    fn probabilities(
        &mut self,
        game: &Coyote,
        view: &View,
        legal: &[Action],
        probabilities: &mut [f64],
    ) {
        super::certainly(self.choose(game, view), legal, probabilities);
    }
}
