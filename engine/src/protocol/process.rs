//! A child process that cannot outlive us, nor can its own children.

use std::io;
use std::process::{Child, ChildStderr, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::pipes::Pipes;

/// Dropping it kills the child and what the child started.
pub(super) struct Process {
    child: Child,
    #[cfg(unix)]
    watchdog: Option<watchdog::Watchdog>,
}

impl Process {
    pub fn spawn(program: &str, arguments: &[String]) -> io::Result<(Self, Pipes, ChildStderr)> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = Self::apart(&mut command)?;
        let Child { stdin, stdout, stderr, .. } = &mut process.child;
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (stdin.take(), stdout.take(), stderr.take())
        else {
            unreachable!("all three are piped");
        };
        Ok((process, Pipes::new(stdin, stdout)?, stderr))
    }

    /// Starts `command` in a process group of its own, which a terminal's Ctrl-C does not reach.
    #[cfg(unix)]
    fn apart(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        // On a system with no shell, `kill` still ends the group.
        let mut watchdog = match watchdog::Watchdog::over(command) {
            Err(cause) if super::fault::is_shortage(&cause) => return Err(cause),
            started => started.ok(),
        };
        let child = command.process_group(0).spawn()?;
        if let Some(watchdog) = &mut watchdog {
            watchdog.watch(child.id());
        }
        Ok(Self { child, watchdog })
    }

    #[cfg(not(unix))]
    fn apart(command: &mut Command) -> io::Result<Self> {
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(
                command,
                CREATE_NEW_PROCESS_GROUP,
            );
        }
        Ok(Self { child: command.spawn()? })
    }

    /// How the child ended, if it does so within `wait`.
    pub fn exit_within(&mut self, wait: Duration) -> Option<ExitStatus> {
        let began = Instant::now();
        loop {
            let status = self.child.try_wait().ok().flatten();
            if status.is_some() || began.elapsed() >= wait {
                return status;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            self.watchdog = None;
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(unix)]
mod watchdog {
    use std::io::{self, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};
    use std::sync::atomic::{AtomicU64, Ordering};
    use std::time::UNIX_EPOCH;

    /// Waits for a second line or the end of its stdin, and kills the group that it was told of. Descendants that
    /// left the group still inherit the mark `$1` in their environment, by which Linux finds them.
    const SCRIPT: &str = r#"trap '' HUP INT QUIT TERM
read -r group; read -r _
[ -n "$group" ] && kill -s KILL -- "-$group"
for marked in $(grep -lsF "$1=" /proc/[0-9]*/environ); do
  marked=${marked#/proc/}; kill -s KILL "${marked%/environ}"
done"#;

    /// A shell that cleans up when its pipe from us closes, as it does even if we are killed.
    pub struct Watchdog(Child);

    impl Watchdog {
        /// Starts a watchdog, and marks `command` for it.
        pub fn over(command: &mut Command) -> io::Result<Self> {
            static STARTED: AtomicU64 = AtomicU64::new(0);
            let mark = format!(
                "PARLOR_BOT_{}_{}_{}",
                std::process::id(),
                UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos(),
                STARTED.fetch_add(1, Ordering::Relaxed)
            );
            command.env(&mark, "1");
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", SCRIPT, "parlor-watchdog", &mark]).process_group(0);
            shell.env_clear().env("PATH", "/usr/bin:/bin");
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            shell.spawn().map(Self)
        }

        pub fn watch(&mut self, group: u32) {
            if let Some(input) = &mut self.0.stdin {
                let _ = input.write_all(format!("{group}\n").as_bytes());
            }
        }
    }

    impl Drop for Watchdog {
        fn drop(&mut self) {
            // A forked child may hold the pipe open, so that closing it would tell nothing.
            if let Some(input) = &mut self.0.stdin {
                let _ = input.write_all(b"\n\n");
            }
            let _ = self.0.wait();
        }
    }
}
