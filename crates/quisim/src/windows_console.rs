//! Keeps a console window from standing beside the editor.
//!
//! Shells wait only for a console program, so Quisim is one. Since Windows 11 24H2 its manifest says that it needs no
//! console unless it starts in one. Older versions open one all the same.

use std::io::{IsTerminal, stderr, stdin, stdout};
use std::ptr;

use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};

/// Closes a console that was opened for this process alone. One that a shell shares stays.
#[expect(unsafe_code, reason = "the standard library has no way to leave a console")]
pub fn close_if_own() {
    let streams = [
        (STD_INPUT_HANDLE, stdin().is_terminal()),
        (STD_OUTPUT_HANDLE, stdout().is_terminal()),
        (STD_ERROR_HANDLE, stderr().is_terminal()),
    ];
    let mut process = 0;
    // SAFETY: the list has room for the one entry that is asked for. The standard library looks a stream's handle up at
    // each use, and takes a null handle for a stream that discards all.
    unsafe {
        if GetConsoleProcessList(&raw mut process, 1) == 1 && FreeConsole() != 0 {
            // The closed handles' numbers will be given to other files.
            for (stream, _) in streams.into_iter().filter(|&(_, was_console)| was_console) {
                SetStdHandle(stream, ptr::null_mut());
            }
        }
    }
}
