//! Known values, and samples at the edges.

use super::interval::student_quantile;
use super::*;
use crate::base::rng::derive_seed;

/// The rate of a sample in which each (total, count) is `count` blocks of `games`.
fn rate(games: u32, blocks: &[(i64, usize)], scale: f64) -> Estimate {
    let mut sums = Sums::default();
    for &(total, count) in blocks {
        (0..count).for_each(|_| sums.add_block(total, games));
    }
    let mut ratio = Ratio::default();
    ratio.add_stratum(sums);
    ratio.rate(scale)
}

/// The first of two agents' rating, after these wins, draws and losses.
fn elo(results: [usize; 3]) -> Estimate {
    let mut finishes = Finishes::default();
    let places = [[1, 2], [1, 1], [2, 1]].into_iter().zip(results);
    for (game, [a, b]) in places.flat_map(|(places, n)| vec![places; n]).enumerate() {
        finishes.add_game(game / 2 % GROUPS, &mut [(a, 0), (b, 1)]);
    }
    finishes.elo(2, None, |_, _| 0.0)[0]
}

#[test]
fn quantiles_match_the_tables() {
    for (freedom, known) in [(1, 12.7062), (10, 2.2281), (30, 2.0423), (120, 1.9799)] {
        assert!((student_quantile(freedom) - known).abs() < 2e-4, "{freedom}");
    }
}

#[test]
fn independent_games_give_wilsons_interval() {
    let Estimate { value, low, high } = rate(1, &[(1, 100), (0, 900)], 1.0);
    assert_eq!(value, 0.1);
    assert!((low - 0.0829).abs() < 1e-4 && (high - 0.1202).abs() < 1e-4, "{low} {high}");
}

#[test]
fn copies_of_a_game_add_no_certainty() {
    let (single, sixfold) = (rate(1, &[(1, 30), (0, 70)], 1.0), rate(6, &[(6, 30), (0, 70)], 1.0));
    assert!((single.low - sixfold.low).abs() + (single.high - sixfold.high).abs() < 1e-12);
}

#[test]
fn three_wins_in_four_are_worth_191_elo() {
    for results in [[300, 0, 100], [200, 200, 0]] {
        assert!((2.0 * elo(results).value - 400.0 * 3f64.log10()).abs() < 1e-6);
    }
}

#[test]
fn lopsided_and_tiny_samples_have_finite_intervals_with_width() {
    let rates = [(4, 100), (0, 100), (2, 100), (4, 1), (2, 1), (0, 1), (3, 2)];
    let ratings = [[200, 0, 0], [0, 0, 200], [0, 200, 0], [2, 0, 0], [1, 0, 1], [0, 2, 0]];
    for estimate in rates.map(|blocks| rate(2, &[blocks], 2.0)).into_iter().chain(ratings.map(elo))
    {
        let Estimate { value, low, high } = estimate;
        assert!(low <= value && value <= high, "{estimate:?}");
        assert!((0.005..1e4).contains(&(high - low)), "{estimate:?}");
    }
    assert!(elo([200, 0, 0]).low > 0.0 && elo([2, 0, 0]).low < 0.0);
    assert!(elo([200, 0, 0]).value > elo([199, 0, 1]).value);
}

#[test]
fn runs_of_equal_blocks_end_the_sequential_test_but_not_at_once() {
    for (score, expected) in [
        (1.0, SprtDecision::Better),
        (0.5, SprtDecision::NotBetter),
        (0.0, SprtDecision::NotBetter),
    ] {
        let mut sprt = Sprt::new([0.5, score_of_elo(10.0)], 0.05, 0.05);
        while sprt.verdict().is_none() && sprt.blocks < 1000 {
            sprt.add_block(Trial { score, traces: [None, None].into_iter().collect() });
        }
        assert_eq!(sprt.verdict(), Some(expected));
        // The exact multinomial likelihood ratio takes about ln(19) / (2 * 0.0144) = 102 blocks.
        assert!((90..140).contains(&sprt.blocks), "{score}: {}", sprt.blocks);
    }
}

#[test]
fn distinct_games_are_counted_in_any_order_and_in_bounded_memory() {
    let of = |games: &mut dyn Iterator<Item = u64>| {
        let mut repeats = Repeats::new(1024);
        let trace = |game| Trace { seating: 0, game: derive_seed(game, &[]), is_short: false };
        games.for_each(|game| repeats.add(Some(trace(game))));
        repeats
    };
    assert_eq!(of(&mut (0..5000).map(|game| game % 1000)).distinct(), 1000);
    assert_eq!(of(&mut (0..50_000)).per_game(), 0.0);
    let (whole, mut parts) = (of(&mut (0..20_000).chain(0..20_000)), of(&mut (0..20_000).rev()));
    parts.merge(of(&mut (0..20_000)));
    assert!(whole.distinct() == parts.distinct() && (20_000..25_000).contains(&whole.distinct()));
}
