use super::*;
use crate::lang::parse;

/// Also with the other line ends and a byte-order mark.
#[track_caller]
fn check(before: &str, edit: impl Fn(&str, &[Item]) -> Vec<Splice>, after: &str) {
    let line_ends: &[&str] = if before.contains('\n') { &["\n", "\r\n", "\r"] } else { &["\n"] };
    for line_end in line_ends {
        for mark in ["", "\u{feff}"] {
            let [before, after] = [before, after].map(|text| format!("{mark}{}", text.replace('\n', line_end)));
            assert_eq!(apply(&before, &edit(&before, &parse(&before).items)), after);
        }
    }
}

#[test]
fn setting_keeps_the_style_of_the_item() {
    let set = |text: &str, items: &[Item]| set_properties(text, &items[0], &[("x", "1"), ("y", "2")]);
    check("A { x:  7 /* c */; b: 3 } // d", set, "A { x:  1 /* c */; b: 3; y: 2 } // d");
    check("A{x:7;}", set, "A{x:1; y: 2;}");
    check("A {\n\ta: 0 // c\n\t// d\n}", set, "A {\n\ta: 0 // c\n\tx: 1\n\ty: 2\n\t// d\n}");
    check("A {\n  x: 0;\n}", set, "A {\n  x: 1;\n  y: 2;\n}");
    check("A {}", set, "A { x: 1; y: 2 }");
    check("A { /* c */ }", set, "A { x: 1; y: 2; /* c */ }");
    check("A { // c\n}", set, "A { // c\n    x: 1\n    y: 2\n}");
    check("A { x: 1,5; y: 3 }", set, "A { x: 1; y: 2 }");
    check("A { x: 0 }\n", |text, items| set_property(text, &items[0], "x", "'a\nb'"), "A { x: 'a\nb' }\n");
}

#[test]
fn removing_a_property_takes_its_separator_and_leaves_comments() {
    let remove = |text: &str, items: &[Item]| remove_properties(text, &items[0], &["x", "y"]);
    check("A { a: 0; x: 1; y: 2 }", remove, "A { a: 0 }");
    check("A { x: 1; y: 2; a: 0 }", remove, "A { a: 0 }");
    check("A { x: 1; a: 0; y: 2; b: 0 }", remove, "A { a: 0; b: 0 }");
    check("A { x: 1 }", remove, "A { }");
    check("A {\n  x: 1;\n  a: 0\n  y: 2 // c\n}", remove, "A {\n  a: 0\n  // c\n}");
    check("A { a: 0 }", |text, items| remove_property(text, &items[0], "x"), "A { a: 0 }");
}

#[test]
fn removing_items_takes_the_lines_left_empty() {
    let remove = |text: &str, items: &[Item]| remove_items(text, items.iter().rev().filter(|it| it.kind.text == "X"));
    check("X {}\nA {}\n  X {\n}  \nX {} X {}\nB {}\nX {}", remove, "A {}\nB {}\n");
    check("X {} A {} X {}\nX {} // c\n", remove, "A {}\n// c\n");
}

#[test]
fn an_inserted_item_gets_its_own_line() {
    let after_first = |text: &str, items: &[Item]| vec![insert_after(text, items.first(), "N {}")];
    check("A {} // c\nB {}\n", after_first, "A {} // c\nN {}\nB {}\n");
    check("A {}B {}", after_first, "A {}\nN {}\nB {}");
    let at_end = |text: &str, _: &[Item]| vec![insert_after(text, None, "M {}\nN {}\n")];
    check("", at_end, "M {}\nN {}\n");
    check("A {}\n", at_end, "A {}\nM {}\nN {}\n");
    check("A {}\n// c", at_end, "A {}\n// c\nM {}\nN {}");
}

#[test]
fn swapped_items_keep_their_comments() {
    let swap = |text: &str, items: &[Item]| swap_items(text, &items[2], &items[0]);
    check("A {} // a\nB {}\nC { c: 1 }\n", swap, "C { c: 1 }\nB {}\nA {} // a\n");
    check("A {} B {} C {} // c", swap, "C {} B {} A {} // c");
}

#[test]
fn items_are_written_on_one_line() {
    assert_eq!(write_item("Pipe", &[("from", "a.outlet"), ("to", "b.inlet")]), "Pipe { from: a.outlet; to: b.inlet }");
}
