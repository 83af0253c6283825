//! Magnetic mirror descent (Sokota et al., "A Unified Approach to Reinforcement Learning, Quantal
//! Response Equilibria, and Two-Player Zero-Sum Games", 2023). One magnet is uniform play, and
//! an optional second one moves with the averaged strategy.
//!
//! The critic sees the hidden cards. Its first output is the value of the position, and any others
//! are what each move adds to that. An exploiter, if the league has one, is a second actor and
//! critic that restart from the learner's and then play only against it.

mod tracker;

use std::sync::Arc;

use burn::tensor::Device;

use super::{Learner, Named, SCRATCH, Sizes, Trained, Update, even_batches};
use crate::base::{error::Result, rng::Rng};
use crate::nn::{Features, Network, PolicyRule};
use crate::train::config::Config;
use crate::train::fit::losses::{MirrorDescent, Move, played_error, squared_error};
use crate::train::fit::{Architecture, Buffer, Fitter};
use crate::train::parallel;
use crate::train::selfplay::{Actors, Iteration};
use tracker::{Sample, Tracker};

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
        let settings = &config.policy_gradient;
        let guesses = if settings.belief > 0.0 { sizes.hidden_inputs } else { 0 };
        let actor = Trained::with_side_outputs(config, sizes, guesses, device, rng);
        let shape = Architecture { hidden: settings.critic_hidden.clone(), ..config.network };
        let rated = if settings.ratings > 0.0 { sizes.outputs } else { 0 };
        let widths = (sizes.inputs + sizes.hidden_inputs, 1 + rated);
        let critic = Trained::new(Fitter::new(device, &shape, widths, rng));
        let learner = ActorCritic { actor, critic };
        Self {
            sizes,
            exploiter: (config.league.exploiter_share > 0.0).then(|| learner.clone()),
            learner,
        }
    }
}

impl ActorCritic {
    fn fit<G: Features>(
        &mut self,
        iteration: &Iteration<G>,
        role: Role,
        sizes: Sizes,
        trackers: &[Tracker<G>],
    ) -> [f32; 2] {
        let settings = &iteration.config.policy_gradient;
        let mut rng = iteration.rng(1 + role as u64);
        let mut rows: Vec<&[f32]> = trackers.iter().flat_map(|each| each.rows(role)).collect();
        let unit = if settings.relative { typical_surprise(&rows, sizes) } else { 1.0 };
        let share = if role == Role::Exploiter { EXPLOITER_TEMPERATURE_SHARE } else { 1.0 };
        let descent = MirrorDescent {
            temperature: (unit * share * settings.temperature.at(iteration.progress)) as f32,
            magnet: if role == Role::Learner { (unit * settings.magnet) as f32 } else { 0.0 },
            barrier: (unit * settings.barrier.at(iteration.progress)) as f32,
            proximity: (unit * settings.proximity) as f32,
            clip: settings.clip as f32,
        };
        let actor_loss = |row: &[f32], outputs: &[f32], gradient: &mut [f32]| {
            let Sample { inputs, hidden, before, ratings, played, surprise, .. } =
                Sample::of(row, sizes);
            let (logits, guesses) = outputs.split_at(sizes.outputs);
            let (gradient, guess_gradient) = gradient.split_at_mut(sizes.outputs);
            squared_error(guesses, hidden, settings.belief as f32, guess_gradient);
            let advantage = (1.0 - settings.ratings) as f32 * surprise;
            SCRATCH.with_borrow_mut(|(scratch, _)| {
                let pulls = descent.magnet > 0.0;
                let magnet =
                    if pulls { iteration.averaged.forward(inputs, scratch) } else { logits };
                let played = Move { before, ratings, output: played, advantage };
                descent.loss(logits, magnet, played, gradient)
            })
        };
        let critic_loss = |row: &[f32], outputs: &[f32], gradient: &mut [f32]| {
            let Sample { played, target, .. } = Sample::of(row, sizes);
            played_error(outputs, played, target, gradient)
        };
        let (rate, mut losses) = (iteration.learning_rate(), (0.0, 0.0));
        for _ in 0..settings.epochs {
            rng.shuffle(&mut rows);
            let [actor_masks, critic_masks] = [(); 2].map(|()| Rng::new(rng.bits()));
            let batches = || even_batches(&rows, iteration.config.optimizer.batch);
            losses = parallel::both(
                || self.actor.fit(batches(), rate, actor_masks, &actor_loss),
                || self.critic.fit(batches(), rate, critic_masks, &critic_loss),
            );
        }
        losses.into()
    }
}

/// The root mean square of how far moves turned out from what the critic expected.
fn typical_surprise(rows: &[&[f32]], sizes: Sizes) -> f64 {
    let squares = rows.iter().map(|row| f64::from(Sample::of(row, sizes).surprise).powi(2));
    (squares.sum::<f64>() / rows.len().max(1) as f64).sqrt()
}

impl<G: Features> Learner<G> for PolicyGradient {
    fn losses(&self) -> &'static [&'static str] {
        &["policy_loss", "critic_loss"]
    }

    fn iterate(&mut self, iteration: &Iteration<G>) -> Result<Update> {
        if let Some(exploiter) = &mut self.exploiter
            && iteration.number.is_multiple_of(iteration.config.league.exploiter_restart)
        {
            *exploiter = self.learner.clone();
        }
        let (sizes, exploiter) = (self.sizes, self.exploiter.as_ref());
        let actors = Actors {
            learner: &self.learner.actor.frozen,
            rule: PolicyRule::Softmax,
            exploiter: exploiter.map(|exploiter| &*exploiter.actor.frozen),
        };
        let critics = [&self.learner, exploiter.unwrap_or(&self.learner)]
            .map(|pair| pair.critic.frozen.clone());
        let tracker = |quota| Tracker::new(iteration, sizes, &critics, quota);
        let (trackers, played) = iteration.play(actors, tracker)?;
        let fit = |pair: &mut ActorCritic, role| pair.fit(iteration, role, sizes, &trackers);
        let (losses, _) = parallel::both(
            || fit(&mut self.learner, Role::Learner),
            || self.exploiter.as_mut().map(|pair| fit(pair, Role::Exploiter)),
        );
        Ok(Update { played, losses: losses.into() })
    }

    fn strategy(&self) -> Arc<Network> {
        self.learner.actor.frozen.clone()
    }

    fn value(&self) -> Option<Arc<Network>> {
        let critic = &self.learner.critic.frozen;
        (self.sizes.hidden_inputs == 0 && critic.outputs() == 1).then(|| critic.clone())
    }

    fn start_from(&mut self, strategy: &Network) -> Result<()> {
        let mut pairs = std::iter::once(&mut self.learner).chain(&mut self.exploiter);
        pairs.try_for_each(|pair| pair.actor.start_from(strategy))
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
