//! The one list of commands. Menus, keys, the command search and docs/shortcuts.md all read it.

use egui::{Context, Event, Key, KeyboardShortcut, ModifierNames, Modifiers};

use crate::document::storage::Look;
use crate::platform::IS_BROWSER;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    New,
    Open,
    ReopenLastSave,
    Save,
    SaveAs,
    CopyLink { presents: bool },
    ChangeAddress,
    SinglePage,
    Quit,
    Undo,
    Redo,
    Rename,
    FindText,
    FormatText,
    Canvas(CanvasCommand),
    Run(RunCommand),
    Export(ExportCommand),
    ToggleSemicolons,
    Replay,
    SaveRun,
    LoadRun,
    ForgetRuns,
    Look(Look),
    LargerInterface,
    SmallerInterface,
    NormalInterface,
    ToggleSnap,
    ToggleWires,
    ToggleUnusedSockets,
    ToggleMinimap,
    ToggleScene,
    ShowBoth,
    Present,
    ResetScene,
    TogglePalette,
    ToggleInspector,
    ToggleMonitor,
    ShowProperties,
    ShowParameters,
    ShowInfo,
    ShowCode,
    ShowEvents,
    ShowEntities,
    ShowResults,
    ShowStudy,
    ShowProblems,
    Gallery,
    Read(&'static quisim_docs::Page),
    SearchCommands,
    About,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CanvasCommand {
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    AddBlock,
    Connect,
    FindBlock,
    ToggleSockets,
    Align(Alignment),
    Distribute(Axis),
    LayOut,
    MakeSubmodel,
    Unpack,
    Enter,
    Leave,
    MakeGroup,
    ToggleCollapsed,
    ZoomIn,
    ZoomOut,
    ActualSize,
    Fit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunCommand {
    Animate,
    Step,
    Back,
    SkipIdle,
    Faster,
    Slower,
    ToEnd,
    Stop,
    Reset,
    NewNumbers,
    ToggleBreakpoint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExportCommand {
    Svg,
    Png,
    Still,
    Film,
    Workbook,
    Page,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Across,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alignment {
    Start(Axis),
    Middle(Axis),
    End(Axis),
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub command: Command,
    pub label: &'static str,
    /// The first is the one that menus show.
    pub shortcuts: &'static [KeyboardShortcut],
}

pub(crate) struct Menu {
    pub title: &'static str,
    /// A line divides one from the next.
    pub sections: &'static [&'static [Entry]],
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

const fn entry(command: Command, label: &'static str, shortcuts: &'static [KeyboardShortcut]) -> Entry {
    Entry { command, label, shortcuts }
}

const fn canvas(command: CanvasCommand, label: &'static str, shortcuts: &'static [KeyboardShortcut]) -> Entry {
    entry(Command::Canvas(command), label, shortcuts)
}

const fn run(command: RunCommand, label: &'static str, shortcuts: &'static [KeyboardShortcut]) -> Entry {
    entry(Command::Run(command), label, shortcuts)
}

/// Browsers keep Ctrl+N to themselves.
const NEW: &[KeyboardShortcut] = if IS_BROWSER { &[] } else { &[ctrl(Key::N)] };

const FILE: &[&[Entry]] = &[
    &[
        entry(Command::New, "New", NEW),
        entry(Command::Open, "Open…", &[ctrl(Key::O)]),
        entry(Command::ReopenLastSave, "Reopen what was last saved", &[]),
    ],
    &[entry(Command::Save, "Save", &[ctrl(Key::S)]), entry(Command::SaveAs, "Save As…", &[ctrl_shift(Key::S)])],
    &[
        entry(Command::CopyLink { presents: false }, "Copy link", &[]),
        entry(Command::CopyLink { presents: true }, "Copy link for presenting", &[]),
        entry(Command::ChangeAddress, "Address for links…", &[]),
        entry(Command::SinglePage, "Download as one page", &[]),
    ],
    &[
        entry(Command::Export(ExportCommand::Page), "Export a report as HTML…", &[]),
        entry(Command::Export(ExportCommand::Workbook), "Export all tables as xlsx…", &[]),
        entry(Command::Export(ExportCommand::Svg), "Export the picture as SVG…", &[]),
        entry(Command::Export(ExportCommand::Png), "Export the picture as PNG…", &[]),
        entry(Command::Export(ExportCommand::Still), "Export the scene as PNG…", &[]),
        entry(Command::Export(ExportCommand::Film), "Record the animation…", &[]),
        entry(Command::ToggleSemicolons, "CSV with semicolons and decimal commas", &[]),
    ],
    &[entry(Command::Quit, "Quit", &[ctrl(Key::Q)])],
];

const EDIT: &[&[Entry]] = &[
    &[entry(Command::Undo, "Undo", &[ctrl(Key::Z)]), entry(Command::Redo, "Redo", &[ctrl_shift(Key::Z), ctrl(Key::Y)])],
    &[
        canvas(CanvasCommand::Cut, "Cut", &[ctrl(Key::X)]),
        canvas(CanvasCommand::Copy, "Copy", &[ctrl(Key::C)]),
        canvas(CanvasCommand::Paste, "Paste", &[ctrl(Key::V)]),
        canvas(CanvasCommand::Duplicate, "Duplicate", &[ctrl(Key::D)]),
        canvas(CanvasCommand::Delete, "Delete", &[plain(Key::Delete), plain(Key::Backspace)]),
        canvas(CanvasCommand::SelectAll, "Select all", &[ctrl(Key::A)]),
    ],
    &[
        canvas(CanvasCommand::AddBlock, "Add a block…", &[plain(Key::A)]),
        canvas(CanvasCommand::Connect, "Connect…", &[plain(Key::C)]),
        entry(Command::Rename, "Rename", &[plain(Key::F2)]),
        canvas(CanvasCommand::ToggleSockets, "Show all sockets", &[plain(Key::S)]),
        canvas(CanvasCommand::FindBlock, "Find a block or a link…", &[ctrl(Key::F)]),
    ],
    &[entry(Command::FindText, "Find in the code…", &[]), entry(Command::FormatText, "Format the code", &[])],
];

const ARRANGE: &[&[Entry]] = &[
    &[
        canvas(CanvasCommand::MakeSubmodel, "Make submodel", &[ctrl(Key::M)]),
        canvas(CanvasCommand::Enter, "Go inside", &[plain(Key::PageDown)]),
        canvas(CanvasCommand::Leave, "Go up a level", &[plain(Key::PageUp)]),
        canvas(CanvasCommand::Unpack, "Unpack", &[ctrl_shift(Key::M)]),
    ],
    &[
        canvas(CanvasCommand::MakeGroup, "Make group", &[ctrl(Key::G)]),
        canvas(CanvasCommand::ToggleCollapsed, "Collapse or expand", &[ctrl_shift(Key::G)]),
    ],
    &[
        canvas(CanvasCommand::LayOut, "Lay out automatically", &[ctrl(Key::L)]),
        entry(Command::ResetScene, "Arrange the scene automatically", &[]),
        entry(Command::ToggleSnap, "Snap while moving", &[]),
    ],
    &[
        canvas(CanvasCommand::Align(Alignment::Start(Axis::Across)), "Align left edges", &[]),
        canvas(CanvasCommand::Align(Alignment::Middle(Axis::Across)), "Align centres", &[]),
        canvas(CanvasCommand::Align(Alignment::End(Axis::Across)), "Align right edges", &[]),
        canvas(CanvasCommand::Align(Alignment::Start(Axis::Down)), "Align tops", &[]),
        canvas(CanvasCommand::Align(Alignment::Middle(Axis::Down)), "Align middles", &[]),
        canvas(CanvasCommand::Align(Alignment::End(Axis::Down)), "Align bottoms", &[]),
    ],
    &[
        canvas(CanvasCommand::Distribute(Axis::Across), "Space evenly across", &[]),
        canvas(CanvasCommand::Distribute(Axis::Down), "Space evenly down", &[]),
    ],
];

const VIEW: &[&[Entry]] = &[
    &[
        entry(Command::ToggleScene, "Scene or canvas", &[plain(Key::V)]),
        entry(Command::ShowBoth, "Scene beside the canvas", &[]),
        entry(Command::Present, "Present", &[plain(Key::F11)]),
    ],
    &[
        canvas(CanvasCommand::Fit, "Fit to window", &[plain(Key::F)]),
        canvas(CanvasCommand::ZoomIn, "Zoom in", &[plain(Key::Plus), plain(Key::Equals)]),
        canvas(CanvasCommand::ZoomOut, "Zoom out", &[plain(Key::Minus)]),
        canvas(CanvasCommand::ActualSize, "Actual size", &[plain(Key::Num0)]),
    ],
    &[
        entry(Command::ToggleWires, "Wires", &[plain(Key::W)]),
        entry(Command::ToggleUnusedSockets, "Unused silver sockets", &[]),
        entry(Command::ToggleMinimap, "Minimap", &[]),
    ],
    &[
        entry(Command::ShowProperties, "Show Properties", &[ctrl(Key::Num1)]),
        entry(Command::ShowParameters, "Show Parameters", &[ctrl(Key::Num9)]),
        entry(Command::ShowInfo, "Show Info", &[ctrl(Key::Num2), plain(Key::F1)]),
        entry(Command::ShowCode, "Show Code", &[ctrl(Key::Num3)]),
        entry(Command::ShowProblems, "Show Problems", &[ctrl(Key::Num4)]),
        entry(Command::ShowEvents, "Show Events", &[ctrl(Key::Num5)]),
        entry(Command::ShowEntities, "Show Entities", &[ctrl(Key::Num6)]),
        entry(Command::ShowResults, "Show Results", &[ctrl(Key::Num7)]),
        entry(Command::ShowStudy, "Show Study", &[ctrl(Key::Num8)]),
    ],
    &[
        entry(Command::TogglePalette, "Left panel", &[ctrl(Key::B)]),
        entry(Command::ToggleInspector, "Right panel", &[ctrl(Key::I)]),
        entry(Command::ToggleMonitor, "Bottom panel", &[ctrl(Key::J)]),
    ],
    &[
        entry(Command::LargerInterface, "Larger interface", &[ctrl(Key::Plus), ctrl(Key::Equals)]),
        entry(Command::SmallerInterface, "Smaller interface", &[ctrl(Key::Minus)]),
        entry(Command::NormalInterface, "Normal interface size", &[ctrl(Key::Num0)]),
    ],
    &[
        entry(Command::Look(Look::Light), "Light theme", &[]),
        entry(Command::Look(Look::Dark), "Dark theme", &[]),
        entry(Command::Look(Look::System), "Theme of the system", &[]),
    ],
];

const RUN: &[&[Entry]] = &[
    &[
        run(RunCommand::Animate, "Animate or pause", &[plain(Key::Space)]),
        run(RunCommand::Step, "Step forward", &[plain(Key::Period)]),
        run(RunCommand::Back, "Step back", &[plain(Key::Comma)]),
        run(RunCommand::ToEnd, "Run to the end", &[plain(Key::F5)]),
        run(RunCommand::Stop, "Stop the run", &[KeyboardShortcut::new(Modifiers::SHIFT, Key::F5)]),
        run(RunCommand::Reset, "Reset the run", &[ctrl(Key::R)]),
    ],
    &[
        run(RunCommand::Faster, "Faster", &[plain(Key::CloseBracket)]),
        run(RunCommand::Slower, "Slower", &[plain(Key::OpenBracket)]),
        run(RunCommand::SkipIdle, "Skip an idle stretch", &[plain(Key::N)]),
    ],
    &[
        run(RunCommand::NewNumbers, "New random numbers", &[]),
        run(RunCommand::ToggleBreakpoint, "Pause when an entity enters", &[plain(Key::F9)]),
    ],
    &[
        entry(Command::Replay, "Replay data…", &[]),
        entry(Command::SaveRun, "Save this run…", &[]),
        entry(Command::LoadRun, "Load a saved run…", &[]),
        entry(Command::ForgetRuns, "Forget the loaded runs", &[]),
    ],
];

const EXAMPLES: &[&[Entry]] = &[&[entry(Command::Gallery, "Gallery of examples…", &[ctrl(Key::E)])]];

const HELP: &[&[Entry]] = &[
    &[
        entry(Command::Read(quisim_docs::TUTORIAL), "Tutorial: a first model", &[]),
        entry(Command::Read(quisim_docs::STAFF_TUTORIAL), "Tutorial: sharing staff", &[]),
        entry(Command::Read(quisim_docs::RECIPES), "Recipes", &[]),
    ],
    &[
        entry(Command::SearchCommands, "Commands and shortcuts…", &[ctrl(Key::K), ctrl_shift(Key::P)]),
        entry(Command::About, "About Quisim", &[]),
    ],
];

pub(crate) const MENUS: &[Menu] = &[
    Menu { title: "File", sections: FILE },
    Menu { title: "Edit", sections: EDIT },
    Menu { title: "Arrange", sections: ARRANGE },
    Menu { title: "View", sections: VIEW },
    Menu { title: "Run", sections: RUN },
    Menu { title: "Examples", sections: EXAMPLES },
    Menu { title: "Help", sections: HELP },
];

/// What the pointer and the remaining keys do on the canvas.
pub(crate) const GESTURES: &[(&str, &str)] = &[
    ("Add a block", "Drag it from the palette, or double-click the canvas and type"),
    ("Put a block into a pipe", "Drop it on the pipe"),
    ("Connect", "Drag from a socket to a socket, a block or the empty canvas"),
    ("Add an indexed socket", "Drag from or to the + below a block"),
    ("Reconnect a link", "Drag it near one of its ends"),
    ("Bend a link", "Drag its middle; double-click it to straighten it"),
    ("Select", "Click, Shift-click, or drag over the empty canvas"),
    ("Move", "Drag, or press the arrow keys; with Alt, freely and finely"),
    ("Resize", "Drag the lower right corner of a selected block"),
    ("Go inside an instance, or collapse a Group", "Double-click it"),
    ("Zoom", "Turn the wheel, in a browser with Ctrl, or pinch"),
    ("Pan", "Drag with the right or middle button, or slide two fingers; on a touch screen, one"),
    ("Cancel a gesture", "Escape"),
    ("Dress the scene", "Drag places, their lower right corners and walkways; right-click for more"),
    ("Step while presenting", "Page Down and Page Up, or the left and right arrow keys"),
    ("Show the event list while presenting", "E"),
];

impl Menu {
    pub fn entries(&self) -> impl Iterator<Item = &'static Entry> + use<> {
        self.sections.iter().copied().flatten().filter(|entry| entry.is_offered())
    }
}

pub(crate) fn entries() -> impl Iterator<Item = &'static Entry> {
    MENUS.iter().flat_map(Menu::entries)
}

impl Entry {
    pub fn is_offered(&self) -> bool {
        match self.command {
            Command::ReopenLastSave | Command::SinglePage => IS_BROWSER,
            Command::Quit | Command::ChangeAddress => !IS_BROWSER,
            _ => true,
        }
    }

    pub fn shortcut_text(&self, ctx: &Context) -> String {
        self.shortcuts.first().map(|shortcut| name(shortcut, ctx.os().is_mac())).unwrap_or_default()
    }
}

fn name(shortcut: &KeyboardShortcut, is_mac: bool) -> String {
    let key = shortcut.logical_key;
    let key = if key.symbol_or_name().is_ascii() && key != Key::Plus { key.symbol_or_name() } else { key.name() };
    match ModifierNames::NAMES.format(&shortcut.modifiers, is_mac) {
        modifiers if modifiers.is_empty() => key.to_owned(),
        modifiers => format!("{modifiers}+{key}"),
    }
}

/// The key to look for among the shortcuts, whatever the keyboard's layout.
fn meant_key(key: Key, physical_key: Option<Key>, modifiers: Modifiers) -> Option<Key> {
    // On Windows, Ctrl+Alt stands for AltGr: with Q it is the German @.
    if modifiers.ctrl && modifiers.alt {
        return None;
    }
    // French and Czech digit keys give signs, such as - for 6 and + for 1. With Shift a sign is meant: the Swiss +.
    let is_bare_sign = modifiers.command && !modifiers.shift && (Key::Colon..=Key::Quote).contains(&key);
    physical_key.filter(|place| is_bare_sign && (Key::Num0..=Key::Num9).contains(place)).or(Some(key))
}

/// Takes this frame's shortcuts out of the input. A control with the focus keeps the keys that it may need.
pub(crate) fn take_pressed(ctx: &Context, control_has_focus: bool) -> Vec<Command> {
    let is_typing = ctx.text_edit_focused();
    let applies = |shortcut: &KeyboardShortcut| match shortcut.logical_key {
        Key::A | Key::C | Key::V | Key::X if shortcut.modifiers.command => !is_typing,
        key => shortcut.modifiers.command || (Key::F1..=Key::F12).contains(&key) || !control_has_focus,
    };
    let mut commands = Vec::new();
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            let &Event::Key { key, physical_key, modifiers, pressed: true, .. } = event else { return true };
            let Some(key) = meant_key(key, physical_key, modifiers) else { return true };
            let shortcuts =
                entries().flat_map(|entry| entry.shortcuts.iter().map(|shortcut| (entry.command, shortcut)));
            let matching = shortcuts.filter(|(_, shortcut)| {
                shortcut.logical_key == key && modifiers.matches_logically(shortcut.modifiers) && applies(shortcut)
            });
            // Shift is ignored where a shortcut does not name it, as some keyboards need it for + or a digit.
            let command = matching.max_by_key(|(_, shortcut)| shortcut.modifiers.shift).map(|(command, _)| command);
            commands.extend(command);
            command.is_none()
        });
    });
    commands
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::fmt::Write;

    use super::*;

    #[test]
    fn no_two_commands_share_a_shortcut_or_a_label() {
        let mut seen = HashSet::new();
        for entry in entries() {
            assert!(seen.insert(entry.label.to_owned()), "{}", entry.label);
            for shortcut in entry.shortcuts {
                assert!(seen.insert(format!("key {}", name(shortcut, false))), "{}", entry.label);
            }
        }
    }

    #[test]
    fn shortcuts_on_digit_keys_work_in_every_layout() {
        let ctrl = Modifiers::COMMAND | Modifiers::CTRL;
        for (case, modifiers, key, place, meant) in [
            ("French 6", ctrl, Key::Minus, Key::Num6, Some(Command::ShowEntities)),
            ("French 4", ctrl, Key::Quote, Key::Num4, Some(Command::ShowProblems)),
            ("French 8 on a Mac", Modifiers::COMMAND, Key::Exclamationmark, Key::Num8, Some(Command::ShowStudy)),
            ("French 6 with Shift", ctrl | Modifiers::SHIFT, Key::Num6, Key::Num6, Some(Command::ShowEntities)),
            ("French -", Modifiers::NONE, Key::Minus, Key::Num6, Some(Command::Canvas(CanvasCommand::ZoomOut))),
            ("Czech 1", ctrl, Key::Plus, Key::Num1, Some(Command::ShowProperties)),
            ("Swiss +", ctrl | Modifiers::SHIFT, Key::Plus, Key::Num1, Some(Command::LargerInterface)),
            ("German =", ctrl | Modifiers::SHIFT, Key::Equals, Key::Num0, Some(Command::LargerInterface)),
            ("German -", ctrl, Key::Minus, Key::Slash, Some(Command::SmallerInterface)),
            ("German [", ctrl | Modifiers::ALT, Key::OpenBracket, Key::Num8, None),
            ("German @", ctrl | Modifiers::ALT, Key::Q, Key::Q, None),
            ("keypad without Num Lock", ctrl, Key::ArrowRight, Key::Num6, None),
        ] {
            let ctx = Context::default();
            let event = Event::Key { key, physical_key: Some(place), pressed: true, repeat: false, modifiers };
            ctx.input_mut(|input| input.events.push(event));
            assert_eq!(take_pressed(&ctx, false), Vec::from_iter(meant), "{case}");
        }
    }

    #[test]
    fn the_page_of_shortcuts_is_up_to_date() {
        let mut page =
            "# Shortcuts\n\nCtrl+K searches all commands. On macOS, Cmd stands for Ctrl. Plain keys work while no \
            field or button has\nthe focus; Tab moves the focus and Escape gives it up.\n\n\
            ## On the canvas\n\n| To | Do this |\n|---|---|\n"
                .to_owned();
        for (aim, gesture) in GESTURES {
            writeln!(page, "| {aim} | {gesture} |").unwrap();
        }
        for menu in MENUS {
            write!(page, "\n## {}\n\n| Command | Keys |\n|---|---|\n", menu.title).unwrap();
            for entry in menu.entries().filter(|entry| !entry.shortcuts.is_empty()) {
                let keys: Vec<_> = entry.shortcuts.iter().map(|keys| format!("`{}`", name(keys, false))).collect();
                writeln!(page, "| {} | {} |", entry.label.trim_end_matches('…'), keys.join(" or ")).unwrap();
            }
        }
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/shortcuts.md");
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, &page).unwrap();
        }
        let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(written == page, "docs/shortcuts.md is stale: run the tests with UPDATE_DOCS=1");
    }
}
