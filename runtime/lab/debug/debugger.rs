//! What happens before each instruction of a part.

use std::cell::RefCell;
use std::time::Duration;

use super::client::Client;
use super::course::Course;
use super::settings::Settings;
use super::stop;
use super::target::Follower;
use crate::rules::{Diagnostic, Fault, Span};
use crate::script::{Halt, Observer};

/// The editor's requests are looked for once in so many instructions.
const INSTRUCTIONS_PER_LOOK: u64 = 4096;

pub struct Debugger {
    pub client: Client,
    pub settings: RefCell<Settings>,
    pub course: RefCell<Course>,
    /// Whether the modder asked to run without stopping.
    pub never_stops: bool,
}

impl Observer for Debugger {
    fn before(&self, halt: &Halt) -> Result<(), Fault> {
        let (client, settings) = (&self.client, &mut *self.settings.borrow_mut());
        let course = &mut *self.course.borrow_mut();
        if course.instructions().is_multiple_of(INSTRUCTIONS_PER_LOOK) {
            while let Some(request) = client.wait_for(Duration::ZERO) {
                settings.respond(&request, client);
                if request.command == "pause" {
                    course.pause();
                }
            }
        }
        if !course.is_cut()
            && let Some(reason) = course.arrive(halt, &mut settings.breakpoints, client).filter(|_| !self.never_stops)
            && let Some(how) = stop::serve(halt, &reason, settings, client)
        {
            course.resume(halt, how);
        }
        if course.is_cut() || client.is_gone() { Err(Diagnostic::new("the debugger ended this run")) } else { Ok(()) }
    }

    fn print(&self, place: Option<Span>, text: &str) {
        // The course is in use while an expression is worked out.
        if self.course.try_borrow().map_or(true, |course| course.is_forward()) {
            self.client.say("stdout", text, place.as_ref());
        }
    }
}

impl Follower for Debugger {
    fn outermost_hook_ended(&self) {
        self.course.borrow_mut().leave_functions();
    }
}
