//! Games of uniformly random moves, on the checked [`Match`] that tournaments and self-play use.

use std::hint::black_box;

use parlor::games::leduc::Leduc;
use parlor::workloads::Workload;
use parlor::{BuiltIn, Game, Match, Result, Rng};

/// Whole games, from the deal to every seat's payoff.
pub(super) fn playouts<G: BuiltIn>() -> Result<(String, Workload)> {
    const GAMES: u64 = 100;
    let (mut current, mut rng) = (Match::new(G::open("")?.game(), 0)?, Rng::new(0));
    let mut play = move || -> Result<()> {
        current.restart(rng.bits())?;
        while current.advance()?.is_some() {
            current.play(rng.choose(current.legal()))?;
        }
        (0..current.game().seats()).for_each(|seat| _ = black_box(current.payoff(seat)));
        Ok(())
    };
    let games = move || (0..GAMES).try_for_each(|_| play()).expect("the rules are sound");
    Ok((format!("playouts/{}", G::NAME), Workload::new(GAMES, games)))
}

/// Random games from each deal of the private cards, as OpenSpiel's rollout evaluator plays them.
/// Like the rollouts of a search, they go through a view, its legal moves and `apply`, unchecked.
pub(super) fn leduc_rollouts() -> Workload {
    const EACH: u64 = 5000;
    let leduc = Leduc::default();
    let deal = |first, second| {
        let mut state = leduc.start();
        [first, second].iter().try_for_each(|&card| leduc.play(&mut state, card)).ok()?;
        Some(state)
    };
    let deals: Vec<_> = (0..36).filter_map(|pair| deal(pair / 6, pair % 6)).collect();
    let (mut rng, mut legal) = (Rng::new(0), Vec::new());
    Workload::new(deals.len() as u64 * EACH, move || {
        for deal in &deals {
            let mut totals = [0.0; 2];
            for _ in 0..EACH {
                let mut end = deal.clone();
                leduc.play_randomly(&mut end, &mut legal, &mut rng);
                totals = [0, 1].map(|seat| totals[seat] + leduc.payoff(&end, seat));
            }
            black_box(totals);
        }
    })
}
