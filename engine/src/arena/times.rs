//! How long the agents think. Unlike all other results, this differs between equal runs.

use std::path::Path;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::plan::Plan;
use super::{Results, charts};
use crate::base::error::Result;
use crate::base::text::{csv_field, from_inert};
use crate::base::{files, job, run_folder::write_derived};

const FILE: &str = "times.csv";
/// Reading the clock would slow an agent whose mean move takes fewer seconds than this.
const QUICK: f64 = 5e-6;
/// So only one of this many of its moves is timed. A prime does not fall into step with a game.
const STRIDE: u64 = 61;

/// By agent.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Times(Vec<Stopwatch>);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Stopwatch {
    moves: u64,
    seconds: f64,
    is_quick: bool,
}

impl Stopwatch {
    /// Counts a move. Returns the time if it is one to be timed.
    #[inline]
    pub fn start(&mut self) -> Option<Instant> {
        self.moves += 1;
        (!self.is_quick || self.moves.is_multiple_of(STRIDE)).then(Instant::now)
    }

    pub fn stop(&mut self, began: Instant) {
        let stands_for = if self.is_quick { STRIDE } else { 1 };
        self.seconds += began.elapsed().as_secs_f64() * stands_for as f64;
        if self.moves.is_multiple_of(STRIDE) {
            self.is_quick = self.moves >= 10 * STRIDE && self.mean() < QUICK;
        }
    }

    fn mean(&self) -> f64 {
        self.seconds / self.moves as f64
    }
}

impl Times {
    pub(super) fn new(agents: usize) -> Self {
        Self(vec![Stopwatch::default(); agents])
    }

    #[inline]
    pub(super) fn of(&mut self, agent: u16) -> &mut Stopwatch {
        &mut self.0[usize::from(agent)]
    }

    pub(super) fn add(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            own.moves = own.moves.saturating_add(other.moves);
            own.seconds += other.seconds;
        }
    }

    /// Pools the times that these folders hold.
    pub fn read(folders: &[&Path], plan: &Plan) -> Self {
        let mut pooled = Self::new(plan.labels.len());
        for path in folders.iter().map(|folder| folder.join(FILE)).filter(|path| path.exists()) {
            match Self::read_file(&path, plan) {
                Some(times) => pooled.add(&times),
                None => job::warn(format!("{} is damaged: its times are left out", path.display())),
            }
        }
        pooled
    }

    fn read_file(path: &Path, plan: &Plan) -> Option<Self> {
        let (text, mut times) = (files::read_text(path, FILE).ok()?, Self::new(plan.labels.len()));
        for row in csv::Reader::from_reader(text.as_bytes()).records() {
            let (label, moves, mean): (String, u64, f64) = row.ok()?.deserialize(None).ok()?;
            let label = from_inert(&label);
            let agent = plan.labels.iter().position(|known| from_inert(known) == label)?;
            let seconds = (0.0..1e9).contains(&mean).then_some(mean * moves as f64)?;
            times.0[agent] = Stopwatch { moves, seconds, is_quick: false };
        }
        Some(times)
    }

    /// Writes `times.csv` and its chart, unless no move was timed.
    pub fn write(&self, folder: &Path, results: &Results) -> Result<()> {
        let timed = || results.plan.labels.iter().zip(&self.0).filter(|(_, own)| own.moves > 0);
        let row = |(label, own): (&String, &Stopwatch)| {
            format!("{},{},{:.10}\n", csv_field(label), own.moves, own.mean())
        };
        let rows: String = timed().map(row).collect();
        if rows.is_empty() {
            return Ok(());
        }
        write_derived(&folder.join(FILE), &format!("agent,moves,seconds_per_move\n{rows}"))?;
        let means = timed().map(|(label, own)| (label.as_str(), own.mean()));
        write_derived(&folder.join("times.svg"), &charts::strength_by_time(results, means)?)
    }
}
