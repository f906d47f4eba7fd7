use egui::{Event, Key, Role};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::driver::{CTRL, NONE, Window};

const MODEL: &str = "Arrive { id: door }\nPerform { id: teller; capacity: 2 }\nLeave { id: exit }\n\
    Pipe { from: door.outlet; to: teller.inlet }\nPipe { from: teller.outlet; to: exit.inlet }\n";

fn with_selected(text: &str, block: &str) -> Window {
    let mut window = Window::with(text);
    window.click(block);
    window
}

#[test]
fn a_value_is_typed_refused_cancelled_and_reset() {
    let mut window = with_selected(MODEL, "Perform teller");
    window.fill("capacity", "inf");
    window.assert_has("capacity: Infinity");
    window.click("capacity");
    window.write("3");
    window.assert_has("capacity: 3");
    window.enter(".5");
    assert!(window.shows("must be a whole number"));
    window.assert_has("capacity: Infinity");
    window.click("duration");
    window.write("7");
    window.key(NONE, Key::Escape);
    window.click("Reset capacity to 1");
    window.assert_has("Perform { id: teller }");
    window.key(CTRL, Key::Z);
    window.key(CTRL, Key::Z);
    assert_eq!(window.text(), MODEL);
}

#[test]
fn renaming_follows_through_and_quotes_stay_text() {
    let mut window = with_selected(MODEL, "Perform teller");
    window.fill("id", "clerk");
    assert_eq!(window.text(), MODEL.replace("teller", "clerk"));
    window.fill("name", "Bank teller");
    window.assert_has("id: bankTeller");
    window.assert_has("from: bankTeller.outlet");
    window.assert_has("label: \"Bank teller\"");
    window.fill("name", "\"A\" }");
    assert_eq!(window.harness.get_by_role_and_label(Role::TextInput, "name").value().unwrap(), "\"A\" }");
}

#[test]
fn a_list_takes_a_spreadsheet_column_and_the_moments_follow() {
    let mut window = with_selected("RandomDiscrete { id: die }", "RandomDiscrete die");
    window.click("probabilities");
    window.send([Event::Paste("share\n0,25\n0,25\n0,5\n".into())]);
    window.assert_has("probabilities: [0.25, 0.25, 0.5]");
    assert!(window.shows("EV 1.25"));
}

#[test]
fn a_gamma_is_entered_by_its_real_mean_and_deviation() {
    let mut window = with_selected("RandomGamma { id: g }", "RandomGamma g");
    window.fill("real mean", "10");
    window.fill("real std. dev.", "5");
    window.assert_has("shape: 4; scale: 2.5");
}

#[test]
fn priority_is_changed_by_reordering_the_text() {
    let mut window = with_selected(&format!("{MODEL}Pipe {{ from: door.outlet; to: exit.inlet }}\n"), "Arrive door");
    window.click("Raise the priority of teller.inlet");
    assert!(window.text().ends_with("Pipe { from: door.outlet; to: teller.inlet }\n"));
}

#[test]
fn typing_code_completes_updates_the_canvas_and_selects() {
    let mut window = Window::with(&MODEL.replace('\n', "\r\n"));
    window.key(CTRL, Key::Num3);
    window.click("Model text");
    window.enter("Que");
    window.write("id: line");
    window.settle();
    assert!(window.shows("Arrive door") && window.shows("Problems ("));
    window.enter(" }");
    assert_eq!(window.text(), format!("{MODEL}Queue {{ id: line }}\n").replace('\n', "\r\n"));
    window.key(NONE, Key::ArrowUp);
    assert_eq!(window.harness.get_by_label("Queue line").accesskit_node().toggled(), Some(true.into()));
}

#[test]
fn a_problem_leads_to_its_block_and_has_a_fix() {
    let mut window = Window::with(&MODEL.replace("capacity", "capasity"));
    window.key(CTRL, Key::Num4);
    window.click("teller has no attribute capasity");
    window.settle();
    assert_eq!(window.harness.get_by_role_and_label(Role::TextInput, "id").value().unwrap(), "teller");
    window.click("Change to capacity");
    assert_eq!(window.text(), MODEL);
}

#[test]
fn every_block_type_has_named_controls_and_help_in_known_glyphs() {
    let declarations = quisim_core::blocks::declarations();
    let mut window = Window::with(
        &declarations
            .clone()
            .map(|it| format!("{} {{ id: the{} }}\n", it.name, it.name))
            .collect::<String>()
            // A Table shows how its file is read once it has one.
            .replace("theTable", "theTable; file: 'cells.csv'"),
    );
    for declaration in declarations {
        if declaration.role == quisim_core::declaration::Role::Scenery {
            window.key(CTRL, Key::F);
            window.enter(&format!("the{}", declaration.name));
        } else {
            window.click(&format!("{} the{}", declaration.name, declaration.name));
        }
        if window.shows("More settings") {
            window.press("More settings");
        }
        // These have forms of their own, or wait for a Resource. The tests of the forms set them.
        let is_indirect = |name| match name {
            "amounts" | "any" | "priority" | "chances" | "conditions" | "routes" | "times" => true,
            // These wait for a step or a network.
            "interval" | "update" | "degree" | "rewire" => true,
            name => (declaration.name, name) == ("Assign", "code"),
        };
        let names = declaration.attributes.iter().map(|attribute| attribute.name);
        names.filter(|name| !is_indirect(*name)).for_each(|name| window.assert_shows(name));
        window.key(CTRL, Key::Num2);
        assert!(window.shows(declaration.help));
        window.key(CTRL, Key::Num1);
    }
}

#[test]
fn a_double_click_on_a_block_leads_to_its_main_attribute() {
    let mut window = Window::with(MODEL);
    window.double_click(window.at("Perform teller"));
    window.enter("12");
    window.assert_has("capacity: 2; duration: 12");
}

#[test]
fn an_attribute_name_is_chosen_from_those_of_the_model() {
    let mut window = with_selected("Set { attribute: 'rank' }\nQueue { id: line }", "Queue line");
    window.click("Choose criterion");
    window.click("rank");
    window.assert_has("criterion: \"rank\"");
}

#[test]
fn the_gallery_opens_an_example() {
    let mut window = Window::with("");
    window.key(CTRL, Key::E);
    window.click(quisim_examples::ALL[0].title());
    assert_eq!(window.text(), quisim_examples::ALL[0].text);
}

#[test]
fn the_window_fills_a_small_screen_once_and_leaves_a_large_one_alone() {
    let is_maximized_on = |window: &mut Window, height: f32| {
        let root = egui::ViewportId::ROOT;
        window.harness.input_mut().viewports.entry(root).or_default().monitor_size = Some(egui::vec2(1920.0, height));
        window.send([]);
        window.harness.output().viewport_output[&root].commands.contains(&egui::ViewportCommand::Maximized(true))
    };
    let mut window = Window::with("");
    assert!(is_maximized_on(&mut window, 900.0));
    assert!(!is_maximized_on(&mut window, 900.0));
    assert!(!is_maximized_on(&mut Window::with(""), 1080.0));
}
