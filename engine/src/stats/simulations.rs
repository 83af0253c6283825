//! The intervals and the sequential test, tried on simulated results whose truth is known.
//!
//! `cargo test --release --lib simulations -- --nocapture` prints the figures in the manual.

use super::*;
use crate::base::rng::Rng;

const BLOCKS: usize = 200;

/// How a simulated agent's blocks arise.
#[derive(Clone, Copy, Debug)]
enum Blocks {
    /// Two games that have nothing to do with each other.
    Independent,
    /// Two games on one deal, in which luck for one seat is bad luck for the other.
    Duplicate,
    /// Six games, which in a third of the blocks all end alike.
    Clustered,
    /// Two games, at two tables whose rates lie either side of the true one.
    TwoTables,
}

impl Blocks {
    /// A block's wins and games, at `table` 0 or 1.
    fn draw(self, rate: f64, table: usize, rng: &mut Rng) -> (u32, u32) {
        let swing = 0.8 * rate.min(1.0 - rate);
        let (are_alike, luck) = (rng.chance(1.0 / 3.0), swing * (2.0 * rng.unit() - 1.0));
        let mut wins = |rate, games| (0..games).filter(|_| rng.chance(rate)).count() as u32;
        match self {
            Self::Independent => (wins(rate, 2), 2),
            Self::Duplicate => (wins(rate + luck, 1) + wins(rate - luck, 1), 2),
            Self::Clustered if are_alike => (6 * wins(rate, 1), 6),
            Self::Clustered => (wins(rate, 6), 6),
            Self::TwoTables => (wins(rate + [swing, -swing][table], 2), 2),
        }
    }
}

fn percent(trials: usize, mut succeeds: impl FnMut() -> bool) -> f64 {
    100.0 * (0..trials).filter(|_| succeeds()).count() as f64 / trials as f64
}

fn covers(estimate: Estimate, truth: f64) -> bool {
    (estimate.low..=estimate.high).contains(&truth)
}

fn check_coverage(what: &str, coverage: &[f64]) {
    println!("{what}: {coverage:.1?}");
    assert!(coverage.iter().all(|percent| (94.0..=96.0).contains(percent)), "{what}");
}

#[test]
fn win_rate_intervals_cover_94_to_96_percent() {
    let mut rng = Rng::new(1);
    for kind in [Blocks::Independent, Blocks::Duplicate, Blocks::Clustered, Blocks::TwoTables] {
        let tables = if matches!(kind, Blocks::TwoTables) { 2 } else { 1 };
        let coverage = [0.1, 0.3, 0.5, 0.7, 0.9].map(|rate| {
            percent(20_000, || {
                let mut ratio = Ratio::default();
                for table in 0..tables {
                    let mut sums = Sums::default();
                    for _ in 0..BLOCKS / tables {
                        let (wins, games) = kind.draw(rate, table, &mut rng);
                        sums.add_block(wins.into(), games);
                    }
                    ratio.add_stratum(sums);
                }
                covers(ratio.rate(1.0), rate)
            })
        });
        check_coverage(&format!("win rate, {kind:?}"), &coverage);
    }
}

#[test]
fn payoff_intervals_cover_94_to_96_percent() {
    let mut rng = Rng::new(2);
    let coverage = [0.1, 0.3, 0.5, 0.7, 0.9].map(|rate| {
        percent(20_000, || {
            let (mut sums, mut ratio) = (Sums::default(), Ratio::default());
            // Pots as in poker: mostly small, with a mean of 3.
            let mut hand =
                || rng.choose(&[1, 1, 1, 1, 1, 3, 3, 13]) * [-1, 1][usize::from(rng.chance(rate))];
            (0..BLOCKS).for_each(|_| sums.add_block(hand() + hand(), 2));
            ratio.add_stratum(sums);
            covers(ratio.mean(1.0, (-13.0, 13.0)), 3.0 * (2.0 * rate - 1.0))
        })
    });
    check_coverage("mean payoff", &coverage);
}

/// The coverage for the first of `truth.len()` agents at one table, when half of the blocks repeat
/// one finishing order in all their games.
fn elo_coverage(truth: &[f64], rng: &mut Rng) -> f64 {
    let strengths: Vec<f64> = truth.iter().map(|elo| 10f64.powf(elo / 400.0)).collect();
    percent(10_000, || {
        let (mut finishes, mut order) = (Finishes::default(), Vec::new());
        for block in 0..BLOCKS {
            let repeats = rng.chance(0.5);
            for game in 0..truth.len() {
                if game == 0 || !repeats {
                    let mut left = strengths.clone();
                    order.clear();
                    for place in 1..=truth.len() {
                        let agent = rng.weighted(&left);
                        left[agent] = 0.0;
                        order.push((place as u8, agent as u16));
                    }
                }
                finishes.add_game(block % GROUPS, &mut order);
            }
        }
        covers(finishes.elo(truth.len(), None, |_, _| 0.0)[0], truth[0])
    })
}

#[test]
fn elo_intervals_cover_94_to_96_percent() {
    let mut rng = Rng::new(3);
    let coverage = [0.1f64, 0.3, 0.5, 0.7, 0.9].map(|rate| {
        let half_lead = 200.0 * (rate / (1.0 - rate)).log10();
        elo_coverage(&[half_lead, -half_lead], &mut rng)
    });
    check_coverage("Elo, two seats", &coverage);
    check_coverage("Elo, four seats", &[elo_coverage(&[150.0, 50.0, 0.0, -200.0], &mut rng)]);
}

#[test]
fn the_sequential_test_keeps_its_error_rates() {
    const TRIALS: usize = 4000;
    let mut rng = Rng::new(4);
    let cases = [Blocks::Duplicate, Blocks::Clustered].map(|kind| [(kind, 10.0), (kind, 50.0)]);
    for (kind, margin) in cases.concat() {
        let hypotheses = [0.5, score_of_elo(margin)];
        let mut blocks = 0;
        let errors =
            [(0, SprtDecision::Better), (1, SprtDecision::NotBetter)].map(|(truth, wrong)| {
                percent(TRIALS, || {
                    let mut sprt = Sprt::new(hypotheses, 0.05, 0.05);
                    while sprt.verdict().is_none() {
                        let (wins, games) = kind.draw(hypotheses[truth], 0, &mut rng);
                        let score = f64::from(wins) / f64::from(games);
                        sprt.add_block(Trial { score, traces: Default::default() });
                    }
                    blocks += sprt.blocks;
                    sprt.verdict() == Some(wrong)
                })
            });
        let mean_blocks = blocks / (2 * TRIALS) as u64;
        println!("SPRT, {kind:?}, 0 to {margin} Elo: errors {errors:.1?}, {mean_blocks} blocks");
        // 5%, and three standard errors of the simulation.
        assert!(errors.iter().all(|percent| (2.5..6.0).contains(percent)));
    }
}

#[test]
fn the_sequential_test_errs_no_more_where_games_repeat() {
    let (mut rng, hypotheses) = (Rng::new(5), [0.5, score_of_elo(100.0)]);
    // An agent wins in one of many ways and loses in one of few, or the other way round.
    for ways in [[3, 300], [300, 3]] {
        let mut verdicts = |truth: usize| {
            let mut run = || {
                let mut sprt = Sprt::new(hypotheses, 0.05, 0.05);
                while sprt.verdict().is_none() {
                    let wins = [0; 2].map(|_| usize::from(rng.chance(hypotheses[truth])));
                    let trace = |won: usize| {
                        let game = (2 * rng.below(ways[won]) + won) as u64;
                        Some(Trace { seating: 0, game, is_short: false })
                    };
                    let score = (wins[0] + wins[1]) as f64 / 2.0;
                    sprt.add_block(Trial { score, traces: wins.into_iter().map(trace).collect() });
                }
                sprt.verdict() == Some([SprtDecision::NotBetter, SprtDecision::Better][truth])
            };
            percent(1000, &mut run)
        };
        let right = [verdicts(0), verdicts(1)];
        println!("SPRT, {ways:?} ways to lose and win: right {right:.1?}");
        assert!(right.iter().all(|&percent| percent >= 95.0));
    }
}
