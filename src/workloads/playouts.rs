//! Games of uniformly random moves, through the [`Game`] trait.

use std::hint::black_box;

use super::Workload;
use crate::base::{error::Result, rng::Rng};
use crate::game::{Action, Game, Turn};
use crate::games::leduc::Leduc;
use crate::registry::{Hosted, Opened, Visitor};

/// Whole games of uniformly random moves, from the deal to every seat's payoff.
pub(super) struct Playouts;

impl Visitor for Playouts {
    type Output = Workload;

    fn visit<G: Hosted>(self, Opened { game, .. }: Opened<G>) -> Result<Workload> {
        const GAMES: u64 = 100;
        let (mut rng, mut legal) = (Rng::new(0), Vec::new());
        Ok(Workload::new(GAMES, move || {
            for _ in 0..GAMES {
                let end = play_out(&game, &mut rng, &mut legal);
                (0..game.seats()).for_each(|seat| _ = black_box(game.payoff(&end, seat)));
            }
        }))
    }
}

#[inline]
fn play_out<G: Game>(game: &G, rng: &mut Rng, legal: &mut Vec<Action>) -> G::State {
    let mut state = game.start();
    loop {
        let action = match game.turn(&state) {
            Turn::Over => return state,
            Turn::Chance => game.sample_chance(&state, rng),
            Turn::Seat(seat) => {
                legal.clear();
                game.legal_actions(&game.view(&state, seat), legal);
                rng.choose(legal)
            }
        };
        game.apply(&mut state, action);
    }
}

/// Random games from each deal of the private cards, as OpenSpiel's rollout evaluator plays them.
pub(super) fn leduc_rollouts() -> Workload {
    let deal = |first, second| {
        let mut state = Leduc.start();
        [first, second].iter().try_for_each(|&card| Leduc.play(&mut state, card)).ok()?;
        Some(state)
    };
    let deals: Vec<_> = (0..36).filter_map(|pair| deal(pair / 6, pair % 6)).collect();
    let (mut rng, mut legal) = (Rng::new(0), Vec::new());
    Workload::new((deals.len() * TOGETHER) as u64, move || {
        for deal in &deals {
            for end in play_out_together(&Leduc, deal, &mut rng, &mut legal) {
                black_box([Leduc.payoff(&end, 0), Leduc.payoff(&end, 1)]);
            }
        }
    })
}

const TOGETHER: usize = u64::BITS as usize;

/// Plays several random games from `start`. Whether a short game ends with this move cannot be
/// predicted, and a wrong guess costs more than the move. So the games advance side by side, and a
/// set of bits says which are still to move.
fn play_out_together<G: Game>(
    game: &G,
    start: &G::State,
    rng: &mut Rng,
    legal: &mut Vec<Action>,
) -> [G::State; TOGETHER] {
    let mut states = std::array::from_fn(|_| start.clone());
    let is_move = |state: &G::State| matches!(game.turn(state), Turn::Seat(_));
    let (mut live, mut moving) = (u64::MAX, if is_move(start) { u64::MAX } else { 0 });
    while live != 0 {
        while moving != 0 {
            moving = retain(moving, &mut states, |state| {
                let Turn::Seat(seat) = game.turn(state) else { return false };
                legal.clear();
                game.legal_actions(&game.view(state, seat), legal);
                game.apply(state, rng.choose(legal));
                is_move(state)
            });
        }
        live = retain(live, &mut states, |state| game.turn(state) == Turn::Chance);
        moving = retain(live, &mut states, |state| {
            game.apply(state, game.sample_chance(state, rng));
            is_move(state)
        });
    }
    states
}

/// Visits the items whose bits are in `set`, and returns those for which `keep` holds.
#[inline(always)]
fn retain<T>(mut set: u64, items: &mut [T; TOGETHER], mut keep: impl FnMut(&mut T) -> bool) -> u64 {
    let mut kept = 0;
    while set != 0 {
        let index = set.trailing_zeros();
        kept |= u64::from(keep(&mut items[index as usize])) << index;
        set &= set - 1;
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{RandomAgent, solve::Tree};

    #[test]
    fn games_played_together_end_and_have_the_exact_mean_payoff() {
        let (mut rng, mut legal, mut total) = (Rng::new(1), Vec::new(), 0.0);
        for _ in 0..4000 {
            for end in play_out_together(&Leduc, &Leduc.start(), &mut rng, &mut legal) {
                assert_eq!(Leduc.turn(&end), Turn::Over);
                total += Leduc.payoff(&end, 0);
            }
        }
        let exact = Tree::build(&Leduc).unwrap().evaluate(&mut RandomAgent).values[0];
        // The standard error is 0.009, and the exact mean -0.078.
        assert!((total / (4000 * TOGETHER) as f64 - exact).abs() < 0.03);
    }
}
