//! Where Parlor keeps what belongs to the user, and not to a run.

use std::{env, fs::DirBuilder, path::PathBuf};

use super::error::{Error, Result};

/// `$XDG_STATE_HOME/parlor`, by default in `~/.local/state`. It is made if need be, for its owner alone.
pub(crate) fn folder() -> Result<PathBuf> {
    let named = env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let parent = named.or_else(|| Some(env::home_dir()?.join(".local/state")));
    let folder = parent
        .ok_or_else(|| Error::failure("there is no home folder: set XDG_STATE_HOME to a folder"))?
        .join("parlor");
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder).map_err(|cause| {
        let folder = folder.display();
        Error::failure(format!("cannot create {folder}: {cause}; set XDG_STATE_HOME to a folder"))
    })?;
    Ok(folder)
}
