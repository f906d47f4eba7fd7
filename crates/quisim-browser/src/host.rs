use std::io;
use std::path::Path;
use std::time::Duration;

use quisim_core::host::{Host, Refusal, Task};
use web_time::{SystemTime, UNIX_EPOCH};

use crate::{page, worker};

/// One thread, and no files but those that the user has given to the page.
#[derive(PartialEq)]
pub enum Browser {
    Page,
    Worker,
}

impl Host for Browser {
    fn read(&self, path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
        let given = (*self == Self::Page).then(|| page::read_file(&path.to_string_lossy(), most_bytes as f64));
        given.flatten().ok_or_else(|| io::Error::other("the browser does not hand it over; a folder cannot be opened"))
    }

    /// A model reads only what it carries.
    fn admit(&self, _: &Path, _: &[&Path]) -> Result<(), Refusal> {
        Err(Refusal::Unreadable(io::ErrorKind::NotFound.into()))
    }

    fn now(&self) -> Duration {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
    }

    fn processors(&self) -> usize {
        1
    }

    fn with_large_stack(&self, work: &mut (dyn FnMut() + Send)) {
        work();
    }

    fn spread(&self, _: usize, _: usize, _: Task, _: &mut dyn FnMut()) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn enter_boa(&self) {
        if *self == Self::Worker {
            worker::enter_boa();
        }
    }
}
