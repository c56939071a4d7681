//! The API reference, as Markdown.

use full_moon::ast::luau::TypeInfo;

use super::{Api, DEFINITIONS, Entry, comment_above, text};

const TABLE_HEAD: &str = "\n| Name | Meaning |\n|---|---|\n";

impl Api {
    /// The text of `docs/api.md`.
    pub fn reference(&self) -> String {
        let mut page = format!(
            "# The Lua API\n\n<!-- Made from scripts/{DEFINITIONS}: INSTA_UPDATE=always cargo test --test suite api -->\n\n\
             Types are written as in [Luau](https://luau.org/typecheck): `T?` may be nil, and `{{ T }}` is an array.\n\
             An id is `mod:name`; a bare name means the calling mod's own.\n"
        );
        for entry in &self.types {
            page += &self.preface(entry, "#");
            page += &format!("\n### {}\n\n{}\n", entry.name, self.documentation(entry));
            page += &self.body(entry, &entry.shape);
        }
        page + "\n## The library\n" + &self.library()
    }

    fn body(&self, entry: &Entry, shape: &TypeInfo) -> String {
        let members = self.members(shape);
        match shape {
            TypeInfo::Intersection(parts) => parts.types().iter().map(|part| self.body(entry, part)).collect(),
            TypeInfo::Basic(name) => {
                format!("\nIt has the keys of [{0}](#{1}).\n", text(name), text(name).to_lowercase())
            }
            TypeInfo::Table { .. } if members.iter().any(|member| member.line != entry.line) => {
                let mut rows = String::new();
                for member in &members {
                    let preface = self.preface(member, "##");
                    if rows.is_empty() || !preface.is_empty() {
                        rows += &(preface + TABLE_HEAD);
                    }
                    rows += &row(&signature(&entry.name, member), &self.documentation(member));
                }
                rows
            }
            _ => format!("\n`{}`\n", text(shape)),
        }
    }

    /// The heading, and the text under it, that stand apart before an entry's own comment.
    fn preface(&self, entry: &Entry, deeper: &str) -> String {
        let is_comment = |line: &&String| line.trim().starts_with("---");
        let above = self.lines[..entry.line].iter().rev().skip_while(is_comment).skip_while(|line| line.is_empty());
        let mut lines: Vec<_> =
            above.take_while(is_comment).map(|line| line.trim().trim_start_matches("--- ")).collect();
        let Some(heading) = lines.pop() else { return String::new() };
        let paragraph: String = lines.iter().rev().flat_map(|line| ["\n", line]).collect();
        format!("\n{deeper}{heading}\n{paragraph}{}", if paragraph.is_empty() { "" } else { "\n" })
    }

    /// The functions that each module of the library exports.
    fn library(&self) -> String {
        let module = |(path, bytes): (&str, &[u8])| {
            let (name, source) = (path.strip_suffix(".luau")?, String::from_utf8_lossy(bytes));
            let lines: Vec<_> = source.lines().collect();
            let exported = lines.iter().enumerate().filter(|(_, line)| line.starts_with(&format!("function {name}.")));
            let rows: String = exported
                .map(|(at, line)| row(line.trim_start_matches("function "), &comment_above(&lines, at)))
                .collect();
            (!rows.is_empty()).then(|| {
                format!("\n### {name}\n\n`local {name} = require(\"@turnwright/{name}\")`\n{TABLE_HEAD}{rows}")
            })
        };
        self.scripts.files().filter_map(module).collect()
    }
}

/// A member as a script uses it.
fn signature(owner: &str, member: &Entry) -> String {
    let (name, shape) = (&member.name, text(&member.shape));
    let call = shape.strip_suffix(" -> ()").unwrap_or(&shape);
    match (owner, &member.shape) {
        ("Game", TypeInfo::Callback { .. }) => {
            format!("game:{name}{}", call.replace("self: Game, ", "").replace("self: Game", ""))
        }
        ("Turnwright", _) => format!("tw.{name}{call}"),
        ("Tester", _) => format!("t.{name}{call}"),
        _ => format!("{name}: {shape}"),
    }
}

fn row(code: &str, meaning: &str) -> String {
    format!("| `{}` | {} |\n", code.replace('|', "\\|"), meaning.replace('|', "\\|"))
}
