//! Magnetic mirror descent (Sokota et al., "A Unified Approach to Reinforcement Learning, Quantal
//! Response Equilibria, and Two-Player Zero-Sum Games", 2023). One magnet is uniform play, and
//! an optional second one moves with the averaged strategy.
//!
//! The critic sees the hidden cards, and advantages are generalised advantage estimates over a
//! seat's own decisions in an episode. An exploiter, if the league has one, is a second actor and
//! critic that restart from the learner's and then play only against it.
//!
//! A sample holds the inputs, the hidden inputs, the log-probability of each output (NaN where not
//! open), the output that was played, its advantage, and the critic's target.

use std::sync::Arc;

use burn::tensor::Device;

use super::super::config::Config;
use super::super::fit::losses::{MirrorDescent, squared_error};
use super::super::fit::{Architecture, Buffer, Fitter, Rows};
use super::super::selfplay::{Brains, Iteration, Occupant, Recorder, Table};
use super::{Learner, Lesson, Named, SCRATCH, Sizes, Trained, timed};
use crate::base::{error::Result, rng::Rng};
use crate::game::{Action, MAX_SEATS, Seat};
use crate::nn::{Network, PolicyRule, Scratch, Trainable};

/// An exploiter needs no equilibrium, so it plays more sharply than the learner.
const EXPLOITER_TEMPERATURE_SHARE: f64 = 0.5;

#[derive(Clone)]
struct ActorCritic {
    actor: Trained,
    critic: Trained,
}

pub(super) struct PolicyGradient {
    sizes: Sizes,
    learner: ActorCritic,
    exploiter: Option<ActorCritic>,
}

impl PolicyGradient {
    pub fn new(config: &Config, sizes: Sizes, device: &Device, rng: &mut Rng) -> Self {
        let actor = Trained::over_moves(config, sizes, device, rng);
        let shape =
            Architecture { hidden: config.policy_gradient.critic_hidden.clone(), ..config.network };
        let critic =
            Trained::new(Fitter::new(device, &shape, (sizes.inputs + sizes.hidden_inputs, 1), rng));
        let learner = ActorCritic { actor, critic };
        Self {
            sizes,
            exploiter: (config.league.exploiter_share > 0.0).then(|| learner.clone()),
            learner,
        }
    }
}

impl ActorCritic {
    fn fit<G: Trainable>(
        &mut self,
        iteration: &Iteration<G>,
        role: Role,
        recorders: &[Tracker<G>],
    ) -> [f32; 2] {
        let (settings, sizes) = (&iteration.config.policy_gradient, recorders[0].sizes);
        let mut rng = iteration.rng(1 + role as u64);
        let mut rows: Vec<&[f32]> =
            recorders.iter().flat_map(|each| each.rows[role as usize].iter()).collect();
        let steps = (rows.len() / iteration.config.optimizer.batch).max(1);
        let batch = rows.len().div_ceil(steps).max(1);
        let share = if role == Role::Exploiter { EXPLOITER_TEMPERATURE_SHARE } else { 1.0 };
        let descent = MirrorDescent {
            temperature: (share * settings.temperature.at(iteration.progress)) as f32,
            magnet: if role == Role::Learner { settings.magnet as f32 } else { 0.0 },
            barrier: settings.barrier.at(iteration.progress) as f32,
            proximity: settings.proximity as f32,
            clip: settings.clip as f32,
        };
        let actor_loss = |row: &[f32], logits: &[f32], gradient: &mut [f32]| {
            let (before, tail) = row[sizes.inputs + sizes.hidden_inputs..].split_at(sizes.outputs);
            SCRATCH.with_borrow_mut(|(scratch, _)| {
                let pulls = descent.magnet > 0.0;
                let magnet = if pulls {
                    iteration.averaged.forward(&row[..sizes.inputs], scratch)
                } else {
                    logits
                };
                descent.loss(logits, [before, magnet], (tail[0] as usize, tail[1]), gradient)
            })
        };
        let critic_loss = |row: &[f32], value: &[f32], gradient: &mut [f32]| {
            squared_error(value, &row[row.len() - 1..], 1.0, gradient)
        };
        let (rate, mut losses) = (iteration.learning_rate(), (0.0, 0.0));
        for _ in 0..settings.epochs {
            rng.shuffle(&mut rows);
            let [actor_masks, critic_masks] = [(); 2].map(|()| Rng::new(rng.bits()));
            losses = rayon::join(
                || self.actor.fit(rows.chunks(batch), rate, actor_masks, &actor_loss),
                || self.critic.fit(rows.chunks(batch), rate, critic_masks, &critic_loss),
            );
        }
        losses.into()
    }
}

impl<G: Trainable> Learner<G> for PolicyGradient {
    fn losses(&self) -> [&'static str; 2] {
        ["policy_loss", "critic_loss"]
    }

    fn iterate(&mut self, iteration: &Iteration<G>) -> Result<Lesson> {
        if let Some(exploiter) = &mut self.exploiter
            && iteration.number.is_multiple_of(iteration.config.league.exploiter_restart)
        {
            *exploiter = self.learner.clone();
        }
        let (sizes, exploiter) = (self.sizes, self.exploiter.as_ref());
        let brains = Brains {
            learner: (&self.learner.actor.frozen, PolicyRule::Softmax),
            exploiter: exploiter.map(|exploiter| &*exploiter.actor.frozen),
        };
        let critics = [&self.learner, exploiter.unwrap_or(&self.learner)]
            .map(|pair| pair.critic.frozen.clone());
        let width = sizes.inputs + sizes.hidden_inputs + sizes.outputs + 3;
        let recorder = |wanted| Tracker {
            iteration,
            sizes,
            critics: &critics,
            rows: [Rows::with_room(width, wanted), Rows::new(width)],
            waiting: Vec::new(),
            scratch: Scratch::default(),
        };
        let ((recorders, figures), playing) = timed(|| iteration.play(&brains, recorder))?;
        let (losses, _) = rayon::join(
            || self.learner.fit(iteration, Role::Learner, &recorders),
            || self.exploiter.as_mut().map(|pair| pair.fit(iteration, Role::Exploiter, &recorders)),
        );
        Ok(Lesson { figures, losses, playing })
    }

    fn strategy(&self) -> Arc<Network> {
        self.learner.actor.frozen.clone()
    }

    fn parts(&mut self) -> (Named<'_, Trained>, Named<'_, Buffer>) {
        let mut networks =
            vec![("actor", &mut self.learner.actor), ("critic", &mut self.learner.critic)];
        if let Some(ActorCritic { actor, critic }) = &mut self.exploiter {
            networks.extend([("exploiter_actor", actor), ("exploiter_critic", critic)]);
        }
        (networks, Vec::new())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Learner,
    Exploiter,
}

/// A decision whose episode has not ended.
struct Waiting {
    seat: Seat,
    role: Role,
    row: usize,
    action: Action,
    value: f32,
}

/// Records decisions, and works out their advantages when the episode ends. Arrays go by [`Role`].
struct Tracker<'a, G: Trainable> {
    iteration: &'a Iteration<'a, G>,
    sizes: Sizes,
    critics: &'a [Arc<Network>; 2],
    rows: [Rows; 2],
    waiting: Vec<Waiting>,
    scratch: Scratch,
}

impl<G: Trainable> Recorder<G> for Tracker<'_, G> {
    fn decision(
        &mut self,
        table: &mut Table<G>,
        state: &G::State,
        seat: Seat,
        output: usize,
    ) -> Result<()> {
        let role = if table.line_up[seat] == Occupant::Exploiter {
            Role::Exploiter
        } else {
            Role::Learner
        };
        let (rows, decision) = (&mut self.rows[role as usize], &table.decision);
        let row = rows.len();
        let (hidden, rest) = rows.push(&decision.features).split_at_mut(self.sizes.hidden_inputs);
        table.game.encode_hidden(state, seat, hidden);
        rest.fill(f32::NAN);
        for (index, _) in decision.open() {
            rest[index] = libm::logf(decision.probabilities[index].max(f32::MIN_POSITIVE));
        }
        rest[self.sizes.outputs] = output as f32;
        let critic = &self.critics[role as usize];
        let value = critic.forward(&rows.row(row)[..critic.inputs()], &mut self.scratch)[0];
        self.waiting.extend(decision.moves[output].map(|action| Waiting {
            seat,
            role,
            row,
            action,
            value,
        }));
        Ok(())
    }

    fn end_episode(&mut self, table: &Table<G>, end: &G::State) {
        let lambda = self.iteration.config.policy_gradient.lambda as f32;
        // By seat: what its next decision's estimate, blended by lambda, adds to the plain outcome.
        let mut corrections = [0.0; MAX_SEATS];
        for Waiting { seat, role, row, action, value } in self.waiting.drain(..).rev() {
            let reward = self.iteration.reward(table.game, end, seat, action);
            let target = reward + corrections[seat];
            corrections[seat] = lambda * target + (1.0 - lambda) * value - reward;
            if let [.., advantage_slot, target_slot] = self.rows[role as usize].row_mut(row) {
                (*advantage_slot, *target_slot) = (target - value, target);
            }
        }
    }

    fn samples(&self) -> usize {
        self.rows[Role::Learner as usize].len()
    }
}
