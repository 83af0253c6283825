//! External bots, `parlor bot` and `parlor check-bot`.

mod changes;
#[cfg(unix)]
mod check;
#[cfg(unix)]
mod consent;
#[cfg(unix)]
mod forfeits;
#[cfg(target_os = "linux")]
mod host;
#[cfg(target_os = "linux")]
mod processes;
mod secrets;
mod serve;
#[cfg(unix)]
mod times;

use std::io::Write;
use std::process::{Output, Stdio};
use std::time::Duration;

use crate::support::Sandbox;

/// A sandbox with `unruly.sh` in it.
pub fn with_unruly_bot() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("unruly.sh", include_str!("unruly.sh"));
    sandbox
}

/// Runs a command with `input` on its stdin.
pub fn run_with_input(sandbox: &Sandbox, line: &str, input: impl AsRef<[u8]>) -> Output {
    let mut command = sandbox.command(line);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The command may end before it has read everything.
    std::thread::spawn(move || stdin.write_all(&input));
    child.wait_with_output().unwrap()
}

pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if condition() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("gave up waiting until {what}");
}

/// The name of every game.
pub fn games(sandbox: &Sandbox) -> Vec<String> {
    let list = sandbox.json("list");
    let games = list["games"].as_array().unwrap().iter();
    games.map(|game| game["name"].as_str().unwrap().to_owned()).collect()
}
