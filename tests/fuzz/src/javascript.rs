//! Code gives the same values and errors whether Quisim compiles it or boa runs it. The input is a Function's `code`,
//! `init` and `context`, with `@` between them.
#![no_main]

use quisim_core::lang::write_constant;
use quisim_core::io::table::CsvStyle;
use quisim_core::{Model, Options};

/// Our compiler leaves a block with a regular expression to boa.
const ONLY_FOR_BOA: &str = "\n;/x/";

// libFuzzer's own hook would also abort on the panics of boa, which Quisim catches.
libfuzzer_sys::fuzz_target!(init: drop(std::panic::take_hook()), |text: &str| {
    let mut parts = text.splitn(3, '@');
    let [code, init, context] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let Some(compiled) = results(code, init, context) else { return };
    let interpreted = results(code, init, &format!("{context}{ONLY_FOR_BOA}")).expect("the code is still valid");
    if !interpreted.contains("the JavaScript engine failed") {
        assert_eq!(compiled, interpreted);
    }
});

/// `None` if the code is not valid.
fn results(code: &str, init: &str, context: &str) -> Option<String> {
    let [code, init, context] = [code, init, context].map(|text| write_constant(&text.into()));
    let model = Model::load(&format!(
        "Function {{ id: f; numParameters: 2; numMeasures: 2; code: {code}; init: {init}; context: {context} }}
         Arrive {{ id: door; duration: 1.5 }}
         Leave {{ id: exit }}
         Number {{ id: constant; value: -2.5 }}
         Report {{ id: report; numParameters: 2; clearBetweenReplications: false }}
         Steering {{ duration: 4; replications: 2; seed: 1 }}
         Pipe {{ from: door.outlet; to: exit.inlet }}
         Wire {{ from: exit.measureNumPassed; to: f.parameters[0] }}
         Wire {{ from: constant.measureValue; to: f.parameters[1] }}
         Wire {{ from: f.measures[0]; to: report.parameters[0] }}
         Wire {{ from: f.measures[1]; to: report.parameters[1] }}"
    ));
    let is_about_code = |error: &quisim_core::Diagnostic| error.message.contains(" of f ");
    let model = model.inspect_err(|errors| assert!(errors.iter().any(is_about_code), "{errors:?}")).ok()?;
    let mut options = Options::default();
    options.threads = Some(1);
    Some(model.run(&options).map_or_else(|error| error.message, |outcome| outcome.tables()[0].csv(CsvStyle::Comma)))
}
