//! The files of a new mod, and those that set an editor up for any mod.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value as Json, json};

use super::api::{Api, DEFINITIONS};
use crate::files::{Bundled, Tree};
use crate::mods::{Mod, Pack, find_by_id};
use crate::rules::Problems;

/// What a new mod is. A game can bring its own files for the first two, in `templates/add-on` and
/// `templates/ai`, which take the place of the general ones with the same paths.
#[derive(Clone, Copy)]
pub enum Template<'a> {
    /// An add-on for the game in this pack.
    AddOn(&'a Pack),
    /// An AI for the game in this pack.
    Ai(&'a Pack),
    /// A whole game.
    Game,
}

/// Files by their paths in a mod's folder.
#[derive(Clone, Debug, Default)]
pub struct Scaffold {
    /// Files that are the modder's to change.
    pub own: BTreeMap<String, Vec<u8>>,
    /// Files that follow from the runtime and the mods: those in [`Scaffold::GENERATED`], and VS Code's extension.
    pub generated: BTreeMap<String, Vec<u8>>,
}

impl Scaffold {
    /// The folder of the generated files. Like all that starts with a dot, it is no part of the mod.
    pub const GENERATED: &str = ".turnwright";

    /// A new mod, with its editor's set-up.
    ///
    /// # Errors
    /// If the id is not allowed or is taken, or the mod would not load.
    pub fn new(id: &str, template: Template) -> Result<Self, Problems> {
        let (folder, base) = match template {
            Template::AddOn(pack) => ("templates/add-on/", Some(pack)),
            Template::Ai(pack) => ("templates/ai/", Some(pack)),
            Template::Game => ("templates/game/", None),
        };
        let mut mods = base.map(|pack| pack.mods().to_vec()).unwrap_or_default();
        let (mut trees, mut blanks) = (vec![Bundled::scripts()?.folder(folder)], vec![("{{id}}", id.to_owned())]);
        if let Some(pack) = base {
            let rules = pack.load()?.rules;
            let scenario = rules.scenarios.label(rules.game.scenario);
            // A game that declares no scenario has none for a test to be `like`.
            if scenario.span == rules.label.span {
                blanks.push(("{ like = \"{{scenario}}\" }", "{}".into()));
            }
            let depends: Vec<_> = mods.iter().map(|each| format!("{} = \"*\"", each.manifest.id)).collect();
            blanks.extend([
                ("{{scenario}}", scenario.id.to_string()),
                ("{{game}}", rules.label.span.owner().into()),
                ("# {{depends}}", depends.join("\n")),
            ]);
            trees.extend(mods.iter().map(|each| each.files.folder(folder)));
        }
        let filled = |bytes: &[u8]| match std::str::from_utf8(bytes) {
            Ok(text) => {
                blanks.iter().fold(text.to_owned(), |text, (blank, value)| text.replace(blank, value)).into_bytes()
            }
            Err(_) => bytes.to_vec(),
        };
        let files: BTreeMap<_, _> =
            trees.iter().flat_map(Tree::files).map(|(path, bytes)| (path.to_owned(), filled(bytes))).collect();
        mods.push(Mod::new(Tree::in_memory(id, files.clone()))?);
        let mut scaffold = Self::for_editor(&Pack::of(mods, None)?, id)?;
        scaffold.own.extend(files);
        Ok(scaffold)
    }

    /// Types, schemas and settings for one mod of a pack, for luau-lsp, Taplo and the debugger.
    ///
    /// # Errors
    /// If the pack does not load.
    pub fn for_editor(pack: &Pack, id: &str) -> Result<Self, Problems> {
        let (rules, mut scaffold, root) = (pack.load()?.rules, Self::default(), Self::GENERATED);
        let mut generate =
            |path: &str, bytes: &[u8]| drop(scaffold.generated.insert(format!("{root}/{path}"), bytes.into()));
        generate(".gitignore", b"*\n");
        generate("library/init.luau", b"return (nil :: any) :: Turnwright\n");
        let api = Api::bundled()?;
        generate(DEFINITIONS, api.for_editor().as_bytes());
        let is_module = |path: &str| !path.contains('/') && ![DEFINITIONS, "prelude.luau"].contains(&path);
        for (path, bytes) in Bundled::scripts()?.files().filter(|file| is_module(file.0)) {
            generate(&format!("library/{path}"), bytes);
        }
        let mut aliases = json!({ "turnwright": format!("./{root}/library") });
        for other in pack.mods().iter().filter(|each| each.manifest.id != id) {
            let folder = format!("mods/{}", other.manifest.id);
            aliases[&other.manifest.id] = json!(format!("./{root}/{folder}"));
            let is_rule = |path: &str| {
                [".lua", ".luau", ".toml", ".csv"].iter().any(|end| path.ends_with(end))
                    && !path.starts_with("templates/")
            };
            other
                .files
                .files()
                .filter(|file| is_rule(file.0))
                .for_each(|(path, bytes)| generate(&format!("{folder}/{path}"), bytes));
        }
        let mut taplo = Vec::new();
        for (file, schema) in api.schemas(&rules) {
            generate(&format!("schemas/{file}.json"), format!("{schema:#}\n").as_bytes());
            taplo.push(format!(
                "[[rule]]\ninclude = [\"{file}.toml\"]\nschema.path = \"./{root}/schemas/{file}.json\"\n"
            ));
        }
        let settings = json!({
            "luau-lsp.platform.type": "standard",
            "luau-lsp.sourcemap.enabled": false,
            "luau-lsp.types.definitionFiles": { "@turnwright": format!("{root}/{DEFINITIONS}") },
            "luau-lsp.ignoreGlobs": [format!("**/{root}/**")],
        });
        let extensions = json!({ "recommendations": ["johnnymorganz.luau-lsp", "tamasfe.even-better-toml"] });
        let own = [
            (".luaurc", format!("{:#}\n", json!({ "languageMode": "nonstrict", "aliases": aliases }))),
            (".taplo.toml", taplo.join("\n")),
            (".vscode/settings.json", format!("{settings:#}\n")),
            (".vscode/extensions.json", format!("{extensions:#}\n")),
            (".vscode/launch.json", format!("{:#}\n", launch_configurations(pack, id))),
        ];
        scaffold.own.extend(own.map(|(path, text)| (path.into(), text.into())));
        // VS Code offers to install what it finds here, for this folder alone.
        for (path, bytes) in Bundled::scripts()?.folder("templates/vscode/").files() {
            scaffold.generated.insert(format!(".vscode/extensions/turnwright/{path}"), bytes.into());
        }
        Ok(scaffold)
    }
}

/// What VS Code offers to debug: the mod's tests, the running match, and a save.
fn launch_configurations(pack: &Pack, id: &str) -> Json {
    let mut tests = json!({ "name": "Tests", "type": "turnwright", "request": "launch", "test": "${workspaceFolder}" });
    // The tests find a bundled or installed mod by its id, and must be told where any other is.
    let others = pack.mods().iter().filter(|each| each.manifest.id != id && find_by_id(&each.manifest.id).is_none());
    let paths: BTreeSet<_> = others.filter_map(|each| dunce::canonicalize(each.files.origin()?).ok()).collect();
    if !paths.is_empty() {
        tests["mods"] = paths.iter().map(|path| path.to_string_lossy()).collect();
    }
    json!({
        "version": "0.2.0",
        "configurations": [
            tests,
            { "name": "Running match", "type": "turnwright", "request": "attach" },
            { "name": "Save", "type": "turnwright", "request": "launch", "save": "${input:save}" },
        ],
        "inputs": [{ "id": "save", "type": "promptString", "description": "The full path of the save" }],
    })
}
