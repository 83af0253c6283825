//! The training configs that are built into the binary.

use toml::Table;

use crate::base::{error::Result, settings, suggest};

/// A name, and the text of its config.
pub(crate) type Preset = (&'static str, &'static str);

macro_rules! presets {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../configs/", $name, ".toml")))),*]
    };
}

// The first of a game's presets is its default.
pub(crate) const COYOTE: &[Preset] =
    presets!("default", "quick", "classic", "advantage", "champion");
pub(super) const DOMINOES: &[Preset] = presets!("dominoes");
pub(super) const WEREWOLF: &[Preset] = presets!("werewolf");
pub(super) const RPS: &[Preset] = presets!("rps");
pub(super) const ALCHEMIZE: &[Preset] = presets!("alchemize");
pub(super) const POKER: &[Preset] = presets!("small-policy-gradient");
pub(super) const OWN_GAME: &[Preset] = presets!("general");
const ANY_GAME: &[Preset] = presets!("small-advantage", "small-deep-cfr", "small-policy-gradient");
const EXPLOITER: &[Preset] = presets!("exploiter");

/// The layers for a game with these presets: its default, and over that the one called `name`.
pub(crate) fn layers(own: &[Preset], name: Option<&str>) -> Result<Vec<Table>> {
    let mut known = own.to_vec();
    known.extend(ANY_GAME.iter().filter(|preset| !own.contains(preset)));
    let chosen = name.map(|name| {
        let found = known.iter().find(|preset| preset.0 == name);
        found.ok_or_else(|| suggest::unknown("preset", name, known.iter().map(|preset| preset.0)))
    });
    std::iter::once(&own[0])
        .chain(chosen.transpose()?)
        .map(|preset| settings::parse(preset.1))
        .collect()
}

pub(crate) fn exploiter() -> Result<Table> {
    settings::parse(EXPLOITER[0].1)
}
