//! Finding the mistakes in played games.

mod judge;

#[allow(unused_imports)]
pub(crate) use judge::{Judgement, of_game};
