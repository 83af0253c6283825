//! Which games are played, and in what order.
//!
//! All tables grow together, in steps, so that a run is a fair sample wherever it stops. A table's
//! rounds are numbered, and count only in order, so results depend on neither threads nor stops.

use std::time::Instant;

use super::crew::{self, Task};
use super::leads;
use super::moves::Suspects;
use super::tally::Tally;
use super::variant::{Table, Variant};
use crate::base::error::Result;

/// The most games among equals that one step adds, which bounds its memory.
const LONGEST_STEP: u64 = 1024;
/// These are enough for their tables, and further time goes to the others.
const SKILL_ROUNDS: u64 = 5000;
const LADDER_ROUNDS: u64 = 500;
const TRIAL_ROUNDS: u64 = 2000;
const SECOND_OPINION_GAMES: u64 = 300;
const LEAD_GAMES: u64 = 2000;

/// The games among equals that the step after `games` reaches.
pub(super) fn next_step(games: u64) -> u64 {
    games + (games / 4).clamp(16, LONGEST_STEP)
}

/// Each rung among the one below.
pub(super) fn ladder(variant: &Variant) -> impl Iterator<Item = Table> {
    (1..variant.rungs.len()).map(|rung| Table::Ladder { rung, among: rung - 1 })
}

/// The strongest player among random ones.
pub(super) fn skill(variant: &Variant) -> Table {
    Table::Ladder { rung: variant.rungs.len() - 1, among: 0 }
}

/// The tables, each with the games among equals for one game of its own, and its most rounds.
fn tables(variant: &Variant, tally: &Tally) -> Vec<(Table, u64, u64)> {
    let mut tables = vec![(Table::Equals, 1, u64::MAX), (skill(variant), 1, SKILL_ROUNDS)];
    if tally.length_at(0.5) >= leads::SHORTEST {
        tables.push((Table::Leads, if variant.is_exact { 1 } else { 4 }, LEAD_GAMES));
    }
    let steps = ladder(variant).filter(|&table| table != skill(variant));
    tables.extend(steps.map(|table| (table, 8, LADDER_ROUNDS)));
    let suspects = Suspects::of(tally);
    if let Some(action) = suspects.doubtful.filter(|_| variant.deeper.is_some()) {
        tables.push((Table::SecondOpinion(action), 3, SECOND_OPINION_GAMES));
    }
    let trials = suspects.trials().into_iter().map(Table::Restricted);
    tables.extend(trials.map(|table| (table, if variant.is_exact { 1 } else { 3 }, TRIAL_ROUNDS)));
    tables
}

/// Plays what is due by `games` among equals, unless it gets late. Returns whether any was due.
pub(super) fn play_up_to(
    games: u64,
    variants: &[Variant],
    tallies: &mut [Tally],
    deadline: Option<Instant>,
    on_round: &(dyn Fn(&Task) + Sync),
) -> Result<bool> {
    let mut tasks = Vec::new();
    for (index, (variant, tally)) in variants.iter().zip(&*tallies).enumerate() {
        for (table, rarity, most) in tables(variant, tally) {
            let interval = rarity * variant.games_a_round(table);
            let rounds = games.div_ceil(interval).min(most);
            // A move that has just come under suspicion catches up over several steps.
            let numbers = (tally.rounds(table)..rounds).take(LONGEST_STEP as usize);
            let task = |number| Task { variant: index, table, number, due: number * interval };
            tasks.extend(numbers.map(task));
        }
    }
    tasks.sort_by_key(|task| task.due);
    for (Task { variant, table, number, .. }, round) in
        crew::play(variants, &tasks, deadline, on_round)?
    {
        if tallies[variant].rounds(table) == number {
            tallies[variant].add(&variants[variant], table, &round);
        }
    }
    Ok(!tasks.is_empty())
}
