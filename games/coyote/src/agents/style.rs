//! `style`: rule-based temperaments whose parameters are drawn anew for each game.
//!
//! They widen a training league. The shipped models never trained against `erratic`, `follower` or
//! `trapper`, which therefore measure play against strangers.

use parlor::{Action, Agent, Forfeit, Options, Result, Rng, Seat};

use crate::{CALL, Coyote, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// Calls early, and raises a little.
    Cautious,
    /// Calls late, and raises by more.
    Bold,
    /// Bids straight to near its estimate.
    Jumper,
    /// Now and then bids past its estimate.
    Bluffer,
    /// Sometimes calls or raises for no reason.
    Erratic,
    /// Trusts the last bidder, and copies the size of their raise.
    Follower,
    /// Bids the least amount that it expects the next player to call.
    Trapper,
}

const KINDS: [(&str, Kind); 7] = [
    ("cautious", Kind::Cautious),
    ("bold", Kind::Bold),
    ("jumper", Kind::Jumper),
    ("bluffer", Kind::Bluffer),
    ("erratic", Kind::Erratic),
    ("follower", Kind::Follower),
    ("trapper", Kind::Trapper),
];

const DRAWN: &str = "drawn";

#[derive(Clone, Debug)]
pub(super) struct Style {
    kind: Kind,
    /// Whether its estimate is the median total, rather than the visible total plus 3.
    counts_cards: bool,
    /// How far above its estimate a bid must be for it to call.
    nerve: i16,
    /// How far its estimate strays from turn to turn.
    noise: usize,
    /// Its greatest ordinary raise.
    step: usize,
    /// How far short of its aim a jump lands, or how far past it a bluff does.
    reach: i16,
    /// How often it plays its special move.
    habit: f64,
    fixed: Fixed,
    /// The estimate behind its last move.
    estimated: Option<i16>,
}

/// The parameters that options have set, and that are therefore not drawn.
#[derive(Clone, Copy, Debug)]
struct Fixed {
    nerve: Option<i16>,
    noise: Option<usize>,
    step: Option<usize>,
    reach: Option<i16>,
    habit: Option<f64>,
}

impl Style {
    pub fn from_options(options: &mut Options) -> Result<Self> {
        let kind = options.choice("kind", "cautious", &KINDS, "its temperament")?;
        let fixed = Fixed {
            nerve: options.number_or(
                "nerve",
                DRAWN,
                -100..=100,
                "it calls this far past its estimate",
            )?,
            noise: options.number_or("noise", DRAWN, 0..=100, "how far its estimate strays")?,
            step: options.number_or("raise", DRAWN, 1..=100, "its greatest ordinary raise")?,
            reach: options.number_or("reach", DRAWN, 0..=100, "the size of its special move")?,
            habit: options.number_or("special", DRAWN, 0.0..=1.0, "the chance of that move")?,
        };
        Ok(Self::draw(kind, fixed, 0))
    }

    fn draw(kind: Kind, fixed: Fixed, seed: u64) -> Self {
        let mut rng = Rng::stream(seed, &[kind as u64]);
        let mut between = |low: i16, high: i16| low + rng.below((high - low + 1) as usize) as i16;
        let (nerve, step, habit) = match kind {
            Kind::Cautious => (between(-4, 0), between(1, 3), 0),
            Kind::Bold => (between(2, 8), between(1, 6), 0),
            Kind::Jumper | Kind::Trapper => (between(-1, 3), between(1, 2), between(50, 100)),
            Kind::Bluffer => (between(-1, 3), between(1, 4), between(10, 40)),
            Kind::Erratic => (between(-2, 4), between(1, 8), between(5, 20)),
            Kind::Follower => (between(-1, 2), 1, between(30, 70)),
        };
        Self {
            kind,
            counts_cards: between(0, 1) == 1,
            nerve: fixed.nerve.unwrap_or(nerve),
            noise: fixed.noise.unwrap_or(between(0, 2) as usize),
            step: fixed.step.unwrap_or(step as usize),
            reach: fixed.reach.unwrap_or(between(0, 9)),
            habit: fixed.habit.unwrap_or(f64::from(habit) / 100.0),
            fixed,
            estimated: None,
        }
    }

    fn estimate(&self, game: &Coyote, view: &View, rng: &mut Rng) -> i16 {
        let plain = if self.counts_cards {
            view.odds(game).first_doubt() as i16 - 1
        } else {
            view.visible_total() + 3
        };
        let mut estimate = plain + rng.below(2 * self.noise + 1) as i16 - self.noise as i16;
        if self.kind == Kind::Follower && view.last_bid() > 0 {
            let bidder = view.bidding.last_bidder();
            let their_card = view.visible_total() - view.shared_with(bidder).total();
            let implied = view.last_bid() as i16 + their_card;
            estimate += (f64::from((implied - estimate).max(0)) * self.habit) as i16;
        }
        estimate
    }
}

impl Agent<Coyote> for Style {
    fn start(&mut self, _: Seat, seed: u64) -> Result<(), Forfeit> {
        *self = Self::draw(self.kind, self.fixed, seed);
        Ok(())
    }

    fn act(
        &mut self,
        game: &Coyote,
        view: &View,
        _: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        let (last, estimate) = (view.last_bid() as i16, self.estimate(game, view, rng));
        self.estimated = Some(estimate);
        let special = rng.chance(self.habit);
        let on_a_whim = special && self.kind == Kind::Erratic;
        let calls = if on_a_whim { rng.chance(0.5) } else { last > estimate + self.nerve };
        if last > 0 && (calls || view.last_bid() == game.max_bid) {
            return Ok(CALL);
        }
        let stepped = last + 1 + rng.below(self.step) as i16;
        let bid = match self.kind {
            Kind::Jumper if special => estimate - self.reach,
            Kind::Bluffer if special => estimate + self.reach - 2,
            Kind::Erratic if special => stepped + self.reach,
            Kind::Trapper if special => {
                let next = view.bidding.living.after(view.seat);
                (view.shared_with(next).total() + 4 + self.reach / 2).min(estimate)
            }
            Kind::Follower if last > 0 => {
                let raised = view.bidding.raised_by(view.bidding.last_bidder()) as i16;
                (2 * last - raised).min(estimate)
            }
            _ => stepped.min(estimate + self.nerve),
        };
        Ok(bid.clamp(last + 1, game.max_bid as i16) as Action)
    }

    fn explain(&self) -> Option<String> {
        let estimate = self.estimated?;
        Some(format!("estimates a total of {estimate}, and calls above {}", estimate + self.nerve))
    }
}
