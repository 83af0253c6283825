//! `parlor advise`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::common::{job, print_summary};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::ops::advise::{self, Settings};
use crate::registry::Registry;

/// Parsed JSON takes up to 70 times the room of its text.
const MAX_VIEW_MEBIBYTES: u64 = 4;
const EXAMPLES: &str = "\
Examples:
  parlor advise coyote --cards \"5 x2 10\" --bids \"4 9 12\"
  parlor advise coyote --cards \"-5 20\" --bids 12 --lives \"1 3 2\" --discards \"10 10 15\"
  parlor advise leduc --view position.json --json";

/// Recommend a move, and say why and what each move is worth
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The game, as NAME[:key=value,...]
    game: String,
    /// The position, as the bot protocol's view in JSON; - reads it from stdin
    #[arg(long, value_name = "FILE")]
    view: Option<PathBuf>,
    /// The part `cards`: the others' cards, from the next player on
    #[arg(long, allow_hyphen_values = true)]
    cards: Option<String>,
    /// The part `bids`: this round's bids, in order [default: none, so you open]
    #[arg(long, allow_hyphen_values = true)]
    bids: Option<String>,
    /// The part `lives`: your lives, and then the others' in the order of --cards [default: all full]
    #[arg(long, allow_hyphen_values = true)]
    lives: Option<String>,
    /// The part `discards`: the cards shown since the last shuffle [default: none]
    #[arg(long, allow_hyphen_values = true)]
    discards: Option<String>,
    /// Any part of a typed position, in a game that reads those
    #[arg(long = "part", value_name = "NAME=TEXT", value_parser = part)]
    parts: Vec<(String, String)>,
    /// The adviser [default: champion]
    #[arg(long)]
    agent: Option<String>,
    /// Seed of the adviser's search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the advice as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    let Args { game, view, cards, bids, lives, discards, mut parts, agent, seed, json } = args;
    let flags = [("cards", cards), ("bids", bids), ("lives", lives), ("discards", discards)];
    parts.extend(flags.into_iter().filter_map(|(name, text)| Some((name.to_owned(), text?))));
    let view = view.as_deref().map(read_view).transpose()?;
    let settings =
        Settings { game, position: None, view, parts: parts.into_iter().collect(), agent, seed };
    let analysis = advise::run(games, &settings, &job(Some(1)))?;
    print_summary(json, analysis.to_json(), analysis)
}

fn part(text: &str) -> Result<(String, String), &'static str> {
    let (name, text) = text.split_once('=').ok_or("write NAME=TEXT")?;
    Ok((name.to_owned(), text.to_owned()))
}

fn read_view(path: &Path) -> Result<serde_json::Value> {
    let refuse = |cause: &dyn std::fmt::Display| {
        Error::usage(format!(
            "cannot read the view {}: {cause}; give one view, as JSON",
            path.display()
        ))
    };
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(|cause| refuse(&cause))?),
    };
    let (most, mut bytes) = (MAX_VIEW_MEBIBYTES << 20, Vec::new());
    source.take(most + 1).read_to_end(&mut bytes).map_err(|cause| refuse(&cause))?;
    if bytes.len() as u64 > most {
        return Err(refuse(&format!("it is larger than the limit of {MAX_VIEW_MEBIBYTES} MiB")));
    }
    let text = files::decode_text(&bytes).ok_or_else(|| refuse(&"it is not UTF-8 text"))?;
    serde_json::from_str(&text).map_err(|cause| {
        Error::usage(format!(
            "the view is not valid JSON ({cause}): give the view of an act message"
        ))
    })
}
