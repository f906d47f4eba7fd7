//! What the linker has to put into the program for Windows.

use std::{env, io};

/// As on Linux and macOS. Windows would give the main thread, on which the window runs, only 1 MB.
const MAIN_STACK_BYTES: usize = 8 << 20;
/// It keeps Windows from opening a console; see `src/windows_console.rs`.
const MANIFEST: &str = "windows.manifest";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={MANIFEST}");
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
    let option = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
    println!("cargo::rustc-link-arg-bins={option}{MAIN_STACK_BYTES}");
    embed_manifest::embed_manifest_file(MANIFEST)
}
