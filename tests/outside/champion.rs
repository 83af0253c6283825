//! The search of `champion`, against exact values and in Coyote.

use std::collections::HashMap;

use parlor::games::coyote::Coyote;
use parlor::games::kuhn::Kuhn;
use parlor::games::leduc::Leduc;
use parlor::search::thin;
use parlor::{Action, Advice, Agent, BuiltIn, Forfeit, Game, Policy, Protocol, Rng, Seat, Turn};

fn legal<G: Game>(game: &G, view: &G::View) -> Vec<Action> {
    let mut legal = Vec::new();
    game.legal_actions(view, &mut legal);
    legal
}

/// A plain walk of the whole tree, in which every seat plays by one policy.
struct Exact<'a, G: Game> {
    game: &'a G,
    policy: &'a mut dyn Policy<G>,
    /// For each view, its states with the chance that chance and the other seat lead there.
    states: HashMap<G::View, Vec<(G::State, f64)>>,
}

impl<G: Game> Exact<'_, G> {
    fn children(&mut self, state: &G::State) -> Vec<(G::State, f64)> {
        let mut branches = Vec::new();
        if let Turn::Seat(seat) = self.game.turn(state) {
            let view = self.game.view(state, seat);
            let legal = legal(self.game, &view);
            let mut chances = vec![0.0; legal.len()];
            self.policy.probabilities(self.game, &view, &legal, &mut chances);
            branches.extend(legal.into_iter().zip(chances));
        } else if self.game.turn(state) == Turn::Chance {
            let mut outcomes = Vec::new();
            self.game.chance_outcomes(state, &mut outcomes);
            branches.extend(outcomes.iter().map(|it| (it.0, 1.0 / outcomes.len() as f64)));
        }
        branches.into_iter().map(|(action, chance)| (self.after(state, action), chance)).collect()
    }

    fn after(&self, state: &G::State, action: Action) -> G::State {
        let mut next = state.clone();
        self.game.play(&mut next, action).unwrap();
        next
    }

    fn list(&mut self, state: &G::State, seat: Seat, reach: f64) {
        let is_own = self.game.turn(state) == Turn::Seat(seat);
        if is_own {
            let view = self.game.view(state, seat);
            self.states.entry(view).or_default().push((state.clone(), reach));
        }
        for (next, chance) in self.children(state) {
            self.list(&next, seat, if is_own { reach } else { reach * chance });
        }
    }

    fn value(&mut self, state: &G::State, seat: Seat) -> f64 {
        if self.game.turn(state) == Turn::Over {
            return self.game.payoff(state, seat);
        }
        self.children(state).iter().map(|(next, chance)| chance * self.value(next, seat)).sum()
    }
}

/// Returns the number of views checked. `other_card` names what the viewer cannot see.
fn check_against_the_tree<G: BuiltIn>(
    game: &G,
    other_card: impl Fn(&G::State, Seat) -> String,
) -> usize {
    let (mut solver, mut champion) =
        (testing::agent(game, "solver"), testing::agent(game, "champion"));
    let mut exact = Exact { game, policy: solver.policy().unwrap(), states: HashMap::new() };
    let mut checked = 0;
    for seat in 0..2 {
        exact.list(&game.start(), seat, 1.0);
        for (view, states) in std::mem::take(&mut exact.states) {
            let whole: f64 = states.iter().map(|it| it.1).sum();
            if whole < 1e-4 {
                continue;
            }
            let legal = legal(game, &view);
            let advice = champion.advise(game, &view, &legal, &[], &mut Rng::new(1)).unwrap();
            assert_eq!((advice.belief.len(), advice.moves.len()), (states.len(), legal.len()));
            for (state, reach) in &states {
                let believed = advice.belief.iter().find(|it| it.0 == other_card(state, seat));
                assert!((believed.unwrap().1 - reach / whole).abs() < 1e-5, "{view:?}");
            }
            for advised in advice.moves {
                let mut value = 0.0;
                for (state, reach) in &states {
                    value += reach / whole * exact.value(&exact.after(state, advised.action), seat);
                }
                assert!((advised.value - value).abs() < 1e-4, "{view:?}: {advised:?}, not {value}");
                assert_eq!(advised.value_error, 0.0);
            }
            checked += 1;
        }
    }
    checked
}

#[test]
fn poker_beliefs_and_values_are_the_exact_ones() {
    let in_kuhn =
        |state: &_, seat| ["J", "Q", "K"][Kuhn::default().view(state, 1 - seat).card()].to_owned();
    assert_eq!(check_against_the_tree(&Kuhn::default(), in_kuhn), 12);
    let in_leduc = |state: &_, seat| {
        let json = parlor::Protocol::view_to_json(
            &Leduc::default(),
            &Leduc::default().view(state, 1 - seat),
        );
        json["card"].as_str().unwrap().to_owned()
    };
    assert!(check_against_the_tree(&Leduc::default(), in_leduc) > 700);
}

#[test]
fn thinning_keeps_every_expected_weight() {
    let weights = [0.5, 0.2, 0.11, 0.1, 0.05, 0.03, 0.01];
    for grain in [0.0, 0.15, 0.4, 5.0] {
        let (mut sums, mut rng) = ([0.0; 7], Rng::new(1));
        for _ in 0..40_000 {
            let mut items: Vec<_> = weights.into_iter().enumerate().collect();
            thin(&mut items, grain, &mut rng);
            assert!(items.len() as f64 <= 1.0 / grain + 1.0);
            items.iter().for_each(|&(index, weight)| sums[index] += weight / 40_000.0);
        }
        assert!(
            sums.iter().zip(weights).all(|(sum, weight)| (sum - weight).abs() < 0.01),
            "{sums:?}"
        );
    }
}

/// Every view of seat 0 in one game of Coyote among `others`, with the card that it held.
fn coyote_views(game: &Coyote, others: &str, seed: u64) -> Vec<(<Coyote as Game>::View, String)> {
    let mut agents: Vec<_> = (0..game.seats()).map(|_| testing::agent(game, others)).collect();
    let mut views = Vec::new();
    testing::play_out(game, &mut agents, seed, |state, _| {
        if game.turn(state) == Turn::Seat(0) {
            views.push((game.view(state, 0), game.view(state, 1).card(0).unwrap().to_string()));
        }
    });
    views
}

fn advice<G: Game>(agent: &mut dyn Agent<G>, game: &G, view: &G::View, seed: u64) -> Advice {
    agent.advise(game, view, &legal(game, view), &[], &mut Rng::new(seed)).unwrap()
}

#[test]
fn advice_does_not_depend_on_what_was_asked_before() {
    let game = testing::open::<Coyote>("");
    let views = [coyote_views(&game, "learned", 1), coyote_views(&game, "sampler", 2)].concat();
    let mut veteran = testing::agent(&game, "champion:effort=0.2");
    for (view, _) in views.iter().chain(views.iter().rev().step_by(5)) {
        let mut novice = testing::agent(&game, "champion:effort=0.2");
        assert_eq!(advice(&mut veteran, &game, view, 3), advice(&mut novice, &game, view, 3));
    }
}

#[test]
fn the_stated_error_is_the_spread_of_the_values() {
    let game = testing::open::<Coyote>("");
    let mut champion = testing::agent(&game, "champion");
    let (mut stated, mut found) = (0.0, 0.0);
    for (view, _) in (0..4).flat_map(|seed| coyote_views(&game, "advantage", seed)) {
        let [one, two] = [1, 2].map(|seed| advice(&mut champion, &game, &view, seed).moves);
        for (one, two) in one.iter().zip(two) {
            stated += one.value_error.powi(2) + two.value_error.powi(2);
            found += (one.value - two.value).powi(2);
        }
    }
    assert!((0.7..1.4).contains(&(found / stated)), "{found} against {stated}");
}

#[test]
fn bids_give_away_its_card() {
    let game = testing::open::<Coyote>("");
    let mut champion = testing::agent(&game, "champion:effort=0.01");
    let views: Vec<_> = (0..5).flat_map(|seed| coyote_views(&game, "learned", seed)).collect();
    let mut chance_of_the_truth = |(view, card): &(_, String)| {
        let belief = advice(&mut champion, &game, view, 1).belief;
        assert!((belief.iter().map(|it| it.1).sum::<f64>() - 1.0).abs() < 1e-9);
        belief.iter().find(|it| it.0 == *card).unwrap().1
    };
    // Counting cards alone gives the true card about 0.1.
    let mean = views.iter().map(&mut chance_of_the_truth).sum::<f64>() / views.len() as f64;
    assert!(mean > 0.3, "{mean}");
}

#[test]
fn it_reads_the_bids_under_a_referee_that_gives_no_history() {
    let game = testing::open::<Coyote>("");
    let mut champion = testing::agent(&game, "champion:effort=0.01");
    let views: Vec<_> = (0..5).flat_map(|seed| coyote_views(&game, "learned", seed)).collect();
    let mut chance_of_the_truth = |(view, card): &(_, String)| {
        let mut json = game.view_to_json(view);
        json.as_object_mut().unwrap().remove("history").unwrap();
        let view = game.view_from_json(&json, None).unwrap();
        let belief = advice(&mut champion, &game, &view, 1).belief;
        belief.iter().find(|it| it.0 == *card).unwrap().1
    };
    let mean = views.iter().map(&mut chance_of_the_truth).sum::<f64>() / views.len() as f64;
    assert!(mean > 0.2, "{mean}");
}

/// An agent that does not give its probabilities.
#[derive(Clone)]
struct Secretive;

impl Agent<Kuhn> for Secretive {
    fn act(
        &mut self,
        _: &Kuhn,
        _: &<Kuhn as Game>::View,
        legal: &[Action],
        _: &mut Rng,
    ) -> Result<Action, Forfeit> {
        Ok(legal[0])
    }
}

#[test]
fn an_evaluator_needs_probabilities() {
    let refusal = parlor::Evaluators::of_agent(&Kuhn::default(), Secretive).err().unwrap();
    assert!(refusal.to_string().contains("parlor scout"));
}
