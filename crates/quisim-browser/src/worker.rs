//! The functions of `web/worker.js`, which says what each does.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = line)]
extern "C" {
    pub fn receive() -> Option<Vec<u8>>;
    pub fn send(reply: &[u8]);
    #[wasm_bindgen(js_name = hasRung)]
    pub fn has_rung(only_urgent: bool) -> bool;
    #[wasm_bindgen(js_name = serveAfter)]
    pub fn serve_after(milliseconds: f64);
    #[wasm_bindgen(js_name = enterBoa)]
    pub fn enter_boa();
    pub fn download(name: &str, text: &str);
}
