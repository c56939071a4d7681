//! The loop of a match in the terminal: agents move, people are asked, and edits are taken up.

use std::io::{IsTerminal, Write};
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender};

use serde_json::Value as Json;

use super::style::{BOLD, DIM, NOTICE, REFUSAL, say};
use super::{board, sheet};
use crate::cli::language::Language;
use crate::cli::quoted;
use crate::cli::{Failure, tell, tell_problems};
use crate::engine::Rejection;
use crate::host::{Host, Player, Reload};
use crate::lab::{Probe, Profile};
use crate::present::Wording;
use crate::rules::{Seat, message};
use crate::session::Session;

pub enum Input {
    Line(String),
    FilesChanged,
    Closed,
}

pub struct Terminal {
    pub(super) host: Host,
    inputs: Receiver<Input>,
    /// Asks for one more line. Lines are not read ahead, so a long pipe is not held in memory.
    go_on: Sender<()>,
    line_wanted: bool,
    pub(super) language: Language,
    /// For the referee and each seat, how many events it has been shown.
    shown: Vec<usize>,
    was_autosave_failing: bool,
    pub(super) redraw: bool,
    pub(super) quit: bool,
    /// How many commands came out the same after the last edit, if not all did.
    pub(super) unchanged_by_edit: Option<usize>,

    /// Whether the viewer may be shown what its seat cannot see.
    pub(super) referee: bool,
    /// The seat that the referee is giving a command for.
    pub(super) referee_seat: Option<Seat>,
    /// How many lines were refused or failed.
    pub(super) refusals: usize,
    pub(super) probe: Option<Rc<Probe>>,
    pub(super) profile: Option<Profile>,
}

impl Terminal {
    pub fn new(host: Host, inputs: Receiver<Input>, go_on: Sender<()>) -> Self {
        let shown = vec![0; host.players().len() + 1];
        Self {
            host,
            inputs,
            go_on,
            line_wanted: false,
            language: Language::default(),
            shown,
            was_autosave_failing: false,
            redraw: true,
            quit: false,
            referee_seat: None,
            referee: false,
            refusals: 0,
            probe: None,
            profile: None,
            unchanged_by_edit: None,
        }
    }

    pub fn run(mut self) -> Result<(), Failure> {
        say(&sheet::title(self.host.game()))?;
        while !self.quit {
            self.take_up_edits()?;
            self.keep_profiling()?;
            self.tell_if_autosave_fails();
            self.hand_over()?;
            match self.host.game().deciding() {
                Some(seat) if self.host.seating.is_person(seat) => {
                    self.show()?;
                    self.ask(&format!("{seat}> "))?;
                }
                Some(_) if self.host.stuck().is_none() => self.let_agent_play()?,
                Some(_) => self.ask("waiting> ")?,
                None => self.conclude()?,
            }
        }
        self.show_profile()?;
        // The file may have been deleted since the last command.
        if self.host.autosaved_to().is_some() {
            self.host.update_autosave();
        }
        self.tell_if_autosave_fails();
        if let Some(path) = self.host.autosaved_to() {
            let path = path.display().to_string();
            say(&match self.host.game().outcome() {
                Some(_) => format!("Saved. See it again with `turnwright replay {}`.", quoted(&path)),
                None => format!("Saved. Go on with `turnwright play --text --load {}`.", quoted(&path)),
            })?;
        }
        if self.host.stuck().is_some() {
            Err(crate::rules::Diagnostic::new("the match was left waiting for a mended script").into())
        } else {
            Ok(())
        }
    }

    /// Once each time that it starts to.
    fn tell_if_autosave_fails(&mut self) {
        let problem = self.host.autosave_problem();
        let was_failing = std::mem::replace(&mut self.was_autosave_failing, problem.is_some());
        if let Some(problem) = problem.filter(|_| !was_failing) {
            tell_problems(&crate::rules::Diagnostic::new(self.wording().say(&problem)).into());
        }
    }

    /// Whose eyes the screen is; none for the referee, or while only agents play.
    pub(super) fn viewer(&self) -> Option<Seat> {
        if self.referee { self.referee_seat } else { self.host.seating.screen }
    }

    pub(super) fn wording(&mut self) -> Rc<Wording> {
        self.language.wording(&self.host)
    }

    /// A reload or a new chapter brings new scripts, which are not timed until this is called.
    pub(super) fn keep_profiling(&mut self) -> Result<(), Failure> {
        let Some(profile) = &mut self.profile else { return Ok(()) };
        let pack = self.host.pack().clone();
        Ok(profile.attach(self.host.game(), &pack)?)
    }

    pub(super) fn show_profile(&self) -> Result<(), Failure> {
        self.profile.iter().try_for_each(|profile| say(&format!("\n{profile}")))
    }

    /// Shows how the match ended, and goes on to the next chapter if there is one.
    fn conclude(&mut self) -> Result<(), Failure> {
        self.show()?;
        if !self.host.next_chapter()? {
            self.quit = true;
            return Ok(());
        }
        self.shown = vec![0; self.host.players().len() + 1];
        self.redraw = true;
        say(&format!("\n{}", sheet::title(self.host.game())))
    }

    fn let_agent_play(&mut self) -> Result<(), Failure> {
        if self.let_decide() {
            self.redraw = true;
            self.show_events()
        } else {
            say("The match is unchanged, and goes on when you save a mended file.")
        }
    }

    /// Has the deciding seat's agent play, or the default AI for a person. Tells of a failure, and returns false.
    pub(super) fn let_decide(&mut self) -> bool {
        let player = self.host.due_agent().unwrap_or(Player::Human);
        self.host.change(|session| session.let_play(&player));
        self.host.stuck().inspect(|problems| tell_problems(problems)).is_none()
    }

    /// Where people share a screen and have secrets, the next one says when they are ready.
    fn hand_over(&mut self) -> Result<(), Failure> {
        let Some(seat) = self.host.handover() else { return Ok(()) };
        if std::io::stdin().is_terminal() {
            if !self.host.seating.is_unclaimed {
                self.show_events()?;
            }
            say(&format!("\n{BOLD}Hand over to {seat}, and press Enter.{BOLD:#}"))?;
            while matches!(self.next_input(), Input::FilesChanged) {}
            // Clears the screen and what has scrolled off it.
            print!("\x1b[2J\x1b[3J\x1b[H");
        }
        self.redraw |= self.host.change(Session::hand_over);
        Ok(())
    }

    fn ask(&mut self, prompt: &str) -> Result<(), Failure> {
        let mut output = anstream::stdout();
        write!(output, "{BOLD}{prompt}{BOLD:#}")?;
        output.flush()?;
        loop {
            match self.next_input() {
                Input::Line(line) => {
                    if !std::io::stdin().is_terminal() {
                        say(line.trim())?;
                    }
                    self.take_up_edits()?;
                    return self.obey(line.trim());
                }
                Input::FilesChanged => {
                    let reload = self.host.reload_if_changed();
                    if reload != Reload::Unchanged {
                        say("")?;
                        return self.report(reload);
                    }
                }
                Input::Closed => {
                    self.quit = true;
                    return say("");
                }
            }
        }
    }

    fn next_input(&mut self) -> Input {
        if !std::mem::replace(&mut self.line_wanted, true) {
            _ = self.go_on.send(());
        }
        let input = self.inputs.recv().unwrap_or(Input::Closed);
        self.line_wanted = matches!(input, Input::FilesChanged);
        input
    }

    fn take_up_edits(&mut self) -> Result<(), Failure> {
        let reload = self.host.reload_if_changed();
        self.report(reload)
    }

    /// Says how the files stand, also if that has been said before.
    pub(super) fn reload_by_hand(&mut self) -> Result<(), Failure> {
        match (self.host.reload(), self.host.reload_problems().cloned()) {
            (Reload::Unchanged, None) => say("The rules are up to date."),
            (Reload::Unchanged, Some(problems)) => self.report(Reload::Failed(problems)),
            (reload, _) => self.report(reload),
        }
    }

    pub(super) fn report(&mut self, reload: Reload) -> Result<(), Failure> {
        match reload {
            Reload::Unchanged => Ok(()),
            Reload::Applied(files) => {
                tell_problems(&self.host.warnings);

                say(&format!(
                    "{NOTICE}Reloaded{NOTICE:#} {}",
                    if files.is_empty() { "the mods".into() } else { files.join(", ") }
                ))?;
                if files.is_empty() { Ok(()) } else { self.show_what_changed() }
            }
            Reload::Failed(problems) => {
                tell_problems(&problems);
                tell("The old rules stay until the next good save.");
                Ok(())
            }
        }
    }

    /// The event may be one that the viewer did not see, so with secrets only its place is told.
    fn show_what_changed(&mut self) -> Result<(), Failure> {
        let difference = self.host.first_difference()?;
        self.unchanged_by_edit = difference.as_ref().map(|difference| difference.after);
        let Some(difference) = difference else { return Ok(()) };
        let may_see = self.host.undo_limit == crate::host::Undo::Rewind || !self.host.game().has_secrets();
        let what = if may_see {
            difference.to_string()
        } else {
            format!("Command {} comes out otherwise.", difference.after + 1)
        };
        say(&format!("{what}\nType `rewind` to go back to just before it."))
    }

    /// Refuses a line that was typed.
    pub(super) fn reject(&mut self, rejection: &Rejection) -> Result<(), Failure> {
        self.refusals += 1;
        self.refuse(rejection)
    }

    pub(super) fn refuse(&mut self, rejection: &Rejection) -> Result<(), Failure> {
        match rejection {
            Rejection::Refused(reason) => say(&format!("{REFUSAL}Refused:{REFUSAL:#} {}", self.wording().say(reason))),
            Rejection::Failed(fault) => {
                tell(&fault.render(true));
                Ok(())
            }
        }
    }

    /// Prints what has happened, and the board if that changed it.
    fn show(&mut self) -> Result<(), Failure> {
        self.show_events()?;
        if std::mem::take(&mut self.redraw) {
            let (viewer, game) = (self.viewer(), self.host.game());
            match game.view(viewer) {
                Ok(view) => say(&format!(
                    "\n{}{}",
                    board::draw(game, &view, &Default::default()),
                    sheet::overview(game, &view)
                ))?,
                Err(fault) => self.refuse(&fault.into())?,
            }
        }
        Ok(())
    }

    pub(super) fn show_events(&mut self) -> Result<(), Failure> {
        let (count, first) = (self.host.log().count(), *self.shown_to_viewer());
        *self.shown_to_viewer() = count;
        self.print_log(first)
    }

    /// Passes over the events so far.
    pub(super) fn skip_events(&mut self) {
        self.shown.fill(self.host.log().count());
    }

    /// After an undo there are fewer events than were shown.
    pub(super) fn forget_undone_events(&mut self) {
        let count = self.host.log().count();
        self.shown.iter_mut().for_each(|shown| *shown = count.min(*shown));
    }

    /// Prints the log from one event on. A walk or a deal is one line, and the ends of turns go without saying.
    pub(super) fn print_log(&mut self, first: usize) -> Result<(), Failure> {
        let wording = self.wording();
        let events: Vec<&Json> =
            self.host.log().skip(first).filter_map(|report| report.seen_by(self.viewer())).collect();
        let same_walk = |a: &&Json, b: &&Json| a["type"] == "step" && b["type"] == "step" && a["piece"] == b["piece"];
        let same_line = |a: &&Json, b: &&Json| same_walk(a, b) || a["text"] == b["text"];
        for run in events.chunk_by(same_line) {
            let event = run[run.len() - 1];
            let text = wording.log_lines(run).last().unwrap_or_default();
            match event["type"].as_str().unwrap_or_default() {
                "start" | "turn_end" | "round_end" => {}
                "round_start" | "over" | "died" => say(&format!("{BOLD}{text}{BOLD:#}"))?,
                "turn_start" => say(&format!("{DIM}{text}{DIM:#}"))?,
                kind if kind != "step" && run.len() > 1 => say(&format!("{text} (× {})", run.len()))?,
                _ => say(&text)?,
            }
        }
        Ok(())
    }

    /// Where nothing is secret, everyone has been shown the same.
    fn shown_to_viewer(&mut self) -> &mut usize {
        let viewer = self.viewer().filter(|_| self.host.game.has_secrets());
        &mut self.shown[viewer.map_or(0, |seat| usize::from(seat.0))]
    }
}

/// A refusal of one of the terminal's own words, which are English.
pub(super) fn refused(reason: impl Into<String>) -> Rejection {
    Rejection::Refused(message!("said-as-is", text = reason.into()))
}
