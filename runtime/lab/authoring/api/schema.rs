//! JSON schemas for the TOML files. They require no key, since Lua or a `like` may give it.

use full_moon::ast::luau::{TypeFieldKey, TypeInfo};
use serde_json::{Map, Value as Json, json};

use super::{Api, text};
use crate::mods::data_files;
use crate::rules::{Field, Role, Ruleset, Scope, Value};

impl Api {
    /// A schema for each TOML file, by the file's name without `.toml`, with the fields of a ruleset.
    pub fn schemas(&self, rules: &Ruleset) -> Vec<(&'static str, Json)> {
        let data_file = |(file, function): (&'static str, &str)| {
            let name = self.keys_type(function)?;
            let mut table = self.schema(self.shape(&name)?)?;
            let scope = match name.as_str() {
                "KindKeys" => Some(Scope::Piece),
                "TerrainKeys" => Some(Scope::Cell),
                _ => None,
            };
            for (_, field) in rules.fields.iter().filter(|(_, field)| Some(field.scope) == scope) {
                if let Some(span) = &field.span {
                    table["properties"][&*field.name] =
                        key(field_schema(field), &format!("Declared by `{}`.", span.owner()));
                }
            }
            Some((
                file,
                if function == "game" { table } else { json!({ "type": "object", "additionalProperties": table }) },
            ))
        };
        let manifest = self.shape("ManifestKeys").and_then(|shape| Some(("mod", self.schema(shape)?)));
        let mut schemas: Vec<_> =
            data_files().filter_map(data_file).chain(manifest).chain([("presentation", presentation())]).collect();
        for (_, schema) in &mut schemas {
            schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
            schema["definitions"] = json!({ "edit": edit() });
        }
        schemas
    }

    /// None for what only Lua can write.
    fn schema(&self, shape: &TypeInfo) -> Option<Json> {
        let words = self.literals(shape);
        let others = self.alternatives(shape).into_iter().filter_map(|shape| self.alternative(shape));
        let mut all: Vec<_> = (!words.is_empty()).then(|| json!({ "enum": words })).into_iter().chain(others).collect();
        if all.len() > 1 { Some(json!({ "anyOf": all })) } else { all.pop() }
    }

    fn alternative(&self, shape: &TypeInfo) -> Option<Json> {
        match shape {
            TypeInfo::Basic(name) => Some(match text(name).as_str() {
                "any" => json!({}),
                "number" => json!({ "type": "integer" }),
                other => json!({ "type": other }),
            }),
            // One item is as good as a list of it.
            TypeInfo::Array { type_info, .. } => {
                self.schema(type_info).map(|item| json!({ "anyOf": [{ "type": "array", "items": item }, item] }))
            }
            TypeInfo::Table { fields, .. } => {
                match fields.iter().find(|field| !matches!(field.key(), TypeFieldKey::Name(_))) {
                    Some(any_key) => Some(
                        json!({ "type": "object", "additionalProperties": key(self.schema(any_key.value())?, "") }),
                    ),
                    None => Some(self.table(shape)),
                }
            }
            TypeInfo::Intersection(_) => Some(self.table(shape)),
            _ => None,
        }
    }

    fn table(&self, shape: &TypeInfo) -> Json {
        let properties = self.members(shape).into_iter().filter_map(|member| {
            let schema = key(self.schema(&member.shape)?, &self.documentation(&member));
            Some((member.name, schema))
        });
        json!({ "type": "object", "properties": properties.collect::<Map<_, _>>(), "additionalProperties": false })
    }
}

/// `presentation.toml` has no form in Lua, and so no type among the definitions.
fn presentation() -> Json {
    let closed = |properties| json!({ "type": "object", "properties": properties, "additionalProperties": false });
    let art = json!({ "description": "Its picture: a file in `art`, or a stock name.", "type": "string" });
    let count = |description| json!({ "description": description, "type": "integer", "minimum": 0 });
    let mut sheet = closed(json!({
        "art": { "description": "The picture that holds the frames.", "type": "string" },
        "size": count("The width and the height of one frame, in pixels."),
        "idle": count("How many frames the first row has, for standing."),
        "walk": count("How many the next row has, for walking."),
        "strike": count("How many the next row has, for using an ability."),
        "lands": count("The frame of `strike` on which the blow lands, from 1."),
    }));
    sheet["required"] = json!(["art", "size", "idle"]);
    let look = closed(json!({ "art": art }));
    let cue = closed(json!({
        "art": art,
        "sheet": sheet,
        "projectile": { "description": "Art that flies from the user to the target.", "type": "string" },
        "frames": { "description": "Art shown in turn on the target.", "type": "array", "items": { "type": "string" } },
        "sound": { "description": "A file in `sounds`, without its extension.", "type": "string" },
        "aims": { "description": "What is clicked to choose the command's number.", "enum": ["column", "row"] },
        "confirm": { "description": "When the page asks before it gives the command.", "enum": ["always", "if_harmful"] },
    }));
    let section =
        |entry, description| json!({ "description": description, "type": "object", "additionalProperties": entry });
    closed(json!({
        "abilities": section(&cue, "For each ability or command: its icon, and what shows when it is used."),
        "kinds": section(&cue, "For each kind of piece: its picture, and what shows when it strikes from afar."),
        "events": section(&cue, "For each type of event: when it happens."),
        "terrain": section(&look, "For each terrain: its picture."),
        "edges": section(&look, "For each kind of edge: its picture."),
        "statuses": section(&look, "For each status: its icon."),
        "board": closed(json!({
            "territory": { "description": "The field of a cell that holds the seat whose ground it is.", "type": "string" },
        })),
    }))
}

fn key(schema: Json, description: &str) -> Json {
    json!({ "description": description, "anyOf": [schema, { "$ref": "#/definitions/edit" }] })
}

/// What a patch, or a definition that is `like` another, can write in place of a value.
fn edit() -> Json {
    let properties = json!({ "add": {}, "remove": {} });
    json!({ "anyOf": [{ "const": false }, { "type": "object", "properties": properties, "additionalProperties": false }] })
}

fn field_schema(field: &Field) -> Json {
    let words: Option<Vec<_>> = field.one_of.iter().map(Value::as_text).collect();
    match (field.role, &field.default, words) {
        (Role::Stat { min, max }, ..) => json!({ "type": "integer", "minimum": min, "maximum": max }),
        (.., Some(words)) if !words.is_empty() => json!({ "enum": words }),
        (_, Value::Int(_), _) => json!({ "type": "integer" }),
        (_, Value::Bool(_), _) => json!({ "type": "boolean" }),
        (_, Value::Text(_), _) => json!({ "type": "string" }),
        _ => json!({}),
    }
}
