//! What a finished run reports.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Value, json};

use super::with_search::{self, WithSearch};
use super::{SUMMARY_FILE, helper, report, scores::Scores};
use crate::arena::Standing;
use crate::base::{error::Result, files::write_atomically};

/// Of `summary.json`. Version 2 adds the seed, and each opponent's `lead` and `trained_against`.
pub(crate) const SUMMARY_VERSION: u32 = 2;
/// A model file does not say whom it was trained against.
pub(crate) const INHERITANCE: &str =
    "\"Trained against\" covers this training alone, not that of the network it started from.";

/// What a finished training run did, and how good its model is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The game, with every option spelled out.
    pub game: String,
    /// The seed of all its random choices.
    pub seed: u64,
    /// The iterations done, those before a resume included.
    pub iterations: u64,
    /// The games of self-play.
    pub games: u64,
    /// The decisions that they gave to learn from.
    pub samples: u64,
    /// The time spent training, without the closing gauntlet.
    pub seconds: f64,
    /// What a best response would gain, if the game is small enough to tell.
    pub exploitability: Option<f64>,
    /// The file to play as `model:PATH`.
    pub model: PathBuf,
    /// The run's folder.
    pub out: PathBuf,
    /// Whether it started from another network.
    pub(super) has_init: bool,
    pub(crate) phases: Phases,
    pub(crate) scores: Scores,
    pub(crate) with_search: WithSearch,
}

/// Where this process's time went, in seconds.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Phases {
    pub self_play: f64,
    pub fitting: f64,
    pub evaluation: f64,
    pub checkpoints: f64,
    pub closing_gauntlet: f64,
}

impl Summary {
    /// The model's results in the closing gauntlet, among copies of the opponent with this label.
    /// There are none if that opponent forfeited a game.
    pub fn against(&self, opponent: &str) -> Option<&Standing> {
        self.scores.against(opponent)
    }

    /// What `--json` prints.
    pub fn to_json(&self) -> Value {
        let mut summary = self.figures();
        summary["model"] = self.model.display().to_string().into();
        summary["out"] = self.out.display().to_string().into();
        summary
    }

    /// Writes `gauntlet.csv`, the report and then `summary.json`. That names no path, so that the
    /// folder can be moved.
    pub(super) fn write(&self) -> Result<()> {
        if !self.scores.opponents.is_empty() {
            self.scores.sheet().write(&self.out)?;
        }
        self.with_search.sheet().map(|sheet| sheet.write(&self.out)).transpose()?;
        report::write(self)?;
        let mut summary = self.figures();
        summary["version"] = SUMMARY_VERSION.into();
        write_atomically(&self.out.join(SUMMARY_FILE), format!("{summary:#}\n").as_bytes())
    }

    pub(super) fn inheritance(&self) -> Option<&'static str> {
        (self.has_init && self.scores.gauntlet.is_some()).then_some(INHERITANCE)
    }

    fn figures(&self) -> Value {
        json!({
            "game": self.game,
            "seed": self.seed,
            "iterations": self.iterations,
            "games": self.games,
            "samples": self.samples,
            "seconds": self.seconds,
            "phases": self.phases,
            "exploitability": self.exploitability,
            "gauntlet": self.scores.sheet().into_json(),
            "with_search": self.with_search.to_json(),
            "below_par": self.scores.below_par(),
        })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { game, seed, iterations, games, seconds, scores, .. } = self;
        writeln!(
            formatter,
            "Trained {game} for {iterations} iterations: {games} games in {seconds:.0} s, seed {seed}.\n"
        )?;
        if let Some(table) = scores.table() {
            writeln!(formatter, "{table}")?;
        }
        if let Some(table) = scores.helper_table() {
            writeln!(formatter, "{}\n\n{table}", helper::EXPLANATION)?;
        }
        if let Some(table) = self.with_search.table(scores) {
            writeln!(formatter, "{}\n\n{table}", with_search::EXPLANATION)?;
        }
        for remark in scores.remarks().iter().map(String::as_str).chain(self.inheritance()) {
            writeln!(formatter, "{remark}")?;
        }
        if let Some(exploitability) = self.exploitability {
            writeln!(formatter, "Exploitability: {exploitability:.4}")?;
        }
        let model = self.model.display();
        match scores.below_par().is_empty() {
            true => writeln!(formatter, "Play it as model:{model}")?,
            false => writeln!(formatter, "It is saved as model:{model}")?,
        }
        // An option's value ends at a comma.
        let has_search =
            !matches!(self.with_search, WithSearch::Absent) && !model.to_string().contains(',');
        let agent =
            if has_search { format!("champion:model={model}") } else { format!("model:{model}") };
        let command = |words: &[&str]| shell_words::join(["parlor"].iter().chain(words));
        if has_search && matches!(self.with_search, WithSearch::Unmeasured) {
            let alone = format!("model:{model}");
            let measure = command(&["tournament", game, &agent, &alone, "--format", "gauntlet"]);
            writeln!(formatter, "It played too few games with search to tell. Try: {measure}")?;
        }
        writeln!(formatter, "Play against it: {}", command(&["play", game, &agent]))?;
        writeln!(formatter, "Plots and tables: {}", self.out.join("report.html").display())
    }
}
