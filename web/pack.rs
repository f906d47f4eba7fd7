//! Makes the web folder from the compiled module: one page with all scripts in it, and the module, compressed.
//!
//! Usage: pack COMPILED FOLDER. As a part of the workspace it has the very version of wasm-bindgen that the modules have.

use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use base64::prelude::{BASE64_STANDARD, Engine};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use wasm_bindgen_cli_support::Bindgen;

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
    let [compiled, folder] = paths.as_slice() else { return Err("usage: pack COMPILED FOLDER".into()) };
    let (bindings, module) = bind(&compiled.join("quisim_web.wasm"), "wasm_bindgen")?;
    let (unpacker_bindings, unpacker) = bind(&compiled.join("quisim_unpacker.wasm"), "unpacker")?;
    let (module, mut hasher) = (compress(&module)?, DefaultHasher::new());
    module.hash(&mut hasher);
    // A cached page must not meet a newer module, and a server must not take it for something to unpack.
    let name = format!("quisim-{:08x}.bin", hasher.finish() as u32);
    let page = include_str!("page/index.html")
        .replace("@MODULE@", &name)
        .replace("@BYTES@", &module.len().to_string())
        .replace("@ICON@", &BASE64_STANDARD.encode(include_bytes!("../assets/icon/quisim.svg")))
        .replace("@UNPACKER@", &BASE64_STANDARD.encode(unpacker))
        .replace("@UNPACKER_BINDINGS@", &unpacker_bindings)
        .replace("@BINDINGS@", &bindings)
        .replace("@WORKER@", include_str!("worker.js"))
        .replace("@PAGE@", &PAGE_SCRIPTS.concat());
    fs::create_dir_all(folder)?;
    fs::write(folder.join(name), &module)?;
    fs::write(folder.join("index.html"), &page)?;
    println!("{} is ready; the download has {} bytes.", folder.display(), module.len() + page.len());
    Ok(())
}

/// Gives the script that defines `name`, and the module that goes with it.
fn bind(compiled: &Path, name: &str) -> Result<(String, Vec<u8>), Box<dyn Error>> {
    let mut binder = Bindgen::new();
    binder.input_path(compiled).no_modules(true)?.no_modules_global(name)?.typescript(false).remove_name_section(true);
    let mut bound = binder.generate_output()?;
    Ok((bound.js().to_owned(), bound.wasm_mut().emit_wasm()))
}

fn compress(module: &[u8]) -> std::io::Result<Vec<u8>> {
    // Instructions have no alignment, which is what `pb` stands for.
    let options = LzmaOptions { dict_size: 1 << 24, lc: 4, pb: 0, nice_len: 273, ..LzmaOptions::with_preset(9) };
    let mut packer = LzmaWriter::new_use_header(Vec::new(), &options, Some(module.len() as u64))?;
    packer.write_all(module)?;
    packer.finish()
}
