//! The functions and objects of `web/page/`, which says what each does.

use std::io::{self, Write};

use wasm_bindgen::prelude::{Closure, JsValue, wasm_bindgen};

#[wasm_bindgen(js_namespace = page)]
extern "C" {
    pub async fn pause();
    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);
    #[wasm_bindgen(js_name = setFullScreen)]
    pub fn set_full_screen(is_on: bool);
    #[wasm_bindgen(js_name = claimKey)]
    pub fn claim_key(key: &str, has_command: bool, has_shift: bool);
    #[wasm_bindgen(js_name = takeNotice)]
    pub fn take_notice() -> Option<String>;
    #[wasm_bindgen(js_name = setWaker)]
    fn set_waker(wake: JsValue);

    pub fn copy(text: &str);
    #[wasm_bindgen(js_name = requestPaste)]
    pub fn request_paste();
    #[wasm_bindgen(js_name = takePasted)]
    pub fn take_pasted() -> Option<String>;

    pub fn address() -> String;
    #[wasm_bindgen(js_name = takeAddressLink)]
    pub fn take_address_link() -> Option<String>;
    #[wasm_bindgen(js_name = forgetAddressLink)]
    pub fn forget_address_link();
    #[wasm_bindgen(js_name = takeOwnModel)]
    pub fn take_own_model() -> Option<String>;
    #[wasm_bindgen(js_name = downloadSinglePage)]
    pub fn download_single_page(name: &str, fragment: &str);

    #[wasm_bindgen(js_name = chooseFile)]
    pub async fn choose_file(accepted: &str) -> Option<String>;
    #[wasm_bindgen(js_name = takeIn)]
    pub async fn take_in(file: &JsValue);
    #[wasm_bindgen(js_name = readFile)]
    pub(crate) fn read_file(name: &str, most_bytes: f64) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = beginDownload)]
    fn begin_download() -> u32;
    #[wasm_bindgen(js_name = addToDownload)]
    fn add_to_download(number: u32, bytes: &[u8]);
    #[wasm_bindgen(js_name = endDownload)]
    fn end_download(number: u32, name: Option<&str>);

    #[wasm_bindgen(js_name = readSettings)]
    pub fn read_settings() -> Option<String>;
    #[wasm_bindgen(catch, js_name = writeSettings)]
    pub fn write_settings(text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = keepCopy)]
    pub fn keep_copy(text: &str, belongings: Option<Vec<u8>>);
    #[wasm_bindgen(js_name = dropCopy)]
    pub fn drop_copy();
    #[wasm_bindgen(js_name = takeCopyFailure)]
    pub fn take_copy_failure() -> Option<String>;
    #[wasm_bindgen(js_name = leftCopies)]
    pub fn left_copies() -> Vec<LeftCopy>;
    #[wasm_bindgen(js_name = keepLastSave)]
    pub fn keep_last_save(parcel: Vec<u8>);
    #[wasm_bindgen(js_name = hasLastSave)]
    pub fn has_last_save() -> bool;
    #[wasm_bindgen(js_name = lastSave)]
    pub fn last_save() -> Option<Vec<u8>>;

    #[wasm_bindgen(catch, js_name = newWorker)]
    fn new_worker(wake: JsValue) -> Result<WebWorker, JsValue>;
}

#[wasm_bindgen]
extern "C" {
    pub type LeftCopy;
    #[wasm_bindgen(method, getter)]
    pub fn text(this: &LeftCopy) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn belongings(this: &LeftCopy) -> Vec<u8>;
    #[wasm_bindgen(method)]
    pub fn adopt(this: &LeftCopy);
    #[wasm_bindgen(method)]
    pub fn discard(this: &LeftCopy);

    pub type WebWorker;
    #[wasm_bindgen(method)]
    pub fn send(this: &WebWorker, request: &[u8], is_urgent: bool);
    #[wasm_bindgen(method)]
    pub fn receive(this: &WebWorker) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    pub async fn wait(this: &WebWorker, milliseconds: f64);
    #[wasm_bindgen(method, getter, js_name = lastWords)]
    pub fn last_words(this: &WebWorker) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = hasOverflowed)]
    pub fn has_overflowed(this: &WebWorker) -> bool;
    #[wasm_bindgen(method)]
    pub fn end(this: &WebWorker);
}

/// `wake` is called when one of the `take_` functions has something new.
pub fn on_news(wake: impl Fn() + 'static) {
    set_waker(Closure::<dyn Fn()>::new(wake).into_js_value());
}

pub fn start_worker(wake: impl Fn() + 'static) -> Result<WebWorker, &'static str> {
    new_worker(Closure::<dyn Fn()>::new(wake).into_js_value()).map_err(|_| "the browser lets this page start no worker")
}

/// A file for the user. Nothing comes of one that is dropped unfinished.
pub struct Download(u32);

impl Download {
    pub fn begin() -> Self {
        Self(begin_download())
    }

    pub fn finish(self, name: &str) {
        end_download(self.0, Some(name));
    }
}

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        add_to_download(self.0, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Download {
    fn drop(&mut self) {
        end_download(self.0, None);
    }
}
