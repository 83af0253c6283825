//! A fitter's weights and optimizer state in a checkpoint.

use burn::optim::{AdamState, AdaptiveMomentumState};
use burn::tensor::Tensor;

use super::{Fitter, Parameter, floats, tensor};
use crate::base::error::Result;
use crate::nn::Archive;

impl Fitter {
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
