//! Whether what happens to a match is real, and what its hooks may do.

use crate::rules::Seats;

#[derive(Clone, Copy, Default)]
pub struct Mode {
    pub reality: Reality,
    /// Whether the running hook only answers a question, and so can neither write nor roll.
    pub is_looking: bool,
    /// Whether hooks share a budget that has been started for them. If not, each gets its own.
    pub has_budget: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Reality {
    #[default]
    Real,
    /// It will all be taken back.
    Trial,
    /// A trial that is played as if it were the whole match, so nothing in it is concealed. The
    /// victories of these seats are not believed.
    Imagined(Seats),
}

impl Mode {
    #[inline]
    pub fn is_real(self) -> bool {
        self.reality == Reality::Real
    }

    #[inline]
    pub fn is_imagined(self) -> bool {
        matches!(self.reality, Reality::Imagined(_))
    }

    /// The seats whose victories do not end the match.
    #[inline]
    pub fn doubted(self) -> Seats {
        if let Reality::Imagined(seats) = self.reality { seats } else { Seats::NONE }
    }

    /// The mode of a trial that starts now.
    #[inline]
    pub fn for_trial(self) -> Self {
        let reality = if self.is_real() { Reality::Trial } else { self.reality };
        Self { reality, is_looking: false, has_budget: true }
    }
}
