//! Parlor's operations. Each command of the command line is one call here.
//!
//! They all have one shape: `run(&registry, &settings, &job)` takes the games that can be named,
//! settings that match the command's flags, and a [`crate::Job`] for threads, progress and
//! cancelling. It returns a summary, whose `Display` and `to_json` are what the command prints.
//!
//! ```
//! use parlor::{Job, Registry, ops::solve};
//!
//! let folder = tempfile::tempdir()?;
//! let mut settings = solve::Settings::new("kuhn");
//! settings.out = Some(folder.path().into());
//! let solution = solve::run(&Registry::built_in(), &settings, &Job::new())?;
//! assert!((solution.values[0] + 1.0 / 18.0).abs() < 1e-3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod advise;
pub(crate) mod analysis;
pub mod check_game;
#[cfg(feature = "train")]
pub mod encoded;
pub(crate) mod hints;
pub mod opponents;
pub mod playtest;
pub(crate) mod record;
pub mod review;
pub mod solve;
pub mod tournament;
#[cfg(feature = "train")]
pub mod training;
