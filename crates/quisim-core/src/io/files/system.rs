//! What replacing a file needs and the standard library lacks.

use std::fs::File;
use std::io;
use std::path::Path;

/// Keeps others from reading a file until it has its proper rights.
pub(super) fn make_private(file: &File) {
    // A disk that refuses this has no rights to protect.
    #[cfg(unix)]
    let _ = file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600));
    #[cfg(not(unix))]
    let _ = file;
}

/// Names a file that was made without a name.
#[cfg(target_os = "linux")]
pub(super) fn give_name(file: &File, name: &Path) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};

    Ok(linkat(CWD, format!("/proc/self/fd/{}", file.as_raw_fd()), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

/// Gives `new` the owner, group, mode and extended attributes of `old`, among which is its ACL. Fails if anything but
/// the contents would change by `new` taking the place of `old`.
#[cfg(target_os = "linux")]
pub(super) fn take_over_identity(old: &File, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr};

    let metadata = old.metadata()?;
    if metadata.nlink() > 1 {
        return Err(io::ErrorKind::TooManyLinks.into());
    }
    fchown(new, Some(metadata.uid()), Some(metadata.gid()))?;
    let (wanted, inherited) = (extended_attributes(old)?, extended_attributes(new)?);
    for name in inherited.keys().filter(|name| !wanted.contains_key(*name)) {
        fremovexattr(new, &name[..])?;
    }
    for (name, value) in wanted.iter().filter(|(name, value)| inherited.get(*name) != Some(value)) {
        fsetxattr(new, &name[..], value, XattrFlags::empty())?;
    }
    new.set_permissions(metadata.permissions())
}

#[cfg(target_os = "linux")]
fn extended_attributes(file: &File) -> io::Result<std::collections::HashMap<Vec<u8>, Vec<u8>>> {
    use rustix::fs::{fgetxattr, flistxattr};

    /// The kernel's limit, for the list of names and for each value.
    const MOST_BYTES: usize = 1 << 16;
    let (mut names, mut value) = (vec![0; MOST_BYTES], vec![0; MOST_BYTES]);
    let length = match flistxattr(file, &mut names[..]) {
        Err(rustix::io::Errno::NOTSUP) => 0,
        length => length?,
    };
    let names = names[..length].split(|&byte| byte == 0).filter(|name| !name.is_empty());
    names
        .map(|name| {
            let length = fgetxattr(file, name, &mut value[..])?;
            Ok((name.to_vec(), value[..length].to_vec()))
        })
        .collect()
}

#[cfg(not(target_os = "linux"))]
pub(super) fn give_name(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(not(target_os = "linux"))]
pub(super) fn take_over_identity(_: &File, _: &File) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
