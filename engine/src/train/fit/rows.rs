//! Samples as rows of floats, and buffers of them.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::nn::Archive;

/// Samples of one width, end to end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::train) struct Rows {
    width: usize,
    #[serde(serialize_with = "to_bytes", deserialize_with = "from_bytes")]
    values: Vec<f32>,
}

/// For the way from a worker process, where one float at a time would cost more than the play.
fn to_bytes<S: Serializer>(values: &[f32], to: S) -> Result<S::Ok, S::Error> {
    to.serialize_bytes(pulp::bytemuck::cast_slice(values))
}

fn from_bytes<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<f32>, D::Error> {
    let bytes = ciborium::Value::deserialize(from)?.into_bytes();
    let bytes = bytes.map_err(|_| de::Error::custom("rows are not bytes"))?;
    Ok(bytes.as_chunks().0.iter().map(|&float| f32::from_ne_bytes(float)).collect())
}

impl Rows {
    pub fn new(width: usize) -> Self {
        Self { width, values: Vec::new() }
    }

    /// Reserves room for a little over `rows`, since a game in progress is always finished.
    pub fn with_room(width: usize, rows: usize) -> Self {
        Self { width, values: Vec::with_capacity(width * (rows + 256)) }
    }

    pub fn len(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.values[..])
    }

    /// Adds a row that begins with `start`, and returns the rest of it, zeroed.
    pub fn push(&mut self, start: &[f32]) -> &mut [f32] {
        let row = self.values.len();
        self.values.extend_from_slice(start);
        self.values.resize(row + self.width, 0.0);
        &mut self.values[row + start.len()..]
    }

    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, index: usize) -> &mut [f32] {
        &mut self.values[index * self.width..][..self.width]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[f32]> {
        self.values.chunks_exact(self.width)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.values.chunks_exact_mut(self.width)
    }
}

/// What a full buffer does with a new sample.
#[derive(Clone, Copy, Debug)]
pub(in crate::train) enum Replacement {
    /// It replaces a random one, so the buffer leans to recent play.
    Random,
    /// Every sample ever offered is equally likely to be held.
    Reservoir,
}

#[derive(Debug)]
pub(in crate::train) struct Buffer {
    rows: Rows,
    capacity: usize,
    offered: usize,
    replacement: Replacement,
}

impl Buffer {
    pub fn new(width: usize, capacity: usize, replacement: Replacement) -> Result<Self> {
        let mut rows = Rows::new(width);
        rows.values.try_reserve_exact(width * capacity).map_err(|_| {
            Error::failure(format!(
                "there is not the memory for {capacity} samples: lower the learner's buffer"
            ))
        })?;
        Ok(Self { rows, capacity, offered: 0, replacement })
    }

    pub fn extend(&mut self, rows: &Rows, rng: &mut Rng) {
        for row in rows.iter() {
            self.offered += 1;
            let slot = match self.replacement {
                _ if self.offered <= self.capacity => {
                    self.rows.push(row);
                    continue;
                }
                Replacement::Random => rng.below(self.capacity),
                Replacement::Reservoir => rng.below(self.offered),
            };
            if slot < self.capacity {
                self.rows.row_mut(slot).copy_from_slice(row);
            }
        }
    }

    /// `size` rows drawn with replacement, or none from an empty buffer.
    pub fn batch(&self, size: usize, rng: &mut Rng) -> Vec<&[f32]> {
        let held = self.rows.len();
        (0..if held == 0 { 0 } else { size }).map(|_| self.rows.row(rng.below(held))).collect()
    }

    pub fn save<'a>(&'a self, name: &str, archive: &mut Archive<'a>) {
        archive.set(&format!("{name}.offered"), self.offered);
        archive.put(name, &[self.rows.len(), self.rows.width], &self.rows.values[..]);
    }

    pub fn load(&mut self, name: &str, archive: &mut Archive) -> Result<()> {
        self.offered = archive.get(&format!("{name}.offered"))?;
        // Left to grow by itself, the buffer could take twice its capacity.
        self.rows.values =
            archive.take(name, &[self.offered.min(self.capacity), self.rows.width])?;
        self.rows.values.reserve_exact(self.capacity * self.rows.width - self.rows.values.len());
        Ok(())
    }
}
