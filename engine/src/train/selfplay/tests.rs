//! Self-play on a user's game, sound or broken, with every learner.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use toml::{Table, toml};

use crate::nn::Model;
use crate::train::trainer::{Outcome, Trainer};
use crate::train::{Config, DynTrainable};
use crate::{Action, Agent, Error, Features, Forfeit, Game, Job, Kit, Result, Rng, Seat, Turn};

const LEARNERS: [&str; 3] = ["advantage", "deep-cfr", "policy-gradient"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    None,
    NoMove,
    NoEnd,
    NoChance,
    NoSuchSeat,
    NanPayoff,
    NanFeature,
    /// The game never ends, and cancels its job on the way.
    Cancels,
    /// It is sound, but its samples fill any memory.
    Huge,
}

/// A coin is tossed, and then each seat twice says 0 or 1. The first seat wins if it said more.
/// A flaw shows only after the first move.
#[derive(Clone)]
struct Calls(Flaw);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Said {
    events: usize,
    lead: i32,
}

impl Game for Calls {
    const NAME: &'static str = "calls";
    type State = Said;
    type View = Said;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Said {
        Said::default()
    }

    fn turn(&self, state: &Said) -> Turn {
        match (self.0, state.events) {
            (_, 0) | (Flaw::NoChance, 3) => Turn::Chance,
            (Flaw::NoSuchSeat, 3) => Turn::Seat(2),
            (Flaw::NoEnd | Flaw::Cancels | Flaw::Huge, events) | (_, events @ ..5) => {
                Turn::Seat((events + 1) % 2)
            }
            _ => Turn::Over,
        }
    }

    fn view(&self, state: &Said, _: Seat) -> Said {
        state.clone()
    }

    fn legal_actions(&self, view: &Said, actions: &mut Vec<Action>) {
        if (self.0, view.events) != (Flaw::NoMove, 3) {
            actions.extend([0, 1]);
        }
    }

    fn chance_outcomes(&self, state: &Said, outcomes: &mut Vec<(Action, u32)>) {
        outcomes.extend([0, 1].map(|side| (side, u32::from(state.events == 0))));
    }

    fn apply(&self, state: &mut Said, action: Action) {
        if (self.0, state.events) == (Flaw::Cancels, 50) {
            Job::current().cancel();
        }
        if state.events > 0 {
            state.lead += i32::from(action) * if state.events % 2 == 1 { 1 } else { -1 };
        }
        state.events += 1;
    }

    fn payoff(&self, state: &Said, seat: Seat) -> f64 {
        let won = if self.0 == Flaw::NanPayoff { f64::NAN } else { state.lead.signum().into() };
        if seat == 0 { won } else { -won }
    }

    fn max_moves(&self) -> u64 {
        if self.0 == Flaw::NoEnd { 1000 } else { u64::MAX }
    }
}

impl Features for Calls {
    fn feature_count(&self) -> usize {
        if self.0 == Flaw::Huge { 20_000 } else { 2 }
    }

    fn action_count(&self) -> usize {
        2
    }

    fn features(&self, view: &Said, features: &mut Vec<f32>) {
        let is_nan = (self.0, view.events) == (Flaw::NanFeature, 3);
        features
            .extend([(view.events % 2) as f32, if is_nan { f32::NAN } else { view.lead as f32 }]);
        features.resize(self.feature_count(), 0.0);
    }
}

/// Says 0, and checks at its first move that `rng` is new from the seed that it was promised.
#[derive(Clone)]
struct Witness {
    seed: u64,
    checks: Arc<AtomicUsize>,
}

impl Agent<Calls> for Witness {
    fn start(&mut self, _: Seat, seed: u64) -> Result<(), Forfeit> {
        self.seed = seed;
        Ok(())
    }

    fn act(
        &mut self,
        _: &Calls,
        said: &Said,
        _: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        let mut promised = Rng::new(self.seed);
        let draws = [promised.bits(), promised.bits()];
        assert_eq!(rng.bits(), draws[usize::from(said.events > 2)]);
        self.checks.fetch_add(1, Ordering::Relaxed);
        Ok(0)
    }
}

fn trainer(kit: Kit<Calls>, learner: &str, changes: Table) -> Box<dyn Trainer> {
    let small = toml! {
        learner = learner
        samples = 512
        network.hidden = [8]
        optimizer.batch = 64
        optimizer.learning_rate = 0.01
        advantage.buffer = 512
        deep_cfr.buffer = 512
        policy_gradient.critic_hidden = [8]
    };
    let config = Config::layered([small, changes]).unwrap();
    kit.open("").unwrap().parts(config, None).unwrap().trainer
}

fn first_iteration(flaw: Flaw, learner: &str, changes: Table) -> Result<Outcome> {
    Job::new().threads(1).run(|| trainer(Kit::new(Calls(flaw)), learner, changes).iterate(1, 0.0))
}

fn outputs(network: &crate::nn::Network, inputs: [f32; 2]) -> Vec<f32> {
    network.forward(&inputs, &mut Default::default()).to_vec()
}

fn trained(learner: &str, changes: Table) -> Model {
    let mut trainer = trainer(Kit::new(Calls(Flaw::None)), learner, changes);
    for number in 1..=40 {
        trainer.iterate(number, 0.0).unwrap();
    }
    trainer.model()
}

#[test]
fn an_opponent_draws_from_the_seed_that_it_was_given_in_rollouts_too() {
    for learner in LEARNERS {
        let witness = Witness { seed: 0, checks: Arc::default() };
        let checks = witness.checks.clone();
        let kit = Kit::new(Calls(Flaw::None)).agent("witness", "", move |_, _| Ok(witness.clone()));
        let league = toml! { league = { share = 1, opponents = ["witness"] } };
        trainer(kit, learner, league).iterate(1, 0.0).unwrap();
        assert!(checks.load(Ordering::Relaxed) > 100);
    }
}

#[test]
fn a_broken_game_gets_an_error_that_names_its_fault() {
    for (flaw, fault) in [
        (Flaw::NoMove, "no legal move"),
        (Flaw::NoEnd, "never ends"),
        (Flaw::NoChance, "chance weights"),
        (Flaw::NoSuchSeat, "seat 2"),
        (Flaw::NanPayoff, "not a finite number"),
        (Flaw::NanFeature, "feature 1 is NaN"),
    ] {
        for learner in LEARNERS {
            let error = first_iteration(flaw, learner, Table::new()).err().unwrap().to_string();
            assert!(error.contains("are broken") && error.contains(fault), "{learner}: {error}");
        }
    }
}

#[test]
fn a_cancelled_job_leaves_an_endless_game_or_rollout() {
    for learner in LEARNERS {
        let outcome = first_iteration(Flaw::Cancels, learner, Table::new());
        assert!(matches!(outcome, Err(Error::Interrupted(_))), "{learner}");
    }
}

#[test]
fn an_episode_that_would_fill_the_memory_is_refused() {
    for learner in ["deep-cfr", "policy-gradient"] {
        let error = first_iteration(Flaw::Huge, learner, toml! { samples = 8192 }).err().unwrap();
        assert!(error.to_string().contains("lower samples"), "{error}");
    }
}

#[test]
fn a_policy_that_stands_still_at_uniform_has_full_entropy_and_no_step() {
    let figures = |rate: f64| {
        let changes = toml! { optimizer.learning_rate = rate };
        let figures = first_iteration(Flaw::None, "policy-gradient", changes).unwrap().figures;
        [figures[2].unwrap(), figures[3].unwrap()]
    };
    let ([entropy, kl], [later_entropy, later_kl]) = (figures(0.0), figures(0.05));
    assert!((entropy - 2f64.ln()).abs() < 0.003 && kl == 0.0, "{entropy} {kl}");
    assert!(later_entropy < entropy - 0.005 && later_kl > 0.005, "{later_entropy} {later_kl}");
}

#[test]
fn every_learner_finds_the_better_move_and_its_value_network_the_better_seat() {
    for learner in LEARNERS {
        let changes = toml! {
            value.hidden = [8]
            advantage.long_shot = 0.2
            deep_cfr.regrets = "bootstrapped"
            league = { share = 1, opponents = ["random"] }
        };
        let model = trained(learner, changes);
        let logits = outputs(&model.network, [1.0, 0.0]);
        assert!(logits[1] > logits[0] + 1.0, "{learner}: {logits:?}");
        let [leading, trailing] =
            [1.0, 0.0].map(|is_first| outputs(model.value.as_ref().unwrap(), [is_first, 1.0])[0]);
        assert!(leading > 0.6 && trailing < leading - 0.2, "{learner}: {leading} {trailing}");
    }
}

#[test]
fn a_run_that_starts_from_a_model_first_plays_as_it_does() {
    let model = trained("policy-gradient", Table::new());
    for learner in LEARNERS {
        let mut trainer = trainer(Kit::new(Calls(Flaw::None)), learner, toml! { decisiveness = 2 });
        trainer.start_from(&model).unwrap();
        assert_eq!(trainer.model().network.layers(), model.network.layers());
    }
    let mut wider =
        trainer(Kit::new(Calls(Flaw::None)), "advantage", toml! { network.hidden = [9] });
    assert!(wider.start_from(&model).unwrap_err().to_string().contains("network.hidden"));
}
