mod functions;
mod integration;
mod mistakes;
mod runs;

use crate::{Model, Options, Outcome};

fn load(text: &str) -> Model {
    Model::load(text).unwrap_or_else(|diagnostics| panic!("{diagnostics:#?}\n{text}"))
}

fn run(text: &str) -> Outcome {
    load(text).run(&Options::default()).unwrap_or_else(|failure| panic!("{failure}\n{text}"))
}

fn measure(outcome: &Outcome, id: &str, port: usize) -> f64 {
    outcome.editions[0].blocks.iter().find(|block| block.id == id).unwrap().measures[port].1.number()
}

/// The error at load, or else that of the run.
fn error(text: &str) -> String {
    match Model::load(text) {
        Ok(model) => format!("run: {}", model.run(&Options::default()).err().unwrap_or_else(|| panic!("{text} runs"))),
        Err(diagnostics) => format!("load: {}", diagnostics.iter().find(|it| it.is_error()).unwrap()),
    }
}

/// `a > b > c` is two pipes.
fn pipes(chain: &str) -> String {
    let ids: Vec<&str> = chain.split(" > ").collect();
    ids.windows(2).map(|ends| format!("Pipe {{ from: {}.outlet; to: {}.inlet }}\n", ends[0], ends[1])).collect()
}

/// One of everything that code can name. At time 4 the tank holds 28, and two of four customers are waiting.
fn everything() -> String {
    let blocks = r#"
        Steering { id: steering; duration: 4; seed: 1; unit: "minute" }
        Stock { id: tank; init: 20; components: ["salt"]; shares: [0.5] }
        Flow { id: pump; rate: 2; tag: "use"; curve: "plan" }
        Table { id: plan; keys: [0, 10]; values: [0, 100] }
        Function { id: demand; numParameters: 0; code: 'M[0] = SMOOTH(8, 2, 0)' }
        Arrive { id: door; duration: 1 } Queue { id: line } Perform { id: desk; capacity: 2 } Leave { id: exit }
    "#;
    format!("{blocks}{}{}", pipes("pump > tank"), pipes("door > line > desk > exit"))
}
