//! Changing one value of a TOML file, and leaving its comments and layout alone.

use std::sync::Arc;

use toml_edit::{Array, ArrayOfTables, Decor, Document, DocumentMut, InlineTable, Item, RawString, Table, TableLike};

use super::splice::{Splices, with_lines};
use crate::rules::{Diagnostic, Fault, Source, Value};

/// A table in a list.
pub struct ListedTable {
    /// Its position in the list as it is written now, if it is there. It then keeps its other keys and its comments.
    pub kept: Option<usize>,
    /// Nil takes a key away.
    pub keys: Vec<(&'static str, Value)>,
}

/// The text with a value under some keys, or without them if the value is nil.
pub fn set_in_toml(source: &Arc<Source>, path: &[&str], value: &Value) -> Result<String, Fault> {
    let document = Document::parse(source.text.as_str()).map_err(|error| unreadable(source, &error))?;
    let (key, outer) = path.split_last().ok_or_else(|| Diagnostic::new("there is no key to set"))?;
    let parent = outer.iter().try_fold(document.as_item(), |item, key| item.get(key));
    let written = parent.and_then(|parent| parent.as_table_like()?.get_key_value(key));
    let place = written.and_then(|(_, item)| item.as_value()?.span());
    let mut splices = Splices::new(&source.text);
    // The library would regroup dotted keys, and drop the comments above a key along with it.
    match (place, to_toml(value)) {
        (Some(place), Some(value)) => splices.replace(place, value.to_string()),
        (Some(place), None) if parent.is_some_and(Item::is_table) => {
            let before = &source.text[..place.start];
            let line = before[before.rfind('\n').map_or(0, |end| end + 1)..].trim_start();
            splices.remove(place.start - line.len()..place.end);
        }
        (None, None) if written.is_none() => {}
        (_, value) => return edit(source, outer, |table| set(table, key, value)),
    }
    Ok(splices.finish())
}

/// The text with a list of tables under some keys, one to a line.
pub fn set_list_in_toml(source: &Arc<Source>, path: &[&str], tables: &[ListedTable]) -> Result<String, Fault> {
    let (key, outer) = path.split_last().ok_or_else(|| Diagnostic::new("there is no key to set"))?;
    edit(source, outer, |parent| match parent.get_mut(key) {
        Some(Item::ArrayOfTables(old)) if !tables.is_empty() => *old = sections(old, tables),
        Some(Item::Value(toml_edit::Value::Array(old))) => fill_list(old, tables),
        _ => {
            let mut list = Array::new();
            fill_list(&mut list, tables);
            parent.insert(key, toml_edit::value(list));
        }
    })
}

fn sections(old: &ArrayOfTables, tables: &[ListedTable]) -> ArrayOfTables {
    let section = |listed: &ListedTable| {
        let mut table = listed.kept.and_then(|index| old.get(index)).cloned().unwrap_or_default();
        listed.keys.iter().for_each(|(key, value)| set(&mut table, key, to_toml(value)));
        table
    };
    tables.iter().map(section).collect()
}

fn fill_list(list: &mut Array, tables: &[ListedTable]) {
    let old: Vec<_> = list.iter().cloned().collect();
    // The comment at the end of an item's line comes after its comma, so the library files it under the next item.
    let mut gaps: Vec<_> = old.iter().map(|item| text_of(item.decor().prefix()).to_owned()).collect();
    let last_suffix = old.last().filter(|_| !list.trailing_comma()).map(|last| text_of(last.decor().suffix()));
    gaps.push(last_suffix.unwrap_or_default().to_owned() + text_of(Some(list.trailing())));
    let halves = |index: usize| gaps[index].split_at(gaps[index].find('\n').unwrap_or(0));
    let is_one_line = !gaps.iter().any(|gap| gap.contains('\n'));
    let indent = halves(0).1.rsplit_once('\n').filter(|_| !old.is_empty()).map_or("    ", |parts| parts.1);

    let mut line_end = halves(0).0;
    list.clear();
    for listed in tables {
        let kept = listed.kept.and_then(|index| Some((index, old.get(index)?.as_inline_table()?)));
        let mut table = kept.map(|kept| kept.1.clone()).unwrap_or_default();
        let count = table.len();
        listed.keys.iter().for_each(|(key, value)| set(&mut table, key, to_toml(value)));
        if table.len() != count {
            InlineTable::fmt(&mut table);
        }
        let lead = kept.map(|kept| halves(kept.0).1).filter(|_| !is_one_line);
        let lead = lead.filter(|lead| line_end.is_empty() || lead.starts_with('\n'));
        *table.decor_mut() = Decor::new(line_end.to_owned() + lead.unwrap_or(&format!("\n{indent}")), "");
        list.push_formatted(table.into());
        line_end = kept.map_or("", |kept| halves(kept.0 + 1).0);
    }
    let closing = Some(halves(old.len()).1).filter(|closing| closing.starts_with('\n'));
    list.set_trailing(line_end.to_owned() + closing.unwrap_or("\n"));
    list.set_trailing_comma(true);
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// Lets `change` work on the table under some keys, which is made if it is not there.
fn edit(source: &Arc<Source>, path: &[&str], change: impl FnOnce(&mut dyn TableLike)) -> Result<String, Fault> {
    let mut document: DocumentMut = source.text.parse().map_err(|error| unreadable(source, &error))?;
    // A new section goes after everything, also after a comment that ends the file.
    let is_new = path.first().is_some_and(|section| !document.contains_key(section));
    if is_new {
        document = DocumentMut::new();
    }
    let mut item = document.as_item_mut();
    for (depth, key) in path.iter().enumerate() {
        let mut blank = Table::new();
        blank.set_dotted(depth > 0);
        let blank = if item.is_inline_table() { toml_edit::value(InlineTable::new()) } else { Item::Table(blank) };
        item = item.as_table_like_mut().ok_or_else(|| no_table(source, path))?.entry(key).or_insert(blank);
    }
    change(item.as_table_like_mut().ok_or_else(|| no_table(source, path))?);
    item.as_inline_table_mut().into_iter().for_each(InlineTable::fmt);
    let gap = if source.text.trim().is_empty() || source.text.ends_with("\n\n") { "" } else { "\n" };
    Ok(if is_new { with_lines(&source.text, &format!("{gap}{document}")) } else { document.to_string() })
}

/// A value that stays the same keeps its spelling, and one that changes keeps the comment beside it.
fn set(table: &mut dyn TableLike, key: &str, value: Option<toml_edit::Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(new)) if old.is_str() && old.as_str() == new.as_str() => {}
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => drop(table.insert(key, Item::Value(new))),
        (_, None) => drop(table.remove(key)),
    }
}

fn to_toml(value: &Value) -> Option<toml_edit::Value> {
    let entry = |(key, value): &(Value, Value)| Some((key.as_text()?.to_owned(), to_toml(value)?));
    Some(match value {
        Value::Int(number) => (*number).into(),
        Value::Bool(flag) => (*flag).into(),
        Value::Text(text) => (&**text).into(),
        Value::List(items) => items.iter().filter_map(to_toml).collect::<Array>().into(),
        Value::Map(entries) => entries.iter().filter_map(entry).collect::<InlineTable>().into(),
        Value::Nil | Value::Piece(_) | Value::Cell(_) => return None,
    })
}

fn unreadable(source: &Arc<Source>, error: &toml_edit::TomlError) -> Fault {
    Diagnostic::new(error.message()).at(&source.span(error.span().unwrap_or(0..0)))
}

fn no_table(source: &Arc<Source>, path: &[&str]) -> Fault {
    Diagnostic::new(format!("`{}` is no table, so no key can be put in it", path.join("."))).at(&source.span(0..0))
}
