//! Noticing that the files of a match have changed.
//!
//! Editors save in place, by renaming over, or by truncating and then writing, and a save may touch
//! several files. So folders are watched, not files, and an event only says "look again": the
//! reload reads everything afresh once the events have stopped. That needs one time, not the queue of
//! events for each file that `notify-debouncer-full` keeps.
//!
//! A network drive, or a Windows disk seen from WSL, accepts a watch and then sends no events. Nothing
//! tells such a disk from another, so the folders that hold content are always polled as well.

#![expect(clippy::disallowed_methods, reason = "waits for the files to be left alone")]

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher};

use crate::files::Tree;
use crate::rules::{Diagnostic, Fault};

/// How long the files must be left alone before they are read.
const QUIET: Duration = Duration::from_millis(30);
/// How long a stream of changes can put that off.
const PATIENCE: Duration = Duration::from_millis(600);
const POLL_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) struct Watch {
    /// None where the system has no watch left to give.
    events: Option<RecommendedWatcher>,
    polling: PollWatcher,
    shared: Arc<Mutex<Shared>>,
}

#[derive(Default)]
struct Shared {
    targets: Vec<PathBuf>,
    last_change: Option<Instant>,
}

impl Watch {
    /// `wake` is called, on another thread, when there is something new for [`Watch::take_change`].
    pub fn new(wake: impl Fn() + Send + 'static) -> Result<Self, Fault> {
        let shared = Arc::new(Mutex::new(Shared::default()));
        let (seen, wake) = (shared.clone(), Arc::new(Mutex::new(wake)));
        let handler = move |event: notify::Result<Event>| {
            let mut shared = seen.lock().unwrap_or_else(PoisonError::into_inner);
            let concerns = |path: &PathBuf| shared.targets.iter().any(|target| path.starts_with(target));
            let matters = |event: Event| event.need_rescan() || event.paths.iter().any(concerns);
            // A folder that cannot be watched is reported at every aim, so an error must not set off a reload.
            if event.is_ok_and(matters) && shared.last_change.replace(Instant::now()).is_none() {
                wake.lock().unwrap_or_else(PoisonError::into_inner)();
            }
        };
        // By default, reading a file would be reported too, and a link would be followed out of its mod.
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let polling =
            PollWatcher::new(handler.clone(), config.clone().with_poll_interval(POLL_INTERVAL)).map_err(failed)?;
        Ok(Self { events: RecommendedWatcher::new(handler, config).ok(), polling, shared })
    }

    /// Watches these trees and files, also if they are deleted and made again. Call it after each
    /// change: a folder that was replaced is another folder.
    ///
    /// What is missing or unreadable now cannot be watched, and is reported by the reload.
    pub fn aim_at<'a>(&mut self, trees: &[&'a Tree], files: impl Iterator<Item = &'a Path>) {
        for target in trees.iter().filter_map(|tree| tree.origin()).chain(files) {
            let absolute = std::path::absolute(target).unwrap_or_else(|_| target.into());
            let named = absolute
                .parent()
                .and_then(|parent| parent.canonicalize().ok())
                .zip(absolute.file_name())
                .map(|(parent, name)| parent.join(name));
            // Where the target is a link, both it and what it leads to may change.
            for path in named.into_iter().chain(target.canonicalize().ok()) {
                let mut shared = self.shared();
                if !shared.targets.contains(&path) {
                    shared.targets.push(path);
                }
            }
        }
        let targets = self.shared().targets.clone();
        let parents = targets
            .iter()
            .filter_map(|target| target.parent())
            .filter(|parent| !targets.iter().any(|target| parent.starts_with(target)));
        let parents = parents.map(|parent| (parent, RecursiveMode::NonRecursive));
        let folders =
            targets.iter().filter(|target| target.is_dir()).map(|target| (target.as_path(), RecursiveMode::Recursive));
        if let Some(events) = &mut self.events {
            parents.chain(folders).for_each(|(path, mode)| _ = events.watch(path, mode));
        }
        // Polling all of a mod would go through `.git` and `node_modules` every second.
        let mut polled: BTreeSet<_> = trees.iter().flat_map(|tree| content_folders(tree)).collect();
        polled.extend(
            targets
                .iter()
                .filter_map(|target| if target.exists() { Some(&**target) } else { target.parent() })
                .map(Path::to_owned),
        );
        polled.iter().for_each(|path| _ = self.polling.watch(path, RecursiveMode::NonRecursive));
    }

    /// Whether anything has changed since the last call. If so, it waits for the changes to stop.
    pub fn take_change(&self) -> bool {
        let give_up = Instant::now() + PATIENCE;
        loop {
            let mut shared = self.shared();
            let Some(changed) = shared.last_change else { return false };
            let wait = (changed + QUIET).min(give_up).saturating_duration_since(Instant::now());
            if wait.is_zero() {
                shared.last_change = None;
                return true;
            }
            drop(shared);
            std::thread::sleep(wait);
        }
    }

    fn shared(&self) -> std::sync::MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Each folder on disk that holds a file of a tree, or a folder that does.
fn content_folders(tree: &Tree) -> Vec<PathBuf> {
    let Some(root) = tree.origin().and_then(|origin| origin.canonicalize().ok()).filter(|root| root.is_dir()) else {
        return Vec::new();
    };
    let folders: BTreeSet<_> =
        tree.files().flat_map(|(path, _)| path.match_indices('/').map(|(end, _)| &path[..end])).collect();
    folders.into_iter().map(|folder| root.join(folder)).collect()
}

fn failed(error: impl std::fmt::Display) -> Fault {
    Diagnostic::new(format!("cannot watch the mods for changes: {error}"))
}
