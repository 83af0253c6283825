//! The runs of a sweep.

use std::path::Path;

use serde_json::{Map, Value};

use super::stored::{StoredPlan, StoredVariant, check_same_run};
use super::{Settings, grid};
use crate::base::settings::{self, check_range};
use crate::base::{error::Result, fingerprints::Fingerprints, run_folder::subfolder};
use crate::game::Aim;
use crate::ops::training::{consent, layers};
use crate::registry::{AnyGame, Registry};
use crate::report::sheet;
use crate::train::{CHECKPOINT_FILE, Config, Identity, Opponent, Resolved, SUMMARY_FILE, init};

const DEFAULT_SEEDS: u64 = 3;
const MAX_SEEDS: u64 = 1000;

#[derive(Clone, Debug)]
pub(super) struct SweepPlan {
    pub vary: Map<String, Value>,
    pub variants: Vec<Variant>,
    pub seeds: u64,
    /// How far each variant's seeds lie from the last one's. They are the same seeds, unless
    /// outside code plays, which might remember their deals.
    pub seed_stride: u64,
    /// What the opponents' names point to.
    pub files: Fingerprints,
    /// The models that the runs start from.
    pub init_files: Fingerprints,
}

/// One combination of the varied settings.
#[derive(Clone, Debug)]
pub(super) struct Variant {
    /// As they are shown.
    pub values: Map<String, Value>,
    pub game: AnyGame,
    /// With the sweep's first seed.
    pub resolved: Resolved,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SweepRun {
    pub variant: usize,
    /// Its place among the variant's runs.
    pub repeat: u64,
    pub seed: u64,
}

impl SweepPlan {
    /// Checks every variant, so that a wrong value is refused before any training.
    pub fn new(games: &Registry, settings: &Settings, stored: Option<&StoredPlan>) -> Result<Self> {
        stored.map(|stored| stored.check_continued_by(settings)).transpose()?;
        let vary = stored.map_or(&settings.vary, |stored| &stored.vary).clone();
        let seeds = settings.seeds.or(stored.map(|stored| stored.seeds)).unwrap_or(DEFAULT_SEEDS);
        check_range("seeds", seeds, 1..=MAX_SEEDS)?;
        grid::check_keys(settings)?;
        let stored_variant = |index: usize| stored.and_then(|stored| stored.variants.get(index));
        consent::admit_games(&settings.training, &settings.vary, &vary)?;
        let mut opened = Vec::new();
        for (index, values) in grid::combinations(&vary)?.iter().enumerate() {
            opened.push(open(games, settings, values, stored_variant(index))?);
        }
        let configs = || opened.iter().map(|(_, config)| config);

        let outside = configs().find(|config| layers::has_outside_code(games, config));
        let seed = outside.filter(|_| stored.is_none()).unwrap_or(&opened[0].1).seed;
        let seed_stride = stored.map_or(outside.map_or(0, |_| MAX_SEEDS), |it| it.seed_stride);
        check_range("seed_stride", seed_stride, 0..=MAX_SEEDS)?;
        check_range("seed", seed, 0..=i64::MAX as u64 - seeds - seed_stride * opened.len() as u64)?;

        consent::admit(&settings.training, &settings.vary, configs())?;
        let accept_changes = settings.training.accept_changes;
        let files = match stored.and_then(|stored| stored.files.as_ref()) {
            Some(recorded) => recorded.check_unchanged(accept_changes).and(recorded.renewed())?,
            None => Fingerprints::of(configs().flat_map(Config::named_code))?,
        };
        // These are checked only when a run is about to start from them.
        let init_files = match stored.and_then(|stored| stored.init_files.clone()) {
            Some(recorded) if !accept_changes => recorded,
            _ => Fingerprints::of(configs().flat_map(|config| &config.init))?,
        };

        let mut variants = Vec::new();
        for ((game, config), values) in
            opened.into_iter().zip(grid::combinations(&grid::shown(&vary))?)
        {
            let resolved = game.trainable()?.parts(Config { seed, ..config }, None)?.resolved;
            if let Some(StoredVariant { config, models }) = stored_variant(variants.len()) {
                let mut config = Config::layered([settings::parse(config)?])?;
                // Only the first variant's seed counts.
                config.seed = if variants.is_empty() { config.seed } else { seed };
                let stored = Identity { config, models: models.clone() };
                check_same_run(&resolved.identity, &stored, accept_changes)?;
            }
            variants.push(Variant { values, game, resolved });
        }
        let plan = Self { vary, variants, seeds, seed_stride, files, init_files };
        if stored.is_none() {
            plan.check_comparable()?;
        }
        Ok(plan)
    }

    /// Refuses a model to start from that is missing, unfit or replaced, unless `run` has begun.
    pub fn check_init(&self, run: SweepRun, out: &Path) -> Result<()> {
        let folder = subfolder(out, &run.folder())?;
        if [CHECKPOINT_FILE, SUMMARY_FILE].iter().any(|file| folder.join(file).exists()) {
            return Ok(());
        }
        let variant = &self.variants[run.variant];
        init::first_model(variant.game.trainable()?, variant.config())?;
        self.init_files.check_unchanged(false)
    }

    /// Seed by seed, so that a machine that slows down or speeds up favours no variant.
    pub fn runs(&self) -> impl Iterator<Item = SweepRun> {
        let first = self.variants[0].config().seed;
        let run = move |variant: usize, repeat: u64| SweepRun {
            variant,
            repeat,
            seed: first + variant as u64 * self.seed_stride + repeat,
        };
        (0..self.seeds)
            .flat_map(move |repeat| (0..self.variants.len()).map(move |at| run(at, repeat)))
    }

    pub fn config(&self, run: SweepRun) -> Config {
        Config { seed: run.seed, ..self.variants[run.variant].config().clone() }
    }

    pub fn aim(&self) -> Aim {
        self.variants[0].game.aim()
    }

    /// Whether the variants play different games, or one game with different options.
    pub fn varies_game(&self) -> bool {
        self.variants.iter().any(|variant| variant.config().game != self.variants[0].config().game)
    }

    pub fn describe(&self, run: SweepRun) -> String {
        match self.variants[run.variant].name() {
            name if name.is_empty() => format!("seed {}", run.seed),
            name => format!("{name}, seed {}", run.seed),
        }
    }
}

/// The game and the config of the variant with these `values`. No opponent is built.
fn open(
    games: &Registry,
    settings: &Settings,
    values: &Map<String, Value>,
    stored: Option<&StoredVariant>,
) -> Result<(AnyGame, Config)> {
    let mut training = settings.training.clone();
    // A stored config is whole, so a plain resume needs no preset or file that it was made from.
    let is_whole = stored.is_some() && settings.vary.is_empty() && training.preset.is_none();
    for (key, value) in values {
        match key.as_str() {
            "preset" | "config" if is_whole => {}
            "preset" => training.preset = Some(sheet::as_typed(value)),
            "config" => training.config = Some(sheet::as_typed(value).into()),
            _ => drop(training.set.insert(key.clone(), value.clone())),
        }
    }
    let stored = stored.map(|stored| settings::parse(&stored.config)).transpose()?;
    layers::resolve(games, &training, stored)
}

impl Variant {
    pub fn config(&self) -> &Config {
        &self.resolved.identity.config
    }

    /// The opponent of its evaluations that has this label.
    pub fn opponent(&self, label: &str) -> Option<&Opponent> {
        self.resolved.opponents.iter().find(|opponent| opponent.label == label)
    }

    /// Such as `reward.shaping=0 samples=1024`.
    pub fn name(&self) -> String {
        let pair = |(key, value)| format!("{key}={}", sheet::as_typed(value));
        self.values.iter().map(pair).collect::<Vec<_>>().join(" ")
    }
}

impl SweepRun {
    pub fn folder(self) -> String {
        format!("variant-{}-seed-{}", self.variant + 1, self.seed)
    }
}
