//! A tournament from Rust, with no command line: `cargo run --release --example new_game`.

#[path = "pig/agents.rs"]
mod agents;
#[path = "pig/rules.rs"]
mod rules;

use agents::{BankAt, Optimal};
use parlor::{RandomAgent, arena::Tournament};
use rules::Pig;

fn main() -> parlor::Result<()> {
    let pig = Pig { goal: 100, head_start: 0 };
    let optimal = Optimal::new(&pig);
    let results = Tournament::new(pig)
        .agent("random", || RandomAgent)
        .agent("timid", || BankAt(10))
        .agent("steady", || BankAt(20))
        .agent("greedy", || BankAt(50))
        .agent("optimal", move || optimal.clone())
        .games(2_000)
        .run()?;
    println!("{results}");
    Ok(())
}
