//! What bots write to stderr: a log of bounded size, and the last lines for error messages.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::fault::excerpt;
use crate::base::{files, sync::lock};

/// A log takes this much output, and then as much again of forfeits only.
const LOG_LIMIT: u64 = 1 << 20;
const TAIL_BYTES: usize = 2048;

/// The log that all processes of one bot share. The file appears with its first line.
///
/// A log that cannot be written is no reason to stop a game, so errors are dropped.
pub(super) struct Log {
    path: PathBuf,
    file_and_size: Mutex<Option<(File, u64)>>,
}

impl Log {
    pub fn new(folder: &Path, label: &str) -> Self {
        Self { path: folder.join(file_name(label)), file_and_size: Mutex::default() }
    }

    /// Records a forfeit, with the bot's last words if the log was too full to take them.
    pub fn forfeit(&self, reason: &str, tail: &[String]) {
        self.append(|size| {
            let missed = if size >= LOG_LIMIT { tail.join("\n") + "\n" } else { String::new() };
            let entry = format!("{missed}[parlor] forfeit: {reason}\n");
            if size + entry.len() as u64 <= 2 * LOG_LIMIT { entry.into() } else { Vec::new() }
        });
    }

    fn output(&self, bytes: &[u8]) {
        self.append(|size| match LOG_LIMIT.saturating_sub(size) as usize {
            0 => Vec::new(),
            room if bytes.len() < room => bytes.to_vec(),
            room => {
                [&bytes[..room], b"\n[parlor] the log is full: only forfeits follow\n"].concat()
            }
        });
    }

    /// Appends what `entry` makes, given the size of the log so far.
    fn append(&self, entry: impl FnOnce(u64) -> Vec<u8>) {
        let mut open = lock(&self.file_and_size);
        if open.is_none() {
            let file = files::open_own(&self.path, File::options().create(true).append(true)).ok();
            *open = file.and_then(|file| file.metadata().ok().map(|about| (file, about.len())));
        }
        if let Some((file, size)) = &mut *open {
            let entry = entry(*size);
            *size += entry.len() as u64;
            let _ = file.write_all(&entry);
        }
    }
}

/// A name that is safe on any file system, and differs for different labels.
fn file_name(label: &str) -> String {
    let words = label.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut stem = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    stem.truncate(40);
    if stem != label {
        let hash: String = Sha256::digest(label)[..4].iter().map(|b| format!("{b:02x}")).collect();
        stem = format!("{stem}-{hash}").trim_start_matches('-').to_owned();
    }
    format!("bot-{stem}.log")
}

/// A thread that empties one process's stderr, so that the process never blocks on it.
pub(super) struct Drain {
    seen: Arc<Seen>,
    /// Disconnects at the end of the stream.
    finished: Receiver<()>,
}

#[derive(Default)]
struct Seen {
    bytes: AtomicUsize,
    tail: Mutex<Vec<u8>>,
}

impl Drain {
    pub fn start(
        mut stream: impl Read + Send + 'static,
        log: Option<Arc<Log>>,
    ) -> io::Result<Self> {
        let (running, finished) = mpsc::channel();
        let drain = Self { seen: Arc::default(), finished };
        let seen = Arc::clone(&drain.seen);
        std::thread::Builder::new().name("bot stderr".into()).spawn(move || {
            let (_running, mut chunk) = (running, vec![0; 64 << 10]);
            while let Ok(count @ 1..) = stream.read(&mut chunk) {
                seen.bytes.fetch_add(count, Ordering::Relaxed);
                if let Some(log) = &log {
                    log.output(&chunk[..count]);
                }
                let mut tail = lock(&seen.tail);
                tail.extend_from_slice(&chunk[count.saturating_sub(TAIL_BYTES)..count]);
                let excess = tail.len().saturating_sub(TAIL_BYTES);
                tail.drain(..excess);
            }
        })?;
        Ok(drain)
    }

    /// The bytes written since the last [`Self::reset_count`].
    pub fn count(&self) -> usize {
        self.seen.bytes.load(Ordering::Relaxed)
    }

    pub fn reset_count(&self) {
        self.seen.bytes.store(0, Ordering::Relaxed);
    }

    /// The last lines of a process that has ended.
    pub fn finish(&self) -> Vec<String> {
        let _ = self.finished.recv_timeout(Duration::from_secs(1));
        let tail = lock(&self.seen.tail);
        let text = String::from_utf8_lossy(&tail);
        text.lines().map(|line| excerpt(line, 200)).filter(|line| !line.is_empty()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn file_names_are_safe_and_distinct() {
        assert_eq!(file_name("mine"), "bot-mine.log");
        let labels = ["Mine", "../mine", "mine/", "私", "僕", &"x".repeat(300), "exec:a b"];
        let names: std::collections::HashSet<_> = labels.map(file_name).into();
        assert_eq!(names.len(), labels.len());
        for name in names {
            let stem = name.strip_suffix(".log").unwrap();
            assert!(stem.len() < 60 && stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'));
        }
    }

    #[test]
    fn a_full_log_still_takes_a_forfeit_and_stays_full_when_reopened() {
        let folder = tempfile::tempdir().unwrap();
        for _ in 0..2 {
            let log = Arc::new(Log::new(folder.path(), "loud"));
            let stream = io::repeat(b'x').take(3 << 20).chain(&b"\nlast words\n"[..]);
            let drain = Drain::start(stream, Some(Arc::clone(&log))).unwrap();
            let _ = drain.finished.recv();
            log.forfeit("crashed", &drain.finish());
        }
        let text = std::fs::read_to_string(folder.path().join("bot-loud.log")).unwrap();
        assert!(text.len() < LOG_LIMIT as usize + 1000);
        assert_eq!(text.matches("last words\n[parlor] forfeit: crashed\n").count(), 2);
    }
}
