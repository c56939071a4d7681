//! Data files: TOML and tables, told apart by their names.

use std::sync::Arc;

use super::table::read_table;
use super::toml_data::read_toml;
use crate::files::extension;
use crate::rules::{Diagnostic, Fault, Node, Source};

/// Each value takes about a hundred times its text once it is read.
const LARGEST_DATA: usize = 4 << 20;

/// Reads a TOML or CSV file; none for a file of another kind.
pub fn read_data(source: &Arc<Source>) -> Option<Result<Node, Fault>> {
    let read = match extension(&source.name).as_str() {
        "toml" => read_toml,
        "csv" | "tsv" => read_table,
        _ => return None,
    };
    let too_large =
        || Diagnostic::new(format!("a data file has at most {} MB", LARGEST_DATA >> 20)).at(&source.span(0..0));
    Some(if source.text.len() > LARGEST_DATA { Err(too_large()) } else { read(source) })
}
