//! The checks of [`Game`] itself.

use std::collections::HashSet;

use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::{Decision, Playthrough, Scramble, require};
use crate::base::{error::Result, rng::Rng};
use crate::game::faults::{self, brief};
use crate::game::{Action, Game, Turn};

/// How many states of each game get the slower checks.
const SAMPLED_STATES: usize = 30;
const DRAWS_PER_OUTCOME: usize = 100;

pub(super) fn check<G: Game>(game: &G, games: &[Playthrough<G>]) -> Result<()> {
    let mut rng = Rng::new(0);
    for (number, played) in games.iter().enumerate() {
        check_ending(game, &played.end)?;
        let stride = played.steps.len() / SAMPLED_STATES + 1;
        played.decisions(game).step_by(stride).try_for_each(|at| check_moves(game, &at))?;
        check_simultaneous(game, played)?;
        let chance = played.steps.iter().filter(|(state, _)| game.turn(state) == Turn::Chance);
        for (state, _) in chance.step_by(stride).take_while(|_| number < 2) {
            check_chance_is_fair(game, state, &mut rng)?;
        }
    }
    Ok(())
}

fn check_simultaneous<G: Game>(game: &G, played: &Playthrough<G>) -> Result<()> {
    for (index, (state, _)) in played.steps.iter().enumerate() {
        let Turn::Seat(mover) = game.turn(state) else { continue };
        let seats = game.simultaneous(state);
        let next = || played.steps[index + 1..].iter().take(seats.len()).map(|step| &step.0);
        for &seat in &seats {
            let own = next().find(|later| seat != mover && game.turn(later) == Turn::Seat(seat));
            require!(
                game,
                own.is_some_and(|own| game.view(own, seat) == game.view(state, seat)),
                "seat {seat} is said to choose at the same time as seat {mover}, but its turn does not follow with the same view",
                "correct simultaneous, or hide the moves until all are made"
            );
        }
    }
    Ok(())
}

pub(super) fn check_ending<G: Game>(game: &G, end: &G::State) -> Result<()> {
    let (least, most) = game.payoff_range();
    for seat in 0..game.seats() {
        // A view must exist at the end too, to be shown.
        game.view(end, seat);
        let (payoff, place) = (game.payoff(end, seat), game.place(end, seat));
        require!(
            game,
            (least..=most).contains(&payoff),
            "a payoff of {payoff} is outside {least} to {most}",
            "correct payoff or payoff_range"
        );
        require!(
            game,
            (1..=game.seats()).contains(&place),
            "seat {seat} ends in place {place}",
            "count places from 1"
        );
        let is_behind = |other| payoff > game.payoff(end, other) && place >= game.place(end, other);
        require!(
            game,
            !(0..game.seats()).any(is_behind),
            "seat {seat} is paid more than another, but is not placed ahead of it",
            "correct place"
        );
    }
    Ok(())
}

/// Every listed move is tried, and not only the one that the random game took.
fn check_moves<G: Game>(game: &G, Decision { state, view, legal, .. }: &Decision<G>) -> Result<()> {
    let place = brief(view);
    let names: HashSet<String> = legal.iter().map(|&action| game.action_name(action)).collect();
    require!(
        game,
        names.len() == legal.len(),
        "two legal moves share a number or a name in {place}",
        "list each once, and name each differently"
    );
    let mut appended = vec![Action::MAX];
    game.legal_actions(view, &mut appended);
    require!(
        game,
        appended.split_first() == Some((&Action::MAX, legal)),
        "legal_actions does not append the same moves each time in {place}",
        "only push to its list"
    );
    for &action in legal {
        let mut after = (*state).clone();
        game.apply(&mut after, action);
        match game.turn(&after) {
            Turn::Over => check_ending(game, &after)?,
            Turn::Chance => check_weights(game, &after)?,
            Turn::Seat(seat) if seat >= game.seats() => {
                return Err(faults::no_such_seat(game, seat));
            }
            Turn::Seat(seat) => {
                let (next, mut replies) = (game.view(&after, seat), Vec::new());
                game.legal_actions(&next, &mut replies);
                if replies.is_empty() {
                    return Err(faults::no_legal_move(game, &next));
                }
            }
        }
    }
    Ok(())
}

fn outcomes<G: Game>(game: &G, state: &G::State) -> Vec<(Action, u32)> {
    let mut outcomes = Vec::new();
    game.chance_outcomes(state, &mut outcomes);
    outcomes
}

pub(super) fn check_weights<G: Game>(game: &G, state: &G::State) -> Result<()> {
    let outcomes = outcomes(game, state);
    if outcomes.iter().all(|&(_, weight)| weight == 0) {
        return Err(faults::no_chance(game, state));
    }
    require!(
        game,
        outcomes.iter().all(|&(_, weight)| weight > 0),
        "a chance weight is zero among {outcomes:?}",
        "leave out an outcome that cannot happen"
    );
    Ok(())
}

/// A chi-squared test of `sample_chance` against the listed weights.
fn check_chance_is_fair<G: Game>(game: &G, state: &G::State, rng: &mut Rng) -> Result<()> {
    let mut outcomes = outcomes(game, state);
    // An outcome may be listed once for each way in which it can happen.
    outcomes.sort_unstable();
    let weights = outcomes.chunk_by(|a, b| a.0 == b.0);
    let weights: Vec<(Action, f64)> =
        weights.map(|same| (same[0].0, same.iter().map(|way| f64::from(way.1)).sum())).collect();
    let total: f64 = weights.iter().map(|outcome| outcome.1).sum();
    let rarest = weights.iter().map(|outcome| outcome.1).fold(total, f64::min);
    let draws = (DRAWS_PER_OUTCOME * weights.len()).max((10.0 * total / rarest).min(1e5) as usize);
    let mut counts = vec![0.0; weights.len()];
    for _ in 0..draws {
        let drawn = game.sample_chance(state, rng);
        let index = weights.iter().position(|outcome| outcome.0 == drawn);
        require!(
            game,
            index.is_some(),
            "sample_chance drew {drawn}, which is not among {outcomes:?}",
            "make it agree with chance_outcomes"
        );
        index.inspect(|&index| counts[index] += 1.0);
    }
    let expected = weights.iter().map(|outcome| draws as f64 * outcome.1 / total);
    let statistic: f64 = counts.iter().zip(expected).map(|(n, e)| (n - e) * (n - e) / e).sum();
    let law = ChiSquared::new(weights.len() as f64 - 1.0);
    require!(
        game,
        law.map_or(true, |law| law.sf(statistic) > 1e-7),
        "chance is not fair: sample_chance gave the counts {counts:?} for {outcomes:?}",
        "make it agree with chance_outcomes"
    );
    Ok(())
}

pub(super) fn check_same_end<G: Game>(
    game: &G,
    replayed: &G::State,
    played: &G::State,
) -> Result<()> {
    let agrees = |seat| game.view(replayed, seat) == game.view(played, seat);
    require!(
        game,
        game.turn(replayed) == Turn::Over && (0..game.seats()).all(agrees),
        "the same moves led to another ending",
        "draw nothing in start or apply, and make each draw a chance turn"
    );
    Ok(())
}

/// Views are compared as text too, because `Eq` might skip a field that an agent can read.
pub(super) fn check_hiding<G: Game>(
    game: &G,
    games: &[Playthrough<G>],
    scramble: Scramble<G>,
) -> Result<()> {
    let (mut rng, mut has_changed) = (Rng::new(7), false);
    for Decision { state, .. } in games.iter().flat_map(|played| played.decisions(game).take(60)) {
        for seat in 0..game.seats() {
            let other = scramble(game, state, seat, &mut rng);
            has_changed |= format!("{other:?}") != format!("{state:?}");
            let [view, other_view] = [state, &other].map(|state| game.view(state, seat));
            let [before, after] = [&view, &other_view].map(brief);
            require!(
                game,
                view == other_view && format!("{view:?}") == format!("{other_view:?}"),
                "the view of seat {seat} leaks what is hidden: {before} became {after}",
                "leave that out of the view"
            );
        }
    }
    require!(
        game,
        has_changed,
        "the scramble changes nothing, so it tests nothing",
        "make it change a hidden part of the state"
    );
    Ok(())
}
