//! New guesses from old ones, by changing one step of a history and playing the rest again.
//!
//! Where a later step is no longer possible, the step that was given up takes its place. So two
//! cards of a deal can change hands.

use super::rules::{Fit, Guess, Rules, Step};
use crate::base::{job, rng::Rng};
use crate::game::{Action, Game, Turn};

/// The work that [`spread`] does for each guess that is wanted.
const WORK_FOR_A_GUESS: u64 = 32;
/// The most other steps that are tried where one gives the wrong view.
const MOST_MENDS: usize = 64;
/// The chance of taking a change that leads no further and looks worse, to get out of a dead end.
const DRIFT: f64 = 0.01;

/// A guess that gives `goal` views, from `steps` that give fewer. `None` if `work` was not enough.
///
/// It climbs: a change is kept if the guess then gives more views, or comes no less near the next.
pub(super) fn find<G: Game>(
    rules: &mut Rules<G>,
    steps: &[Step],
    goal: usize,
    work: u64,
    rng: &mut Rng,
) -> Option<Guess<G>> {
    let (limit, start) = (rules.work + work, rules.start());
    let (mut best, mut distance) = play_on(rules, start, steps, None, goal, rng);
    while best.given < goal {
        if rules.work > limit || job::cancelled() {
            return None;
        }
        // The fault is more often recent than old.
        let recent = if rng.chance(0.5) { 1 + rng.below(16) } else { usize::MAX };
        // A move that was the only one to fit may have had rivals, had things stood otherwise.
        let least_doubt = if rng.chance(0.5) { 1.0 } else { 0.0 };
        let earliest = best.steps.len().saturating_sub(recent);
        let Some((mut guess, step)) = change(rules, &best.steps, earliest, least_doubt, rng) else {
            continue;
        };
        let spare = Some(best.steps[guess.steps.len()].action);
        let (guess, left) = match rules.take(&mut guess, step) {
            Fit::Wrong => (guess.clone(), rules.distance(&guess)),
            _ => play_on(rules, guess, &best.steps, spare, goal, rng),
        };
        if guess.given > best.given
            || (guess.given == best.given && (left <= distance || rng.chance(DRIFT)))
        {
            (best, distance) = (guess, left);
        }
    }
    Some(best)
}

/// About `count` guesses in place of a few, with the same probabilities, by Metropolis-Hastings.
pub(super) fn spread<G: Game>(
    rules: &mut Rules<G>,
    guesses: Vec<Guess<G>>,
    count: usize,
    rng: &mut Rng,
) -> Vec<Guess<G>> {
    let whole: f64 = guesses.iter().map(|guess| guess.weight).sum();
    let mut spread = Vec::new();
    for guess in guesses {
        let share = guess.weight / whole;
        let limit = rules.work + (share * (count as u64 * WORK_FOR_A_GUESS) as f64) as u64;
        let (mut chain, mut length) = (vec![Guess { weight: 1.0, ..guess }], 1.0);
        while rules.work < limit && !job::cancelled() {
            let last = chain.len() - 1;
            match neighbour(rules, &chain[last], rng) {
                Some(next) => chain.push(next),
                None => chain[last].weight += 1.0,
            }
            length += 1.0;
        }
        chain.iter_mut().for_each(|guess| guess.weight *= share / length);
        spread.append(&mut chain);
    }
    spread
}

/// A proposal that gives the same views as `old`, if it is accepted.
fn neighbour<G: Game>(rules: &mut Rules<G>, old: &Guess<G>, rng: &mut Rng) -> Option<Guess<G>> {
    let (mut guess, step) = change(rules, &old.steps, 0, 0.0, rng)?;
    let changed = old.steps[guess.steps.len()];
    let (mut step, mut ratio) = (Step { doubt: changed.doubt, ..step }, 1.0);
    while rules.take(&mut guess, step) != Fit::Wrong {
        let Some(next) = old.steps.get(guess.steps.len()) else {
            return (guess.given == old.given && rng.unit() < ratio).then_some(guess);
        };
        if guess.given == old.given {
            break;
        }
        step = follow(&rules.steps(&guess), next, Some(changed.action))?;
        ratio *= step.chance / next.chance;
    }
    None
}

/// Picks a doubtful step from `earliest` on. Returns the guess before it, and another step to take.
fn change<G: Game>(
    rules: &mut Rules<G>,
    steps: &[Step],
    earliest: usize,
    least_doubt: f64,
    rng: &mut Rng,
) -> Option<(Guess<G>, Step)> {
    rules.work += 1;
    let doubt = |step: &Step| if step.doubt > 0.0 { step.doubt.max(least_doubt) } else { 0.0 };
    let doubts: Vec<_> = steps[earliest..].iter().map(doubt).collect();
    let index =
        doubts.iter().any(|&doubt| doubt > 0.0).then(|| earliest + rng.weighted(&doubts))?;
    let guess = rules.before(steps, index);
    let step = draw(&rules.steps(&guess), rng)?;
    (step.action != steps[index].action).then_some((guess, step))
}

/// Follows `script` where it can, until `goal` views are given or no step fits. Returns how far
/// from the next view it then is.
fn play_on<G: Game>(
    rules: &mut Rules<G>,
    mut guess: Guess<G>,
    script: &[Step],
    spare: Option<Action>,
    goal: usize,
    rng: &mut Rng,
) -> (Guess<G>, f32) {
    while guess.given < goal {
        let (mut steps, index) = (rules.steps(&guess), guess.steps.len());
        let scripted = script.get(index).and_then(|next| follow(&steps, next, spare));
        let step = scripted.or_else(|| draw(&steps, rng));
        let Some(step) = step.filter(|_| (index as u64) < rules.game.max_moves()) else {
            return (guess, f32::MAX);
        };
        if rules.take(&mut guess, step) != Fit::Wrong {
            continue;
        }
        steps.retain(|other| other.action != step.action);
        rng.shuffle(&mut steps);
        let (before, mut distance) = (rules.before(&guess.steps, index), rules.distance(&guess));
        let mended = steps.into_iter().take(MOST_MENDS).find_map(|step| {
            let mut other = before.clone();
            if rules.take(&mut other, step) != Fit::Wrong {
                return Some(other);
            }
            let left = rules.distance(&other);
            if left < distance {
                (guess, distance) = (other, left);
            }
            None
        });
        match mended {
            Some(mended) => guess = mended,
            None => return (guess, distance),
        }
        if rules.game.turn(&before.state) != Turn::Chance {
            guess.mark_as_seen();
        }
    }
    (guess, 0.0)
}

/// The one of `steps` that repeats `old`, or else plays the `spare`.
fn follow(steps: &[Step], old: &Step, spare: Option<Action>) -> Option<Step> {
    let among = |action| steps.iter().copied().find(|step| step.action == action);
    let step = among(old.action).or_else(|| among(spare?))?;
    Some(Step {
        doubt: if old.doubt > 0.0 { step.doubt.min(old.doubt) } else { step.doubt },
        ..step
    })
}

fn draw(steps: &[Step], rng: &mut Rng) -> Option<Step> {
    let chances: Vec<_> = steps.iter().map(|step| step.chance).collect();
    (!steps.is_empty()).then(|| steps[rng.weighted(&chances)])
}
