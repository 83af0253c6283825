//! The referee's conversation with one running bot.

use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use super::BotSettings;
use super::clock::Clock;
use super::fault::{Fault, excerpt};
use super::messages::{Reply, Request};
use super::pipes::Pipes;
use super::process::Process;
use super::stderr::{Drain, Log};
use crate::base::error::{Error, Result};
use crate::base::job;

/// What a bot gets to exit by itself once its stdin is closed.
pub(super) const EXIT_TIME: Duration = Duration::from_secs(1);
/// The most that a bot may write between two answers.
const STDOUT_LIMIT: usize = 1 << 20;
const STDERR_LIMIT: usize = 32 << 20;

/// A bot's command, split into words.
pub(super) struct CommandLine {
    program: String,
    arguments: Vec<String>,
}

impl CommandLine {
    pub fn parse(text: &str) -> Result<Self> {
        let mut words = shell_words::split(text)
            .map_err(|cause| Error::usage(format!("cannot split the command `{text}`: {cause}")))?
            .into_iter();
        let program = words.next().ok_or_else(|| {
            Error::usage("the agent 'exec' needs a command, as in 'exec:python3 bot.py'")
        })?;
        Ok(Self { program, arguments: words.collect() })
    }
}

/// After any [`Fault`], the only thing left to do with a connection is to [`Connection::kill`] it.
pub(super) struct Connection {
    process: Process,
    pipes: Pipes,
    stderr: Drain,
    move_time: Duration,
    /// What is left of the start time, until the first move.
    grace: Duration,
    last_id: u64,
    outgoing: Vec<u8>,
    incoming: Vec<u8>,
    /// Adds a field that no bot knows to each message, to check that it is ignored.
    pub adds_unknown_field: bool,
}

impl Connection {
    pub fn open(
        command: &CommandLine,
        settings: &BotSettings,
        log: Option<Arc<Log>>,
    ) -> Result<Self, Fault> {
        let cannot_start = |cause| Fault::cannot_start(&command.program, &cause);
        let (process, pipes, stderr) =
            Process::spawn(&command.program, &command.arguments).map_err(cannot_start)?;
        let stderr = Drain::start(stderr, log).map_err(cannot_start)?;
        Ok(Self {
            process,
            pipes,
            stderr,
            move_time: settings.move_time,
            grace: settings.start_time,
            last_id: 0,
            outgoing: Vec::new(),
            incoming: Vec::new(),
            adds_unknown_field: false,
        })
    }

    /// Says `hello`, and waits for `ready`.
    pub fn greet(&mut self, hello: &Request) -> Result<(), Fault> {
        let clock = Clock::start(self.move_time + self.grace);
        self.send(hello, &clock)?;
        self.receive("ready", &clock, |reply| match reply {
            Reply::Typed(kind) if kind == "ready" => Some(Ok(())),
            Reply::Move { action, .. } => Some(Err(Fault::Garbage {
                problem: "a move in place of ready",
                line: excerpt(action, 40),
            })),
            _ => None,
        })?;
        self.grace = self.grace.saturating_sub(clock.began.elapsed());
        Ok(())
    }

    /// Sends a message that needs no answer.
    pub fn tell(&mut self, request: &Request) -> Result<(), Fault> {
        self.send(request, &Clock::start(self.move_time))
    }

    /// Asks for a move, and returns its index in `legal`.
    pub fn ask(&mut self, view: &Value, legal: &[&str]) -> Result<usize, Fault> {
        self.last_id += 1;
        let asked = self.last_id;
        let clock =
            Clock { grace: std::mem::take(&mut self.grace), ..Clock::start(self.move_time) };
        self.send(&Request::Act { id: asked, view, legal }, &clock)?;
        self.receive("answer", &clock, |reply| match reply {
            Reply::Move { id, .. } if id.as_f64() != Some(asked as f64) => Some(Err(wrong_id(id))),
            Reply::Move { action, .. } => {
                let index = legal.iter().position(|name| name == action);
                let quoted = || excerpt(&Value::from(action.as_str()).to_string(), 40);
                Some(index.ok_or_else(|| Fault::Illegal(quoted())))
            }
            _ => None,
        })
    }

    /// Closes the bot's stdin, and returns how the bot ended, if it did so in time.
    pub fn hang_up(&mut self) -> Option<ExitStatus> {
        self.pipes.close_input();
        self.process.exit_within(EXIT_TIME)
    }

    /// Ends the bot and its children, and returns the last lines of its stderr.
    pub fn kill(self) -> Vec<String> {
        drop(self.process);
        self.stderr.finish()
    }

    /// The latest message to the bot.
    pub fn last_sent(&self) -> String {
        String::from_utf8_lossy(&self.outgoing).into_owned()
    }

    fn send(&mut self, request: &Request, clock: &Clock) -> Result<(), Fault> {
        request.write(&mut self.outgoing);
        if self.adds_unknown_field {
            self.outgoing.splice(1..1, *br#""x-unknown":[],"#);
        }
        let mut sent = 0;
        // A closed pipe is left for `receive` to explain: a bot's last output may tell more, and
        // whether this write notices the death is a race.
        while let Ok(count) = self.pipes.write(&self.outgoing[sent..], clock.next_wait()) {
            sent += count;
            if sent == self.outgoing.len() || self.process.exit_within(Duration::ZERO).is_some() {
                break;
            }
            if job::cancelled() {
                return Err(Fault::Interrupted);
            } else if clock.has_run_out() {
                return Err(Fault::NotReading(clock.limit));
            }
        }
        Ok(())
    }

    /// Reads replies until `judge` has a verdict on one.
    fn receive<T>(
        &mut self,
        awaited: &'static str,
        clock: &Clock,
        judge: impl Fn(&Reply) -> Option<Result<T, Fault>>,
    ) -> Result<T, Fault> {
        let (mut taken, mut searched, mut ignored) = (0, 0, None);
        // Both are noted before a last read, so that an answer which is already there counts.
        let (mut late, mut exit) = (false, None);
        loop {
            if self.stderr.count() > STDERR_LIMIT {
                return Err(Fault::Flooded { stream: "stderr", limit: STDERR_LIMIT });
            }
            while let Some(offset) = self.incoming[searched..].iter().position(|&b| b == b'\n') {
                searched += offset + 1;
                let reply = Reply::parse(&self.incoming[taken..searched])?;
                taken = searched;
                if let Some(verdict) = judge(&reply) {
                    self.incoming.drain(..taken);
                    self.stderr.reset_count();
                    return verdict;
                }
                if let Reply::Typed(kind) = reply {
                    ignored = Some(kind);
                }
            }
            searched = self.incoming.len();
            if searched > STDOUT_LIMIT {
                return Err(Fault::Flooded { stream: "stdout", limit: STDOUT_LIMIT });
            } else if let Some(status) = exit {
                return Err(ended(status));
            } else if job::cancelled() {
                return Err(Fault::Interrupted);
            } else if late {
                let clue = match ignored {
                    _ if taken < searched => " (its last line has no newline)".to_owned(),
                    Some(kind) => format!(" (ignored a message of type '{}')", excerpt(&kind, 20)),
                    None => String::new(),
                };
                return Err(Fault::Timeout { awaited, limit: clock.limit, clue });
            }
            late = clock.has_run_out();
            let mut read = self.pipes.read(&mut self.incoming, clock.next_wait());
            if let Ok(0) = read {
                exit = self.process.exit_within(Duration::ZERO);
                read = self.pipes.read(&mut self.incoming, Duration::ZERO);
            }
            if read.is_err() {
                return Err(self.process.exit_within(EXIT_TIME).map_or(Fault::ClosedStdout, ended));
            }
        }
    }
}

fn ended(status: ExitStatus) -> Fault {
    match status.code() {
        Some(0) => Fault::Exited,
        Some(code) => Fault::Crashed(format!("exit status {code}")),
        None => Fault::Crashed(status.to_string()),
    }
}

/// Ids count a process's moves, which depends on the number of threads, so no reason holds one.
fn wrong_id(id: &Value) -> Fault {
    Fault::WrongId(match id {
        Value::Null => "the answer has none",
        Value::Number(_) => "the answer is not for the latest act",
        _ => "it is not a number",
    })
}
