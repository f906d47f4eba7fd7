//! The Web Worker of `target/web` in Chromium, reached through `web/tests/bridge.js`. The benchmarks use it too.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use quisim_core::model::Draft;
use quisim_core::{Diagnostic, Options};
use quisim_runner::delta::Received;
use quisim_runner::message::{ModelText, Order, Reply, Request};

pub struct Browser {
    bridge: Child,
    port: u16,
}

impl Browser {
    pub fn start() -> Self {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/tests/bridge.js");
        let mut bridge = Command::new("node").arg(script).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let port =
            BufReader::new(bridge.stdout.take().unwrap()).lines().next().expect("run web/build and npm ci first");
        Self { bridge, port: port.unwrap().parse().unwrap() }
    }

    /// Runs to the end in a new worker. Gives the outcome as JSON, unless the run fails, and all that it has said.
    pub fn run(&self, draft: &Draft, options: Options) -> (Option<serde_json::Value>, Vec<Diagnostic>) {
        let mut line = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        for order in [Order::Load(ModelText::of(draft), Box::new(options)), Order::ToEnd] {
            let bytes = postcard::to_stdvec(&Request::Order(order)).unwrap();
            line.write_all(&[&(bytes.len() as u64).to_le_bytes(), &bytes[..]].concat()).unwrap();
        }
        let (mut received, mut said) = (Received::default(), draft.diagnostics.clone());
        let has_ended = loop {
            let bytes = read_message(&mut line);
            if bytes.is_empty() {
                said.push(Diagnostic::error(String::from_utf8(read_message(&mut line)).unwrap()));
                break false;
            }
            match postcard::from_bytes(&bytes).unwrap() {
                Reply::Notice(_) => break false,
                Reply::Frame(frame) if frame.orders_done == 2 => {
                    said.extend(frame.warnings);
                    if let Some(failure) = frame.failure {
                        said.push(failure.diagnostic);
                        break false;
                    }
                }
                Reply::Results(orders_done, delta) => {
                    received.apply(*delta);
                    if orders_done == 2 {
                        break true;
                    }
                }
                Reply::Frame(_) | Reply::Study(_) => {}
            }
        };
        let outcome = received.outcome.filter(|_| has_ended);
        (outcome.map(|outcome| serde_json::to_value(outcome.json()).unwrap()), said)
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Waiting closes its input.
        let _ = self.bridge.wait();
    }
}

fn read_message(line: &mut TcpStream) -> Vec<u8> {
    let mut length = [0; 8];
    line.read_exact(&mut length).unwrap();
    let mut bytes = vec![0; u64::from_le_bytes(length) as usize];
    line.read_exact(&mut bytes).unwrap();
    bytes
}
