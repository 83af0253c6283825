//! Fitting a network with burn: forward pass, autodiff and Adam.

mod backend;
mod fitter;
pub(crate) mod losses;
mod rows;
#[cfg(test)]
mod tests;

pub(crate) use backend::Backend;
pub(crate) use fitter::{Architecture, Fitter, Loss};
pub(super) use rows::{Buffer, Replacement, Rows};
