//! The training configs that are built into the binary.

use toml::Table;

use crate::base::error::{Error, Result};
use crate::base::settings;

macro_rules! embed {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../configs/", $name, ".toml")))),*]
    };
}

/// The configs that a game's training can start from.
#[derive(Clone)]
pub(crate) struct Presets {
    /// Each name with the text of its config.
    pub known: Vec<(&'static str, &'static str)>,
    pub default: &'static str,
    /// Whether `large` is laid over `general`, where that is the default.
    pub is_large: bool,
}

impl Default for Presets {
    fn default() -> Self {
        let known = embed!(
            "general",
            "large",
            "small-advantage",
            "small-deep-cfr",
            "small-policy-gradient"
        );
        Self { known: known.to_vec(), default: "general", is_large: false }
    }
}

impl Presets {
    /// The default, and over that the one called `name`.
    pub fn layers(&self, name: Option<&str>) -> Result<Vec<Table>> {
        let layer = |name| match self.known.iter().rfind(|preset| preset.0 == name) {
            Some((_, text)) => settings::parse(text),
            None => Err(Error::unknown("preset", name, self.known.iter().map(|preset| preset.0))),
        };
        let large =
            (self.is_large && self.default == "general" && name.is_none()).then_some("large");
        std::iter::once(self.default).chain(large).chain(name).map(layer).collect()
    }

    pub fn exploiter() -> Result<Table> {
        settings::parse(embed!("exploiter")[0].1)
    }
}
