//! The unguessable parts of links.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};

/// A number from the operating system's source of randomness.
pub(super) fn unpredictable() -> Result<u64> {
    getrandom::u64().map_err(|cause| Error::failure(format!("cannot get random numbers: {cause}")))
}

/// 128 random bits. They are compared as one number, so the time taken tells nothing.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Secret(u128);

impl Secret {
    pub fn new() -> Result<Self> {
        Ok(Self(u128::from(unpredictable()?) << 64 | u128::from(unpredictable()?)))
    }

    pub fn parse(text: &str) -> Option<Self> {
        u128::from_str_radix(text, 16).ok().map(Self)
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

impl From<Secret> for String {
    fn from(secret: Secret) -> Self {
        secret.to_string()
    }
}

impl TryFrom<String> for Secret {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("a secret is 32 hexadecimal digits")
    }
}

/// What a seat's link holds: which table, and the secret of one of its seats.
#[derive(Clone, Copy)]
pub(super) struct SeatKey {
    pub table: u64,
    pub secret: Secret,
}

impl SeatKey {
    pub fn parse(text: &str) -> Option<Self> {
        let (table, secret) = text.split_once('-')?;
        Some(Self { table: u64::from_str_radix(table, 16).ok()?, secret: Secret::parse(secret)? })
    }
}

impl Serialize for SeatKey {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:016x}-{}", self.table, self.secret))
    }
}
