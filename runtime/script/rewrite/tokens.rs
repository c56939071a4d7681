//! Cuts a script that Luau has accepted into the tokens that Luau saw (`Lexer.cpp`).

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A name or a keyword.
    Word,
    Symbol,
    Number,
    /// A string with no expression in it.
    Text,
    /// The part of an interpolated string before its first expression.
    TextStart,
    /// The part between two expressions.
    TextMiddle,
    /// The part after the last expression.
    TextEnd,
    /// What follows the last token.
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    /// As it is written, with a string's quotes.
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn bytes(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// Each comes before those that it starts with.
const LONG_SYMBOLS: [&str; 17] =
    ["...", "..=", "//=", "..", "//", "::", "->", "==", "~=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "^="];

/// The tokens of a script, without its comments. The last is of the kind `End`.
pub fn tokens(script: &str) -> Vec<Token<'_>> {
    // Luau reads no further than a zero byte.
    let script = script.split('\0').next().unwrap_or_default();
    let (mut tokens, mut start) = (Vec::new(), 0);
    // For each open brace, whether it interrupts a string.
    let mut braces = Vec::new();
    loop {
        start += blank_length(&script[start..]);
        let rest = &script[start..];
        let (kind, length) = match rest.as_bytes() {
            [] => (Kind::End, 0),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Number, number_length(rest)),
            [first, ..] if is_in_word(*first) => (Kind::Word, run(rest, is_in_word)),
            [quote @ (b'"' | b'\''), ..] => (Kind::Text, quoted_length(rest, &[*quote])),
            [b'`', ..] => interpolated(rest, Kind::TextStart, Kind::Text),
            [b'}', ..] if braces.pop() == Some(true) => interpolated(rest, Kind::TextMiddle, Kind::TextEnd),
            _ => long_string_length(rest).map_or_else(|| (Kind::Symbol, symbol_length(rest)), |n| (Kind::Text, n)),
        };
        let text = &rest[..length];
        if text.ends_with('{') {
            braces.push(kind != Kind::Symbol);
        }
        tokens.push(Token { kind, text, start });
        if kind == Kind::End {
            return tokens;
        }
        start += length;
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// How many bytes at the start of a text pass a test.
fn run(text: &str, passes: impl Fn(u8) -> bool) -> usize {
    text.bytes().take_while(|&byte| passes(byte)).count()
}

/// Spaces and comments.
fn blank_length(text: &str) -> usize {
    let mut length = 0;
    loop {
        length += run(&text[length..], |byte| matches!(byte, b' ' | b'\t'..=b'\r'));
        let Some(comment) = text[length..].strip_prefix("--") else { return length };
        length += 2 + long_string_length(comment).unwrap_or_else(|| run(comment, |byte| !b"\r\n".contains(&byte)));
    }
}

fn symbol_length(text: &str) -> usize {
    let long = LONG_SYMBOLS.iter().find(|symbol| text.starts_with(**symbol));
    long.map_or_else(|| text.ceil_char_boundary(1), |symbol| symbol.len())
}

fn number_length(text: &str) -> usize {
    let digits = run(text, |byte| byte.is_ascii_digit() || b"._".contains(&byte));
    let signed_exponent = if let [b'e' | b'E', b'+' | b'-', ..] = text.as_bytes()[digits..] { 2 } else { 0 };
    digits + signed_exponent + run(&text[digits + signed_exponent..], is_in_word)
}

/// `[[…]]` or `[==[…]==]`, if the text starts with one.
fn long_string_length(text: &str) -> Option<usize> {
    let level = run(text.strip_prefix('[')?, |byte| byte == b'=');
    let inside = text[1 + level..].strip_prefix('[')?;
    Some(inside.find(&format!("]{}]", "=".repeat(level)))? + 2 * (level + 2))
}

/// From the first byte to the next of `ends` that is not escaped.
fn quoted_length(text: &str, ends: &[u8]) -> usize {
    let mut length = 1;
    loop {
        length += match text.as_bytes().get(length..).unwrap_or_default() {
            [] => return text.len(),
            [b'\\', b'u', b'{', ..] => 3,
            [b'\\', ..] => 2,
            [byte, ..] if ends.contains(byte) => return length + 1,
            _ => 1,
        };
    }
}

/// A part of an interpolated string, which is `open` if an expression follows it.
fn interpolated(text: &str, open: Kind, closed: Kind) -> (Kind, usize) {
    let length = quoted_length(text, b"`{");
    (if text[..length].ends_with('{') { open } else { closed }, length)
}
