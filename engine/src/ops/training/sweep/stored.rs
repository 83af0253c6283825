//! `sweep.json`, by which a resumed sweep knows its runs and refuses others.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Settings;
use super::plan::{SweepPlan, Variant};
use crate::base::error::{Error, Result};
use crate::base::fingerprints::Fingerprints;
use crate::base::{files, run_folder::RunFolder, settings::read_versioned};
use crate::train::Identity;

const FILE: &str = "sweep.json";
/// Version 2 adds `seed_stride`, `files` and `init_files`.
const FORMAT_VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPlan {
    version: u32,
    pub vary: Map<String, Value>,
    pub seeds: u64,
    #[serde(default)]
    pub seed_stride: u64,
    pub files: Option<Fingerprints>,
    pub init_files: Option<Fingerprints>,
    pub variants: Vec<StoredVariant>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredVariant {
    /// In TOML.
    pub config: String,
    pub models: BTreeMap<String, String>,
}

impl StoredPlan {
    pub fn of(plan: &SweepPlan) -> Self {
        let store = |variant: &Variant| StoredVariant {
            config: variant.config().to_toml(),
            models: variant.resolved.identity.models.clone(),
        };
        Self {
            version: FORMAT_VERSION,
            vary: plan.vary.clone(),
            seeds: plan.seeds,
            seed_stride: plan.seed_stride,
            files: Some(plan.files.clone()),
            init_files: Some(plan.init_files.clone()),
            variants: plan.variants.iter().map(store).collect(),
        }
    }

    pub fn write(&self, folder: &RunFolder) -> Result<()> {
        files::write_atomically(&folder.file(FILE), self.text().as_bytes())
    }

    /// Fails if the sweep's folder was removed or moved, so that no run makes it again.
    pub fn check_still_in(&self, folder: &RunFolder) -> Result<()> {
        if std::fs::read_to_string(folder.file(FILE)).is_ok_and(|text| text == self.text()) {
            return Ok(());
        }
        Err(Error::failure(format!(
            "the sweep is no longer in {}: if you moved it, name its new place with --resume --out",
            folder.path().display()
        )))
    }

    fn text(&self) -> String {
        format!("{:#}\n", serde_json::json!(self))
    }

    pub fn read(out: &Path) -> Result<Self> {
        let path = out.join(FILE);
        if !path.exists() {
            return Err(Error::usage(format!(
                "there is no sweep in {}: name one with --out, or leave out --resume",
                out.display()
            )));
        }
        read_versioned(&path, "sweep", FORMAT_VERSION)
    }

    pub fn check_continued_by(&self, settings: &Settings) -> Result<()> {
        let difference = if !settings.vary.is_empty() && settings.vary != self.vary {
            format!("varies {}: leave out --vary", Value::from(self.vary.clone()))
        } else if settings.seeds.is_some_and(|seeds| seeds < self.seeds) {
            format!("has {} seeds: give at least as many", self.seeds)
        } else {
            return Ok(());
        };
        Err(Error::usage(format!("the sweep {difference}, or start anew in another --out")))
    }
}

/// In a sweep, not even a run's length may change: its figures would not compare with the others'.
pub(super) fn check_same_run(
    run: &Identity,
    stored: &Identity,
    accept_changes: bool,
) -> Result<()> {
    run.check_continues(stored, accept_changes)?;
    if run.length() == stored.length() {
        return Ok(());
    }
    Err(Error::usage(format!(
        "the run has a length of {}, not {}: start a new sweep in another --out",
        stored.length(),
        run.length()
    )))
}
