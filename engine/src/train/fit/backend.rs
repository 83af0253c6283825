//! Which burn backend trains.

use burn::tensor::Device;
use serde::{Deserialize, Serialize};

use crate::base::error::Result;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Backend {
    #[default]
    Flex,
    Ndarray,
}

impl Backend {
    pub fn device(self) -> Result<Device> {
        match self {
            Self::Flex => Ok(Device::flex()),
            #[cfg(feature = "ndarray")]
            #[allow(deprecated, reason = "burn's makers prefer flex, and so does our default")]
            Self::Ndarray => Ok(Device::ndarray()),
            #[cfg(not(feature = "ndarray"))]
            Self::Ndarray => Err(crate::Error::usage(
                "this build has no ndarray backend: rebuild with `--features ndarray`, or use flex",
            )),
        }
    }
}
