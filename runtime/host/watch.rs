//! Noticing that the files of a match have changed.
//!
//! Editors save in place, by renaming over, or by truncating and then writing, and a save may touch
//! several files. So folders are watched, not files, and an event only says "look again": the
//! reload reads everything afresh once the events have stopped. That needs one time, not the queue of
//! events for each file that `notify-debouncer-full` keeps.

#![expect(clippy::disallowed_methods, reason = "waits for the files to be left alone")]

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use notify::{Config, ErrorKind, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::rules::{Diagnostic, Fault};

/// How long the files must be left alone before they are read.
const QUIET: Duration = Duration::from_millis(30);
/// How long a stream of changes can put that off.
const PATIENCE: Duration = Duration::from_millis(600);

pub(crate) struct Watch {
    watcher: RecommendedWatcher,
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
        let seen = shared.clone();
        let handler = move |event: notify::Result<Event>| {
            let mut shared = seen.lock().unwrap_or_else(PoisonError::into_inner);
            let concerns = |path: &PathBuf| shared.targets.iter().any(|target| path.starts_with(target));
            let matters = |event: Event| event.need_rescan() || event.paths.iter().any(concerns);
            // A folder that cannot be watched is reported at every aim, so an error must not set off a reload.
            if event.is_ok_and(matters) && shared.last_change.replace(Instant::now()).is_none() {
                wake();
            }
        };
        // By default, reading a file would be reported too, and a link would be followed out of its mod.
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        Ok(Self { watcher: RecommendedWatcher::new(handler, config).map_err(failed)?, shared })
    }

    /// Watches these files and folders, also if they are deleted and made again. Call it after each
    /// change: a folder that was replaced is another folder.
    pub fn aim_at<'a>(&mut self, targets: impl Iterator<Item = &'a Path>) -> Result<(), Fault> {
        for target in targets {
            let absolute = std::path::absolute(target).map_err(failed)?;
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
        for (path, mode) in parents.chain(folders) {
            match self.watcher.watch(path, mode) {
                Err(error) if path.exists() && !matches!(error.kind, ErrorKind::PathNotFound | ErrorKind::Io(_)) => {
                    return Err(failed(error));
                }
                // What is missing or unreadable now is reported by the reload.
                _ => {}
            }
        }
        Ok(())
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

fn failed(error: impl std::fmt::Display) -> Fault {
    Diagnostic::new(format!("cannot watch the mods for changes: {error}"))
}
