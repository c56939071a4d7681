//! `--language`, for the terminal and `engine`.

use std::rc::Rc;

use super::Failure;
use crate::mods::Pack;
use crate::present::Wording;
use crate::session::Session;

/// The language that was asked for, or else English as the history has it.
#[derive(Default)]
pub struct Language {
    tag: Option<String>,
    wording: Rc<Wording>,
    /// The files that the wording was read from.
    pack: Option<Pack>,
}

impl Language {
    /// Fails unless the runtime or a mod of the match has that language.
    pub fn chosen(session: &Session, wanted: Option<&str>) -> Result<Self, Failure> {
        let Some(wanted) = wanted else { return Ok(Self::default()) };
        let known = Wording::languages(session.pack().mods().iter());
        match Wording::closest(&known, wanted) {
            Some(tag) => Ok(Self { tag: Some(tag.clone()), ..Self::default() }),
            None => Err(Failure::Usage(format!("there is no language `{wanted}`; there are {}", known.join(", ")))),
        }
    }

    pub fn is_chosen(&self) -> bool {
        self.tag.is_some()
    }

    /// The translations are parsed again only when the mods' files are others.
    pub fn wording(&mut self, session: &Session) -> Rc<Wording> {
        let pack = session.pack();
        if let Some(tag) = &self.tag {
            if self.pack.as_ref() != Some(pack) {
                let wording = Wording::new(std::slice::from_ref(tag), pack.mods().iter());
                self.wording = wording.for_rules(session.game.rules()).into();
            }
            // A pack compares with itself at once, and with an equal one file by file.
            self.pack = Some(pack.clone());
        }
        self.wording.clone()
    }
}
