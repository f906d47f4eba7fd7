//! What differs between the desktop and a browser in working aside and in saving.

#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod system;

use std::io::{self, Write};
use std::path::Path;
use std::pin::Pin;
use std::sync::mpsc::{self, Receiver};

use egui::Context;

pub(crate) use self::system::{
    has_last_save, keep_last_save, last_save, own_address, read_settings, save, write, write_settings,
};

pub(crate) const IS_BROWSER: bool = cfg!(target_family = "wasm");

pub(crate) type Output<'a> = &'a mut (dyn Write + Send);
pub(crate) type Writing<'a> = Pin<Box<dyn Future<Output = io::Result<()>> + 'a>>;
/// Writes a file. It is also given a folder for scratch files, where there is one.
pub(crate) type Contents = Box<dyn for<'a> FnOnce(Output<'a>, Option<&'a Path>) -> Writing<'a> + Send>;

pub(crate) fn contents(write: impl AsyncFnOnce(Output, Option<&Path>) -> io::Result<()> + Send + 'static) -> Contents {
    Box::new(|out, scratch| Box::pin(write(out, scratch)))
}

/// Does the work on a thread of its own or, in a browser, between frames. The window is woken for the result.
pub(crate) fn spawn<T: Send + 'static>(ctx: &Context, work: impl AsyncFnOnce() -> T + Send + 'static) -> Receiver<T> {
    let (ctx, (sender, result)) = (ctx.clone(), mpsc::channel());
    system::start(async move || _ = sender.send(work().await).map(|()| ctx.request_repaint()));
    result
}
