//! The model file: a strategy network, and what is needed to play it.

use std::sync::Arc;

use super::{Archive, Network};
use crate::base::error::{Error, Result};

/// Version 2 always has a value network, and 3 a helper. From 4 on, both are optional.
const VERSION: u32 = 4;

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
    /// That of the file that it was read from. Checkpoints know an opponent by the SHA-256 of
    /// [`Model::to_bytes`], so a stored model keeps its version.
    pub version: u32,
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
            version: VERSION,
        }
    }

    pub fn with_value(self, value: Network) -> Self {
        Self { value: Some(Arc::new(value)), ..self }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut archive = Archive::read(bytes, "model", VERSION)?;
        let game: String = archive.get("game")?;
        let options: String = archive.get("options")?;
        let encoding: String = archive.get("encoding")?;
        let mut model = Self::new(&game, &options, &encoding, archive.take_network("layers")?);
        model.version = archive.get("format_version")?;
        model.helper = match model.version {
            3 => Some(archive.get("helper")?),
            _ => archive.get("helper").ok(),
        };
        let has_value =
            if model.version < 3 { model.version == 2 } else { archive.get("has_value")? };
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
        let mut archive = Archive::new("model", self.version);
        if let Some(helper) = &self.helper {
            archive.set("helper", helper);
        }
        if self.version >= 3 {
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
    fn a_value_network_survives_if_it_fits() {
        let valued = |widths| model().with_value(Network::random(widths, &mut crate::Rng::new(2)));
        let read = Model::from_bytes(&valued(&[3, 1]).to_bytes()).unwrap();
        assert_eq!(read.value.unwrap().layers(), valued(&[3, 1]).value.unwrap().layers());
        let refusal = Model::from_bytes(&valued(&[4, 1]).to_bytes()).unwrap_err();
        assert!(refusal.to_string().contains("does not fit"));
    }

    #[test]
    fn a_helper_survives_with_or_without_a_value_network() {
        let helped = Model { helper: Some("window=2".to_owned()), ..model() };
        let value = Network::random(&[3, 1], &mut crate::Rng::new(2));
        for model in [helped.clone(), helped.with_value(value)] {
            let read = Model::from_bytes(&model.to_bytes()).unwrap();
            assert_eq!((read.helper, read.value.is_some()), (model.helper, model.value.is_some()));
        }
    }

    #[test]
    fn a_new_model_has_the_current_version_and_a_stored_one_keeps_its_bytes() {
        assert_eq!(Model::from_bytes(&model().to_bytes()).unwrap().version, VERSION);
        let stored = [
            ("training/v1-advantage/model", 1, false, false),
            ("model/kuhn-v2", 2, true, false),
            ("model/coyote-v3", 3, false, true),
            ("model/kuhn-v4", 4, true, false),
        ];
        for (name, version, has_value, has_helper) in stored {
            let root = env!("CARGO_MANIFEST_DIR");
            let bytes =
                std::fs::read(format!("{root}/../tests/fixtures/{name}.safetensors")).unwrap();
            let read = Model::from_bytes(&bytes).unwrap();
            let found = (read.version, read.value.is_some(), read.helper.is_some());
            assert_eq!(found, (version, has_value, has_helper), "{name}");
            // Another program wrote the one of version 2, with its header in another order.
            assert!(version == 2 || read.to_bytes() == bytes, "{name}");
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
        assert!(refusal(Archive::new("model", VERSION + 1)).contains("upgrade parlor"));
    }
}
