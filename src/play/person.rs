//! The person's turn. It gets a view, never the state, so it has nothing to give away.

use console::style;

use super::Stop;
use super::{adviser::Adviser, terminal::Terminal};
use crate::game::{Action, Presentable};

pub(super) const COMMANDS: &str =
    "Type help for the rules, hint for a suggestion, show to look again, or quit.";

/// Shows the table, and asks until the person types a legal move or leaves.
pub(super) fn choose<G: Presentable>(
    game: &G,
    view: &G::View,
    names: &[String],
    adviser: &mut Adviser<G>,
    terminal: &Terminal,
) -> Result<Action, Stop> {
    adviser.observe(view);
    let table = format!("\n{}", game.render(view, names));
    let prompt = format!("{} ", style(format!("{} >", game.prompt(view))).bold());
    terminal.say(&table);
    loop {
        let Some(typed) = terminal.ask(&prompt)? else {
            terminal.say(refusal("that is not UTF-8 text"));
            continue;
        };
        // Moves come first, in case a game has one that looks like a short command.
        terminal.say(match (game.parse_move(view, &typed), typed.as_str()) {
            (_, "") => format!("Type a move. {COMMANDS}"),
            (Ok(action), _) => return Ok(action),
            (_, "quit" | "exit" | "q") => return Err(Stop::Left),
            (_, "help" | "rules" | "h" | "?") => {
                format!("\n{}\n{COMMANDS}", game.rules().trim_end())
            }
            (_, "hint") => adviser.hint(game),
            (_, "show" | "board" | "table") => table.clone(),
            (Err(reason), _) => refusal(&reason),
        });
    }
}

fn refusal(reason: &str) -> String {
    format!("{} {reason}", style("Try again:").red())
}
