//! A fitter's weights from a model, and its whole state in a checkpoint.

use burn::optim::{AdamState, AdaptiveMomentumState};
use burn::tensor::Tensor;

use super::{Fitter, Parameter, floats, tensor};
use crate::base::error::{Error, Result};
use crate::nn::{Archive, Dense, Network};

impl Fitter {
    /// Takes the weights of `network`, which may lack the last outputs.
    pub fn start_from(&mut self, network: &Network) -> Result<()> {
        if !self.running.is_empty() {
            return Err(Error::usage(
                "a model has its batch norm folded in: set network.batch_norm = false to start from one",
            ));
        }
        let (mut layers, given) = (self.freeze().layers(), network.layers());
        let widths: Vec<usize> = given.iter().map(Dense::inputs).collect();
        if widths != self.widths[..layers.len()] || network.outputs() > self.widths[layers.len()] {
            return Err(Error::usage(format!(
                "the model's layers read {widths:?} inputs, and this run's {:?}: train with the \
                 model's options and network.hidden",
                &self.widths[..layers.len()]
            )));
        }
        for ((layer, given), pair) in
            layers.iter_mut().zip(given).zip(self.parameters.chunks_mut(2))
        {
            let (shape @ [_, outputs], kept) = ([layer.inputs(), layer.outputs()], given.outputs());
            for (row, given) in layer.weight.chunks_mut(outputs).zip(given.weight.chunks(kept)) {
                row[..kept].copy_from_slice(given);
            }
            layer.bias[..kept].copy_from_slice(&given.bias);
            pair[0].value = tensor(layer.weight.clone(), shape, &self.device);
            pair[1].value = tensor(layer.bias.clone(), [1, outputs], &self.device);
        }
        Ok(())
    }

    pub fn save(&self, name: &str, archive: &mut Archive) {
        let adam = self.parameters[0].adam.as_ref();
        archive.set(&format!("{name}.steps"), adam.map_or(0, |state| state.momentum.time));
        for (index, Parameter { value, adam }) in self.parameters.iter().enumerate() {
            let moments = adam.iter().flat_map(|state| {
                [("moment_1", &state.momentum.moment_1), ("moment_2", &state.momentum.moment_2)]
            });
            for (part, values) in moments.chain([("value", value)]) {
                archive.put(
                    &format!("{name}.{index}.{part}"),
                    &values.dims(),
                    floats(values.clone()),
                );
            }
        }
        for (index, moment) in self.running.iter().flatten().enumerate() {
            archive.put(&format!("{name}.running.{index}"), &moment.dims(), floats(moment.clone()));
        }
    }

    pub fn load(&mut self, name: &str, archive: &mut Archive) -> Result<()> {
        let steps: usize = archive.get(&format!("{name}.steps"))?;
        for (index, parameter) in self.parameters.iter_mut().enumerate() {
            let shape = parameter.value.dims();
            let mut take = |part: &str| -> Result<Tensor<2>> {
                Ok(tensor(
                    archive.take(&format!("{name}.{index}.{part}"), &shape)?,
                    shape,
                    &self.device,
                ))
            };
            parameter.value = take("value")?;
            if steps > 0 {
                let momentum =
                    AdaptiveMomentumState::new(steps, take("moment_1")?, take("moment_2")?);
                parameter.adam = Some(AdamState::new(momentum));
            }
        }
        for (index, moment) in self.running.iter_mut().flatten().enumerate() {
            let values = archive.take(&format!("{name}.running.{index}"), &moment.dims())?;
            *moment = tensor(values, moment.dims(), &self.device);
        }
        Ok(())
    }
}
