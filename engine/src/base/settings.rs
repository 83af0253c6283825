//! Settings in TOML, and views in JSON: reading, layering, and one-line errors.

use std::{fmt::Display, ops::RangeInclusive, path::Path};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use toml::{Table, Value};

use super::error::{Error, Result};
use super::files;

/// Reads a config file.
pub(crate) fn read(path: &Path) -> Result<Table> {
    parse(&files::read_text(path, "config")?).map_err(|error| error.within(path.display()))
}

/// Reads a JSON file of Parlor's own, in any format version up to `version`.
pub(crate) fn read_versioned<T: DeserializeOwned>(
    path: &Path,
    what: &str,
    version: u32,
) -> Result<T> {
    let damaged =
        |cause| Error::usage(format!("{} is damaged ({cause}): restore it", path.display()));
    let json: serde_json::Value =
        serde_json::from_str(&files::read_text(path, what)?).map_err(damaged)?;
    check_version(what, u32::deserialize(&json["version"]).map_err(damaged)?, version)?;
    serde_json::from_value(json).map_err(damaged)
}

pub(crate) fn parse(text: &str) -> Result<Table> {
    text.parse().map_err(|error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
        let index = before.matches('\n').count();
        let line: String = text.lines().nth(index).unwrap_or("").trim().chars().take(60).collect();
        let cause = error.message().replace('\n', "; ");
        Error::usage(format!("line {} (`{line}`) is not valid TOML: {cause}", index + 1))
    })
}

/// Lays `upper` over `lower`, key by key within sections.
pub(crate) fn overlay(lower: &mut Table, upper: Table) {
    for (key, value) in upper {
        match (lower.get_mut(&key), value) {
            (Some(Value::Table(section)), Value::Table(changes)) => overlay(section, changes),
            (_, value) => drop(lower.insert(key, value)),
        }
    }
}

/// A setting in which a request differs from the run that it would continue.
pub(crate) struct Difference {
    /// Dotted, if it lies in a section.
    pub key: String,
    /// As TOML, on one line.
    pub stored: String,
    pub asked: String,
}

impl Difference {
    /// The first one. The caller has made alike all settings that may change.
    pub fn between<T: Serialize>(stored: &T, asked: &T) -> Option<Self> {
        let [stored, asked] = [stored, asked].map(|it| Table::try_from(it).unwrap_or_default());
        Self::in_section("", &stored, &asked)
    }

    fn in_section(prefix: &str, stored: &Table, asked: &Table) -> Option<Self> {
        let key =
            stored.keys().chain(asked.keys()).find(|&key| stored.get(key) != asked.get(key))?;
        let (values, key) = ([stored.get(key), asked.get(key)], format!("{prefix}{key}"));
        if let [Some(Value::Table(stored)), Some(Value::Table(asked))] = values {
            return Self::in_section(&format!("{key}."), stored, asked);
        }
        let text = |value: &Value| value.to_string().replace('\n', " ");
        let [stored, asked] = values.map(|value| value.map_or("nothing".to_owned(), text));
        Some(Self { key, stored, asked })
    }
}

/// Converts a table to settings that derive `Deserialize` with `deny_unknown_fields`.
pub(crate) fn typed<T: DeserializeOwned>(table: Table) -> Result<T> {
    serde_path_to_error::deserialize(table).map_err(explain)
}

/// Reads JSON that a user wrote, such as a view. An error names the key at fault.
pub fn from_json<'a, T: Deserialize<'a>>(json: &'a serde_json::Value) -> Result<T> {
    serde_path_to_error::deserialize(json).map_err(|error| {
        let cause = Error::usage(in_plain_words(&error.inner().to_string()));
        if error.path().iter().len() == 0 { cause } else { cause.within(error.path()) }
    })
}

fn explain(error: serde_path_to_error::Error<toml::de::Error>) -> Error {
    let message = error.inner().message();
    // serde quotes the unknown name first, then each known one.
    let mut quoted = message.split('`').skip(1).step_by(2);
    let kind = [("unknown field", "config key"), ("unknown variant", "value")]
        .into_iter()
        .find(|(start, _)| message.starts_with(start));
    let cause = match (kind, quoted.next()) {
        (Some((_, kind)), Some(name)) => Error::unknown(kind, name, quoted),
        _ => Error::usage(in_plain_words(message)),
    };
    // An unknown key is named already, so its section is enough.
    let is_named = usize::from(message.starts_with("unknown field"));
    let keys: Vec<_> = error.path().iter().map(ToString::to_string).collect();
    match keys[..keys.len().saturating_sub(is_named)].join(".").replace(".[", "[") {
        place if place.is_empty() => cause,
        place => cause.within(place),
    }
}

/// serde names Rust's types, which mean nothing in a config file.
fn in_plain_words(message: &str) -> String {
    match message.rsplit_once("expected ") {
        Some((found, "u8" | "u16" | "u32" | "u64" | "usize")) => {
            format!("{found}expected a whole number, not below 0")
        }
        Some((found, "f64")) => format!("{found}expected a number"),
        _ => message.to_owned(),
    }
}

/// Refuses a setting outside `range`.
pub(crate) fn check_range<T: PartialOrd + Display>(
    key: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let (low, high) = range.into_inner();
    Err(Error::usage(format!("{key} = {value} is out of range: give a value from {low} to {high}")))
}

/// Refuses a `what` (config, model, ...) whose format is newer than this release reads.
pub(crate) fn check_version(what: &str, found: u32, supported: u32) -> Result<()> {
    if (1..=supported).contains(&found) {
        return Ok(());
    }
    Err(Error::usage(format!(
        "the {what} has format version {found}, and this release reads up to {supported}: upgrade parlor"
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Outer {
        league: Inner,
    }

    #[derive(Debug, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Inner {
        share: f64,
        size: u32,
    }

    fn layered(text: &str) -> Result<Outer> {
        let mut table = parse("[league]\nshare = 0.5\nsize = 3")?;
        overlay(&mut table, parse(text)?);
        typed(table)
    }

    #[test]
    fn an_overlay_keeps_the_keys_it_does_not_name() {
        let league = layered("league.share = 1").unwrap().league;
        assert_eq!((league.share, league.size), (1.0, 3));
    }

    #[test]
    fn faults_are_one_line_that_names_the_place() {
        for (text, cause) in [
            ("league.shar = 1", "league: unknown config key 'shar': did you mean 'share'?"),
            (
                "league.size = 'x'",
                "league.size: invalid type: string \"x\", expected a whole number",
            ),
            ("\nleague.size = = 1", "line 2"),
        ] {
            let message = layered(text).unwrap_err().to_string();
            assert!(message.contains(cause) && !message.contains('\n'), "{message}");
        }
    }
}
