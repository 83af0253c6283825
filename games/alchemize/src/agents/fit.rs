//! The least-squares fit behind the weights of `search`. To see it:
//! `cargo test --release --lib weights_of_search -- --nocapture`.

use parlor::Rng;
use parlor::search::{Budget, Deepening, Tree};

use super::search::{AT_RISK, EVERY_THREAT_EXPOSED, EXPOSED, NO_THREAT_EXPOSED, SECURED, ToWin};
use crate::Alchemize;
use crate::board::{Board, Grid, each};

const GAMES: usize = 1000;
const RANDOM_OPENING: usize = 4;
const BUDGET: Budget = Budget { nodes: 1000, time: None, depth: 49 };

/// One number for each weight, in the order of [`shipped_weights`].
type Terms = [f64; 8];

struct Sample {
    counts: Terms,
    /// The mover's final lead, in hundredths of a crystal.
    lead: f64,
}

fn shipped_weights() -> Terms {
    let [one, two, three, more] = AT_RISK;
    [SECURED, one, two, three, more, EVERY_THREAT_EXPOSED, NO_THREAT_EXPOSED, EXPOSED]
        .map(f64::from)
}

/// How often each weight counts for the mover, less how often for the other seat.
fn counts(grid: &Grid, board: &Board) -> Terms {
    let mut counts = Terms::default();
    for (seat, sign) in [(board.mover, 1.0), (1 - board.mover, -1.0)] {
        let exposed = board.exposed[seat];
        for cell in each(board.crystals[seat]).filter(|&cell| !board.is_doomed(grid, cell)) {
            let threats = grid.around(cell) & board.empty;
            counts[threats.count_ones().min(4) as usize] += sign;
            counts[5] += sign * f64::from(threats != 0 && threats & exposed == threats);
            counts[6] += sign * f64::from(threats != 0 && threats & exposed == 0);
        }
        counts[7] += sign * f64::from(exposed.count_ones());
    }
    counts
}

fn weighed(counts: &Terms, weights: &Terms) -> f64 {
    counts.iter().zip(weights).map(|(count, weight)| count * weight).sum()
}

fn self_play(grid: &std::sync::Arc<Grid>) -> Vec<Sample> {
    let (tree, mut searcher, mut rng) =
        (ToWin { grid: grid.clone() }, Deepening::default(), Rng::new(1));
    let mut samples = Vec::new();
    for _ in 0..GAMES {
        let (mut board, mut boards) = (Board::new(grid), Vec::new());
        while board.empty != 0 {
            let cell = if boards.len() < RANDOM_OPENING {
                rng.choose(&each(board.empty).collect::<Vec<_>>())
            } else {
                searcher.search(&tree, &board, BUDGET, &mut rng).action
            };
            boards.push(board);
            board = board.after(grid, cell);
        }
        for earlier in boards.iter().skip(RANDOM_OPENING) {
            let counts = counts(grid, earlier);
            assert_eq!(weighed(&counts, &shipped_weights()), f64::from(tree.evaluate(earlier)));
            samples.push(Sample { counts, lead: f64::from(100 * board.lead(earlier.mover)) });
        }
    }
    samples
}

/// Improves one weight at a time, until all have settled.
fn least_squares(samples: &[Sample]) -> Terms {
    let mut weights = Terms::default();
    for term in (0..weights.len()).cycle().take(2000) {
        let (mut pull, mut size) = (0.0, 0.0);
        for Sample { counts, lead } in samples {
            pull += counts[term] * (lead - weighed(counts, &weights));
            size += counts[term] * counts[term];
        }
        weights[term] += pull / size;
    }
    weights
}

/// The share of the final lead's variance that `weights` explain.
fn explained(samples: &[Sample], weights: &Terms) -> f64 {
    let squared_error = |weights: &Terms| -> f64 {
        samples.iter().map(|sample| (sample.lead - weighed(&sample.counts, weights)).powi(2)).sum()
    };
    1.0 - squared_error(weights) / squared_error(&Terms::default())
}

#[test]
fn the_weights_of_search_explain_nearly_as_much_as_a_fresh_fit() {
    let samples = self_play(&testing::open::<Alchemize>("").grid);
    let (fitted, shipped) = (least_squares(&samples), shipped_weights());
    let [best, ours] = [fitted, shipped].map(|weights| explained(&samples, &weights));
    println!("{} boards", samples.len());
    println!("fitted  {fitted:.0?} explain {best:.3}\nshipped {shipped:.0?} explain {ours:.3}");
    assert!(best >= ours && ours > 0.85 * best);
}
