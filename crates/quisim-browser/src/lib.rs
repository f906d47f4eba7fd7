//! What Quisim needs from a web page and from a Web Worker. The other side of these functions is in `web/`.
#![cfg(target_family = "wasm")]

mod host;
pub mod page;
pub mod worker;

use std::time::Duration;

pub use host::Browser;

pub fn milliseconds(time: Duration) -> f64 {
    1000.0 * time.as_secs_f64()
}
