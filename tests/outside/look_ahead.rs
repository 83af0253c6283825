//! The learner `search`, on a game from outside in which a seat may move twice running.

use parlor::arena::Tournament;
use parlor::ops::training;
use parlor::{Action, Agent, Features, Forfeit, Game, Job, Kit, Registry, Rng, Seat, Turn};

const AGAIN: Action = 3;

/// Take 1 or 2 sticks, or take 3 that are not the last and move again. The last stick wins, so a
/// multiple of three is lost. The heap is too large for a search to see its end.
#[derive(Clone, Copy, PartialEq)]
enum Sticks {
    Open,
    /// Does not say what state a view shows.
    Secretive,
    /// Tosses a coin after each move.
    Chancy,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Heap {
    sticks: u16,
    mover: Seat,
    is_tossing: bool,
}

impl Game for Sticks {
    const NAME: &'static str = "sticks";
    type State = Heap;
    type View = Heap;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Heap {
        Heap { sticks: 301, mover: 0, is_tossing: false }
    }

    fn turn(&self, heap: &Heap) -> Turn {
        match heap {
            Heap { sticks: 0, .. } => Turn::Over,
            Heap { is_tossing: true, .. } => Turn::Chance,
            _ => Turn::Seat(heap.mover),
        }
    }

    fn view(&self, heap: &Heap, _: Seat) -> Heap {
        heap.clone()
    }

    fn legal_actions(&self, heap: &Heap, actions: &mut Vec<Action>) {
        actions.extend(1..=heap.sticks.min(2));
        actions.extend((heap.sticks > AGAIN).then_some(AGAIN));
    }

    fn chance_outcomes(&self, _: &Heap, outcomes: &mut Vec<(Action, u32)>) {
        outcomes.extend([(0, 1), (1, 1)]);
    }

    fn apply(&self, heap: &mut Heap, taken: Action) {
        if !std::mem::take(&mut heap.is_tossing) {
            heap.sticks -= taken;
            heap.mover ^= usize::from(taken != AGAIN);
            heap.is_tossing = *self == Self::Chancy;
        }
    }

    fn payoff(&self, heap: &Heap, seat: Seat) -> f64 {
        if seat == heap.mover { -1.0 } else { 1.0 }
    }
}

impl Features for Sticks {
    fn feature_count(&self) -> usize {
        3
    }

    fn action_count(&self) -> usize {
        4
    }

    fn features(&self, heap: &Heap, features: &mut Vec<f32>) {
        features.extend([0, 1, 2].map(|rest| f32::from(heap.sticks % 3 == rest)));
    }

    fn state_in(&self, heap: &Heap) -> Option<Heap> {
        (*self != Self::Secretive).then(|| heap.clone())
    }
}

/// Leaves a multiple of three if it can, and otherwise moves by lot.
struct Perfect;

impl Agent<Sticks> for Perfect {
    fn act(
        &mut self,
        _: &Sticks,
        heap: &Heap,
        legal: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        Ok(match heap.sticks % 3 {
            0 => rng.choose(legal),
            rest => rest,
        })
    }
}

/// Trains `game` for some iterations, and returns how often its model wins against perfect play.
fn win_rate_after(game: Sticks, iterations: u64) -> parlor::Result<f64> {
    let (kit, folder) = (|| Kit::new(game).trainable(), tempfile::tempdir().unwrap());
    let mut settings = training::Settings::new("sticks");
    (settings.iterations, settings.out) = (Some(iterations), Some(folder.path().join("run")));
    let changes = parlor::serde_json::json!({
        "learner": "search", "samples": 1024, "search.nodes": 20, "evaluation.opponents": [],
    });
    settings.set = changes.as_object().unwrap().clone();
    training::run(&Registry::new().game(kit()), &settings, &Job::new())?;

    let model = format!("model:{}", folder.path().join("run/model.safetensors").display());
    let results = Tournament::new(game)
        .agent("model", kit().open("")?.agent(&model)?)
        .agent("perfect", || Perfect)
        .games(8)
        .run()?;
    let standing = results.standings().iter().find(|standing| standing.agent() == "model");
    Ok(standing.unwrap().win_rate().value)
}

#[test]
fn it_learns_to_win_every_game_that_can_be_won() {
    assert_eq!(win_rate_after(Sticks::Open, 30).unwrap(), 0.5);
}

#[test]
fn a_game_that_it_cannot_search_is_told_why() {
    for (game, cause) in [(Sticks::Secretive, "state_in"), (Sticks::Chancy, "draws by chance")] {
        let message = win_rate_after(game, 1).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
