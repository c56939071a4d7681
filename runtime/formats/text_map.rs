//! The text map: a line `ROWS COLUMNS`, then one letter a cell.

use std::sync::Arc;

use super::MapFile;
use crate::board::{Board, MAX_SIDE, Topology};
use crate::rules::{Diagnostic, Fault, Source, Span, did_you_mean};

/// Stands for a cell that is not part of the board.
const ABSENT: char = '-';
const MOST_LETTERS: usize = 256;

/// Reads a text map. Case, spaces, blank lines and lines that start with `#` make no difference.
///
/// # Errors
/// If the first line is not a size, or the rows do not have that size.
pub fn read_text_map(source: &Arc<Source>, topology: Topology) -> Result<MapFile, Fault> {
    let lines = (1..=source.text.lines().count()).map(|number| source.line(number));
    let mut lines = lines.filter(|line| !line.bytes.is_empty() && !line.text().starts_with('#'));
    let header = lines.next().ok_or_else(|| Diagnostic::new("this map is empty").at(&source.span(0..0)))?;
    let (height, width, topology) = read_header(&header, topology)?;
    let rows: Vec<_> = lines.take(MAX_SIDE as usize + 1).collect();
    check_size(&header, &rows, height as usize, width as usize)?;

    let (mut marks, mut letters) = (Vec::new(), Vec::new());
    let mut cells = Vec::with_capacity((width * height) as usize);
    for row in &rows {
        for (offset, written) in row.text().char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
            let letter = written.to_uppercase().next().unwrap_or(written);
            if letter != ABSENT && !letters.contains(&letter) {
                let span = source.span(row.bytes.start + offset..row.bytes.start + offset + 1);
                if letters.len() == MOST_LETTERS {
                    return Err(
                        Diagnostic::new(format!("a map has at most {MOST_LETTERS} different letters")).at(&span)
                    );
                }
                letters.push(letter);
                marks.push((letter.to_string(), span));
            }
            cells.push(letters.iter().position(|&known| known == letter).map(|index| index as u16));
        }
    }
    let board = Board::grid(topology, width, height, |cell| cells[cell.index()].is_some());
    Ok(MapFile { board, marks, cells, tags: Vec::new() })
}

fn read_header(header: &Span, default: Topology) -> Result<(u32, u32, Topology), Fault> {
    let fault = |message: String| Diagnostic::new(message).at(header);
    let words: Vec<_> = header.text().split_whitespace().collect();
    let number = |index: usize| words.get(index).and_then(|word| word.parse::<u64>().ok());
    let (Some(height), Some(width), true) = (number(0), number(1), words.len() <= 3) else {
        return Err(fault("a map starts with its numbers of rows and columns, as in `8 10`".into()));
    };
    if [height, width].iter().any(|side| !(1..=u64::from(MAX_SIDE)).contains(side)) {
        return Err(fault(format!("a map has from 1 to {MAX_SIDE} rows and columns")));
    }
    let topology = words.get(2).map_or(Ok(default), |word| {
        let unknown = || {
            fault(format!("there is no topology `{word}`")).help(did_you_mean(word, Topology::GRIDS.map(|grid| grid.0)))
        };
        Topology::GRIDS.iter().find(|grid| grid.0.eq_ignore_ascii_case(word)).map(|grid| grid.1).ok_or_else(unknown)
    })?;
    Ok((height as u32, width as u32, topology))
}

fn check_size(header: &Span, rows: &[Span], height: usize, width: usize) -> Result<(), Fault> {
    let lengths: Vec<_> =
        rows.iter().map(|row| row.text().chars().filter(|letter| !letter.is_whitespace()).count()).collect();
    if height != width && rows.len() == width && lengths.iter().all(|&length| length == height) {
        let message = format!("the size says {height} rows of {width}, but the map has {width} rows of {height}");
        return Err(Diagnostic::new(message).at(header).help(format!("rows come first: write `{width} {height}`")));
    }
    if let Some(row) = lengths.iter().take(height).position(|&length| length != width) {
        let message = format!("this row has {} cells, and the map has {width} columns", lengths[row]);
        return Err(Diagnostic::new(message).at(&rows[row]).related(header, "its size is given here"));
    }
    match rows.get(height) {
        Some(extra) => Err(Diagnostic::new(format!("the map has more than its {height} rows"))
            .at(extra)
            .related(header, "its size is given here")),
        None if rows.len() < height => {
            Err(Diagnostic::new(format!("the size says {height} rows, but the map has {}", rows.len())).at(header))
        }
        None => Ok(()),
    }
}
