//! Dressing the scene, presenting and recording.

use egui::{Event, Key, PointerButton, Pos2, vec2};

use crate::driver::{CTRL, NONE, Window};

const MODEL: &str = "Arrive { id: door; duration: 10; x: 40; y: 40 }
Queue { id: line; x: 200; y: 40 }
Perform { id: desk; duration: 25; x: 400; y: 40 }
Leave { id: exit; x: 600; y: 40 }
NumberInput { id: dial; initValue: 2; lower: 0; upper: 10; x: 40; y: 300 }
Steering { id: steering; unit: \"minute\"; duration: 1000; seed: 1; x: 600; y: 300 }
Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }
";

fn in_scene(text: &str) -> Window {
    let mut window = Window::with(text);
    window.key(NONE, Key::V);
    window
}

fn choose(window: &mut Window, pos: Pos2, entries: &[&str]) {
    let button = |pressed| Event::PointerButton { pos, button: PointerButton::Secondary, pressed, modifiers: NONE };
    window.send([Event::PointerMoved(pos), button(true)]);
    window.send([button(false)]);
    for entry in entries {
        window.settle();
        window.click(entry);
    }
    window.settle();
}

#[test]
fn dragging_writes_one_item_each_and_undoes_at_once() {
    let mut window = in_scene(MODEL);
    let (desk, exit) = (window.at("Place of desk"), window.rect("Place of exit"));
    window.pull(desk, desk + vec2(0.0, 100.0));
    window.send([Event::PointerMoved(desk + vec2(0.0, 250.0))]);
    window.release(desk + vec2(0.0, 250.0));
    assert_eq!(window.text().matches("ScenePlace { of: \"desk\"; x: ").count(), 1);
    assert!((window.at("Place of desk").y - desk.y - 250.0).abs() < 8.0 && window.rect("Place of exit") == exit);
    let corner = window.rect("Place of desk").max;
    window.drag(corner, corner + vec2(80.0, 60.0));
    window.assert_has("; width: ");
    let walkway = window.rect("Place of door").right_center() + vec2(20.0, 16.0);
    window.drag(walkway, walkway - vec2(0.0, 200.0));
    window.assert_has("SceneWalk { from: \"door\"; to: \"line\"; via: [");
    (0..3).for_each(|_| window.key(CTRL, Key::Z));
    assert_eq!(window.text(), MODEL);
}

#[test]
fn dressing_keeps_the_run_and_delete_spares_the_model() {
    let mut window = in_scene(MODEL);
    (0..6).for_each(|_| window.key(NONE, Key::Period));
    assert!(window.shows("Tile In the model: 3"));
    let desk = window.rect("Place of desk").min + vec2(20.0, 10.0);
    choose(&mut window, desk, &["Show as a journey"]);
    window.assert_has("path: [");
    window.key(NONE, Key::Delete);
    assert!(window.text().starts_with(MODEL) && window.shows("Tile In the model: 3") && !window.shows("out of date"));
}

#[test]
fn scenery_follows_renaming_packing_unpacking_and_deleting() {
    let mut window = Window::with(&format!(
        "{MODEL}ScenePlace {{ of: \"line\"; x: 0; y: 300 }}\nSceneTile {{ of: \"line\"; figure: \"wait\" }}\n"
    ));
    window.click("Queue line");
    window.fill("id", "lobby");
    assert_eq!(window.text().matches("of: \"lobby\"").count(), 2);
    window.click("Queue lobby");
    window.key(CTRL, Key::M);
    assert_eq!(window.text().matches("of: \"part1.lobby\"").count(), 2);
    window.key(NONE, Key::V);
    let room = window.rect("Place of part1").min + vec2(30.0, 10.0);
    choose(&mut window, room, &["Size of figures, label and colours…"]);
    window.assert_has("of: \"part1\"");
    window.key(NONE, Key::V);
    window.click("Part part1");
    window.command("Unpack");
    assert_eq!((window.text().matches("of: \"lobby\"").count(), window.text().matches("of: ").count()), (2, 2));
    window.click("Queue lobby");
    window.key(NONE, Key::Delete);
    assert!(!window.text().contains("Scene") && !window.text().contains("lobby"), "{}", window.text());
}

#[test]
fn pictures_rooms_and_tiles_come_from_the_palette_and_the_menu() {
    let mut window = in_scene(MODEL);
    window.drag(window.at("Picture truck"), window.at("Place of door"));
    window.assert_has("y: 40; symbol: \"truck\" }");
    window.click("Room");
    window.assert_has("SceneRoom { label: \"Room\"");
    window.key(NONE, Key::Delete);
    assert!(!window.text().contains("SceneRoom"));
    let line = window.at("Place of line");
    choose(&mut window, line, &["Pin as a tile", "wait"]);
    window.assert_has("SceneTile { of: \"line\"; figure: \"wait\" }");
    window.key(NONE, Key::F5);
    assert!(window.shows("Tile line: wait: 292 min") && window.shows("Tile In the model"));
}

#[test]
fn a_presenter_steps_with_the_page_keys_and_cannot_edit() {
    let mut window = in_scene(MODEL);
    window.click("Place of desk");
    window.key(NONE, Key::F11);
    assert!(!window.shows("Run to end"));
    (0..5).for_each(|_| window.key(NONE, Key::PageDown));
    assert!(window.shows("At desk, service of #1 ends: #1 leaves by exit and #2 goes to desk."));
    assert!(window.shows("1 second = "));
    window.key(NONE, Key::PageUp);
    assert!(window.shows("An arrival at door: #3 waits in line."));
    [Key::Delete, Key::A, Key::F5].into_iter().for_each(|key| window.key(NONE, key));
    assert!(window.text() == MODEL && window.shows("#3 waits in line"));
    window.key(NONE, Key::Escape);
    assert!(window.shows("Run to end"));
}

#[test]
fn clicking_an_entity_asks_why_it_waits_and_a_slider_sets_its_number() {
    let mut window = in_scene(MODEL);
    (0..3).for_each(|_| window.key(NONE, Key::Period));
    let line = window.rect("Place of line");
    window.click_at(line.right_top() + vec2(-32.0, 72.0), NONE);
    window.settle();
    assert!(window.shows("Why is #2 still there? Because"));
    let slider = window.rect("dial");
    window.click_at(slider.right_center() - vec2(4.0, 0.0), NONE);
    window.settle();
    assert!(window.shows("Tile dial: 10"));
}

#[test]
fn a_damaged_floor_plan_is_a_warning_and_the_model_runs() {
    let mut window = in_scene(MODEL);
    std::fs::write(window.path("plan.png"), "no picture").unwrap();
    window.click("Floor plan");
    window.settle();
    window.enter("plan.png");
    window.assert_has("ScenePlan { file: \"plan.png\"");
    window.key(NONE, Key::F5);
    window.key(CTRL, Key::Num4);
    assert!(window.shows("the floor plan is left out: cannot read plan.png") && window.shows("Tile exit: sojourn: 3"));
}

#[test]
fn the_file_menu_records_a_film() {
    let mut window = in_scene(MODEL);
    window.command("Record the animation");
    window.click("Seconds of film");
    window.enter("0.1");
    window.click("Record…");
    window.settle();
    window.key(NONE, Key::Enter);
    assert!(std::fs::read(window.path("model.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn an_edit_ends_a_drag_and_removing_scenery_spares_the_animation() {
    let mut window =
        in_scene(&format!("{MODEL}SceneCaption {{ text: \"a\"; x: 0; y: 300 }}\nSceneTile {{ of: \"line\" }}\n"));
    let desk = window.at("Place of desk");
    window.pull(desk, desk + vec2(0.0, 100.0));
    window.key(CTRL, Key::Z);
    window.send([Event::PointerMoved(desk + vec2(0.0, 150.0))]);
    window.release(desk + vec2(0.0, 150.0));
    assert!(!window.text().contains("ScenePlace"));
    (0..3).for_each(|_| window.key(NONE, Key::Period));
    let tile = window.at("Tile line: 1 waiting");
    choose(&mut window, tile, &["Remove the tile"]);
    assert!(!window.shows("Tile line"));
}
