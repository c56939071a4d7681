//! What a mod's art and translations lack. The page does without them, so all of it is warnings.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

use toml::Spanned;

use super::media::{Assets, Media};
use crate::files::{MediaFolder, Remark, extension, file_name, media_name, media_type};
use crate::formats::{image_size, raster_type};
use crate::mods::{Mod, Pack};
use crate::present::{Translation, language_of};
use crate::rules::{Catalog, Category, Diagnostic, Fault, Id, Label, Problems, Ruleset, Topic, did_you_mean};

const NAMES_SHOWN: usize = 12;

/// Warns of files that are broken, or named and not there; and, for each of `subjects` that has some
/// art or a translation, of what that leaves out.
///
/// # Errors
/// If the pack does not load.
pub fn check_media(pack: &Pack, subjects: &[Mod]) -> Result<Problems, Problems> {
    let (rules, (media, mut problems)) = (pack.load()?.rules, Media::of(pack.mods(), &Assets::default()));
    for subject in subjects {
        missing_art(&rules, &media, subject).into_iter().for_each(|fault| problems.push(fault));
        unused_media(subject).into_iter().for_each(|fault| problems.push(fault));
        misdrawn(&rules, &media, subject).into_iter().for_each(|fault| problems.push(fault));
        stray_cues(&rules, subject).into_iter().for_each(|fault| problems.push(fault));
        for (path, _) in subject.files.files() {
            translation_gaps(&rules, subject, path).into_iter().for_each(|fault| problems.push(fault));
        }
    }
    problems.0.iter_mut().for_each(|problem| problem.warning = true);
    Ok(problems)
}

fn missing_art(rules: &Ruleset, media: &Media, subject: &Mod) -> Vec<Fault> {
    let draws = subject
        .files
        .files()
        .any(|(path, _)| media_name(path).is_some_and(|(folder, name)| folder == MediaFolder::Art && name != "cover"));
    let kinds = |on_board: bool| {
        let kinds = rules
            .kinds
            .iter()
            .filter(|(_, kind)| matches!(kind.category, Category::Unit | Category::Piece) == on_board);
        kinds.map(|(id, _)| rules.kinds.label(id)).collect()
    };
    // What is on the board is always seen. The rest is missed only beside others of its sort that have art.
    let sorts = [
        ("pieces", "kinds", true, kinds(true)),
        ("terrain", "terrain", true, labels(&rules.terrains)),
        ("cards and items", "kinds", false, kinds(false)),
        ("statuses", "statuses", false, labels(&rules.statuses)),
        ("abilities", "abilities", false, labels(&rules.verbs)),
    ];
    let gap = |(sort, section, on_board, labels): (&str, &str, bool, Vec<&Label>)| {
        let own = labels.into_iter().filter_map(|label| Some((own_name(rules, subject, label)?, label)));
        let (drawn, mut missing): (Vec<_>, Vec<_>) = own.partition(|(_, label)| media.has_art(&label.id));
        missing.retain(|(name, label)| !media.has_stock(name) && !media.assigns_art(section, &label.id));
        let (name, first) = missing.first().filter(|_| (draws && on_board) || !drawn.is_empty())?;
        let names = listed(missing.iter().map(|entry| entry.0));
        Some(
            Diagnostic::new(format!("there is no art for these {sort}: {names}"))
                .at(&first.span)
                .help(format!("add art/{name}.svg or .png")),
        )
    };
    sorts.into_iter().filter_map(gap).collect()
}

/// The files among the art, sounds and translations that a page cannot use, or that another of their name hides.
fn unused_media(subject: &Mod) -> Vec<Fault> {
    let (files, mut faults) = (&subject.files, Vec::new());
    let mut report = |path: &str, cause: String, remedy: String| {
        faults.push(Diagnostic::new(format!("{}/{path} {cause}", files.label())).help(remedy));
    };
    let save_as = |folder: MediaFolder| format!("save it as one of: .{}", folder.extensions().join(", ."));
    let mut used = BTreeMap::new();
    for (path, bytes) in files.files() {
        let Some((folder, name)) = media_name(path) else { continue };
        if let Some(hidden) = used.insert((folder, name.to_lowercase()), path) {
            report(hidden, format!("is not used, because {path} has the same name"), "rename or delete one".into());
        }
        if folder == MediaFolder::Art && extension(path) != "svg" && !bytes.is_empty() && raster_type(bytes).is_none() {
            report(path, "is damaged, or is not the type of picture that its name says".into(), save_as(folder));
        }
    }
    let is_misplaced = |path: &&str| media_type(path).is_some() && media_name(path).is_none();
    let others = files.remarks().filter(|(_, remark)| *remark == Remark::OtherType).map(|remark| remark.0);
    for path in others.chain(files.files().map(|file| file.0).filter(is_misplaced)) {
        let Some((folder, rest)) = MediaFolder::of(path) else { continue };
        // The file that a picture was exported from is in order beside it.
        let name = rest.split('.').next().unwrap_or(rest).to_lowercase();
        if !used.contains_key(&(folder, name))
            && !["thumbs.db", "desktop.ini"].contains(&&*file_name(path).to_lowercase())
        {
            report(path, "is not a type of file that is used in its folder".into(), save_as(folder));
        }
    }
    faults
}

/// The pictures that are named after a piece or a terrain, and will not show it as they were drawn.
fn misdrawn(rules: &Ruleset, media: &Media, subject: &Mod) -> Vec<Fault> {
    let on_board = [labels(&rules.kinds), labels(&rules.terrains)].concat();
    let ids: BTreeMap<_, _> =
        on_board.into_iter().filter_map(|label| Some((own_name(rules, subject, label)?, &label.id))).collect();
    let fault = |(path, bytes): (&str, &[u8])| {
        let name = file_name(path).rsplit_once('.')?.0.to_lowercase();
        let id =
            ids.get(&*name).filter(|_| media_type(path).is_some_and(|media_type| media_type.starts_with("image/")))?;
        let (cause, remedy) = match (media_name(path), image_size(bytes)) {
            _ if media.assigns_art("kinds", id) || media.assigns_art("terrain", id) => return None,
            _ if !media.has_art(id) => {
                (format!("is not the art of `{name}`"), format!("move it to art/{}", file_name(path)))
            }
            (Some(_), Some([width, height])) if height > 0 && width / height > 1 && width % height == 0 => (
                format!("is {width} by {height} pixels, like a sheet of frames, and is drawn whole"),
                "keep one frame, in a square picture, or make it a `sheet` in presentation.toml".into(),
            ),
            _ => return None,
        };
        Some(Diagnostic::new(format!("{}/{path} {cause}", subject.files.label())).help(remedy))
    };
    subject.files.files().filter_map(fault).collect()
}

/// The tables of `presentation.toml` that name nothing, and so would never be used.
fn stray_cues(rules: &Ruleset, subject: &Mod) -> Vec<Fault> {
    let Some(Ok(source)) = subject.source("presentation.toml") else { return Vec::new() };
    let sections: BTreeMap<String, BTreeMap<Spanned<String>, IgnoredAny>> =
        toml::from_str(&source.text).unwrap_or_default();
    let mut faults = Vec::new();
    for (section, cues) in sections {
        let (labels, mut known) = match section.as_str() {
            "abilities" => (labels(&rules.verbs), Vec::new()),
            "kinds" => (labels(&rules.kinds), Vec::new()),
            "terrain" => (labels(&rules.terrains), Vec::new()),
            "edges" => (labels(&rules.edges), Vec::new()),
            "statuses" => (labels(&rules.statuses), Vec::new()),
            "events" => (labels(&rules.signals), Topic::NAMES.to_vec()),
            _ => continue,
        };
        known.extend(labels.iter().flat_map(|label| [&*label.id, label.id.rsplit(':').next().unwrap_or_default()]));
        for name in cues.keys().filter(|name| !known.contains(&name.get_ref().as_str())) {
            let fault = Diagnostic::new(format!("`{name}` is none of the {section} in play"));
            faults.push(fault.at(&source.span(name.span())).help(did_you_mean(name.get_ref(), &known)));
        }
    }
    faults
}

fn translation_gaps(rules: &Ruleset, subject: &Mod, path: &str) -> Vec<Fault> {
    let Some(language) = language_of(path) else { return Vec::new() };
    let Some(Ok(source)) = subject.source(path) else { return Vec::new() };
    let Ok(translation) = Translation::parse(language, &source) else { return Vec::new() };
    let wanted = keys_of(rules, subject);
    let missing: Vec<_> = wanted.iter().filter(|&(key, &needed)| needed && !translation.keys().contains(key)).collect();
    let lack = (!missing.is_empty()).then(|| {
        Diagnostic::new(format!(
            "{} does not translate {}",
            source.name,
            listed(missing.iter().map(|entry| entry.0.as_str()))
        ))
    });
    let prefix = |key: &str| key.split_once('-').map(|parts| parts.0.to_owned());
    let is_stray = |key: &&String| {
        let names_something = prefix(key).is_some_and(|prefix| PREFIXES.contains(&&*prefix));
        names_something && !key.contains('.') && !wanted.contains_key(*key)
    };
    let strays = translation.keys().iter().filter(is_stray).map(|key| {
        let line =
            source.text.lines().position(|line| line.split('=').next().is_some_and(|start| start.trim_end() == key));
        Diagnostic::new(format!("`{key}` names nothing of this mod"))
            .at(&source.line(line.unwrap_or(0) + 1))
            .help(did_you_mean(key, wanted.keys()))
    });
    lack.into_iter().chain(strays).collect()
}

const PREFIXES: [&str; 9] = ["kind", "terrain", "status", "ability", "scenario", "pile", "ai", "event", "field"];

/// The keys that a translation of a mod can have, each with whether it should.
fn keys_of(rules: &Ruleset, subject: &Mod) -> BTreeMap<String, bool> {
    let sorts = [
        labels(&rules.kinds),
        labels(&rules.terrains),
        labels(&rules.statuses),
        labels(&rules.verbs),
        labels(&rules.scenarios),
        labels(&rules.piles),
        labels(&rules.ais),
        labels(&rules.signals),
    ];
    let mut keys = BTreeMap::from([("mod".to_owned(), true)]);
    for (prefix, labels) in PREFIXES.into_iter().zip(sorts) {
        for label in labels {
            let Some(name) = label.id.strip_prefix(&format!("{}:", subject.manifest.id)) else { continue };
            let needed = own_name(rules, subject, label).is_some();
            keys.insert(format!("{prefix}-{name}"), needed);
            keys.insert(format!("{prefix}-{name}.description"), needed && !label.description.is_empty());
        }
    }
    for (_, field) in rules.fields.iter() {
        let is_own = field.shown && field.span.as_ref().is_some_and(|span| span.owner() == subject.manifest.id);
        *keys.entry(format!("field-{}", field.name)).or_default() |= is_own;
    }
    keys
}

fn labels<I: Id, T>(catalog: &Catalog<I, T>) -> Vec<&Label> {
    catalog.ids().map(|id| catalog.label(id)).collect()
}

/// The name of a definition that this mod wrote, which the terrain and scenario that a game implies are not.
fn own_name<'a>(rules: &Ruleset, subject: &Mod, label: &'a Label) -> Option<&'a str> {
    label
        .id
        .split_once(':')
        .filter(|parts| parts.0 == subject.manifest.id && label.span != rules.label.span)
        .map(|parts| parts.1)
}

fn listed<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    let rest = names.len().checked_sub(NAMES_SHOWN).filter(|&rest| rest > 0).map(|rest| format!("and {rest} more"));
    names.take(NAMES_SHOWN).map(|name| format!("`{name}`")).chain(rest).collect::<Vec<_>>().join(", ")
}
