//! A new game and an agent for it, from outside the crate: `cargo run --release --example new_game`.

use parlor::arena::Tournament;
use parlor::{Action, Agent, Forfeit, Game, RandomAgent, Rng, Seat, Turn};

/// Pig: roll a die as often as you dare, then bank the sum. A 1 loses the sum and the turn.
#[derive(Clone)]
struct Pig {
    goal: u16,
}

const ROLL: Action = 0;
const BANK: Action = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Table {
    banked: [u16; 2],
    at_risk: u16,
    mover: Seat,
    is_rolling: bool,
}

impl Game for Pig {
    const NAME: &'static str = "pig";
    type State = Table;
    /// Nothing is hidden, so a player sees the whole state.
    type View = Table;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Table {
        Table::default()
    }

    fn turn(&self, table: &Table) -> Turn {
        if table.banked.iter().any(|&points| points >= self.goal) {
            Turn::Over
        } else if table.is_rolling {
            Turn::Chance
        } else {
            Turn::Seat(table.mover)
        }
    }

    fn view(&self, table: &Table, _: Seat) -> Table {
        table.clone()
    }

    fn legal_actions(&self, table: &Table, actions: &mut Vec<Action>) {
        actions.push(ROLL);
        if table.at_risk > 0 {
            actions.push(BANK);
        }
    }

    fn chance_outcomes(&self, _: &Table, outcomes: &mut Vec<(Action, u32)>) {
        outcomes.extend((1..=6).map(|face| (face, 1)));
    }

    fn apply(&self, table: &mut Table, action: Action) {
        match (std::mem::take(&mut table.is_rolling), action) {
            (false, ROLL) => table.is_rolling = true,
            (false, _) => {
                table.banked[table.mover] += std::mem::take(&mut table.at_risk);
                table.mover = 1 - table.mover;
            }
            (true, 1) => (table.at_risk, table.mover) = (0, 1 - table.mover),
            (true, face) => table.at_risk += face,
        }
    }

    fn payoff(&self, table: &Table, seat: Seat) -> f64 {
        if table.banked[seat] >= self.goal { 1.0 } else { -1.0 }
    }
}

/// Rolls until this many points are at risk, or enough to win.
struct BankAt(u16);

impl Agent<Pig> for BankAt {
    fn act(
        &mut self,
        game: &Pig,
        table: &Table,
        _: &[Action],
        _: &mut Rng,
    ) -> Result<Action, Forfeit> {
        let needed = game.goal - table.banked[table.mover];
        Ok(if table.at_risk >= self.0.min(needed) { BANK } else { ROLL })
    }
}

fn main() -> parlor::Result<()> {
    let results = Tournament::new(Pig { goal: 100 })
        .agent("random", || RandomAgent)
        .agent("timid", || BankAt(10))
        .agent("steady", || BankAt(20))
        .agent("greedy", || BankAt(50))
        .games(2_000)
        .run()?;
    println!("{results}");
    Ok(())
}
