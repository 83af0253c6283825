//! A frozen ReLU network, and the SIMD kernel that plays it one state at a time.
//!
//! Each output is one chain of fused multiply-adds over the non-zero inputs, in order. So the result
//! is the same to the bit with any vector width, and a model plays the same moves on any processor.

use pulp::{Arch, Simd, WithSimd};

/// Rows are padded to this many floats: a cache line, and the widest vector.
const LINE: usize = 16;

/// A fully connected layer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dense {
    /// A row of `outputs` for each input.
    pub weight: Vec<f32>,
    pub bias: Vec<f32>,
}

impl Dense {
    pub fn inputs(&self) -> usize {
        self.weight.len() / self.outputs()
    }

    pub fn outputs(&self) -> usize {
        self.bias.len()
    }
}

/// A layer laid out for the kernel: the bias, then a row for each input, on cache lines.
#[derive(Debug)]
struct Packed {
    storage: Vec<f32>,
    start: usize,
    stride: usize,
    inputs: usize,
    outputs: usize,
}

impl Packed {
    fn new(layer: &Dense) -> Self {
        let (inputs, outputs) = (layer.inputs(), layer.outputs());
        let stride = outputs.next_multiple_of(LINE);
        let mut storage = vec![0.0f32; (inputs + 1) * stride + LINE];
        let start = storage.as_ptr().align_offset(LINE * size_of::<f32>()).min(LINE);
        let rows = std::iter::once(&layer.bias[..]).chain(layer.weight.chunks(outputs));
        for (padded, row) in storage[start..].chunks_mut(stride).zip(rows) {
            padded[..outputs].copy_from_slice(row);
        }
        Self { storage, start, stride, inputs, outputs }
    }

    fn unpack(&self) -> Dense {
        let mut rows =
            self.storage[self.start..].chunks(self.stride).map(|row| &row[..self.outputs]);
        let bias = rows.next().unwrap_or_default().to_vec();
        Dense { bias, weight: rows.take(self.inputs).collect::<Vec<_>>().concat() }
    }
}

/// Dense layers with a ReLU after each but the last.
#[derive(Debug)]
pub(crate) struct Network {
    layers: Vec<Packed>,
    widest: usize,
    arch: Arch,
}

/// Working memory for [`Network::forward`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    values: Vec<f32>,
    /// Each non-zero input, with the offset of its row.
    active: Vec<(u32, f32)>,
}

impl Network {
    /// `layers` is not empty, and each layer's inputs are the outputs of the one before.
    pub fn new(layers: &[Dense]) -> Self {
        let layers: Vec<Packed> = layers.iter().map(Packed::new).collect();
        let widest = layers.iter().map(|layer| layer.stride.max(layer.inputs)).max().unwrap_or(0);
        Self { layers, widest, arch: Arch::new() }
    }

    pub fn layers(&self) -> Vec<Dense> {
        self.layers.iter().map(Packed::unpack).collect()
    }

    /// This network, with each weight moved a `share` of the way to that of `other`.
    pub fn towards(&self, other: &Self, share: f32) -> Self {
        let mut layers = self.layers();
        for (ours, theirs) in layers.iter_mut().zip(other.layers()) {
            for (ours, theirs) in [(&mut ours.weight, theirs.weight), (&mut ours.bias, theirs.bias)]
            {
                ours.iter_mut()
                    .zip(theirs)
                    .for_each(|(ours, theirs)| *ours += share * (theirs - *ours));
            }
        }
        Self::new(&layers)
    }

    pub fn inputs(&self) -> usize {
        self.layers[0].inputs
    }

    pub fn outputs(&self) -> usize {
        self.layers[self.layers.len() - 1].outputs
    }

    pub fn forward<'a>(&self, input: &[f32], scratch: &'a mut Scratch) -> &'a [f32] {
        if scratch.values.len() < self.widest {
            scratch.values.resize(self.widest, 0.0);
            scratch.active.resize(self.widest, (0, 0.0));
        }
        self.arch.dispatch(Forward { network: self, input, scratch });
        &scratch.values[..self.outputs()]
    }
}

struct Forward<'a> {
    network: &'a Network,
    input: &'a [f32],
    scratch: &'a mut Scratch,
}

impl WithSimd for Forward<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Scratch { values, active } = self.scratch;
        for (index, layer) in self.network.layers.iter().enumerate() {
            let (rows, _) = S::as_simd_f32s(&layer.storage[layer.start..]);
            let width = layer.stride * size_of::<f32>() / size_of::<S::f32s>();
            let count = if index == 0 {
                gather(self.input, width, active, |value| value != 0.0)
            } else {
                // Leaving out what is not positive is the ReLU.
                gather(&values[..layer.inputs], width, active, |value| value > 0.0)
            };
            let (sums, _) = S::as_mut_simd_f32s(&mut values[..layer.stride]);
            let mut done = 0;
            while done < width {
                let (rows, active, sums) = (&rows[done..], &active[..count], &mut sums[done..]);
                done += match width - done {
                    8.. => accumulate::<S, 8>(simd, rows, active, sums),
                    4.. => accumulate::<S, 4>(simd, rows, active, sums),
                    2.. => accumulate::<S, 2>(simd, rows, active, sums),
                    _ => accumulate::<S, 1>(simd, rows, active, sums),
                };
            }
        }
    }
}

/// Lists the values to `keep`, without a branch that could be mispredicted.
#[inline(always)]
fn gather(
    values: &[f32],
    width: usize,
    active: &mut [(u32, f32)],
    keep: impl Fn(f32) -> bool,
) -> usize {
    let (mut count, mut offset) = (0, 0);
    for &value in values {
        offset += width as u32;
        active[count] = (offset, value);
        count += usize::from(keep(value));
    }
    count
}

/// Computes `N` vectors of outputs in registers, and returns `N`.
#[inline(always)]
fn accumulate<S: Simd, const N: usize>(
    simd: S,
    rows: &[S::f32s],
    active: &[(u32, f32)],
    sums: &mut [S::f32s],
) -> usize {
    let mut registers: [S::f32s; N] = std::array::from_fn(|lane| rows[lane]);
    for &(offset, value) in active {
        let (row, value) = (&rows[offset as usize..offset as usize + N], simd.splat_f32s(value));
        for lane in 0..N {
            registers[lane] = simd.mul_add_f32s(value, row[lane], registers[lane]);
        }
    }
    sums[..N].copy_from_slice(&registers);
    N
}

#[cfg(test)]
impl Network {
    /// A network of these layer widths, with random weights.
    pub fn random(widths: &[usize], rng: &mut crate::Rng) -> Self {
        let mut draw = |count| (0..count).map(|_| rng.unit() as f32 - 0.5).collect();
        let layer = |pair: &[usize]| Dense { weight: draw(pair[0] * pair[1]), bias: draw(pair[1]) };
        Self::new(&widths.windows(2).map(layer).collect::<Vec<_>>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn every_instruction_set_gives_the_same_bits() {
        let mut rng = Rng::new(5);
        let mut network = Network::random(&[37, 250, 33, 5], &mut rng);
        let input: Vec<f32> = (0..37).map(|_| rng.below(5) as f32 / 3.0 - 1.0).collect();
        let expected = network.forward(&input, &mut Scratch::default()).to_vec();
        let mut others = vec![Arch::Scalar];
        #[cfg(target_arch = "x86_64")]
        others.extend(pulp::x86::V3::try_new().map(Arch::V3));
        for arch in others {
            network.arch = arch;
            assert_eq!(network.forward(&input, &mut Scratch::default()), expected, "{arch:?}");
        }
    }
}
