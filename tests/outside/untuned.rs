//! The searches that a game gets from its guesses alone.

use parlor::arena::Tournament;
use parlor::games::dominoes::Dominoes;
use parlor::games::kuhn::{self, BET, Kuhn, PASS};
use parlor::{Action, Aim, Determinize, Game, Kit, RandomAgent, Rng, RuleAgent, Seat, Turn};

/// A shipped game, with none of its tuning.
#[derive(Clone, Default)]
struct Untuned<G>(G);

impl<G: Game> Game for Untuned<G> {
    const NAME: &'static str = G::NAME;
    type State = G::State;
    type View = G::View;

    fn seats(&self) -> usize {
        self.0.seats()
    }

    fn start(&self) -> G::State {
        self.0.start()
    }

    fn turn(&self, state: &G::State) -> Turn {
        self.0.turn(state)
    }

    fn view(&self, state: &G::State, seat: Seat) -> G::View {
        self.0.view(state, seat)
    }

    fn legal_actions(&self, view: &G::View, actions: &mut Vec<Action>) {
        self.0.legal_actions(view, actions);
    }

    fn chance_outcomes(&self, state: &G::State, outcomes: &mut Vec<(Action, u32)>) {
        self.0.chance_outcomes(state, outcomes);
    }

    fn apply(&self, state: &mut G::State, action: Action) {
        self.0.apply(state, action);
    }

    fn payoff(&self, state: &G::State, seat: Seat) -> f64 {
        self.0.payoff(state, seat)
    }

    fn aim(&self) -> Aim {
        self.0.aim()
    }

    fn payoff_range(&self) -> (f64, f64) {
        self.0.payoff_range()
    }
}

impl Determinize for Untuned<Dominoes> {
    fn sample_state(&self, view: &Self::View, rng: &mut Rng) -> Self::State {
        self.0.sample_state(view, rng)
    }
}

impl Determinize for Untuned<Kuhn> {
    fn sample_state(&self, view: &kuhn::View, rng: &mut Rng) -> kuhn::State {
        self.0.sample_state(view, rng)
    }

    /// For the one position that is asked about: after an opening bet.
    fn history(&self, state: &kuhn::State) -> Option<Vec<Action>> {
        let card = |seat| self.view(state, seat).card() as Action;
        Some(vec![card(0), card(1), BET])
    }
}

#[test]
fn a_game_with_nothing_but_guesses_gets_searches_that_beat_random_play() {
    let game = Untuned::<Dominoes>::default();
    let lobby = Kit::new(game.clone()).searchable().open("").unwrap();
    for name in ["champion:effort=0.1", "ismcts:simulations=50"] {
        let results = Tournament::new(game.clone())
            .agent("search", lobby.agent(name).unwrap())
            .agent("random", || RandomAgent)
            .games(200)
            .run()
            .unwrap();
        let [first, second] = [0, 1].map(|place| &results.standings()[place]);
        assert_eq!(first.agent(), "search");
        assert!(first.win_rate().value > 2.0 * second.win_rate().value, "{name}");
    }
}

#[test]
fn sampled_guesses_are_weighed_by_the_other_players_moves() {
    let game = Untuned::<Kuhn>::default();
    let bets_kings = |view: &kuhn::View, _: &[Action]| if view.card() == 2 { BET } else { PASS };
    let kit = Kit::new(game.clone()).without_solver().searchable();
    let lobby = kit.agent("kings", "", move |_, _| Ok(RuleAgent(bets_kings))).open("").unwrap();
    // It holds the queen, and faces a bet. So it is up against the king, and not the jack.
    let mut state = game.start();
    [2, 1, BET].into_iter().for_each(|action| game.apply(&mut state, action));
    let (mut champion, view) = (lobby.agent("champion").unwrap()(), game.view(&state, 1));
    let advice = champion.advise(&game, &view, &[PASS, BET], &[], &mut Rng::new(1)).unwrap();
    for (advised, expected) in advice.moves.iter().zip([-1.0, -2.0]) {
        assert!((advised.value - expected).abs() < 0.1, "{advice:?}");
    }
}
