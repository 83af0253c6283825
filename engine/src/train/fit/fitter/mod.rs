//! A network in training, with its optimizer's state.
//!
//! Initial weights and dropout masks come from our own seeded streams, not from burn's global one,
//! so networks can train side by side and still repeat exactly.

mod stored;

use burn::optim::{Adam, AdamConfig, AdamState, Optimizer};
use burn::tensor::activation::relu;
use burn::tensor::module::{batch_norm, batch_norm_train, linear};
use burn::tensor::{Device, Tensor, TensorData};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::rng::Rng;
use crate::nn::{Dense, Network};

const NORM_EPSILON: f64 = 1e-5;
const NORM_MOMENTUM: f32 = 0.1;
/// A batch is cut into shards of about this many rows. The cut never depends on the thread count.
const SHARD_ROWS: usize = 512;
const LEAST_SHARD_ROWS: usize = 128;

/// The shape of a network between its inputs and its outputs.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Architecture {
    pub hidden: Vec<usize>,
    pub batch_norm: bool,
    pub dropout: f64,
}

/// `loss(row, outputs, gradient)` returns a row's loss, and writes its gradient with respect to the
/// outputs into a zeroed slice. burn carries that back to the weights.
pub(crate) type Loss<'a> = &'a (dyn Fn(&[f32], &[f32], &mut [f32]) -> f32 + Sync);

/// A trained tensor with Adam's state for it. Vectors are stored as one row.
#[derive(Clone)]
struct Parameter {
    value: Tensor<2>,
    adam: Option<AdamState<2>>,
}

/// A hidden layer's mean and variance, for batch norm.
type Moments = [Tensor<1>; 2];

#[derive(Clone)]
pub(crate) struct Fitter {
    device: Device,
    widths: Vec<usize>,
    dropout: f64,
    /// For each layer its weight and bias and then, with batch norm, its scale and shift.
    parameters: Vec<Parameter>,
    /// Empty without batch norm.
    running: Vec<Moments>,
    adam: Adam,
}

/// What one shard of a batch contributes.
struct Contribution {
    loss: f32,
    gradients: Vec<Tensor<2>>,
    moments: Vec<Moments>,
}

impl Fitter {
    pub fn new(
        device: &Device,
        shape: &Architecture,
        (inputs, outputs): (usize, usize),
        rng: &mut Rng,
    ) -> Self {
        keep_freed_memory();
        let widths = [&[inputs], &shape.hidden[..], &[outputs]].concat();
        let (mut values, mut running) = (Vec::new(), Vec::new());
        for (index, pair) in widths.windows(2).enumerate() {
            let (hidden, row) = (index < shape.hidden.len(), [1, pair[1]]);
            // He initialisation, with a small last layer so that play starts near uniform.
            let bound = (6.0 / pair[0] as f64).sqrt() * if hidden { 1.0 } else { 0.02 };
            let weight = (0..pair[0] * pair[1]).map(|_| (bound * (2.0 * rng.unit() - 1.0)) as f32);
            values.extend([
                tensor(weight.collect(), [pair[0], pair[1]], device),
                Tensor::zeros(row, device),
            ]);
            if hidden && shape.batch_norm {
                values.extend([Tensor::ones(row, device), Tensor::zeros(row, device)]);
                running.push([Tensor::zeros([pair[1]], device), Tensor::ones([pair[1]], device)]);
            }
        }
        Self {
            device: device.clone(),
            widths,
            dropout: shape.dropout,
            parameters: values.into_iter().map(|value| Parameter { value, adam: None }).collect(),
            running,
            adam: adam(0.9),
        }
    }

    /// Sets Adam's first decay rate, which is 0.9 otherwise.
    pub fn with_momentum(self, momentum: f64) -> Self {
        Self { adam: adam(momentum), ..self }
    }

    /// One step of Adam on the mean loss of `batch`, whose rows begin with the network's inputs.
    pub fn step(&mut self, batch: &[&[f32]], learning_rate: f64, rng: &mut Rng, loss: Loss) -> f32 {
        // Batch norm needs the whole batch at once.
        let whole = !self.running.is_empty() || batch.len() < 2 * LEAST_SHARD_ROWS;
        let shards = if whole { 1 } else { (batch.len() / SHARD_ROWS).max(2) };
        let (seed, share) = (rng.bits(), 1.0 / batch.len() as f32);
        let parts: Vec<Contribution> = (batch.par_chunks(batch.len().div_ceil(shards)).enumerate())
            .map(|(shard, rows)| {
                self.contribution(rows, share, Rng::stream(seed, &[shard as u64]), loss)
            })
            .collect();

        let adam = &self.adam;
        self.parameters.par_iter_mut().enumerate().for_each(|(index, parameter)| {
            // The tiny constant keeps Adam's moments for idle units out of the slow denormal range.
            let first = parts[0].gradients[index].clone() + 1e-15;
            let gradient =
                parts[1..].iter().fold(first, |sum, part| sum + part.gradients[index].clone());
            (parameter.value, parameter.adam) =
                adam.step(learning_rate, parameter.value.clone(), gradient, parameter.adam.take());
        });
        for (running, batch) in
            self.running.iter_mut().flatten().zip(parts[0].moments.iter().flatten())
        {
            *running = running.clone() * (1.0 - NORM_MOMENTUM) + batch.clone() * NORM_MOMENTUM;
        }
        parts.iter().map(|part| part.loss).sum::<f32>() * share
    }

    fn contribution(&self, rows: &[&[f32]], share: f32, mut rng: Rng, loss: Loss) -> Contribution {
        let leaves: Vec<_> = self.values().map(|value| value.autodiff().require_grad()).collect();
        let (outputs, moments) =
            self.forward(&leaves, self.inputs(rows).autodiff(), Some(&mut rng));
        let shape @ [_, width] = outputs.dims();
        let values = floats(outputs.clone().inner());
        let mut slopes = vec![0.0; values.len()];
        let each = rows.iter().zip(values.chunks(width)).zip(slopes.chunks_mut(width));
        let total = each.map(|((row, outputs), slope)| loss(row, outputs, slope)).sum();
        slopes.iter_mut().for_each(|slope| *slope *= share);
        let mut found = (outputs * tensor(slopes, shape, &self.device).autodiff()).sum().backward();
        let gradient =
            |leaf: &Tensor<2>| leaf.grad_remove(&mut found).expect("every parameter is used");
        Contribution { loss: total, gradients: leaves.iter().map(gradient).collect(), moments }
    }

    fn inputs(&self, rows: &[&[f32]]) -> Tensor<2> {
        let mut inputs = Vec::with_capacity(rows.len() * self.widths[0]);
        for row in rows {
            inputs.extend_from_slice(&row[..self.widths[0]]);
            // The loss will read the row's end. Fetched here, those cache misses overlap.
            std::hint::black_box(row.last().copied());
        }
        tensor(inputs, [rows.len(), self.widths[0]], &self.device)
    }

    /// With `training`, batch norm uses and returns the batch's moments, and dropout is on.
    fn forward(
        &self,
        values: &[Tensor<2>],
        mut x: Tensor<2>,
        mut training: Option<&mut Rng>,
    ) -> (Tensor<2>, Vec<Moments>) {
        let (hidden, last) = values.split_at(values.len() - 2);
        let vector = |row: &Tensor<2>| row.clone().squeeze_dim::<1>(0);
        let mut moments = Vec::new();
        for (index, layer) in hidden.chunks(self.per_layer()).enumerate() {
            x = linear(x, layer[0].clone(), Some(vector(&layer[1])));
            if let [_, _, scale, shift] = layer {
                x = if training.is_some() {
                    let normed = batch_norm_train(x, vector(scale), vector(shift), NORM_EPSILON);
                    moments.push([normed.mean.inner(), normed.variance.inner()]);
                    normed.output
                } else {
                    let [mean, variance] = self.running[index].clone();
                    batch_norm(x, vector(scale), vector(shift), mean, variance, NORM_EPSILON)
                };
            }
            x = relu(x);
            if let Some(rng) = training.as_mut().filter(|_| self.dropout > 0.0) {
                let (shape, boost) = (x.dims(), 1.0 / (1.0 - self.dropout) as f32);
                let mask =
                    (0..shape[0] * shape[1]).map(|_| f32::from(!rng.chance(self.dropout)) * boost);
                x = x * tensor(mask.collect(), shape, &self.device).autodiff();
            }
        }
        (linear(x, last[0].clone(), Some(vector(&last[1]))), moments)
    }

    /// burn's own outputs in evaluation mode, which the frozen network must equal.
    #[cfg(test)]
    pub(super) fn evaluate(&self, rows: &[&[f32]]) -> Vec<f32> {
        floats(self.forward(&self.values().collect::<Vec<_>>(), self.inputs(rows), None).0)
    }

    /// The network for play, with batch norm folded into the weights.
    pub fn freeze(&self) -> Network {
        let values: Vec<_> = self.values().collect();
        let fold = |(index, layer): (usize, &[Tensor<2>])| {
            let (mut weight, mut bias) = (layer[0].clone(), layer[1].clone());
            if let [_, _, scale, shift] = layer {
                let [mean, variance] = self.running[index].clone().map(Tensor::unsqueeze::<2>);
                let gain = scale.clone() / (variance + NORM_EPSILON).sqrt();
                (weight, bias) = (weight * gain.clone(), (bias - mean) * gain + shift.clone());
            }
            Dense { weight: floats(weight), bias: floats(bias) }
        };
        Network::new(&values.chunks(self.per_layer()).enumerate().map(fold).collect::<Vec<_>>())
    }

    pub fn is_finite(&self) -> bool {
        self.values().all(|value| floats(value).iter().fold(true, |all, x| all & x.is_finite()))
    }

    fn values(&self) -> impl Iterator<Item = Tensor<2>> {
        self.parameters.iter().map(|parameter| parameter.value.clone())
    }

    fn per_layer(&self) -> usize {
        if self.running.is_empty() { 2 } else { 4 }
    }
}

/// glibc hands freed memory back to the system unless it has seen a larger block freed. Without
/// this, every step pays page faults for its tensors again.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(30 << 20)));
}

fn adam(momentum: f64) -> Adam {
    AdamConfig::new().with_beta_1(momentum as f32).with_epsilon(1e-8).build()
}

fn tensor<const D: usize>(values: Vec<f32>, shape: [usize; D], device: &Device) -> Tensor<D> {
    Tensor::from_data(TensorData::new(values, shape), device)
}

fn floats<const D: usize>(tensor: Tensor<D>) -> Vec<f32> {
    tensor.try_into_vec_as().expect("a CPU tensor of floats can be read")
}
