//! Tournaments: playing one, joining its shards, and replaying its games.
//!
//! ```
//! use parlor::{Job, Registry, ops::tournament};
//!
//! let folder = tempfile::tempdir()?;
//! let mut settings = tournament::Settings::new("kuhn");
//! settings.agents = vec!["honest".into(), "random".into()];
//! settings.out = Some(folder.path().into());
//! let summary = tournament::run(&Registry::built_in(), &settings, &Job::new())?;
//! assert_eq!(summary.results[0].standings()[0].agent(), "honest");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod braces;
mod continuation;
mod dealing;
pub(crate) mod entrants;
mod field;
pub(crate) mod logged;
pub mod merge;
mod moves_csv;
mod play;
pub mod replay;
mod same_play;
mod settings;
mod single;
mod summary;
pub(crate) mod variants;

pub use play::run;
pub use settings::{Settings, Sprt};
pub use summary::Summary;
