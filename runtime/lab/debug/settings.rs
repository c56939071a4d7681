//! What the editor has set, and the requests that it may make at any time.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::breakpoints::{Breakpoints, Wanted};
use super::client::{Answer, Client, Request, THREAD};
use super::sources::{EditorFile, Sources};
use super::target::Program;

const ERRORS: &str = "errors";

pub struct Settings {
    pub sources: Sources,
    pub breakpoints: Breakpoints,
    pub stops_at_errors: bool,
    /// The number that the editor gives to the first line, and to the first column.
    pub first_line: usize,
    pub first_column: usize,
    /// Whether the editor takes the type of each variable.
    pub shows_types: bool,
    /// What is running, which the editor shows as the thread's name.
    pub title: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Initialize {
    lines_start_at1: Option<bool>,
    columns_start_at1: Option<bool>,
    path_format: Option<String>,
    supports_variable_type: Option<bool>,
}

#[derive(Deserialize)]
struct SetBreakpoints {
    source: EditorFile,
    #[serde(default)]
    breakpoints: Vec<Wanted>,
}

#[derive(Deserialize)]
struct GetSource {
    source: Option<EditorFile>,
}

#[derive(Deserialize)]
struct SetExceptionBreakpoints {
    filters: Vec<String>,
}

impl Settings {
    pub fn new() -> Self {
        let (sources, breakpoints) = Default::default();
        Self {
            sources,
            breakpoints,
            stops_at_errors: true,
            first_line: 1,
            first_column: 1,
            shows_types: false,
            title: "Lua".into(),
        }
    }

    /// Moves the breakpoints into the files of a program, if those are new.
    pub fn take_up(&mut self, program: Option<Program>, client: &Client) {
        if program.is_some_and(|program| self.sources.take_up(program)) {
            for breakpoint in self.breakpoints.place_again(&mut self.sources) {
                client.event("breakpoint", json!({ "reason": "changed", "breakpoint": self.for_editor(breakpoint) }));
            }
        }
    }

    /// Answers a request for which nothing needs to be stopped, and refuses any other.
    pub fn respond(&mut self, request: &Request, client: &Client) {
        client.respond(request, self.answer(request));
        if request.command == "disconnect" {
            client.hang_up();
        }
    }

    fn answer(&mut self, request: &Request) -> Answer {
        match &*request.command {
            "initialize" => self.initialize(&request.arguments()?),
            "setBreakpoints" => {
                let SetBreakpoints { source, mut breakpoints } = request.arguments()?;
                breakpoints.iter_mut().for_each(|each| each.line = each.line.saturating_add(1 - self.first_line));
                let placed = self.breakpoints.set(&source, breakpoints, &mut self.sources);
                Ok(json!({ "breakpoints": placed.into_iter().map(|each| self.for_editor(each)).collect::<Vec<_>>() }))
            }
            "setExceptionBreakpoints" => {
                self.stops_at_errors = request.arguments::<SetExceptionBreakpoints>()?.filters.contains(&ERRORS.into());
                Ok(json!({}))
            }
            "threads" => Ok(json!({ "threads": [{ "id": THREAD, "name": self.title }] })),
            "source" => {
                // Older editors give only the reference, beside the other arguments.
                let file = request.arguments::<GetSource>()?.source.map_or_else(|| request.arguments(), Ok)?;
                let source = self.sources.text_of(&self.sources.chunk_of(&file)?)?;
                Ok(json!({ "content": source.text, "mimeType": "text/x-lua" }))
            }
            "configurationDone" | "pause" | "disconnect" => Ok(json!({})),
            "launch" | "attach" => Err("something is being debugged already".into()),
            "stackTrace" | "scopes" | "variables" | "evaluate" | "exceptionInfo" | "continue" | "next" | "stepIn"
            | "stepOut" | "stepBack" | "reverseContinue" => Err("no script is stopped".into()),
            other => Err(format!("Turnwright's debugger has no request `{other}`")),
        }
    }

    fn initialize(&mut self, editor: &Initialize) -> Answer {
        if editor.path_format.as_ref().is_some_and(|format| format != "path") {
            return Err("files are named by their paths; set `pathFormat` to \"path\"".into());
        }
        self.first_line = editor.lines_start_at1.unwrap_or(true).into();
        self.first_column = editor.columns_start_at1.unwrap_or(true).into();
        self.shows_types = editor.supports_variable_type.unwrap_or(false);
        Ok(json!({
            "supportsConfigurationDoneRequest": true,
            "supportsConditionalBreakpoints": true,
            "supportsHitConditionalBreakpoints": true,
            "supportsLogPoints": true,
            "supportsEvaluateForHovers": true,
            "supportsStepBack": true,
            "supportsExceptionInfoRequest": true,
            "supportsDelayedStackTraceLoading": true,
            "exceptionBreakpointFilters": [{ "filter": ERRORS, "label": "Errors and failed tests", "default": true }],
        }))
    }

    fn for_editor(&self, mut breakpoint: Json) -> Json {
        if let Some(line) = breakpoint["line"].as_u64() {
            breakpoint["line"] = (line as usize - 1 + self.first_line).into();
        }
        breakpoint
    }
}
