//! Definitions while they can still be added to, patched and inherited from.

use std::collections::BTreeMap;

use super::TestCase;
use super::ids::full_id;
use super::library::Library;
use super::patch::Patcher;
use super::sort::{Sort, has_only_patches};
use crate::formats::SECTION_ROW;
use crate::rules::{Content, Diagnostic, Fault, Node, Problems, Span, Value, did_you_mean};
use crate::script::{Declaration, Vm};

/// Small ids have 16 bits.
const MOST_DEFINITIONS: usize = 50_000;
/// Keys are searched one by one, and `like` and patches copy what they start from.
const LARGEST_DEFINITION: usize = 20_000;
const MOST_COPIED: usize = 2_000_000;
const LONGEST_LINEAGE: usize = 32;

pub(super) struct Draft {
    pub sort: Sort,
    pub id: String,
    pub body: Node,
    /// Its rank among all declarations, which is the load order of its triggers.
    pub rank: usize,
    /// Whether it is there only for others to be `like`.
    pub template: bool,
    /// The position of the definition that it is `like`.
    pub parent: Option<usize>,
    /// Each table that went into it, as written: its halves, and then the patches.
    pub layers: Vec<Node>,
    /// Patches that wait until it has inherited what they edit.
    waiting: Vec<Node>,
    scripted: bool,
    /// Whether a mistake kept it from getting all its keys.
    incomplete: bool,
}

pub(super) struct Drafts<'a> {
    library: &'a Library,
    scripts: &'a Vm,
    pub definitions: Vec<Draft>,
    /// `tw.stat`, `tw.property`, `tw.variable`, `tw.on` and `tw.migration`, which have no ids, with their ranks.
    pub loose: Vec<(Declaration, usize)>,
    pub tests: Vec<TestCase>,
    pub problems: Problems,
    pub warnings: Problems,
    by_id: BTreeMap<String, Vec<usize>>,
    /// Whether a mistake kept some definition out altogether.
    has_lost: bool,
    /// How many nodes patches and `like` have copied.
    copied: usize,
    /// The running mod's patches: what each is for, the sort if known, and the changes.
    patches: Vec<(String, Option<Sort>, Node)>,
}

impl<'a> Drafts<'a> {
    pub fn new(library: &'a Library, scripts: &'a Vm) -> Self {
        let (definitions, loose, tests, problems, warnings, by_id, has_lost, copied, patches) = Default::default();
        Self { library, scripts, definitions, loose, tests, problems, warnings, by_id, has_lost, copied, patches }
    }

    /// Records a mistake that keeps some definitions out.
    pub fn lose(&mut self, fault: Fault) {
        self.has_lost = true;
        self.problems.push(fault);
    }

    /// Those of some later problems that do not just follow from a mistake in the drafts.
    pub fn independent(&self, later: impl IntoIterator<Item = Fault>) -> impl Iterator<Item = Fault> {
        let incomplete: Vec<_> =
            self.definitions.iter().filter(|draft| draft.incomplete).map(|draft| &draft.body.span).collect();
        later.into_iter().filter(move |fault| {
            let (lacks_key, lacks_definition) =
                (fault.message.ends_with("is missing"), fault.message.starts_with("there is no "));
            let is_incomplete = self.has_lost || fault.span.as_ref().is_some_and(|span| incomplete.contains(&span));
            !((lacks_key && is_incomplete) || (lacks_definition && self.has_lost))
        })
    }

    /// Takes a data file. An entry whose id names a mod is a patch.
    pub fn add_file(&mut self, sort: Sort, file: Node) {
        let entries = match file.content {
            _ if sort == Sort::Game && !has_only_patches(&file) => vec![("game".to_owned(), file)],
            Content::Table(entries) => entries,
            _ => Vec::new(),
        };
        for (name, body) in entries {
            if name.contains(':') {
                self.patches.push((name, Some(sort), body));
            } else {
                self.add(sort, &name, body, false).unwrap_or_else(|fault| self.lose(fault));
            }
        }
    }

    /// Takes a call of a `tw` function.
    pub fn declare(&mut self, declaration: Declaration) {
        let sort = Sort::NAMES.iter().find(|entry| entry.0 == declaration.sort).map(|entry| entry.1);
        if declaration.sort == "test" {
            let added = self.add_test(&declaration);
            return self.tests.extend(self.problems.keep(added));
        }
        if sort.is_none() && declaration.sort != "patch" {
            return self.loose.push((declaration, self.definitions.len() + self.loose.len()));
        }
        let taken = read_call(sort, &declaration).and_then(|(name, body)| match sort {
            Some(sort) => self.add(sort, &name, body, true),
            None => {
                self.patches.push((name, None, body));
                Ok(())
            }
        });
        taken.unwrap_or_else(|fault| self.lose(fault));
    }

    /// A test's setup is a scenario like any other.
    fn add_test(&mut self, call: &Declaration) -> Result<TestCase, Fault> {
        let [name, setup, body] = call.arguments.as_slice() else {
            return Err(
                Diagnostic::new("a test takes a name, a table that sets the match up, and a function").at(&call.span)
            );
        };
        let (mut setup, id) = (setup.clone(), format!("test-{}", self.tests.len() + 1));
        let position = take(&mut setup, "position");
        if let Some((key, node)) = setup.entries()?.first().filter(|_| position.is_some()) {
            return Err(node.fault(format!("a test with a `position` takes all from that, and has no `{key}`")));
        }
        let seed = take(&mut setup, "seed").map_or(Ok(0), |seed| seed.within(0, i64::MAX as u64))?;
        let carry = take(&mut setup, "carry").map_or(Ok(Value::Nil), |carry| carry.value())?;
        // With no scenario to start from, the only `setup` that there is to take away is the game's.
        let drops_setup = setup.get("like").is_none() && setup.get("setup").is_some_and(|off| off.flag() == Ok(false));
        let game_setup = take(&mut setup, "game_setup").map_or(Ok(!drops_setup), |flag| flag.flag())?;
        join(
            &mut setup,
            Node { content: Content::Table(vec![("name".into(), name.clone())]), span: call.span.clone() },
        )?;
        if position.is_none() {
            self.add(Sort::Scenario, &id, setup, true)?;
        }
        let scenario = format!("{}:{id}", call.span.owner());
        Ok(TestCase {
            name: name.text()?.into(),
            scenario,
            seed,
            carry,
            game_setup,
            position,
            body: body.hook()?,
            span: call.span.clone(),
        })
    }

    fn add(&mut self, sort: Sort, name: &str, body: Node, scripted: bool) -> Result<(), Fault> {
        let plain = |c: char| (c.is_alphanumeric() && !c.is_uppercase()) || c == '_' || c == '-';
        if name.is_empty() || name.len() > 64 || !name.chars().all(plain) {
            let is_title = body.is_from_table() && body.entries()?.is_empty();
            let help = if name.contains(':') {
                "write the name alone, or use `tw.patch` to change another mod's"
            } else if is_title {
                SECTION_ROW
            } else {
                "use small letters, digits and `_`"
            };
            self.problems.push(body.fault(format!("{name:?} cannot be an id")).help(help.to_owned()));
            // It is kept, so that its other mistakes are found in the same pass.
            if is_title || name.contains(':') {
                self.has_lost |= !is_title;
                return Ok(());
            }
        }
        if self.definitions.len() >= MOST_DEFINITIONS {
            return Err(Diagnostic::new(format!("mods can have at most {MOST_DEFINITIONS} definitions in all")));
        }
        body.entries()?;
        check_size(&body)?;
        let id = format!("{}:{name}", body.span.owner());
        let sharers = self.by_id.entry(id.clone()).or_default();
        let Some(&index) = sharers.iter().find(|&&index| self.definitions[index].sort.shares_ids_with(sort)) else {
            sharers.push(self.definitions.len());
            let rank = self.definitions.len() + self.loose.len();
            let layers = vec![body.clone()];
            self.definitions.push(Draft {
                sort,
                id,
                body,
                rank,
                template: false,
                parent: None,
                layers,
                waiting: Vec::new(),
                scripted,
                incomplete: false,
            });
            return Ok(());
        };
        // A data file can hold the numbers of a definition whose functions are in Lua.
        let draft = &mut self.definitions[index];
        if draft.sort != sort || draft.scripted || !scripted {
            let first = draft.layers.last().filter(|_| scripted).unwrap_or(&draft.body);
            self.problems
                .push(body.fault(format!("`{id}` is declared twice")).related(&first.span, "first declared here"));
            return Ok(());
        }
        draft.scripted = true;
        draft.layers.push(body.clone());
        join(&mut draft.body, body)
    }

    /// Applies the patches of the mod that has just run.
    pub fn apply_patches(&mut self) {
        for (target, sort, changes) in std::mem::take(&mut self.patches) {
            if self.problems.is_full() || self.copied > MOST_COPIED {
                break;
            }
            let applied = self.patch(&target, sort, &changes);
            self.problems.keep(applied);
        }
    }

    fn patch(&mut self, target: &str, sort: Option<Sort>, changes: &Node) -> Result<(), Fault> {
        let patcher = changes.span.owner();
        let owner = target.rsplit(' ').next().and_then(|id| id.split_once(':')).map_or(patcher, |parts| parts.0);
        if !self.library.may_use(patcher, owner) {
            let help = format!("add `{owner} = \"*\"` under `[depends]` in its mod.toml");
            return Err(changes
                .fault(format!("`{patcher}` cannot patch `{target}`, because it does not depend on `{owner}`"))
                .help(help));
        }
        if self.library.mod_named(owner).is_none() {
            // The patch is for an optional dependency that was not chosen.
            return Ok(());
        }
        let index = self.find(target, sort, &changes.span)?;
        self.note_copy(index, changes)?;
        let draft = &mut self.definitions[index];
        draft.layers.push(changes.clone());
        if draft.body.get("like").is_none() && changes.get("like").is_none() {
            return self.merge(index, changes);
        }
        let mut later = changes.clone();
        let now = ["like", "template"].into_iter().filter_map(|key| Some((key.to_owned(), take(&mut later, key)?)));
        let now = Node { content: Content::Table(now.collect()), span: changes.span.clone() };
        draft.waiting.push(later);
        self.merge(index, &now)
    }

    fn merge(&mut self, index: usize, changes: &Node) -> Result<(), Fault> {
        let draft = &mut self.definitions[index];
        let (library, scripts, problems) = (self.library, self.scripts, &mut self.problems);
        let mut patcher = Patcher { library, scripts, id: &draft.id, problems, warnings: Some(&mut self.warnings) };
        patcher.merge(&mut draft.body, changes)
    }

    /// Counts the copy that a patch or a `like` is about to make of a definition.
    fn note_copy(&mut self, index: usize, cause: &Node) -> Result<(), Fault> {
        self.copied += check_size(&self.definitions[index].body)? + check_size(cause)?;
        if self.copied > MOST_COPIED {
            return Err(cause.fault(format!("patches and `like` copy more than {MOST_COPIED} values in all")));
        }
        Ok(())
    }

    /// Finds `name`, `mod:name` or, where definitions of several sorts have it, `sort mod:name`.
    fn find(&self, target: &str, sort: Option<Sort>, span: &Span) -> Result<usize, Fault> {
        let (sort, name) = match target
            .split_once(' ')
            .and_then(|(word, name)| Some((Sort::NAMES.iter().find(|entry| entry.0 == word)?.1, name)))
        {
            Some((sort, name)) => (Some(sort), name),
            None => (sort, target),
        };
        let id = full_id(name, span);
        let fits = |draft: &Draft| sort.is_none_or(|sort| sort.shares_ids_with(draft.sort));
        let found: Vec<_> = self
            .by_id
            .get(&id)
            .into_iter()
            .flatten()
            .copied()
            .filter(|&index| fits(&self.definitions[index]))
            .collect();
        match found.as_slice() {
            [only] => Ok(*only),
            [] => {
                let help =
                    did_you_mean(&id, self.definitions.iter().filter(|draft| fits(draft)).map(|draft| &draft.id));
                Err(Diagnostic::new(format!("there is no {} `{id}`", sort.map_or("definition", Sort::name)))
                    .at(span)
                    .help(help))
            }
            several => {
                let names: Vec<_> =
                    several.iter().map(|&index| format!("\"{} {id}\"", self.definitions[index].sort.name())).collect();
                Err(Diagnostic::new(format!("several definitions are called `{id}`"))
                    .at(span)
                    .help(format!("write {}", names.join(" or "))))
            }
        }
    }

    /// Fills each definition in from the one that it is `like`, as patches have left that.
    pub fn inherit(&mut self) {
        for index in 0..self.definitions.len() {
            if self.problems.is_full() || self.copied > MOST_COPIED {
                break;
            }
            if let Err(fault) = self.inherit_one(index, 0) {
                self.definitions[index].incomplete = true;
                self.problems.push(fault);
            }
        }
        // What could not inherit still has these keys, and they have been dealt with.
        for draft in &mut self.definitions {
            draft.template |= take(&mut draft.body, "template").is_some();
            draft.incomplete |= take(&mut draft.body, "like").is_some();
        }
    }

    fn inherit_one(&mut self, index: usize, depth: usize) -> Result<(), Fault> {
        if let Some(flag) = take(&mut self.definitions[index].body, "template") {
            self.definitions[index].template = flag.flag()?;
        }
        let Some(like) = self.definitions[index].body.get("like").cloned() else { return Ok(()) };
        let too_long = || {
            like.fault(format!(
                "definitions are `like` each other in a circle, or in a chain of more than {LONGEST_LINEAGE}"
            ))
        };
        if depth > LONGEST_LINEAGE {
            return Err(too_long());
        }
        let parent = self.find(like.text()?, Some(self.definitions[index].sort), &like.span)?;
        self.inherit_one(parent, depth + 1)?;
        if std::iter::successors(Some(parent), |&index| self.definitions[index].parent).count() > LONGEST_LINEAGE {
            return Err(too_long());
        }
        self.note_copy(parent, &like)?;
        let mut body = self.definitions[parent].body.clone();
        for own in ["name", "description", "formerly"] {
            take(&mut body, own);
        }
        let draft = &mut self.definitions[index];
        take(&mut draft.body, "like");
        draft.parent = Some(parent);
        Patcher {
            library: self.library,
            scripts: self.scripts,
            id: &draft.id,
            problems: &mut self.problems,
            warnings: None,
        }
        .merge(&mut body, &draft.body)?;
        draft.body.content = body.content;
        std::mem::take(&mut draft.waiting).iter().try_for_each(|changes| {
            self.note_copy(index, changes)?;
            self.merge(index, changes)
        })
    }

    /// The `numbers` of the definition that `tw.numbers` was asked for.
    pub fn numbers_of(&self, id: &Node) -> Result<Value, Fault> {
        let name = id.text()?;
        let full = full_id(name, &id.span);
        let with_numbers: Vec<_> = self
            .by_id
            .get(&full)
            .into_iter()
            .flatten()
            .filter(|&&index| self.definitions[index].body.get("numbers").is_some())
            .collect();
        let draft =
            &self.definitions[if let [&only] = with_numbers[..] { only } else { self.find(name, None, &id.span)? }];
        draft.body.get("numbers").ok_or_else(|| id.fault(format!("`{}` has no `numbers`", draft.id)))?.value()
    }
}

/// The id and the table of a call such as `tw.status("chilled", { … })`.
fn read_call(sort: Option<Sort>, call: &Declaration) -> Result<(String, Node), Fault> {
    let table = |entries| Node { content: Content::Table(entries), span: call.span.clone() };
    let is_function = |node: &Node| matches!(node.content, Content::Hook(_));
    match (sort, sort.and_then(Sort::function_key), call.arguments.as_slice()) {
        (Some(Sort::Game), _, [body]) => Ok(("game".into(), body.clone())),
        (Some(Sort::Game), ..) => Err(Diagnostic::new("`tw.game` takes one table").at(&call.span)),
        (_, Some(key), [id, function, options @ ..]) if is_function(function) && options.len() <= 1 => {
            let options = options.first().map_or(Ok(&[][..]), Node::entries)?;
            Ok((id.text()?.into(), table(options.iter().cloned().chain([(key.into(), function.clone())]).collect())))
        }
        (Some(_), _, [id]) => Ok((id.text()?.into(), table(Vec::new()))),
        (.., [id, body]) => Ok((id.text()?.into(), body.clone())),
        _ => Err(Diagnostic::new(format!("`tw.{}` takes an id and a table", call.sort)).at(&call.span)),
    }
}

/// Adds the keys of one half of a definition to the other.
fn join(into: &mut Node, other: Node) -> Result<(), Fault> {
    let twice = other.fault("this is given twice").related(&into.span, "it is also given here");
    match (&mut into.content, other.content) {
        (Content::Table(entries), Content::Table(more)) => more.into_iter().try_for_each(|(key, node)| {
            match entries.iter_mut().find(|entry| entry.0 == key) {
                Some(entry) => return join(&mut entry.1, node),
                None => entries.push((key, node)),
            }
            Ok(())
        }),
        (Content::Table(_), Content::List(items)) if items.is_empty() => Ok(()),
        (Content::List(items), more @ Content::Table(_)) if items.is_empty() => {
            into.content = more;
            Ok(())
        }
        _ => Err(twice),
    }
}

fn check_size(definition: &Node) -> Result<usize, Fault> {
    let too_large = || definition.fault(format!("a definition holds at most {LARGEST_DEFINITION} values"));
    Some(definition.size()).filter(|&size| size <= LARGEST_DEFINITION).ok_or_else(too_large)
}

fn take(table: &mut Node, key: &str) -> Option<Node> {
    let Content::Table(entries) = &mut table.content else { return None };
    Some(entries.remove(entries.iter().position(|entry| entry.0 == key)?).1)
}
