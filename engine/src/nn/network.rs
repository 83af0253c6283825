//! A frozen ReLU network, and the SIMD kernel that plays it one state at a time.
//!
//! Each output is one chain of fused multiply-adds over the non-zero inputs, in order. So the result
//! is the same to the bit with any vector width, and a model plays the same moves on any processor.

use pulp::{Arch, Simd, WithSimd};

/// Rows are padded to this many floats: a cache line, and the widest vector.
const LINE: usize = 16;
const WORD: usize = u64::BITS as usize;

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
    inputs: Vec<f32>,
    outputs: Vec<f32>,
    /// A bit for each input that counts.
    active: Vec<u64>,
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

    /// This network, with its outputs multiplied by `factor`.
    pub fn scaled(&self, factor: f32) -> Self {
        let mut layers = self.layers();
        if let Some(Dense { weight, bias }) = layers.last_mut() {
            weight.iter_mut().chain(bias).for_each(|value| *value *= factor);
        }
        Self::new(&layers)
    }

    /// This network, with only its first `outputs`.
    pub fn narrowed(self, outputs: usize) -> Self {
        if outputs == self.outputs() {
            return self;
        }
        let mut layers = self.layers();
        if let Some(Dense { weight, bias }) = layers.last_mut() {
            *weight = weight.chunks(bias.len()).flat_map(|row| &row[..outputs]).copied().collect();
            bias.truncate(outputs);
        }
        Self::new(&layers)
    }

    /// This network, with more `outputs`. The new ones always give `value`.
    pub fn widened(&self, outputs: usize, value: f32) -> Self {
        let mut layers = self.layers();
        if let Some(Dense { weight, bias }) = layers.last_mut() {
            let zeros = vec![0.0; outputs - bias.len()];
            *weight = weight.chunks(bias.len()).flat_map(|row| [row, &zeros].concat()).collect();
            bias.resize(outputs, value);
        }
        Self::new(&layers)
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
        if scratch.inputs.len() < self.widest {
            scratch.inputs.resize(self.widest, 0.0);
            scratch.outputs.resize(self.widest, 0.0);
            scratch.active.resize(self.widest.div_ceil(WORD), 0);
        }
        self.arch.dispatch(Forward { network: self, input, scratch });
        &scratch.outputs[..self.outputs()]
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
        let Scratch { inputs, outputs, active } = self.scratch;
        for (index, layer) in self.network.layers.iter().enumerate() {
            std::mem::swap(inputs, outputs);
            let active = &mut active[..layer.inputs.div_ceil(WORD)];
            let inputs = if index == 0 {
                mark(self.input, active, |value| value != 0.0);
                self.input
            } else {
                // Leaving out what is not positive is the ReLU.
                mark(&inputs[..layer.inputs], active, |value| value > 0.0);
                &inputs[..layer.inputs]
            };
            let (rows, _) = S::as_simd_f32s(&layer.storage[layer.start..]);
            let (sums, _) = S::as_mut_simd_f32s(&mut outputs[..layer.stride]);
            let (width, mut done) = (sums.len(), 0);
            while done < width {
                let (rows, sums) = ((&rows[done..], width), &mut sums[done..]);
                done += match width - done {
                    8.. => accumulate::<S, 8>(simd, rows, (inputs, active), sums),
                    4.. => accumulate::<S, 4>(simd, rows, (inputs, active), sums),
                    2.. => accumulate::<S, 2>(simd, rows, (inputs, active), sums),
                    _ => accumulate::<S, 1>(simd, rows, (inputs, active), sums),
                };
            }
        }
    }
}

/// Sets a bit for each value to `keep`. Whole lines at a time compile to vector comparisons.
#[inline(always)]
fn mark(values: &[f32], active: &mut [u64], keep: impl Fn(f32) -> bool) {
    active.fill(0);
    let (lines, rest) = values.as_chunks::<LINE>();
    for (index, line) in lines.iter().enumerate() {
        let mut bits = 0u32;
        for (lane, &value) in line.iter().enumerate() {
            bits |= u32::from(keep(value)) << lane;
        }
        active[index * LINE / WORD] |= u64::from(bits) << (index * LINE % WORD);
    }
    for (index, &value) in (lines.len() * LINE..).zip(rest) {
        active[index / WORD] |= u64::from(keep(value)) << (index % WORD);
    }
}

/// Computes `N` vectors of outputs in registers, from rows of `width` vectors, and returns `N`.
#[inline(always)]
fn accumulate<S: Simd, const N: usize>(
    simd: S,
    (rows, width): (&[S::f32s], usize),
    (inputs, active): (&[f32], &[u64]),
    sums: &mut [S::f32s],
) -> usize {
    let mut registers: [S::f32s; N] = std::array::from_fn(|lane| rows[lane]);
    for (word, &(mut bits)) in active.iter().enumerate() {
        while bits != 0 {
            let index = word * WORD + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            let (row, value) = (&rows[(index + 1) * width..][..N], simd.splat_f32s(inputs[index]));
            for lane in 0..N {
                registers[lane] = simd.mul_add_f32s(value, row[lane], registers[lane]);
            }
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
    fn narrowing_keeps_the_first_outputs() {
        let (network, input) = (Network::random(&[3, 20, 30], &mut Rng::new(1)), [0.5, -1.0, 2.0]);
        let whole = network.forward(&input, &mut Scratch::default()).to_vec();
        assert_eq!(network.narrowed(7).forward(&input, &mut Scratch::default()), &whole[..7]);
    }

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
