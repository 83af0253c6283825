//! The log on disk: appending to it, keeping it synced, and putting it in order at the end.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::header;
use crate::base::error::{Error, Result};
use crate::base::files;

/// A power cut loses about this much play.
const SYNC_INTERVAL: Duration = Duration::from_millis(100);

/// Where the rows of each leg of the schedule lie in the file.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    header: u64,
    spans: Vec<Span>,
}

#[derive(Clone, Copy, Debug)]
struct Span {
    leg: usize,
    start: u64,
    end: u64,
}

impl Layout {
    pub fn new(seats: usize) -> Self {
        Self { header: header(seats).len() as u64, spans: Vec::new() }
    }

    pub fn length(&self) -> u64 {
        self.spans.last().map_or(self.header, |span| span.end)
    }

    pub fn add(&mut self, leg: usize, bytes: usize) {
        let (start, end) = (self.length(), self.length() + bytes as u64);
        match self.spans.last_mut() {
            Some(last) if last.leg == leg => last.end = end,
            _ => self.spans.push(Span { leg, start, end }),
        }
    }

    /// Puts the log at `path` in the order of the games' numbers.
    pub fn sort(mut self, path: &Path) -> Result<()> {
        if self.spans.is_sorted_by_key(|span| span.leg) {
            return Ok(());
        }
        self.spans.sort_by_key(|span| span.leg);
        files::replace_with(path, |sorted| {
            let mut file = io::BufReader::with_capacity(1 << 16, File::open(path)?);
            io::copy(&mut file.by_ref().take(self.header), sorted)?;
            for span in &self.spans {
                file.seek(SeekFrom::Start(span.start))?;
                io::copy(&mut file.by_ref().take(span.end - span.start), sorted)?;
            }
            Ok(())
        })
    }
}

/// The log, open for more rows.
pub(crate) struct LogFile {
    file: File,
    path: PathBuf,
    pub layout: Layout,
    /// Asks the thread below for a sync, so that no game waits for the disk.
    sync_request: SyncSender<()>,
    syncer: JoinHandle<io::Result<()>>,
    last_request: Instant,
}

impl LogFile {
    /// Opens the log, and keeps the rows in `layout`.
    pub fn open(path: &Path, layout: Layout, seats: usize) -> Result<Self> {
        let open = || -> io::Result<Self> {
            let mut file = files::open_own(path, File::options().create(true).write(true))?;
            if layout.spans.is_empty() {
                file.write_all(header(seats).as_bytes())?;
                files::sync_name(path);
            }
            file.set_len(layout.length())?;
            file.seek(SeekFrom::End(0))?;
            let (synced, (sync_request, requests)) = (file.try_clone()?, mpsc::sync_channel(1));
            let syncer = (thread::Builder::new().name("log sync".into()))
                .spawn(move || requests.iter().try_for_each(|()| files::sync(&synced)))?;
            let (path, last_request) = (path.to_owned(), Instant::now());
            Ok(Self { file, path, layout, sync_request, syncer, last_request })
        };
        open().map_err(|cause| Error::io("write", path, &cause))
    }

    pub fn append(&mut self, leg: usize, rows: &[u8]) -> Result<()> {
        self.file.write_all(rows).map_err(|cause| Error::io("write", &self.path, &cause))?;
        self.layout.add(leg, rows.len());
        if self.last_request.elapsed() >= SYNC_INTERVAL {
            self.last_request = Instant::now();
            // A request that is waiting already covers these rows too.
            let _ = self.sync_request.try_send(());
        }
        Ok(())
    }

    /// Waits until every row is on the disk.
    pub fn close(self) -> Result<()> {
        let Self { file, path, sync_request, syncer, .. } = self;
        drop(sync_request);
        let synced = syncer.join().expect("syncing does not panic");
        synced.and_then(|()| files::sync(&file)).map_err(|cause| Error::io("write", &path, &cause))
    }
}
