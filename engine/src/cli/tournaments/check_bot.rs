//! `parlor check-bot`.

use ::console::{style, truncate_str};
use serde_json::json;

use crate::base::error::{Error, Result};
use crate::base::job::Job;
use crate::base::spec::Spec;
use crate::cli::common::BotTimes;
use crate::cli::common::print;
use crate::cli::{console, signals};
use crate::protocol::{BotSettings, Finding, Status};
use crate::registry::Registry;

const EXAMPLES: &str = "\
Examples:
  parlor check-bot coyote 'python3 examples/starter_bot.py'
  parlor check-bot rps:announcer=both 'exec:./my-bot --fast' --move-time 0.5";

/// Check a bot against the protocol, and say what to mend
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The game, as NAME[:key=value,...]
    game: String,
    /// The bot's command in quotes, with or without exec: before it
    command: String,
    /// Games to play against random, taking each seat in turn
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// Seed of all random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    times: BotTimes,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    signals::exit_on_signal();
    let game = games.open(&args.game)?;
    let command = match Spec::labelled(&args.command) {
        Ok(spec) if spec.name == "exec" => spec.argument,
        _ => &args.command,
    };
    let bots = BotSettings::timed(args.times.move_time, args.times.start_time)?;
    let check = || game.inner.check_bot(command, &bots, args.games, args.seed);
    let findings = Job::new().observer(console::observer()).enter(check)?;
    let failed = findings.iter().find(|finding| finding.verdict == Status::Failed);
    if args.json {
        print(format!("{:#}", json!({"passed": failed.is_none(), "checks": findings})))?;
    } else {
        findings.iter().try_for_each(|finding| print(describe(finding)))?;
    }
    match failed {
        Some(finding) => Err(Error::failure(format!(
            "the bot breaks the protocol: {}",
            finding.detail.as_deref().unwrap_or(finding.check)
        ))),
        None if args.json => Ok(()),
        None => print("The bot follows the protocol."),
    }
}

fn describe(finding: &Finding) -> String {
    let verdict = match finding.verdict {
        Status::Passed => style("ok     ").green(),
        Status::Warning => style("warning").yellow(),
        Status::Failed => style("FAILED ").red().bold(),
    };
    let mut lines = vec![format!("{verdict} {}", finding.check)];
    lines.extend(finding.detail.clone());
    let message = finding.last_message.as_ref().map(|message| truncate_str(message, 400, "..."));
    lines.extend(message.map(|message| format!("we sent: {message}")));
    let tail = &finding.stderr[finding.stderr.len().saturating_sub(10)..];
    lines.extend(tail.iter().map(|line| format!("stderr:  {line}")));
    lines.extend(finding.advice.map(|advice| format!("to mend: {advice}")));
    lines.join("\n          ")
}
