//! Reading what users give us, and writing so that a crash leaves no half file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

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
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok()
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => std::str::from_utf8(rest).ok()?.to_owned(),
    };
    Some(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Replaces `path` with `bytes`, so that it holds either the old content or all of the new.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(".partial");
    let write = || -> io::Result<()> {
        let mut file = File::create(&partial)?;
        file.write_all(bytes)?;
        file.sync_data()?;
        fs::rename(&partial, path)
    };
    write().map_err(|cause| {
        let _ = fs::remove_file(&partial);
        Error::io("write", path, &cause)
    })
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
}
