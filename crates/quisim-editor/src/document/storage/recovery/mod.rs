//! A copy of unsaved work that outlives a crash or a reload. That of a window that is gone is an orphan.

#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod system;

use std::path::PathBuf;
use std::sync::Arc;

use quisim_core::io::folder::Carried;
use quisim_core::io::parcel::Parcel;

pub(crate) use self::system::{Orphan, Recovery};

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Work {
    pub text: Arc<str>,
    /// The file that it is a change to.
    pub origin: Option<PathBuf>,
    /// Empty if it is not known.
    pub name: String,
    pub carried: Carried,
}

impl Work {
    /// Name and files, packed, unless they are those of the `earlier` work. The text changes too often to be among them.
    fn new_belongings(&self, earlier: Option<&Self>) -> Option<Vec<u8>> {
        let parcel = || Parcel { name: self.name.clone(), text: "".into(), files: self.carried.clone() };
        earlier.is_none_or(|it| it.name != self.name || it.carried != self.carried).then(|| parcel().pack())
    }

    fn restored(text: String, origin: Option<PathBuf>, belongings: &[u8]) -> Self {
        let Parcel { name, files, .. } = Parcel::unpack(belongings).unwrap_or_default();
        Self { text: text.into(), origin, name, carried: files }
    }
}
