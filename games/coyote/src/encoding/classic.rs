//! The published recipe's 317 inputs and 141 outputs, for up to six players.

use parlor::{Action, Encoder};

use crate::cards::KINDS;
use crate::{Coyote, View};

const SEATS: usize = 6;
const BIDS: usize = 140;
const RECENT_BIDS: usize = 10;
const PER_OPPONENT: usize = KINDS + 3;

struct Classic;

pub(super) fn build(game: &Coyote) -> Result<Box<dyn Encoder<Coyote>>, String> {
    if game.players > SEATS || usize::from(game.max_bid) > BIDS {
        return Err(format!(
            "it covers up to {SEATS} players and max_bid={BIDS}: lower them, or train with 'compact'"
        ));
    }
    Ok(Box::new(Classic))
}

impl Encoder<Coyote> for Classic {
    fn inputs(&self) -> usize {
        (SEATS - 1) * PER_OPPONENT + KINDS + 2 + RECENT_BIDS * (SEATS + 1) + BIDS
    }

    fn outputs(&self) -> usize {
        1 + BIDS
    }

    fn input_range(&self) -> (f32, f32) {
        (-1.0, 7.0)
    }

    fn encode(
        &mut self,
        game: &Coyote,
        view: &View,
        legal: &[Action],
        features: &mut [f32],
        moves: &mut [Option<Action>],
    ) {
        let (opponents, rest) = features.split_at_mut((SEATS - 1) * PER_OPPONENT);
        let (own, rest) = rest.split_at_mut(KINDS);
        let (table, rest) = rest.split_at_mut(2);
        let (recent, open_bids) = rest.split_at_mut(RECENT_BIDS * (SEATS + 1));
        let living = view.bidding.living;
        let relative = |seat: usize| (seat + game.players - view.seat) % game.players;

        for seat in living.others(view.seat) {
            let slot = &mut opponents[(relative(seat) - 1) * PER_OPPONENT..];
            if let Some(card) = view.cards[seat] {
                slot[card.index()] = 1.0;
            }
            slot[KINDS] = f32::from(seat == living.after(view.seat));
            slot[KINDS + 1] = f32::from(seat == living.before(view.seat));
            slot[KINDS + 2] = f32::from(view.lives[seat]) / 3.0;
        }
        // The true card would leak, so these inputs hold its distribution.
        let unseen = view.unseen(game);
        for (input, copies) in own.iter_mut().zip(unseen.0) {
            *input = f32::from(copies) / unseen.len() as f32;
        }
        table.copy_from_slice(&[
            f32::from(view.visible_total()) / 100.0,
            f32::from(view.round) / 20.0,
        ]);
        for (age, (seat, bid)) in (0..view.bids().count()).rev().zip(view.bids()) {
            if age < RECENT_BIDS {
                recent[age * (SEATS + 1) + relative(seat)] = 1.0;
                recent[age * (SEATS + 1) + SEATS] = f32::from(bid) / 100.0;
            }
        }
        for &action in legal {
            moves[usize::from(action)] = Some(action);
            if let Some(index) = action.checked_sub(1) {
                open_bids[usize::from(index)] = 1.0;
            }
        }
    }
}

#[test]
fn the_shape_is_the_published_one() {
    assert_eq!((Classic.inputs(), Classic.outputs()), (317, 141));
}
