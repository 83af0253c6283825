//! A child's stdin and stdout, with a limit on every wait.
//!
//! `write` and `read` return `Ok(0)` if nothing moved in the time given, and an error once the
//! other end is closed.

#[cfg(unix)]
pub(super) use polled::Pipes;
#[cfg(not(unix))]
pub(super) use threaded::Pipes;

const CHUNK: usize = 16 << 10;

/// Three system calls a move, and no thread to wake.
#[cfg(unix)]
mod polled {
    use std::io::{self, ErrorKind, Read, Write};
    use std::os::fd::AsFd;
    use std::process::{ChildStdin, ChildStdout};
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::fs::{OFlags, fcntl_setfl};

    pub struct Pipes {
        input: Option<ChildStdin>,
        output: ChildStdout,
        chunk: Vec<u8>,
    }

    impl Pipes {
        pub fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Self> {
            fcntl_setfl(&input, OFlags::NONBLOCK)?;
            Ok(Self { input: Some(input), output, chunk: vec![0; super::CHUNK] })
        }

        pub fn write(&mut self, bytes: &[u8], wait: Duration) -> io::Result<usize> {
            let input = self.input.as_mut().ok_or(ErrorKind::BrokenPipe)?;
            loop {
                match input.write(bytes) {
                    Err(cause) if cause.kind() == ErrorKind::WouldBlock => {
                        if !becomes_ready(input, PollFlags::OUT, wait) {
                            return Ok(0);
                        }
                    }
                    written => return written,
                }
            }
        }

        pub fn read(&mut self, into: &mut Vec<u8>, wait: Duration) -> io::Result<usize> {
            if !becomes_ready(&self.output, PollFlags::IN, wait) {
                return Ok(0);
            }
            let count = self.output.read(&mut self.chunk)?;
            into.extend_from_slice(&self.chunk[..count]);
            if count == 0 { Err(ErrorKind::UnexpectedEof.into()) } else { Ok(count) }
        }

        pub fn close_input(&mut self) {
            self.input = None;
        }
    }

    fn becomes_ready(pipe: &impl AsFd, event: PollFlags, wait: Duration) -> bool {
        let wait = Timespec::try_from(wait).unwrap_or_default();
        poll(&mut [PollFd::new(pipe, event)], Some(&wait)).is_ok_and(|ready| ready > 0)
    }
}

/// Where pipes cannot be polled, a thread blocks on each.
#[cfg(any(not(unix), test))]
mod threaded {
    use std::io::{self, ErrorKind, Read, Write};
    use std::process::{ChildStdin, ChildStdout};
    use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
    use std::{thread, time::Duration};

    const QUEUE: usize = 8;

    pub struct Pipes {
        input: Option<SyncSender<Vec<u8>>>,
        output: Receiver<Vec<u8>>,
    }

    impl Pipes {
        pub fn new(mut input: ChildStdin, mut output: ChildStdout) -> io::Result<Self> {
            let (to_write, queued) = sync_channel::<Vec<u8>>(QUEUE);
            let (deliver, delivered) = sync_channel(QUEUE);
            thread::Builder::new()
                .spawn(move || queued.iter().try_for_each(|bytes| input.write_all(&bytes)))?;
            thread::Builder::new().spawn(move || {
                let mut chunk = vec![0; super::CHUNK];
                while let Ok(count @ 1..) = output.read(&mut chunk)
                    && deliver.send(chunk[..count].to_vec()).is_ok()
                {}
            })?;
            Ok(Self { input: Some(to_write), output: delivered })
        }

        pub fn write(&mut self, bytes: &[u8], wait: Duration) -> io::Result<usize> {
            match self.input.as_ref().ok_or(ErrorKind::BrokenPipe)?.try_send(bytes.to_vec()) {
                Ok(()) => Ok(bytes.len()),
                Err(TrySendError::Disconnected(_)) => Err(ErrorKind::BrokenPipe.into()),
                Err(TrySendError::Full(_)) => {
                    thread::sleep(wait.min(Duration::from_millis(1)));
                    Ok(0)
                }
            }
        }

        pub fn read(&mut self, into: &mut Vec<u8>, wait: Duration) -> io::Result<usize> {
            match self.output.recv_timeout(wait) {
                Ok(bytes) => into.write(&bytes),
                Err(RecvTimeoutError::Timeout) => Ok(0),
                Err(RecvTimeoutError::Disconnected) => Err(ErrorKind::UnexpectedEof.into()),
            }
        }

        pub fn close_input(&mut self) {
            self.input = None;
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    macro_rules! check {
        ($name:ident) => {
            #[test]
            fn $name() {
                let (short, long) = (Duration::from_millis(5), Duration::from_secs(60));
                let mut cat = Command::new("cat");
                let mut cat = cat.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
                let (input, output) = (cat.stdin.take().unwrap(), cat.stdout.take().unwrap());
                let (mut pipes, mut echo) =
                    (super::$name::Pipes::new(input, output).unwrap(), vec![]);
                assert_eq!(pipes.read(&mut echo, short).unwrap(), 0);
                // Nobody takes cat's output, so it soon stops reading.
                let writes = (0..10_000).map(|_| pipes.write(&[7; 5000], short).unwrap());
                let written: usize = writes.take_while(|&count| count > 0).sum();
                assert!((5000..50_000_000).contains(&written));
                pipes.close_input();
                while pipes.read(&mut echo, long).is_ok() {}
                assert_eq!(echo, vec![7; written]);
                cat.wait().unwrap();
            }
        };
    }

    check!(polled);
    check!(threaded);
}
