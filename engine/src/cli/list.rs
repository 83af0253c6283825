//! `parlor list`.

use console::style;
use serde_json::{Value, json};

use super::common::print;
use crate::base::error::Result;
use crate::lobby::{AgentDescription, Description, OptionDescription};
use crate::registry::Registry;

const EXAMPLES: &str = "\
Examples:
  parlor list
  parlor list alchemize
  parlor list coyote:players=10 --json";

/// List the games and their agents, with options and defaults
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Describe this game in full
    game: Option<String>,
    /// Print everything as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    let names = args.game.as_deref().map_or(games.names(), |game| vec![game]);
    let games = names.into_iter().map(|name| games.open(name)?.describe());
    let games = games.collect::<Result<Vec<_>>>()?;
    print(match (args.json, &args.game) {
        (true, _) => format!("{:#}", json!({"games": games})),
        (false, Some(_)) => in_full(&games[0]),
        (false, None) => overview(&games),
    })
}

/// A row of two cells for each option.
fn option_rows(options: &[OptionDescription], indent: &str) -> Vec<(String, String)> {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let row = |OptionDescription { key, value, default, help }: &OptionDescription| {
        let changed = (value != default).then(|| format!(" [default: {}]", plain(default)));
        (format!("{indent}{key}={}", plain(value)), help.clone() + &changed.unwrap_or_default())
    };
    options.iter().map(row).collect()
}

fn overview(games: &[Description]) -> String {
    let mut text = String::new();
    for game in games {
        text += &format!("{}\n", style(&game.spec).bold());
        if !game.summary.is_empty() {
            text += &format!("  {}\n", game.summary);
        }
        let named = game.agents.iter().filter(|agent| !agent.name.contains(':'));
        text += &wrapped("  agents:", named.map(|agent| agent.spec.as_str()), "  ");
        text += "\n\n";
    }
    text + "Every game also takes model:PATH and exec:COMMAND, and LABEL=AGENT names an agent.\n\
            `parlor list GAME` explains a game's options and agents."
}

fn in_full(game: &Description) -> String {
    let Description { name, summary, options, seats, agents, field, opponent, .. } = game;
    let summary = if summary.is_empty() { String::new() } else { format!(": {summary}") };
    let mut sections = vec![format!("{}{summary} ({seats} seats)", style(name).bold())];
    if !options.is_empty() {
        sections.push(table("Options", &option_rows(options, "")));
    }
    let mut rows = Vec::new();
    for AgentDescription { name, summary, options, unavailable, .. } in agents {
        rows.push((name.clone(), summary.clone()));
        rows.extend(unavailable.iter().map(|why| (String::new(), format!("cannot play: {why}"))));
        rows.extend(option_rows(options, "  "));
    }
    sections.push(table("Agents", &rows));
    let field = wrapped("Usual tournament field:", field.iter().map(String::as_str), " ");
    sections.push(format!("{field}\nDefault opponent in `parlor play`: {opponent}"));
    sections.join("\n\n")
}

fn table(title: &str, rows: &[(String, String)]) -> String {
    let width = rows.iter().map(|row| row.0.len()).filter(|&width| width <= 30).max().unwrap_or(0);
    let lines =
        rows.iter().map(|(name, text)| wrapped(&format!("  {name:width$} "), text.split(' '), " "));
    format!("{}\n{}", style(title).bold(), lines.collect::<Vec<_>>().join("\n"))
}

/// `lead` and then `words`, each after a `gap`. On a terminal, lines break to fit and line up.
fn wrapped<'a>(lead: &str, words: impl Iterator<Item = &'a str>, gap: &str) -> String {
    let width = console::Term::stdout().size_checked().map_or(usize::MAX, |size| size.1.into());
    let (mut text, mut column) = (lead.to_owned(), lead.len());
    for word in words {
        if column > lead.len() && column + gap.len() + word.len() > width {
            text += &format!("\n{}", " ".repeat(lead.len()));
            column = lead.len();
        }
        text.extend([gap, word]);
        column += gap.len() + word.len();
    }
    text
}
