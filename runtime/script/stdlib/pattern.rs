//! Lua's string patterns, with every byte that is looked at counted against the budget.
//!
//! Luau's own matcher cannot be stopped while it scans, and one scan can take hours. This one gives
//! the same results and errors, which `tests/suite/luau.rs` checks against Luau's.

use std::ops::Range;

use smallvec::SmallVec;

use crate::script::stack::Stack;

const MOST_CAPTURES: usize = 32;
const DEEPEST: u32 = 200;
const BYTES_PER_STEP: usize = 8;
const BYTES_PER_CHARGE: usize = 4096;

#[derive(Clone)]
pub enum Capture {
    /// It starts at this byte, and its `)` has not been reached.
    Open(usize),
    Text(Range<usize>),
    /// `()`
    Position(usize),
}

pub struct Matcher<'a> {
    stack: Stack<'a>,
    pub text: &'a [u8],
    pattern: &'a [u8],
    pub captures: SmallVec<[Capture; 4]>,
    /// Bytes of work that have not been charged yet.
    owed: usize,
}

impl<'a> Matcher<'a> {
    pub fn new(stack: Stack<'a>, text: &'a [u8], pattern: &'a [u8]) -> Self {
        Self { stack, text, pattern, captures: SmallVec::new(), owed: 0 }
    }

    /// The first match that starts at one of some bytes of the text.
    pub fn find(&mut self, starts: impl IntoIterator<Item = usize>) -> Option<Range<usize>> {
        self.captures.clear();
        let found = starts.into_iter().find_map(|start| Some(start..self.attempt(start, 0, 0)?));
        self.settle();
        found
    }

    /// Counts work on some bytes, and ends the script if that is more than its budget allows.
    #[inline]
    pub fn count(&mut self, bytes: usize) {
        self.owed += bytes;
        if self.owed >= BYTES_PER_CHARGE {
            self.settle();
        }
    }

    fn settle(&mut self) {
        let steps = self.owed / BYTES_PER_STEP;
        self.owed %= BYTES_PER_STEP;
        self.stack.vm.budget.charge(steps).unwrap_or_else(|fault| self.stack.raise(fault));
    }

    /// Where the text ends that matches the pattern from `item` on, starting from `at`. A failed
    /// attempt leaves the captures as they were.
    fn attempt(&mut self, mut at: usize, mut item: usize, depth: u32) -> Option<usize> {
        if depth == DEEPEST {
            self.stack.throw("pattern too complex");
        }
        loop {
            self.count(1);
            (at, item) = match self.pattern[item..] {
                [] => return Some(at),
                [b'$'] => return (at == self.text.len()).then_some(at),
                [b'(', b')', ..] => return self.open(Capture::Position(at), at, item + 2, depth),
                [b'(', ..] => return self.open(Capture::Open(at), at, item + 1, depth),
                [b')', ..] => return self.close(at, item + 1, depth),
                [b'%', b'b', open, close, ..] => (self.balanced(at, open, close)?, item + 4),
                [b'%', b'b', ..] => self.stack.throw("malformed pattern (missing arguments to '%b')"),
                [b'%', b'f', b'[', ..] => (at, self.frontier(at, item + 2)?),
                [b'%', b'f', ..] => self.stack.throw("missing '[' after '%f' in pattern"),
                [b'%', digit @ b'0'..=b'9', ..] => (self.repeats_capture(at, digit - b'0')?, item + 2),
                _ => {
                    let class = self.class_at(item);
                    let after = item + class.len();
                    match (self.pattern.get(after), self.accepts(class, at)) {
                        (Some(b'*' | b'?' | b'-'), false) => (at, after + 1),
                        (_, false) => return None,
                        (Some(b'?'), true) => match self.attempt(at + 1, after + 1, depth + 1) {
                            None => (at, after + 1),
                            end => return end,
                        },
                        (Some(b'+'), true) => return self.longest(class, at + 1, after + 1, depth),
                        (Some(b'*'), true) => return self.longest(class, at, after + 1, depth),
                        (Some(b'-'), true) => return self.shortest(class, at, after + 1, depth),
                        (_, true) => (at + 1, after),
                    }
                }
            };
        }
    }

    fn longest(&mut self, class: &[u8], from: usize, rest: usize, depth: u32) -> Option<usize> {
        let mut end = from;
        while self.accepts(class, end) {
            end += 1;
        }
        (from..=end).rev().find_map(|at| self.attempt(at, rest, depth + 1))
    }

    fn shortest(&mut self, class: &[u8], mut at: usize, rest: usize, depth: u32) -> Option<usize> {
        loop {
            match self.attempt(at, rest, depth + 1) {
                None if self.accepts(class, at) => at += 1,
                end => return end,
            }
        }
    }

    fn open(&mut self, capture: Capture, at: usize, rest: usize, depth: u32) -> Option<usize> {
        if self.captures.len() == MOST_CAPTURES {
            self.stack.throw("too many captures");
        }
        self.captures.push(capture);
        let end = self.attempt(at, rest, depth + 1);
        if end.is_none() {
            self.captures.pop();
        }
        end
    }

    fn close(&mut self, at: usize, rest: usize, depth: u32) -> Option<usize> {
        let innermost = self.captures.iter().enumerate().rev().find_map(|(index, capture)| match capture {
            Capture::Open(start) => Some((index, *start)),
            _ => None,
        });
        let Some((index, start)) = innermost else { self.stack.throw("invalid pattern capture") };
        self.captures[index] = Capture::Text(start..at);
        let end = self.attempt(at, rest, depth + 1);
        if end.is_none() {
            self.captures[index] = Capture::Open(start);
        }
        end
    }

    /// `%b()`
    fn balanced(&mut self, at: usize, open: u8, close: u8) -> Option<usize> {
        let mut depth = 1;
        let inside = self.text[at..].strip_prefix(&[open])?;
        let length = inside.iter().position(|&byte| {
            depth += if byte == close { -1 } else { i32::from(byte == open) };
            depth == 0
        });
        self.count(length.unwrap_or(inside.len()));
        Some(at + length? + 2)
    }

    /// `%f[set]`. Returns where the pattern goes on.
    fn frontier(&mut self, at: usize, item: usize) -> Option<usize> {
        let set = self.class_at(item);
        self.count(set.len());
        let has = |at: usize| set_has(set, self.text.get(at).copied().unwrap_or(0));
        (!has(at.wrapping_sub(1)) && has(at)).then_some(item + set.len())
    }

    /// `%1`
    fn repeats_capture(&mut self, at: usize, number: u8) -> Option<usize> {
        let captured = match self.captures.get(usize::from(number).wrapping_sub(1)) {
            Some(Capture::Text(bytes)) => &self.text[bytes.clone()],
            Some(Capture::Position(_)) => return None,
            Some(Capture::Open(_)) | None => self.stack.throw(&format!("invalid capture index %{number}")),
        };
        self.count(captured.len());
        self.text[at..].starts_with(captured).then_some(at + captured.len())
    }

    /// The part of the pattern that stands for one byte: `x`, `.`, `%a` or `[…]`.
    #[inline]
    fn class_at(&self, item: usize) -> &'a [u8] {
        let rest = &self.pattern[item..];
        match rest {
            [b'%'] => self.stack.throw("malformed pattern (ends with '%')"),
            [b'%', ..] => &rest[..2],
            [b'[', ..] => {
                // The first member is one even if it is `]`.
                let mut end = 1 + usize::from(rest.get(1) == Some(&b'^'));
                while let Some(&member) = rest.get(end) {
                    end += if member == b'%' { 2 } else { 1 };
                    if rest.get(end) == Some(&b']') {
                        return &rest[..=end];
                    }
                }
                self.stack.throw("malformed pattern (missing ']')")
            }
            _ => &rest[..1],
        }
    }

    #[inline]
    fn accepts(&mut self, class: &[u8], at: usize) -> bool {
        self.count(class.len());
        self.text.get(at).is_some_and(|&byte| match *class {
            [b'.'] => true,
            [only] => byte == only,
            [b'%', letter] => class_has(letter, byte),
            _ => set_has(class, byte),
        })
    }
}

/// `%a` and its kin, as in the C locale. A capital letter means all other bytes.
fn class_has(letter: u8, byte: u8) -> bool {
    let has = match letter.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return byte == letter,
    };
    has == letter.is_ascii_lowercase()
}

/// `set` has its brackets.
fn set_has(set: &[u8], byte: u8) -> bool {
    let is_negated = set[1] == b'^';
    let mut members = &set[1 + usize::from(is_negated)..];
    loop {
        let (has, length) = match *members {
            [] | [_] => return is_negated,
            [b'%', letter, ..] => (class_has(letter, byte), 2),
            [low, b'-', high, _, ..] => ((low..=high).contains(&byte), 3),
            [only, ..] => (byte == only, 1),
        };
        if has {
            return !is_negated;
        }
        members = &members[length..];
    }
}
