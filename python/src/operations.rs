//! The operations by name. Each reads its settings from Python's keywords.

use parlor::{Error, Job, Registry, Result, ops};
use serde_json::Value;

use crate::json;

/// What the command would print, with `--json` and without.
pub struct Summary {
    pub json: Value,
    pub text: String,
}

pub fn run(operation: &str, games: &Registry, settings: &str, job: &Job) -> Result<Summary> {
    macro_rules! summary_of {
        ($run:path) => {
            $run(games, &json::read(settings)?, job)
                .map(|summary| Summary { json: summary.to_json(), text: summary.to_string() })
        };
    }
    match operation {
        "advise" => summary_of!(ops::advise::run),
        "exploit" => summary_of!(ops::opponents::exploit::run),
        "review" => summary_of!(ops::review::run),
        "scout" => summary_of!(ops::opponents::scout::run),
        "solve" => summary_of!(ops::solve::run),
        "sweep" => summary_of!(ops::training::sweep::run),
        "tournament" => summary_of!(ops::tournament::run),
        "train" => summary_of!(ops::training::run),
        _ => Err(Error::usage(format!("there is no operation '{operation}'"))),
    }
}
