//! The combinations of a sweep's values, and the checks that they are worth comparing.

use serde_json::{Map, Value};

use super::Settings;
use super::plan::SweepPlan;
use crate::arena::distinct;
use crate::base::error::{Error, Result};
use crate::base::{settings::check_range, spec::Spec};
use crate::ops::training::layers;
use crate::report::sheet::as_typed;

const MAX_VARIANTS: usize = 256;

/// Two values of one key, and each pair of variants that differs in just those.
pub(super) struct Contrast<'a> {
    pub key: &'a str,
    pub values: [&'a Value; 2],
    pub pairs: Vec<[usize; 2]>,
}

impl SweepPlan {
    pub fn contrasts(&self) -> Vec<Contrast<'_>> {
        let mut contrasts = Vec::new();
        for key in self.vary.keys() {
            let mut groups: Vec<(&Value, Vec<usize>)> = Vec::new();
            for (index, variant) in self.variants.iter().enumerate() {
                match groups.iter_mut().find(|(value, _)| **value == variant.values[key]) {
                    Some((_, group)) => group.push(index),
                    None => groups.push((&variant.values[key], vec![index])),
                }
            }
            for (at, (first, these)) in groups.iter().enumerate() {
                for (second, those) in &groups[at + 1..] {
                    let pairs = these.iter().zip(those).map(|(&a, &b)| [a, b]).collect();
                    contrasts.push(Contrast { key, values: [first, second], pairs });
                }
            }
        }
        contrasts
    }

    /// Whether two variants train the same model.
    pub fn are_equal(&self, [a, b]: [usize; 2]) -> bool {
        self.variants[a].resolved.in_effect == self.variants[b].resolved.in_effect
    }

    /// Refuses a sweep whose comparisons would mean nothing.
    pub fn check_comparable(&self) -> Result<()> {
        for Contrast { key, values, pairs } in self.contrasts() {
            if pairs.iter().all(|&pair| self.are_equal(pair)) {
                let [first, second] = values.map(as_typed);
                let learner = serde_json::json!(self.variants[pairs[0][0]].config().learner);
                let cause = match key {
                    "preset" | "config" => {
                        "later settings override all in which they differ".into()
                    }
                    "game" => "they are one game, or the setting 'tables' overrides them".into(),
                    _ => format!(
                        "the learner {learner} does not use it here, or another setting overrides it"
                    ),
                };
                return Err(Error::usage(format!(
                    "{key}={first} and {key}={second} train equal models, since {cause}: vary something else"
                )));
            }
        }
        if self.variants.iter().any(|variant| variant.game.aim() != self.aim()) {
            return Err(Error::usage(
                "one game is played to win and another for points: sweep them apart",
            ));
        }
        let opponents = || self.variants.iter().flat_map(|variant| &variant.resolved.opponents);
        let agent = |name| Spec::labelled(name).ok().map(|spec| spec.unlabelled);
        for one in opponents() {
            if opponents().any(|two| two.label == one.label && agent(&two.name) != agent(&one.name))
            {
                return Err(Error::usage(format!(
                    "the variants have different opponents called '{}': give each a label of its own",
                    one.label
                )));
            }
        }
        Ok(())
    }
}

/// `vary` as all output shows it. A bot's command may hold a key, so it goes by its label.
pub(super) fn shown(vary: &Map<String, Value>) -> Map<String, Value> {
    fn hide(value: &Value) -> Value {
        match value {
            Value::Array(items) => items.iter().map(hide).collect(),
            Value::Object(fields) => fields.iter().map(|(key, x)| (key.clone(), hide(x))).collect(),
            Value::String(text) => match Spec::labelled(text) {
                Ok(spec) if spec.is_command() => spec.shown().into(),
                _ => value.clone(),
            },
            _ => value.clone(),
        }
    }
    let tell_apart = |values: &Value| match hide(values) {
        Value::Array(hidden) if values.as_array() != Some(&hidden) => {
            distinct(&hidden.iter().map(as_typed).collect::<Vec<_>>()).into()
        }
        same => same,
    };
    vary.iter().map(|(key, values)| (key.clone(), tell_apart(values))).collect()
}

/// Refuses a varied key that something else would decide.
pub(super) fn check_keys(settings: &Settings) -> Result<()> {
    let training = &settings.training;
    let mut fixed: Vec<String> = layers::flags(training)?.keys().cloned().collect();
    fixed.extend(training.set.keys().cloned());
    fixed.extend(training.preset.as_ref().map(|_| "preset".to_owned()));
    fixed.extend(training.config.as_ref().map(|_| "config".to_owned()));
    let is_length = |key: &str| ["iterations", "minutes"].contains(&key);
    for key in settings.vary.keys() {
        if key == "seed" {
            return Err(Error::usage("a sweep varies the seed itself: use --seeds N"));
        }
        if let Some(other) =
            fixed.iter().find(|&other| other == key || is_length(key) && is_length(other))
        {
            return Err(Error::usage(format!("'{key}' is varied, and '{other}' is set: keep one")));
        }
    }
    Ok(())
}

/// Every way to give each key one of its values. The last key changes fastest.
pub(super) fn combinations(vary: &Map<String, Value>) -> Result<Vec<Map<String, Value>>> {
    let mut combinations = vec![Map::new()];
    for (key, values) in vary {
        let values = values.as_array().filter(|values| !values.is_empty());
        let values =
            values.ok_or_else(|| Error::usage(format!("give '{key}' a list of values")))?;
        let count = combinations.len() * values.len();
        check_range("the number of combinations", count, 1..=MAX_VARIANTS)?;
        if let Some(at) = (1..values.len()).find(|&at| values[..at].contains(&values[at])) {
            let value = as_typed(&values[at]);
            return Err(Error::usage(format!("'{key}' has the value {value} twice: give it once")));
        }
        let mut longer = Vec::new();
        for combination in &combinations {
            for value in values {
                let mut combination = combination.clone();
                combination.insert(key.clone(), value.clone());
                longer.push(combination);
            }
        }
        combinations = longer;
    }
    Ok(combinations)
}
