//! From watched games to the rows that a network learns from.

use crate::base::error::Result;
use crate::game::{Action, Match, Seat};
use crate::lobby::Lobby;
use crate::nn::{self, Trainable};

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
    pub encoding: &'static str,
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
}

/// What scouting needs of a game whose type is hidden.
pub(crate) trait Host {
    /// The imitated decisions in `games`, except those that had only one legal move.
    fn examples(&self, games: &[Watched]) -> Result<Examples>;

    /// See [`Trainable::general_imitation`].
    fn general_imitation(&self) -> Option<&'static [u8]>;
}

impl<G: Trainable> Host for Lobby<G> {
    fn general_imitation(&self) -> Option<&'static [u8]> {
        G::general_imitation()
    }

    fn examples(&self, games: &[Watched]) -> Result<Examples> {
        let encoding = G::IMITATION.map_or(G::encodings()[0].name, |encoding| encoding.name);
        let sizes = nn::encoder(&self.game, encoding)?;
        let (inputs, outputs, mut values) = (sizes.inputs(), sizes.outputs(), Vec::new());
        let mut moves = vec![None; outputs];
        for Watched { steps, watcher } in games {
            let mut encoder = nn::encoder(&self.game, encoding)?;
            if let Some(watcher) = *watcher {
                encoder.watch_from(watcher);
            }
            let mut replay = Match::new(self.game.clone(), 0)?;
            for &WatchedStep { action, is_imitated } in steps {
                if let Some(view) = replay.view()
                    && is_imitated
                    && replay.legal().len() > 1
                {
                    let start = values.len();
                    values.resize(start + inputs, 0.0);
                    moves.fill(None);
                    encoder.encode(
                        &self.game,
                        view,
                        replay.legal(),
                        &mut values[start..],
                        &mut moves,
                    );
                    values.extend(moves.iter().map(|open| open.map_or(f32::NAN, f32::from)));
                    values.extend([f32::from(action), replay.legal().len() as f32]);
                }
                replay.play(action)?;
            }
        }
        Ok(Examples { encoding, inputs, outputs, values })
    }
}
