//! `parlor serve`.

use super::common::print;
use super::{console, signals};
use crate::base::error::Result;
use crate::registry::Registry;
use crate::serve::{Server, Settings};

/// Play in a browser, with friends and a coach, and look through your runs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  parlor serve
  parlor serve skull.py          # also offer your own game
  parlor serve --host 0.0.0.0    # friends on your network can join by a link")]
pub(super) struct Args {
    /// More games to offer, such as skull.py:players=5 or openspiel:hex
    #[arg(value_name = "GAME")]
    named: Vec<String>,
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8642)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets in other devices on your network
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// Repeat the same deals, table after table, as for a lesson [default: unpredictable]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many slow agents may think at once, and as many quick ones [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    let Args { named, port, host, seed, threads } = args;
    let settings = Settings { host, port, seed, threads: threads.map(usize::from) };
    let server = Server::bind(&games.offering(&named)?, &settings)?;
    // Every move is on disk before it is acknowledged, so there is nothing to save.
    signals::exit_on_signal();
    print(server.url())?;
    console::note(if server.is_shared() {
        "Open that address, and keep it to yourself: it makes you the host. Each friend gets a \
         link to their own seat. Ctrl-C stops the server."
    } else {
        "Open that address in a browser: it makes you the host. Ctrl-C stops the server, and games \
         in play are kept."
    });
    server.run()
}
