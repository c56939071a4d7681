//! Battle for Wesnoth's maps: rows of `[side ]Base[^Overlay]` with commas between, inside a ring of scenery.

use std::sync::Arc;

use super::map::{Symbols, content_lines, grid_size};
use super::{MapFile, MapFormat, MapObject, Symbol, Unexplained};
use crate::board::{Board, Cell, Topology};
use crate::rules::{Content, Diagnostic, Fault, Node, Source, Span};

const OFF_THE_MAP: &str = "_off^_usr";
/// The first letter of a code tells its family, and legends rely on that. These are the codes that
/// Wesnoth's terrain table puts in another: how they end, a code of the family that they belong to
/// (none where the base decides), and how a pattern for the wrong family ends.
const EXCEPTIONS: [(&[&str], Option<&str>, Option<&str>); 5] = [
    // Bluffs and gulches, bare and wooded.
    (&["^qhh", "^qhu"], None, Some("^q*")),
    (&["^qhhf", "^qhuf"], Some("^Ft"), Some("^q*")),
    // Gates and doors that are shut.
    (&["^pr|", "^pr/", "^pr\\", "^pw|", "^pw/", "^pw\\"], Some("^Xo"), None),
    // A fence that cannot be walked over, and a volcano.
    (&["^eqf"], Some("^Qov"), Some("^e*")),
    (&["mv"], Some("Qt"), Some("m*")),
];

pub(super) fn read_wesnoth_map(source: &Arc<Source>) -> Result<MapFile, Fault> {
    let (settings, rows): (Vec<_>, Vec<_>) = content_lines(source).partition(|line| line.text().contains('='));
    settings.iter().try_for_each(check_setting)?;
    let first = rows.first().ok_or_else(|| Diagnostic::new("this map is empty").at(&source.span(0..0)))?;
    let columns = entries(first).count();
    let (width, height) = grid_size((columns as i64 - 2).max(0), (rows.len() as i64 - 2).max(0), first)
        .map_err(|fault| fault.help("the outer ring of a Wesnoth map is scenery, and does not count".to_owned()))?;
    if let Some(row) = rows.iter().find(|row| entries(row).count() != columns) {
        let message = format!("this row has {} cells, and the first has {columns}", entries(row).count());
        return Err(Diagnostic::new(message).at(row));
    }

    let mut symbols = Symbols::new();
    let (mut bases, mut overlays, mut labels) = (Vec::new(), Vec::new(), Vec::new());
    for row in &rows[1..=height as usize] {
        for (start, entry) in entries(row).skip(1).take(width as usize) {
            let span = || source.span(start..start + entry.len());
            let mut words = entry.split_whitespace();
            let code = words.next_back().unwrap_or_default();
            labels.extend(words.map(|label| (label, Cell(bases.len() as u32), span())));
            let (base, overlay) = code.split_once('^').unzip();
            let base = base.unwrap_or(code);
            let scenery = || Ok(Symbol { otherwise: Unexplained::Scenery, ..symbol(code, &span())? });
            let is_on_map = !code.eq_ignore_ascii_case(OFF_THE_MAP);
            bases.push(is_on_map.then(|| symbols.index(base, || symbol(base, &span()))).transpose()?);
            overlays.push(overlay.filter(|_| is_on_map).map(|_| symbols.index(code, scenery)).transpose()?);
        }
    }
    let board = Board::grid(Topology::HexOddQ, width, height, |cell| bases[cell.index()].is_some());
    let mut map = MapFile::new(MapFormat::Wesnoth, board, symbols.list, vec![bases, overlays]);
    for (label, cell, span) in labels {
        match label.parse() {
            Ok(seat) => map.add_start(seat, cell, &span)?,
            Err(_) => map.objects.push(MapObject {
                name: label.into(),
                class: String::new(),
                properties: Node { content: Content::Table(Vec::new()), span },
                at: Some(cell),
                cells: vec![cell],
                is_point: true,
                terrain: None,
                keys: Vec::new(),
            }),
        }
    }
    Ok(map)
}

/// Older maps start with two settings.
fn check_setting(line: &Span) -> Result<(), Fault> {
    let setting: String = line.text().split_whitespace().collect();
    if ["border_size=1", "usage=map"].iter().any(|known| known.eq_ignore_ascii_case(&setting)) {
        return Ok(());
    }
    let help = "a Wesnoth map can start with `border_size=1` and `usage=map`; masks and scenarios are not maps";
    Err(Diagnostic::new("this setting is not supported").at(line).help(help.to_owned()))
}

/// Each cell of a row, with its place in the file.
fn entries(row: &Span) -> impl Iterator<Item = (usize, &str)> {
    row.text().split(',').scan(row.bytes.start, |next, entry| {
        let start = *next + entry.len() - entry.trim_start().len();
        *next += entry.len() + 1;
        Some((start, entry.trim()))
    })
}

fn symbol(code: &str, span: &Span) -> Result<Symbol, Fault> {
    if code.split('^').count() <= 2 && code.split('^').all(|part| (2..=4).contains(&part.len())) {
        let mut symbol = Symbol::named(code, span);
        let (base, last) = code.split_at(code.find('^').unwrap_or(0));
        if let Some(&(_, family, unlike)) = EXCEPTIONS.iter().find(|entry| entry.0.contains(&&*last.to_lowercase())) {
            symbol.keys.extend(family.map(|family| format!("{base}{family}")));
            symbol.unlike = unlike;
        }
        return Ok(symbol);
    }
    Err(Diagnostic::new(format!("expected a terrain code such as `Gg` or `Gs^Fp`, found {code:?}")).at(span))
}
