//! `persona`: a rule-based player whose every rule is drawn anew for each game.
//!
//! The family is meant to hold something like any bot that a person might write, so that a model
//! which has learned to predict personas can also predict strangers.

use parlor::{Action, Agent, Forfeit, Rng, Seat};

use crate::aims::{Aim, Anchor, FAMILIES, Outlook};
use crate::cards::Card;
use crate::odds::Odds;
use crate::{CALL, Coyote, View};

/// What it makes of the others' bids.
#[derive(Clone, Copy, Debug)]
enum Reading {
    Deaf,
    /// Moves its estimate by this `share` of what the bids suggest for its own card, where bidders
    /// are taken to stay `slack` below the total that they see.
    Trusting {
        share: f32,
        slack: f32,
        only_last: bool,
        only_upwards: bool,
    },
    /// Weighs each card by whether the bids would be safe with it, give or take `spread`.
    Weighing {
        slack: f32,
        spread: f32,
    },
}

/// When it calls.
#[derive(Clone, Copy, Debug)]
enum Doubt {
    Above(Aim),
    /// At a bid that holds with less than this chance.
    Unlikely(f32),
    /// When a call is less risky than the least raise, whose risk counts this much.
    SaferThanRaising(f32),
}

/// How it raises.
#[derive(Clone, Copy, Debug)]
struct Raising {
    aim: Aim,
    /// How often it goes for its aim, rather than taking a step.
    habit: f64,
    /// How far below its aim it may land, by lot.
    scatter: i16,
    /// Its greatest raise.
    limit: i16,
}

#[derive(Clone, Debug)]
pub(super) struct Persona {
    counts_discards: bool,
    reading: Reading,
    doubt: Doubt,
    /// How far its estimate strays from turn to turn.
    noise: i16,
    /// What it adds to its estimate on its last life.
    desperation: i16,
    opening: Raising,
    replying: Raising,
    /// Its greatest ordinary raise.
    step: i16,
    /// How often it bids past its estimate, and how often it calls or raises for no reason.
    bluffs: f64,
    whims: f64,
    /// The median total behind its last move.
    estimated: Option<i16>,
}

fn between(low: i16, high: i16, rng: &mut Rng) -> i16 {
    low + rng.below((high - low + 1) as usize) as i16
}

fn within(low: f32, high: f32, rng: &mut Rng) -> f32 {
    low + (high - low) * rng.unit() as f32
}

impl Reading {
    fn draw(rng: &mut Rng) -> Self {
        let slack = within(-5.0, 3.0, rng);
        match rng.below(4) {
            0 => {
                let (only_last, only_upwards) = (rng.chance(0.5), rng.chance(0.6));
                Self::Trusting { share: within(0.1, 0.7, rng), slack, only_last, only_upwards }
            }
            1 => Self::Weighing { slack, spread: within(1.0, 6.0, rng) },
            _ => Self::Deaf,
        }
    }
}

impl Doubt {
    fn draw(rng: &mut Rng) -> Self {
        let above = |anchor, amount| Self::Above(Aim { anchor, amount });
        match rng.below(10) {
            0 => above(Anchor::Seen, between(-1, 8, rng)),
            1 => above(Anchor::OwnCard, between(0, 7, rng)),
            2 | 3 => above(Anchor::MeanDown, between(-4, 4, rng)),
            4 => above(Anchor::Median, between(-3, 4, rng)),
            5 => above(Anchor::ShareOfMean, between(17, 24, rng)),
            6..=8 => Self::Unlikely(within(0.2, 0.65, rng)),
            _ => Self::SaferThanRaising(within(0.4, 1.2, rng)),
        }
    }
}

impl Raising {
    fn draw(rng: &mut Rng) -> Self {
        let (anchor, amounts) = FAMILIES[rng.below(FAMILIES.len())].clone();
        let amount = match anchor {
            Anchor::Seen | Anchor::OwnCard => 4 - between(0, 8, rng) - rng.choose(&[0, 0, 3, 8]),
            Anchor::MeanDown | Anchor::MeanRounded | Anchor::Median => {
                1 - between(0, 7, rng) - rng.choose(&[0, 0, 2, 7])
            }
            Anchor::Shared => between(-4, 6, rng),
            Anchor::Last => between(2, 5, rng),
            _ => between(*amounts.start().max(&5), *amounts.end(), rng),
        };
        let sometimes = 0.15 + 0.7 * rng.unit();
        Self {
            aim: Aim { anchor, amount },
            habit: rng.choose(&[0.0, sometimes, sometimes, 1.0, 1.0, 1.0, 1.0]),
            scatter: rng.choose(&[0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 6, 10, 255]),
            limit: rng.choose(&[255, 255, 255, 255, 255, 255, 3, 5, 8, 12]),
        }
    }
}

impl Persona {
    pub fn draw(seed: u64) -> Self {
        let rng = &mut Rng::stream(seed, &[0]);
        let replying = Raising::draw(rng);
        Self {
            counts_discards: rng.chance(0.7),
            reading: Reading::draw(rng),
            doubt: Doubt::draw(rng),
            noise: rng.choose(&[0, 0, 0, 0, 0, 1, 1, 2, 3]),
            desperation: rng.choose(&[0, 0, 0, 0, 0, 0, -2, -1, 1]),
            opening: if rng.chance(0.5) { replying } else { Raising::draw(rng) },
            replying,
            step: rng.choose(&[1, 1, 1, 1, 1, 1, 2, 2, 3, 3, 5]),
            bluffs: rng.choose(&[0.0, 0.0, 0.0, 0.0, 0.05, 0.1, 0.2]),
            whims: rng.choose(&[0.0, 0.0, 0.0, 0.0, 0.0, 0.02, 0.08]),
            estimated: None,
        }
    }

    fn odds(&self, game: &Coyote, view: &View) -> Odds {
        let unseen = match self.counts_discards {
            true => view.unseen(game),
            false => View { discards: Default::default(), ..view.clone() }.unseen(game),
        };
        let Reading::Weighing { slack, spread } = self.reading else {
            return Odds::new(view.visible(), &unseen);
        };
        let weight = |own: Card| {
            let safety = |seat| {
                let room = view.shared_with(seat).with(own).total() - bid_of(view, seat);
                0.1 + 0.9 / (1.0 + libm::expf((slack - f32::from(room)) / spread))
            };
            1 + (999.0 * bidders(view).map(safety).product::<f32>()) as i32
        };
        Odds::leaning(view.visible(), &unseen, weight)
    }

    /// What it adds to every estimate of the total at this turn.
    fn shift(&self, view: &View, rng: &mut Rng) -> i16 {
        let mut shift = between(-self.noise, self.noise, rng);
        if view.lives[view.seat] == 1 {
            shift += self.desperation;
        }
        if let Reading::Trusting { share, slack, only_last, only_upwards } = self.reading {
            let heard =
                bidders(view).filter(|&seat| !only_last || seat == view.bidding.last_bidder());
            let hint =
                |seat| f32::from(bid_of(view, seat) - view.shared_with(seat).total()) + slack;
            let hints: Vec<f32> = heard.map(hint).collect();
            let mean = hints.iter().sum::<f32>() / hints.len().max(1) as f32;
            shift += (share * mean.clamp(if only_upwards { 0.0 } else { -8.0 }, 15.0)) as i16;
        }
        shift
    }

    fn doubts(&self, outlook: &Outlook, bid: i16) -> bool {
        let holds = |bid: i16| outlook.odds.holds(bid.max(0) as u16);
        match self.doubt {
            Doubt::Above(aim) => bid > aim.bid(outlook),
            Doubt::Unlikely(chance) => holds(bid) < chance,
            Doubt::SaferThanRaising(weight) => holds(bid) < weight * (1.0 - holds(bid + 1)),
        }
    }
}

fn bid_of(view: &View, seat: Seat) -> i16 {
    view.bidding.latest(seat) as i16
}

/// The others who have bid in this round.
fn bidders(view: &View) -> impl Iterator<Item = Seat> {
    view.bidding.living.others(view.seat).filter(|&seat| bid_of(view, seat) > 0)
}

impl Agent<Coyote> for Persona {
    fn start(&mut self, _: Seat, seed: u64) -> Result<(), Forfeit> {
        *self = Self::draw(seed);
        Ok(())
    }

    fn act(
        &mut self,
        game: &Coyote,
        view: &View,
        _: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        let (odds, shift) = (self.odds(game, view), self.shift(view, rng));
        let outlook = Outlook::new(view, &odds);
        let last = outlook.last;
        self.estimated = Some(outlook.median + shift);
        let calls = match rng.chance(self.whims) {
            true => rng.chance(0.3),
            false => self.doubts(&outlook, last - shift),
        };
        if last > 0 && (calls || view.last_bid() == game.max_bid) {
            return Ok(CALL);
        }
        let Raising { aim, habit, scatter, limit } =
            if last == 0 { self.opening } else { self.replying };
        let target = aim.bid(&outlook) + if aim.anchor == Anchor::Last { 0 } else { shift };
        let bid = if rng.chance(self.bluffs) {
            (outlook.median + between(-1, 4, rng)).max(last + between(1, 3, rng))
        } else if target > last && rng.chance(habit) {
            between((target - scatter).max(last + 1), target, rng).min(last + limit)
        } else {
            (last + between(1, self.step, rng)).min(outlook.median + shift + 1)
        };
        Ok(bid.clamp(last + 1, game.max_bid as i16) as Action)
    }

    fn explain(&self) -> Option<String> {
        Some(format!("estimates a total of {}", self.estimated?))
    }
}
