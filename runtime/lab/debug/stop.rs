//! Answering the editor while a script stands still.

use serde::Deserialize;
use serde_json::json;

use super::client::{Answer, Client, Request, THREAD};
use super::course::{Move, Reason};
use super::settings::Settings;
use super::variables::Variables;
use crate::script::{Frame, Halt};

/// The arguments of the requests that look at a stop. A frame's id is its depth.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Arguments {
    start_frame: usize,
    levels: usize,
    frame_id: Option<usize>,
    variables_reference: usize,
    expression: String,
}

struct Stop<'a> {
    halt: &'a Halt<'a>,
    reason: &'a Reason,
    variables: Variables<'a>,
    settings: &'a mut Settings,
}

/// Tells the editor of a stop, and serves it until it says how to go on; none if it leaves.
pub fn serve(halt: &Halt, reason: &Reason, settings: &mut Settings, client: &Client) -> Option<Move> {
    let mut event = match reason {
        Reason::Entry => json!({ "reason": "entry" }),
        Reason::Step => json!({ "reason": "step" }),
        Reason::Pause => json!({ "reason": "pause" }),
        Reason::Breakpoints(ids) => json!({ "reason": "breakpoint", "hitBreakpointIds": ids }),
        Reason::Error(problems) => {
            json!({ "reason": "exception", "text": problems.0.first().map(|first| &first.message) })
        }
    };
    (event["threadId"], event["allThreadsStopped"]) = (THREAD.into(), true.into());
    client.event("stopped", event);
    let mut stop = Stop { halt, reason, variables: Variables::new(halt, settings.shows_types), settings };
    loop {
        let request = client.wait()?;
        let how = match &*request.command {
            "continue" => Move::Continue,
            "next" => Move::Over,
            "stepIn" => Move::Into,
            "stepOut" => Move::Out,
            "stepBack" => Move::StepBack,
            "reverseContinue" => Move::ReverseContinue,
            _ => {
                stop.respond(&request, client);
                continue;
            }
        };
        client.respond(&request, Ok(json!({})));
        return Some(how);
    }
}

impl Stop<'_> {
    fn respond(&mut self, request: &Request, client: &Client) {
        let answer: fn(&mut Self, &Arguments) -> Answer = match &*request.command {
            "stackTrace" => Self::stack,
            "scopes" => |stop, given| Ok(json!({ "scopes": stop.variables.scopes(stop.frame(given)?.depth) })),
            "variables" => |stop, given| stop.variables.open(given.variables_reference),
            "evaluate" => Self::evaluate,
            "exceptionInfo" => Self::error,
            _ => return self.settings.respond(request, client),
        };
        client.respond(request, request.arguments().and_then(|given| answer(self, &given)));
    }

    fn stack(&mut self, given: &Arguments) -> Answer {
        let Settings { sources, first_line, first_column, .. } = self.settings;
        let describe = |frame: Frame| {
            json!({
                "id": frame.depth,
                "name": sources.name_of(&frame),
                "source": sources.describe(&frame.chunk),
                "line": frame.place.line() - 1 + *first_line,
                "column": frame.place.column() - 1 + *first_column,
            })
        };
        let count = if given.levels == 0 { usize::MAX } else { given.levels };
        let frames: Vec<_> = self.halt.frames().skip(given.start_frame).take(count).map(describe).collect();
        Ok(json!({ "stackFrames": frames, "totalFrames": self.halt.frames().count() }))
    }

    fn evaluate(&mut self, given: &Arguments) -> Answer {
        let values = self.halt.evaluate(&self.frame(given)?, &given.expression).map_err(|fault| fault.message)?;
        Ok(self.variables.describe(&values, "result"))
    }

    fn error(&mut self, _: &Arguments) -> Answer {
        let Reason::Error(problems) = self.reason else { return Err("this stop is not at an error".into()) };
        let lines = problems.0.iter().flat_map(|problem| [&problem.message].into_iter().chain(&problem.help));
        let description = lines.map(String::as_str).collect::<Vec<_>>().join("\n");
        Ok(json!({ "exceptionId": "error", "description": description, "breakMode": "unhandled" }))
    }

    /// The frame that a request names, or else the innermost.
    fn frame(&self, given: &Arguments) -> Result<Frame, String> {
        let found = self.halt.frames().find(|frame| given.frame_id.is_none_or(|id| id == frame.depth));
        found.ok_or_else(|| format!("there is no frame {} at this stop", given.frame_id.unwrap_or_default()))
    }
}
