//! Seeded random texts, sound and damaged.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::base::value::Datum;

const GAPS: &[&str] = &["", "", " ", " ", "\t", "\u{a0}", "\n", "\r\n", "\n\n\n", " // c \n", "/* c */", "/* c\r d */"];
const SEPARATORS: &[&str] = &[";", "; ", "\n", " ;\r\n", "// c\n", ";;"];
const VALUES: &[&[&str]] = &[
    &["-1.50e3"],
    &["'a\"; }'"],
    &["\"µ\\\"\r\nB { }\""],
    &["true"],
    &["a"],
    &["a", ".", "b", "[", "1", "]"],
    &["[", "1", ",", "[", "'x'", "]", ",", "]"],
];
const DAMAGE: &[&str] =
    &["{", "}", "[", "]", "\"", "'", "\\", "/*", "*/", "//", ":", ";", ",", ".", "=", "“", "−", "\r", "\\u", "1", "é"];

fn pick<T: Copy>(random: &mut Pcg64, choices: &[T]) -> T {
    *choices.choose(random).unwrap()
}

fn sound_text(random: &mut Pcg64) -> String {
    let mut text = String::from(pick(random, &["", "\u{feff}"]));
    for _ in 0..random.random_range(1..4) {
        let gaps = pick(random, &[GAPS, &GAPS[..6], &["", "/* c */"]]);
        let mut words = vec!["Kind", "{"];
        for key in &["a", "b", "c"][..random.random_range(0..4)] {
            words.extend([key, ":"]);
            words.extend(pick(random, VALUES));
            words.push(pick(random, SEPARATORS));
        }
        if words.len() > 2 && random.random() {
            words.pop();
        }
        for word in words.into_iter().chain(["}"]) {
            text.extend([word, pick(random, gaps)]);
        }
    }
    text
}

fn damaged_text(random: &mut Pcg64) -> String {
    let mut text = sound_text(random);
    for _ in 0..random.random_range(1..4) {
        let start = text.floor_char_boundary(random.random_range(0..=text.len()));
        let end = text.floor_char_boundary(start + random.random_range(0..3));
        text.replace_range(start..end, pick(random, DAMAGE));
    }
    text
}

type Meaning = Vec<Vec<(String, String)>>;

#[track_caller]
fn meaning(text: &str) -> Meaning {
    let syntax = parse(text);
    assert_eq!(syntax.errors, [], "{text:?}");
    let property = |property: &Property| {
        let value = match &property.value {
            Expression::Constant(datum) => write_constant(datum),
            Expression::Reference(to) => format!("{:?}", (&to.id.text, to.socket.as_ref().map(|s| &s.text), to.index)),
            Expression::Broken => panic!("a broken value without an error in {text:?}"),
        };
        (property.key.text.clone(), value)
    };
    syntax.items.iter().map(|item| item.properties.iter().map(property).collect()).collect()
}

fn comments(text: &str) -> Vec<String> {
    let comments = tokens(text).into_iter().filter(Token::is_comment);
    comments.map(|comment| text[comment.span].split_whitespace().collect()).collect()
}

#[track_caller]
fn check_format(text: &str) {
    let formatted = format(text).unwrap_or_else(|errors| panic!("{text:?}: {errors:?}"));
    assert_eq!(meaning(&formatted), meaning(text), "{text:?}");
    assert_eq!(comments(&formatted), comments(text), "{text:?}");
    assert_eq!(format(&formatted).unwrap(), formatted, "{text:?}");
}

#[test]
fn formatting_is_idempotent_and_keeps_meaning_and_comments() {
    for seed in 0..1000 {
        check_format(&sound_text(&mut Pcg64::seed_from_u64(seed)));
    }
}

#[test]
fn damaged_texts_give_errors_with_places_and_can_still_be_edited() {
    for seed in 0..2000 {
        let text = damaged_text(&mut Pcg64::seed_from_u64(seed));
        let syntax = parse(&text);
        if syntax.errors.is_empty() {
            check_format(&text);
        }
        for error in &syntax.errors {
            assert!(error.help.is_some() && text.get(error.span.clone().unwrap()).is_some(), "{text:?}");
        }
        for item in &syntax.items {
            assert!(apply(&text, &set_property(&text, item, "z", "9")).contains("z: 9"), "{text:?}");
            assert!(apply(&text, &remove_properties(&text, item, &["a", "b"])).len() <= text.len(), "{text:?}");
        }
    }
}

#[test]
fn an_edit_changes_only_what_it_names() {
    for seed in 0..1000 {
        let random = &mut Pcg64::seed_from_u64(seed);
        let text = sound_text(random);
        let (items, mut expected) = (parse(&text).items, meaning(&text));
        let (index, key) = (random.random_range(0..items.len()), pick(random, &["a", "b", "c"]));
        let splices = match seed % 4 {
            0 => {
                match expected[index].iter_mut().find(|(name, _)| name == key) {
                    Some((_, value)) => *value = "7".into(),
                    None => expected[index].push((key.into(), "7".into())),
                }
                set_property(&text, &items[index], key, "7")
            }
            1 => {
                expected[index].retain(|(name, _)| name != key && name != "b");
                remove_properties(&text, &items[index], &[key, "b"])
            }
            2 => {
                expected.insert(index + 1, Vec::new());
                vec![insert_after(&text, Some(&items[index]), "New {}")]
            }
            _ => {
                expected.swap(0, index);
                swap_items(&text, &items[0], &items[index])
            }
        };
        let edited = apply(&text, &splices);
        assert_eq!(meaning(&edited), expected, "{text:?}");
    }
}

#[test]
fn written_constants_come_back_the_same() {
    let letters = ['"', '\'', '\\', '\n', '\r', '\0', '\u{1b}', '\u{85}', '\u{feff}', '\u{2028}', 'u', '1', '🙂', ' '];
    for seed in 0..1000 {
        let random = &mut Pcg64::seed_from_u64(seed);
        let text: String = (0..random.random_range(0..8)).map(|_| pick(random, &letters)).collect();
        let special = pick(random, &[-0.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN, 5e-324, 1e21, 0.1]);
        let items = [text.as_str().into(), f64::from_bits(random.random()).into(), special.into(), Datum::Undefined];
        let datum = Datum::List(items.into());
        let written = write_constant(&datum);
        assert!(!written.contains(char::is_control), "{written:?}");
        assert_eq!(parse_constant(&written), Ok(datum), "{written}");
    }
}
