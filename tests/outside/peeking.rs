//! The search never peeks: the same views and seed give the same play, whatever is hidden.

use std::sync::{Arc, Mutex};

use parlor::{Action, Determinize, Game, Kit, Registry, Rng, Seat, Turn};

/// Seat 1 draws a card, and then in secret waits up to twice. Seat 0 names the card.
#[derive(Clone, Default)]
struct Secret {
    /// Where a dishonest sampler finds the true state.
    leak: Arc<Mutex<Vec<Action>>>,
}

const CARDS: Action = 4;
const WAIT: Action = 0;
const READY: Action = 1;

impl Game for Secret {
    const NAME: &'static str = "secret";
    type State = Vec<Action>;
    type View = (Seat, Option<Action>);

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Vec<Action> {
        Vec::new()
    }

    fn turn(&self, steps: &Vec<Action>) -> Turn {
        let Some(moves) = steps.get(1..) else { return Turn::Chance };
        let ready = moves.iter().position(|&action| action == READY).unwrap_or(2).min(2);
        match moves.len().checked_sub(ready + 1) {
            None => Turn::Seat(1),
            Some(0) => Turn::Seat(0),
            Some(_) => Turn::Over,
        }
    }

    fn view(&self, steps: &Vec<Action>, seat: Seat) -> Self::View {
        (seat, steps.first().copied().filter(|_| seat == 1))
    }

    fn legal_actions(&self, view: &Self::View, actions: &mut Vec<Action>) {
        actions.extend(0..if view.0 == 0 { CARDS } else { 2 });
    }

    fn chance_outcomes(&self, _: &Vec<Action>, outcomes: &mut Vec<(Action, u32)>) {
        outcomes.extend((0..CARDS).map(|card| (card, 1)));
    }

    fn apply(&self, steps: &mut Vec<Action>, action: Action) {
        steps.push(action);
    }

    fn payoff(&self, steps: &Vec<Action>, seat: Seat) -> f64 {
        if (steps.first() == steps.last()) == (seat == 0) { 1.0 } else { -1.0 }
    }
}

impl Determinize for Secret {
    fn sample_state(&self, _: &Self::View, _: &mut Rng) -> Vec<Action> {
        self.leak.lock().unwrap().clone()
    }
}

/// Whether seat 0 plays and values its moves alike after every hidden history.
fn is_blind(rules: &Secret, kit: Kit<Secret>) -> bool {
    let game = Registry::new().game(kit).open("secret").unwrap();
    let agent = game.agent("champion:solve=false,simulations=100").unwrap();
    let play = |hidden: &[Action]| {
        hidden.clone_into(&mut rules.leak.lock().unwrap());
        let (mut current, mut player) = (game.start(0).unwrap(), agent.player());
        hidden.iter().for_each(|&action| current.play(action).unwrap());
        player.start(0, 7).unwrap();
        let position = current.position().unwrap();
        (player.advise(&position, &[]).unwrap(), player.act(&position).unwrap())
    };
    let others: [&[Action]; 3] = [&[1, READY], &[0, WAIT, READY], &[3, WAIT, WAIT, WAIT]];
    others.into_iter().all(|hidden| play(hidden) == play(&[0, READY]))
}

#[test]
fn neither_the_card_nor_the_number_of_hidden_turns_sways_it() {
    let rules = Secret::default();
    assert!(is_blind(&rules, Kit::new(rules.clone())));
}

#[test]
fn a_sampler_that_peeks_is_caught() {
    let rules = Secret::default();
    assert!(!is_blind(&rules, Kit::new(rules.clone()).searchable()));
}
