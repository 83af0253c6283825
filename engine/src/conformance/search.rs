//! The longer check of `parlor check-game`: many games, and the shortest one to a fault.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::{Duration, Instant};

use super::{Conformance, rules};
use crate::base::error::{Error, Result};
use crate::base::job;
use crate::base::rng::{Rng, derive_seed};
use crate::game::{Action, Game, Match, Turn, faults};

const MOST_GAMES: u64 = 2000;
const MOST_STEPS: usize = 100_000;
/// Only slow rules meet this limit.
const MOST_TIME: Duration = Duration::from_secs(5);
const SHOWN_STEPS: usize = 80;

/// Whose turn it was, and what was played.
type Steps = Vec<(Turn, Action)>;

impl<G: Game> Conformance<G> {
    /// As [`Conformance::run`], after many more games, whose number it returns. The error has the
    /// shortest of them that has a fault, and the line of a panic.
    pub fn search(&self, seed: u64) -> Result<u64> {
        let (game, mut shortest) = (&self.game, None::<(Error, Steps)>);
        let (mut games, mut spent, began) = (0, 0, Instant::now());
        while games < MOST_GAMES && spent < MOST_STEPS && began.elapsed() < MOST_TIME {
            job::check()?;
            let limit = shortest.as_ref().map_or(usize::MAX, |found| found.1.len());
            let (mut steps, seed) = (Vec::new(), derive_seed(seed, &[games]));
            match unless_it_panics(game, || play(game, seed, limit, &mut steps)) {
                Err(fault) if steps.len() < limit => shortest = Some((fault, steps.clone())),
                _ => {}
            }
            (games, spent) = (games + 1, spent + steps.len());
        }
        match shortest {
            Some((fault, steps)) => {
                let told = unless_it_panics(game, || Ok(told(game, &steps)));
                Err(Error::failure(format!("{fault}\n{}", told.unwrap_or_default())))
            }
            None => unless_it_panics(game, || self.run()).map(|()| games),
        }
    }
}

fn play<G: Game>(game: &G, seed: u64, limit: usize, steps: &mut Steps) -> Result<()> {
    let (mut current, mut rng) = (Match::new(game.clone(), seed)?, Rng::new(seed));
    while steps.len() < limit {
        let action = match current.turn() {
            Turn::Over => return rules::check_ending(game, current.state()),
            Turn::Chance => rules::check_weights(game, current.state()).and(current.draw())?,
            Turn::Seat(_) => rng.choose(current.legal()),
        };
        steps.push((current.turn(), action));
        current.play(action)?;
    }
    Ok(())
}

fn told<G: Game>(game: &G, steps: &Steps) -> String {
    let tell = |&(turn, action): &(Turn, Action)| match turn {
        Turn::Seat(seat) => format!("seat {seat}: {}", game.action_name(action)),
        _ => format!("chance: {action}"),
    };
    let shown = Vec::from_iter(steps.iter().take(SHOWN_STEPS).map(tell)).join(", ");
    let more = if steps.len() > SHOWN_STEPS { ", ..." } else { "" };
    match steps.len() {
        0 => "It shows at the start, before any move.".to_owned(),
        1 => format!("The shortest game found to it has 1 step:\n    {shown}"),
        count => format!("The shortest game found to it has {count} steps:\n    {shown}{more}"),
    }
}

/// Makes a panic a fault. Only a hook learns its line, and that leaves all other panics alone.
fn unless_it_panics<G: Game, T>(game: &G, work: impl FnOnce() -> Result<T>) -> Result<T> {
    thread_local! {
        static CAUGHT: RefCell<Option<String>> = const { RefCell::new(None) };
    }
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match CAUGHT.with_borrow(Option::is_some) {
            true => CAUGHT.set(Some(panic.to_string().replace('\n', " "))),
            false => usual(panic),
        }));
    });
    CAUGHT.set(Some(String::new()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    let panic = CAUGHT.take().unwrap_or_default();
    outcome.unwrap_or_else(|_| Err(faults::broken(game, format!("they {panic}"), "mend that line")))
}
