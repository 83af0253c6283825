//! The unguessable parts of links.

use std::fmt;
use std::fs::File;
use std::io::{Read, Write};

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::user_state;

/// A number from the operating system's source of randomness.
pub(super) fn unpredictable() -> Result<u64> {
    getrandom::u64().map_err(|cause| Error::failure(format!("cannot get random numbers: {cause}")))
}

/// 128 random bits. They are compared as one number, so the time taken tells nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Secret(u128);

impl Secret {
    pub fn new() -> Result<Self> {
        Ok(Self(u128::from(unpredictable()?) << 64 | u128::from(unpredictable()?)))
    }

    /// This user's key. It is made once, and kept where no other user can read or plant one.
    pub fn of_host() -> Result<Self> {
        let (path, fresh) = (user_state::folder()?.join("host-key"), Self::new()?);
        let read_or_write = || {
            let mut file = File::options().read(true).append(true).create(true).open(&path)?;
            // Two servers may start together.
            file.lock()?;
            let mut text = String::new();
            if file.read_to_string(&mut text)? == 0 {
                text = fresh.to_string();
                file.write_all(text.as_bytes())?;
            }
            Ok(text)
        };
        let text = read_or_write().map_err(|cause| Error::io("keep a key in", &path, &cause))?;
        Self::parse(text.trim()).filter(|_| text.trim().len() == 32).ok_or_else(|| {
            Error::usage(format!("{} is damaged: delete it, to get a new key", path.display()))
        })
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
#[derive(Clone, Copy, Hash)]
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
