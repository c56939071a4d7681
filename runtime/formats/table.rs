//! Spreadsheets saved as CSV: a row for each definition, and a column for each key.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use crate::rules::{Content, Diagnostic, Fault, Node, Source, Span};

const DELIMITERS: [u8; 3] = *b",;\t";
/// Starts a heading or an id whose column or row is the author's own.
const COMMENT: char = '#';
/// The remedy for a row that is no definition.
pub const SECTION_ROW: &str = "if this row is a title or a remark, start it with `#`";
const DEEPEST_HEADING: usize = 8;
const MOST_COLUMNS: usize = 1024;
/// Counts the cells that hold something.
const MOST_CELLS: usize = 1_000_000;
/// Keys that most tables have one of. As ids, they show that a table lies on its side.
const COMMON_KEYS: [&str; 6] = ["name", "description", "max_hp", "cost", "glyph", "noise"];

/// Reads a table into the same nodes as a TOML file with a `[section]` for each row.
///
/// The header is the first row with a cell `id`, and its delimiter is the file's; rows above it are
/// titles. Headings are read in lower case, with `_` for spaces, and `cost.red` nests. An empty cell
/// says nothing. An error at any of the nodes names its row and column.
///
/// # Errors
/// If there is no header, or a row is not as the header says.
pub fn read_table(source: &Arc<Source>) -> Result<Node, Fault> {
    let Sheet { header, rows, .. } = split(source)?;
    let headings: BTreeMap<_, _> = header.cells.iter().map(|cell| (cell.column, heading(&cell.text))).collect();
    let label = |row: &Row, cell: &Entry| {
        let heading = headings.get(&cell.column).map_or(String::new(), |heading| format!(" ({heading})"));
        (cell.bytes.clone(), format!("row {}, column {}{heading}", row.number, column_name(cell.column)))
    };
    let all_rows = || std::iter::once(&header).chain(&rows);
    let cells = all_rows().flat_map(|row| row.cells.iter().map(|cell| label(row, cell)));
    let source = source.labelled(all_rows().map(|row| (row.bytes.clone(), format!("row {}", row.number))).chain(cells));

    let mut seen = BTreeSet::new();
    if let Some(twice) = header.cells.iter().find(|cell| !seen.insert(&headings[&cell.column])) {
        let message = format!("the column `{}` is there twice", headings[&twice.column]);
        return Err(Diagnostic::new(message).at(&source.span(twice.bytes.clone())));
    }
    let span = source.span(header.bytes.clone());
    check_orientation(&headings, &rows, &span)?;
    let (mut entries, mut ids) = (Vec::new(), BTreeMap::new());
    for row in rows.iter().filter(|row| !row.repeats(&header) && !is_remark(&headings, row)) {
        let (id, place, node) = read_row(&headings, row, &source)?;
        if let Some(first) = ids.insert(id, place.clone()) {
            let message = format!("the id `{id}` is used twice");
            return Err(Diagnostic::new(message).at(&place).related(&first, "first used here"));
        }
        entries.push((id.to_owned(), node));
    }
    Ok(Node { content: Content::Table(entries), span })
}

pub(super) struct Sheet {
    pub header: Row,
    /// Those under it that hold something.
    pub rows: Vec<Row>,
    pub delimiter: u8,
}

pub(super) struct Row {
    /// As a spreadsheet counts: blank rows too, and a cell of several lines once.
    number: usize,
    pub bytes: Range<usize>,
    /// Those that hold something.
    pub cells: Vec<Entry>,
}

pub(super) struct Entry {
    pub column: usize,
    pub text: String,
    bytes: Range<usize>,
}

impl Row {
    /// A long sheet may repeat its header.
    pub fn repeats(&self, header: &Self) -> bool {
        self.cells.iter().map(Entry::key).eq(header.cells.iter().map(Entry::key))
    }
}

impl Entry {
    fn key(&self) -> (usize, &str) {
        (self.column, &self.text)
    }
}

pub(super) fn split(source: &Arc<Source>) -> Result<Sheet, Fault> {
    let is_header = |row: &Row| row.cells.iter().any(|cell| cell.text.eq_ignore_ascii_case("id"));
    let readings = DELIMITERS.into_iter().filter_map(|delimiter| {
        let mut rows = rows(&source.text, delimiter);
        Some((rows.find(is_header)?, rows, delimiter))
    });
    let best = readings.min_by_key(|(header, ..)| (header.bytes.start, std::cmp::Reverse(header.cells.len())));
    let (header, rows, delimiter) = best.ok_or_else(|| {
        let help = "put commas, semicolons or tabs between the headings, and call the column of ids `id`".to_owned();
        Diagnostic::new("this table has no header row with a column `id`").at(&source.line(1)).help(help)
    })?;
    let mut count = 0;
    let mut check = |row: Row| {
        let fault = |message: String| Err(Diagnostic::new(message).at(&source.span(row.bytes.start..row.bytes.start)));
        let is_unclosed = |cell: &Entry| {
            let written = &source.text[cell.bytes.clone()];
            written.starts_with('"') && (written.matches('"').count() % 2 == 1 || !written.ends_with('"'))
        };
        count += row.cells.len();
        if count > MOST_CELLS || row.cells.last().is_some_and(|cell| cell.column >= MOST_COLUMNS) {
            fault(format!("a table has at most {MOST_COLUMNS} columns and {MOST_CELLS} cells"))
        } else if let Some(cell) = row.cells.iter().find(|cell| is_unclosed(cell)) {
            let place = format!("row {}, column {}", row.number, column_name(cell.column));
            fault(format!("the quote that opens {place} is not closed at the end of that cell"))
        } else {
            Ok(row)
        }
    };
    let header = check(header)?;
    Ok(Sheet {
        header,
        rows: rows.filter(|row| !row.cells.is_empty()).map(check).collect::<Result<_, _>>()?,
        delimiter,
    })
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> + '_ {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let (mut record, mut number) = (csv::StringRecord::new(), 0);
    std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        // The text is UTF-8 and rows may be ragged, so reading cannot fail.
        reader.read_record(&mut record).ok().filter(|&found| found)?;
        let written = &text[start..reader.position().byte() as usize];
        let blank_lines = written.len() - written.trim_start_matches('\n').len();
        let (start, written) = (start + blank_lines, written.trim_matches('\n'));
        number += blank_lines + 1;
        let cells = record
            .iter()
            .map(str::trim)
            .zip(places(written, start, delimiter).chain(std::iter::repeat(0..0)))
            .enumerate();
        let cells = cells.filter(|(_, (text, _))| !text.is_empty()).take(MOST_COLUMNS + 1);
        let cells = cells.map(|(column, (text, bytes))| Entry { column, text: text.into(), bytes }).collect();
        Some(Row { number, bytes: start..start + written.len(), cells })
    })
}

/// The place of each cell of a row that is written from the byte `start`.
pub(super) fn places(written: &str, mut start: usize, delimiter: u8) -> impl Iterator<Item = Range<usize>> + '_ {
    // Quotes count only in a cell that starts with one.
    let (mut is_first, mut has_quotes, mut is_quoted) = (true, false, false);
    let cells = written.split(move |letter| {
        has_quotes = if is_first { letter == '"' } else { has_quotes };
        is_quoted ^= has_quotes && letter == '"';
        is_first = letter == char::from(delimiter) && !is_quoted;
        is_first
    });
    cells.map(move |cell| {
        let place = start..start + cell.trim_end().len();
        start += cell.len() + 1;
        place
    })
}

/// `Max HP` as `max_hp`.
pub(super) fn heading(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join("_").to_lowercase()
}

/// A, B, … Z, AA, as a spreadsheet has it.
fn column_name(column: usize) -> String {
    let letter = char::from(b'A' + (column % 26) as u8);
    if column < 26 { letter.into() } else { format!("{}{letter}", column_name(column / 26 - 1)) }
}

fn is_id(headings: &BTreeMap<usize, String>, cell: &Entry) -> bool {
    headings.get(&cell.column).is_some_and(|heading| heading == "id")
}

/// A row is a remark if its id starts with `#`, or if its first cell does and is no value such as `#1` or `#ff0000`.
fn is_remark(headings: &BTreeMap<usize, String>, row: &Row) -> bool {
    let (first, id) = (&row.cells[0], row.cells.iter().find(|cell| is_id(headings, cell)));
    let Some(id) = id else { return first.text.starts_with(COMMENT) };
    let is_first_key = headings
        .first_key_value()
        .is_some_and(|(&column, heading)| column == first.column && !heading.starts_with(COMMENT));
    id.text.starts_with(COMMENT) || (is_first_key && first.text.trim_start_matches(COMMENT).starts_with(' '))
}

fn check_orientation(headings: &BTreeMap<usize, String>, rows: &[Row], header: &Span) -> Result<(), Fault> {
    let is_common = |word: &String| COMMON_KEYS.contains(&word.as_str());
    let ids = rows.iter().flat_map(|row| &row.cells).filter(|cell| is_id(headings, cell));
    let keys: Vec<_> = ids.map(|cell| heading(&cell.text)).filter(is_common).collect();
    // A plain list of settings, with one column of values, can have such ids too.
    if keys.is_empty() || headings.values().any(|heading| is_common(heading) || heading == "value") {
        return Ok(());
    }
    let message = format!("rows and columns seem to be swapped: `{}` is in the column of ids", keys[0]);
    Err(Diagnostic::new(message).at(header).help("give each definition a row, and each key a column".to_owned()))
}

/// A row's id, the place of that, and its table.
fn read_row<'a>(
    headings: &BTreeMap<usize, String>,
    row: &'a Row,
    source: &Arc<Source>,
) -> Result<(&'a str, Span, Node), Fault> {
    let (mut id, mut node) = (None, Node { content: Content::Table(Vec::new()), span: source.span(row.bytes.clone()) });
    for cell in &row.cells {
        let span = source.span(cell.bytes.clone());
        match headings.get(&cell.column).map(String::as_str) {
            None => {
                let help =
                    "give it one; or, if this is the rest of the cell before, put that cell in quotes".to_owned();
                return Err(Diagnostic::new("this column has no heading").at(&span).help(help));
            }
            Some("id") => id = Some((cell.text.as_str(), span)),
            Some(heading) if heading.starts_with(COMMENT) => {}
            Some(heading) => {
                let is_prose = matches!(heading, "name" | "description");
                let content = if is_prose { Content::Text(cell.text.as_str().into()) } else { content(&cell.text) };
                let leaf = Node { content, span };
                insert(&mut node, &heading.splitn(DEEPEST_HEADING, '.').collect::<Vec<_>>(), leaf)?;
            }
        }
    }
    let (id, place) = id.ok_or_else(|| node.fault("this row has no id").help(SECTION_ROW.to_owned()))?;
    Ok((id, place, node))
}

/// A column that is formatted with decimals shows 12 as `12.00` or `12,0`. Three zeros could be thousands.
/// Chinese and Japanese keyboards type wide digits.
fn content(text: &str) -> Content {
    let whole = text.rsplit_once(['.', ',']).filter(|(_, fraction)| matches!(*fraction, "0" | "00"));
    let plain = |letter| match letter {
        '−' | '－' => '-',
        '０'..='９' => char::from(b'0' + (letter as u32 - '０' as u32) as u8),
        _ => letter,
    };
    match Content::of_word(&whole.map_or(text, |parts| parts.0).chars().map(plain).collect::<String>()) {
        number @ Content::Int(_) => number,
        _ => Content::of_word(text),
    }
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
