//! The model file: a strategy network, and what is needed to play it.

use std::sync::Arc;

use super::{Archive, Network};
use crate::base::error::{Error, Result};

/// Version 2 adds the value network, and 3 the helper. A model is written in the first version that
/// holds it, so that earlier releases read what they can play.
const PLAIN_VERSION: u32 = 1;
const VALUED_VERSION: u32 = 2;
const HELPED_VERSION: u32 = 3;

#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub game: String,
    /// The options of the game that it was trained on, as `key=value,...`.
    pub options: String,
    pub encoding: String,
    /// Its outputs are logits.
    pub network: Arc<Network>,
    /// From the same inputs, its one output is the reward that the seat to move can expect.
    pub value: Option<Arc<Network>>,
    /// The options of the game's helper, as `key=value,...`, if the network plays with that.
    pub helper: Option<String>,
}

impl Model {
    /// A model of `network`, which was trained on `game` with these `options`.
    pub fn new(game: &str, options: &str, encoding: &str, network: Network) -> Self {
        Self {
            game: game.to_owned(),
            options: options.to_owned(),
            encoding: encoding.to_owned(),
            network: Arc::new(network),
            value: None,
            helper: None,
        }
    }

    pub fn with_value(self, value: Network) -> Self {
        Self { value: Some(Arc::new(value)), ..self }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut archive = Archive::read(bytes, "model", HELPED_VERSION)?;
        let game: String = archive.get("game")?;
        let options: String = archive.get("options")?;
        let encoding: String = archive.get("encoding")?;
        let mut model = Self::new(&game, &options, &encoding, archive.take_network("layers")?);
        let version: u32 = archive.get("format_version")?;
        let mut has_value = version == VALUED_VERSION;
        if version == HELPED_VERSION {
            (model.helper, has_value) = (Some(archive.get("helper")?), archive.get("has_value")?);
        }
        if !has_value {
            return Ok(model);
        }
        let value = archive.take_network("value")?;
        if (value.inputs(), value.outputs()) != (model.network.inputs(), 1) {
            return Err(Error::usage(
                "the file is damaged (its value network does not fit its policy): copy or train it again",
            ));
        }
        Ok(model.with_value(value))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let version = match (&self.helper, &self.value) {
            (Some(_), _) => HELPED_VERSION,
            (None, Some(_)) => VALUED_VERSION,
            (None, None) => PLAIN_VERSION,
        };
        let mut archive = Archive::new("model", version);
        if let Some(helper) = &self.helper {
            archive.set("helper", helper);
            archive.set("has_value", self.value.is_some());
        }
        archive.set("game", &self.game);
        archive.set("options", &self.options);
        archive.set("encoding", &self.encoding);
        archive.put_network("layers", &self.network);
        if let Some(value) = &self.value {
            archive.put_network("value", value);
        }
        archive.to_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn model() -> Model {
        Model::new("g", "a=1", "e", Network::random(&[3, 5, 2], &mut crate::Rng::new(1)))
    }

    #[test]
    fn a_model_survives_its_file() {
        let read = Model::from_bytes(&model().to_bytes()).unwrap();
        assert_eq!(read.network.layers(), model().network.layers());
        assert_eq!([read.game, read.options, read.encoding], ["g", "a=1", "e"]);
    }

    #[test]
    fn only_a_value_network_makes_it_version_two() {
        let valued = |widths| model().with_value(Network::random(widths, &mut crate::Rng::new(2)));
        assert!(Archive::read(&model().to_bytes(), "model", 1).is_ok());
        assert!(Archive::read(&valued(&[3, 1]).to_bytes(), "model", 1).is_err());
        let read = Model::from_bytes(&valued(&[3, 1]).to_bytes()).unwrap();
        assert_eq!(read.value.unwrap().layers(), valued(&[3, 1]).value.unwrap().layers());
        let refusal = Model::from_bytes(&valued(&[4, 1]).to_bytes()).unwrap_err();
        assert!(refusal.to_string().contains("does not fit"));
    }

    #[test]
    fn a_helper_makes_it_version_three() {
        let helped = Model { helper: Some("window=2".to_owned()), ..model() };
        let value = Network::random(&[3, 1], &mut crate::Rng::new(2));
        for model in [helped.clone(), helped.with_value(value)] {
            assert!(Archive::read(&model.to_bytes(), "model", 2).is_err());
            let read = Model::from_bytes(&model.to_bytes()).unwrap();
            assert_eq!((read.helper, read.value.is_some()), (model.helper, model.value.is_some()));
        }
    }

    #[test]
    fn every_cut_is_refused() {
        let bytes = model().to_bytes();
        for length in 0..bytes.len() {
            assert!(
                Model::from_bytes(&bytes[..length]).unwrap_err().to_string().contains("cut off")
            );
        }
    }

    #[test]
    fn other_files_and_later_versions_are_refused() {
        let refusal =
            |archive: Archive| Model::from_bytes(&archive.to_bytes()).unwrap_err().to_string();
        assert!(refusal(Archive::new("checkpoint", 1)).contains("not a Parlor model"));
        assert!(refusal(Archive::new("model", 4)).contains("upgrade parlor"));
    }
}
