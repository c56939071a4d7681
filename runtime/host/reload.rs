//! Hot reload: load the files again in a fresh VM, carry the match over, and only then swap.

use super::Host;
use super::watch::Watch;
use crate::files::Tree;
use crate::mods::{CustomMap, Pack};
use crate::rules::{Diagnostic, Fault, Problems};

/// What came of looking at the files again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reload {
    /// There is nothing new to tell.
    Unchanged,
    /// The match goes on under the rules that the files now hold. These files had changed.
    Applied(Vec<String>),
    /// The match goes on under its old rules, because of these.
    Failed(Problems),
}

impl Host {
    /// Starts watching the match's files. `wake` is called, on another thread, when
    /// [`Host::reload_if_changed`] has something to do.
    ///
    /// # Errors
    /// If the system cannot watch them.
    pub fn watch(&mut self, wake: impl Fn() + Send + 'static) -> Result<(), Fault> {
        self.watch = Some(Watch::new(wake)?);
        self.aim_watch();
        Ok(())
    }

    /// Reloads if a watched file has changed. Call it between commands; it costs nothing otherwise.
    pub fn reload_if_changed(&mut self) -> Reload {
        if self.watch.as_ref().is_some_and(Watch::take_change) { self.reload() } else { Reload::Unchanged }
    }

    /// Reads the files again, and goes on under them if they are sound.
    pub fn reload(&mut self) -> Reload {
        // The watch is renewed first, so that nothing saved after the files were read is missed.
        self.aim_watch();
        match (self.try_reload(), self.broken.take()) {
            (Ok(None), None) => Reload::Unchanged,
            (Ok(changed), _) => Reload::Applied(changed.unwrap_or_default()),
            (Err(problems), before) => {
                self.broken = Some(problems.clone());
                if before.as_ref() == Some(&problems) { Reload::Unchanged } else { Reload::Failed(problems) }
            }
        }
    }

    /// Reloads with one more mod, which is left out again if the match cannot go on with it.
    pub(crate) fn add_mod(&mut self, name: &str) -> Reload {
        self.selection.mods.push(name.into());
        let reload = self.reload();
        if let Some(problems) = self.broken.clone() {
            self.selection.mods.pop();
            self.reload();
            return Reload::Failed(problems);
        }
        reload
    }

    /// Why the files as they are now are not in play, if they are not.
    pub fn reload_problems(&self) -> Option<&Problems> {
        self.broken.as_ref()
    }

    fn try_reload(&mut self) -> Result<Option<Vec<String>>, Problems> {
        let pack = self.pack.gather_edits(&self.selection)?;
        if pack == self.pack {
            return Ok(None);
        }
        let changed = changed_files(&self.pack, &pack)?;
        let mut loaded = pack.load()?;
        let warnings = std::mem::take(&mut loaded.warnings);
        let are_new = self.change(|session| session.change_rules(pack, loaded))?;
        self.warnings = warnings;
        self.aim_watch();
        Ok(are_new.then_some(changed))
    }

    pub(super) fn aim_watch(&mut self) {
        let map = self.session.pack.map().into_iter().flat_map(CustomMap::origins);
        if let Some(watch) = &mut self.watch {
            watch.aim_at(&self.session.pack.trees().collect::<Vec<_>>(), map);
        }
    }
}

/// The files that differ. One that has become empty is taken to be half saved: it would load, but
/// without all that it declared.
///
/// # Errors
/// If one has become empty.
pub fn changed_files(old: &Pack, new: &Pack) -> Result<Vec<String>, Fault> {
    let mut changed = Vec::new();
    for tree in new.trees() {
        let before = old.trees().find(|other| other.label() == tree.label());
        for (path, bytes) in tree.files() {
            let name = format!("{}/{path}", tree.label());
            match before.and_then(|before| before.bytes(path)) {
                Some(same) if same == bytes => {}
                Some(_) if bytes.is_empty() && !path.ends_with(".txt") => {
                    let help = "if it is meant to declare nothing, delete it or put a comment in it".to_owned();
                    return Err(Diagnostic::new(format!("{name} is empty, as if it were only half saved")).help(help));
                }
                _ => changed.push(name),
            }
        }
        let removed = before.into_iter().flat_map(Tree::files).filter(|(path, _)| tree.bytes(path).is_none());
        changed.extend(removed.map(|(path, _)| format!("{}/{path}", tree.label())));
    }
    if let Some((old, new)) = old.map().zip(new.map()) {
        let differing = new.files.iter().filter(|&(id, bytes)| old.files.get(id) != Some(bytes));
        changed.extend(differing.map(|(id, _)| new.label(id)));
    }
    Ok(changed)
}
