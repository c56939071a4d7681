//! The grid maps of the Moving AI pathfinding benchmarks.

use std::sync::Arc;

use super::map::{content_lines, grid_size};
use super::text_map::{check_orientation, read_letters};
use super::{MapFile, MapFormat};
use crate::board::{Diagonals, MAX_SIDE, Topology};
use crate::rules::{Diagnostic, Fault, Source, Span};

/// A diagonal is √2 steps long, which 99/70 is to five figures, and needs both cells beside it free.
const OCTILE: Diagonals = Diagonals { straight: 70, diagonal: 99, cut_corners: false };

pub(super) fn read_moving_ai_map(source: &Arc<Source>) -> Result<MapFile, Fault> {
    let mut lines = content_lines(source);
    let header: Vec<_> = lines.by_ref().take(4).collect();
    let find = |key: &str| {
        let missing = || {
            let help = "a Moving AI map starts with the lines `type octile`, `height H`, `width W` and `map`";
            Diagnostic::new(format!("the line `{key}` is missing")).at(&source.line(1)).help(help.to_owned())
        };
        header.iter().find(|line| word(line, 0).eq_ignore_ascii_case(key)).ok_or_else(missing)
    };
    let (kind, rows, columns, _) = (find("type")?, find("height")?, find("width")?, find("map")?);
    if !word(kind, 1).eq_ignore_ascii_case("octile") {
        let message = format!("Moving AI maps of the type `{}` are not supported, only `octile`", word(kind, 1));
        return Err(Diagnostic::new(message).at(kind));
    }
    let number = |line: &Span| word(line, 1).parse().map_err(|_| Diagnostic::new("expected a whole number").at(line));
    let (width, height) = grid_size(number(columns)?, number(rows)?, rows)?;
    let size = source.span(rows.bytes.start.min(columns.bytes.start)..rows.bytes.end.max(columns.bytes.end));
    let rows: Vec<_> = lines.take(MAX_SIDE as usize + 1).collect();
    check_orientation(&size, &rows, width, height)
        .map_err(|fault| fault.help("swap `height` and `width`".to_owned()))?;
    let map = read_letters(&size, &rows, width, height, Topology::Square8)?;
    Ok(MapFile { format: MapFormat::MovingAi, diagonals: Some(OCTILE), ..map })
}

fn word(line: &Span, index: usize) -> &str {
    line.text().split_whitespace().nth(index).unwrap_or_default()
}
