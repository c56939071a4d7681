//! Starting a mod: its first files, and the descriptions of the API that editors read.

mod api;
mod folder;
mod scaffold;

pub use api::Api;
pub use folder::mod_id;
pub use scaffold::{Scaffold, Template};
