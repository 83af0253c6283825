use std::collections::HashMap;

use parlor::games::kuhn::Kuhn;

use super::*;
use crate::agent::Policy;
use crate::game::{Action, Aim, Game, Protocol, Seat, Turn};
use crate::nn::{self, Decision, Encoder, Encoding, Position};
use crate::solve::Tree;
use crate::testing::{self, Shipped};
use crate::train::selfplay::{PastSelves, SelfPlay, Variant};

/// Regret matching on a network's outputs, as the traversal plays.
struct Matching<'a, G: Features> {
    encoder: Box<dyn Encoder<G>>,
    network: &'a Network,
    decision: Decision,
}

impl<G: Features> Matching<'_, G> {
    fn decide(&mut self, game: &G, view: &G::View, legal: &[Action]) -> &Decision {
        let (rule, position) = (PolicyRule::RegretMatching, Position { game, view, legal });
        self.decision.decide(&mut *self.encoder, self.network, rule, position);
        &self.decision
    }
}

impl<G: Features> Policy<G> for Matching<'_, G> {
    fn probabilities(&mut self, game: &G, view: &G::View, legal: &[Action], chances: &mut [f64]) {
        let decision = self.decide(game, view, legal);
        for (index, action) in decision.open() {
            chances[position(legal, action)] = decision.probabilities[index].into();
        }
    }
}

fn position(legal: &[Action], action: Action) -> usize {
    legal.iter().position(|&open| open == action).unwrap()
}

fn key(features: &[f32], output: usize) -> (Vec<u32>, usize) {
    (features.iter().map(|input| input.to_bits()).collect(), output)
}

/// `reward_per_payoff` converts the tabular regrets, and each game of `game` is one episode.
fn check_sampled_regrets<G: Features>(game: G, reward_per_payoff: f64) {
    let encoding = G::encodings()[0].name;
    let encoder = nn::encoder(&game, encoding).unwrap();
    let sizes = Sizes { inputs: encoder.inputs(), hidden_inputs: 0, outputs: encoder.outputs() };
    let mut layers = Network::random(&[sizes.inputs, 8, sizes.outputs], &mut Rng::new(4)).layers();
    // Positive regrets make a mixed policy, under which a maximum and an expectation differ.
    layers[1].bias.fill(3.0);
    let network = Network::new(&layers);

    let mut policy = Matching { encoder, network: &network, decision: Decision::default() };
    let mut exact = HashMap::<_, f64>::new();
    for set in Tree::build(&game).unwrap().regrets(&mut policy) {
        let decision = policy.decide(&game, &set.view, &set.legal);
        for (index, action) in decision.open() {
            let regret = reward_per_payoff * set.regrets[position(&set.legal, action)];
            *exact.entry(key(&decision.features, index)).or_default() += regret;
        }
    }

    let config = Config::layered([toml::toml! { samples = 120_000 }]).unwrap();
    let variant = Variant {
        game,
        encoding: encoding.to_owned(),
        helper: None,
        opponents: Vec::new(),
        external: false,
    };
    let (self_play, past) = (&SelfPlay::new(vec![variant]), &PastSelves::default());
    let iteration = Iteration {
        config: &config,
        number: 1,
        progress: 0.0,
        self_play,
        past,
        averaged: &network,
    };
    let actors = Actors { learner: &network, rule: PolicyRule::RegretMatching, exploiter: None };
    let (recorders, played) =
        iteration.play(actors, |quota| Traverser::new(&iteration, sizes, quota)).unwrap();
    let mut sampled = HashMap::<_, [f64; 2]>::new();
    for row in recorders.iter().flat_map(|recorder| recorder.regrets.iter()) {
        let regrets = row[sizes.inputs..][..sizes.outputs].iter().map(|&regret| f64::from(regret));
        for (index, regret) in regrets.enumerate().filter(|(_, regret)| !regret.is_nan()) {
            let [sum, squares] = sampled.entry(key(&row[..sizes.inputs], index)).or_default();
            (*sum, *squares) = (*sum + regret, *squares + regret * regret);
        }
    }

    let (games, mut clearly_not_zero) = (played.figures.games as f64, 0);
    assert!(sampled.keys().all(|key| exact.contains_key(key)));
    for (key, exact) in exact {
        let [sum, squares] = sampled.get(&key).copied().unwrap_or_default();
        let tolerance = (4.5 * squares.sqrt() + 6.0) / games;
        assert!((sum / games - exact).abs() < tolerance, "{} for {exact}", sum / games);
        clearly_not_zero += usize::from(exact.abs() > 3.0 * tolerance);
    }
    assert!(clearly_not_zero >= 10, "the test has too little power");
}

/// An input for each card and each sequence of moves.
impl Features for Shipped<Kuhn> {
    fn feature_count(&self) -> usize {
        7
    }

    fn action_count(&self) -> usize {
        2
    }

    fn features(&self, view: &Self::View, features: &mut Vec<f32>) {
        features.extend((0..3).map(|card| f32::from(view.card() == card)));
        let point = 2 * view.seat() + usize::from(self.information_state(view).contains('b'));
        features.extend((0..4).map(|index| f32::from(index == point)));
    }
}

#[test]
fn sampled_regrets_equal_tabular_ones_in_kuhn() {
    check_sampled_regrets(testing::open::<Kuhn>(""), 0.5);
}

#[test]
fn sampled_regrets_equal_tabular_ones_with_three_players() {
    check_sampled_regrets(Showdown, 1.0);
}

/// Three players get a private card from 0 to 2. Twice round the table, each adds 0 or 1 to their
/// stake of 1. The highest card plus stake takes the pot, and an earlier seat wins a tie.
#[derive(Clone)]
struct Showdown;

impl Game for Showdown {
    const NAME: &'static str = "showdown";
    /// The three cards, and then the moves.
    type State = Vec<Action>;
    /// One's own card, and then the moves.
    type View = Vec<Action>;

    fn seats(&self) -> usize {
        3
    }

    fn start(&self) -> Vec<Action> {
        Vec::new()
    }

    fn turn(&self, state: &Vec<Action>) -> Turn {
        match state.len() {
            ..3 => Turn::Chance,
            9 => Turn::Over,
            length => Turn::Seat(length % 3),
        }
    }

    fn view(&self, state: &Vec<Action>, seat: Seat) -> Vec<Action> {
        [&state[seat..=seat], &state[3..]].concat()
    }

    fn legal_actions(&self, _: &Vec<Action>, actions: &mut Vec<Action>) {
        actions.extend([0, 1]);
    }

    fn chance_outcomes(&self, _: &Vec<Action>, outcomes: &mut Vec<(Action, u32)>) {
        outcomes.extend([(0, 1), (1, 2), (2, 1)]);
    }

    fn apply(&self, state: &mut Vec<Action>, action: Action) {
        state.push(action);
    }

    fn aim(&self) -> Aim {
        Aim::Payoff
    }

    fn payoff(&self, state: &Vec<Action>, seat: Seat) -> f64 {
        let stake = |seat: Seat| 1 + state[3 + seat] + state[6 + seat];
        let winner = (0..3).rev().max_by_key(|&seat| state[seat] + stake(seat));
        let won = if winner == Some(seat) { (0..3).map(stake).sum() } else { 0 };
        f64::from(won) - f64::from(stake(seat))
    }
}

impl Encoder<Self> for Showdown {
    fn inputs(&self) -> usize {
        6
    }

    fn outputs(&self) -> usize {
        2
    }

    fn encode(
        &mut self,
        _: &Self,
        view: &Vec<Action>,
        _: &[Action],
        features: &mut [f32],
        moves: &mut [Option<Action>],
    ) {
        features.iter_mut().zip(view).for_each(|(input, &item)| *input = f32::from(item) - 0.5);
        moves.copy_from_slice(&[Some(0), Some(1)]);
    }
}

impl Features for Showdown {
    fn encodings() -> &'static [Encoding<Self>] {
        &[Encoding { name: "whole", build: |_| Ok(Box::new(Self)) }]
    }

    fn hidden_inputs(&self) -> usize {
        0
    }

    fn encode_hidden(&self, _: &Vec<Action>, _: Seat, _: &mut [f32]) {}
}
