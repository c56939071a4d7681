//! `string.find`, `match`, `gmatch` and `gsub`.

use std::ops::Range;

use super::pattern::{Capture, Matcher};
use crate::script::call::{Call, Native, Returned};
use crate::script::stack::{Slot, Stack, Type};

pub const FUNCTIONS: &[Native] = &[
    Native::plain("find", find),
    Native::plain("match", first_match),
    Native::plain("gmatch", gmatch),
    Native::plain("gsub", gsub),
];

/// A plain search takes linear time.
const PLAIN_BYTES_PER_STEP: usize = 64;
/// Handing a capture to Lua takes as long as matching this many bytes.
const BYTES_PER_CAPTURE: usize = 8;

/// The text, the pattern, and the byte from which to search, if that is within the text.
fn arguments(stack: Stack<'_>) -> (&[u8], &[u8], Option<usize>) {
    let (text, pattern) = (stack.text_argument(1), stack.text_argument(2));
    let start = match stack.integer_argument(3, 1) {
        from_end @ ..0 => text.len().saturating_sub(from_end.unsigned_abs() as usize),
        position => (position as usize).saturating_sub(1),
    };
    (text, pattern, (start <= text.len()).then_some(start))
}

/// The first match from `start` on or, if the pattern starts with `^`, right there.
fn search<'a>(stack: Stack<'a>, text: &'a [u8], pattern: &'a [u8], start: usize) -> Option<Found<'a>> {
    let anchored = pattern.strip_prefix(b"^");
    let mut matcher = Matcher::new(stack, text, anchored.unwrap_or(pattern));
    let whole = matcher.find(start..=if anchored.is_some() { start } else { text.len() })?;
    Some((matcher, whole))
}

type Found<'a> = (Matcher<'a>, Range<usize>);

fn find(call: Call) -> Returned {
    let stack = call.stack;
    let (text, pattern, Some(start)) = arguments(stack) else { return call.give(None::<i64>) };
    let push_place = |whole: &Range<usize>| {
        stack.push_number((whole.start + 1) as f64);
        stack.push_number(whole.end as f64);
    };
    stack.vm.budget.charge(pattern.len() / 16)?;
    if stack.is_true(4) || !pattern.iter().any(|byte| b"^$*+?.([%-".contains(byte)) {
        let offset = memchr::memmem::find(&text[start..], pattern);
        stack.vm.budget.charge(offset.unwrap_or(text.len() - start) / PLAIN_BYTES_PER_STEP)?;
        let Some(offset) = offset else { return call.give(None::<i64>) };
        push_place(&(start + offset..start + offset + pattern.len()));
        return Ok(2);
    }
    let Some((matcher, whole)) = search(stack, text, pattern, start) else { return call.give(None::<i64>) };
    push_place(&whole);
    Ok(2 + if matcher.captures.is_empty() { 0 } else { push_captures(stack, &matcher, &whole) })
}

fn first_match(call: Call) -> Returned {
    let (text, pattern, start) = arguments(call.stack);
    match start.and_then(|start| search(call.stack, text, pattern, start)) {
        Some((matcher, whole)) => Ok(push_captures(call.stack, &matcher, &whole)),
        None => call.give(None::<i64>),
    }
}

/// The iterator's upvalues are the text, the pattern, and the byte from which to search.
fn gmatch(call: Call) -> Returned {
    const NEXT: &Native = &Native::plain("gmatch", |Call { stack }| {
        stack.truncate(0);
        (1..=3).for_each(|index| stack.push_own_upvalue(index));
        let (text, start) = (stack.text_argument(1), stack.number_argument(3) as usize);
        let mut matcher = Matcher::new(stack, text, stack.text_argument(2));
        let Some(whole) = matcher.find(start..=text.len()) else { return Ok(0) };
        stack.push_number(whole.end.max(whole.start + 1) as f64);
        stack.set_own_upvalue(3);
        Ok(push_captures(stack, &matcher, &whole))
    });
    call.stack.text_argument(1);
    call.stack.text_argument(2);
    call.stack.truncate(2);
    call.stack.push_number(0.0);
    call.stack.push_native(NEXT, 3);
    Ok(1)
}

fn gsub(Call { stack }: Call) -> Returned {
    let (text, pattern) = (stack.text_argument(1), stack.text_argument(2));
    let mut most = stack.integer_argument(4, i32::MAX);
    if !matches!(stack.type_of(3), Type::Text | Type::Number | Type::Table | Type::Function) {
        stack.refuse_argument(3, c"string/function/table");
    }
    let anchored = pattern.strip_prefix(b"^");
    let last_start = if anchored.is_some() { 0 } else { text.len() };
    most = if anchored.is_some() { most.min(1) } else { most };
    let mut output =
        Substitution { stack, matcher: Matcher::new(stack, text, anchored.unwrap_or(pattern)), bytes: vec![] };
    let (mut start, mut copied, mut count) = (0, 0, 0);
    while count < most
        && let Some(whole) = output.matcher.find(start..=last_start)
    {
        output.append(&text[copied..whole.start]);
        output.replace(&whole);
        (start, copied, count) = (whole.end.max(whole.start + 1), whole.end, count + 1);
    }
    output.append(&text[copied..]);
    stack.push_bytes(&output.bytes);
    stack.push_number(count.into());
    Ok(2)
}

/// The result of a `gsub`, so far.
struct Substitution<'a> {
    stack: Stack<'a>,
    matcher: Matcher<'a>,
    bytes: Vec<u8>,
}

impl Substitution<'_> {
    /// These bytes are not Lua's, so it is the budget that limits them.
    fn append(&mut self, bytes: &[u8]) {
        self.matcher.count(bytes.len() + 1);
        self.bytes.extend_from_slice(bytes);
    }

    /// Appends what the third argument makes of a match.
    fn replace(&mut self, whole: &Range<usize>) {
        let stack = self.stack;
        self.matcher.count(BYTES_PER_CAPTURE);
        match stack.type_of(3) {
            Type::Function => {
                stack.push_copy(3);
                stack.call(push_captures(stack, &self.matcher, whole), Some(1));
            }
            Type::Table => {
                push_capture(stack, &self.matcher, whole, 0);
                stack.look_up(3);
            }
            _ => return self.expand(stack.text_argument(3), whole),
        }
        match stack.type_of(-1) {
            _ if !stack.is_true(-1) => self.append(&self.matcher.text[whole.clone()]),
            Type::Text | Type::Number => self.append(stack.text_argument(stack.top())),
            other => stack.throw(&format!("invalid replacement value (a {})", other.name())),
        }
        stack.pop(1);
    }

    /// Appends a text in which `%1` stands for a capture.
    fn expand(&mut self, mut template: &[u8], whole: &Range<usize>) {
        let stack = self.stack;
        while let Some(sign) = template.iter().position(|&byte| byte == b'%') {
            self.append(&template[..sign]);
            self.matcher.count(BYTES_PER_CAPTURE);
            match template.get(sign + 1) {
                Some(b'%') => self.append(b"%"),
                Some(b'0') => self.append(&self.matcher.text[whole.clone()]),
                Some(digit @ b'1'..=b'9') => {
                    push_capture(stack, &self.matcher, whole, usize::from(digit - b'1'));
                    self.append(stack.text_argument(stack.top()));
                    stack.pop(1);
                }
                _ => stack.throw("invalid use of '%' in replacement string"),
            }
            template = &template[sign + 2..];
        }
        self.append(template);
    }
}

/// Pushes the captures of a match or, if the pattern has none, all of it. Returns how many.
fn push_captures(stack: Stack, matcher: &Matcher, whole: &Range<usize>) -> Slot {
    let count = matcher.captures.len().max(1);
    (0..count).for_each(|index| push_capture(stack, matcher, whole, index));
    count as Slot
}

fn push_capture(stack: Stack, matcher: &Matcher, whole: &Range<usize>, index: usize) {
    match matcher.captures.get(index) {
        Some(Capture::Text(bytes)) => stack.push_bytes(&matcher.text[bytes.clone()]),
        Some(Capture::Position(at)) => stack.push_number((at + 1) as f64),
        Some(Capture::Open(_)) => stack.throw("unfinished capture"),
        None if index == 0 => stack.push_bytes(&matcher.text[whole.clone()]),
        None => stack.throw("invalid capture index"),
    }
}
