//! The agent `exec:COMMAND`.

use std::{sync::Arc, time::Duration};

use super::BotSettings;
use super::connection::{CommandLine, Connection};
use super::fault::Fault;
use super::messages::Request;
use super::stderr::Log;
use crate::agent::{Agent, Factory, Forfeit};
use crate::base::error::{Error, Result};
use crate::base::{job, options::Declared, rng::Rng, spec::Spec};
use crate::game::{Action, Game, Seat, Wire};

/// The agent `exec:COMMAND`. Starts the bot once, and fails if it cannot say `ready`.
pub(crate) fn external<G: Game>(
    game: &G,
    wire: &Wire<G>,
    options: &[Declared],
    spec: &Spec,
    settings: &BotSettings,
) -> Result<Factory<G>> {
    let mut recipe = Recipe {
        command: CommandLine::parse(spec.argument)?,
        hello: Request::hello(game.name(), options),
        move_time: settings.move_time,
        log: None,
    };
    dismiss(recipe.launch().map_err(|(fault, tail)| refusal(spec.label, &fault, &tail))?);
    recipe.log = settings.log_folder.as_ref().map(|folder| Arc::new(Log::new(folder, spec.label)));
    let (recipe, to_json) = (Arc::new(recipe), wire.to_json);
    Ok(Arc::new(move || {
        Box::new(External {
            recipe: Arc::clone(&recipe),
            to_json,
            running: None,
            names: Vec::new(),
        })
    }))
}

fn refusal(label: &str, fault: &Fault, tail: &[String]) -> Error {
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
struct Recipe {
    command: CommandLine,
    hello: Request<'static>,
    move_time: Duration,
    log: Option<Arc<Log>>,
}

impl Recipe {
    /// A bot that is ready, or else its fault and the last lines of its stderr.
    fn launch(&self) -> Result<Connection, (Fault, Vec<String>)> {
        let attempt = || {
            let mut bot = Connection::open(&self.command, self.move_time, self.log.clone())
                .map_err(|fault| (fault, Vec::new()))?;
            match bot.greet(&self.hello) {
                Ok(()) => Ok(bot),
                Err(fault) => Err((fault, bot.kill())),
            }
        };
        match attempt() {
            // Ctrl-C can hit a new process in the instant before it leaves our process group.
            Err((Fault::Crashed(_), _)) if job::cancelled() => attempt(),
            outcome => outcome,
        }
    }

    fn forfeit(&self, fault: &Fault, tail: &[String]) -> Forfeit {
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
    recipe: Arc<Recipe>,
    running: Option<Connection>,
    /// The name of each action met so far, by its number.
    names: Vec<String>,
}

impl<G: Game> External<G> {
    /// Ends the process after a fault, since it may be in any state.
    fn settle<T>(&mut self, outcome: Result<T, Fault>) -> Result<T, Forfeit> {
        outcome.map_err(|fault| {
            let tail = self.running.take().map(Connection::kill).unwrap_or_default();
            self.recipe.forfeit(&fault, &tail)
        })
    }
}

impl<G: Game> Agent<G> for External<G> {
    fn start(&mut self, seat: Seat, seed: u64) -> Result<(), Forfeit> {
        let recipe = &self.recipe;
        let bot = match self.running.take() {
            Some(bot) => bot,
            None => recipe.launch().map_err(|(fault, tail)| recipe.forfeit(&fault, &tail))?,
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

/// Gives a bot the time to exit by itself, and to save what it learned.
fn dismiss(mut bot: Connection) {
    bot.hang_up();
    bot.kill();
}
