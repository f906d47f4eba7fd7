//! A model with its name and its files in one piece, as it travels in a link or a single page.
//!
//! The format is stored data, and docs/sharing.md states it.

mod link;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

pub use self::link::{Address, Shared};
use super::data;
use super::files::MODEL_MEGABYTES;
use super::folder::{Carried, Folder};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::{BLOCKS, PARCEL_MEGABYTES};

pub const PICTURE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "svg"];
const MOST_BYTES: u64 = PARCEL_MEGABYTES * 1_000_000;
const LONGEST_NAME: usize = 255;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Parcel {
    /// That of the model's file.
    pub name: String,
    pub text: Arc<str>,
    /// By the names that the model has for them, which [`is_portable`].
    pub files: Carried,
}

impl Parcel {
    /// Takes along the files with these names.
    pub fn gather(
        name: &str,
        text: &Arc<str>,
        (folder, names): (&Folder, impl Iterator<Item = Arc<str>>),
    ) -> Result<Self, Diagnostic> {
        let (mut files, mut size) = (BTreeMap::new(), (name.len() + text.len()) as u64);
        for name in names {
            if !is_portable(&name) {
                let kinds = [data::EXTENSIONS, PICTURE_EXTENSIONS].concat().join(", .");
                return Err(Diagnostic::error(format!("the file {name} cannot travel with the model"))
                    .help(format!("keep it beside the model or below, under a name that ends in one of .{kinds}")));
            } else if !files.contains_key(&*name) && size <= MOST_BYTES {
                let bytes = folder.locate(&name)?.read(PARCEL_MEGABYTES)?;
                size += (name.len() + bytes.len() + 8) as u64;
                files.insert(name.to_string(), bytes);
            }
        }
        if size + 8 > MOST_BYTES {
            return Err(too_large().help("send the files themselves"));
        }
        Ok(Self { name: name.to_owned(), text: text.clone(), files: Arc::new(files) })
    }

    /// A zlib stream of the name, the text, and each file's name and contents. Each has its length before it.
    pub fn pack(&self) -> Vec<u8> {
        let files = self.files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
        let written = [self.name.as_bytes(), self.text.as_bytes()].into_iter().chain(files).try_for_each(|part| {
            packer.write_all(&(part.len() as u32).to_le_bytes())?;
            packer.write_all(part)
        });
        written.and_then(|()| packer.finish()).expect("a vector takes all that is written")
    }

    /// Ignores whatever follows the stream.
    pub fn unpack(packed: &[u8]) -> Result<Self, Diagnostic> {
        let mut bytes = Vec::new();
        match ZlibDecoder::new(packed).take(MOST_BYTES + 1).read_to_end(&mut bytes) {
            Ok(size) if size as u64 > MOST_BYTES => Err(too_large().help("ask for the files themselves")),
            Ok(_) => Self::of_parts(&bytes).ok_or_else(|| broken("damaged")),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(broken("cut off")),
            Err(_) => Err(broken("damaged")),
        }
    }

    fn of_parts(mut bytes: &[u8]) -> Option<Self> {
        let name = str::from_utf8(take_part(&mut bytes)?).ok()?;
        let name = name.chars().filter(|&letter| !letter.is_control() && !"/\\:".contains(letter)).take(LONGEST_NAME);
        let text = str::from_utf8(take_part(&mut bytes)?).ok();
        let text = text.filter(|text| text.len() as u64 <= MODEL_MEGABYTES * 1_000_000)?.into();
        let mut files = BTreeMap::new();
        while !bytes.is_empty() && files.len() <= BLOCKS {
            let name = str::from_utf8(take_part(&mut bytes)?).ok().filter(|name| is_portable(name))?;
            files.insert(name.to_owned(), take_part(&mut bytes)?.into());
        }
        bytes.is_empty().then(|| Self { name: name.collect(), text, files: Arc::new(files) })
    }
}

fn take_part<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (part, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *bytes = rest;
    Some(part)
}

/// Whether it names data or a picture in the model's folder or below, and not a hidden one. A stranger's link can have
/// these files saved, so it must not be able to place a program, or anything elsewhere.
pub fn is_portable(name: &str) -> bool {
    let is_plain = |part: &str| {
        !part.starts_with('.')
            && !part.trim().is_empty()
            && !part.contains(|letter: char| letter.is_control() || letter == ':')
    };
    name.trim_start_matches("./").split(['/', '\\']).all(is_plain)
        && (has_extension(name, data::EXTENSIONS) || has_extension(name, PICTURE_EXTENSIONS))
}

pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

fn too_large() -> Diagnostic {
    Diagnostic::error(format!("the model and its files are past the limit of {PARCEL_MEGABYTES} MB for sharing"))
}

fn broken(how: &str) -> Diagnostic {
    Diagnostic::error(format!("the link is {how}"))
        .help("some mail and chat programs break long links, so copy it whole from where it came, or ask for the file")
}
