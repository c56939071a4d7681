//! Choices in the middle of a hook: `game:choose` and its kin.
//!
//! No Lua waits. A question that has no answer yet ends the whole command where it stands (`asking`), and
//! leaves a [`Pause`](super::state::Pause). Once it is answered (`answering`), all that the command wrote is
//! taken back, and it is run again with its dice and the answers so far (`rerun`). So what is saved is the
//! match before the command, the command and the answers (`saved`), and an agent is given a run that
//! its seat cannot tell from the real one (`guessing`).

pub mod answering;
pub mod asking;
pub mod guessing;
pub mod rerun;
pub mod saved;
