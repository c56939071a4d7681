//! What may follow the rows of a text map: `elevation`, and lines that start with `edge`, `owner`, `start` or `region`.

use super::MapObject;
use super::relief::{MapEdge, MapRelief, read_elevation, word_at};
use crate::board::{Board, Cell};
use crate::rules::{Content, Diagnostic, Fault, MAX_SEATS, Node, Span, did_you_mean};

const KEYWORDS: [&str; 5] = ["elevation", "edge", "owner", "start", "region"];

/// The cells that a map marks for its scripts.
#[derive(Default)]
pub(super) struct Places {
    pub starts: Vec<(u8, Cell, Span)>,
    pub regions: Vec<MapObject>,
}

/// Whether a line starts with one of the words that can follow the rows.
pub(super) fn is_relief(line: &Span) -> bool {
    let first = line.text().split_whitespace().next().unwrap_or_default().trim_end_matches(':');
    KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(first))
}

/// A cell may be typed as `3, 4`.
pub(super) fn words_of(line: &Span) -> Vec<String> {
    let text = line.text().split(',').map(str::trim).collect::<Vec<_>>().join(",").replace('>', " > ");
    text.split_whitespace().map(Into::into).collect()
}

pub(super) fn read_relief(board: &Board, mut lines: impl Iterator<Item = Span>) -> Result<(MapRelief, Places), Fault> {
    let (mut relief, mut places) = (MapRelief::default(), Places::default());
    while let Some(line) = lines.next() {
        let words = words_of(&line);
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let fault = |message: &str| Diagnostic::new(message).at(&line);
        let cell = |word: &str| board.parse(word).map_err(|why| fault(&why));
        let edge = |kind, from, to, one_way| {
            Ok::<_, Fault>(MapEdge { kind: word_at(kind, &line), ends: vec![[cell(from)?, cell(to)?]], one_way })
        };
        match (&*words[0].trim_end_matches(':').to_lowercase(), &words[1..]) {
            ("elevation", []) if relief.elevations.is_empty() => {
                relief.elevations = read_elevations(board, &line, &mut lines)?;
            }
            ("elevation", _) => return Err(fault("`elevation` stands once, on a line of its own, above its rows")),
            ("edge", &[kind, from, to]) => relief.edges.push(edge(kind, from, to, false)?),
            ("edge", &[kind, from, ">", to]) => relief.edges.push(edge(kind, from, to, true)?),
            ("edge", _) => {
                return Err(fault("write an edge as `edge wall 3,4 4,4`, or for one way `edge ledge 3,4 > 4,4`"));
            }
            ("owner", [seat, cells @ ..]) if !cells.is_empty() => {
                for word in cells {
                    relief.owners.push((cell(word)?, word_at(seat, &line)));
                }
            }
            ("owner", _) => return Err(fault("write a seat and its cells, as in `owner 1 3,4 5,6`")),
            ("start", &[seat, at]) => {
                places.starts.push((word_at(seat, &line).within(1, MAX_SEATS)?, cell(at)?, line.clone()));
            }
            ("start", _) => return Err(fault("write a seat and one cell, as in `start 1 3,4`")),
            ("region", [name, cells @ ..]) if !cells.is_empty() => {
                let cells = cells.iter().map(|word| cell(word)).collect::<Result<_, _>>()?;
                places.regions.push(region(name, cells, &line));
            }
            ("region", _) => return Err(fault("write a name and its cells, as in `region ford 3,4 5,6`")),
            (other, _) => {
                return Err(fault(&format!("a map has no line `{other}`")).help(did_you_mean(other, KEYWORDS)));
            }
        }
    }
    Ok((relief, places))
}

fn region(name: &str, cells: Vec<Cell>, line: &Span) -> MapObject {
    let properties = Node { content: Content::Table(Vec::new()), span: line.clone() };
    let (class, is_point, terrain, keys) = Default::default();
    MapObject { name: name.into(), class, properties, at: cells.first().copied(), cells, is_point, terrain, keys }
}

/// A row has a number for each cell with spaces between, or else a digit for each.
fn read_elevations(board: &Board, heading: &Span, lines: &mut impl Iterator<Item = Span>) -> Result<Vec<i16>, Fault> {
    let (width, height, mut elevations) = (board.width() as usize, board.height(), Vec::new());
    for count in 0..height {
        let too_few =
            || Diagnostic::new(format!("the map has {height} rows, and its elevation has {count}")).at(heading);
        let row = lines.next().filter(|row| !is_relief(row)).ok_or_else(too_few)?;
        let mut words: Vec<_> = row.text().split_whitespace().collect();
        if words.len() == 1 && width > 1 {
            words = words[0].split_inclusive(|_| true).collect();
        }
        if words.len() != width {
            let message = format!("this row has {} elevations, and the map has {width} columns", words.len());
            return Err(Diagnostic::new(message).at(&row));
        }
        for word in words {
            elevations.push(if matches!(word, "-" | ".") { 0 } else { read_elevation(&word_at(word, &row))? });
        }
    }
    Ok(elevations)
}
