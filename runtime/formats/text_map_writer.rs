//! Writing a text map. Given the file as it was, only the letters and lines that differ are touched.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::splice::{Splices, with_lines};
use super::text_map::{Parts, letters, split};
use super::text_relief::{is_relief, read_relief, words_of};
use crate::board::{Board, Topology};
use crate::rules::{Fault, Source, Span};

/// All that a text map says.
pub struct TextMap {
    pub topology: Topology,
    pub width: usize,
    /// Row by row, with `-` where there is no cell.
    pub letters: Vec<char>,
    /// One for each letter.
    pub elevations: Vec<i16>,
    /// What follows the rows: the first two words of a line, such as `owner 2`, with one of its cells or, for an
    /// edge, with all the rest of it.
    pub notes: Vec<(String, String)>,
}

/// The text of a map, in the place of `old` if that is given.
pub fn write_text_map(map: &TextMap, old: Option<&Arc<Source>>) -> Result<String, Fault> {
    let size = format!("{} {}", map.letters.len() / map.width, map.width);
    let rows: Vec<String> = map.letters.chunks(map.width).map(String::from_iter).collect();
    let is_level = map.elevations.iter().all(|&elevation| elevation == 0);
    let heights = format!("\nelevation\n{}\n", elevation_rows(map, false).join("\n"));
    let Some(source) = old else {
        let text = format!("{size} {}\n{}\n", map.topology.name(), rows.join("\n"));
        return Ok(text + if is_level { "" } else { &heights } + &note_lines(map.notes.iter(), "\n"));
    };

    let old = split(source, map.topology)?;
    let mut splices = Splices::new(&source.text);
    let is_same_size = (old.width as usize, old.rows.len()) == (map.width, rows.len());
    if is_same_size {
        repaint(&mut splices, &old.rows, &map.letters);
    } else {
        let topology = old.header.text().split_whitespace().nth(2).map_or(String::new(), |word| format!(" {word}"));
        splices.replace(old.header.bytes.clone(), size + &topology);
        replace_rows(&mut splices, &old.rows, &rows);
    }

    let is_heading = |line: &Span| is_relief(line) && words_of(line).len() == 1;
    let heading = old.rest.iter().position(is_heading);
    if let Some(heading) = heading {
        let lines = &old.rest[heading + 1..(heading + 1 + old.rows.len()).min(old.rest.len())];
        regrade(&mut splices, &old, lines, map, is_same_size)?;
    }
    let kept = keep_notes(&mut splices, old.rest.iter().filter(|line| is_relief(line) && !is_heading(line)), map);
    let added = map.notes.iter().filter(|note| !kept.contains(&identity(&note.0, &note.1)));
    let heights = if heading.is_none() && !is_level { &heights } else { "" };
    let gap = if old.rest.is_empty() || !heights.is_empty() { "\n" } else { "" };
    Ok(with_lines(&splices.finish(), &(heights.to_owned() + &note_lines(added, gap))))
}

/// A file in small letters stays so.
fn repaint(splices: &mut Splices, rows: &[Span], new: &[char]) {
    let is_small = rows.iter().all(|row| !row.text().contains(char::is_uppercase));
    for ((at, old), &new) in rows.iter().flat_map(letters).zip(new) {
        if !old.to_uppercase().eq(new.to_uppercase()) {
            let new = if is_small { new.to_lowercase().to_string() } else { new.to_string() };
            splices.replace(at..at + old.len_utf8(), new);
        }
    }
}

/// Row for row, so that the comments between them stay.
fn replace_rows(splices: &mut Splices, old: &[Span], new: &[String]) {
    for (index, row) in old.iter().enumerate() {
        match new.get(index..).filter(|rest| !rest.is_empty()) {
            Some(rest) if index + 1 == old.len() => splices.replace(row.bytes.clone(), rest.join("\n")),
            Some(rest) => splices.replace(row.bytes.clone(), &rest[0]),
            None => splices.remove(row.bytes.clone()),
        }
    }
}

fn regrade(splices: &mut Splices, old: &Parts, lines: &[Span], map: &TextMap, is_same_size: bool) -> Result<(), Fault> {
    let mut rows = elevation_rows(map, lines.iter().any(|line| line.text().contains(' ')));
    if is_same_size {
        let board = Board::grid(old.topology, old.width, old.height, |_| true);
        let before = read_relief(&board, old.rest.iter().cloned())?.0.elevations;
        for (index, (row, line)) in rows.iter_mut().zip(lines).enumerate() {
            let mut cells = index * map.width..(index + 1) * map.width;
            if cells.all(|cell| map.letters[cell] == '-' || before[cell] == map.elevations[cell]) {
                *row = line.text().into();
            }
        }
    }
    replace_rows(splices, lines, &rows);
    Ok(())
}

fn elevation_rows(map: &TextMap, has_spaces: bool) -> Vec<String> {
    let widest = map.elevations.iter().map(|elevation| elevation.to_string().len()).max().unwrap_or(1);
    let row = |row: &[i16]| {
        let words: Vec<_> = row.iter().map(|elevation| format!("{elevation:<widest$}")).collect();
        words.join(if has_spaces || widest > 1 { " " } else { "" }).trim_end().to_owned()
    };
    map.elevations.chunks(map.width).map(row).collect()
}

/// Takes from each line what no longer holds, and returns what stays.
fn keep_notes<'a>(splices: &mut Splices, lines: impl Iterator<Item = &'a Span>, map: &TextMap) -> BTreeSet<String> {
    let wanted: BTreeSet<_> = map.notes.iter().map(|(head, item)| identity(head, item)).collect();
    let mut kept = BTreeSet::new();
    for line in lines {
        let words = words_of(line);
        let (head, rest) = words.split_at(words.len().min(2));
        let head = head.join(" ");
        let items = if is_edge(&head) { vec![rest.join(" ")] } else { rest.to_vec() };
        let staying: Vec<_> = items.iter().filter(|item| wanted.contains(&identity(&head, item))).cloned().collect();
        kept.extend(staying.iter().map(|item| identity(&head, item)));
        match staying.len() {
            0 => splices.remove(line.bytes.clone()),
            count if count < items.len() => {
                splices.replace(line.bytes.clone(), format!("{head} {}", staying.join(" ")))
            }
            _ => {}
        }
    }
    kept
}

fn is_edge(head: &str) -> bool {
    head.to_lowercase().starts_with("edge")
}

/// The same for all ways of writing a note: in any case, an edge from either end, and its kind with or without its mod.
fn identity(head: &str, item: &str) -> String {
    let (keyword, subject) = head.split_once(' ').unwrap_or((head, ""));
    let mut words: Vec<_> = item.split(' ').collect();
    if !words.contains(&">") {
        words.sort_unstable();
    }
    let subject =
        if is_edge(head) { subject.rsplit(':').next().unwrap_or(subject).to_lowercase() } else { subject.into() };
    format!("{} {subject} {}", keyword.trim_end_matches(':').to_lowercase(), words.join(" "))
}

/// `gap` comes before the lines, if there are any.
fn note_lines<'a>(notes: impl Iterator<Item = &'a (String, String)>, gap: &str) -> String {
    const MOST_CELLS: usize = 16;
    let notes: Vec<_> = notes.collect();
    let lines = notes.chunk_by(|a, b| a.0 == b.0 && !is_edge(&a.0)).flat_map(|alike| alike.chunks(MOST_CELLS));
    let line = |notes: &[&(String, String)]| {
        format!("{} {}\n", notes[0].0, notes.iter().map(|note| &*note.1).collect::<Vec<_>>().join(" "))
    };
    if notes.is_empty() { String::new() } else { gap.to_owned() + &lines.map(line).collect::<String>() }
}
