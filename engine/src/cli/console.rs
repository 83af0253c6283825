//! A job's progress, notes and warnings, on stderr.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::base::job::{self, Event, Progress};
use crate::base::sync::lock;

/// Off a terminal, a task says how long it will take once it has run for this long, if it has
/// more than twice that to go. It says so again whenever its time has doubled.
const FIRST_ESTIMATE: Duration = Duration::from_secs(2);
const LONGEST_SILENCE: Duration = Duration::from_secs(300);

/// Writes a line to stderr. Unlike `eprintln!`, it survives a closed pipe.
pub(crate) fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// How to ask the user, if they are at a terminal.
pub(super) fn prompt() -> Option<fn(&str) -> bool> {
    (io::stdin().is_terminal() && io::stderr().is_terminal()).then_some(confirm)
}

fn confirm(question: &str) -> bool {
    let _ = write!(io::stderr(), "{question} [y/N] ");
    // On a thread of its own, since Ctrl-C does not end a read.
    let (sender, answer) = mpsc::channel();
    std::thread::spawn(move || sender.send(io::stdin().lines().next()));
    loop {
        match answer.recv_timeout(Duration::from_millis(50)) {
            Ok(Some(Ok(line))) => return matches!(&*line.trim().to_lowercase(), "y" | "yes"),
            Err(RecvTimeoutError::Timeout) if !job::cancelled() => {}
            _ => return false,
        }
    }
}

/// The observer of a command's job.
pub(crate) fn observer() -> impl Fn(Event) + Send + Sync {
    let console =
        Mutex::new(Console { is_terminal: io::stderr().is_terminal(), tasks: Vec::new() });
    move |event| lock(&console).show(event)
}

struct Console {
    is_terminal: bool,
    /// The tasks in progress, outermost first. Only that one is shown.
    tasks: Vec<Task>,
}

struct Task {
    name: &'static str,
    bar: ProgressBar,
    next_estimate: Duration,
}

impl Console {
    fn show(&mut self, event: Event) {
        match event {
            Event::Progress(progress) => self.show_progress(progress),
            Event::Finished(progress) => {
                let ended = self.tasks.extract_if(.., |task| task.name == progress.task);
                ended.for_each(|task| task.bar.finish_and_clear());
            }
            Event::Note(text) => self.say(text),
            Event::Warning(text) => self.say(&format!("warning: {text}")),
        }
    }

    fn say(&self, text: &str) {
        match self.tasks.first() {
            Some(task) => task.bar.suspend(|| note(text)),
            None => note(text),
        }
    }

    fn show_progress(&mut self, progress: &Progress) {
        if self.tasks.iter().all(|task| task.name != progress.task) {
            let bar = if self.tasks.is_empty() { new_bar(progress) } else { ProgressBar::hidden() };
            self.tasks.push(Task { name: progress.task, bar, next_estimate: FIRST_ESTIMATE });
        }
        let (Progress { task, done, total, detail, elapsed, .. }, shown) =
            (progress, &mut self.tasks[0]);
        let Some(remaining) = progress.remaining.filter(|_| shown.name == *task) else { return };
        let left = format!("about {} left", HumanDuration(remaining));
        let status = if detail.is_empty() { left } else { format!("{left}; {detail}") };
        if self.is_terminal {
            shown.bar.set_position(*done);
            shown.bar.set_message(status);
        } else if *elapsed >= shown.next_estimate && remaining > 2 * FIRST_ESTIMATE {
            shown.next_estimate = *elapsed + LONGEST_SILENCE.min(*elapsed);
            note(format!("{task}: {:.0}% done, {status}", 100.0 * *done as f64 / *total as f64));
        }
    }
}

fn new_bar(progress: &Progress) -> ProgressBar {
    let template = "{prefix} [{bar:24}] {percent:>3}% {wide_msg}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(progress.total)
        .with_style(style.progress_chars("=> "))
        .with_prefix(progress.task)
        .with_position(progress.done)
}
