//! The encoding `by-seat`: a game's features, and whose they are. OpenSpiel's tensors often leave
//! that out, as in `connect_four`, where a network could then not tell whose turn it is.

use std::sync::Arc;

use parlor::{Action, Encoder, Encoding, Game};

use super::{Rules, Sight};

/// Up to this many inputs in all, each seat has its own. A network then need not learn to read
/// them one way for one seat and another way for the next.
const MOST_INPUTS: usize = 1024;

struct BySeat {
    features: Box<dyn Encoder<Rules>>,
    seats: usize,
    blocks: usize,
}

pub fn build(game: &Rules) -> Result<Box<dyn Encoder<Rules>>, String> {
    let (features, seats) = ((Encoding::FEATURES.build)(game)?, game.seats());
    let blocks = if seats * features.inputs() <= MOST_INPUTS { seats } else { 1 };
    Ok(Box::new(BySeat { features, seats, blocks }))
}

impl Encoder<Rules> for BySeat {
    fn inputs(&self) -> usize {
        self.seats + self.blocks * self.features.inputs()
    }

    fn outputs(&self) -> usize {
        self.features.outputs()
    }

    fn encode(
        &mut self,
        game: &Rules,
        view: &Arc<Sight>,
        legal: &[Action],
        features: &mut [f32],
        moves: &mut [Option<Action>],
    ) {
        let (seats, blocks) = features.split_at_mut(self.seats);
        let width = self.features.inputs();
        seats[view.seat] = 1.0;
        let block = &mut blocks[view.seat % self.blocks * width..][..width];
        self.features.encode(game, view, legal, block, moves);
    }
}
