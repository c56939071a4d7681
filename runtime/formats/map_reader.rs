//! Which format a map's file has, and so which reader gets it.

use std::sync::Arc;

use super::graph_map::read_graph_map;
use super::map::{MapFile, MapFiles, MapFormat, content_lines};
use super::moving_ai::read_moving_ai_map;
use super::text_map::read_text_map;
use super::wesnoth::read_wesnoth_map;
use super::{json, tiled};
use crate::board::Topology;
use crate::files::extension;
use crate::rules::{Diagnostic, Fault, Source, Span};

const LDTK: (&str, &str) =
    ("an LDtk project", "in LDtk's project settings turn on the export for Tiled, and give a .tmx file that it writes");
/// Files that are taken for maps and are none: their extensions, what they are, and what to give instead.
const OTHER_FILES: [(&[&str], (&str, &str)); 6] = [
    (&["ldtk", "ldtkl"], LDTK),
    (&["tiled-project", "tiled-session", "world"], ("a Tiled project or world", "give one of its maps")),
    (&["tscn", "tres"], ("a Godot file", "draw the map in Tiled, or write it as text")),
    (&["cfg"], ("a Wesnoth scenario", "give the .map file that it names")),
    (&["lua", "js"], ("a script", "if Tiled exported it, give the .tmx or .tmj file instead")),
    (&["xlsx", "xls", "ods"], ("a spreadsheet", "write the map as text, with one letter for each cell")),
];

/// Reads the map that is the file `id` of `files`. A grid that names no topology has `topology`.
///
/// # Errors
/// The first thing that is wrong with it.
pub fn read_map(source: &Arc<Source>, id: &str, files: &dyn MapFiles, topology: Topology) -> Result<MapFile, Fault> {
    if source.text.trim().is_empty() {
        return Err(Diagnostic::new("this map is empty").at(&source.span(0..0)));
    }
    match map_format(source)? {
        MapFormat::Text => read_text_map(source, topology),
        MapFormat::Graph => read_graph_map(source),
        MapFormat::Tiled => tiled::read_tiled_map(source, id, files, topology),
        MapFormat::Wesnoth => read_wesnoth_map(source),
        MapFormat::MovingAi => read_moving_ai_map(source),
    }
}

/// Refuses a file whose name shows that it is another program's, and no map.
pub fn check_map_name(path: &str) -> Result<(), Fault> {
    let extension = extension(path);
    let other = OTHER_FILES.iter().find(|other| other.0.contains(&&*extension));
    other.map_or(Ok(()), |other| Err(not_a_map(path, other.1)))
}

/// The paths that a map, or a file that it uses, refers to, as written. A broken file refers to none.
pub fn map_references(source: &Arc<Source>) -> Vec<String> {
    if is_tiled(source) { tiled::references(source) } else { Vec::new() }
}

/// Whether a file is one of Tiled's.
pub fn is_tiled(source: &Arc<Source>) -> bool {
    map_format(source) == Ok(MapFormat::Tiled)
}

/// Several formats share `.json` and `.map`, so there the contents decide.
pub fn map_format(source: &Arc<Source>) -> Result<MapFormat, Fault> {
    let first = content_lines(source).next();
    let first = first.as_ref().map_or("", Span::text);
    Ok(match extension(&source.name).as_str() {
        "tmx" | "tmj" | "tsx" | "tsj" | "tx" | "tj" | "xml" | "tiled-project" => MapFormat::Tiled,
        "json" => {
            let keys = json::keys(source);
            let has_any = |wanted: &[&str]| wanted.iter().any(|key| keys.contains(*key));
            if has_any(&["positions"]) {
                MapFormat::Graph
            } else if has_any(&["__header__", "jsonVersion", "layerInstances"]) {
                return Err(not_a_map(&source.name, LDTK));
            } else if has_any(&["ogmoVersion"]) {
                return Err(not_a_map(&source.name, ("an Ogmo level", "draw the map in Tiled, or write it as text")));
            } else if has_any(&["layers", "tilewidth", "object"]) {
                MapFormat::Tiled
            } else {
                MapFormat::Graph
            }
        }
        _ if first.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("type")) => {
            MapFormat::MovingAi
        }
        "map" if first.contains([',', '=']) => MapFormat::Wesnoth,
        _ => MapFormat::Text,
    })
}

fn not_a_map(name: &str, (what, remedy): (&str, &str)) -> Fault {
    Diagnostic::new(format!("{name} is {what}, which cannot be read as a map")).help(remedy.to_owned())
}
