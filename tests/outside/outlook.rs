//! The search of all worlds at once, on games that it was not written for.

use parlor::games::{kuhn::Kuhn, leduc::Leduc};
use parlor::search::{Greed, OpponentModel, Outlook, SearchConfig, World, Worlds};
use parlor::{
    Action, BuiltIn, Determinize, Evaluators, Game, Kit, Match, RandomAgent, Result, Rng, Seat,
    Turn,
};

/// A game of poker whose champion expects random play, and follows every line.
#[derive(Clone, Default)]
struct Poker<G, const HAS_OUTLOOK: bool, const GREED: u8>(G);

impl<G: Game, const O: bool, const W: u8> Game for Poker<G, O, W> {
    const NAME: &'static str = "poker";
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

    fn payoff_range(&self) -> (f64, f64) {
        self.0.payoff_range()
    }
}

impl<G: Determinize, const O: bool, const W: u8> Determinize for Poker<G, O, W> {
    const LISTS_WORLDS: bool = true;

    fn sample_state(&self, view: &G::View, rng: &mut Rng) -> G::State {
        self.0.sample_state(view, rng)
    }

    fn worlds(&self, view: &G::View, count: usize, rng: &mut Rng) -> Worlds<Self> {
        let Worlds { searcher, worlds } = self.0.worlds(view, count, rng);
        Worlds { searcher, worlds: worlds.into_iter().map(|it| World::plain(it.state)).collect() }
    }

    fn search_config(&self) -> Result<Option<SearchConfig<Self>>> {
        let prior = Evaluators::of_agent(self, RandomAgent)?;
        let (models, greed) = (
            vec![OpponentModel::rough(prior.clone(), 1.0)],
            Greed { weight: W.into(), floor: 0.0 },
        );
        Ok(Some(SearchConfig {
            prior,
            models,
            width: 3,
            rollouts: f64::INFINITY,
            greed,
            informed_greed: greed,
        }))
    }

    fn outlook(&self, _: &G::View, _: Vec<f64>) -> Option<Outlook<Self>> {
        O.then(|| -> Outlook<Self> { Box::new(|_, _| None) })
    }
}

impl<G: Determinize + Default, const O: bool, const W: u8> BuiltIn for Poker<G, O, W> {
    fn kit() -> Kit<Self> {
        Kit::new(Self::default()).searchable()
    }
}

fn opening_values<G: BuiltIn>(deal: u64) -> Vec<f64> {
    let lobby = G::open("").unwrap();
    let (game, mut champion) = (lobby.game(), lobby.agent("champion").unwrap()());
    let mut current = Match::new(game.clone(), deal).unwrap();
    current.advance().unwrap();
    let (view, legal) = (game.view(current.state(), 0), current.legal());
    let advice = champion.advise(&game, &view, legal, legal, &mut Rng::new(0)).unwrap();
    advice.moves.iter().map(|advised| advised.value).collect()
}

#[test]
fn without_greed_it_agrees_with_the_rollouts() {
    for deal in 0..6 {
        let found = opening_values::<Poker<Leduc, true, 0>>(deal);
        let plain = opening_values::<Poker<Leduc, false, 0>>(deal);
        let agree = found.iter().zip(&plain).all(|(one, other)| (one - other).abs() < 1e-9);
        assert!(agree && found.len() == 2, "{found:?}, not {plain:?}");
    }
}

/// A king that passes wins 1, or 2 by calling a bet. The prior would fold half the time.
#[test]
fn it_plans_its_own_later_moves() {
    let best_pass =
        |values: fn(u64) -> Vec<f64>| (0..12).map(|deal| values(deal)[0]).fold(0.0, f64::max);
    assert!((best_pass(opening_values::<Poker<Kuhn, true, 100>>) - 1.5).abs() < 1e-9);
    assert!((best_pass(opening_values::<Poker<Kuhn, false, 100>>) - 0.75).abs() < 1e-9);
}
