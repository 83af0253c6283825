//! Pig, with all of Parlor's commands: `cargo run --release --example pig -- train pig --minutes 1`.

mod agents;
mod rules;

use std::process::ExitCode;

use agents::{BankAt, Optimal};
use parlor::{App, Kit};
use rules::Pig;

fn main() -> ExitCode {
    let pig = Kit::with_options(|options| {
        let goal = options.number("goal", 100, 1..=200, "the points that win")?;
        let head_start =
            options.number("head_start", 0, 0..=goal - 1, "the second player's points")?;
        Ok(Pig { goal, head_start })
    })
    .summary("roll a die as often as you dare")
    .trainable()
    .agent("steady", "banks at a fixed sum", |_, options| {
        Ok(BankAt(options.number("at", 20, 1..=200, "the sum that it banks")?))
    })
    .agent("optimal", "the best policy, by value iteration", |pig, _| Ok(Optimal::new(pig)));
    App::new().game(pig).run()
}
