//! The runs of a sweep.

use serde_json::{Map, Value};

use super::Settings;
use super::stored::{StoredPlan, StoredVariant, check_same_run};
use crate::base::error::{Error, Result};
use crate::base::settings::{self, check_range};
use crate::ops::training::layers;
use crate::registry::{AnyGame, Registry};
use crate::train::{self, Config, Identity};

const DEFAULT_SEEDS: u64 = 3;
const MAX_SEEDS: u64 = 1000;
const MAX_VARIANTS: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub vary: Map<String, Value>,
    pub variants: Vec<Variant>,
    pub seeds: u64,
}

/// One combination of the varied settings.
#[derive(Clone, Debug)]
pub(super) struct Variant {
    pub values: Map<String, Value>,
    pub game: AnyGame,
    /// That of its first run.
    pub identity: Identity,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub variant: usize,
    pub seed: u64,
}

impl Plan {
    /// Checks every variant, so that a wrong value is refused before any training.
    pub fn new(games: &Registry, settings: &Settings, stored: Option<StoredPlan>) -> Result<Self> {
        let (mut vary, mut seeds) = (settings.vary.clone(), DEFAULT_SEEDS);
        if let Some(stored) = &stored {
            stored.check_continued_by(settings)?;
            (vary, seeds) = (stored.vary.clone(), stored.seeds);
        }
        let seeds = settings.seeds.unwrap_or(seeds);
        check_range("seeds", seeds, 1..=MAX_SEEDS)?;
        check_keys(settings)?;
        let mut variants = Vec::new();
        for (index, values) in combinations(&vary)?.into_iter().enumerate() {
            let stored = stored.as_ref().and_then(|stored| stored.variants.get(index));
            variants.push(Variant::new(games, settings, values, stored)?);
        }
        check_range("seed", variants[0].identity.config.seed, 0..=i64::MAX as u64 - seeds)?;
        Ok(Self { vary, variants, seeds })
    }

    /// Seed by seed, so that a machine that slows down or speeds up favours no variant.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let first = self.variants[0].identity.config.seed;
        (first..first + self.seeds)
            .flat_map(|seed| (0..self.variants.len()).map(move |variant| Run { variant, seed }))
    }

    pub fn config(&self, run: Run) -> Config {
        Config { seed: run.seed, ..self.variants[run.variant].identity.config.clone() }
    }

    pub fn describe(&self, run: Run) -> String {
        match self.variants[run.variant].name() {
            name if name.is_empty() => format!("seed {}", run.seed),
            name => format!("{name}, seed {}", run.seed),
        }
    }
}

impl Variant {
    fn new(
        games: &Registry,
        settings: &Settings,
        values: Map<String, Value>,
        stored: Option<&StoredVariant>,
    ) -> Result<Self> {
        let mut training = settings.training.clone();
        for (key, value) in &values {
            match key.as_str() {
                "preset" => training.preset = Some(as_typed(value)),
                "config" => training.config = Some(as_typed(value).into()),
                _ => drop(training.set.insert(key.clone(), value.clone())),
            }
        }
        let table = stored.map(|stored| settings::parse(&stored.config)).transpose()?;
        let (game, config) = layers::resolve(games, &training, table.clone())?;
        let identity = train::check(game.learnable()?, config)?;
        if let Some(StoredVariant { models, .. }) = stored {
            let stored = Identity { config: Config::layered(table)?, models: models.clone() };
            check_same_run(&identity, &stored)?;
        }
        Ok(Self { values, game, identity })
    }

    /// Such as `reward.shaping=0 samples=1024`.
    pub fn name(&self) -> String {
        let pairs = self.values.iter().map(|(key, value)| format!("{key}={}", as_typed(value)));
        pairs.collect::<Vec<_>>().join(" ")
    }
}

impl Run {
    pub fn folder(self) -> String {
        format!("variant-{}-seed-{}", self.variant + 1, self.seed)
    }
}

/// A value without the quotes that JSON would give it.
pub(super) fn as_typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(as_typed).collect::<Vec<_>>().join(","))
        }
        other => other.to_string(),
    }
}

/// Refuses a varied key that something else would decide.
fn check_keys(settings: &Settings) -> Result<()> {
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
fn combinations(vary: &Map<String, Value>) -> Result<Vec<Map<String, Value>>> {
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
