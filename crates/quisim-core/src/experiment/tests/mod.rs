mod agents;
mod claims;
mod declarations;
mod explanations;
mod language;
mod networks;
mod overview;
mod threads;

use super::*;

fn load(text: &str) -> Model {
    Model::load(text).unwrap_or_else(|diagnostics| panic!("{diagnostics:#?}\n{text}"))
}

/// `a > b.inPacket` is a pipe, from `outlet` and to `inlet` unless a socket is named.
fn pipes(chains: &[&str]) -> String {
    let end = |end: &str, socket: &str| if end.contains('.') { end.to_owned() } else { format!("{end}.{socket}") };
    let pipe = |ends: &[&str]| format!("Pipe {{ from: {}; to: {} }}\n", end(ends[0], "outlet"), end(ends[1], "inlet"));
    chains
        .iter()
        .flat_map(|chain| chain.split(" > ").collect::<Vec<_>>().windows(2).map(pipe).collect::<Vec<_>>())
        .collect()
}

fn fingerprint(outcome: &Outcome) -> String {
    format!("{outcome:?}")
}
