//! The suite that every game runs.

use std::collections::HashSet;

use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::{agent, play_out};
use crate::agent::Listed;
use crate::base::rng::Rng;
use crate::game::{Action, Determinize, Game, MAX_SEATS, Presentable, Protocol, Seat, Turn};

const GAMES: u64 = 12;

/// Changes, straight in the state's fields, something that the seat cannot see.
type Scramble<G> = fn(&G, &<G as Game>::State, Seat, &mut Rng) -> <G as Game>::State;

pub(crate) struct Conformance<'a, G: Game> {
    game: &'a G,
    scramble: Option<Scramble<G>>,
    agents: Vec<&'a str>,
}

impl<'a, G: Listed> Conformance<'a, G> {
    pub fn new(game: &'a G) -> Self {
        Self { game, scramble: None, agents: vec!["random"] }
    }

    /// Every game with hidden information must give this.
    pub fn hiding(mut self, scramble: Scramble<G>) -> Self {
        self.scramble = Some(scramble);
        self
    }

    /// Agents to check besides `random`. Give searches small budgets.
    pub fn agents(mut self, agents: &[&'a str]) -> Self {
        self.agents.extend(agents);
        self
    }

    pub fn run(&self) {
        assert!((2..=MAX_SEATS).contains(&self.game.seats()));
        for seed in 0..GAMES {
            let (steps, end) = random_game(self.game, seed);
            self.check_ending(&end);
            for (index, (state, _)) in steps.iter().enumerate().step_by(steps.len() / 30 + 1) {
                self.check_only_listed_actions_are_accepted(state);
                if seed < 2 && self.game.turn(state) == Turn::Chance {
                    self.check_chance_is_fair(state, seed * 1000 + index as u64);
                }
            }
        }
        for name in &self.agents {
            self.check_a_seed_repeats(name);
            if let Some(scramble) = self.scramble {
                self.check_hidden_parts_do_not_matter(name, scramble);
            }
        }
    }

    fn check_ending(&self, end: &G::State) {
        let (game, (least, most)) = (self.game, self.game.payoff_range());
        assert!(game.play(&mut end.clone(), 0).is_err());
        for seat in 0..game.seats() {
            game.view(end, seat);
            assert!((least..=most).contains(&game.payoff(end, seat)));
            assert!((1..=game.seats()).contains(&game.place(end, seat)));
            for other in 0..game.seats() {
                let paid_more = game.payoff(end, seat) > game.payoff(end, other);
                assert!(!paid_more || game.place(end, seat) < game.place(end, other));
            }
        }
    }

    fn check_only_listed_actions_are_accepted(&self, state: &G::State) {
        let game = self.game;
        let listed = match game.turn(state) {
            Turn::Seat(seat) => {
                let legal = legal(game, &game.view(state, seat));
                let names: HashSet<_> =
                    legal.iter().map(|&action| game.action_name(action)).collect();
                assert_eq!(names.len(), legal.len(), "two moves share a name");
                legal
            }
            _ => outcomes(game, state).iter().map(|outcome| outcome.0).collect(),
        };
        assert!(!listed.is_empty());
        let neighbours = listed.iter().flat_map(|&action| [action, action.wrapping_add(1)]);
        for action in neighbours.take(24).chain([0, Action::MAX]) {
            let accepted = game.play(&mut state.clone(), action).is_ok();
            assert_eq!(accepted, listed.contains(&action), "action {action} in {state:?}");
        }
    }

    fn check_chance_is_fair(&self, state: &G::State, seed: u64) {
        let outcomes = outcomes(self.game, state);
        let total: f64 = outcomes.iter().map(|outcome| f64::from(outcome.1)).sum();
        let (mut counts, mut rng) = (vec![0.0; outcomes.len()], Rng::new(seed));
        let draws = 100 * outcomes.len();
        for _ in 0..draws {
            let drawn = self.game.sample_chance(state, &mut rng);
            counts[outcomes.iter().position(|outcome| outcome.0 == drawn).unwrap()] += 1.0;
        }
        let expected = outcomes.iter().map(|outcome| draws as f64 * f64::from(outcome.1) / total);
        let statistic: f64 = counts.iter().zip(expected).map(|(n, e)| (n - e) * (n - e) / e).sum();
        if let Ok(law) = ChiSquared::new(outcomes.len() as f64 - 1.0) {
            assert!(law.sf(statistic) > 1e-6, "{counts:?} for {outcomes:?}");
        }
    }

    /// The same agents play again, so nothing may carry over from one game to the next.
    fn check_a_seed_repeats(&self, name: &str) {
        let mut agents: Vec<_> = (0..self.game.seats()).map(|_| agent(self.game, name)).collect();
        let mut moves = |seed| {
            let mut moves = Vec::new();
            play_out(self.game, &mut agents, seed, |_, action| moves.push(action));
            moves
        };
        let first = moves(1);
        let others_differ = (2..12).any(|seed| moves(seed) != first);
        assert!(others_differ || name != "random", "the seed is ignored");
        assert_eq!(moves(1), first, "{name}");
    }

    fn check_hidden_parts_do_not_matter(&self, name: &str, scramble: Scramble<G>) {
        let (game, mut rng, mut changed) = (self.game, Rng::new(7), false);
        for seed in 0..if name == "random" { GAMES } else { 3 } {
            let mut twins: Vec<_> =
                (0..game.seats()).map(|_| [(); 2].map(|()| agent(game, name))).collect();
            for (seat, pair) in twins.iter_mut().enumerate() {
                pair.iter_mut().for_each(|twin| twin.start(seat, seed).unwrap());
            }
            for (state, _) in random_game(game, seed).0.iter().take(60) {
                let Turn::Seat(mover) = game.turn(state) else { continue };
                for (seat, pair) in twins.iter_mut().enumerate() {
                    let other = scramble(game, state, seat, &mut rng);
                    changed |= format!("{other:?}") != format!("{state:?}");
                    let views = [state, &other].map(|state| game.view(state, seat));
                    assert_eq!(views[0], views[1]);
                    if seat == mover {
                        let [one, two] = [0, 1].map(|twin| {
                            let (view, mut rng) = (&views[twin], Rng::new(seed));
                            pair[twin].act(game, view, &legal(game, view), &mut rng).unwrap()
                        });
                        assert_eq!(one, two, "{name}");
                    }
                }
            }
        }
        assert!(changed, "the scramble changes nothing, so it tests nothing");
    }
}

/// Every sampled state shows the mover its own view, and can be played to the end.
pub(crate) fn check_sampled_states<G: Listed + Determinize>(game: &G) {
    let mut rng = Rng::new(3);
    for seed in 0..4 {
        for (state, _) in random_game(game, seed).0.iter().take(80) {
            let Turn::Seat(seat) = game.turn(state) else { continue };
            let view = game.view(state, seat);
            let mut guess = game.sample_state(&view, &mut rng);
            assert_eq!((game.turn(&guess), game.view(&guess, seat)), (Turn::Seat(seat), view));
            loop {
                let action = match game.turn(&guess) {
                    Turn::Over => break,
                    Turn::Chance => game.sample_chance(&guess, &mut rng),
                    Turn::Seat(seat) => rng.choose(&legal(game, &game.view(&guess, seat))),
                };
                game.play(&mut guess, action).unwrap();
            }
        }
    }
}

/// Views survive the bot protocol, and a person can type every legal move by its name.
pub(crate) fn check_protocol<G: Listed + Protocol + Presentable>(game: &G) {
    assert!(game.view_from_json(&serde_json::json!({}), None).is_err());
    let names: Vec<_> = (0..game.seats()).map(|seat| format!("P{seat}")).collect();
    for seed in 0..4 {
        let mut previous: Vec<Option<G::View>> = vec![None; game.seats()];
        for (state, _) in random_game(game, seed).0 {
            let Turn::Seat(seat) = game.turn(&state) else { continue };
            let view = game.view(&state, seat);
            let read = game.view_from_json(&game.view_to_json(&view), previous[seat].as_ref());
            assert_eq!(read.as_ref().ok(), Some(&view), "{read:?}");
            previous[seat] = read.ok();
            assert!(!game.render(&view, &names).is_empty());
            assert!(game.parse_move(&view, "--1").is_err());
            for action in legal(game, &view) {
                assert_eq!(game.parse_move(&view, &game.action_name(action)), Ok(action));
            }
        }
    }
}

pub(super) fn random_game<G: Listed>(game: &G, seed: u64) -> (Vec<(G::State, Action)>, G::State) {
    let mut agents: Vec<_> = (0..game.seats()).map(|_| agent(game, "random")).collect();
    let mut steps = Vec::new();
    let end =
        play_out(game, &mut agents, seed, |state, action| steps.push((state.clone(), action)));
    (steps, end)
}

pub(super) fn legal<G: Game>(game: &G, view: &G::View) -> Vec<Action> {
    let mut legal = Vec::new();
    game.legal_actions(view, &mut legal);
    legal
}

fn outcomes<G: Game>(game: &G, state: &G::State) -> Vec<(Action, u32)> {
    let mut outcomes = Vec::new();
    game.chance_outcomes(state, &mut outcomes);
    assert!(outcomes.iter().all(|outcome| outcome.1 > 0));
    outcomes
}
