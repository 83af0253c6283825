//! Games of uniformly random moves, through the [`Game`] trait.

use std::hint::black_box;

use super::Workload;
use crate::base::{error::Result, rng::Rng};
use crate::game::Game;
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
                let mut end = game.start();
                game.play_randomly(&mut end, &mut legal, &mut rng);
                (0..game.seats()).for_each(|seat| _ = black_box(game.payoff(&end, seat)));
            }
        }))
    }
}

/// Random games from each deal of the private cards, as OpenSpiel's rollout evaluator plays them.
pub(super) fn leduc_rollouts() -> Workload {
    const EACH: u64 = 5000;
    let deal = |first, second| {
        let mut state = Leduc.start();
        [first, second].iter().try_for_each(|&card| Leduc.play(&mut state, card)).ok()?;
        Some(state)
    };
    let deals: Vec<_> = (0..36).filter_map(|pair| deal(pair / 6, pair % 6)).collect();
    let (mut rng, mut legal) = (Rng::new(0), Vec::new());
    Workload::new(deals.len() as u64 * EACH, move || {
        for deal in &deals {
            let mut totals = [0.0; 2];
            for _ in 0..EACH {
                let mut end = deal.clone();
                Leduc.play_randomly(&mut end, &mut legal, &mut rng);
                totals = [0, 1].map(|seat| totals[seat] + Leduc.payoff(&end, seat));
            }
            black_box(totals);
        }
    })
}
