//! AppKit asks the application's delegate whether it may end. winit's has no answer, and winit panics at any other
//! delegate, so the answer is added to its class.

use std::sync::OnceLock;
use std::{mem, ptr};

use egui::Context;
use objc2::runtime::{AnyObject, Imp, Sel};
use objc2::{MainThreadMarker, ffi, sel};
use objc2_app_kit::{NSApplication, NSApplicationTerminateReply as Reply};

type ShouldTerminate = extern "C-unwind" fn(*mut AnyObject, Sel, *mut AnyObject) -> Reply;

static WINDOW: OnceLock<Context> = OnceLock::new();

extern "C-unwind" fn should_terminate(_: *mut AnyObject, _: Sel, _: *mut AnyObject) -> Reply {
    if WINDOW.get().is_none_or(super::request) { Reply::TerminateNow } else { Reply::TerminateCancel }
}

/// Call it on the main thread, once the event loop runs.
#[expect(unsafe_code, reason = "neither winit nor eframe lets a program answer `applicationShouldTerminate:`")]
pub(in crate::app) fn intercept(ctx: &Context) {
    let application = MainThreadMarker::new().map(NSApplication::sharedApplication);
    let Some(delegate) = application.and_then(|application| application.delegate()) else { return };
    WINDOW.get_or_init(|| ctx.clone());
    let delegate: &AnyObject = delegate.as_ref();
    let class = ptr::from_ref(delegate.class()).cast_mut();
    // SAFETY: the class is a live object's. The function has the signature that NSApplicationDelegate gives this
    // selector, which the last argument spells out: an NSUInteger from the receiver, the selector and the sender.
    unsafe {
        let method = mem::transmute::<ShouldTerminate, Imp>(should_terminate);
        ffi::class_addMethod(class, sel!(applicationShouldTerminate:), method, c"Q@:@".as_ptr());
    }
}
