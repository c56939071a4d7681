//! Starting a mod: its first files, and the descriptions of the API that editors read.

mod api;
mod scaffold;

pub use api::Api;
pub use scaffold::{Scaffold, Template};
