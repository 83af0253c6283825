//! From watched games to the rows that a network learns from.

use crate::base::{error::Result, rng::Rng};
use crate::game::{Action, Seat};
use crate::nn::{Observation, Shape};
use crate::registry::AnyGame;

/// The room for one game's rows. Of a longer game, an even sample is kept.
const GAME_BYTES: usize = 1 << 20;

/// One game, as it was watched.
#[derive(Clone, Debug)]
pub(crate) struct Watched {
    pub steps: Vec<WatchedStep>,
    /// The only seat that is not imitated, if there is just one.
    pub watcher: Option<Seat>,
}

/// A move or a chance outcome.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WatchedStep {
    pub action: Action,
    pub is_imitated: bool,
}

/// Decisions, as rows of floats: the inputs, the move of each output or NaN, the move that was
/// played, and the number of legal moves.
#[derive(Clone, Debug)]
pub(crate) struct Examples {
    /// The name of a move that was played, and that no output stands for.
    pub unplayable: Option<String>,
    pub inputs: usize,
    pub outputs: usize,
    values: Vec<f32>,
}

/// One row of [`Examples`].
pub(super) struct Example<'a> {
    pub features: &'a [f32],
    pub moves: &'a [f32],
    pub played: f32,
    pub legal_moves: f32,
}

impl<'a> Example<'a> {
    pub fn of(row: &'a [f32], outputs: usize) -> Self {
        let (features, rest) = row.split_at(row.len() - outputs - 2);
        let (played, legal_moves) = (rest[outputs], rest[outputs + 1]);
        Self { features, moves: &rest[..outputs], played, legal_moves }
    }
}

impl Examples {
    pub(super) fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.values.chunks_exact(self.inputs + self.outputs + 2)
    }

    /// The imitated decisions in `games`, except those that had only one legal move.
    pub fn of(game: &AnyGame, encoding: &str, games: &[Watched]) -> Result<Self> {
        let shape @ Shape { inputs, outputs, .. } = game.trainable()?.encoder(encoding)?.shape();
        let (mut seen, mut values, mut unplayable) = (Observation::blank(shape), Vec::new(), None);
        let most_rows = GAME_BYTES / size_of::<f32>() / (inputs + outputs + 2);
        for Watched { steps, watcher } in games {
            let mut encoder = game.trainable()?.encoder(encoding)?;
            if let Some(watcher) = *watcher {
                encoder.watch_from(watcher);
            }
            let imitated = steps.iter().filter(|step| step.is_imitated).count();
            let (share, mut rng) =
                (most_rows as f64 / imitated as f64, Rng::new(steps.len() as u64));
            let mut replay = game.start(0)?;
            for &WatchedStep { action, is_imitated } in steps {
                if let Some(view) = replay.any_view()
                    && is_imitated
                    && replay.legal().len() > 1
                    && rng.chance(share)
                {
                    encoder.encode(view, replay.legal(), &mut seen);
                    if seen.moves.contains(&Some(action)) {
                        values.extend_from_slice(&seen.features);
                        values
                            .extend(seen.moves.iter().map(|open| open.map_or(f32::NAN, f32::from)));
                        values.extend([f32::from(action), replay.legal().len() as f32]);
                    } else {
                        unplayable = Some(game.action_name(action));
                    }
                }
                replay.play(action)?;
            }
        }
        values.shrink_to_fit();
        Ok(Self { unplayable, inputs, outputs, values })
    }
}
