//! Breakpoints, with their conditions, counts and messages.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::client::Client;
use super::sources::{EditorFile, Sources};
use super::variables::summary;
use crate::rules::Value;
use crate::script::{Frame, Halt, Item};

/// A part, and how many of its instructions have run.
pub type Moment = (usize, u64);

/// One as the editor asks for it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Wanted {
    pub line: usize,
    condition: Option<String>,
    hit_condition: Option<String>,
    log_message: Option<String>,
}

struct Breakpoint {
    id: usize,
    file: EditorFile,
    wanted: Wanted,
    /// The line and the chunk at which it stops, or why it never does.
    place: Result<(usize, String), String>,
    /// When its condition has held, if it counts that. A hit keeps its number when it is come to again.
    hits: BTreeSet<Moment>,
}

#[derive(Default)]
pub struct Breakpoints {
    all: Vec<Breakpoint>,
    last_id: usize,
}

impl Breakpoints {
    /// Replaces those of a file, and returns each as the protocol's `Breakpoint`.
    pub fn set(&mut self, file: &EditorFile, wanted: Vec<Wanted>, sources: &mut Sources) -> Vec<Json> {
        self.all.retain(|each| each.file != *file);
        let first = self.all.len();
        for mut wanted in wanted {
            for text in [&mut wanted.condition, &mut wanted.hit_condition, &mut wanted.log_message] {
                text.take_if(|text| text.trim().is_empty());
            }
            self.last_id += 1;
            let place = place(file, &wanted, sources);
            self.all.push(Breakpoint { id: self.last_id, file: file.clone(), wanted, place, hits: BTreeSet::new() });
        }
        self.all[first..].iter().map(Breakpoint::describe).collect()
    }

    /// Places them all in files that have changed, and returns those that this changes.
    pub fn place_again(&mut self, sources: &mut Sources) -> Vec<Json> {
        let moved = |each: &mut Breakpoint| {
            let old = std::mem::replace(&mut each.place, place(&each.file, &each.wanted, sources));
            (old != each.place).then(|| each.describe())
        };
        self.all.iter_mut().filter_map(moved).collect()
    }

    /// Whether any file has one on a line. It is quicker than [`Breakpoints::hit`].
    pub fn any_on(&self, line: usize) -> bool {
        self.all.iter().any(|each| each.place.as_ref().is_ok_and(|place| place.0 == line))
    }

    /// The ids of those that stop at the start of a line. Messages are written only if there is a client for them.
    pub fn hit(&mut self, halt: &Halt, moment: Moment, client: Option<&Client>) -> Vec<usize> {
        let Some(frame) = halt.frames().next() else { return Vec::new() };
        let here = Ok((frame.place.line(), frame.chunk.clone()));
        let placed = self.all.iter_mut().filter(|each| each.place == here);
        placed.filter_map(|each| each.stops(halt, &frame, moment, client).then_some(each.id)).collect()
    }
}

impl Breakpoint {
    fn describe(&self) -> Json {
        match &self.place {
            Ok((line, _)) => json!({ "id": self.id, "verified": true, "line": line }),
            Err(why) => json!({ "id": self.id, "verified": false, "message": why }),
        }
    }

    fn stops(&mut self, halt: &Halt, frame: &Frame, moment: Moment, client: Option<&Client>) -> bool {
        let say =
            |category, text: &str| client.iter().for_each(|client| client.say(category, text, Some(&frame.place)));
        match self.wanted.condition.as_ref().map(|condition| halt.evaluate(frame, condition)) {
            Some(Ok(values)) if matches!(values.first(), None | Some(Item::Data(Value::Nil | Value::Bool(false)))) => {
                return false;
            }
            // To pass it by would look as if the condition had never held.
            Some(Err(fault)) => {
                say("stderr", &format!("the breakpoint's condition fails: {}", fault.message));
                return true;
            }
            _ => {}
        }
        if let Some(test) = &self.wanted.hit_condition {
            self.hits.insert(moment);
            let number =
                if self.hits.last() == Some(&moment) { self.hits.len() } else { self.hits.range(..=moment).count() };
            if count_passes(test, number) != Some(true) {
                return false;
            }
        }
        if let Some(message) = self.wanted.log_message.as_ref().filter(|_| client.is_some()) {
            say("console", &interpolated(message, halt, frame));
        }
        self.wanted.log_message.is_none()
    }
}

fn place(file: &EditorFile, wanted: &Wanted, sources: &mut Sources) -> Result<(usize, String), String> {
    if let Some(test) = wanted.hit_condition.as_ref().filter(|test| count_passes(test, 1).is_none()) {
        return Err(format!("expected a count such as `3`, `>= 3` or `% 3`, found `{test}`"));
    }
    let chunk = sources.chunk_of(file)?;
    let line = sources.lines_with_code(&chunk)?.range(wanted.line..).next().copied();
    Ok((line.ok_or("there is no code on or after this line")?, chunk))
}

/// Whether a hit with this number passes a test such as `>= 3`; none if that is no test.
fn count_passes(test: &str, number: usize) -> Option<bool> {
    let (operator, bound) = test.split_at(test.find(|letter: char| letter.is_ascii_digit())?);
    let bound: usize = bound.trim().parse().ok()?;
    Some(match operator.trim() {
        "" | "=" | "==" => number == bound,
        ">" => number > bound,
        ">=" => number >= bound,
        "<" => number < bound,
        "<=" => number <= bound,
        "%" => number.checked_rem(bound)? == 0,
        _ => return None,
    })
}

/// A message with the value of each expression in braces. An expression may have braces of its own.
fn interpolated(message: &str, halt: &Halt, frame: &Frame) -> String {
    let (mut text, mut expression, mut depth) = (String::new(), String::new(), 0);
    for letter in message.chars() {
        depth += i32::from(letter == '{') - i32::from(letter == '}' && depth > 0);
        match (depth, expression.is_empty()) {
            (0, true) => text.push(letter),
            (0, false) => {
                text += &match halt.evaluate(frame, &std::mem::take(&mut expression)[1..]).as_deref() {
                    Ok([Item::Data(Value::Text(plain))]) => plain.to_string(),
                    Ok(values) => summary(halt, values),
                    Err(fault) => format!("<{}>", fault.message),
                }
            }
            _ => expression.push(letter),
        }
    }
    text + &expression
}
