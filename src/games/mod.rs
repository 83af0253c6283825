//! The built-in games, each in a folder with its rules, view, agents and encoding.

pub mod alchemize;
pub mod coyote;
pub mod dominoes;
pub mod kuhn;
pub mod leduc;
pub mod rps;
pub mod werewolf;
