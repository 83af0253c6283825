//! Typed access to the `key=value,...` options of a game or an agent.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use super::error::{Error, Result};
use super::files::read_input;

/// The options that a user gave to a game or an agent.
///
/// Reading an option also declares it, so `parlor list`, the resolved configuration and the check
/// for unknown keys cannot drift from the code. Read every option, whatever the others say.
#[derive(Clone, Debug, Default)]
pub struct Options {
    given: Vec<(String, String)>,
    declared: Vec<Declared>,
}

/// An option that was read, with the value that it took.
#[derive(Clone, Debug)]
pub(crate) struct Declared {
    pub key: String,
    pub value: String,
    pub is_number: bool,
    /// What it sets, and the values that it may take.
    pub help: String,
}

impl Declared {
    /// The option's value in JSON.
    pub(crate) fn json(&self) -> serde_json::Value {
        let number = self.value.parse().ok().filter(|_| self.is_number);
        number.map_or_else(|| self.value.as_str().into(), serde_json::Value::Number)
    }
}

impl Options {
    /// Parses `key=value,...`.
    fn parse(text: &str) -> Result<Self> {
        let mut given: Vec<(String, String)> = Vec::new();
        for pair in text.split(',').filter(|pair| !pair.trim().is_empty()) {
            let (key, value) = pair.split_once('=').ok_or_else(|| {
                Error::usage(format!("option '{}' has no value: write key=value", pair.trim()))
            })?;
            let key = key.trim();
            if given.iter().any(|(earlier, _)| earlier == key) {
                return Err(Error::usage(format!("option '{key}' is given twice: keep one")));
            }
            given.push((key.to_owned(), value.trim().to_owned()));
        }
        Ok(Self { given, declared: Vec::new() })
    }

    /// Reads a number within `range`.
    pub fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        key: &'static str,
        default: T,
        range: RangeInclusive<T>,
        help: &str,
    ) -> Result<T> {
        let bounds = format!("{} to {}", range.start(), range.end());
        let value = match self.given(key) {
            None => default,
            Some(text) => {
                text.parse().ok().filter(|value| range.contains(value)).ok_or_else(|| {
                    let kind =
                        if "0.5".parse::<T>().is_ok() { "a number" } else { "a whole number" };
                    Error::usage(format!("{key}={text} is not allowed: give {kind} from {bounds}"))
                })?
            }
        };
        self.declare(key, value.to_string(), true, format!("{help} ({bounds})"));
        Ok(value)
    }

    /// Reads a number within `range`, or `None` for the `word` that is its default.
    pub fn number_or<T: FromStr + PartialOrd + Display + Copy>(
        &mut self,
        key: &'static str,
        word: &str,
        range: RangeInclusive<T>,
        help: &str,
    ) -> Result<Option<T>> {
        if self.given(key).is_some_and(|text| text != word) {
            return self.number(key, *range.start(), range, help).map(Some);
        }
        let help = format!("{help} ({} to {}, or {word})", range.start(), range.end());
        self.declare(key, word.to_owned(), false, help);
        Ok(None)
    }

    /// Reads one of the named `choices`. `default` is one of their names.
    pub fn choice<T: Copy>(
        &mut self,
        key: &'static str,
        default: &str,
        choices: &[(&str, T)],
        help: &str,
    ) -> Result<T> {
        let text = self.given(key).unwrap_or(default);
        let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
        let &(name, value) = choices
            .iter()
            .find(|choice| choice.0.eq_ignore_ascii_case(text))
            .ok_or_else(|| Error::unknown(&format!("value for {key}"), text, &names))?;
        let is_number = name.parse::<i64>().is_ok();
        self.declare(key, name.to_owned(), is_number, format!("{help} ({})", names.join(", ")));
        Ok(value)
    }

    /// Reads free text.
    pub fn text(&mut self, key: &'static str, default: &str, help: &str) -> String {
        let value = self.given(key).unwrap_or(default).to_owned();
        self.declare(key, value.clone(), false, help.to_owned());
        value
    }

    /// Reads a value that the caller parses, for a game whose options are known only at run time.
    #[doc(hidden)]
    pub fn literal(&mut self, key: &str, default: &str, help: &str) -> String {
        let value = self.given(key).unwrap_or(default).to_owned();
        self.declare(key, value.clone(), default.parse::<f64>().is_ok(), help.to_owned());
        value
    }

    /// Reads a path, and gives what `read` makes of that model file. `None` is for the word `default`.
    pub fn file<T>(
        &mut self,
        key: &'static str,
        default: &str,
        help: &str,
        read: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Result<Option<T>> {
        let path = self.text(key, default, help);
        if path == default {
            return Ok(None);
        }
        read(&read_input(path.as_ref(), "model")?).map(Some).map_err(|error| error.within(path))
    }

    /// Builds something from the options in `text`, and refuses a key that it did not read.
    pub(crate) fn build<T>(
        text: &str,
        build: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Vec<Declared>)> {
        Self::parse(text)?.read_by(build)
    }

    /// As [`Options::build`], from keys and values that may hold any character.
    pub(crate) fn build_from<T>(
        given: Vec<(String, String)>,
        build: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        Ok(Self { given, declared: Vec::new() }.read_by(build)?.0)
    }

    fn read_by<T>(
        mut self,
        build: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Vec<Declared>)> {
        Ok((build(&mut self)?, self.finish()?))
    }

    fn finish(self) -> Result<Vec<Declared>> {
        let keys = || self.declared.iter().map(|declared| &declared.key);
        match self.given.iter().find(|(key, _)| keys().all(|known| known != key)) {
            Some((key, _)) => Err(Error::unknown("option", key, keys())),
            None => Ok(self.declared),
        }
    }

    /// `key=value,...` for the `declared` options, with the `changes` in that form laid over them.
    pub(crate) fn changed(declared: &[Declared], changes: &str) -> Result<String> {
        let parsed = Self::parse(changes)?;
        let kept = declared.iter().filter(|option| parsed.given(&option.key).is_none());
        Ok(kept.map(|option| format!("{}={},", option.key, option.value)).collect::<String>()
            + changes)
    }

    fn given(&self, key: &str) -> Option<&str> {
        self.given.iter().find(|pair| pair.0 == key).map(|pair| pair.1.as_str())
    }

    fn declare(&mut self, key: &str, value: String, is_number: bool, help: String) {
        self.declared.push(Declared { key: key.to_owned(), value, is_number, help });
    }
}

/// `name:key=value,...` with every option spelled out.
pub(crate) fn spelled_out(name: &str, options: &[Declared]) -> String {
    let pairs: Vec<_> = options.iter().map(|o| format!("{}={}", o.key, o.value)).collect();
    if pairs.is_empty() { name.to_owned() } else { format!("{name}:{}", pairs.join(",")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String> {
        let (_, declared) = Options::build(text, |options| {
            options.number("depth", 2, 1..=9, "")?;
            options.number("noise", 0.0, 0.0..=1.0, "")?;
            options.choice("eval", "plain", &[("plain", 0), ("deep", 1)], "")
        })?;
        Ok(spelled_out("x", &declared))
    }

    #[test]
    fn defaults_fill_what_is_not_given() {
        assert_eq!(read(" eval = Deep, depth=3,").unwrap(), "x:depth=3,noise=0,eval=deep");
    }

    #[test]
    fn each_fault_names_its_cause() {
        for (text, cause) in [
            ("dept=3", "did you mean 'depth'?"),
            ("depth=10", "a whole number from 1 to 9"),
            ("noise=NaN", "a number from 0 to 1"),
            ("eval=deap", "did you mean 'deep'?"),
            ("depth", "write key=value"),
            ("depth=1,depth=2", "twice"),
        ] {
            let message = read(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
