//! The agent `exec:COMMAND`.

use std::sync::Arc;

use super::BotSettings;
use super::connection::{CommandLine, Connection};
use super::fault::Fault;
use super::messages::Request;
use super::stderr::Log;
use crate::agent::{Agent, AgentKind, Factory, Forfeit};
use crate::base::error::{Error, Result};
use crate::base::{
    job::{self, Job},
    options::Declared,
    rng::Rng,
    spec::Spec,
};
use crate::game::{Action, Game, Seat, Wire};

/// The agent `exec:COMMAND`. Starts the bot once, and fails if it cannot say `ready`.
pub(crate) fn external<G: Game>(
    game: &G,
    wire: &Wire<G>,
    options: &[Declared],
    spec: &Spec,
    settings: &BotSettings,
) -> Result<Factory<G>> {
    let label = settings.label.as_deref().unwrap_or(spec.label);
    let mut launcher = Launcher {
        command: CommandLine::parse(spec.argument)?,
        hello: Request::hello(game.name(), options),
        settings: settings.clone(),
        log: None,
    };
    dismiss(launcher.launch().map_err(|end| refusal(label, &end))?);
    launcher.log = settings.log_folder.as_ref().map(|folder| Arc::new(Log::new(folder, label)));
    let (launcher, to_json) = (Arc::new(launcher), wire.to_json);
    Ok(Arc::new(move || {
        Box::new(External {
            launcher: Arc::clone(&launcher),
            to_json,
            running: None,
            names: Vec::new(),
        })
    }))
}

/// A fault, and the last lines of the stderr of the process that it ended.
struct End {
    fault: Fault,
    tail: Vec<String>,
}

fn refusal(label: &str, End { fault, tail }: &End) -> Error {
    if let Some(error) = fault.stops_run().filter(|_| !matches!(fault, Fault::CannotStart { .. })) {
        return error;
    }
    let last_words = match &tail[tail.len().saturating_sub(3)..] {
        [] => String::new(),
        lines => format!("; its stderr ends: {}", lines.join(" | ")),
    };
    let label = label.replace(char::is_control, " ");
    Error::usage(format!(
        "the bot '{label}' did not get ready: {fault}{last_words}; {}",
        fault.advice()
    ))
}

/// How to start a bot, as often as it takes.
struct Launcher {
    command: CommandLine,
    hello: Request<'static>,
    settings: BotSettings,
    log: Option<Arc<Log>>,
}

impl Launcher {
    /// A bot that is ready.
    fn launch(&self) -> Result<Connection, End> {
        let mut bot = Connection::open(&self.command, &self.settings, self.log.clone())
            .map_err(|fault| End { fault, tail: Vec::new() })?;
        match bot.greet(&self.hello) {
            Ok(()) => Ok(bot),
            Err(fault) => Err(end(bot, fault)),
        }
    }

    /// What is not the bot's fault stops the job, which then records nothing of this game.
    fn forfeit(&self, End { fault, tail }: &End) -> Forfeit {
        if let Some(error) = fault.stops_run() {
            if !job::cancelled() {
                Job::current().fail(error);
            }
            return Forfeit::new(fault.to_string());
        }
        let reason = match (fault, tail.last()) {
            (Fault::Crashed(_), Some(last_words)) => format!("{fault}: {last_words}"),
            _ => fault.to_string(),
        };
        if let Some(log) = &self.log {
            log.forfeit(&reason, tail);
        }
        Forfeit::new(reason)
    }
}

/// A seat played by another program, which starts with the first game and again after a forfeit.
struct External<G: Game> {
    to_json: fn(&G, &G::View) -> serde_json::Value,
    launcher: Arc<Launcher>,
    running: Option<Connection>,
    /// The name of each action met so far, by its number.
    names: Vec<String>,
}

impl<G: Game> External<G> {
    /// Ends the process after a fault, since it may be in any state.
    fn settle<T>(&mut self, outcome: Result<T, Fault>) -> Result<T, Forfeit> {
        outcome.map_err(|fault| {
            let bot = self.running.take().expect("only a running bot has a fault");
            self.launcher.forfeit(&end(bot, fault))
        })
    }
}

impl<G: Game> Agent<G> for External<G> {
    fn kind(&self) -> AgentKind {
        AgentKind::External
    }

    fn start(&mut self, seat: Seat, seed: u64) -> Result<(), Forfeit> {
        let launcher = &self.launcher;
        let bot = match self.running.take() {
            Some(bot) => bot,
            None => launcher.launch().map_err(|end| launcher.forfeit(&end))?,
        };
        let outcome = self.running.insert(bot).tell(&Request::start(seat, seed));
        self.settle(outcome)
    }

    fn act(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        _: &mut Rng,
    ) -> Result<Action, Forfeit> {
        let bot = self.running.as_mut().ok_or_else(|| Forfeit::new("no game was started"))?;
        for &action in legal {
            let index = usize::from(action);
            self.names.resize(self.names.len().max(index + 1), String::new());
            if self.names[index].is_empty() {
                self.names[index] = game.action_name(action);
            }
        }
        let names: Vec<&str> = legal.iter().map(|&a| self.names[usize::from(a)].as_str()).collect();
        let outcome = bot.ask(&(self.to_json)(game, view), &names);
        self.settle(outcome).map(|index| legal[index])
    }

    fn end(&mut self, payoffs: &[f64]) {
        // The game is decided, so a bot that has stopped reading is only restarted.
        if let Some(bot) = self.running.take_if(|bot| bot.tell(&Request::end(payoffs)).is_err()) {
            bot.kill();
        }
    }
}

impl<G: Game> Drop for External<G> {
    fn drop(&mut self) {
        if let Some(bot) = self.running.take() {
            dismiss(bot);
        }
    }
}

fn end(mut bot: Connection, mut fault: Fault) -> End {
    // Ctrl-C can hit a new process in the instant before it leaves our process group.
    if job::cancelled() {
        fault = Fault::Interrupted;
        bot.hang_up();
    }
    End { fault, tail: bot.kill() }
}

/// Gives a bot the time to exit by itself, and to save what it learned.
fn dismiss(mut bot: Connection) {
    bot.hang_up();
    bot.kill();
}
