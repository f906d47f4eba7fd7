//! Seeded random input. Set `MONKEY_SEEDS` for a longer search.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::driver::{CTRL, NONE, Window};

const MODEL: &str = "\u{feff}Arrive { id: a }\r\nQueue {} Decide { id: d } // µ\r\nRandomGamma { id: g }\r\nStatistics { id: s }\r\n\
    Function { id: f }\r\nNote { text: 'n' }\r\nPipe { from: a.outlet; to: d.inlet }\r\n\
    Wire { from: g.measureRandomVariate; to: a.parameterDuration }\r\n";
const TEXTS: &[&str] =
    &["1", "-", "1e308", "inf", "0", "µ", "\"", "{", "}", "/*", "Pipe", "q", ".", "a\nb", "Leave { x: 1e30 }", MODEL];
const PLAIN_KEYS: &[Key] = &[
    Key::A,
    Key::C,
    Key::S,
    Key::F,
    Key::F2,
    Key::Enter,
    Key::Escape,
    Key::Delete,
    Key::Backspace,
    Key::ArrowUp,
    Key::ArrowDown,
    Key::Plus,
    Key::Period,
    Key::Comma,
];
const CTRL_KEYS: &[Key] = &[Key::Z, Key::Y, Key::D, Key::A, Key::L, Key::F, Key::Num1, Key::Num2, Key::Num3, Key::Num4];

/// Never in the menu bar, from where files would be written.
fn place(window: &Window, random: &mut Pcg64) -> Pos2 {
    let roles = [
        Role::GraphicsObject,
        Role::GraphicsSymbol,
        Role::TextInput,
        Role::MultilineTextInput,
        Role::Button,
        Role::Switch,
    ];
    let role = *roles.choose(random).unwrap();
    let nodes = window.harness.query_all_by_role(role).filter(|node| node.accesskit_node().has_bounds());
    let places: Vec<Pos2> = nodes.map(|node| node.rect().center()).filter(|place| place.y > 90.0).collect();
    let anywhere = pos2(random.random_range(0.0..1920.0), random.random_range(90.0..900.0));
    places.choose(random).copied().filter(|_| random.random_bool(0.8)).unwrap_or(anywhere)
}

fn key(key: Key, modifiers: Modifiers) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
}

fn act(window: &mut Window, random: &mut Pcg64) {
    let (from, to) = (place(window, random), place(window, random));
    let text = (*TEXTS.choose(random).unwrap()).to_owned();
    match random.random_range(0..16) {
        0..3 => window.click_at(from, *[NONE, NONE, Modifiers::SHIFT].choose(random).unwrap()),
        3..6 => window.drag(from, to),
        6 => window.pull(from, to),
        7 => {
            let button = *[PointerButton::Primary, PointerButton::Secondary].choose(random).unwrap();
            window.send([true, false, true, false].map(|pressed| Event::PointerButton {
                pos: from,
                button,
                pressed,
                modifiers: NONE,
            }));
        }
        8..10 => window.write(&text),
        10 => window.send([[Event::Paste(text), Event::Cut, Event::Zoom(0.7)].choose(random).unwrap().clone()]),
        11..14 => window.send(key(*PLAIN_KEYS.choose(random).unwrap(), NONE)),
        _ => window.send(key(*CTRL_KEYS.choose(random).unwrap(), CTRL)),
    }
}

#[test]
fn random_input_never_panics_and_always_undoes_to_the_same_bytes() {
    for seed in 0..std::env::var("MONKEY_SEEDS").map_or(2, |count| count.parse().unwrap()) {
        println!("seed {seed}");
        let random = &mut Pcg64::seed_from_u64(seed);
        let mut window = Window::with(MODEL);
        (0..120).for_each(|_| act(&mut window, random));
        window.release(pos2(1.0, 1.0));
        (0..3).for_each(|_| window.send(key(Key::Escape, NONE)));
        assert_ne!(window.text(), MODEL, "seed {seed} made no edit");
        window.send((0..300).flat_map(|_| key(Key::Z, CTRL)));
        assert_eq!(window.text(), MODEL, "seed {seed}");
    }
}
