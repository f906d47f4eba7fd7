//! Makes the web folder from the compiled module: one page with all scripts in it, and the module, compressed.
//!
//! Usage: pack MODULE FOLDER. As a part of the workspace it has the very version of wasm-bindgen that the module has.

use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::PathBuf;
use std::{env, fs};

use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

const MOST_BYTES: usize = 5_000_000;
/// `start.js` uses the others, so it comes last.
const PAGE_SCRIPTS: [&str; 7] = [
    include_str!("page/window.js"),
    include_str!("page/files.js"),
    include_str!("page/storage.js"),
    include_str!("page/workers.js"),
    include_str!("page/sharing.js"),
    include_str!("page/loading.js"),
    include_str!("page/start.js"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let paths = Vec::from_iter(env::args_os().skip(1).map(PathBuf::from));
    let [compiled, folder] = paths.as_slice() else { return Err("usage: pack MODULE FOLDER".into()) };
    let mut bound = Bindgen::new().input_path(compiled).no_modules(true)?.typescript(false).generate_output()?;
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(&bound.wasm_mut().emit_wasm())?;
    let (module, mut hasher) = (packer.finish()?, DefaultHasher::new());
    module.hash(&mut hasher);
    // A cached page must not meet a newer module, and a server must not take it for something to unpack.
    let name = format!("quisim-{:08x}.bin", hasher.finish() as u32);
    let page = include_str!("page/index.html")
        .replace("@MODULE@", &name)
        .replace("@BYTES@", &module.len().to_string())
        .replace("@ICON@", &icon())
        .replace("@BINDINGS@", bound.js())
        .replace("@WORKER@", include_str!("worker.js"))
        .replace("@PAGE@", &PAGE_SCRIPTS.concat());
    fs::create_dir_all(folder)?;
    fs::write(folder.join(name), &module)?;
    fs::write(folder.join("index.html"), &page)?;
    let size = module.len() + page.len();
    println!("{} is ready; the download has {size} bytes.", folder.display());
    if size > MOST_BYTES { Err(format!("that is past the limit of {MOST_BYTES}").into()) } else { Ok(()) }
}

/// As the end of a data URL.
fn icon() -> String {
    let bytes = include_bytes!("../assets/icon/quisim.svg").iter();
    bytes
        .map(|&byte| if byte.is_ascii_alphanumeric() { char::from(byte).into() } else { format!("%{byte:02x}") })
        .collect()
}
