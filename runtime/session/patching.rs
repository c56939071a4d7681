//! Bringing the JSON of a snapshot up to date, and noting each step as a JSON Patch.

use json_patch::jsonptr::PointerBuf;
use json_patch::{AddOperation, Patch, PatchOperation, RemoveOperation, ReplaceOperation};
use serde_json::Value as Json;

use crate::engine::touched::Entry;
use crate::rules::{Difference, differences};

/// Writes entries into a state, and returns the patch that does the same. An entry with no keys is the whole state.
pub fn update(state: &mut Json, entries: Vec<Entry>) -> Patch {
    let mut steps = Vec::new();
    for (keys, new) in entries {
        let mut path = PointerBuf::from_tokens(keys.iter().map(|key| key.as_str()));
        match (path.resolve_mut(state), new) {
            (Ok(old), Some(new)) => {
                note_differences(&mut path, old, &new, &mut steps);
                *old = new;
            }
            (Ok(_), None) => {
                path.delete(state);
                steps.push(PatchOperation::Remove(RemoveOperation { path }));
            }
            (Err(_), Some(value)) => {
                path.assign(state, value.clone()).expect("an entry lies in an object");
                steps.push(PatchOperation::Add(AddOperation { path, value }));
            }
            (Err(_), None) => {}
        }
    }
    steps.shrink_to_fit();
    Patch(steps)
}

/// The library's own `diff` compares arrays by position, so one item added at the front would change them all.
fn note_differences(path: &mut PointerBuf, old: &Json, new: &Json, steps: &mut Vec<PatchOperation>) {
    let mut note = |key: &str, old: Option<&Json>, new: Option<&Json>| {
        path.push_back(key);
        match (old, new) {
            (Some(old), Some(new)) => note_differences(path, old, new, steps),
            (None, Some(new)) => {
                steps.push(PatchOperation::Add(AddOperation { path: path.clone(), value: new.clone() }))
            }
            (_, None) => steps.push(PatchOperation::Remove(RemoveOperation { path: path.clone() })),
        }
        path.pop_back();
    };
    match (old, new) {
        (Json::Object(before), Json::Object(after)) => {
            let changed = after.iter().filter(|(key, new)| before.get(*key) != Some(new));
            changed.for_each(|(key, new)| note(key, before.get(key), Some(new)));
            before.keys().filter(|&key| !after.contains_key(key)).for_each(|key| note(key, None, None));
            return;
        }
        (Json::Array(before), Json::Array(after)) => {
            let differences = differences(before, after);
            // A step takes several times the room of an item.
            if differences.len() <= 4 + after.len() / 4 {
                return differences.into_iter().for_each(|difference| match difference {
                    Difference::Inserted { new, .. } => note(&new.to_string(), None, Some(&after[new])),
                    Difference::Removed { new, .. } => note(&new.to_string(), None, None),
                    Difference::Changed { old, new } => note(&new.to_string(), Some(&before[old]), Some(&after[new])),
                });
            }
        }
        _ if old == new => return,
        _ => {}
    }
    steps.push(PatchOperation::Replace(ReplaceOperation { path: path.clone(), value: new.clone() }));
}

/// About how much room some JSON takes, counted as [`Value::size`](crate::rules::Value::size) does.
pub fn size_of_json(json: &Json) -> usize {
    1 + match json {
        Json::String(text) => text.len() / 64,
        Json::Array(items) => items.iter().map(size_of_json).sum(),
        Json::Object(fields) => 1 + fields.values().map(|value| 1 + size_of_json(value)).sum::<usize>(),
        _ => 0,
    }
}

pub fn size_of_patch(patch: &Patch) -> usize {
    let size = |step: &PatchOperation| match step {
        PatchOperation::Add(AddOperation { value, .. }) | PatchOperation::Replace(ReplaceOperation { value, .. }) => {
            1 + size_of_json(value)
        }
        _ => 2,
    };
    patch.iter().map(size).sum()
}
