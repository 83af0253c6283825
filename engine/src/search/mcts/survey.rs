//! What a few random games show of a game, before it is searched.

use crate::base::error::Result;
use crate::base::{job, rng::Rng};
use crate::game::{Game, Match, Seat};
use crate::search::inference::{Inference, Limits};

const GAMES: u64 = 16;
const LONGEST_GAME: usize = 1000;
/// Inference is tried for so many moves, in at least so many games, or two once something is hidden.
const FOLLOWED_MOVES: usize = 100;
const FOLLOWED_GAMES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Survey {
    /// Every seat always knew the state.
    pub is_open: bool,
    /// It is open, and two play for opposite scores.
    pub is_duel: bool,
    /// Inference kept track, or had no need to.
    pub is_followed: bool,
    /// The standard deviation of the scores.
    pub spread: f64,
}

impl Survey {
    pub(super) fn of<G: Game>(game: &G, has_sampler: bool, limits: Limits) -> Result<Self> {
        let (mut is_open, mut is_followed) = (true, true);
        for number in 0..game.seats().max(FOLLOWED_GAMES) {
            if is_open || (is_followed && !has_sampler && number < 2) {
                let seat = (number + game.seats() - 1) % game.seats();
                let (certain, followed) = follow(game, seat, number as u64, has_sampler, limits)?;
                (is_open, is_followed) = (is_open && certain, followed);
            }
        }
        let (mut scores, mut is_opposed) = (Vec::new(), game.seats() == 2);
        for seed in 0..GAMES {
            let (mut current, mut rng) = (Match::new(game.clone(), seed)?, Rng::new(seed));
            for _ in 0..LONGEST_GAME {
                if current.advance()?.is_none() {
                    let first = scores.len();
                    scores.extend((0..game.seats()).map(|seat| game.score(current.state(), seat)));
                    is_opposed &= scores[first..].iter().sum::<f64>().abs() < 1e-9;
                    break;
                }
                current.play(rng.choose(current.legal()))?;
            }
        }
        job::check()?;
        let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
        let centre = mean(&scores);
        let squares: Vec<_> = scores.iter().map(|score| (score - centre).powi(2)).collect();
        // Random play may always end alike, and then says nothing of the scale.
        let spread = Some(mean(&squares).sqrt()).filter(|&spread| spread > 1e-9).unwrap_or(1.0);
        let is_duel = is_open && is_opposed && !scores.is_empty();
        Ok(Self { is_open, is_duel, is_followed, spread })
    }
}

/// Whether `seat` is always certain in one random game, and whether inference keeps track.
fn follow<G: Game>(
    game: &G,
    seat: Seat,
    seed: u64,
    has_sampler: bool,
    limits: Limits,
) -> Result<(bool, bool)> {
    let limits = if has_sampler { Limits { repair: 0, ..limits } } else { limits };
    let (mut current, mut rng) = (Match::new(game.clone(), seed)?, Rng::new(seed));
    let (mut inference, mut is_certain, mut shown) = (Inference::new(seat, limits), true, None);
    for _ in 0..FOLLOWED_MOVES {
        let Some(mover) = current.advance()? else { break };
        let (view, action) = (game.view(current.state(), seat), rng.choose(current.legal()));
        if mover == seat || shown.as_ref() != Some(&view) {
            inference.observe(&view, (mover == seat).then_some(action));
        }
        shown = (mover != seat).then_some(view);
        if mover == seat {
            let is_lost = inference.states(game, None).is_empty();
            job::check()?;
            is_certain &= inference.is_certain();
            if is_lost || (has_sampler && !is_certain) {
                return Ok((false, has_sampler));
            }
        }
        current.play(action)?;
    }
    Ok((is_certain, true))
}
