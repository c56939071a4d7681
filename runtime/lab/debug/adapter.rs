//! One session with an editor, from its first request to its last.

use std::io::{Read, Write};
use std::rc::Rc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::client::{Client, Request};
use super::configuration::Configuration;
use super::course::Course;
use super::debugger::Debugger;
use super::live_match::LiveMatch;
use super::saved_match::SavedMatch;
use super::settings::Settings;
use super::target::Target;
use super::tests_of_mod::TestsOfMod;
use crate::rules::{Diagnostic, Fault, Problems};

/// How often the save of a running match is looked at.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// Serves an editor over the Debug Adapter Protocol, until it disconnects or its input ends.
///
/// # Errors
/// If the input is not that protocol's.
pub fn serve_debugger(input: impl Read + Send + 'static, output: impl Write + 'static) -> Result<(), Fault> {
    let (client, mut settings) = (Client::new(input, output), Settings::new());
    let failure = match prepare(&client, &mut settings) {
        Some((target, configuration)) => {
            let course = Course::new(target.first_part(), configuration.trials, configuration.stop_on_entry);
            let (settings, course) = (settings.into(), course.into());
            let debugger = Rc::new(Debugger { client, settings, course, never_stops: configuration.no_debug });
            Adapter { debugger: debugger.clone(), target, has_failed: false }.run();
            debugger.client.failure.take()
        }
        None => client.failure.take(),
    };
    failure.map_or(Ok(()), |why| Err(Diagnostic::new(format!("the editor's message cannot be read: {why}"))))
}

/// Waits until the editor has said what to debug, and has set its breakpoints.
fn prepare(client: &Client, settings: &mut Settings) -> Option<(Box<dyn Target>, Configuration)> {
    let (mut launched, mut is_configured) = (None, false);
    while launched.is_none() || !is_configured {
        let request = client.wait()?;
        if launched.is_some() || !matches!(&*request.command, "launch" | "attach") {
            is_configured |= request.command == "configurationDone";
            settings.respond(&request, client);
            continue;
        }
        match launch(&request) {
            Ok((target, configuration)) => {
                client.respond(&request, Ok(json!({})));
                settings.take_up(target.program(), client);
                // Only now can a breakpoint be told its line.
                client.event("initialized", json!({}));
                launched = Some((target, configuration));
            }
            Err(why) => client.respond(&request, Err(why)),
        }
    }
    launched
}

/// Reads a `launch` or an `attach`, and loads what it names.
fn launch(request: &Request) -> Result<(Box<dyn Target>, Configuration), String> {
    fn boxed(target: Result<impl Target + 'static, Problems>) -> Result<Box<dyn Target>, String> {
        Ok(Box::new(target.map_err(|problems| problems.to_string())?))
    }
    let configuration: Configuration = request.arguments()?;
    let target = match (request.command == "attach", &configuration.test, &configuration.save) {
        (true, None, _) => boxed(LiveMatch::new(&configuration)),
        (true, Some(_), _) => Err("`attach` follows a running match; use `launch` for `test`".into()),
        (false, Some(name), None) => boxed(TestsOfMod::new(name, &configuration)),
        (false, None, Some(path)) => boxed(SavedMatch::open(path, &configuration)),
        (false, ..) => Err("give either `test`, which is a mod's folder, or `save`, which is a file".into()),
    };
    Ok((target?, configuration))
}

/// Runs the parts of a target in the order that the course asks for.
struct Adapter {
    debugger: Rc<Debugger>,
    target: Box<dyn Target>,
    has_failed: bool,
}

#[derive(Deserialize)]
struct Evaluate {
    expression: String,
    context: Option<String>,
}

impl Adapter {
    fn run(mut self) {
        let debugger = self.debugger.clone();
        let client = &debugger.client;
        if self.target.is_live() && !self.refresh(None) {
            client.say("console", "Waiting for the first command of a match.", None);
        }
        while !client.is_gone() {
            let part = debugger.course.borrow().part;
            if part < self.target.part_count() {
                self.run_part(part);
            } else if self.target.is_live() {
                self.wait_for_more();
            } else {
                client.event("exited", json!({ "exitCode": u8::from(self.has_failed) }));
                client.event("terminated", json!({}));
                while let Some(request) = client.wait() {
                    debugger.settings.borrow_mut().respond(&request, client);
                }
            }
        }
    }

    fn run_part(&mut self, part: usize) {
        let Debugger { client, settings, course, .. } = &*self.debugger;
        let title = self.target.title(part);
        settings.borrow_mut().title.clone_from(&title);
        let result = self.target.run(part, self.debugger.clone());
        let failure = result.as_ref().err().filter(|_| settings.borrow().stops_at_errors);
        if course.borrow_mut().end_run(failure) && !client.is_gone() {
            self.has_failed |= result.is_err();
            match result {
                Ok(lines) => client.say("console", &[vec![title], lines].concat().join("\n    "), None),
                Err(problems) => client.say("stderr", &format!("{title}\n{problems}"), None),
            }
        }
    }

    /// A command that fails is never saved. So a line in the debug console is a command to try on the match as it is.
    fn wait_for_more(&mut self) {
        let Debugger { client, settings, course, .. } = &*self.debugger;
        let mut attempt = None;
        if let Some(request) = client.wait_for(BETWEEN_LOOKS) {
            match request.arguments::<Evaluate>().ok().filter(|_| request.command == "evaluate") {
                Some(Evaluate { expression, context }) if context.as_deref() == Some("repl") => {
                    client.respond(&request, Ok(json!({ "result": "", "variablesReference": 0 })));
                    attempt = Some(expression.trim().to_owned());
                }
                _ => settings.borrow_mut().respond(&request, client),
            }
            if request.command == "pause" {
                return course.borrow_mut().pause_at_end();
            }
        }
        self.refresh(attempt);
    }

    /// Returns whether there was anything to tell or to run.
    fn refresh(&mut self, attempt: Option<String>) -> bool {
        let Debugger { client, settings, course, .. } = &*self.debugger;
        match self.target.refresh(attempt) {
            Ok(None) => return false,
            Ok(Some(news)) => {
                settings.borrow_mut().take_up(self.target.program(), client);
                course.borrow_mut().part = news.next_part;
                if let Some(note) = news.note {
                    client.say("console", &note, None);
                }
            }
            Err(problems) => client.say("stderr", &problems.to_string(), None),
        }
        true
    }
}
