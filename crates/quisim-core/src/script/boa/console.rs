//! `console`, which words values much as Node does, but on one line.

use boa_engine::object::ObjectInitializer;
use boa_engine::object::builtins::{JsMap, JsSet, JsTypedArray};
use boa_engine::property::{Attribute, PropertyKey};
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, JsVariant, NativeFunction, js_string};

use super::sandbox::with_host;
use crate::host::console::Level;
use crate::script::limits::PRINTED_CHARACTERS;

/// What lies deeper in a list or an object is not shown.
const DEEPEST: usize = 3;

const METHODS: [(&str, Level); 8] = [
    ("dir", Level::Log),
    ("table", Level::Log),
    ("trace", Level::Log),
    ("log", Level::Log),
    ("info", Level::Log),
    ("debug", Level::Log),
    ("warn", Level::Warning),
    ("error", Level::Error),
];

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let mut console = ObjectInitializer::new(context);
    for (name, level) in METHODS {
        let print = NativeFunction::from_copy_closure(move |_, arguments, context| {
            let mut wording = Wording { text: String::new(), room: PRINTED_CHARACTERS, is_cut: false, context };
            wording.arguments(arguments)?;
            with_host(|environment| environment.print(level, &wording.text));
            Ok(JsValue::undefined())
        });
        console.function(print, JsString::from(name), 0);
    }
    let console = console.build();
    context.register_global_property(js_string!("console"), console, Attribute::WRITABLE | Attribute::CONFIGURABLE)
}

struct Wording<'a> {
    text: String,
    /// In characters.
    room: usize,
    is_cut: bool,
    context: &'a mut Context,
}

impl Wording<'_> {
    fn write(&mut self, text: &str) {
        for letter in text.chars() {
            if self.room == 0 {
                self.text.extend((!self.is_cut).then_some('…'));
                self.is_cut = true;
                return;
            }
            self.text.push(letter);
            self.room -= 1;
        }
    }

    /// A text that comes first may hold places for the others, such as `%d`.
    fn arguments(&mut self, arguments: &[JsValue]) -> JsResult<()> {
        let [first, rest @ ..] = arguments else { return Ok(()) };
        let mut rest = rest.iter();
        match first.as_string().filter(|_| rest.len() > 0) {
            Some(pattern) => self.fill(&pattern.to_std_string_lossy(), &mut rest)?,
            None => self.value(first, 0)?,
        }
        rest.try_for_each(|value| {
            self.write(" ");
            self.value(value, 0)
        })
    }

    fn fill(&mut self, mut pattern: &str, values: &mut std::slice::Iter<JsValue>) -> JsResult<()> {
        while let Some((before, after)) = pattern.split_once('%') {
            self.write(before);
            if after.starts_with(['s', 'd', 'i', 'f', 'o', 'O'])
                && let Some(value) = values.next()
            {
                let value = match &after[..1] {
                    "d" | "f" => value.to_numeric_number(self.context)?.into(),
                    "i" => value.to_numeric_number(self.context)?.trunc().into(),
                    _ => value.clone(),
                };
                self.value(&value, 0)?;
                pattern = &after[1..];
            } else {
                self.write("%");
                pattern = after.strip_prefix('%').unwrap_or(after);
            }
        }
        self.write(pattern);
        Ok(())
    }

    fn value(&mut self, value: &JsValue, depth: usize) -> JsResult<()> {
        let text = match value.variant() {
            JsVariant::Object(object) => return self.object(&object, depth),
            JsVariant::String(text) if depth == 0 => text.to_std_string_lossy(),
            JsVariant::String(text) => format!("'{}'", text.to_std_string_lossy()),
            _ => value.display().to_string(),
        };
        self.write(&text);
        Ok(())
    }

    fn object(&mut self, object: &JsObject, depth: usize) -> JsResult<()> {
        if object.is_callable() || depth == DEEPEST {
            self.write(if object.is_callable() { "[Function]" } else { "…" });
            return Ok(());
        }
        // Each takes a character at least, so more than this cannot show.
        let most = self.room + 1;
        let mut entries: Vec<(Option<String>, JsValue)> = Vec::new();
        let brackets = if object.is_array() || JsTypedArray::from_object(object.clone()).is_ok() {
            let length = object.get(js_string!("length"), self.context)?.to_length(self.context)?;
            for index in (0..length).take(most) {
                entries.push((None, object.get(index, self.context)?));
            }
            ["[", "]"]
        } else if let Ok(map) = JsMap::from_object(object.clone()) {
            map.for_each_native(|key, value| {
                let key = if key.is_object() { "…".to_owned() } else { key.display().to_string() };
                entries.push((Some(key), value));
                Ok(())
            })?;
            ["Map {", "}"]
        } else if let Ok(set) = JsSet::from_object(object.clone()) {
            set.for_each_native(|value| {
                entries.push((None, value));
                Ok(())
            })?;
            ["Set {", "}"]
        } else {
            entries = properties(object, most, self.context)?;
            // Such as an error, a date or a pattern.
            if entries.is_empty() && !object.is_ordinary() {
                let text = JsValue::from(object.clone()).to_string(self.context)?;
                self.write(&text.to_std_string_lossy());
                return Ok(());
            }
            ["{", "}"]
        };
        self.write(brackets[0]);
        for (index, (key, value)) in entries.iter().enumerate() {
            if self.is_cut {
                break;
            }
            self.write(if index == 0 { " " } else { ", " });
            key.iter().for_each(|key| self.write(&format!("{key}: ")));
            self.value(value, depth + 1)?;
        }
        self.write(if entries.is_empty() { "" } else { " " });
        self.write(brackets[1]);
        Ok(())
    }
}

/// The enumerable ones. Printing must not change a result, so it runs no getter.
fn properties(object: &JsObject, most: usize, context: &mut Context) -> JsResult<Vec<(Option<String>, JsValue)>> {
    let entry = |key: PropertyKey| {
        let property = object.borrow().properties().get(&key).filter(|it| it.enumerable() == Some(true))?;
        Some((Some(key.to_string()), property.value().cloned().unwrap_or_else(|| js_string!("[Getter]").into())))
    };
    let keys = object.own_property_keys(context)?.into_iter();
    Ok(keys.filter_map(entry).take(most).collect())
}
