//! The editor at the other end: reading its requests, and writing responses and events.

use std::cell::{Cell, RefCell};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use crate::rules::Span;

const LARGEST_MESSAGE: u64 = 1 << 20;
const LARGEST_HEADER: u64 = 1 << 10;

/// The one thread that the editor is told of.
pub const THREAD: u32 = 1;

/// The body of a response, or why there is none.
pub type Answer = Result<Json, String>;

#[derive(Deserialize)]
pub struct Request {
    seq: i64,
    pub command: String,
    #[serde(default)]
    arguments: Json,
}

impl Request {
    pub fn arguments<T: DeserializeOwned>(&self) -> Result<T, String> {
        let given = if self.arguments.is_null() { &json!({}) } else { &self.arguments };
        T::deserialize(given).map_err(|error| format!("the arguments of `{}` are wrong: {error}", self.command))
    }
}

enum Incoming {
    Request(Request),
    /// A message that cannot be answered. The next one can still be found.
    Skipped(String),
    /// Nothing more can be read.
    Broken(String),
}

pub struct Client {
    incoming: Receiver<Incoming>,
    output: RefCell<Box<dyn Write>>,
    sent: Cell<i64>,
    is_gone: Cell<bool>,
    /// Why it is gone, if it did not leave properly.
    pub failure: RefCell<Option<String>>,
}

impl Client {
    /// A thread reads the input, so that a request can come in while a script runs.
    pub fn new(input: impl Read + Send + 'static, output: impl Write + 'static) -> Self {
        let (sender, incoming) = sync_channel(64);
        std::thread::spawn(move || {
            let mut input = BufReader::new(input);
            let next = || read_message(&mut input).unwrap_or_else(|error| Some(Incoming::Broken(error.to_string())));
            // After a broken message the receiver hangs up.
            std::iter::from_fn(next).try_for_each(|message| sender.send(message))
        });
        let (sent, is_gone, failure) = Default::default();
        Self { incoming, output: RefCell::new(Box::new(output)), sent, is_gone, failure }
    }

    pub fn is_gone(&self) -> bool {
        self.is_gone.get()
    }

    pub fn hang_up(&self) {
        self.is_gone.set(true);
    }

    /// The next request; none once the editor has gone.
    pub fn wait(&self) -> Option<Request> {
        self.wait_for(Duration::MAX)
    }

    /// The same, and none if `patience` runs out.
    pub fn wait_for(&self, patience: Duration) -> Option<Request> {
        while !self.is_gone() {
            match self.incoming.recv_timeout(patience) {
                Ok(Incoming::Request(request)) => return Some(request),
                Ok(Incoming::Skipped(why)) => self.say("important", &format!("A message was skipped: {why}"), None),
                Ok(Incoming::Broken(why)) => {
                    self.failure.replace(Some(why));
                    self.hang_up();
                }
                Err(RecvTimeoutError::Disconnected) => self.hang_up(),
                Err(RecvTimeoutError::Timeout) => break,
            }
        }
        None
    }

    pub fn respond(&self, request: &Request, answer: Answer) {
        let mut response = json!({ "type": "response", "request_seq": request.seq, "command": request.command });
        response["success"] = answer.is_ok().into();
        response["body"] = answer.unwrap_or_else(|message| {
            response["message"] = message.into();
            json!({})
        });
        self.send(response);
    }

    pub fn event(&self, name: &str, body: Json) {
        let mut event = json!({ "type": "event", "event": name });
        event["body"] = body;
        self.send(event);
    }

    /// Writes a line to the editor's debug console, in one of the protocol's categories.
    pub fn say(&self, category: &str, text: &str, place: Option<&Span>) {
        let place = place.map_or(String::new(), |place| format!("{place}: "));
        self.event("output", json!({ "category": category, "output": format!("{place}{text}\n") }));
    }

    fn send(&self, mut message: Json) {
        self.sent.set(self.sent.get() + 1);
        message["seq"] = self.sent.get().into();
        let (text, output) = (message.to_string(), &mut *self.output.borrow_mut());
        if write!(output, "Content-Length: {}\r\n\r\n{text}", text.len()).and_then(|()| output.flush()).is_err() {
            self.hang_up();
        }
    }
}

/// None at the end of the input.
fn read_message(input: &mut impl BufRead) -> io::Result<Option<Incoming>> {
    if input.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let length = read_header(input)?;
    let (mut rest, mut body) = (input.take(length), Vec::new());
    if length > LARGEST_MESSAGE {
        io::copy(&mut rest, &mut io::sink())?;
    } else {
        rest.read_to_end(&mut body)?;
    }
    if rest.limit() > 0 {
        return Err(io::Error::other(format!("the input ends within a message of {length} bytes")));
    }
    Ok(Some(match serde_json::from_slice(&body) {
        _ if length > LARGEST_MESSAGE => {
            Incoming::Skipped(format!("it has {length} bytes, and may have at most {LARGEST_MESSAGE}"))
        }
        Ok(request) => Incoming::Request(request),
        Err(error) => Incoming::Skipped(format!("it is not a request: {error}")),
    }))
}

/// Returns the length of the body.
fn read_header(input: &mut impl BufRead) -> io::Result<u64> {
    let (mut header, mut length) = (input.take(LARGEST_HEADER), None);
    loop {
        let mut line = Vec::new();
        header.read_until(b'\n', &mut line)?;
        let line = String::from_utf8_lossy(&line);
        let wrong = || {
            let found: String = line.trim().chars().take(40).collect();
            io::Error::other(format!("expected a header such as `Content-Length: 120`, found {found:?}"))
        };
        match line.strip_suffix('\n').ok_or_else(wrong)?.trim().split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                length = Some(value.trim().parse().map_err(|_| wrong())?);
            }
            Some((name, _)) if name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-') => {}
            None if line.trim().is_empty() => return length.ok_or_else(wrong),
            _ => return Err(wrong()),
        }
    }
}
