//! The person's turn. It shows only the person's view.

use console::style;

use super::{Stop, terminal::Terminal};
use crate::game::{Action, Seat};
use crate::ops::hints::{Adviser, Hint};
use crate::ops::record::GameRecord;
use crate::registry::{AnyGame, AnyMatch};

pub(super) const COMMANDS: &str =
    "Type help for the rules, hint for a suggestion, show to look again, or quit.";

/// Shows the table, and asks until the person types a legal move or leaves.
pub(super) fn choose(
    game: &AnyGame,
    current: &AnyMatch,
    seat: Seat,
    played: &GameRecord,
    adviser: &mut Adviser,
    terminal: &Terminal,
) -> Result<Action, Stop> {
    let table = format!("\n{}", current.render(seat, &played.names()));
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
            (_, "hint") => hint(game, played, adviser),
            (_, "show" | "board" | "table") => table.clone(),
            (Err(reason), _) => refusal(&reason.to_string()),
        });
    }
}

/// The adviser's move, with its reasons if it can give them.
fn hint(game: &AnyGame, played: &GameRecord, adviser: &mut Adviser) -> String {
    let suggestion = match adviser.hint(game, played) {
        Ok(Hint::Values(analysis)) => Some(format!("{}\n{analysis}", analysis.recommended)),
        Ok(Hint::Move(name)) => Some(name),
        Err(_) => None,
    };
    match suggestion {
        Some(text) => format!("Hint: {} would play {text}", adviser.label),
        None => format!("{} has no hint here.", adviser.label),
    }
}

fn refusal(reason: &str) -> String {
    format!("{} {reason}", style("Try again:").red())
}
