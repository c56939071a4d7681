//! Spreadsheets saved as CSV: a row for each definition, and a column for each key.

use std::sync::Arc;

use crate::rules::{Content, Diagnostic, Fault, MAX_INTEGER, Node, Source, Span};

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
const DEEPEST_HEADING: usize = 8;

/// Reads a table into the same nodes as a TOML file with a `[section]` for each row.
///
/// The header is the first row with a cell `id`, and its delimiter is the file's; rows above it are
/// titles. Headings are read in lower case, with `_` for spaces, and `cost.red` nests. An empty cell
/// says nothing.
///
/// # Errors
/// If there is no header, or a row is not as the header says.
pub fn read_table(source: &Arc<Source>) -> Result<Node, Fault> {
    let is_header = |row: &Row| row.cells.iter().any(|cell| cell.eq_ignore_ascii_case("id"));
    let readings = DELIMITERS.map(|delimiter| rows(source, delimiter).skip_while(|row| !is_header(row)));
    let found = readings
        .into_iter()
        .filter_map(|mut rows| Some((rows.next()?, rows)))
        .min_by_key(|(header, _)| header.span.bytes.start);
    let missing = || Diagnostic::new("this table has no header row with a column `id`").at(&source.line(1));
    let (header, rows) = found.ok_or_else(missing)?;
    let headings: Vec<_> =
        header.cells.iter().map(|cell| cell.split_whitespace().collect::<Vec<_>>().join("_").to_lowercase()).collect();
    let mut seen = std::collections::BTreeSet::new();
    if let Some(twice) = headings.iter().find(|heading| !heading.is_empty() && !seen.insert(*heading)) {
        return Err(Diagnostic::new(format!("the column `{twice}` is there twice")).at(&header.span));
    }
    let mut entries = Vec::new();
    let mut ids = std::collections::BTreeMap::new();
    for row in rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty())) {
        let (id, node) = read_row(&headings, &row)?;
        if let Some(first) = ids.insert(id.clone(), row.span.clone()) {
            return Err(Diagnostic::new(format!("the id `{id}` is used twice"))
                .at(&row.span)
                .related(&first, "first used here"));
        }
        entries.push((id, node));
    }
    Ok(Node { content: Content::Table(entries), span: header.span })
}

struct Row {
    cells: Vec<String>,
    span: Span,
    delimiter: u8,
}

fn rows(source: &Arc<Source>, delimiter: u8) -> impl Iterator<Item = Row> + '_ {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(source.text.as_bytes());
    // The text is UTF-8 and rows may be ragged, so reading cannot fail.
    reader.into_records().flatten().map(move |record| {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let rest = source.text[start..].trim_start_matches('\n');
        let start = source.text.len() - rest.len();
        let span = source.span(start..start + rest.find('\n').unwrap_or(rest.len()));
        Row { cells: record.iter().map(|cell| cell.trim().to_owned()).collect(), span, delimiter }
    })
}

impl Row {
    /// The place of each cell on the row's first line.
    fn places(&self) -> impl Iterator<Item = Span> + '_ {
        let mut quoted = false;
        let mut start = self.span.bytes.start;
        let cells = self.span.text().as_bytes().split(move |&byte| {
            quoted ^= byte == b'"';
            byte == self.delimiter && !quoted
        });
        let places = cells.map(move |cell| {
            start += cell.len() + 1;
            self.span.source.span(start - cell.len() - 1..start - 1)
        });
        places.chain(std::iter::repeat(self.span.clone()))
    }
}

fn read_row(headings: &[String], row: &Row) -> Result<(String, Node), Fault> {
    let (mut id, mut node) = (None, Node { content: Content::Table(Vec::new()), span: row.span.clone() });
    for (column, (cell, span)) in
        row.cells.iter().zip(row.places()).enumerate().filter(|(_, (cell, _))| !cell.is_empty())
    {
        match headings.get(column).map_or("", String::as_str) {
            "" => return Err(Diagnostic::new(format!("column {} has no heading", column + 1)).at(&span)),
            "id" => id = Some(cell.clone()),
            heading => {
                let leaf = Node { content: content(cell), span };
                insert(&mut node, &heading.splitn(DEEPEST_HEADING, '.').collect::<Vec<_>>(), leaf)?;
            }
        }
    }
    Ok((id.ok_or_else(|| Diagnostic::new("this row has no id").at(&row.span))?, node))
}

fn content(cell: &str) -> Content {
    let number = cell.parse::<i64>().ok().filter(|number| number.unsigned_abs() <= MAX_INTEGER as u64);
    number
        .map(Content::Int)
        .or_else(|| cell.to_lowercase().parse().ok().map(Content::Bool))
        .unwrap_or_else(|| Content::Text(cell.into()))
}

fn insert(table: &mut Node, path: &[&str], leaf: Node) -> Result<(), Fault> {
    let clash = || leaf.fault("this column and another give the same key");
    let (Content::Table(entries), [key, rest @ ..]) = (&mut table.content, path) else { return Err(clash()) };
    match entries.iter_mut().find(|entry| entry.0 == *key) {
        Some(entry) => insert(&mut entry.1, rest, leaf),
        None if rest.is_empty() => {
            entries.push(((*key).into(), leaf));
            Ok(())
        }
        None => {
            entries.push(((*key).into(), Node { content: Content::Table(Vec::new()), span: leaf.span.clone() }));
            insert(table, path, leaf)
        }
    }
}
