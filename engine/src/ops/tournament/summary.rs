//! What a finished tournament gives back.

use std::{fmt, path::PathBuf};

use serde_json::{Value, json};

use crate::arena::Results;
use crate::arena::comparison::{Comparison, Variant};

/// A finished tournament.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The results: one, or one for each variant if the game's name has braces.
    pub results: Vec<Results>,
    /// The folder of the CSVs and `report.html`.
    pub out: PathBuf,
    /// None, if the game's name has no braces.
    pub(super) variants: Vec<Variant>,
}

impl Summary {
    /// What `--json` prints.
    pub fn to_json(&self) -> Value {
        let with_folder = |mut summary: Value, folder: PathBuf| {
            summary["out"] = folder.to_string_lossy().into();
            summary
        };
        let of_variant = |(variant, results): (&Variant, &Results)| {
            let mut summary = with_folder(results.to_json(), self.out.join(&variant.folder));
            summary["variant"] = variant.name.as_str().into();
            summary
        };
        let variants: Vec<Value> =
            self.variants.iter().zip(&self.results).map(of_variant).collect();
        let summary = match self.results.first() {
            Some(results) if variants.is_empty() => results.to_json(),
            _ => json!({"variants": variants}),
        };
        with_folder(summary, self.out.clone())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.results.first() {
            Some(results) if self.variants.is_empty() => writeln!(formatter, "{results}")?,
            _ => writeln!(
                formatter,
                "{}",
                Comparison { variants: &self.variants, results: &self.results }
            )?,
        }
        write!(formatter, "The CSVs and report.html are in {}", self.out.display())
    }
}
