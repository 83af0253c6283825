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
    /// A model of `network`, which was trained on `game` with these `options`.
    pub fn new(game: &str, options: &str, encoding: &str, network: Network) -> Self {
        Self {
            game: game.to_owned(),
            options: options.to_owned(),
            encoding: encoding.to_owned(),
            network: Arc::new(network),
        }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut archive = Archive::read(bytes, "model", FORMAT_VERSION)?;
        let game: String = archive.get("game")?;
        let options: String = archive.get("options")?;
        let encoding: String = archive.get("encoding")?;
        Ok(Self::new(&game, &options, &encoding, archive.take_network("layers")?))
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
        Model::new("g", "a=1", "e", Network::random(&[3, 5, 2], &mut crate::Rng::new(1)))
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
