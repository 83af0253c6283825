//! What a finished tournament gives back.

use std::{fmt, path::PathBuf};

use crate::arena::Results;

/// A finished tournament.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The results: one, or one for each variant if the game's name has braces.
    pub results: Vec<Results>,
    /// The folder of the CSVs and `report.html`.
    pub out: PathBuf,
}

impl Summary {
    /// What `--json` prints.
    pub fn to_json(&self) -> serde_json::Value {
        let mut summary = self.results[0].to_json();
        summary["out"] = self.out.to_string_lossy().into();
        summary
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.results.iter().try_for_each(|results| writeln!(formatter, "{results}"))?;
        write!(formatter, "The CSVs and report.html are in {}", self.out.display())
    }
}
