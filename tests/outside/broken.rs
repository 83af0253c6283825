//! A broken game or agent gets an error that names the fault, from the suite and from every operation.

use parlor::arena::Tournament;
use parlor::ops::{solve, training};
use parlor::{Action, Agent, Conformance, Forfeit, Game, Job, Kit, RandomAgent};
use parlor::{Registry, Rng, Seat, Turn};

use crate::flawed::{Flaw, Guess, OwnCoin, Talk, scramble};

const BROKEN_RULES: [(Flaw, &str); 4] = [
    (Flaw::NoLegalMove, "no legal move"),
    (Flaw::NeverEnds, "never ends"),
    (Flaw::ZeroWeights, "chance weights are all zero"),
    (Flaw::NoSuchSeat, "turn of seat 2"),
];
const BROKEN_FEATURES: [(Flaw, &str); 3] = [
    (Flaw::ShortFeatures, "wrong length, 1 instead of 2"),
    (Flaw::NanFeature, "feature 1 is NaN"),
    (Flaw::TooFewActions, "action_count is 1"),
];

fn whole_suite(flaw: Flaw) -> Conformance<Guess> {
    Conformance::new(Guess(flaw)).hiding(scramble).trainable().protocol().screen().searchable()
}

#[track_caller]
fn assert_names<T>(outcome: parlor::Result<T>, cause: &str) {
    let message = outcome.err().unwrap_or_else(|| panic!("'{cause}' was not found")).to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn each_check_of_the_suite_catches_its_flaw() {
    whole_suite(Flaw::None).run().unwrap();
    let subtle = [
        (Flaw::OneZeroWeight, "a chance weight is zero"),
        (Flaw::SharedName, "share a number or a name"),
        (Flaw::PayoffOutOfRange, "outside -1 to 1"),
        (Flaw::LeaksTheCoin, "leaks what is hidden"),
        (Flaw::LossyJson, "is read back as"),
        (Flaw::ParsesAnything, "accepts '1', which is not legal"),
        (Flaw::GuessesAnotherView, "another view"),
    ];
    for (flaw, cause) in [&BROKEN_RULES[..], &BROKEN_FEATURES, &subtle].concat() {
        assert_names(whole_suite(flaw).run(), cause);
    }
    Conformance::new(OwnCoin(Guess(Flaw::None))).run().unwrap();
    assert_names(Conformance::new(OwnCoin(Guess(Flaw::LoadedCoin))).run(), "not fair");
    let idle = Conformance::new(Guess(Flaw::None)).hiding(|_, state, _, _| state.clone());
    assert_names(idle.run(), "tests nothing");
}

#[test]
fn check_game_runs_the_checks_of_a_kit_and_shows_a_short_game() {
    let check = |flaw| {
        let kit = Kit::new(Guess(flaw)).trainable().protocol().screen().searchable();
        Registry::new().game(kit).open("guess").unwrap().check(0)
    };
    assert!(check(Flaw::None).unwrap() > 100);
    assert_names(check(Flaw::LossyJson), "is read back as");
    assert_names(check(Flaw::PayoffOutOfRange), "The shortest game found to it has");
}

#[test]
fn a_panic_is_a_fault_with_its_line_and_the_shortest_game() {
    #[derive(Clone)]
    struct Race;
    impl Game for Race {
        const NAME: &'static str = "race";
        type State = u16;
        type View = ();

        fn seats(&self) -> usize {
            2
        }
        fn start(&self) -> u16 {
            0
        }
        fn turn(&self, total: &u16) -> Turn {
            if *total < 12 { Turn::Seat(0) } else { Turn::Over }
        }
        fn view(&self, _: &u16, _: Seat) {}
        fn legal_actions(&self, (): &(), actions: &mut Vec<Action>) {
            actions.extend([1, 2, 3]);
        }
        fn apply(&self, total: &mut u16, step: Action) {
            *total += step;
            assert_ne!(*total, 9);
        }
        fn payoff(&self, _: &u16, _: Seat) -> f64 {
            0.0
        }
    }
    assert_names(Conformance::new(Race).search(0), "broken.rs:");
    assert_names(Conformance::new(Race).search(0), "3 steps:\n    seat 0: 3, seat 0: 3, seat 0: 3");
}

/// Says 0 at its first move ever, and `later` whenever it has a choice after that.
struct Remembers {
    has_moved: bool,
    later: Action,
}

impl Agent<Guess> for Remembers {
    fn act(
        &mut self,
        _: &Guess,
        _: &Talk,
        legal: &[Action],
        _: &mut Rng,
    ) -> Result<Action, Forfeit> {
        Ok(if std::mem::replace(&mut self.has_moved, true) && legal.len() > 1 {
            self.later
        } else {
            0
        })
    }
}

#[test]
fn the_suite_catches_an_agent_that_remembers_or_cheats() {
    let with = |later| {
        Conformance::new(Guess(Flaw::None))
            .agent("mine", move || Remembers { has_moved: false, later })
            .run()
    };
    with(0).unwrap();
    assert_names(with(1), "mine played the same game in two ways");
    assert_names(with(7), "mine: illegal move");
}

#[test]
fn a_tournament_and_the_solver_name_broken_rules() {
    for (flaw, cause) in BROKEN_RULES {
        let tournament =
            Tournament::new(Guess(flaw)).agent("a", || RandomAgent).agent("b", || RandomAgent);
        assert_names(tournament.games(2).run(), cause);
        let games = Registry::new().game(Guess(flaw));
        assert_names(solve::run(&games, &solve::Settings::new("guess"), &Job::new()), cause);
    }
}

#[test]
fn every_learner_names_broken_rules_and_features() {
    for (flaw, cause) in [&BROKEN_RULES[..], &BROKEN_FEATURES].concat() {
        for preset in ["small-policy-gradient", "small-advantage", "small-deep-cfr"] {
            let folder = tempfile::tempdir().unwrap();
            let mut settings = training::Settings::new("guess");
            (settings.preset, settings.iterations) = (Some(preset.into()), Some(1));
            settings.out = Some(folder.path().into());
            let games = Registry::new().game(Kit::new(Guess(flaw)).trainable());
            assert_names(training::run(&games, &settings, &Job::new()), cause);
        }
    }
}
