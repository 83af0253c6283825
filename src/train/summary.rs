//! What a finished run reports.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Value, json};

use super::verdict::Verdict;
use crate::arena::{Gauntlet, Standing};

/// Of `summary.json`.
pub(crate) const SUMMARY_VERSION: u32 = 1;

/// What a finished training run did, and how good its model is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The game, with every option spelled out.
    pub game: String,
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
    /// Which opponents were trained against, in a sentence.
    pub(crate) familiarity: Option<String>,
    pub(crate) phases: Phases,
    pub(crate) gauntlet: Option<Gauntlet>,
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
        self.verdict()?.meetings().find(|meeting| meeting.opponent == opponent)?.result
    }

    /// What `--json` prints.
    pub fn to_json(&self) -> Value {
        let mut summary = self.figures();
        summary["model"] = self.model.display().to_string().into();
        summary["out"] = self.out.display().to_string().into();
        summary
    }

    /// The content of `summary.json`. It names no path, so that the folder can be moved.
    pub(super) fn to_file(&self) -> String {
        let mut summary = self.figures();
        summary["version"] = SUMMARY_VERSION.into();
        format!("{summary:#}\n")
    }

    fn figures(&self) -> Value {
        json!({
            "game": self.game,
            "iterations": self.iterations,
            "games": self.games,
            "samples": self.samples,
            "seconds": self.seconds,
            "phases": self.phases,
            "exploitability": self.exploitability,
            "gauntlet": self.verdict().map_or(json!([]), Verdict::to_json),
        })
    }

    pub(super) fn verdict(&self) -> Option<Verdict<'_>> {
        self.gauntlet.as_ref().map(Verdict)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { game, iterations, games, seconds, .. } = self;
        writeln!(
            formatter,
            "Trained {game} for {iterations} iterations: {games} games in {seconds:.0} s.\n"
        )?;
        if let Some(table) = self.verdict().and_then(Verdict::table) {
            writeln!(formatter, "{table}")?;
        }
        let forfeits = self.verdict().into_iter().flat_map(Verdict::remarks);
        for remark in forfeits.chain(self.familiarity.clone()) {
            writeln!(formatter, "{remark}")?;
        }
        if let Some(exploitability) = self.exploitability {
            writeln!(formatter, "Exploitability: {exploitability:.4}")?;
        }
        writeln!(formatter, "Play it as model:{}", self.model.display())?;
        writeln!(formatter, "Plots and tables: {}", self.out.join("report.html").display())
    }
}
