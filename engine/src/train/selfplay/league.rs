//! Who sits at a training table.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::super::config::League;
use crate::agent::Factory;
use crate::base::{error::Result, rng::Rng};
use crate::game::{Game, MAX_SEATS};
use crate::nn::{Archive, Helper, Network};

/// One of the option sets that a run trains on, with the league's opponents built for it.
pub(crate) struct Variant<G: Game> {
    pub game: G,
    pub encoding: String,
    pub helper: Option<Helper<G>>,
    /// Each with its label.
    pub opponents: Vec<(String, Factory<G>)>,
    /// Whether outside code plays. Games are then played to the end, as the bot protocol promises.
    pub external: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::train) enum Occupant {
    Learner,
    /// A second network that learns only to beat the first.
    Exploiter,
    Past(usize),
    Opponent(usize),
}

impl Occupant {
    pub fn learns(self) -> bool {
        matches!(self, Self::Learner | Self::Exploiter)
    }
}

pub(in crate::train) type LineUp = ArrayVec<Occupant, MAX_SEATS>;

pub(super) fn line_up<G: Game>(
    league: &League,
    variant: &Variant<G>,
    past: &PastSelves,
    rng: &mut Rng,
) -> LineUp {
    let seats = variant.game.seats();
    let mut line_up: LineUp = (0..seats).map(|_| Occupant::Learner).collect();
    if rng.chance(league.share) {
        let draw = |rng: &mut Rng| match (past.0.len(), variant.opponents.len()) {
            (0, 0) => Occupant::Learner,
            (kept @ 1.., named) if named == 0 || rng.chance(league.past_share) => {
                Occupant::Past(rng.below(kept))
            }
            (_, named) => Occupant::Opponent(rng.below(named)),
        };
        let learners =
            if rng.chance(league.alone) || seats == 1 { 1 } else { 1 + rng.below(seats - 1) };
        let (mixed, first) = (rng.chance(league.mixed), draw(rng));
        line_up[learners..].fill_with(|| if mixed { draw(rng) } else { first });
    } else if rng.chance(league.exploiter_share) {
        line_up[0] = Occupant::Exploiter;
    }
    rng.shuffle(&mut line_up);
    line_up
}

/// Earlier strategies of the learner, which the league seats as opponents.
#[derive(Default)]
pub(in crate::train) struct PastSelves(pub(super) Vec<Arc<Network>>);

impl PastSelves {
    /// Keeps `network`, in place of a random one once `most` are kept.
    pub fn keep(&mut self, network: Arc<Network>, most: usize, rng: &mut Rng) {
        if self.0.len() < most { self.0.push(network) } else { self.0[rng.below(most)] = network }
    }

    pub fn save(&self, archive: &mut Archive) {
        archive.set("past", self.0.len());
        for (index, network) in self.0.iter().enumerate() {
            archive.put_network(&format!("past.{index}"), network);
        }
    }

    pub fn load(archive: &mut Archive) -> Result<Self> {
        let kept = 0..archive.get::<usize>("past")?;
        let networks =
            kept.map(|index| archive.take_network(&format!("past.{index}")).map(Arc::new));
        networks.collect::<Result<_>>().map(Self)
    }
}
