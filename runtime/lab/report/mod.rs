//! Showing a study's results: in the terminal, as a page, and as a spreadsheet.

mod charts;
mod findings;
mod page;
mod spreadsheet;
mod tables;

pub use spreadsheet::Spreadsheet;
