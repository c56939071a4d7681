//! The JSON board: a list of tagged positions, and the links between them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::json::Document;
use super::relief::word_at;
use super::{MapEdge, MapFile, MapFormat, MapRelief, Symbol, read_elevation};
use crate::board::{Board, Cell, MAX_GRAPH_CELLS};
use crate::rules::{Diagnostic, Fault, MAX_INTEGER, Source, Span, Value};

/// Other keys, such as a name, are the author's own. Raw values tell where each entry stands.
#[derive(Deserialize)]
struct File<'a> {
    #[serde(borrow)]
    positions: Vec<&'a RawValue>,
    #[serde(borrow, default)]
    links: Vec<&'a RawValue>,
}

pub(super) fn read_graph_map(source: &Arc<Source>) -> Result<MapFile, Fault> {
    let document = Document::new(source)?;
    let file: File = document.parse()?;
    // Links are optional, so a slip in their key would leave a board with none.
    let is_slip = |key: &str| key != "links" && matches!(key.trim().to_lowercase().as_str(), "link" | "links");
    if let Some((key, raw)) = document.parse::<BTreeMap<String, &RawValue>>()?.iter().find(|entry| is_slip(entry.0)) {
        let fault = Diagnostic::new(format!("unknown key `{key}`")).at(&document.span(raw));
        return Err(fault.help("did you mean `links`?".to_owned()));
    }
    let read = |raw: &RawValue| {
        let span = document.span(raw);
        let json = serde_json::from_str::<Json>(raw.get());
        json.map_err(|_| Diagnostic::new("this is nested too deeply, or has too large a number").at(&span))
            .map(|json| (json, span))
    };
    if !(1..=MAX_GRAPH_CELLS).contains(&file.positions.len()) {
        return Err(
            Diagnostic::new(format!("a board has from 1 to {MAX_GRAPH_CELLS} positions")).at(&source.span(0..0))
        );
    }
    let mut positions = Positions::default();
    for raw in &file.positions {
        let (json, span) = read(raw)?;
        positions.add(&json, &span).map_err(|fault| fault.at(&span))?;
    }
    let mut links = Vec::new();
    for raw in &file.links {
        let (json, span) = read(raw)?;
        links.push(positions.link(&json, &span).map_err(|fault| fault.at(&span))?);
    }
    let board = Board::graph(positions.names, &links);
    Ok(MapFile {
        tags: positions.tags,
        relief: positions.relief,
        ..MapFile::new(MapFormat::Graph, board, positions.symbols, vec![positions.cells])
    })
}

#[derive(Default)]
struct Positions {
    names: Vec<String>,
    by_name: BTreeMap<String, (Cell, Span)>,
    symbols: Vec<Symbol>,
    cells: Vec<Option<u16>>,
    tags: Vec<Value>,
    relief: MapRelief,
}

impl Positions {
    fn add(&mut self, json: &Json, span: &Span) -> Result<(), Fault> {
        let name = id(&json["id"])
            .ok_or_else(|| Diagnostic::new("a position needs an `id`: a whole number, or text with no spaces"))?;
        if let Some((_, first)) = self.by_name.insert(name.clone(), (Cell(self.names.len() as u32), span.clone())) {
            return Err(Diagnostic::new(format!("the id `{name}` is used twice")).related(&first, "first used here"));
        }
        let written =
            |key| Some(&json[key]).filter(|value| !value.is_null()).map(|value| word_at(&value.to_string(), span));
        // Anything but a number is a tag of the author's own.
        self.relief.elevations.push(written("elevation").and_then(|node| read_elevation(&node).ok()).unwrap_or(0));
        self.relief.owners.extend(written("owner").map(|owner| (Cell(self.names.len() as u32), owner)));
        self.names.push(name);
        if !matches!(json["terrain"], Json::Null | Json::String(_)) {
            return Err(Diagnostic::new("`terrain` is the id of a terrain, in quotes"));
        }
        self.cells.push(json["terrain"].as_str().map(|terrain| {
            self.symbols.push(Symbol::named(terrain, span));
            self.symbols.len() as u16 - 1
        }));
        let tags = json.as_object().into_iter().flatten().filter(|(key, _)| *key != "id");
        self.tags.push(Value::map(
            tags.map(|(key, value)| Ok((key.as_str().into(), tag(value)?))).collect::<Result<Vec<_>, Fault>>()?,
        ));
        Ok(())
    }

    fn link(&mut self, json: &Json, span: &Span) -> Result<(Cell, Cell), Fault> {
        let shape = || {
            let help =
                "a kind of edge can follow them, and then \"one_way\": `[0, 6, \"ledge\", \"one_way\"]`".to_owned();
            Diagnostic::new("a link is the ids of two positions, as in `[0, 6]`").help(help)
        };
        let end = |json: &Json| {
            let name = id(json).ok_or_else(shape)?;
            self.by_name
                .get(&name)
                .map(|entry| entry.0)
                .ok_or_else(|| Diagnostic::new(format!("there is no position `{name}`")))
        };
        match json.as_array().map(Vec::as_slice) {
            Some([a, b]) => Ok((end(a)?, end(b)?)),
            Some([a, b, Json::String(kind), rest @ ..]) if rest.is_empty() || rest == ["one_way"] => {
                let ends = [end(a)?, end(b)?];
                self.relief.edges.push(MapEdge {
                    kind: word_at(kind, span),
                    ends: vec![ends],
                    one_way: !rest.is_empty(),
                });
                Ok(ends.into())
            }
            _ => Err(shape()),
        }
    }
}

pub(super) fn id(json: &Json) -> Option<String> {
    let text = json.as_str().filter(|text| !text.is_empty() && !text.contains(char::is_whitespace));
    text.map(str::to_owned).or_else(|| json.as_i64().map(|number| number.to_string()))
}

/// Rules have no fractions, so a tag that is one is kept as its text.
fn tag(json: &Json) -> Result<Value, Fault> {
    Ok(match json {
        Json::Null => Value::Nil,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => number
            .as_i64()
            .filter(|whole| whole.unsigned_abs() <= MAX_INTEGER as u64)
            .map_or_else(|| number.to_string().into(), Value::Int),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) if items.contains(&Json::Null) => {
            return Err(Diagnostic::new("a list in a tag cannot hold null"));
        }
        Json::Array(items) => items.iter().map(tag).collect::<Result<_, _>>()?,
        Json::Object(object) => Value::map(
            object
                .iter()
                .map(|(key, value)| Ok((key.as_str().into(), tag(value)?)))
                .collect::<Result<Vec<_>, Fault>>()?,
        ),
    })
}
