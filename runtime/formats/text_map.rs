//! The text map: a line `ROWS COLUMNS`, then one letter a cell.

use std::sync::Arc;

use super::map::{Symbols, content_lines, grid_size};
use super::text_relief::{Places, is_relief, read_relief};
use super::{MapFile, MapFormat, Symbol};
use crate::board::{Board, MAX_SIDE, Topology};
use crate::rules::{Diagnostic, Fault, Source, Span, did_you_mean};

/// Stands for a cell that is not part of the board.
const ABSENT: char = '-';

/// Reads a text map. Case, spaces, blank lines and lines that start with `#` make no difference.
///
/// # Errors
/// If the first line is not a size, or the rows do not have that size.
pub fn read_text_map(source: &Arc<Source>, topology: Topology) -> Result<MapFile, Fault> {
    let Parts { header, width, height, topology, rows, rest } = split(source, topology)?;
    check_orientation(&header, &rows, width, height)
        .map_err(|fault| fault.help(format!("rows come first: write `{width} {height}`")))?;
    let map = read_letters(&header, &rows, width, height, topology)?;
    let (relief, Places { starts, regions }) = read_relief(&map.board, rest.into_iter())?;
    let mut map = MapFile { relief, objects: regions, ..map };
    starts.iter().try_for_each(|(seat, cell, line)| map.add_start(*seat, *cell, line))?;
    Ok(map)
}

/// The lines of a text map, without its comments.
pub(super) struct Parts {
    pub header: Span,
    pub width: u32,
    pub height: u32,
    pub topology: Topology,
    pub rows: Vec<Span>,
    /// Those after the rows.
    pub rest: Vec<Span>,
}

pub(super) fn split(source: &Arc<Source>, topology: Topology) -> Result<Parts, Fault> {
    let mut lines = content_lines(source);
    let header = lines.next().ok_or_else(|| Diagnostic::new("this map is empty").at(&source.span(0..0)))?;
    let (width, height, topology) = read_header(&header, topology)?;
    // A row can spell `edge`, so only a line of another length, or one past the last row, is taken for that word.
    let (mut lines, mut rows) = (lines.peekable(), Vec::new());
    let is_row =
        |line: &Span, count| !is_relief(line) || (count < height as usize && letters(line).count() == width as usize);
    while let Some(row) = lines.next_if(|line| rows.len() <= MAX_SIDE as usize && is_row(line, rows.len())) {
        rows.push(row);
    }
    let rest = if rows.len() == height as usize { lines.collect() } else { Vec::new() };
    Ok(Parts { header, width, height, topology, rows, rest })
}

fn read_header(header: &Span, default: Topology) -> Result<(u32, u32, Topology), Fault> {
    let fault = |message: String| Diagnostic::new(message).at(header);
    let words: Vec<_> = header.text().split_whitespace().collect();
    let number = |index: usize| words.get(index).and_then(|word| word.parse().ok());
    let (Some(height), Some(width), true) = (number(0), number(1), words.len() <= 3) else {
        return Err(fault("a map starts with its numbers of rows and columns, as in `8 10`".into()));
    };
    let (width, height) = grid_size(width, height, header)?;
    let topology = words.get(2).map_or(Ok(default), |word| {
        let unknown = || {
            fault(format!("there is no topology `{word}`")).help(did_you_mean(word, Topology::GRIDS.map(|grid| grid.0)))
        };
        Topology::GRIDS.iter().find(|grid| grid.0.eq_ignore_ascii_case(word)).map(|grid| grid.1).ok_or_else(unknown)
    })?;
    Ok((width, height, topology))
}

/// Refuses rows that would fit if `width` and `height` changed places.
pub(super) fn check_orientation(size: &Span, rows: &[Span], width: u32, height: u32) -> Result<(), Fault> {
    if height != width && rows.len() == width as usize && rows.iter().all(|row| letters(row).count() == height as usize)
    {
        let message = format!("the size says {height} rows of {width}, but the map has {width} rows of {height}");
        return Err(Diagnostic::new(format!("rows and columns are swapped: {message}")).at(size));
    }
    Ok(())
}

/// Reads rows of letters. `size` is where their number and length are given.
pub(super) fn read_letters(
    size: &Span,
    rows: &[Span],
    width: u32,
    height: u32,
    topology: Topology,
) -> Result<MapFile, Fault> {
    check_size(size, rows, width as usize, height as usize)?;
    let mut symbols = Symbols::new();
    let mut cells = Vec::with_capacity((width * height) as usize);
    for row in rows {
        for (at, written) in letters(row) {
            let letter = written.to_uppercase().next().unwrap_or(written);
            let symbol = || Ok(Symbol::named(&letter.to_string(), &row.source.span(at..at + 1)));
            cells.push(if letter == ABSENT { None } else { Some(symbols.index(letter, symbol)?) });
        }
    }
    let board = Board::grid(topology, width, height, |cell| cells[cell.index()].is_some());
    Ok(MapFile::new(MapFormat::Text, board, symbols.list, vec![cells]))
}

/// Each letter of a row, with its place in the file.
pub(super) fn letters(row: &Span) -> impl Iterator<Item = (usize, char)> + '_ {
    let letters = row.text().char_indices().filter(|(_, letter)| !letter.is_whitespace());
    letters.map(|(offset, letter)| (row.bytes.start + offset, letter))
}

fn check_size(size: &Span, rows: &[Span], width: usize, height: usize) -> Result<(), Fault> {
    let fault = |message: String, row| Err(Diagnostic::new(message).at(row).related(size, "its size is given here"));
    let mut lengths = rows.iter().take(height).map(|row| (row, letters(row).count()));
    if let Some((row, length)) = lengths.find(|&(_, length)| length != width) {
        return fault(format!("this row has {length} cells, and the map has {width} columns"), row);
    }
    match rows.get(height) {
        Some(extra) => fault(format!("the map has more than its {height} rows"), extra),
        None if rows.len() < height => {
            Err(Diagnostic::new(format!("the size says {height} rows, but the map has {}", rows.len())).at(size))
        }
        None => Ok(()),
    }
}
