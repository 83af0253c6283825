//! The operations by name. Each reads its settings from Python's keywords.

use parlor::{Error, Job, Registry, Result, ops};
use pyo3::pyfunction;
use serde_json::{Value, json};

use crate::json::{self, UNKNOWN_KEYWORD};

/// What the command would print, with `--json` and without.
pub struct Summary {
    pub json: Value,
    pub text: String,
}

/// Whether `keyword` is a setting of true or false, or `None` if no operation has it.
#[pyfunction]
pub fn is_switch(keyword: &str) -> Option<bool> {
    let set_to_true = json!({keyword: true}).to_string();
    let refusals = [
        json::read::<ops::advise::Settings>(&set_to_true).err(),
        json::read::<ops::opponents::exploit::Settings>(&set_to_true).err(),
        json::read::<ops::playtest::Settings>(&set_to_true).err(),
        json::read::<ops::review::Settings>(&set_to_true).err(),
        json::read::<ops::opponents::scout::Settings>(&set_to_true).err(),
        json::read::<ops::solve::Settings>(&set_to_true).err(),
        json::read::<ops::training::sweep::Settings>(&set_to_true).err(),
        json::read::<ops::tournament::Settings>(&set_to_true).err(),
        json::read::<ops::training::Settings>(&set_to_true).err(),
    ];
    let is_unknown = |error: &Error| error.to_string().contains(UNKNOWN_KEYWORD);
    let known = refusals.iter().find(|refusal| !refusal.as_ref().is_some_and(is_unknown));
    known.map(Option::is_none)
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
        "check_game" => summary_of!(ops::check_game::run),
        "exploit" => summary_of!(ops::opponents::exploit::run),
        "playtest" => summary_of!(ops::playtest::run),
        "review" => summary_of!(ops::review::run),
        "scout" => summary_of!(ops::opponents::scout::run),
        "solve" => summary_of!(ops::solve::run),
        "sweep" => summary_of!(ops::training::sweep::run),
        "tournament" => summary_of!(ops::tournament::run),
        "train" => summary_of!(ops::training::run),
        _ => Err(Error::usage(format!("there is no operation '{operation}'"))),
    }
}
