//! Forking the interpreter for a worker, and making sure that the worker ends.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::os::unix::net::UnixStream;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;
use std::{process, thread};

use parlor::{Error, Forker, Job, Link, Result};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rustix::process::{Pid, Signal, WaitOptions, getpid, getppid, kill_process, waitpid};

use crate::errors::{self, PACKED, call_python, try_python};
use crate::interpreter::{attach, call};

/// How often the parent looks whether to stop waiting, and a worker whether its parent is gone.
const PATIENCE: Duration = Duration::from_millis(20);

pub const FORKER: Forker = Forker { fork, adopt };

fn helper<'py>(
    py: Python<'py>,
    name: &str,
    arguments: impl IntoPyObject<'py, Target = PyTuple>,
) -> PyResult<Bound<'py, PyAny>> {
    call(&py.import("parlor._processes")?.getattr(name)?, arguments)
}

fn fork(work: &mut dyn FnMut(Link)) -> Result<Link> {
    let refusal =
        |cause| Error::failure(format!("cannot start a process: {cause}; lower --threads"));
    let (near, far) = UnixStream::pair().map_err(refusal)?;
    near.set_read_timeout(Some(PATIENCE)).map_err(refusal)?;
    let (near_writer, far_writer) =
        (near.try_clone().map_err(refusal)?, far.try_clone().map_err(refusal)?);
    let parent = getpid();
    let child = try_python(|py| helper(py, "fork", ())?.extract::<i32>());
    if getpid() == parent {
        let worker = Worker { stream: near, pid: Pid::from_raw(child?) };
        return Ok(Link {
            reader: Box::new(BufReader::new(worker)),
            writer: Box::new(near_writer),
        });
    }
    errors::pack_exceptions();
    // Even if the parent is killed, or the user's code never returns.
    let watcher = thread::Builder::new().spawn(move || {
        while getppid() == Some(parent) {
            thread::sleep(PATIENCE);
        }
        end()
    });
    if child.is_ok() && watcher.is_ok() {
        let link =
            Link { reader: Box::new(BufReader::new(far)), writer: Box::new(Replies(far_writer)) };
        let _ = catch_unwind(AssertUnwindSafe(|| work(link)));
    }
    end()
}

/// With no exit handler and no destructor, which would tidy up what is the parent's.
fn end() -> ! {
    let _ = kill_process(getpid(), Signal::KILL);
    process::abort()
}

/// Raises the worker's exception here.
fn adopt(error: Error) -> Error {
    let message = error.to_string();
    let Some((_, packed)) = message.split_once(PACKED) else { return error };
    call_python::<()>(|py| Err(PyErr::from_value(helper(py, "unpack", (packed,))?)));
    Error::failure("a worker process raised an exception")
}

struct Worker {
    stream: UnixStream,
    pid: Option<Pid>,
}

impl Worker {
    /// Says how it ended.
    fn kill(&mut self) -> Option<String> {
        let pid = self.pid.take()?;
        let _ = kill_process(pid, Signal::KILL);
        let (_, status) =
            rustix::io::retry_on_intr(|| waitpid(Some(pid), WaitOptions::empty())).ok()??;
        let by_signal = status.terminating_signal().map(|signal| format!("signal {signal}"));
        by_signal.or_else(|| Some(format!("exit status {}", status.exit_status()?)))
    }
}

impl Read for Worker {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.stream.read(buffer) {
                Err(cause)
                    if matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
                {
                    if Job::current().is_cancelled() {
                        return Err(io::Error::other("cancelled"));
                    }
                }
                Ok(0) | Err(_) => return Err(io::Error::other(self.kill().unwrap_or_default())),
                read => return read,
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A worker may be killed once it has replied, so what it printed goes out first.
struct Replies(UnixStream);

impl Write for Replies {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        attach(|py| helper(py, "flush", ()).is_ok());
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
