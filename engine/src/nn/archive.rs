//! Named tensors and metadata in a safetensors file: the container of models and checkpoints.
//!
//! A checkpoint may take most of a machine's memory. So an archive borrows large tensors, and is
//! written and read in pieces.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::{fmt::Display, str::FromStr};

use safetensors::{Dtype, tensor::Metadata};
use serde_json::json;

use super::network::{Dense, Network};
use crate::base::error::{Error, Result};
use crate::base::settings::check_version;

/// The limit that the safetensors format sets.
const MAX_HEADER_BYTES: u64 = 100_000_000;
/// The floats that are converted to or from bytes at a time.
const PIECE: usize = 1 << 16;
#[cfg(feature = "train")]
const SEAL: &str = "sha256";
const WRONG_SHAPE: &str = "is missing or has the wrong shape";

#[derive(Debug, Default)]
pub(crate) struct Archive<'a> {
    metadata: BTreeMap<String, String>,
    tensors: BTreeMap<String, Tensor<'a>>,
}

#[derive(Debug)]
struct Tensor<'a> {
    shape: Vec<usize>,
    values: Cow<'a, [f32]>,
}

impl<'a> Archive<'a> {
    /// An empty archive of a `kind` (model, checkpoint) and format version.
    pub fn new(kind: &str, version: u32) -> Self {
        let mut archive = Self::default();
        archive.set("format", format!("parlor-{kind}"));
        archive.set("format_version", version);
        archive
    }

    /// Reads an archive of this `kind`, in any format version up to `version`.
    pub fn read(mut bytes: &[u8], kind: &str, version: u32) -> Result<Self> {
        let length = bytes.len() as u64;
        Self::read_from(&mut bytes, length, kind, version)
    }

    /// As [`Archive::read`], from a file of any size.
    #[cfg(feature = "train")]
    pub fn open(path: &std::path::Path, kind: &str, version: u32) -> Result<Self> {
        let unreadable = |cause| Error::usage(format!("cannot read the {kind}: {cause}"));
        let mut file = std::fs::File::open(path).map_err(unreadable)?;
        let length = file.metadata().map_err(unreadable)?.len();
        Self::read_from(&mut file, length, kind, version)
    }

    fn read_from(source: &mut dyn Read, length: u64, kind: &str, version: u32) -> Result<Self> {
        let unreadable = |cause: io::Error| {
            Error::usage(format!(
                "the {kind} is cut off or damaged ({cause}): copy or train it again"
            ))
        };
        let header = read_header(source, length).map_err(unreadable)?;
        let metadata = header.metadata().clone().unwrap_or_default().into_iter().collect();
        let mut archive = Self { metadata, tensors: BTreeMap::new() };
        if archive.metadata.get("format") != Some(&format!("parlor-{kind}")) {
            return Err(Error::usage(format!(
                "this is not a Parlor {kind}: use the {kind}.safetensors that `parlor train` writes"
            )));
        }
        check_version(kind, archive.get("format_version")?, version)?;
        for name in header.offset_keys() {
            let tensor = header.info(&name).filter(|tensor| tensor.dtype == Dtype::F32);
            let tensor = tensor.ok_or_else(|| damaged(&name, "is not 32-bit floats"))?;
            let values = read_floats(source, tensor.shape.iter().product()).map_err(unreadable)?;
            archive.put(&name, &tensor.shape, values);
        }
        Ok(archive)
    }

    /// Writes the file. The safetensors crate writes metadata in a random order, and equal runs
    /// should give equal files, so the header is written here.
    pub fn write(&self, sink: &mut dyn Write) -> io::Result<()> {
        let (mut header, mut end) = (json!({ "__metadata__": self.metadata }), 0);
        for (name, Tensor { shape, values }) in &self.tensors {
            let offsets = [end, end + size_of_val(&values[..])];
            header[name] = json!({ "dtype": "F32", "shape": shape, "data_offsets": offsets });
            end = offsets[1];
        }
        let mut header = header.to_string().into_bytes();
        header.resize(header.len().next_multiple_of(8), b' ');
        sink.write_all(&(header.len() as u64).to_le_bytes())?;
        sink.write_all(&header)?;
        for piece in self.tensors.values().flat_map(|tensor| tensor.values.chunks(PIECE)) {
            let words: Vec<[u8; 4]> = piece.iter().map(|value| value.to_le_bytes()).collect();
            sink.write_all(words.as_flattened())?;
        }
        Ok(())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes).expect("writing to memory cannot fail");
        bytes
    }

    /// Adds a checksum of everything, so that any later change to the file shows.
    #[cfg(feature = "train")]
    pub fn seal(&mut self) {
        self.set(SEAL, self.checksum());
    }

    #[cfg(feature = "train")]
    pub fn check_seal(&mut self) -> Result<()> {
        let is_intact = self.metadata.remove(SEAL).is_some_and(|seal| seal == self.checksum());
        if is_intact { Ok(()) } else { Err(damaged(SEAL, "does not match its content")) }
    }

    #[cfg(feature = "train")]
    fn checksum(&self) -> String {
        let mut hasher = crate::base::files::Fingerprint::default();
        self.write(&mut hasher).expect("hashing cannot fail");
        hasher.finish()
    }

    pub fn set(&mut self, key: &str, value: impl Display) {
        self.metadata.insert(key.to_owned(), value.to_string());
    }

    pub fn get<T: FromStr>(&self, key: &str) -> Result<T> {
        let value = self.metadata.get(key).and_then(|text| text.parse().ok());
        value.ok_or_else(|| damaged(key, "is missing or unreadable"))
    }

    pub fn put(&mut self, name: &str, shape: &[usize], values: impl Into<Cow<'a, [f32]>>) {
        let tensor = Tensor { shape: shape.to_vec(), values: values.into() };
        self.tensors.insert(name.to_owned(), tensor);
    }

    /// Removes a tensor, whose shape must be `shape`.
    pub fn take(&mut self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        match self.tensors.remove(name) {
            Some(tensor) if tensor.shape == shape => Ok(tensor.values.into_owned()),
            _ => Err(damaged(name, WRONG_SHAPE)),
        }
    }

    /// Stores a network as PyTorch would: `PREFIX.N.weight` of shape (outputs, inputs), and `.bias`.
    pub fn put_network(&mut self, prefix: &str, network: &Network) {
        for (index, layer) in network.layers().into_iter().enumerate() {
            let (inputs, outputs) = (layer.inputs(), layer.outputs());
            let weight = transpose(&layer.weight, outputs);
            self.put(&format!("{prefix}.{index}.weight"), &[outputs, inputs], weight);
            self.put(&format!("{prefix}.{index}.bias"), &[outputs], layer.bias);
        }
    }

    /// Refuses a stored network whose layers are not the sizes of those of `like`.
    #[cfg(feature = "train")]
    pub fn check_network(&self, prefix: &str, like: &Network) -> Result<()> {
        let layers = like.layers();
        // One layer further, there must be none.
        for index in 0..=layers.len() {
            let name = format!("{prefix}.{index}.weight");
            let wanted = layers.get(index).map(|layer| vec![layer.outputs(), layer.inputs()]);
            if self.tensors.get(&name).map(|tensor| &tensor.shape) != wanted.as_ref() {
                return Err(damaged(&name, WRONG_SHAPE));
            }
        }
        Ok(())
    }

    pub fn take_network(&mut self, prefix: &str) -> Result<Network> {
        let mut layers: Vec<Dense> = Vec::new();
        loop {
            let name = format!("{prefix}.{}", layers.len());
            let (outputs, inputs) = match self.tensors.get(&format!("{name}.weight")) {
                None if !layers.is_empty() => return Ok(Network::new(&layers)),
                Some(Tensor { shape, values }) if shape.len() == 2 && !values.is_empty() => {
                    (shape[0], shape[1])
                }
                _ => return Err(damaged(&name, WRONG_SHAPE)),
            };
            let inputs = layers.last().map_or(inputs, Dense::outputs);
            let weight =
                transpose(&self.take(&format!("{name}.weight"), &[outputs, inputs])?, inputs);
            let bias = self.take(&format!("{name}.bias"), &[outputs])?;
            if !weight.iter().chain(&bias).all(|value| value.is_finite()) {
                return Err(damaged(&name, "holds a weight that is not a finite number"));
            }
            layers.push(Dense { weight, bias });
        }
    }
}

/// Reads the header of a file of this `length`, which the header must account for exactly.
fn read_header(source: &mut dyn Read, length: u64) -> io::Result<Metadata> {
    let mut word = [0; 8];
    source.read_exact(&mut word)?;
    let header_bytes = u64::from_le_bytes(word);
    if header_bytes > MAX_HEADER_BYTES.min(length) {
        return Err(io::Error::other("it has no whole header"));
    }
    let mut text = vec![0; header_bytes as usize];
    source.read_exact(&mut text)?;
    let header: Metadata = serde_json::from_slice(&text)?;
    let expected = (header.data_len() as u64).saturating_add(8 + header_bytes);
    if length != expected {
        return Err(io::Error::other(format!("it has {length} bytes, and should have {expected}")));
    }
    Ok(header)
}

fn read_floats(source: &mut dyn Read, count: usize) -> io::Result<Vec<f32>> {
    let mut values = Vec::new();
    values.try_reserve_exact(count)?;
    let mut words = vec![[0; 4]; count.min(PIECE)];
    while values.len() < count {
        words.truncate(count - values.len());
        source.read_exact(words.as_flattened_mut())?;
        values.extend(words.iter().copied().map(f32::from_le_bytes));
    }
    Ok(values)
}

fn transpose(matrix: &[f32], columns: usize) -> Vec<f32> {
    (0..columns).flat_map(|column| matrix[column..].iter().step_by(columns)).copied().collect()
}

fn damaged(part: &str, fault: &str) -> Error {
    Error::usage(format!("the file is damaged ('{part}' {fault}): copy or train it again"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lent_tensor_of_several_pieces_is_written_as_safetensors_reads_it() {
        let values: Vec<f32> = (0..2 * PIECE + 3).map(|index| index as f32).collect();
        let mut archive = Archive::new("test", 1);
        archive.put("long", &[values.len()], &values[..]);
        archive.put("none", &[0, 4], Vec::new());
        archive.put("one", &[1], vec![-1.0]);
        let bytes = archive.to_bytes();
        let peer = safetensors::SafeTensors::deserialize(&bytes).unwrap();
        assert!(
            peer.tensor("long").unwrap().data().ends_with(&values[2 * PIECE + 2].to_le_bytes())
        );
        let mut read = Archive::read(&bytes, "test", 1).unwrap();
        assert!(read.take("long", &[values.len()]).unwrap() == values);
        assert_eq!(read.take("one", &[1]).unwrap(), [-1.0]);
    }
}
