//! Changing a JSON board's tags and links, and leaving its comments and layout alone.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

use super::graph_map::id;
use super::json::Document;
use super::splice::Splices;
use crate::rules::{Diagnostic, Fault, Source};

/// A link as a file has it: the ids of its ends, and perhaps a kind of edge and `one_way`.
pub type Link = Vec<String>;

/// The text with other tags, each the index of a position, a key and its value or null; and with exactly these links.
pub fn write_graph_map(source: &Arc<Source>, tags: &[(usize, &str, Json)], links: &[Link]) -> Result<String, Fault> {
    let mut text = source.clone();
    // One tag at a time, since taking one away moves the commas of the next.
    for (position, key, value) in tags {
        text = Source::new(&*source.name, source.owner.clone(), set_tag(&text, *position, key, value)?);
    }
    set_links(&text, links)
}

fn set_tag(source: &Arc<Source>, position: usize, key: &str, value: &Json) -> Result<String, Fault> {
    let document = Document::new(source)?;
    let file: BTreeMap<String, &RawValue> = document.parse()?;
    let positions: Vec<&RawValue> = part(source, file.get("positions").copied())?;
    let tags: BTreeMap<String, &RawValue> = part(source, positions.get(position).copied())?;
    let places = || tags.values().map(|raw| document.span(raw).bytes);
    let mut splices = Splices::new(&source.text);
    match tags.get(key).map(|raw| document.span(raw).bytes) {
        Some(place) if value.is_null() => {
            match places().map(|other| other.end).filter(|&end| end < place.start).max() {
                Some(previous) => splices.replace(previous..place.end, ""),
                None => {
                    let name = document.find('"', document.span(positions[position]).bytes.start);
                    splices.replace(name..document.find('"', place.end), "");
                }
            }
        }
        Some(place) => splices.replace(place, value.to_string()),
        None if value.is_null() => {}
        None => splices.insert(places().map(|place| place.end).max().unwrap_or(0), format!(", \"{key}\": {value}")),
    }
    Ok(splices.finish())
}

fn set_links(source: &Arc<Source>, links: &[Link]) -> Result<String, Fault> {
    let document = Document::new(source)?;
    let file: BTreeMap<String, &RawValue> = document.parse()?;
    let positions: Vec<Json> = part(source, file.get("positions").copied())?;
    let spelt = |link: &Link| {
        let ids = || positions.iter().map(|position| &position["id"]);
        let end = |name: &String| ids().find(|own| id(own).as_ref() == Some(name)).cloned().unwrap_or_default();
        let words = link.iter().take(2).map(end).chain(link.iter().skip(2).map(|word| json!(word)));
        format!("[{}]", words.map(|word| word.to_string()).collect::<Vec<_>>().join(", "))
    };
    let mut splices = Splices::new(&source.text);
    let Some(&list) = file.get("links") else {
        let lines: Vec<_> = links.iter().map(|link| format!("\n    {}", spelt(link))).collect();
        let end = file.values().map(|raw| document.span(raw).bytes.end).max().filter(|_| !links.is_empty());
        end.into_iter().for_each(|end| splices.insert(end, format!(",\n  \"links\": [{}\n  ]", lines.join(","))));
        return Ok(splices.finish());
    };

    let written = |raw: &RawValue| {
        let words: Vec<Json> = part(source, Some(raw))?;
        Ok::<_, Fault>((identity(&words.iter().filter_map(id).collect()), document.span(raw).bytes))
    };
    let old = part::<Vec<&RawValue>>(source, Some(list))?.into_iter().map(written).collect::<Result<Vec<_>, _>>()?;
    let wanted: BTreeMap<_, _> = links.iter().map(|link| (identity(link), link)).collect();
    let last = old.iter().rposition(|link| wanted.contains_key(&link.0));
    for (index, (link, place)) in old.iter().enumerate() {
        let comma = (index + 1 < old.len()).then(|| document.find(',', place.end));
        if !wanted.contains_key(link) {
            splices.remove(place.start..comma.map_or(place.end, |comma| comma + 1));
        } else if let Some(comma) = comma.filter(|_| Some(index) == last) {
            splices.replace(comma..comma + 1, "");
        }
    }
    let added = wanted.iter().filter(|link| old.iter().all(|known| known.0 != *link.0));
    let (at, lead) = (document.span(list).bytes.start + 1, lead_of(&source.text, old.last().map(|link| &link.1)));
    for (index, (_, link)) in added.enumerate() {
        let comma = if last.is_some() || index > 0 { "," } else { "" };
        splices.insert(last.map_or(at, |last| old[last].1.end), format!("{comma}{lead}{}", spelt(link)));
    }
    Ok(splices.finish())
}

/// What comes before a link: a new line if the last one has a line of its own.
fn lead_of<'a>(text: &'a str, last: Option<&Range<usize>>) -> &'a str {
    let before = &text[..last.map_or(0, |place| place.start)];
    before.rfind('\n').map(|start| &before[start..]).filter(|lead| lead.trim().is_empty()).unwrap_or(" ")
}

/// The same for all ways of writing a link: from either end, and its kind with or without its mod.
fn identity(link: &Link) -> Link {
    let mut link = link.clone();
    if let Some(kind) = link.get_mut(2) {
        *kind = kind.rsplit(':').next().unwrap_or_default().to_lowercase();
    }
    if (2..4).contains(&link.len()) {
        link[..2].sort();
    }
    link
}

fn part<'a, T: serde::Deserialize<'a>>(source: &Arc<Source>, raw: Option<&'a RawValue>) -> Result<T, Fault> {
    let parsed = raw.and_then(|raw| serde_json::from_str(raw.get()).ok());
    parsed.ok_or_else(|| Diagnostic::new("this is not a board of positions and links").at(&source.span(0..0)))
}
