//! The model file: a strategy network, and what is needed to play it.

use std::sync::Arc;

use super::{Archive, Network};
use crate::base::error::Result;

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub game: String,
    /// The options of the game that it was trained on, as `key=value,...`.
    pub options: String,
    pub encoding: String,
    /// Its outputs are logits.
    pub network: Arc<Network>,
}

impl Model {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut archive = Archive::read(bytes, "model", FORMAT_VERSION)?;
        Ok(Self {
            game: archive.get("game")?,
            options: archive.get("options")?,
            encoding: archive.get("encoding")?,
            network: Arc::new(archive.take_network("layers")?),
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut archive = Archive::new("model", FORMAT_VERSION);
        archive.set("game", &self.game);
        archive.set("options", &self.options);
        archive.set("encoding", &self.encoding);
        archive.put_network("layers", &self.network);
        archive.to_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn model() -> Model {
        let network = Arc::new(Network::random(&[3, 5, 2], &mut crate::Rng::new(1)));
        Model { game: "g".into(), options: "a=1".into(), encoding: "e".into(), network }
    }

    #[test]
    fn a_model_survives_its_file() {
        let read = Model::from_bytes(&model().to_bytes()).unwrap();
        assert_eq!(read.network.layers(), model().network.layers());
        assert_eq!([read.game, read.options, read.encoding], ["g", "a=1", "e"]);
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
        assert!(refusal(Archive::new("model", 2)).contains("upgrade parlor"));
    }
}
