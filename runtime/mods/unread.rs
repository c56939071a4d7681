//! The files of a mod that its author meant to count, and that nothing reads.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::Mod;
use super::sort::{Sort, is_main};
use crate::files::{Remark, Tree, extension, file_name};
use crate::rules::{Diagnostic, Fault};

const SPREADSHEETS: [&str; 6] = ["xlsx", "xlsm", "xls", "ods", "numbers", "gsheet"];
/// Files that are read by name, besides the data files.
const OTHER_FILES: [&str; 2] = ["mod.toml", "presentation.toml"];
/// The settings of tools that Lua's authors use.
const TOOLS: [&str; 7] = ["selene", "stylua", "wally", "rokit", "aftman", "foreman", "pesde"];
/// These folders are read only by `test`, and by `new`.
const APART: [&str; 2] = ["tests/", "templates/"];

/// What is to be said of each file that did not count. `was_opened` tells the paths that loading has read.
pub(super) fn unread_files(each: &Mod, was_opened: impl Fn(&str) -> bool) -> Vec<Fault> {
    let files = &each.files;
    let inner_mods: BTreeSet<_> = files.files().filter_map(|(path, _)| path.strip_suffix("/mod.toml")).collect();
    let is_apart = |path: &str| {
        APART.iter().any(|folder| path.starts_with(folder))
            || path.match_indices('/').any(|(end, _)| inner_mods.contains(&path[..end]))
    };
    // A script may require a file only in a test, or only beside another mod.
    let mentioned = LazyCell::new(|| names_in_scripts(each));
    let is_mentioned = |path: &str| {
        let name = file_name(path);
        mentioned.contains(if Tree::is_script(path) { stem(name) } else { name }) || mentioned.contains(name)
    };
    let tables: BTreeSet<_> = files
        .files()
        .filter(|(path, _)| ["csv", "tsv", "toml"].contains(&&*extension(path)))
        .map(|(path, _)| stem(file_name(path)).to_lowercase())
        .collect();
    let unused = files.files().map(|file| file.0).filter(|path| !was_opened(path) && !OTHER_FILES.contains(path));
    let others = files.remarks().filter(|(_, remark)| *remark == Remark::OtherType).map(|remark| remark.0);
    let doubt = |path: &str| match SPREADSHEETS.contains(&&*extension(path)) {
        true => unsaved_spreadsheet(files, path, &tables),
        false => unread(files, path).filter(|_| !is_mentioned(path)),
    };
    let doubts = unused.chain(others).filter(|path| !is_apart(path)).filter_map(doubt);
    let remarks = files.remarks().filter(|(_, remark)| remark.remedy().is_some());
    doubts.chain(remarks.map(|(path, remark)| files.remarked(path, remark).into_warning())).collect()
}

/// A spreadsheet is in order beside the table that was saved from it, or as the source of several.
fn unsaved_spreadsheet(files: &Tree, path: &str, tables: &BTreeSet<String>) -> Option<Fault> {
    let name = file_name(path).to_lowercase();
    let meant = data_file_in(&name);
    let table = meant.unwrap_or(stem(&name));
    let has_tables = || files.files().any(|(path, _)| ["csv", "tsv"].contains(&&*extension(path)));
    // Excel keeps `~$NAME` beside a file that is open.
    let is_saved = name.starts_with("~$") || tables.contains(table) || (meant.is_none() && has_tables());
    let help = format!("save it as {table}.csv: choose File, Save As, and the type \"CSV UTF-8\"");
    (!is_saved).then(|| not_read(files, path).help(help).into_warning())
}

fn unread(files: &Tree, path: &str) -> Option<Fault> {
    let name = file_name(path).to_lowercase();
    let (stem, extension, is_in_root) = (stem(&name), extension(path), !path.contains('/'));
    // Windows hides the last extension, so that `units.csv.txt` looks right.
    let bare = name.strip_suffix(".txt").unwrap_or(&name);
    let kind = crate::files::extension(bare);
    let is_data = matches!(&*kind, "toml" | "csv" | "tsv");
    let rename = |name: String| {
        if is_in_root {
            format!("did you mean `{name}`?")
        } else {
            format!("to be read, it must be `{name}` beside mod.toml")
        }
    };
    let is_slip = |own: &&str| own.len() > 3 && strsim::osa_distance(own, stem) == 1;
    if let Some(meant) =
        Sort::FILES.iter().map(|file| file.0).find(is_slip).filter(|_| is_data && is_in_root && kind == extension)
    {
        // Nobody gives a file of their own a name as near to ours as this, so it is an error.
        return Some(not_read(files, path).help(rename(format!("{meant}.{kind}"))));
    }
    let help = match data_file_in(bare) {
        Some(meant) if is_data => rename(format!("{meant}.{kind}")),
        Some(meant)
            if is_in_root && meant == stem && ["json", "txt", "xml", "yaml", "yml", "ini"].contains(&&*extension) =>
        {
            format!("definitions are read from {meant}.toml or {meant}.csv")
        }
        _ if kind == "toml" && words(bare).any(|word| word == "presentation") => rename("presentation.toml".into()),
        _ if is_data && !TOOLS.contains(&stem) => {
            let names: Vec<_> = Sort::FILES.iter().map(|file| file.0).collect();
            format!("`require` it from a script, or call it one of: {}", names.join(", "))
        }
        _ if !Tree::is_script(bare) || (is_main(path) && is_in_root) => return None,
        _ if words(bare).any(|word| word == "main") && files.files().all(|file| !is_main(file.0)) => {
            rename(format!("main.{kind}"))
        }
        _ if is_in_root && kind == extension => {
            format!("only main.lua runs by itself: put `require(\"./{}\")` there", self::stem(path))
        }
        _ if is_in_root => rename(path[..path.len() - ".txt".len()].into()),
        _ => return None,
    };
    Some(not_read(files, path).help(help).into_warning())
}

fn not_read(files: &Tree, path: &str) -> Fault {
    Diagnostic::new(format!("{}/{path} is not a file that is read", files.label()))
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |parts| parts.0)
}

fn words(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.split(|letter: char| !letter.is_ascii_alphabetic())
}

/// The data file whose name is a word of this one. Spreadsheets put the name of the sheet last.
fn data_file_in(name: &str) -> Option<&'static str> {
    words(name).rev().find_map(|word| Sort::FILES.iter().map(|file| file.0).find(|&own| own == word))
}

/// Each part of a path that some script of a mod requires.
fn names_in_scripts(each: &Mod) -> BTreeSet<String> {
    let scripts = each.files.files().filter(|(path, _)| Tree::is_script(path));
    let mut names = BTreeSet::new();
    for source in scripts.filter_map(|(path, _)| each.source(path)?.ok()) {
        let requiring =
            source.text.lines().filter(|line| line.contains("require") && !line.trim_start().starts_with("--"));
        names.extend(requiring.flat_map(|line| line.split(['"', '\'', '`', '/'])).map(str::to_owned));
    }
    names
}
