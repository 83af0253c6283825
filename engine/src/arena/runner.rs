//! Playing a tournament on the current rayon pool.
//!
//! A run that can be stopped is played in rounds, each of which takes every table some blocks
//! further, so that there are fair standings on the way. Where a round ends depends on the clock
//! and the threads, but no result and no finished file does.

use std::path::Path;
use std::time::{Duration, Instant};

use super::log::{GAMES_FILE, LogFile, LogReader};
use super::plan::Plan;
use super::queue::Sink;
use super::referee::Referees;
use super::report;
use super::results::Results;
use super::round::Crew;
use super::saved::Saved;
use super::times::Times;
use crate::agent::AgentKind;
use crate::base::error::{Error, Result};
use crate::base::job::{self, Meter};

/// Where a change of table may restart a bot, a round after the first has this many blocks a table.
const LEAST_BLOCKS_PER_TABLE: u64 = 8;
/// And this many a thread, since threads wait for each other at its end.
const LEAST_BLOCKS_PER_THREAD: u64 = 32;
/// Until then each round doubles the games played, and after that it adds a quarter.
const DOUBLING_TIME: Duration = Duration::from_secs(60);
/// The standings so far are shown at most this often.
const SHOW_INTERVAL: Duration = Duration::from_secs(10);
/// A stopped run takes no longer than this to count its last round's games.
const COUNTING_TIME: Duration = Duration::from_millis(500);

/// Plays a tournament and writes nothing.
pub(super) fn in_memory(referees: &Referees, plan: &Plan) -> Result<Results> {
    let mut saved = Saved::nothing(plan);
    Crew::new(referees, plan).play(&mut saved, u64::MAX, None)?;
    finished(&saved, plan)
}

/// Plays in memory, for as many rounds as seem to fit before the `deadline`, and at least one. A
/// later round that overruns it and has forfeits is left out, since slow agents may then give up.
pub(super) fn until(referees: &Referees, plan: &Plan, deadline: Instant) -> Result<Results> {
    let (crew, began, mut saved) =
        (Crew::new(referees, plan), Instant::now(), Saved::nothing(plan));
    let (mut blocks, mut earlier) = (1, None);
    loop {
        if !crew.play(&mut saved, blocks, None)? {
            return finished(&saved, plan);
        }
        let (results, now) = (saved.results(plan), Instant::now());
        if !results.forfeits.is_empty() {
            return Ok(earlier.filter(|_| now > deadline).unwrap_or(results));
        }
        let fitting = (deadline - now).div_duration_f64(now - began) * blocks as f64;
        if fitting < 1.0 || saved.is_finished(plan) {
            return Ok(results);
        }
        blocks = (blocks + (fitting as u64).div_ceil(2)).min(plan.schedule.blocks_per_table());
        earlier = Some(results);
    }
}

/// Plays a tournament in one go, and writes its CSVs over any in `folder`.
pub(super) fn into_folder(referees: &Referees, plan: &Plan, folder: &Path) -> Result<Results> {
    let mut saved = Saved::nothing(plan);
    let mut sink = open_sink(&saved, plan, folder)?;
    Crew::new(referees, plan).play(&mut saved, u64::MAX, Some(&mut sink))?;
    sink.log.close()?;
    let results = finished(&saved, plan)?;
    results.write_sheets(folder).map(|()| results)
}

/// Plays the games that are not yet `saved` in `folder`, and writes the CSVs and the report. If it
/// is stopped, they hold the standings so far.
pub(crate) fn in_rounds(
    referees: &Referees,
    plan: &Plan,
    folder: &Path,
    mut saved: Saved,
) -> Result<Results> {
    let path = folder.join(GAMES_FILE);
    saved.tidy(&path, plan, referees)?;
    let mut sink = open_sink(&saved, plan, folder)?;
    let (crew, earlier) = (Crew::new(referees, plan), Times::read(&[folder], plan));
    let outcome = play_rounds(&crew, &mut saved, &mut sink, folder, &earlier);
    let times = crew.times(&earlier);
    drop(crew);
    let Sink { log, games, meter, .. } = sink;
    drop(meter);
    let closed = log.close();
    outcome.and(closed)?;

    // The last round's sums are lost if it was cut short, by the sequential test or by Ctrl-C.
    let is_fair = plan.schedule.tables() > 1 && saved.games() > 0 && saved.is_level(plan);
    if !saved.is_finished(plan) && !is_fair {
        let began = Instant::now();
        let is_late = || job::cancelled() && began.elapsed() > COUNTING_TIME;
        let mut log = LogReader::open(&path, saved.layout.length(), plan.schedule.seats, referees)?;
        saved.read_on(&mut log, plan, &is_late)?;
    }
    if !saved.is_finished(plan) {
        show_so_far(&saved, plan, folder, &times)?;
        let all = plan.schedule.games();
        return Err(Error::Interrupted(format!("{games} of {all} games are saved")));
    }
    let results = saved.results(plan);
    saved.layout.sort(&path)?;
    times.write(folder, &results)?;
    report::write_all(folder, &results).map(|()| results)
}

fn play_rounds(
    crew: &Crew,
    saved: &mut Saved,
    sink: &mut Sink,
    folder: &Path,
    earlier: &Times,
) -> Result<()> {
    let (plan, schedule) = (crew.plan, &crew.plan.schedule);
    let (threads, tables) = (rayon::current_num_threads() as u64, schedule.tables() as u64);
    let usual = LEAST_BLOCKS_PER_TABLE.max(LEAST_BLOCKS_PER_THREAD * threads / tables);
    // The first round is as short as can be, so that all agents have met before any plays on.
    let mut least = if tables > 1 { threads.div_ceil(tables) } else { usual };
    let (began, mut last_shown) = (Instant::now(), Instant::now());
    let (mut played, mut limit) = (0, first_unplayed(saved, plan));
    while !saved.is_finished(plan) {
        let grown = if began.elapsed() < DOUBLING_TIME { played } else { played / 4 };
        let step = grown.max(least * schedule.shard.count);
        (played, limit) = (played + step, limit + step);
        if limit + step / 2 >= schedule.blocks_per_table() {
            limit = schedule.blocks_per_table();
        }
        if !crew.play(saved, limit, Some(sink))? {
            break;
        }
        if plan.kinds.contains(&AgentKind::External) {
            least = usual;
        }
        if last_shown.elapsed() >= SHOW_INTERVAL && !saved.is_finished(plan) {
            show_so_far(saved, plan, folder, &crew.times(earlier))?;
            last_shown = Instant::now();
        }
    }
    Ok(())
}

/// The least number at its table of any block that is not saved.
fn first_unplayed(saved: &Saved, plan: &Plan) -> u64 {
    let legs = saved.legs.iter().enumerate();
    legs.filter(|&(leg, saved)| saved.blocks < plan.schedule.blocks_below(leg, u64::MAX))
        .map(|(leg, saved)| plan.schedule.block(leg, saved.blocks).number_at_table)
        .min()
        .unwrap_or(0)
}

fn show_so_far(saved: &Saved, plan: &Plan, folder: &Path, times: &Times) -> Result<()> {
    if saved.tally.games == 0 {
        return Ok(());
    }
    let results = saved.results(plan);
    // Tables that are soon out of date would only clutter a log.
    if job::is_attended() || job::cancelled() {
        job::note(format!("{results}\n"));
    }
    times.write(folder, &results)?;
    report::write_all(folder, &results)
}

fn open_sink(saved: &Saved, plan: &Plan, folder: &Path) -> Result<Sink> {
    let log = LogFile::open(&folder.join(GAMES_FILE), saved.layout.clone(), plan.schedule.seats)?;
    let meter = Meter::posted_in(Some(folder), "playing", saved.games(), plan.schedule.games());
    Ok(Sink { log, games: saved.games(), sprt: saved.sprt.clone(), meter })
}

fn finished(saved: &Saved, plan: &Plan) -> Result<Results> {
    match saved.is_finished(plan) {
        true => Ok(saved.results(plan)),
        false => Err(Error::Interrupted("the tournament was interrupted".to_owned())),
    }
}
