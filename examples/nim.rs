//! The least that a game needs: `cargo run --release --example nim -- play nim`.
//!
//! Two players take 1, 2 or 3 sticks in turn from a heap of 13. Whoever takes the last one wins.

use parlor::{Action, App, Game, Seat, Turn};

#[derive(Clone)]
struct Nim;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Heap {
    sticks: u16,
    mover: Seat,
}

impl Game for Nim {
    const NAME: &'static str = "nim";
    type State = Heap;
    type View = Heap;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Heap {
        Heap { sticks: 13, mover: 0 }
    }

    fn turn(&self, heap: &Heap) -> Turn {
        if heap.sticks == 0 { Turn::Over } else { Turn::Seat(heap.mover) }
    }

    fn view(&self, heap: &Heap, _: Seat) -> Heap {
        heap.clone()
    }

    fn legal_actions(&self, heap: &Heap, actions: &mut Vec<Action>) {
        actions.extend(1..=heap.sticks.min(3));
    }

    fn apply(&self, heap: &mut Heap, taken: Action) {
        *heap = Heap { sticks: heap.sticks - taken, mover: 1 - heap.mover };
    }

    fn payoff(&self, heap: &Heap, seat: Seat) -> f64 {
        if seat == heap.mover { -1.0 } else { 1.0 }
    }
}

fn main() -> std::process::ExitCode {
    App::new().game(Nim).run()
}
