//! Splits JavaScript into tokens without recursion, for what has to happen before boa may see it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A name, a number, or a property named like a keyword.
    Word,
    Keyword,
    /// A string, or the end of a template.
    Text,
    Regex,
    /// A bracket, or the `${` of a template.
    Open,
    Close,
    Operator,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
    pub begins_line: bool,
    /// For a `(` and its `)`: the keyword before them, or "".
    pub head: &'a str,
    /// For a `{`: it surely opens an object, not a block.
    pub holds_properties: bool,
    /// For a `}`: it closes a `${`, so more of the template follows.
    pub ends_substitution: bool,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether an operator may follow, rather than an operand.
    pub fn ends_operand(&self) -> bool {
        match self.kind {
            Kind::Word | Kind::Text | Kind::Regex => true,
            Kind::Close => !matches!(self.head, "if" | "for" | "while" | "with"),
            Kind::Operator => matches!(self.text, "++" | "--"),
            Kind::Keyword | Kind::Open => false,
        }
    }
}

const KEYWORDS: [&str; 28] = [
    "await",
    "break",
    "case",
    "catch",
    "class",
    "const",
    "continue",
    "delete",
    "do",
    "else",
    "extends",
    "finally",
    "for",
    "function",
    "if",
    "in",
    "instanceof",
    "new",
    "of",
    "return",
    "switch",
    "throw",
    "try",
    "typeof",
    "void",
    "while",
    "with",
    "yield",
];

/// Those that must not be mistaken for their first character.
const LONG_OPERATORS: [&str; 9] = ["=>", "++", "--", "...", "?.", "**=", "**", "/=", "%="];

pub(super) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '\\' | '#') || !(c.is_ascii() || is_space(c))
}

/// Never fails: what is malformed is for the parser to report.
pub(super) fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut open: Vec<Token> = Vec::new();
    let mut in_template = false;
    let mut end = 0;
    loop {
        let start = if in_template { end } else { end + gap(&source[end..]) };
        if start == source.len() {
            return tokens;
        }
        let previous = tokens.last();
        let (kind, length) = if in_template { template(&source[start..], 0) } else { next(&source[start..], previous) };
        let begins_line = source[end..start].contains(is_line_end);
        end = start + length;
        let mut token = Token {
            kind,
            text: &source[start..end],
            start,
            begins_line,
            head: "",
            holds_properties: false,
            ends_substitution: false,
        };
        in_template = false;
        if kind == Kind::Open {
            if let Some(keyword) = previous.filter(|previous| previous.kind == Kind::Keyword && token.text == "(")
                && !is_method_name(&tokens, open.last())
            {
                token.head = keyword.text;
            }
            token.holds_properties =
                token.text == "{" && previous.is_some_and(|previous| precedes_object(previous, open.last()));
            open.push(token);
        } else if kind == Kind::Close
            && let Some(opening) = open.pop()
        {
            token.head = opening.head;
            in_template = opening.text.ends_with("${");
            token.ends_substitution = in_template;
        }
        tokens.push(token);
    }
}

/// Whether the last of `tokens` starts a property of the object that `bracket` opened.
fn is_method_name(tokens: &[Token], bracket: Option<&Token>) -> bool {
    bracket.is_some_and(|bracket| bracket.holds_properties) && matches!(tokens, [.., Token { text: "{" | ",", .. }, _])
}

fn precedes_object(token: &Token, bracket: Option<&Token>) -> bool {
    matches!(token.text, "=" | "(" | "[" | "," | "?")
        || (token.text == ":" && bracket.is_some_and(|bracket| bracket.holds_properties))
}

/// The length of the white space and comments that `text` starts with.
fn gap(text: &str) -> usize {
    let mut rest = text.trim_start_matches(is_space);
    loop {
        let length = if rest.starts_with("//") {
            rest.find(is_line_end).unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").map_or(rest.len(), |end| end + 4)
        } else {
            return text.len() - rest.len();
        };
        rest = rest[length..].trim_start_matches(is_space);
    }
}

fn next(rest: &str, previous: Option<&Token>) -> (Kind, usize) {
    match rest.as_bytes()[0] {
        b'(' | b'[' | b'{' => (Kind::Open, 1),
        b')' | b']' | b'}' => (Kind::Close, 1),
        b'`' => template(rest, 1),
        quote @ (b'"' | b'\'') => (Kind::Text, until(rest, 1, |byte, _| byte == quote)),
        b'/' if previous.is_none_or(|previous| !previous.ends_operand()) => (Kind::Regex, regex(rest)),
        _ if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) => {
            (Kind::Word, number(rest))
        }
        _ if rest.starts_with(is_word) => {
            let length = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
            let is_property = previous.is_some_and(|previous| matches!(previous.text, "." | "?."));
            let is_keyword = !is_property && KEYWORDS.contains(&&rest[..length]);
            (if is_keyword { Kind::Keyword } else { Kind::Word }, length)
        }
        _ => {
            let is_choice = rest.strip_prefix("?.").is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
            let long = LONG_OPERATORS.into_iter().find(|operator| rest.starts_with(operator) && !is_choice);
            (Kind::Operator, long.map_or(1, str::len))
        }
    }
}

fn number(rest: &str) -> usize {
    let is_hexadecimal = rest.starts_with("0x") || rest.starts_with("0X");
    let ends = |&(index, c): &(usize, char)| {
        let is_exponent_sign = matches!(c, '+' | '-') && rest[..index].ends_with(['e', 'E']) && !is_hexadecimal;
        !(is_word(c) || c == '.' || is_exponent_sign)
    };
    rest.char_indices().find(ends).map_or(rest.len(), |(index, _)| index)
}

fn template(rest: &str, from: usize) -> (Kind, usize) {
    let length = until(rest, from, |byte, unescaped_before| byte == b'`' || (byte == b'{' && unescaped_before == b'$'));
    (if rest[..length].ends_with("${") { Kind::Open } else { Kind::Text }, length)
}

fn regex(rest: &str) -> usize {
    let mut in_class = false;
    until(rest, 1, |byte, _| {
        in_class = (in_class || byte == b'[') && byte != b']';
        byte == b'\n' || (byte == b'/' && !in_class)
    })
}

/// The length up to and including the first unescaped byte that `ends` accepts, given the byte before it.
fn until(text: &str, from: usize, mut ends: impl FnMut(u8, u8) -> bool) -> usize {
    let mut bytes = text.bytes().enumerate().skip(from);
    let mut before = 0;
    while let Some((index, byte)) = bytes.next() {
        if byte == b'\\' {
            bytes.next();
        } else if ends(byte, before) {
            return index + 1;
        }
        before = byte;
    }
    text.len()
}
