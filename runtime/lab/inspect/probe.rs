//! Looking into a match. All of it runs on a copy in a second VM, which the match never sees.

use std::cell::OnceCell;
use std::rc::Rc;

use super::past::Past;
use crate::engine::{Match, Scripts, Snapshot};
use crate::mods::{Loaded, Origins, Pack};
use crate::rules::{Diagnostic, Fault, Problems, Ruleset};

/// A second loading of the mods of a match, which answers why things came out as they did.
///
/// Keep one for as long as it [fits](Probe::fits). To explain a line of the log, find the position of
/// its command in [`Session::commands`](crate::session::Session::commands), and its own position among
/// the events of that command that the viewer saw. Those positions count secret commands too, so the
/// first is not for a seat to know.
///
/// | Question | Method |
/// |---|---|
/// | Which hooks did a command run, and with what locals? | [`Probe::why_played`], or [`Probe::why_tried`] before it is given |
/// | Where do a piece's numbers come from? | [`Probe::why_stats`] |
/// | Why did the AI do that? | [`Probe::why_decided`], or [`DecisionWhy::of`](crate::lab::DecisionWhy::of) before it has |
///
/// A viewer is a seat, which gets only what it may know, or `None` for the host, who gets all.
///
/// ```
/// use turnwright::host::{Host, Player, Start};
/// use turnwright::lab::{Past, Probe};
/// use turnwright::mods::Selection;
///
/// let mut host = Host::start(Selection::of("connect_four"), Start::default(), Player::Human)?;
/// host.play("drop 3")?;
/// let probe = Probe::new(host.pack())?;
/// let why = probe.why_played(&Past::of(&mut host, 0)?, None)?;
/// let spawned = why.events.iter().position(|event| event["type"] == "spawned").unwrap();
/// let hook = why.causes(spawned).last().unwrap();
/// assert_eq!(hook.name, "command connect_four:drop apply");
/// assert_eq!(hook.arguments[1].text, "3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Probe {
    pack: Pack,
    pub(super) loaded: Loaded,
    /// A third loading, whose locals can be read. It is slower, and made when it is first needed.
    observable: OnceCell<Loaded>,
}

impl Probe {
    /// Loads the mods.
    ///
    /// # Errors
    /// As for [`Pack::load`].
    pub fn new(pack: &Pack) -> Result<Self, Problems> {
        Ok(Self { pack: pack.clone(), loaded: pack.load()?, observable: OnceCell::new() })
    }

    /// Whether a match is played under these rules.
    pub fn fits(&self, game: &Match) -> bool {
        self.loaded.rules.hash == game.rules().hash
    }

    /// Where each key of each definition was written.
    pub(crate) fn origins(&self) -> &Origins {
        &self.loaded.origins
    }

    /// The globals that a line of Lua has, apart from the game and its pieces.
    ///
    /// # Errors
    /// If Lua runs out of memory.
    pub fn global_names(&self) -> Result<Vec<String>, Fault> {
        self.loaded.scripts.global_names()
    }

    /// Runs a line of Lua, and all that it sets off, as a hook of the last mod. Returns what it gives
    /// as text, and the match that it leaves.
    ///
    /// # Errors
    /// If it does not compile, or fails.
    pub fn evaluate(&self, game: &Match, line: &str) -> Result<(String, Match), Fault> {
        let Loaded { rules, scripts, .. } = &self.loaded;
        let (mut copy, mut text) = (copy_of(game, rules, scripts.clone())?, String::new());
        let owner = rules.mods.last().map_or("", |info| &info.id);
        copy.transact(|copy| scripts.evaluate(copy, owner, line).map(|answer| text = answer))?;
        Ok((text, copy))
    }

    /// A match of another thread, under these rules.
    pub(crate) fn restore(&self, state: &Snapshot) -> Result<Match, Problems> {
        Match::restore(self.loaded.rules.clone(), self.loaded.scripts.clone(), state)
    }

    /// The match before a past command, under these rules.
    pub(crate) fn match_before(&self, past: &Past) -> Result<Match, Fault> {
        past.before.restore(&self.loaded.rules, &(self.loaded.scripts.clone() as Rc<dyn Scripts>))
    }

    pub(super) fn observable(&self) -> Result<&Loaded, Fault> {
        if let Some(loaded) = self.observable.get() {
            return Ok(loaded);
        }
        let failed = |problems: Problems| Diagnostic::new("the mods do not load again").help(problems.to_string());
        self.pack.load_observable(None, None).map(|loaded| self.observable.get_or_init(|| loaded)).map_err(failed)
    }
}

pub(super) fn copy_of(game: &Match, rules: &Rc<Ruleset>, scripts: Rc<dyn Scripts>) -> Result<Match, Fault> {
    Match::restore(rules.clone(), scripts, &game.snapshot())
        .map_err(|problems| Diagnostic::new("the match cannot be copied").help(problems.to_string()))
}
