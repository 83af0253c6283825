//! Deep CFR (Brown, Lerer, Gross and Sandholm, "Deep Counterfactual Regret Minimization", 2019).
//!
//! External sampling measures regrets, a reservoir keeps them, and a regret network fitted to the
//! reservoir plays by regret matching. A second reservoir and network hold the average strategy.
//! Both weigh a sample by its iteration, as in linear CFR. Unlike the paper, all seats share the
//! networks, and training continues from the last weights instead of starting afresh.
//!
//! A sample holds the inputs, a value for each output (NaN where not open), and its iteration.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use burn::tensor::Device;

use super::super::config::Config;
use super::super::fit::losses::{cross_entropy, squared_error};
use super::super::fit::{Buffer, Replacement, Rows};
use super::super::selfplay::{Brains, Iteration, Recorder, Table};
use super::{Learner, Lesson, Named, Sizes, Trained, timed};
use crate::base::{error::Result, rng::Rng};
use crate::game::{Action, Seat, Turn};
use crate::nn::{Decision, Network, PolicyRule, Trainable};

pub(super) struct DeepCfr {
    sizes: Sizes,
    regret: Trained,
    average: Trained,
    regrets: Buffer,
    strategies: Buffer,
}

fn row_width(sizes: Sizes) -> usize {
    sizes.inputs + sizes.outputs + 1
}

impl DeepCfr {
    pub fn new(config: &Config, sizes: Sizes, device: &Device, rng: &mut Rng) -> Self {
        let reservoir =
            || Buffer::new(row_width(sizes), config.deep_cfr.buffer, Replacement::Reservoir);
        Self {
            sizes,
            regret: Trained::over_moves(config, sizes, device, rng),
            average: Trained::over_moves(config, sizes, device, rng),
            regrets: reservoir(),
            strategies: reservoir(),
        }
    }
}

impl<G: Trainable> Learner<G> for DeepCfr {
    fn losses(&self) -> [&'static str; 2] {
        ["regret_loss", "strategy_loss"]
    }

    fn iterate(&mut self, iteration: &Iteration<G>) -> Result<Lesson> {
        let (sizes, steps) = (self.sizes, iteration.config.deep_cfr.steps);
        let brains =
            Brains { learner: (&self.regret.frozen, PolicyRule::RegretMatching), exploiter: None };
        let recorder = |wanted| Traverser::new(iteration, sizes, wanted);
        let ((recorders, figures), playing) = timed(|| iteration.play(&brains, recorder))?;

        let weighed = |loss: fn(&[f32], &[f32], f32, &mut [f32]) -> f32| {
            let scale = 2.0 / iteration.number as f32;
            move |row: &[f32], outputs: &[f32], gradient: &mut [f32]| {
                let (values, made) = row[sizes.inputs..].split_at(sizes.outputs);
                loss(outputs, values, made[0] * scale, gradient)
            }
        };
        let losses = rayon::join(
            || {
                let mut rng = iteration.rng(1);
                recorders
                    .iter()
                    .for_each(|recorder| self.regrets.extend(&recorder.regrets, &mut rng));
                self.regret.fit_buffer(
                    iteration,
                    2,
                    (&self.regrets, steps),
                    &weighed(squared_error),
                )
            },
            || {
                let mut rng = iteration.rng(3);
                recorders
                    .iter()
                    .for_each(|recorder| self.strategies.extend(&recorder.strategies, &mut rng));
                self.average.fit_buffer(
                    iteration,
                    4,
                    (&self.strategies, steps),
                    &weighed(cross_entropy),
                )
            },
        );
        Ok(Lesson { figures, losses: losses.into(), playing })
    }

    fn strategy(&self) -> Arc<Network> {
        self.average.frozen.clone()
    }

    fn parts(&mut self) -> (Named<'_, Trained>, Named<'_, Buffer>) {
        let networks = vec![("regret", &mut self.regret), ("average", &mut self.average)];
        (networks, vec![("regrets", &mut self.regrets), ("strategies", &mut self.strategies)])
    }
}

/// Traverses each episode once for every learning seat, from the first decision of any of them.
struct Traverser<'a, G: Trainable> {
    iteration: &'a Iteration<'a, G>,
    regrets: Rows,
    strategies: Rows,
    traversed: bool,
    /// Once these are used up the traverser samples its own moves too, which keeps values unbiased.
    nodes_left: usize,
    spare: Vec<Decision>,
}

impl<'a, G: Trainable> Traverser<'a, G> {
    fn new(iteration: &'a Iteration<'a, G>, sizes: Sizes, wanted: usize) -> Self {
        let rows = || Rows::with_room(row_width(sizes), wanted);
        Self {
            iteration,
            regrets: rows(),
            strategies: rows(),
            traversed: false,
            nodes_left: 0,
            spare: Vec::new(),
        }
    }

    /// The sampled value of `state` to `traverser`, whose last move was `played`.
    fn value(
        &mut self,
        table: &mut Table<G>,
        mut state: G::State,
        traverser: Seat,
        played: Option<Action>,
    ) -> Result<f32> {
        let (game, mut played) = (table.game, played);
        while !game.ends_episode(&state) {
            let action = match game.turn(&state) {
                Turn::Over => break,
                Turn::Chance => game.sample_chance(&state, &mut table.rng),
                Turn::Seat(seat) => {
                    let action = table.choose(&state, seat)?.1;
                    self.nodes_left = self.nodes_left.saturating_sub(1);
                    if seat == traverser && self.nodes_left > 0 {
                        return self.branch(table, &state, traverser);
                    }
                    // Another seat's moves are sampled, so it is met in proportion to its own reach.
                    if seat != traverser && table.line_up[seat].learns() {
                        self.record_strategy(&table.decision);
                    }
                    played = if seat == traverser { Some(action) } else { played };
                    action
                }
            };
            game.apply(&mut state, action);
        }
        Ok(match played {
            Some(action) => self.iteration.reward(game, &state, traverser, action),
            None => game.reward(&state, traverser),
        })
    }

    fn record_strategy(&mut self, decision: &Decision) {
        let strategy = start_row(&mut self.strategies, decision, self.iteration.number);
        decision.open().for_each(|(index, _)| strategy[index] = decision.probabilities[index]);
    }

    /// Tries every move of the table's latest decision, and backs up their expectation.
    fn branch(&mut self, table: &mut Table<G>, state: &G::State, traverser: Seat) -> Result<f32> {
        let decision = std::mem::replace(&mut table.decision, self.spare.pop().unwrap_or_default());
        let (row, inputs, mut expected) = (self.regrets.len(), decision.features.len(), 0.0);
        start_row(&mut self.regrets, &decision, self.iteration.number);
        for (index, action) in decision.open() {
            let mut next = state.clone();
            table.game.apply(&mut next, action);
            let value = self.value(table, next, traverser, Some(action))?;
            self.regrets.row_mut(row)[inputs + index] = value;
            expected += decision.probabilities[index] * value;
        }
        let values = &mut self.regrets.row_mut(row)[inputs..][..decision.moves.len()];
        values.iter_mut().for_each(|value| *value -= expected);
        self.spare.push(decision);
        Ok(expected)
    }
}

/// Adds a sample for `decision`, and returns its values, all NaN.
fn start_row<'a>(rows: &'a mut Rows, decision: &Decision, iteration: u64) -> &'a mut [f32] {
    let (values, made) = rows.push(&decision.features).split_at_mut(decision.moves.len());
    values.fill(f32::NAN);
    made[0] = iteration as f32;
    values
}

impl<G: Trainable> Recorder<G> for Traverser<'_, G> {
    fn decision(
        &mut self,
        table: &mut Table<G>,
        state: &G::State,
        _: Seat,
        _: usize,
    ) -> Result<()> {
        // With one learner at the table no traversal meets it as another seat, so its play counts.
        if table.line_up.iter().filter(|occupant| occupant.learns()).count() == 1 {
            self.record_strategy(&table.decision);
        }
        if std::mem::replace(&mut self.traversed, true) {
            return Ok(());
        }
        for traverser in 0..table.game.seats() {
            if table.line_up[traverser].learns() && !table.game.is_out(state, traverser) {
                self.nodes_left = self.iteration.config.deep_cfr.traversal_nodes;
                self.value(table, state.clone(), traverser, None)?;
            }
        }
        Ok(())
    }

    fn end_episode(&mut self, _: &Table<G>, _: &G::State) {
        self.traversed = false;
    }

    fn samples(&self) -> usize {
        self.regrets.len()
    }
}
