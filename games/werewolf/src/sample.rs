//! Guessing a whole state from a view, for search.

use parlor::{Rng, Seat};

use super::knowledge::Models;
use super::moves::{Kind, Move};
use super::seats::Seats;
use super::view::{Checks, Phase, Role, View};
use super::{State, Werewolf};

/// How often a guess agrees with the claims that fit together. Otherwise a search would be deaf.
const TRUST: f64 = 0.8;

impl Werewolf {
    pub(super) fn guess_state(&self, view: &View, rng: &mut Rng) -> State {
        let models = if rng.chance(TRUST) { Models::believed } else { Models::certain };
        let cast = models(self, view).sample(rng);
        let mut state = State {
            record: view.record,
            cast,
            mover: view.seat,
            checks: Default::default(),
            ballots: Default::default(),
        };
        for prophet in state.living(Role::Prophet).without(view.seat).iter() {
            state.checks[prophet] = self.guess_checks(view, prophet, rng);
        }
        state.checks[view.seat] = view.checks;
        if view.record.phase == Phase::Vote {
            let living = view.record.table.living;
            for voter in (living & Seats::below(view.seat)).iter() {
                let target = living.choose(rng);
                let vote = if target == voter { Move::ABSTAIN } else { Kind::Vote.at(target) };
                state.ballots[voter] = Some(vote);
            }
        }
        state
    }

    /// Another living prophet's checks so far: whom it spoke of, or else anyone.
    fn guess_checks(&self, view: &View, prophet: Seat, rng: &mut Rng) -> Checks {
        let record = &view.record;
        let has_checked_tonight = match record.phase {
            Phase::Kill => false,
            Phase::Check => prophet < view.seat,
            _ => true,
        };
        let mut checks = Checks::default();
        let mut others = Seats::below(self.players).without(prophet);
        let nights = record.day + usize::from(has_checked_tonight);
        for (check, day) in checks.iter_mut().zip(&record.days[..nights]) {
            others = others - day.killed.map(Seat::from).into_iter().collect();
            let named = day.speeches[prophet].and_then(Move::target);
            *check = Some(named.unwrap_or_else(|| others.choose(rng)) as u8);
            others = others - day.voted_out.map(Seat::from).into_iter().collect();
        }
        checks
    }
}
