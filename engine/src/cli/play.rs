//! `parlor play`.

use std::path::PathBuf;

use super::common::{MoveTime, job};
use crate::base::error::{Error, Result};
use crate::base::{rng::draw_seed, run_folder::RunFolder};
use crate::game::Seat;
use crate::play::{self, Setup};
use crate::protocol::BotSettings;
use crate::registry::{AnyGame, Registry};

const EXAMPLES: &str = "\
In the game, type help for the rules, hint for a suggestion, and quit to leave.

Examples:
  parlor play coyote:players=4
  parlor play alchemize easy --seat 1
  parlor play werewolf logic bayes --explain
  parlor play rps 'mine=exec:python3 bot.py' --seed 7";

/// Play a game yourself, against agents
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The game, as NAME[:key=value,...]
    game: String,
    /// Your opponents in seat order, repeated to fill the table [default: champion]
    #[arg(value_name = "AGENT")]
    agents: Vec<String>,
    /// Your seat, from 0 [default: 0, or in rps the seat that hears the announcements]
    #[arg(long, value_name = "N")]
    seat: Option<Seat>,
    /// Your name at the table
    #[arg(long, default_value = "Human")]
    name: String,
    /// Seed of the deal and of the agents' choices [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// After the game, show what each agent believed at each move
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    move_time: MoveTime,
    /// Folder for the transcript and game.json [default: a new folder in runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    let game = games.open(&args.game)?;
    job(None).run(|| args.play(games, &game))
}

impl Args {
    fn play(&self, games: &Registry, game: &AnyGame) -> Result<()> {
        let others = game.seats() - 1;
        let seat = self.seat.unwrap_or(game.inner.usual_seat());
        if seat > others {
            return Err(Error::usage(format!(
                "there is no seat {seat}: give one from 0 to {others}"
            )));
        }
        if self.agents.len() > others {
            return Err(Error::usage(format!(
                "{} agents are too many for {}: name at most {others}, as one seat is yours",
                self.agents.len(),
                game.spec()
            )));
        }
        let folder =
            RunFolder::locate(self.out.as_deref(), &format!("play-{}", game.name()), false);
        if folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
            let folder = folder.display();
            return Err(Error::usage(format!(
                "the folder {folder} is not empty: choose another --out"
            )));
        }
        let bots = BotSettings::logging_to(&folder).with_move_time(self.move_time.get());
        let named = self.agents.iter().map(|text| game.inner.agent(text, &bots));
        let named = named.collect::<Result<Vec<_>>>()?;
        let adviser = game.agent("champion")?;
        let lineup = if named.is_empty() { std::slice::from_ref(&adviser) } else { &named };
        let folder = RunFolder::create(&folder)?;
        let has_bots = self.agents.iter().any(|agent| games.is_external(agent));
        let setup = Setup {
            seed: self.seed.map_or_else(|| new_seed(has_bots), Ok)?,
            has_bots,
            seat,
            name: self.name.clone(),
            opponents: lineup.iter().cycle().take(others).cloned().collect(),
            adviser: adviser.clone(),
            explain: self.explain,
            folder: folder.path().to_owned(),
        };
        play::run(game, setup)
    }
}

/// A seed that is short enough to type again, unless a bot could try all that are so short.
fn new_seed(has_bots: bool) -> Result<u64> {
    draw_seed().map(|seed| if has_bots { seed } else { seed % 1_000_000_000 })
}
