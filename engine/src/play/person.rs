//! The person's turn. It shows only the person's view.

use console::style;

use super::Stop;
use super::{adviser::Adviser, terminal::Terminal};
use crate::game::{Action, Seat};
use crate::registry::{AnyGame, AnyMatch};

pub(super) const COMMANDS: &str =
    "Type help for the rules, hint for a suggestion, show to look again, or quit.";

/// Shows the table, and asks until the person types a legal move or leaves.
pub(super) fn choose(
    game: &AnyGame,
    current: &AnyMatch,
    seat: Seat,
    names: &[String],
    adviser: &mut Adviser,
    terminal: &Terminal,
) -> Result<Action, Stop> {
    current.position().into_iter().for_each(|position| adviser.observe(position));
    let table = format!("\n{}", current.render(seat, names));
    let prompt =
        format!("{} ", style(format!("{} >", current.prompt().unwrap_or_default())).bold());
    terminal.say(&table);
    loop {
        let Some(typed) = terminal.ask(&prompt)? else {
            terminal.say(refusal("that is not UTF-8 text"));
            continue;
        };
        // Moves come first, in case a game has one that looks like a short command.
        terminal.say(match (current.parse_move(&typed), typed.as_str()) {
            (_, "") => format!("Type a move. {COMMANDS}"),
            (Ok(action), _) => return Ok(action),
            (_, "quit" | "exit" | "q") => return Err(Stop::Left),
            (_, "help" | "rules" | "h" | "?") => {
                format!("\n{}\n{COMMANDS}", game.rules().trim_end())
            }
            (_, "hint") => adviser.hint(game),
            (_, "show" | "board" | "table") => table.clone(),
            (Err(reason), _) => refusal(&reason.to_string()),
        });
    }
}

fn refusal(reason: &str) -> String {
    format!("{} {reason}", style("Try again:").red())
}
