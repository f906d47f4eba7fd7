use super::*;
use crate::lang::write_constant;

/// The tree in one line, with `?` for a broken value.
fn outline(syntax: &Syntax) -> String {
    let property = |property: &Property| {
        let value = match &property.value {
            Expression::Constant(datum) => write_constant(datum),
            Expression::Reference(Reference { id, socket, index }) => {
                let socket = socket.as_ref().map(|socket| format!(".{}", socket.text)).unwrap_or_default();
                format!("{}{socket}{}", id.text, index.map(|index| format!("[{index}]")).unwrap_or_default())
            }
            Expression::Broken => "?".into(),
        };
        format!("{}={value}", property.key.text)
    };
    let item = |item: &Item| {
        format!("{}({})", item.kind.text, item.properties.iter().map(property).collect::<Vec<_>>().join(" "))
    };
    syntax.items.iter().map(item).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(text: &str, expected: &str) {
    let syntax = parse(text);
    assert_eq!(syntax.errors, []);
    assert_eq!(outline(&syntax), expected);
}

/// There is one error, and the item after it survives.
#[track_caller]
fn check_error(text: &str, place: &str, words: &str, recovered: &str) {
    let text = format!("{text}\nZ {{ z: \"z\" }}\n");
    let syntax = parse(&text);
    let [error] = &syntax.errors[..] else { panic!("{:#?}", syntax.errors) };
    assert_eq!(&text[error.span.clone().unwrap()], place);
    assert!(error.help.is_some() && error.to_string().contains(words), "{error}");
    assert_eq!(outline(&syntax), format!("{recovered} Z(z=\"z\")").trim());
}

#[test]
fn reads_every_kind_of_value() {
    check("A { a: -1.5e-3; b: .5; c: +2.; d: -Infinity; e: NaN }", "A(a=-0.0015 b=0.5 c=2 d=-Infinity e=NaN)");
    check("A { a: true; b: 'x\\n'; c: [1, ['y'], ]; d: [] }", r#"A(a=true b="x\n" c=[1, ["y"]] d=[])"#);
    check("A { id: inf; from: inf.outlet; to: 窓口.inlets[12] }", "A(id=inf from=inf.outlet to=窓口.inlets[12])");
    check("A { code: \"if (a) {\r\n b }\nelse { c }\" }", r#"A(code="if (a) {\n b }\nelse { c }")"#);
}

#[test]
fn layout_is_free() {
    check("", "");
    check("A{a:1}B{};C\n{\n a: 1 // one\n b:\n 2;;\n}", "A(a=1) B() C(a=1 b=2)");
    check("/* A {} */ B { a: 1 /* \n */ b: \"; } //\" } // C {}", "B(a=1 b=\"; } //\")");
    check("\u{feff}A\u{a0}{\ta: 1\r\nb: 2 // c\rc: 3 }", "A(a=1 b=2 c=3)");
}

#[test]
fn spans_are_offsets_into_the_text_as_given() {
    let text = "\u{feff}// µ\r\nA { key: [1, 2] ; }  ";
    let item = &parse(text).items[0];
    assert_eq!(&text[item.span.clone()], "A { key: [1, 2] ; }");
    assert_eq!(&text[item.properties[0].key.span.clone()], "key");
    assert_eq!(&text[item.properties[0].value_span.clone()], "[1, 2]");
}

#[test]
fn what_is_left_open_does_not_swallow_the_rest() {
    check_error("A { a: 1", "A", "no closing `}`", "A(a=1)");
    check_error("A a: 1 }", "A", "expected `{`", "A(a=1)");
    check_error("A { a: \"x }", "\"x }", "no closing quote", "A(a=?)");
    check_error("A { a: 'x }", "'x }", "no closing quote", "A(a=?)");
    check_error("A {\n a: \"x\n y; z\n b: 1\n}", "\"x", "no closing quote", "A(a=? b=1)");
    check_error("A { a: \"x; b: \"y\" }", "y", "quote may be missing", "A(a=?)");
    check_error("A { a: [1, 2; b: 3 }", ";", "`,` or `]`", "A(a=? b=3)");
    check_error("A { a: b.c[1 }", "}", "`]`", "A(a=?)");
    check_error("/* note", "/* note", "never closed", "");
    check_error("A {} }", "}", "closes nothing", "A()");
}

#[test]
fn common_mistakes_are_named() {
    check_error("A { a: “x y”; b: 1 }", "“", "typographic quote", "A(a=? b=1)");
    check_error("A { a: −1 }", "−", "minus", "A(a=?)");
    check_error("A { a: 1,5; b: 1 }", "1,5", "decimal point", "A(a=? b=1)");
    check_error("A { a = 1; b: 1 }", "=", "write `:`", "A(b=1)");
    check_error("A { a: inf }", "inf", "`Infinity`", "A(a=?)");
    check_error("A { a: -inf }", "-inf", "`-Infinity`", "A(a=?)");
    check_error("A { a: True }", "True", "`true`", "A(a=?)");
    check_error("A { a: 10min }", "10min", "no unit", "A(a=?)");
    check_error("A { a: 1/3 }", "/", "Function", "A(a=?)");
    check_error("A { a: 1, b: 2 }", ",", "separate properties", "A(a=1 b=2)");
    check_error("A { a: 1 b: 2 }", "b", "separate properties", "A(a=1 b=2)");
    check_error("A { a:\n b: 2 }", "a", "no value", "A(a=? b=2)");
    check_error("A { a: b.c[-1] }", "-1", "from 0 up", "A(a=?)");
    check_error("A { a: 'C:\\users' }", "\\u", "backslash", "A(a=?)");
    check_error("# title", "#", "`//`", "");
    check_error("A { \u{1b} }", "\u{1b}", "U+001B", "A()");
}

#[test]
fn limits_hold() {
    let nested = |depth| format!("A {{ a: {}{} }}", "[".repeat(depth), "]".repeat(depth));
    assert_eq!(parse(&nested(MAX_LIST_DEPTH)).errors, []);
    check_error(&nested(100_000), "[", "nested more than 32", "A(a=?)");

    let syntax = parse(&"A { a: }\n".repeat(1000));
    assert_eq!((syntax.items.len(), syntax.errors.len()), (1000, MAX_ERRORS + 1));
    assert!(parse("PK\u{3}\0\0").errors[0].message.contains("NUL"));
}

#[test]
fn a_typed_constant_may_be_spelt_loosely() {
    assert_eq!(parse_constant(" inf "), Ok(f64::INFINITY.into()));
    assert_eq!(parse_constant("[-Inf, TRUE]").unwrap().to_string(), "[-Infinity, true]");
    for (text, words) in [("", "a value"), ("1,5", "comma"), ("red", "quotes"), ("1 2", "end"), ("1 /*", "comment")] {
        assert!(parse_constant(text).unwrap_err().to_string().contains(words), "{text}");
    }
}
