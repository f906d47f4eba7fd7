//! The host on Linux, Windows and macOS.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{self, Component, Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::stack::STACK_BYTES;
use super::{Host, Refusal, Task};

/// How many links a path may lead through, as on Linux.
const MOST_LINKS: usize = 40;

/// The operating system's files, clock and threads.
pub struct Native;

impl Host for Native {
    fn read(&self, path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
        require_file(&fs::metadata(path)?)?;
        let mut bytes = Vec::new();
        File::open(path)?.take(most_bytes).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn now(&self) -> Duration {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
    }

    fn processors(&self) -> usize {
        rayon::current_num_threads()
    }

    fn with_large_stack(&self, work: &mut (dyn FnMut() + Send)) {
        thread::scope(|scope| {
            let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            let outcome = thread.expect("the system should be able to start a thread").join();
            outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        });
    }

    fn spread(&self, threads: usize, stack_bytes: usize, task: Task, meanwhile: &mut dyn FnMut()) -> io::Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(stack_bytes).build();
        pool.map_err(io::Error::other)?.in_place_scope(|scope| {
            scope.spawn_broadcast(move |_, _| task());
            meanwhile();
        });
        Ok(())
    }

    /// Follows the path part by part, and stops at the first that is neither inside a root nor on the way to one.
    fn admit(&self, path: &Path, roots: &[&Path]) -> Result<(), Refusal> {
        let given = roots.iter().flat_map(|root| path::absolute(Path::new(".").join(root)));
        let given: Vec<PathBuf> = given.collect();
        let with_real = |path: &Path| path.canonicalize().into_iter().chain([path.to_owned()]);
        let roots: Vec<PathBuf> = given.iter().flat_map(|root| with_real(root)).collect();
        let ways: Vec<PathBuf> = given.iter().flat_map(|root| root.ancestors()).flat_map(with_real).collect();
        let is_inside = |place: &Path| roots.iter().any(|root| place.starts_with(root));
        let is_known = |place: &Path| is_inside(place) || ways.iter().any(|way| way.starts_with(place));
        let mut rest = path::absolute(path).map_err(Refusal::Unreadable)?;
        let (mut place, mut links) = (PathBuf::new(), 0);
        loop {
            let mut parts = rest.components();
            let Some(part) = parts.next() else { break };
            let mut beyond = parts.as_path().to_owned();
            match part {
                Component::CurDir => {}
                Component::ParentDir => _ = place.pop(),
                // A drive or a server is not even asked about unless a root is on it.
                Component::Prefix(_) if !ways.iter().any(|way| way.components().next() == Some(part)) => {
                    return Err(Refusal::Outside(rest));
                }
                Component::Prefix(_) | Component::RootDir => {
                    let anchor: PathBuf = rest.components().take_while(is_anchor).collect();
                    beyond = rest.components().skip_while(is_anchor).collect();
                    place.push(anchor);
                }
                Component::Normal(name) => {
                    let next = place.join(name);
                    let outside = || Refusal::Outside(next.components().chain(beyond.components()).collect());
                    match fs::read_link(&next) {
                        // A link out here is the user's, and may well lead back in.
                        Ok(_) if !is_inside(&place) => {
                            place = next.canonicalize().ok().filter(|real| is_known(real)).ok_or_else(outside)?;
                        }
                        Ok(target) if links < MOST_LINKS => (beyond, links) = (target.join(beyond), links + 1),
                        Err(_) if is_known(&next) => {
                            fs::symlink_metadata(&next).map_err(Refusal::Unreadable)?;
                            place = next;
                        }
                        _ => return Err(outside()),
                    }
                }
            }
            rest = beyond;
        }
        if !is_inside(&place) {
            return Err(Refusal::Outside(place));
        }
        // The system has the last word on where the path leads.
        let real = path.canonicalize().map_err(Refusal::Unreadable)?;
        if is_inside(&real) { Ok(()) } else { Err(Refusal::Outside(real)) }
    }
}

fn is_anchor(part: &Component) -> bool {
    matches!(part, Component::Prefix(_) | Component::RootDir)
}

pub(crate) fn require_file(metadata: &Metadata) -> io::Result<()> {
    match metadata.file_type() {
        kind if kind.is_file() => Ok(()),
        kind if kind.is_dir() => Err(io::Error::other("it is a folder, not a file")),
        _ => Err(io::Error::other("it is a device or a pipe, not a file")),
    }
}
