//! Tests against maps and recorded games made by other people, which are no part of the project.
//!
//! ```text
//! TURNWRIGHT_CORPUS=FOLDER cargo test --test corpus -- --ignored
//! ```

mod gems;
mod luau;
mod maps;
mod perft;
mod support;
