//! Writes a user's file whole or not at all, whatever becomes of xtask or of the disk.
//!
//! The bytes go into a hidden file in the same folder, which is synced and then renamed.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// How the name of a file starts until it is whole.
const UNFINISHED: &str = ".xtask-";

/// How long a wait may last before the user is told of it.
pub const PATIENCE: Duration = Duration::from_millis(500);

#[must_use]
#[derive(Debug, PartialEq)]
pub enum Creation {
    Created,
    /// Something has that name, and was left as it is.
    Taken,
}

/// Writes a new file, unless its name is taken. Of two commands that try at once, one succeeds.
pub fn create(path: &Path, bytes: impl AsRef<[u8]>) -> Result<Creation> {
    let draft = draft_beside(path, bytes.as_ref()).with_context(|| cannot_write(path))?;
    match draft.persist_noclobber(path) {
        Ok(_) => Ok(Creation::Created),
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(Creation::Taken),
        Err(failure) => Err(failure.error).with_context(|| cannot_write(path)),
    }
}

/// Writes a file, new or old. An old one keeps its permissions, and a link to it stays a link.
pub fn replace(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    swap_in(path, bytes.as_ref()).with_context(|| cannot_write(path))
}

/// Takes turns with the other tasks that lock `path`. The turn ends when the file is dropped.
pub fn lock(path: &Path) -> Result<File> {
    fs_err::create_dir_all(path.with_file_name(""))?;
    let file = File::options().write(true).create(true).truncate(false).open(path);
    let file = file.with_context(|| cannot_write(path))?;
    let started = Instant::now();
    // On a drive that has no locks, the task goes on without one, as cargo does.
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        if started.elapsed() > PATIENCE {
            eprintln!("note: waiting for another task, which holds {}", path.display());
            file.lock()?;
            break;
        }
        thread::sleep(Duration::from_millis(10));
    }
    Ok(file)
}

fn swap_in(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let Ok(old) = fs::metadata(path) else {
        return put_in_place(draft_beside(path, bytes)?, path);
    };
    if !old.is_file() {
        // A device or a pipe holds nothing to lose, and a rename would remove it.
        return fs::write(path, bytes);
    }
    if old.permissions().readonly() {
        return Err(ErrorKind::PermissionDenied.into());
    }
    let path = fs::canonicalize(path)?;
    let draft = draft_beside(&path, bytes)?;
    draft.as_file().set_permissions(old.permissions())?;
    put_in_place(draft, &path)
}

/// On Windows, tempfile's `persist` fails on a long path, and on a file that another program reads.
fn put_in_place(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    fs::rename(draft.into_temp_path(), path)
}

fn draft_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // tempfile's own files are private, and this one needs the permissions of any new file.
    let mut draft = tempfile::Builder::new()
        .prefix(UNFINISHED)
        .make_in(path.with_file_name(""), |path| File::create_new(path))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{symlink, PermissionsExt};

    use crate::files::{create, replace, Creation};

    #[test]
    fn a_new_file_is_like_any_other_and_takes_no_name_that_is_in_use() {
        let dir = tempfile::tempdir().unwrap();
        let [new, plain] = ["new", "plain"].map(|name| dir.path().join(name));
        fs::write(&plain, "").unwrap();
        assert_eq!(create(&new, "first").unwrap(), Creation::Created);
        assert_eq!(create(&new, "second").unwrap(), Creation::Taken);
        assert_eq!(fs::read(&new).unwrap(), b"first");
        assert_eq!(new.metadata().unwrap().permissions(), plain.metadata().unwrap().permissions());
        assert_eq!(fs::read_dir(&dir).unwrap().count(), 2);
    }

    #[test]
    fn an_old_file_is_swapped_whole_and_keeps_its_link_and_permissions() {
        let dir = tempfile::tempdir().unwrap();
        let [file, link, older] = ["file", "link", "older"].map(|name| dir.path().join(name));
        replace(&file, "old").unwrap();
        fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
        symlink("file", &link).unwrap();
        fs::hard_link(&file, &older).unwrap();

        replace(&link, "new").unwrap();
        assert_eq!([&file, &older].map(|path| fs::read(path).unwrap()), [b"new", b"old"]);
        assert!(link.is_symlink());
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);

        fs::set_permissions(&file, Permissions::from_mode(0o440)).unwrap();
        assert!(replace(&file, "newer").is_err());
    }
}
