//! What a playtest stores in order to be resumed: `config.toml` and `tallies.json`.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Settings, tally::Tally, variant::Variant};
use crate::base::error::{Error, Result};
use crate::base::files::write_atomically;
use crate::base::fingerprints::Fingerprints;
use crate::base::run_folder::{CONFIG_FILE, RunFolder, RunKind, stored_run};
use crate::base::settings::{self, Difference, check_range};
use crate::base::spec::Spec;
use crate::registry::{AnyGame, Registry};
use crate::report::sheet::as_typed;

const VERSION: u32 = 1;
const TALLIES_FILE: &str = "tallies.json";
const MAX_VARIANTS: usize = 100;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Config {
    version: u32,
    /// With every option spelled out.
    pub game: String,
    pub seed: u64,
    pub simulations: Option<u64>,
    pub player: Option<String>,
    /// Each variant's [`super::variant::Pilot::fingerprint`].
    rules: Vec<String>,
    /// Each option with its values.
    vary: Vec<(String, Vec<String>)>,
    /// Of the files that `game` and `player` name.
    #[serde(default, skip_serializing_if = "Fingerprints::is_empty")]
    fingerprints: Fingerprints,
}

#[derive(Serialize, Deserialize)]
struct Tallies {
    version: u32,
    variants: Vec<Tally>,
}

impl Config {
    /// The `settings`, which must agree with those of a `resumed` run.
    pub fn asked(
        games: &Registry,
        settings: &Settings,
        game: &AnyGame,
        resumed: Option<&RunFolder>,
    ) -> Result<Self> {
        let stored = resumed.map(|folder| Self::read(folder.path())).transpose()?;
        let mut config = stored.clone().unwrap_or_default();
        (config.version, config.game) = (VERSION, game.spec());
        config.seed = settings.seed.unwrap_or(config.seed);
        config.simulations = settings.simulations.or(config.simulations);
        config.player = settings.player.clone().or(config.player);
        if !settings.vary.is_empty() {
            config.vary = settings.vary.iter().map(varied).collect::<Result<_>>()?;
        }
        check_range("seed", config.seed, 0..=i64::MAX as u64)?;
        check_range("simulations", config.simulations.unwrap_or(1), 1..=1_000_000)?;
        if config.player.as_ref().is_some_and(|player| games.is_external(player)) {
            return Err(Error::usage(
                "a playtest cannot forbid moves to outside code: give --player one of the game's \
                 agents, or a model, such as the imitation that `parlor scout` makes",
            ));
        }
        let rules = Spec::plain(&config.game).code();
        config.fingerprints = Fingerprints::of(config.player.iter().chain(&rules))?;
        let mut recorded = stored.as_ref().map(|it| it.fingerprints.clone()).unwrap_or_default();
        if let Some(file) = recorded.join(config.fingerprints.clone()) {
            return Err(Error::usage(format!(
                "cannot resume: {file} has changed since the run began; restore it, or start a new run"
            )));
        }
        match stored.and_then(|stored| Difference::between(&stored, &config)) {
            None => Ok(config),
            Some(Difference { key, stored, asked }) => Err(Error::usage(format!(
                "cannot resume: {key} is {asked} instead of {stored}; restore it, or start a new run"
            ))),
        }
    }

    fn read(folder: &Path) -> Result<Self> {
        let Some((RunKind::Playtest, table)) = stored_run(folder)? else {
            return Err(Error::usage(format!(
                "there is no playtest in {}: name a folder that `parlor playtest` wrote",
                folder.display()
            )));
        };
        let version = table.get("version").and_then(toml::Value::as_integer).unwrap_or(0);
        settings::check_version("config", version.try_into().unwrap_or(0), VERSION)?;
        let config: Self =
            settings::typed(table).map_err(|error| error.within(folder.display()))?;
        if config.rules.is_empty() {
            let folder = folder.display();
            return Err(Error::usage(format!(
                "{folder} is one variant: resume the folder above it"
            )));
        }
        Ok(config)
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let text = toml::to_string(self).map_err(Error::failure)?;
        write_atomically(&folder.join(CONFIG_FILE), text.as_bytes())
    }

    /// The config in a variant's own folder, by which its games are replayed.
    pub fn of_variant(&self, variant: &Variant) -> Self {
        Self { game: variant.game.spec(), rules: Vec::new(), vary: Vec::new(), ..self.clone() }
    }

    /// Every combination of the values, as `key=value,...`.
    pub fn variants(&self) -> Result<Vec<String>> {
        let mut variants = vec![Vec::new()];
        for (key, values) in &self.vary {
            if variants.len() * values.len() > MAX_VARIANTS {
                return Err(Error::usage(format!(
                    "--vary makes more than the limit of {MAX_VARIANTS} variants: give fewer values"
                )));
            }
            let with = |changes: &Vec<String>, value| {
                [changes.clone(), vec![format!("{key}={value}")]].concat()
            };
            variants =
                variants.iter().flat_map(|x| values.iter().map(|value| with(x, value))).collect();
        }
        Ok(variants.iter().map(|changes| changes.join(",")).collect())
    }

    /// Records how the rules play, or refuses to pool the games of rules that have changed.
    pub fn settle_rules(&mut self, variants: &[Variant]) -> Result<()> {
        let rules: Vec<String> = variants.iter().map(|x| x.pilot.fingerprint.clone()).collect();
        if !self.rules.is_empty() && self.rules != rules {
            return Err(Error::usage(
                "cannot resume: the rules have changed since the run began; restore them, or start a new run",
            ));
        }
        self.rules = rules;
        Ok(())
    }

    pub fn command_to_resume(&self, settings: &Settings, out: &Path) -> String {
        let out = out.to_string_lossy();
        let command =
            shell_words::join(["parlor", "playtest", &settings.game, "--resume", "--out", &out]);
        command + &settings.games.map_or(String::new(), |games| format!(" --games {games}"))
    }
}

fn varied((key, values): (&String, &Value)) -> Result<(String, Vec<String>)> {
    let values: Vec<String> = values.as_array().into_iter().flatten().map(as_typed).collect();
    let is_flawed = |(index, value): (usize, &String)| {
        value.is_empty() || value.contains(',') || values[..index].contains(value)
    };
    if values.is_empty() || values.iter().enumerate().any(is_flawed) {
        return Err(Error::usage(format!(
            "'{key}' needs a list of different values: write --vary {key}=A,B,C"
        )));
    }
    Ok((key.clone(), values))
}

/// Those that are stored, or else empty ones.
pub(super) fn read_tallies(folder: &RunFolder, variants: usize) -> Result<Vec<Tally>> {
    let path = folder.file(TALLIES_FILE);
    if !path.exists() {
        return Ok(vec![Tally::default(); variants]);
    }
    let stored: Tallies = settings::read_versioned(&path, "playtest", VERSION)?;
    match stored.variants.len() == variants {
        true => Ok(stored.variants),
        false => Err(Error::usage(format!("{} is of another run: restore it", path.display()))),
    }
}

pub(super) fn write_tallies(folder: &RunFolder, tallies: &[Tally]) -> Result<()> {
    let json = serde_json::to_vec(&Tallies { version: VERSION, variants: tallies.to_vec() });
    write_atomically(&folder.file(TALLIES_FILE), &json.map_err(Error::failure)?)
}
