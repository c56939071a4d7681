//! Slips in a table that show only beside its other rows.

use std::collections::BTreeMap;

use crate::formats::SECTION_ROW;
use crate::rules::{Content, Fault, NearNumber, Node, not_a_number};

/// So many other rows must agree before one that differs looks like a slip.
const FEWEST_OTHERS: usize = 3;

/// Text in a column of numbers. `is_unchecked` tells the keys whose type nothing else checks.
///
/// What is nearly a number is an error. A word may be meant, and Lua can count with `1.5`, so those are warnings.
pub(super) fn text_among_numbers<'a>(
    rows: impl Iterator<Item = &'a Node>,
    is_unchecked: impl Fn(&str) -> bool,
) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (key, cells) in columns(rows).into_iter().filter(|column| is_unchecked(&column.0)) {
        let numbers = cells.iter().filter(|cell| cell.integer().is_ok()).count();
        let texts: Vec<_> = cells.iter().filter_map(|cell| Some((cell, cell.text().ok()?))).collect();
        let words = texts.iter().filter(|(_, text)| NearNumber::of(text).is_none()).count();
        // A spreadsheet gives a whole column one format, so there may be no plain number left to compare with.
        let formatted =
            |text| matches!(NearNumber::of(text), Some(NearNumber::Grouped | NearNumber::Unit | NearNumber::Exponent));
        if let Some((cell, text)) = texts.iter().find(|(_, text)| formatted(text)).filter(|_| numbers + words == 0) {
            faults.push(
                not_a_number(&format!("`{key}` looks like a column of numbers"), text).at(&cell.span).into_warning(),
            );
        }
        for &(cell, text) in texts.iter().filter(|_| numbers > words) {
            let fault = || not_a_number(&format!("`{key}` is a number in other rows"), text).at(&cell.span);
            match NearNumber::of(text) {
                Some(NearNumber::Fraction) if !text.contains(',') => faults.push(fault().into_warning()),
                Some(_) => faults.push(fault()),
                None if words == 1 => faults.push(fault().into_warning()),
                None => {}
            }
        }
    }
    faults
}

/// Warnings of each key that all rows but one have. A row is its id, what its file says of it, and
/// all that it has in the end. `may_lack` tells the keys whose absence is nothing unusual.
pub(super) fn lone_gaps(rows: &[(&str, &Node, &Node)], may_lack: impl Fn(&str) -> bool) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (key, cells) in columns(rows.iter().map(|row| row.1)) {
        if cells.len() < FEWEST_OTHERS || cells.len() + 1 != rows.len() || may_lack(&key) {
            continue;
        }
        let lacks = |row: &Node| key.split('.').try_fold(row, |node, part| node.get(part)).is_none();
        if let Some((id, row, _)) = rows.iter().find(|(_, written, whole)| lacks(written) && lacks(whole)) {
            let warning = row.warning(format!("`{id}` has no `{key}`, and all the others in its file have"));
            faults.push(warning.help("if that is meant, write its default there".to_owned()));
        }
    }
    faults
}

/// A warning if the last row of a table is a spreadsheet's sum of the others.
pub(super) fn total_row(rows: &[(String, Node)]) -> Option<Fault> {
    let (id, row) = rows.last()?;
    let is_total = ["total", "totals", "grand total", "sum", "合计", "总计", "合計"].contains(&&*id.to_lowercase());
    is_total.then(|| row.warning(format!("`{id}` is read as a row like any other")).help(SECTION_ROW.to_owned()))
}

/// The values under each key, with a dot before each key within it.
fn columns<'a>(rows: impl Iterator<Item = &'a Node>) -> BTreeMap<String, Vec<&'a Node>> {
    let mut columns = BTreeMap::<_, Vec<_>>::new();
    for row in rows.filter(|row| matches!(row.content, Content::Table(_))) {
        row.leaves().into_iter().for_each(|(path, leaf)| columns.entry(path.join(".")).or_default().push(leaf));
    }
    columns
}
