//! Where a run is heading, and so where it stops.
//!
//! Going back takes two runs: a search notes the last moment before this one at which to stop, and
//! the next run goes to it. So nothing is recorded, and a part may be of any length.

use super::breakpoints::Breakpoints;
use super::client::Client;
use crate::rules::Problems;
use crate::script::Halt;

/// Why a run has stopped.
#[derive(Clone)]
pub enum Reason {
    Entry,
    Step,
    Pause,
    /// The ids of those that were hit.
    Breakpoints(Vec<usize>),
    /// The instruction that is about to run ends in these.
    Error(Problems),
}

/// How the modder goes on from a stop.
#[derive(Clone, Copy)]
pub enum Move {
    Continue,
    Over,
    Into,
    Out,
    StepBack,
    ReverseContinue,
}

/// Where a step ends. Depths are those of Lua's stack.
#[derive(Clone)]
struct Step {
    /// At the start of a line that is no deeper than this.
    deepest_line: usize,
    /// Or back in a function that is less deep than this.
    from: usize,
    /// Whether it may end in a trial although the configuration does not ask for those.
    in_trials: bool,
    reason: Reason,
}

impl Step {
    fn to_any_line(reason: Reason) -> Self {
        Self { deepest_line: usize::MAX, from: 0, in_trials: false, reason }
    }
}

enum Goal {
    /// On to a breakpoint, or to the end of a step if that comes first.
    Forward(Option<Step>),
    /// Find the last end of a step, or with none the last breakpoint, before an instruction.
    Search { before: u64, step: Option<Step>, found: Option<(u64, Reason)> },
    /// Go to an instruction.
    Reach(u64, Reason),
}

pub struct Course {
    pub part: usize,
    goal: Goal,
    /// Whether it stops in what will be taken back.
    trials: bool,
    run: Run,
}

/// How far the part has got.
#[derive(Default)]
struct Run {
    instructions: u64,
    /// The depth of the outermost function that has lines.
    base: Option<usize>,
    /// Whether the rest of the run is of no use.
    is_cut: bool,
    /// The goal of another run of the same part, which is to follow.
    again: Option<Goal>,
    has_come_to_error: bool,
}

impl Course {
    pub fn new(part: usize, trials: bool, stops_on_entry: bool) -> Self {
        let goal = Goal::Forward(stops_on_entry.then(|| Step::to_any_line(Reason::Entry)));
        Self { part, goal, trials, run: Run::default() }
    }

    /// Whether the modder is watching what runs, and not waiting for it to come to a moment.
    pub fn is_forward(&self) -> bool {
        matches!(self.goal, Goal::Forward(_)) && !self.run.is_cut
    }

    pub fn is_cut(&self) -> bool {
        self.run.is_cut
    }

    pub fn instructions(&self) -> u64 {
        self.run.instructions
    }

    /// Counts an instruction, and says why to stop before it, if at all.
    pub fn arrive(&mut self, halt: &Halt, breakpoints: &mut Breakpoints, client: &Client) -> Option<Reason> {
        let now = self.run.instructions;
        self.run.instructions += 1;
        self.run.base = self.run.base.or(halt.new_line.map(|_| halt.depth));
        let is_shown = |in_trials| self.trials || in_trials || !halt.is_trial();
        let mut hit = |client| {
            halt.new_line.filter(|&line| breakpoints.any_on(line) && is_shown(false))?;
            Some(breakpoints.hit(halt, (self.part, now), client)).filter(|ids| !ids.is_empty()).map(Reason::Breakpoints)
        };
        match &mut self.goal {
            Goal::Forward(step) => hit(Some(client)).or_else(|| {
                let step = step.as_ref()?;
                let is_on_line = halt.new_line.is_some() && halt.depth <= step.deepest_line;
                let is_back =
                    || halt.depth < step.from && halt.frames().next().is_some_and(|top| top.depth == halt.depth);
                ((is_on_line || is_back()) && is_shown(step.in_trials)).then(|| step.reason.clone())
            }),
            Goal::Search { before, .. } if now >= *before => {
                self.run.is_cut = true;
                None
            }
            Goal::Search { step, found, .. } => {
                let reason = match step {
                    None => hit(None),
                    Some(step) => {
                        let is_on_line =
                            halt.new_line.is_some() && Some(halt.depth) <= self.run.base.max(Some(step.deepest_line));
                        (is_on_line && is_shown(step.in_trials)).then(|| step.reason.clone())
                    }
                };
                *found = reason.map(|reason| (now, reason)).or(found.take());
                None
            }
            Goal::Reach(instruction, _) if now < *instruction => None,
            Goal::Reach(_, reason) => {
                let reason = reason.clone();
                self.goal = Goal::Forward(None);
                self.run.has_come_to_error = matches!(reason, Reason::Error(_));
                Some(reason).filter(|reason| !matches!(reason, Reason::Error(problems) if !is_about(problems, halt)))
            }
        }
    }

    /// Goes on from the stop at this halt.
    pub fn resume(&mut self, halt: &Halt, how: Move) {
        let depth = halt.frames().next().map_or(halt.depth, |top| top.depth);
        let step =
            |deepest_line| Some(Step { deepest_line, from: depth, in_trials: halt.is_trial(), reason: Reason::Step });
        let search = |step| Some(Goal::Search { before: self.run.instructions - 1, step, found: None });
        (self.goal, self.run.again) = match how {
            Move::Continue => (Goal::Forward(None), None),
            Move::Over => (Goal::Forward(step(depth)), None),
            Move::Into => (Goal::Forward(step(usize::MAX)), None),
            Move::Out => (Goal::Forward(step(0)), None),
            Move::StepBack => (Goal::Forward(None), search(step(depth))),
            Move::ReverseContinue => (Goal::Forward(None), search(None)),
        };
        self.run.is_cut = self.run.again.is_some();
    }

    /// Stops at the next line. A run that is going back will stop soon as it is.
    pub fn pause(&mut self) {
        if self.is_forward() {
            self.goal = Goal::Forward(Some(Step::to_any_line(Reason::Pause)));
        }
    }

    /// The same where all parts have run: it stops at the last line that did.
    pub fn pause_at_end(&mut self) {
        let Some(last) = self.part.checked_sub(1) else { return self.pause() };
        let step = Step { deepest_line: 0, ..Step::to_any_line(Reason::Pause) };
        (self.part, self.goal) = (last, Goal::Search { before: u64::MAX, step: Some(step), found: None });
    }

    /// No function is running any longer, so a step ends at whichever line comes next.
    pub fn leave_functions(&mut self) {
        self.run.base = None;
        if let Goal::Forward(Some(step)) = &mut self.goal {
            (step.deepest_line, step.from) = (usize::MAX, 0);
        }
    }

    /// Chooses the next run, now that one has ended, in `failure` if that is to be stopped at. Returns
    /// whether the part is done with, so that its result can be told.
    pub fn end_run(&mut self, failure: Option<&Problems>) -> bool {
        self.leave_functions();
        let Run { instructions, again, has_come_to_error, .. } = std::mem::take(&mut self.run);
        let to_error = failure.filter(|_| !has_come_to_error).zip(instructions.checked_sub(1));
        let mut is_done = false;
        self.goal = match (again, std::mem::replace(&mut self.goal, Goal::Forward(None)), to_error) {
            (Some(goal), ..) => goal,
            (_, Goal::Search { found: Some((instruction, reason)), .. }, _) => Goal::Reach(instruction, reason),
            (_, Goal::Search { .. }, _) if self.part == 0 => Goal::Forward(Some(Step::to_any_line(Reason::Entry))),
            (_, Goal::Search { step, .. }, _) => {
                self.part -= 1;
                Goal::Search { before: u64::MAX, step, found: None }
            }
            (_, Goal::Forward(_), Some((problems, last))) => Goal::Reach(last, Reason::Error(problems.clone())),
            (_, goal, _) => {
                (self.part, is_done) = (self.part + 1, true);
                if matches!(goal, Goal::Forward(_)) { goal } else { Goal::Forward(None) }
            }
        };
        is_done
    }
}

/// Whether an error names a function that is running. If not, it was found after the last instruction, and not in it.
fn is_about(problems: &Problems, halt: &Halt) -> bool {
    let spans = || {
        problems.0.iter().flat_map(|problem| problem.span.iter().chain(problem.related.iter().map(|entry| &entry.0)))
    };
    let mut places = halt.frames().flat_map(|frame| [frame.place, frame.definition]);
    places.any(|place| spans().any(|span| (&span.source.name, span.line()) == (&place.source.name, place.line())))
}
