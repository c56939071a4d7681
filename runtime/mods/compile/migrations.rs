//! `tw.migration`.

use super::Compiler;
use crate::mods::manifest::read_version;
use crate::rules::{Diagnostic, Fault, Migration};
use crate::script::Declaration;

impl Compiler<'_> {
    pub fn migrations(&self) -> Vec<Migration> {
        let calls = self.drafts.loose.iter().filter(|entry| entry.0.sort == "migration");
        let mut migrations: Vec<_> = calls.filter_map(|entry| self.keep(self.migration(&entry.0))).collect();
        for of_one_mod in migrations.chunk_by_mut(|a, b| a.owner == b.owner) {
            of_one_mod.sort_by(|a, b| a.version.cmp(&b.version));
        }
        migrations
    }

    fn migration(&self, call: &Declaration) -> Result<Migration, Fault> {
        let [written, function] = call.arguments.as_slice() else {
            return Err(Diagnostic::new("`tw.migration` takes a version and a function").at(&call.span));
        };
        let (owner, version) = (call.span.owner(), read_version(written)?);
        // It would run at every load, until the mod had caught up with it.
        if let Some(each) = self.library.mod_named(owner).filter(|each| each.manifest.version < version) {
            return Err(written
                .fault(format!("this migration is for {version}, and the mod is only at {}", each.manifest.version)));
        }
        Ok(Migration { owner: owner.into(), version, hook: function.hook()? })
    }
}
