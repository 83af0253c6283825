//! Search that any game can use.

mod ismcts;

pub(crate) use ismcts::{Guide, Unguided, ismcts_kind};
