//! `margin` and `counter`: both raise in fixed steps, and differ in when they call.

use parlor::{Action, Agent, Forfeit, Options, Policy, Result, Rng};

use crate::cards::{Pile, Tally};
use crate::odds::Odds;
use crate::{CALL, Coyote, View};

#[derive(Clone, Debug)]
pub(super) struct Stepper {
    /// It calls a bid that is this far above the visible total. With none, it counts the cards,
    /// and calls when P(total >= bid) < P(total <= bid).
    margin: Option<i16>,
    opening: u16,
    step: u16,
    /// The bid that it last faced, the cards in sight and, if it counts them, the unseen ones.
    faced: Option<(u16, Tally, Pile)>,
}

impl Stepper {
    pub fn margin(options: &mut Options) -> Result<Self> {
        let help = "it calls a bid this far above the visible total";
        let margin = options.number("margin", 5, -255..=255, help)?;
        Ok(Self { margin: Some(margin), ..Self::counter(options)? })
    }

    pub fn counter(options: &mut Options) -> Result<Self> {
        let opening = options.number("opening", 1, 1..=255, "its opening bid")?;
        let step = options.number("raise", 1, 1..=255, "what it raises by")?;
        Ok(Self { margin: None, opening, step, faced: None })
    }

    #[inline]
    fn choose(&mut self, game: &Coyote, view: &View) -> Action {
        let last = view.last_bid();
        if last == 0 {
            self.faced = None;
            return self.opening.min(game.max_bid);
        }
        let visible = view.visible();
        let (doubts, unseen) = match self.margin {
            Some(margin) => (last as i16 >= visible.total() + margin, Pile::default()),
            None => {
                let unseen = view.unseen(game);
                (Odds::new(visible, &unseen).doubts(last), unseen)
            }
        };
        self.faced = Some((last, visible, unseen));
        if doubts || last == game.max_bid { CALL } else { (last + self.step).min(game.max_bid) }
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

    fn explain(&self) -> Option<String> {
        let (bid, visible, unseen) = self.faced?;
        let seen = visible.total();
        Some(match self.margin {
            Some(margin) => format!("sees a total of {seen}, so it calls from {}", seen + margin),
            None => {
                let holds = 100.0 * Odds::new(visible, &unseen).holds(bid);
                format!("sees a total of {seen}, and gives {bid} a {holds:.0}% chance to hold")
            }
        })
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
