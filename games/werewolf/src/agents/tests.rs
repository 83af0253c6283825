use parlor::{Game, Rng, Turn};
use testing::{agent, play_out};

use super::evidence::{Assumptions, Evidence};
use crate::knowledge::Models;
use crate::moves::Move;
use crate::tests::{NINE, after};
use crate::view::Phase;
use crate::{Role, State, Werewolf};

/// The shares of games that one `hero` among `others` wins as a villager and as a wolf.
fn by_team(options: &str, hero: &str, others: &str, games: u64) -> [f64; 2] {
    let game = testing::open::<Werewolf>(options);
    let mut agents = vec![agent(&game, hero)];
    agents.extend((1..game.seats()).map(|_| agent(&game, others)));
    let mut tallies = [(0.0, 0.0); 2];
    for number in 0..games {
        let end = play_out(&game, &mut agents, number, |_, _| {});
        let seat = number as usize % game.seats();
        let (wins, played) = &mut tallies[usize::from(game.role(&end, seat) == "wolf")];
        *wins += f64::from(game.payoff(&end, seat) > 0.0);
        *played += 1.0;
        agents.rotate_right(1);
    }
    tallies.map(|(wins, played)| wins / played)
}

/// What `name` plays after `script`, and its explanation.
fn next_move(name: &str, options: &str, script: &str) -> (String, String) {
    let (game, state) = after(options, script);
    let Turn::Seat(seat) = game.turn(&state) else { panic!("nobody is to move") };
    let (view, mut legal, mut agent) = (game.view(&state, seat), Vec::new(), agent(&game, name));
    game.legal_actions(&view, &mut legal);
    let action = agent.act(&game, &view, &legal, &mut Rng::new(1)).unwrap();
    (game.action_name(action), agent.explain().unwrap())
}

/// Sums the village's wins over the whole tree of five `logic` agents.
#[test]
fn five_logic_agents_give_the_village_five_games_in_eight() {
    fn village_wins(game: &Werewolf, state: &State) -> f64 {
        let (mut actions, mut weights) = (Vec::new(), Vec::new());
        match game.turn(state) {
            Turn::Over => return state.living(Role::Wolf).is_empty().into(),
            Turn::Chance => {
                let mut outcomes = Vec::new();
                game.chance_outcomes(state, &mut outcomes);
                (actions, weights) = outcomes.iter().map(|&(a, w)| (a, f64::from(w))).unzip();
            }
            Turn::Seat(seat) => {
                let view = game.view(state, seat);
                game.legal_actions(&view, &mut actions);
                weights.resize(actions.len(), 0.0);
                let mut logic = agent(game, "logic");
                logic.policy().unwrap().probabilities(game, &view, &actions, &mut weights);
            }
        }
        let played = actions.iter().zip(&weights).filter(|pair| *pair.1 > 0.0);
        let wins = played.map(|(&action, weight)| {
            let mut next = state.clone();
            game.play(&mut next, action).unwrap();
            weight * village_wins(game, &next)
        });
        wins.sum::<f64>() / weights.iter().sum::<f64>()
    }
    let game = testing::open::<Werewolf>("");
    assert!((village_wins(&game, &game.start()) - 0.625).abs() < 1e-12);
    assert!((by_team("", "logic", "logic", 10_000)[0] - 0.625).abs() < 0.02);
}

#[test]
fn logic_believes_claims_only_if_they_fit_together() {
    let vote = |speeches| next_move("logic", "", &format!("cpwcc, kill 4, check 2, {speeches}")).0;
    assert_eq!(vote("citizen, accuse 2, citizen, citizen"), "vote 2");
    assert_eq!(vote("citizen, accuse 2, accuse 1, citizen"), "abstain");
    // Seat 0 knows that it is no wolf, so it drops the claim that says so.
    assert_eq!(vote("citizen, accuse 2, accuse 0, citizen"), "vote 2");
    assert_eq!(vote("citizen, citizen, citizen, citizen"), "abstain");
}

#[test]
fn logic_explains_its_beliefs() {
    let script = "cpwcc, kill 4, check 0, citizen, clear 0, citizen, citizen";
    assert_eq!(
        next_move("logic", "", script).1,
        "as a citizen, believed wolf: #2 50%, #3 50%; prophet: #1 100% (models: 2)"
    );
}

#[test]
fn without_speeches_the_posterior_is_the_count_of_models() {
    let (game, state) = after("citizens=6,wolves=3,prophets=3", "pcwcwcpcwcpc, kill 1, check 2");
    let view = game.view(&state, 0);
    let models = Models::certain(&game, &view);
    let posterior = Evidence::new(&game, &view.record, &Assumptions::USUAL).posterior(&models);
    for seat in 0..12 {
        assert!((posterior.wolf[seat] - models.wolf(seat)).abs() < 1e-12);
        assert!((posterior.prophet[seat] - models.prophet(seat)).abs() < 1e-12);
    }
}

#[test]
fn bayes_takes_a_vote_against_the_prophet_as_evidence() {
    let script = "cpwccccwc, kill 8, check 3, citizen, clear 3, citizen, citizen, citizen, citizen, \
        citizen, citizen, vote 4, vote 4, vote 1, vote 4, vote 5, vote 6, vote 5, vote 4, kill 1, \
        citizen, citizen, citizen, citizen, citizen, citizen";
    assert_eq!(next_move("bayes", NINE, script).0, "vote 2");
}

#[test]
fn bayes_reveals_when_it_matters_and_fakes_when_accused() {
    let speech = |options, script| next_move("bayes", options, script).0;
    assert_eq!(speech(NINE, "pcwccccwc, kill 8, check 3"), "clear 3");
    assert_eq!(speech(NINE, "pcwccccwc, kill 8, check 2"), "citizen");
    assert_eq!(speech("citizens=7", "pcwcccccc, kill 8, check 2"), "accuse 2");
    assert_eq!(speech("", "pcwcc, kill 4, check 3"), "clear 3");
    assert_eq!(speech("", "pwccc, kill 4, check 1, accuse 1"), "accuse 0");
    assert_eq!(speech("claims=trusted", "pwccc, kill 4, check 1, accuse 1"), "citizen");
}

#[test]
fn bayes_wins_more_than_logic_on_both_teams() {
    // About 3 standard errors of the difference, for the village and for the wolves.
    for (options, margins) in [("", [0.017, 0.04]), (NINE, [0.017, 0.02])] {
        let [bayes, logic] = ["bayes", "logic"].map(|hero| by_team(options, hero, "logic", 20_000));
        for team in 0..2 {
            assert!(bayes[team] > logic[team] + margins[team], "{options}: {bayes:?} {logic:?}");
        }
    }
}

#[test]
fn the_stated_probabilities_of_bayes_match_its_play() {
    let game = testing::open::<Werewolf>(NINE);
    let mut agents: Vec<_> = (0..game.seats()).map(|_| agent(&game, "bayes:bluff=0.5")).collect();
    let (mut bayes, mut rng) = (agent(&game, "bayes:bluff=0.5"), Rng::new(1));
    for seed in 0..5 {
        play_out(&game, &mut agents, seed, |state, _| {
            let Turn::Seat(seat) = game.turn(state) else { return };
            let (view, mut legal) = (game.view(state, seat), Vec::new());
            game.legal_actions(&view, &mut legal);
            let mut stated = vec![0.0; legal.len()];
            bayes.policy().unwrap().probabilities(&game, &view, &legal, &mut stated);
            let played: Vec<_> =
                (0..400).map(|_| bayes.act(&game, &view, &legal, &mut rng).unwrap()).collect();
            for (action, stated) in legal.iter().zip(stated) {
                let share = played.iter().filter(|&made| made == action).count() as f64 / 400.0;
                assert!((share - stated).abs() < 0.1, "{view:?}");
            }
        });
    }
}

#[test]
fn a_prophet_speaks_up_as_often_as_it_is_told_to() {
    let game = testing::open::<Werewolf>("");
    for reveal in [0.0, 0.3, 1.0] {
        let name = format!("logic:reveal={reveal}");
        let mut agents: Vec<_> = (0..game.seats()).map(|_| agent(&game, &name)).collect();
        let (mut asked, mut reports, mut turns) = (agent(&game, &name), 0.0, 0.0);
        for seed in 0..2000 {
            play_out(&game, &mut agents, seed, |state, action| {
                let Turn::Seat(seat) = game.turn(state) else { return };
                let (view, mut legal) = (game.view(state, seat), Vec::new());
                if (view.record.phase, view.role) == (Phase::Speak, Role::Prophet) {
                    game.legal_actions(&view, &mut legal);
                    let mut stated = vec![0.0; legal.len()];
                    asked.policy().unwrap().probabilities(&game, &view, &legal, &mut stated);
                    let hides = legal.iter().position(|&it| it == Move::CITIZEN.action()).unwrap();
                    assert_eq!(stated[hides], 1.0 - reveal);
                    reports += f64::from(action != legal[hides]);
                    turns += 1.0;
                }
            });
        }
        assert!(f64::abs(reports / turns - reveal) < 0.04, "{reports} of {turns}");
    }
}
