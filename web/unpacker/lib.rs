//! The editor's module travels as LZMA, which is a third smaller than the gzip that browsers can unpack.
#![cfg(target_family = "wasm")]

use std::io::Read;

use lzma_rust2::LzmaReader;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let mut module = Vec::new();
    LzmaReader::new_mem_limit(packed, u32::MAX, None).ok()?.read_to_end(&mut module).ok()?;
    Some(module)
}
