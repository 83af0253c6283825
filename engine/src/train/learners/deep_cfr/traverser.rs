//! External sampling: one seat tries all its moves, while chance and the others draw theirs.

use super::row_width;
use crate::base::error::Result;
use crate::game::{Action, Seat};
use crate::nn::{Decision, Features};
use crate::train::fit::Rows;
use crate::train::learners::Sizes;
use crate::train::selfplay::{Choice, Iteration, Playout, Quota, Recorder, Seating};

/// Traverses each episode once for every learning seat, from the first decision of any of them.
pub(super) struct Traverser<'a, G: Features> {
    pub regrets: Rows,
    pub strategies: Rows,
    iteration: &'a Iteration<'a, G>,
    quota: Quota,
    has_traversed: bool,
    /// The seat whose regrets are being measured.
    seat: Seat,
    /// Once these are used up the seat draws its own moves too, which keeps values unbiased.
    nodes_left: usize,
    spare: Vec<Decision>,
}

impl<'a, G: Features> Traverser<'a, G> {
    pub fn new(iteration: &'a Iteration<'a, G>, sizes: Sizes, quota: Quota) -> Self {
        let rows = || Rows::with_room(row_width(sizes), quota.samples);
        Self {
            regrets: rows(),
            strategies: rows(),
            iteration,
            quota,
            has_traversed: false,
            seat: 0,
            nodes_left: 0,
            spare: Vec::new(),
        }
    }

    /// The sampled value of `playout`, in which `mover` is next, and the seat last `played` this.
    fn value(
        &mut self,
        seating: &mut Seating<G>,
        mut playout: Playout<G>,
        mut mover: Option<Seat>,
        mut played: Option<Action>,
    ) -> Result<f32> {
        while let Some(seat) = mover {
            let action = seating.choose(&mut playout, seat)?.action;
            self.nodes_left = self.nodes_left.saturating_sub(1);
            if seat == self.seat && self.nodes_left > 0 {
                return self.branch(seating, &playout);
            } else if seat == self.seat {
                played = Some(action);
            } else if seating.line_up[seat].learns() {
                // Another seat's moves are drawn, so it is met in proportion to its own reach.
                self.record_strategy(&seating.decision);
                self.quota.check(self.bytes())?;
            }
            mover = playout.play(action)?;
        }
        Ok(match played {
            Some(action) => {
                self.iteration.reward(seating.game, playout.state(), self.seat, action)?
            }
            None => seating.game.reward(playout.state(), self.seat),
        })
    }

    /// Tries every move of the seating's latest decision, and backs up their expectation.
    fn branch(&mut self, seating: &mut Seating<G>, playout: &Playout<G>) -> Result<f32> {
        let spare = self.spare.pop().unwrap_or_default();
        let decision = std::mem::replace(&mut seating.decision, spare);
        let (row, inputs, mut expected) = (self.regrets.len(), decision.features.len(), 0.0);
        start_row(&mut self.regrets, &decision, self.iteration.number);
        for (output, action) in decision.open() {
            let mut next = playout.clone();
            let mover = next.play(action)?;
            let value = self.value(seating, next, mover, Some(action))?;
            self.regrets.row_mut(row)[inputs + output] = value;
            expected += decision.probabilities[output] * value;
        }
        let values = &mut self.regrets.row_mut(row)[inputs..][..decision.moves.len()];
        values.iter_mut().for_each(|value| *value -= expected);
        self.spare.push(decision);
        Ok(expected)
    }

    fn record_strategy(&mut self, decision: &Decision) {
        let strategy = start_row(&mut self.strategies, decision, self.iteration.number);
        decision.open().for_each(|(output, _)| strategy[output] = decision.probabilities[output]);
    }
}

/// Adds a sample for `decision`, and returns its values, all NaN.
fn start_row<'a>(rows: &'a mut Rows, decision: &Decision, iteration: u64) -> &'a mut [f32] {
    let (values, made) = rows.push(&decision.features).split_at_mut(decision.moves.len());
    values.fill(f32::NAN);
    made[0] = iteration as f32;
    values
}

impl<G: Features> Recorder for Traverser<'_, G> {
    type Game = G;

    fn decision(
        &mut self,
        seating: &mut Seating<G>,
        playout: &Playout<G>,
        choice: Choice,
    ) -> Result<()> {
        // With one learner at the table no traversal meets it as another seat, so its play counts.
        if seating.line_up.iter().filter(|occupant| occupant.learns()).count() == 1 {
            self.record_strategy(&seating.decision);
        }
        if std::mem::replace(&mut self.has_traversed, true) {
            return Ok(());
        }
        for seat in 0..seating.game.seats() {
            if seating.line_up[seat].learns() && !seating.game.is_out(playout.state(), seat) {
                self.seat = seat;
                self.nodes_left = self.iteration.config.deep_cfr.traversal_nodes;
                self.value(seating, playout.clone(), Some(choice.seat), None)?;
            }
        }
        Ok(())
    }

    fn end_episode(&mut self, _: &G, _: &G::State) -> Result<()> {
        self.has_traversed = false;
        Ok(())
    }

    fn stores(&mut self) -> Vec<&mut Rows> {
        vec![&mut self.regrets, &mut self.strategies]
    }

    fn samples(&self) -> usize {
        self.regrets.len()
    }

    fn bytes(&self) -> usize {
        self.regrets.bytes() + self.strategies.bytes()
    }
}
