//! Commands, a file for each stage: one is listed (`listing`) or drawn (`drawing`), read (`grammar`),
//! admitted or refused (`check`), and carried out (`execute`). `forecast` tries one on a fork.

pub mod candidates;
pub mod check;
mod drawing;
pub mod execute;
pub mod forecast;
pub mod grammar;
pub mod impact;
pub mod listing;
pub mod obstacles;
pub mod options;
pub mod refusal;
pub mod types;
