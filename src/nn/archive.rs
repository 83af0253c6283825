//! Named tensors and metadata in a safetensors file: the container of models and checkpoints.

use std::collections::BTreeMap;
use std::{fmt::Display, str::FromStr};

use safetensors::{Dtype, SafeTensors};
use serde_json::json;

use super::network::{Dense, Network};
use crate::base::error::{Error, Result};
use crate::base::settings::check_version;

#[derive(Debug, Default)]
pub(crate) struct Archive {
    metadata: BTreeMap<String, String>,
    tensors: BTreeMap<String, (Vec<usize>, Vec<f32>)>,
}

impl Archive {
    /// An empty archive of a `kind` (model, checkpoint) and format version.
    pub fn new(kind: &str, version: u32) -> Self {
        let mut archive = Self::default();
        archive.set("format", format!("parlor-{kind}"));
        archive.set("format_version", version);
        archive
    }

    /// Reads an archive of this `kind`, in any format version up to `version`.
    pub fn read(bytes: &[u8], kind: &str, version: u32) -> Result<Self> {
        let unreadable = |cause| {
            Error::usage(format!(
                "the {kind} is cut off or damaged ({cause}): copy or train it again"
            ))
        };
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(unreadable)?;
        let metadata = header.metadata().clone().unwrap_or_default().into_iter().collect();
        let mut archive = Self { metadata, tensors: BTreeMap::new() };
        if archive.metadata.get("format") != Some(&format!("parlor-{kind}")) {
            return Err(Error::usage(format!(
                "this is not a Parlor {kind}: use the {kind}.safetensors that `parlor train` writes"
            )));
        }
        check_version(kind, archive.get("format_version")?, version)?;
        for (name, tensor) in SafeTensors::deserialize(bytes).map_err(unreadable)?.iter() {
            if tensor.dtype() != Dtype::F32 {
                return Err(damaged(name, "is not 32-bit floats"));
            }
            let values = tensor.data().as_chunks().0.iter().copied().map(f32::from_le_bytes);
            archive.put(name, tensor.shape(), values.collect());
        }
        Ok(archive)
    }

    /// The file's content. The safetensors crate writes metadata in a random order, and equal runs
    /// should give equal files, so the header is written here.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut header, mut end) = (json!({ "__metadata__": self.metadata }), 0);
        for (name, (shape, values)) in &self.tensors {
            let offsets = [end, end + size_of_val(&values[..])];
            header[name] = json!({ "dtype": "F32", "shape": shape, "data_offsets": offsets });
            end = offsets[1];
        }
        let mut header = header.to_string().into_bytes();
        header.resize(header.len().next_multiple_of(8), b' ');
        let mut bytes = Vec::with_capacity(8 + header.len() + end);
        bytes.extend((header.len() as u64).to_le_bytes());
        bytes.extend(header);
        for (_, values) in self.tensors.values() {
            bytes.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        }
        bytes
    }

    pub fn set(&mut self, key: &str, value: impl Display) {
        self.metadata.insert(key.to_owned(), value.to_string());
    }

    pub fn get<T: FromStr>(&self, key: &str) -> Result<T> {
        let value = self.metadata.get(key).and_then(|text| text.parse().ok());
        value.ok_or_else(|| damaged(key, "is missing or unreadable"))
    }

    pub fn put(&mut self, name: &str, shape: &[usize], values: Vec<f32>) {
        self.tensors.insert(name.to_owned(), (shape.to_vec(), values));
    }

    /// Removes a tensor, whose shape must be `shape`.
    pub fn take(&mut self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        match self.tensors.remove(name) {
            Some((found, values)) if found == shape => Ok(values),
            _ => Err(damaged(name, "is missing or has the wrong shape")),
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

    pub fn take_network(&mut self, prefix: &str) -> Result<Network> {
        let mut layers: Vec<Dense> = Vec::new();
        loop {
            let name = format!("{prefix}.{}", layers.len());
            let (outputs, inputs) = match self.tensors.get(&format!("{name}.weight")) {
                None if !layers.is_empty() => return Ok(Network::new(&layers)),
                Some((shape, values)) if shape.len() == 2 && !values.is_empty() => {
                    (shape[0], shape[1])
                }
                _ => return Err(damaged(&name, "is missing or has the wrong shape")),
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

fn transpose(matrix: &[f32], columns: usize) -> Vec<f32> {
    (0..columns).flat_map(|column| matrix[column..].iter().step_by(columns)).copied().collect()
}

fn damaged(part: &str, fault: &str) -> Error {
    Error::usage(format!("the file is damaged ('{part}' {fault}): copy or train it again"))
}
