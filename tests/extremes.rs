//! Every attribute of every block, in a working model, set to the numbers that break arithmetic.

use quisim_picture::film::{Studio, View};
use quisim_picture::{Theme, scene::Plans};
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use quisim_core::experiment::Experiment;
use quisim_core::host::stack;
use quisim_core::lang::{apply, set_property};
use quisim_core::{Model, Options, blocks};
use quisim_picture::{Picture, page};

use crate::program::project_files;

const STEPS: usize = 30;

#[test]
fn infinity_in_any_attribute_is_refused_or_works() {
    try_everywhere("Infinity");
}

#[test]
fn minus_infinity_in_any_attribute_is_refused_or_works() {
    try_everywhere("-Infinity");
}

#[test]
fn nan_in_any_attribute_is_refused_or_works() {
    try_everywhere("NaN");
}

#[test]
#[ignore = "slow, as most attributes accept these"]
fn huge_and_tiny_numbers_in_any_attribute_are_refused_or_work() {
    ["9007199254740992", "1e308", "-1e308", "5e-324", "0"].into_iter().for_each(try_everywhere);
}

fn try_everywhere(value: &str) {
    let read = |path| fs::read_to_string(path).unwrap();
    let mut texts: Vec<String> = project_files("tests/cases", "qml").into_iter().map(read).collect();
    texts.retain(|text| !text.contains("// error"));
    texts.sort_by_key(String::len);
    let mut faults = Vec::new();
    for declaration in blocks::declarations() {
        let with_block = texts.iter().filter(|text| text.contains(&format!("\n{} {{", declaration.name)));
        let alone = format!("{} {{}}", declaration.name);
        let model = with_block.chain([&alone]).find_map(|text| Model::load(text).ok()).expect(declaration.name);
        let block = model.diagram().blocks.iter().find(|block| block.is(declaration)).unwrap();
        let (text, item) = (&model.draft().text, &model.draft().syntax.items[block.item]);
        for attribute in declaration.all_attributes() {
            let text = apply(text, &set_property(text, item, attribute.name, value));
            if catch_unwind(AssertUnwindSafe(|| load_and_start(&text, &block.id))).is_err() {
                faults.push(format!("{}.{}", declaration.name, attribute.name));
            }
        }
    }
    assert!(faults.is_empty(), "{value} in {faults:?}");
}

fn load_and_start(text: &str, id: &str) {
    let model = match Model::load(text) {
        Ok(model) => model,
        Err(errors) => return assert!(errors.iter().any(|error| error.message.contains(id)), "{errors:?}"),
    };
    let mut options = Options::default();
    (options.keep_charts, options.overview, options.max_entities) = (true, Some(Default::default()), 1000);
    let outcome = stack::with_large_stack(|| {
        let mut experiment = Experiment::new(&model, &options);
        (0..STEPS).for_each(|_| experiment.step());
        experiment.outcome()
    });
    serde_json::to_string(&outcome.json()).unwrap();
    let scene = Studio::new(&model.draft().clone().into(), "", View::Scene, &Plans::default(), &Theme::LIGHT).at_rest();
    let page = page("", &model, (&Picture::of(&model.top_level().diagram), Some(&scene)), &outcome, None);
    assert!(!["=\"NaN", "=\"inf", "=\"-inf"].iter().any(|coordinate| page.contains(coordinate)));
}
