//! Formulas, Resources, branches and routes, set up without knowing their syntax.

use egui::{Key, vec2};
use quisim_core::model::Draft;
use quisim_core::results::overview::{Figure, Settings};
use quisim_core::{Model, Options};

use crate::driver::{NONE, Window};

/// Counts what the user does. Typing a value, with the click into its field, counts as one.
struct Builder {
    window: Window,
    gestures: usize,
}

impl Builder {
    fn gesture(&mut self, act: impl FnOnce(&mut Window)) {
        act(&mut self.window);
        self.window.settle();
        self.gestures += 1;
    }

    /// Drags from a socket to the empty canvas, and types what should stand there.
    fn extend(&mut self, socket: &str, down: f32, block: &str) {
        self.gesture(|window| window.drag(window.at(socket), window.at(socket) + vec2(40.0, down)));
        self.gesture(|window| window.enter(block));
    }

    fn fill(&mut self, field: &str, value: &str) {
        self.gesture(|window| window.fill(field, value));
    }

    fn click(&mut self, name: &str) {
        self.gesture(|window| window.click(name));
    }
}

#[test]
fn a_clinic_with_two_classes_takes_at_most_12_blocks_and_40_gestures() {
    let mut user = Builder { window: Window::new_model(), gestures: 0 };
    user.gesture(|window| window.drag(window.at("Arrive"), window.spot(90.0, 260.0)));
    user.fill("duration", "EXPO(10)");
    user.extend("arrive1.outlet", 0.0, "assign");
    user.click("Kind of value 1");
    user.click("by chance");
    user.gesture(|window| window.enter("20"));
    user.extend("assign1.outlet", 0.0, "station");
    user.fill("duration", "EXPO(4)");
    user.extend("perform1.outlet", 0.0, "decide");
    user.fill("chance of outlet 0", "30");
    user.extend("decide1.outlets[0]", -150.0, "station");
    user.fill("duration", "TRIA(10, 15, 25)");
    user.extend("decide1.outlets[1]", 200.0, "station");
    user.fill("duration", "EXPO(16)");
    user.fill("capacity", "2");
    user.extend("perform3.outlet", 0.0, "leave");
    user.gesture(|window| window.connect("perform2.outlet", "Queue queue3"));
    user.click("Queue queue3");
    user.click("Choose criterion");
    user.click("type");
    user.click("Steering steering");
    user.fill("groupBy", "type");
    user.gesture(|window| window.key(NONE, Key::F5));

    let text = user.window.text();
    let model = Model::load(&text).unwrap();
    assert_eq!(model.warnings(), [], "{text}");
    assert!(model.diagram().blocks.len() <= 12 && user.gestures <= 40, "{} gestures for {text}", user.gestures);
    assert!(text.contains("DISC(1, 0.2, 2, 0.8)") && text.contains("chances: [0.3, 0.7]"), "{text}");
    user.window.assert_shows("leave1, type 1, ");
    user.window.assert_shows("leave1, type 2, ");
    let mut options = Options::default();
    options.overview = Some(Settings::of(model.diagram()));
    let outcome = model.run(&options).unwrap();
    let blocks = &outcome.editions[0].overview.as_ref().unwrap().blocks;
    let exit = blocks.iter().find(|block| block.id == "leave1").unwrap();
    let stay = |class: usize| exit.groups[class].readings.iter().find(|it| it.figure == Figure::Sojourn).unwrap().mean;
    assert!(stay(0) + 10.0 < stay(1), "urgent patients stay {}, the others {}", stay(0), stay(1));
}

const FORK: &str = "Arrive { id: door; x: 0; y: 0 }\nDecide { id: fork; chances: [0.2, 0.3, 0.5]; x: 200; y: 0 }
Leave { id: a; x: 500; y: 0 } Leave { id: b; x: 500; y: 150 } Leave { id: c; x: 500; y: 300 }
Number { id: pick; x: 0; y: 200 }
Pipe { from: door.outlet; to: fork.inlet }\nPipe { from: fork.outlets[0]; to: a.inlet }
Pipe { from: fork.outlets[1]; to: b.inlet }\nPipe { from: fork.outlets[2]; to: c.inlet }\n";

#[test]
fn a_decide_keeps_one_way_of_choosing_and_its_pipes() {
    let mut window = Window::with(FORK);
    window.press("Decide fork");
    window.press("Remove outlet 1");
    window.assert_has("chances: [0.2, 0.8]");
    window.assert_has("fork.outlets[1]; to: c.inlet");
    window.connect("new output of fork", "Leave b");
    window.assert_has("chances: [0.2, 0.4, 0.4]");
    window.connect("pick.measureValue", "fork.parameterSelectedOutlet");
    window.assert_has("Decide { id: fork; x: 200; y: 0; numOutlets: 3 }");
    window.drag(window.at("fork.parameterSelectedOutlet"), window.at("Decide fork") + vec2(-40.0, 300.0));
    window.settle();
    window.enter("condition");
    window.fill("condition of outlet 0", "TIME < 5");
    window.assert_has(r#"conditions: ["TIME < 5", "false"]"#);
    assert!(!window.text().contains("Wire") && !Draft::new(&window.text()).has_errors(), "{}", window.text());
}

#[test]
fn a_route_is_a_table_of_station_names_and_times() {
    let mut window = Window::with(
        "Route { id: plan; routes: [[0, 1]] } Queue { id: line } Perform { id: saw; label: 'Big saw' } Perform { id: drill }
        Pipe { from: plan.outlets[0]; to: line.inlet } Pipe { from: line.outlet; to: saw.inlet }
        Pipe { from: plan.outlets[1]; to: drill.inlet }",
    );
    window.press("Route plan");
    window.press("Station of step 2 of route 0");
    window.press("Big saw");
    window.fill("time of step 1 of route 0", "EXPO(2)");
    window.press("Add a route");
    window.assert_has(r#"routes: [[0, 0], [0]]; numOutlets: 2; times: [["EXPO(2)", 0], [0]]"#);
}

#[test]
fn an_assign_is_edited_as_rows_or_as_code() {
    let mut window = Window::with("Assign { id: take; code: 'entity.size = 1' } Variable { id: stock }");
    window.press("Assign take");
    window.press("Add a row");
    window.enter("stock");
    window.press("Operator 2");
    window.press("-=");
    window.fill("value 2", "2 * entity.size");
    window.assert_has("entity.size = 1; stock -= 2 * entity.size");
    window.press("Edit as code");
    window.write("; if (stock < 0) stock = 0");
    window.settle();
    assert!(!window.shows("Edit as rows") && !Draft::new(&window.text()).has_errors(), "{}", window.text());
}

#[test]
fn a_duration_offers_the_draw_that_was_meant_and_a_dropped_resource_is_used() {
    let mut window = Window::with("Perform { id: desk; x: 0; y: 0 } Resource { id: nurse; x: 0; y: 200 }");
    window.press("Perform desk");
    window.fill("duration", "exp(12.5)");
    window.press("Use EXPO(12.5)");
    window.connect("Resource nurse", "Perform desk");
    window.assert_has(r#"duration: "EXPO(12.5)"; uses: ["nurse"] } Resource { id: nurse; x: 0; y: 200 }"#);
}

#[test]
fn the_palette_knows_the_words_of_other_tools() {
    let words = ["seize", "server", "pool", "match", "clone", "failure", "schedule"];
    let types = ["Seize", "Perform", "Resource", "Join", "Split", "Downtime", "Resource"];
    for (word, wanted) in words.into_iter().zip(types) {
        let mut window = Window::with("");
        window.fill("Search blocks", word);
        window.assert_has(&format!("{wanted} {{"));
    }
}

#[test]
fn a_condition_is_picked_from_the_classes_and_a_unit_after_a_number_is_explained() {
    let classes = "Assign { code: \"entity.type = DISC('urgent', 0.2, 'routine', 0.8)\"; x: 0; y: 400 }";
    let mut window = Window::with(&format!(
        "{}{classes}",
        FORK.replace("chances: [0.2, 0.3, 0.5]", "conditions: ['false', 'false']")
    ));
    window.press("Decide fork");
    window.press("Choose condition of outlet 0");
    window.press("type is urgent");
    window.assert_has("conditions: [\"entity.type == 'urgent'\", \"false\"]");
    window.press("Arrive door");
    window.fill("duration", "10 min");
    window.assert_shows("Leave out the unit");
}

#[test]
fn a_copy_has_a_roster_of_its_own_and_a_roster_suits_the_breakdowns() {
    let mut window = Window::with(
        "Steering { unit: 'minute'; x: 300; y: 0 } Resource { id: nurses; x: 0; y: 0 }
         Downtime { target: 'nurses'; uptime: 100; downtime: 5; x: 0; y: 400 }",
    );
    window.press("Resource nurses");
    window.press("Kind of capacity");
    window.press("by hour of the day");
    window.press("Resource nurses");
    window.key(crate::driver::CTRL, Key::D);
    window.assert_has("TS('nursesHours1')");
    assert!(Model::load(&window.text()).is_ok(), "{}", window.text());
}
