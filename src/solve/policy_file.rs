//! `policy.json`: a probability for every move in every information state.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::json;

use super::agents::table_agent;
use super::{Settings, Tree};
use crate::agent::Factory;
use crate::base::error::{Error, Result};
use crate::base::{files, settings};
use crate::game::{Action, Protocol};

const VERSION: u32 = 1;
/// How far from 1 a state's probabilities may sum: enough for figures rounded to two places.
const SUM_TOLERANCE: f64 = 0.02;

/// What is read first, so that a newer file is not blamed for the shape of its policy.
#[derive(Deserialize)]
struct Header {
    version: Option<u32>,
    game: Option<String>,
}

#[derive(Deserialize)]
struct Body {
    policy: HashMap<String, Vec<(Action, f64)>>,
}

/// The text of the file, with a line for each information state.
pub(super) fn to_text<G: Protocol>(tree: &Tree<G>, profile: &[f64], run: &Settings) -> String {
    let mut text = format!(
        "{{\n\"version\": {VERSION},\n\"game\": {},\n\"algorithm\": {},\n\"iterations\": {},\n\"policy\": {{",
        json!(run.game),
        json!(run.algorithm),
        run.iterations
    );
    for (index, decision) in tree.decisions().enumerate() {
        let moves: Vec<_> = decision.legal.iter().zip(&profile[decision.row]).collect();
        let key = tree.game.information_state(decision.view);
        text += if index == 0 { "\n" } else { ",\n" };
        text += &format!("  {}: {}", json!(key), json!(moves));
    }
    text + "\n}\n}\n"
}

/// Reads a `policy.json` as an agent for `game`, whose name with all options is `spec`.
pub(crate) fn load_policy<G: Protocol>(game: &G, spec: &str, bytes: &[u8]) -> Result<Factory<G>> {
    let text = files::decode_text(bytes).ok_or_else(|| not_a_policy("it is not text"))?;
    let header: Header = parse(&text)?;
    settings::check_version("policy", header.version.unwrap_or(VERSION), VERSION)?;
    if let Some(solved) = header.game.filter(|solved| solved != spec) {
        return Err(Error::usage(format!(
            "this policy is for {}, not {spec}: play that game, or solve this one",
            solved.escape_debug()
        )));
    }
    let Body { policy } = parse(&text)?;
    drop(text);
    let tree = Tree::build(game)?;
    let mut profile = vec![0.0; tree.form.profile_len];
    for decision in tree.decisions() {
        let key = game.information_state(decision.view);
        let moves = policy.get(&key).ok_or_else(|| {
            Error::usage(format!(
                "the policy has no entry for the state '{key}': give a whole policy for {spec}"
            ))
        })?;
        fill_row(moves, decision.legal, &mut profile[decision.row])
            .map_err(|error| error.within(format!("the state '{key}'")))?;
    }
    Ok(table_agent(&tree, &profile))
}

fn fill_row(moves: &[(Action, f64)], legal: &[Action], row: &mut [f64]) -> Result<()> {
    for &(action, probability) in moves.iter().filter(|entry| entry.1 != 0.0) {
        let index = legal.iter().position(|&open| open == action).ok_or_else(|| {
            Error::usage(format!("action {action} is not legal: use only {legal:?}"))
        })?;
        if probability < 0.0 {
            return Err(Error::usage(format!(
                "action {action} has the probability {probability}: give one from 0 to 1"
            )));
        }
        row[index] += probability;
    }
    let total: f64 = row.iter().sum();
    if (total - 1.0).abs() > SUM_TOLERANCE {
        return Err(Error::usage(format!("its probabilities sum to {total}: make them sum to 1")));
    }
    row.iter_mut().for_each(|probability| *probability /= total);
    Ok(())
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|cause| {
        if cause.is_eof() {
            Error::usage("the policy is cut off: copy the file again, or solve again")
        } else {
            not_a_policy(cause)
        }
    })
}

fn not_a_policy(cause: impl std::fmt::Display) -> Error {
    Error::usage(format!(
        "this is neither a network nor a policy ({cause}): give a file from `parlor train` or `parlor solve`"
    ))
}
