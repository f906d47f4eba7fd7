//! Gives the module the stack and the memory that docs/limits.md states.

const PAGE_BYTES: u64 = 1 << 16;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg-cdylib=-zstack-size={}", 16 << 20);
        println!("cargo::rustc-link-arg-cdylib=--max-memory={}", 2_000_000_000 / PAGE_BYTES * PAGE_BYTES);
    }
}
