//! Who plays, and how long they think.

use std::time::{Duration, Instant};

use super::crew::{self, Task};
use super::variant::{Table, Variant};
use crate::agent::AgentKind;
use crate::base::error::{Error, Result};
use crate::base::job;

const LEAST_SIMULATIONS: u64 = 16;
const MOST_SIMULATIONS: u64 = 2048;
/// With as many games, a seat's advantage of three points shows. Time beyond that buys strength.
const WANTED_GAMES: u64 = 5000;
/// The pace of the games is measured for this part of the time.
const PROBE_PARTS: u32 = 50;
/// Without a clock: the moves that the searches of one game may try, and the most simulations.
const MOVES_A_GAME: f64 = 65_536.0;
const MOST_UNTIMED: u64 = 256;
/// How many times the budget a second opinion gets.
pub(super) const DEEPER: u64 = 8;

fn search(simulations: u64) -> String {
    format!("ismcts:simulations={simulations}")
}

fn power_of_two(simulations: u64, most: u64) -> u64 {
    1 << simulations.clamp(LEAST_SIMULATIONS, most).ilog2()
}

/// A budget that depends on nothing but the rules, so that a run repeats.
pub(super) fn simulations_by_length(variants: &[Variant]) -> u64 {
    let length = variants.iter().map(|variant| variant.pilot.length).fold(1.0, f64::max);
    power_of_two((2.0 * MOVES_A_GAME / (length * length)) as u64, MOST_UNTIMED)
}

/// The budget that leaves enough games in `time`.
pub(super) fn simulations_by_pace(variants: &mut [Variant], time: Duration) -> Result<u64> {
    for variant in &mut *variants {
        variant.rungs.push(variant.game.agent(&search(LEAST_SIMULATIONS))?);
    }
    let task = |number: u64| Task {
        variant: number as usize % variants.len(),
        table: Table::Equals,
        number,
        due: 0,
    };
    let (tasks, began) = (Vec::from_iter((0..WANTED_GAMES).map(task)), Instant::now());
    let finished = crew::play(variants, &tasks, Some(began + time / PROBE_PARTS), &|_| {})?.len();
    job::check()?;
    variants.iter_mut().for_each(|variant| variant.rungs.truncate(1));
    // The other tables cost about as much as the games among equals.
    let games = (finished as f64 * time.div_duration_f64(began.elapsed())) as u64;
    let games = games / (2 * variants.len() as u64);
    Ok(power_of_two(LEAST_SIMULATIONS * games / WANTED_GAMES, MOST_SIMULATIONS))
}

/// Builds the ladder above `random`. Its top is `player`, or else the game's champion.
pub(super) fn seat(variant: &mut Variant, player: Option<&str>, simulations: u64) -> Result<()> {
    let game = variant.game.clone();
    let searcher = format!("champion:simulations={simulations}");
    let top = match player {
        Some(player) => game.agent(player)?,
        None if game.inner.champion_plan()? == "solved" => {
            variant.is_exact = true;
            game.agent("solver")?
        }
        None => {
            let usual = game.agent("champion")?;
            let is_search = usual.kind() == AgentKind::Search;
            if is_search && usual.spec().contains("simulations=") {
                game.agent(&searcher)?
            } else {
                usual
            }
        }
    };
    // The solver works when its first copy is made, which must be before any worker is forked.
    top.player();
    job::check()?;
    for budget in [simulations / 16, simulations / 4].into_iter().filter(|&budget| budget >= 4) {
        variant.rungs.push(game.agent(&search(budget))?);
    }
    if variant.is_exact && variant.is_for_points() {
        variant.exact_payoffs = Some(game.inner.best_response(&top)?.values);
    }
    if top.label() == searcher {
        variant.deeper =
            Some(game.agent(&format!("champion:simulations={}", DEEPER * simulations))?);
    }
    let may_repeat = !variant.is_exact && top.label() != searcher;
    variant.rungs.push(top);
    // One game, however often it is played, says nothing of the rules.
    if may_repeat && variant.repeats_itself()? {
        let cause = format!("{} always plays the same game", variant.strongest().label());
        if player.is_some() {
            return Err(Error::usage(format!("{cause}: give a --player that varies its moves")));
        }
        job::note(format!("{cause}, so {} plays instead", search(simulations)));
        variant.rungs.pop();
        variant.rungs.push(game.agent(&search(simulations))?);
    }
    Ok(())
}
