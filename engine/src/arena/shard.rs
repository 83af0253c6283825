//! One part of a tournament that is played on several machines.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};

const MAX_SHARDS: u64 = 1000;

/// Every `count`th block of a tournament, starting from its `number`th.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    pub number: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split_once('/')
            .and_then(|(i, n)| Some(Self { number: i.parse().ok()?, count: n.parse().ok()? }))
            .filter(|shard| (1..=shard.count).contains(&shard.number) && shard.count <= MAX_SHARDS)
            .ok_or_else(|| {
                Error::usage(format!(
                    "'{text}' is not a shard: write I/N, with I from 1 to N and N at most {MAX_SHARDS}"
                ))
            })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
