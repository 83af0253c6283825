//! `parlor list`.

use console::style;
use serde::Serialize;
use serde_json::{Value, json};

use super::common::print;
use super::play::default_opponent;
use crate::agent::AgentKind;
use crate::base::error::Result;
use crate::base::options::{Declared, Options, spelled_out};
use crate::registry::{self, GAMES, Hosted, Opened, Visitor};

const EXAMPLES: &str = "\
Examples:
  parlor list
  parlor list alchemize
  parlor list coyote:players=10 --json";

const MODEL: (&str, &str) = ("model:PATH", "a file from `parlor train` or `parlor solve`");
const EXEC: (&str, &str) = ("exec:COMMAND", "your own program, speaking the bot protocol");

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

#[derive(Serialize)]
struct GameEntry {
    #[serde(flatten)]
    game: Entry,
    seats: usize,
    agents: Vec<Entry>,
    field: &'static [&'static str],
    opponent: String,
}

/// A game or an agent.
#[derive(Serialize)]
struct Entry {
    name: &'static str,
    summary: &'static str,
    /// The name with every option spelled out.
    spec: String,
    options: Vec<OptionEntry>,
    /// Why an agent cannot play with the game's options.
    #[serde(skip_serializing_if = "Option::is_none")]
    unavailable: Option<String>,
}

#[derive(Serialize)]
struct OptionEntry {
    key: &'static str,
    value: Value,
    default: Value,
    help: String,
}

pub(super) fn run(args: Args) -> Result<()> {
    let names = args.game.as_deref().map_or(GAMES.to_vec(), |game| vec![game]);
    let games = names.into_iter().map(|name| registry::dispatch(name, Describe));
    let games = games.collect::<Result<Vec<_>>>()?;
    print(match (args.json, &args.game) {
        (true, _) => format!("{:#}", json!({"games": games})),
        (false, Some(_)) => in_full(&games[0]),
        (false, None) => overview(&games),
    })
}

struct Describe;

impl Visitor for Describe {
    type Output = GameEntry;

    fn visit<G: Hosted>(self, opened: Opened<G>) -> Result<GameEntry> {
        let (_, defaults) = Options::build("", G::from_options)?;
        let agent = |kind: &AgentKind<G>| {
            // The agent's refusal is kept as a value, so that the options that it read survive.
            let (refusal, options) =
                Options::build("", |options| Ok((kind.build)(&opened.game, options).err()))?;
            let entry = Entry::new(kind.name, kind.summary, &options, &options);
            Ok(Entry { unavailable: refusal.map(|error| error.to_string()), ..entry })
        };
        let mut agents = opened.catalog.kinds().map(agent).collect::<Result<Vec<_>>>()?;
        agents.extend([MODEL, EXEC].map(|(name, summary)| Entry::new(name, summary, &[], &[])));
        Ok(GameEntry {
            game: Entry::new(G::NAME, G::SUMMARY, &opened.options, &defaults),
            seats: opened.game.seats(),
            agents,
            field: opened.catalog.field,
            opponent: default_opponent(&opened)?.label,
        })
    }
}

impl Entry {
    fn new(
        name: &'static str,
        summary: &'static str,
        options: &[Declared],
        defaults: &[Declared],
    ) -> Self {
        let describe = |option: &Declared| OptionEntry {
            key: option.key,
            value: option.json(),
            default: defaults.iter().find(|it| it.key == option.key).unwrap_or(option).json(),
            help: option.help.clone(),
        };
        let spec = spelled_out(name, options);
        Self {
            name,
            summary,
            spec,
            options: options.iter().map(describe).collect(),
            unavailable: None,
        }
    }

    /// A row of two cells for each option.
    fn option_rows(&self, indent: &str) -> Vec<(String, String)> {
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let row = |OptionEntry { key, value, default, help }: &OptionEntry| {
            let changed = (value != default).then(|| format!(" [default: {}]", plain(default)));
            (format!("{indent}{key}={}", plain(value)), help.clone() + &changed.unwrap_or_default())
        };
        self.options.iter().map(row).collect()
    }
}

fn overview(games: &[GameEntry]) -> String {
    let mut text = String::new();
    for GameEntry { game, agents, .. } in games {
        text += &format!("{}\n  {}\n", style(&game.spec).bold(), game.summary);
        let named = agents.iter().filter(|agent| ![MODEL.0, EXEC.0].contains(&agent.name));
        text += &wrapped("  agents:", named.map(|agent| agent.spec.as_str()), "  ");
        text += "\n\n";
    }
    text + &format!(
        "Every game also takes {} and {}, and LABEL=AGENT names an agent.\n\
         `parlor list GAME` explains a game's options and agents.",
        MODEL.0, EXEC.0
    )
}

fn in_full(entry: &GameEntry) -> String {
    let GameEntry { game, seats, agents, field, opponent } = entry;
    let mut sections =
        vec![format!("{}: {} ({seats} seats)", style(game.name).bold(), game.summary)];
    if !game.options.is_empty() {
        sections.push(table("Options", &game.option_rows("")));
    }
    let mut rows = Vec::new();
    for agent in agents {
        rows.push((agent.name.to_owned(), agent.summary.to_owned()));
        rows.extend(
            agent.unavailable.iter().map(|why| (String::new(), format!("cannot play: {why}"))),
        );
        rows.extend(agent.option_rows("  "));
    }
    sections.push(table("Agents", &rows));
    let field = wrapped("Usual tournament field:", field.iter().copied(), " ");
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
