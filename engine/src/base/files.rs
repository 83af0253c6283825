//! Reading what users give us, and writing so that a crash leaves no half file.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::Path;

use sha2::{Digest, Sha256};

use super::error::{Error, Result};

const MAX_INPUT_BYTES: u64 = 1 << 30;

/// Reads a file that the user named. `what` says what it should be, as in "model".
pub(crate) fn read_input(path: &Path, what: &str) -> Result<Vec<u8>> {
    let refuse = |cause: &dyn std::fmt::Display| {
        Error::usage(format!("cannot read the {what} {}: {cause}; check the path", path.display()))
    };
    let file = File::open(path).map_err(|cause| refuse(&cause))?;
    let too_large = || refuse(&"it is larger than the limit of 1 GiB");
    if file.metadata().is_ok_and(|metadata| metadata.len() > MAX_INPUT_BYTES) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    // A pipe or a device has no length to check beforehand.
    file.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes).map_err(|cause| refuse(&cause))?;
    if bytes.len() as u64 > MAX_INPUT_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// Reads a text file that the user named, however their editor saved it.
pub(crate) fn read_text(path: &Path, what: &str) -> Result<String> {
    decode_text(&read_input(path, what)?).ok_or_else(|| {
        Error::usage(format!("the {what} {} is not UTF-8 text: save it as UTF-8", path.display()))
    })
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and makes every line end in `\n`.
pub(crate) fn decode_text(bytes: &[u8]) -> Option<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    (!is_malformed).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Replaces `path` with `bytes`, so that it holds either the old content or all of the new.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace_with(path, |file| file.write_all(bytes))
}

/// As [`write_atomically`], for content that is written piece by piece. Once this returns, the new
/// content survives a power cut.
pub(crate) fn replace_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    replace(path, |file| {
        let mut file = BufWriter::new(file);
        write(&mut file)?;
        sync(&file.into_inner()?)
    })?;
    sync_name(path);
    Ok(())
}

/// Fills a new file, and gives it the name `path`. A link in its place is replaced, not followed.
pub(super) fn replace(path: &Path, fill: impl FnOnce(File) -> io::Result<()>) -> Result<()> {
    let partial = path.with_added_extension("partial");
    let _ = fs::remove_file(&partial);
    let replaced =
        File::create_new(&partial).and_then(fill).and_then(|()| fs::rename(&partial, path));
    replaced.map_err(|cause| {
        let _ = fs::remove_file(&partial);
        Error::io("write", path, &cause)
    })
}

/// Opens a file of a run to change it in place. The folder may be a stranger's, so a symbolic link
/// is refused, and a file that has other names is first parted from them.
pub(crate) fn open_own(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    #[cfg(unix)]
    if fs::symlink_metadata(path)
        .is_ok_and(|about| about.is_file() && std::os::unix::fs::MetadataExt::nlink(&about) > 1)
    {
        let copy = |copy: &mut dyn Write| io::copy(&mut File::open(path)?, copy).map(drop);
        replace_with(path, copy).map_err(io::Error::other)?;
    }
    open_regular(path, options)
}

/// Opens `path` unless it is a symbolic link, a pipe or the like.
pub(super) fn open_regular(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    if fs::symlink_metadata(path).is_ok_and(|about| !about.is_file()) {
        let name = path.file_name().unwrap_or_default().display();
        return Err(io::Error::other(format!(
            "{name} is a link or a special file, so remove it or put a plain file there"
        )));
    }
    // In case one is put there just now.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        options,
        rustix::fs::OFlags::NOFOLLOW.bits() as i32,
    );
    options.open(path)
}

/// Waits until the file's content is on the disk, where the file system can do that.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    file.sync_data().or_else(|cause| if is_unsupported(&cause) { Ok(()) } else { Err(cause) })
}

/// Whether the file system lacks an operation, as some network shares lack syncing and locking.
pub(super) fn is_unsupported(cause: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        if Errno::from_io_error(cause).is_some_and(|it| [Errno::NOTSUP, Errno::NOLCK].contains(&it))
        {
            return true;
        }
    }
    matches!(cause.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
}

/// Makes the name of a new file or folder survive a power cut, by syncing the folder that holds it.
pub(crate) fn sync_name(path: &Path) {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Windows and some network file systems cannot sync a folder, and work goes on without it.
    let _ = File::open(folder.unwrap_or(Path::new("."))).and_then(|folder| folder.sync_all());
}

/// The SHA-256 of whatever is written to it.
#[derive(Default)]
pub(crate) struct Fingerprint(Sha256);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> String {
        Self(Sha256::new_with_prefix(bytes)).finish()
    }

    /// In hexadecimal.
    pub fn finish(self) -> String {
        self.0.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

impl Write for Fingerprint {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_text_reads_as_plain_text() {
        let utf16: Vec<u8> = "\u{feff}é\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(decode_text(&utf16).unwrap(), "é\n");
        assert_eq!(decode_text("\u{feff}é\r\n".as_bytes()).unwrap(), "é\n");
        assert_eq!(decode_text(b"\xe9"), None);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_that_cannot_be_synced_is_no_fault() {
        let file = File::create("/dev/null").unwrap();
        assert!(file.sync_data().is_err() && sync(&file).is_ok());
    }
}
