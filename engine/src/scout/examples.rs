//! From watched games to the rows that a network learns from.

use crate::base::{error::Result, rng::Rng};
use crate::game::{Action, Match, Seat};
use crate::lobby::Lobby;
use crate::nn::{self, Features};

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
}

/// What scouting needs of a game whose type is hidden.
pub(crate) trait Host {
    /// The encodings to try, in order.
    fn imitation_encodings(&self) -> Vec<&'static str>;

    /// The imitated decisions in `games`, except those that had only one legal move.
    fn examples(&self, encoding: &str, games: &[Watched]) -> Result<Examples>;

    /// See [`Features::general_imitation`].
    fn general_imitation(&self) -> Option<&'static [u8]>;
}

impl<G: Features> Host for Lobby<G> {
    fn general_imitation(&self) -> Option<&'static [u8]> {
        G::general_imitation()
    }

    fn imitation_encodings(&self) -> Vec<&'static str> {
        let encodings = if G::IMITATIONS.is_empty() { &G::encodings()[..1] } else { G::IMITATIONS };
        encodings.iter().map(|encoding| encoding.name).collect()
    }

    fn examples(&self, encoding: &str, games: &[Watched]) -> Result<Examples> {
        let sizes = nn::encoder(&self.game, encoding)?;
        let (inputs, outputs, mut values) = (sizes.inputs(), sizes.outputs(), Vec::new());
        let (mut moves, mut unplayable) = (vec![None; outputs], None);
        let most_rows = GAME_BYTES / size_of::<f32>() / (inputs + outputs + 2);
        for Watched { steps, watcher } in games {
            let mut encoder = nn::encoder(&self.game, encoding)?;
            if let Some(watcher) = *watcher {
                encoder.watch_from(watcher);
            }
            let imitated = steps.iter().filter(|step| step.is_imitated).count();
            let (share, mut rng) =
                (most_rows as f64 / imitated as f64, Rng::new(steps.len() as u64));
            let mut replay = Match::new(self.game.clone(), 0)?;
            for &WatchedStep { action, is_imitated } in steps {
                if let Some(view) = replay.view()
                    && is_imitated
                    && replay.legal().len() > 1
                    && rng.chance(share)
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
                    if !moves.contains(&Some(action)) {
                        unplayable = Some(self.game.action_name(action));
                    }
                    values.extend(moves.iter().map(|open| open.map_or(f32::NAN, f32::from)));
                    values.extend([f32::from(action), replay.legal().len() as f32]);
                }
                replay.play(action)?;
            }
        }
        values.shrink_to_fit();
        Ok(Examples { unplayable, inputs, outputs, values })
    }
}
