//! The program itself, driven through `engine` as a bot would.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value as Json, json};

pub struct Engine {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Engine {
    /// Returns once the match has been set up.
    pub fn start(arguments: &[&str]) -> Self {
        let mut program = Command::new(env!("CARGO_BIN_EXE_turnwright"));
        let mut child =
            program.arg("engine").args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut engine = Self { answers: BufReader::new(child.stdout.take().unwrap()), child };
        engine.ask(&json!({ "op": "legal" }));
        engine
    }

    pub fn ask(&mut self, request: &Json) -> Json {
        self.child.stdin.as_mut().unwrap().write_all(format!("{request}\n").as_bytes()).unwrap();
        let mut line = String::new();
        self.answers.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    pub fn play(&mut self, command: &str) -> Json {
        self.ask(&json!({ "op": "do", "command": command }))
    }

    /// The processor time of its main thread so far, where the system tells.
    pub fn milliseconds(&self) -> f64 {
        self.first_number("schedstat", "") / 1e6
    }

    pub fn peak_megabytes(&self) -> f64 {
        self.first_number("status", "VmHWM:") / 1024.0
    }

    fn first_number(&self, file: &str, label: &str) -> f64 {
        let text = std::fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).unwrap_or_default();
        text.lines()
            .find_map(|line| line.strip_prefix(label)?.split_whitespace().next()?.parse().ok())
            .unwrap_or(f64::NAN)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        _ = self.child.wait();
    }
}
