//! `policy.json`: a probability for every move in every information state.

use std::collections::HashMap;
use std::io::{self, Write};

use serde::{Deserialize, de::IgnoredAny};
use serde_json::json;

use super::agents::table_agent;
use super::tree::{AnyTree, Tree};
use crate::agent::Factory;
use crate::base::error::{Error, Result};
use crate::base::settings;
use crate::game::{Action, Game, Wire};

const VERSION: u32 = 1;
/// How far from 1 a state's probabilities may sum: enough for figures rounded to two places.
const SUM_TOLERANCE: f64 = 0.02;

/// What is read first, so that a newer file is not blamed for the shape of its policy.
#[derive(Deserialize)]
struct Header {
    version: Option<u32>,
    game: Option<serde_json::Value>,
    /// Without it, the whole file is the table, as OpenSpiel's `to_dict` gives it.
    policy: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Body {
    policy: HashMap<String, Row>,
}

/// One state's probabilities, in any of the forms in which OpenSpiel hands them out.
#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected [action, probability] pairs, or a probability for each action"
)]
enum Row {
    Pairs(Vec<(Action, f64)>),
    ByPosition(Vec<f64>),
    ByKey(HashMap<String, f64>),
}

impl Row {
    fn pairs(&self, legal: &[Action]) -> Result<Vec<(Action, f64)>> {
        let id = |key: &String| {
            key.parse().map_err(|_| Error::usage(format!("'{key}' is not an action's number")))
        };
        match self {
            Self::Pairs(pairs) => Ok(pairs.clone()),
            // A list that is as long as the legal moves is for those, and a longer one for all ids.
            Self::ByPosition(row) if row.len() == legal.len() && legal.is_sorted() => {
                Ok(legal.iter().copied().zip(row.iter().copied()).collect())
            }
            Self::ByPosition(row) => Ok((0..=Action::MAX).zip(row.iter().copied()).collect()),
            Self::ByKey(row) => {
                row.iter().map(|(key, &probability)| Ok((id(key)?, probability))).collect()
            }
        }
    }
}

/// How a policy came about.
pub(crate) struct PolicyHeader<'a> {
    pub game: &'a str,
    pub algorithm: &'a str,
    pub iterations: u64,
}

impl AnyTree {
    fn line(&self, index: usize, probability: impl Fn(usize) -> f64) -> String {
        let (key, row) = (self.state)(index);
        let moves: Vec<_> = row.map(|place| (self.actions[place], probability(place))).collect();
        format!("  {}: {}", json!(key), json!(moves))
    }

    /// Writes `policy.json`, with a line for each information state.
    pub fn write_policy(
        &self,
        header: &PolicyHeader,
        profile: &[f64],
        file: &mut dyn Write,
    ) -> io::Result<()> {
        write!(
            file,
            "{{\n\"version\": {VERSION},\n\"game\": {},\n\"algorithm\": {},\n\"iterations\": {},\n\"policy\": {{",
            json!(header.game),
            json!(header.algorithm),
            header.iterations
        )?;
        for index in 0..self.information_states {
            let comma = if index == 0 { "" } else { "," };
            write!(file, "{comma}\n{}", self.line(index, |place| profile[place]))?;
        }
        write!(file, "\n}}\n}}\n")
    }

    /// About how long that will be.
    pub fn policy_bytes(&self) -> usize {
        const STEP: usize = 101;
        let length = |index| self.line(index, |_| 1.0 / 3.0).len();
        STEP * (0..self.information_states).step_by(STEP).map(length).sum::<usize>()
    }
}

/// Reads a `policy.json` as an agent for `game`, whose name with all options is `spec`.
pub(crate) fn load_policy<G: Game>(
    game: &G,
    wire: &Wire<G>,
    spec: &str,
    bytes: &[u8],
) -> Result<Factory<G>> {
    let policy = read(spec, bytes)?;
    let tree = Tree::build(game)?;
    let mut profile = vec![0.0; tree.form.profile_len];
    for decision in tree.decisions() {
        let key = (wire.information_state)(game, decision.view);
        let moves = policy.get(&key).ok_or_else(|| {
            Error::usage(format!(
                "the policy has no entry for the state '{key}': give a whole policy for {spec}"
            ))
        })?;
        (moves.pairs(decision.legal))
            .and_then(|pairs| fill_row(&pairs, decision.legal, &mut profile[decision.row]))
            .map_err(|error| error.within(format!("the state '{key}'")))?;
    }
    Ok(table_agent(&tree, &profile))
}

/// The rows by information state. It is not generic, so that the parser is compiled only once.
fn read(spec: &str, bytes: &[u8]) -> Result<HashMap<String, Row>> {
    // Line ends mean nothing in JSON, so a large file is read where it is.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        return Err(not_a_policy("it is not text"));
    }
    let header: Header = parse(&text)?;
    settings::check_version("policy", header.version.unwrap_or(VERSION), VERSION)?;
    // Another program has its own name for the game, so there only the states can tell.
    if let Some(solved) = header.version.and(header.game).filter(|solved| solved != spec) {
        return Err(Error::usage(format!(
            "this policy is for {}, not {spec}: play that game, or solve this one",
            solved.to_string().trim_matches('"')
        )));
    }
    if header.policy.is_some() { Ok(parse::<Body>(&text)?.policy) } else { parse(&text) }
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
