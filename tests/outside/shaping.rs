//! A shaped reward and a helper, in a game from outside.

use std::sync::Arc;

use parlor::ops::training;
use parlor::serde_json::{Value, json};
use parlor::{Action, Features, Game, Helper, Job, Kit, Options, Registry, Seat, Turn};

/// Each of two names a number below 4 in secret, and the higher wins.
#[derive(Clone)]
struct Higher;

impl Game for Higher {
    const NAME: &'static str = "higher";
    type State = Vec<Action>;
    type View = Seat;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Vec<Action> {
        Vec::new()
    }

    fn turn(&self, named: &Vec<Action>) -> Turn {
        if named.len() < 2 { Turn::Seat(named.len()) } else { Turn::Over }
    }

    fn view(&self, _: &Vec<Action>, seat: Seat) -> Seat {
        seat
    }

    fn legal_actions(&self, _: &Seat, actions: &mut Vec<Action>) {
        actions.extend(0..4);
    }

    fn apply(&self, named: &mut Vec<Action>, action: Action) {
        named.push(action);
    }

    fn payoff(&self, named: &Vec<Action>, seat: Seat) -> f64 {
        f64::from(named[seat].cmp(&named[1 - seat]) as i8)
    }
}

impl Features for Higher {
    fn feature_count(&self) -> usize {
        1
    }

    fn action_count(&self) -> usize {
        4
    }

    fn features(&self, _: &Seat, features: &mut Vec<f32>) {
        features.push(1.0);
    }

    fn reward_terms(&self) -> &[(&str, f64)] {
        &[("per_point", 0.3)]
    }

    fn shaped_reward(
        &self,
        _: &Vec<Action>,
        _: Seat,
        action: Action,
        term: &dyn Fn(&str) -> f64,
    ) -> f64 {
        term("per_point") * f64::from(action)
    }

    fn helper(&self, options: &mut Options) -> parlor::Result<Option<Helper<Self>>> {
        let least = options.number("least", 2, 0..=9, "the lowest number that it leaves open")?;
        Ok(Some(Arc::new(move |_, _, _| (least..4).collect())))
    }
}

/// The closing results against `random`, after training on the shaped reward alone.
fn train(changes: Value) -> parlor::Result<Value> {
    let folder = tempfile::tempdir().unwrap();
    let mut settings = training::Settings::new("higher");
    (settings.iterations, settings.out) = (Some(40), Some(folder.path().join("run")));
    let usual = json!({
        "samples": 256, "network.hidden": [8], "optimizer.learning_rate": 0.03,
        "reward.shaping": 1, "reward.shaping_scale": 1, "evaluation.opponents": ["random"],
        "evaluation.games": 2, "evaluation.closing_games": 2000,
    });
    settings.set = [usual, changes].iter().flat_map(|it| it.as_object().unwrap().clone()).collect();
    let games = Registry::new().game(Kit::new(Higher).trainable());
    Ok(training::run(&games, &settings, &Job::new())?.to_json()["gauntlet"][0].take())
}

#[test]
fn the_network_learns_what_the_terms_reward_among_the_moves_left_open() {
    // Against `random`, the numbers 0 to 3 score 1/8, 3/8, 5/8 and 7/8.
    let is_near =
        |figure: &Value, eighths: f64| (figure.as_f64().unwrap() - eighths / 8.0).abs() < 0.05;
    assert!(is_near(&train(json!({})).unwrap()["score"], 7.0));
    assert!(is_near(&train(json!({"reward.terms.per_point": -0.3})).unwrap()["score"], 1.0));
    let helped = train(json!({"reward.terms.per_point": -0.3, "helper": true})).unwrap();
    assert!(is_near(&helped["score"], 5.0) && is_near(&helped["helper"], 6.0), "{helped}");
    assert!(helped["gain_high"].as_f64() < Some(0.0), "{helped}");
}

#[test]
fn a_helper_that_leaves_nothing_open_is_named() {
    let message = train(json!({"helper.least": 4})).unwrap_err().to_string();
    assert!(message.contains("the helper leaves [] open"), "{message}");
}
