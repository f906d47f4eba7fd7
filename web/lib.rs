//! The module that the page and its Web Workers both run.
#![cfg(target_family = "wasm")]

use std::panic;
use std::sync::OnceLock;

use quisim_browser::Browser;
use quisim_core::base::limits;
use quisim_core::host::{self, stack};
use quisim_core::script::watchdog;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::HtmlCanvasElement;

const _: () = assert!(stack::STACK_BYTES == 16 << 20 && limits::MEMORY_MEGABYTES == 2_000, "build.rs has to follow");

static PANIC: OnceLock<String> = OnceLock::new();

fn start(host: &'static Browser) {
    host::install(host);
    panic::set_hook(Box::new(|panic| _ = PANIC.set(panic.to_string())));
}

#[wasm_bindgen(js_name = openEditor)]
pub async fn open_editor(canvas: HtmlCanvasElement) -> Result<(), String> {
    start(&Browser::Page);
    quisim_editor::open(canvas).await
}

/// Gives the seconds for one evaluation, which only the page can enforce.
#[wasm_bindgen(js_name = startWorker)]
pub fn start_worker() -> f64 {
    start(&Browser::Worker);
    limits::SECONDS_IN_ONE_CALL
}

#[wasm_bindgen]
pub fn serve() {
    quisim_runner::serve_worker();
}

/// Why the module has trapped. Without a panic or an overflow, only memory can have run out.
#[wasm_bindgen(js_name = explainTrap)]
pub fn explain_trap(has_overflowed: bool) -> String {
    let code = watchdog::age_calls(0.0).pop().map(|call| call.author.describe());
    let culprit = code.as_deref().unwrap_or("the model");
    match PANIC.get().filter(|panic| !panic.contains("capacity overflow")) {
        Some(_) if code.is_some() => format!("Cause: the JavaScript engine failed on {culprit}; word it differently."),
        Some(panic) => format!("Cause: a fault in Quisim, which {}.", panic.replace('\n', " ")),
        None if has_overflowed => {
            format!("Cause: {culprit} went past {}; the desktop program has more.", stack::limit())
        }
        None => format!(
            "Cause: {culprit} asks for more memory than the browser gives, which is at most {} MB; record less, or look \
             for something that grows without end.",
            limits::MEMORY_MEGABYTES
        ),
    }
}
