//! The dispatcher of a site, with its one page.

use std::collections::BTreeSet;
use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::sync::mpsc;

use super::errands::Errands;
use super::first_match::FirstMatch;
use super::orders::News;
use crate::files::{Bundled, Tree, home, media_type, write_atomically};
use crate::host::Host;
use crate::rules::{Fault, Problems};
use crate::server::{Dispatcher, Envelope, Message, Settings, has_deferred_task};

/// The number of the page's connection.
const PAGE: u64 = 0;

pub(super) struct Game {
    pub errands: Errands,
    dispatcher: Dispatcher,
    inbox: mpsc::Receiver<Message>,
    pushes: mpsc::Receiver<String>,
    /// The names of the assets that the page has been given.
    assets: BTreeSet<String>,
    bookmark: Bookmark,
}

impl Game {
    pub fn open(mods: &[u8], first: FirstMatch, languages: Vec<String>, lobby: bool) -> Result<Self, Fault> {
        Bundled::set_site_mods(Tree::unzip("mods", mods)?);
        let ((sender, inbox), (to_page, pushes), (to_errands, errands)) =
            (mpsc::channel(), mpsc::channel(), mpsc::channel());
        let settings =
            Settings { links: Default::default(), rewind: false, usual: first.mods.clone(), errands: Some(to_errands) };
        let (mut dispatcher, bookmark) = (Dispatcher::new(settings, sender.clone()), Bookmark::of(&first));
        let opened = (!lobby).then(|| Ok(dispatcher.open(bookmark.go_on_or_start(&first)?, &[])?));
        let outbox = Box::new(move |text| to_page.send(text).is_ok());
        dispatcher.take(Message::Arrived { connection: PAGE, guest_key: None, languages, outbox });
        if let Some(Err(problems)) = opened {
            dispatcher.tell_unopened(&problems);
        }
        let errands = Errands::new(errands, sender);
        Ok(Self { errands, dispatcher, inbox, pushes, assets: BTreeSet::new(), bookmark })
    }

    pub fn ask(&mut self, envelope: Envelope) {
        self.dispatcher.take(Message::Asked { connection: PAGE, envelope, permit: Box::new(()) });
    }

    /// Lets the dispatcher take up all that waits for it, and gathers what has come of that.
    pub fn news(&mut self) -> Result<News, Box<dyn Error>> {
        self.inbox.try_iter().for_each(|message| self.dispatcher.take(message));
        if let Some(save) = self.dispatcher.saved_in().filter(|&save| self.bookmark.save().as_deref() != Some(save)) {
            write_atomically(&self.bookmark.0, save.to_string_lossy().as_bytes())?;
        }
        Ok(News {
            pushes: self.pushes.try_iter().collect(),
            assets: self.write_new_assets()?,
            stops_thinking: self.errands.drop_cancelled(),
            errand: self.errands.next()?,
            has_work: has_deferred_task(),
            verdict: None,
        })
    }

    fn write_new_assets(&mut self) -> std::io::Result<Vec<(String, &'static str)>> {
        let assets = &self.dispatcher.assets;
        let write = |name: String| {
            let path = format!("/asset/{name}");
            fs::create_dir_all("/asset").and_then(|()| fs::write(&path, assets.get(&name).unwrap_or_default()))?;
            Ok((path, media_type(&name).unwrap_or("application/octet-stream")))
        };
        assets.names().into_iter().filter(|name| self.assets.insert(name.clone())).map(write).collect()
    }
}

/// A file that names the save of the match that was open last. Sites of one game share their saves, so each choice of
/// add-ons has a bookmark of its own.
struct Bookmark(PathBuf);

impl Bookmark {
    fn of(first: &FirstMatch) -> Self {
        let name = blake3::hash(first.mods.join(" ").as_bytes()).to_hex();
        Self(home().unwrap_or_default().join("bookmarks").join(&name[..16]))
    }

    /// None if that has been deleted or renamed since.
    fn save(&self) -> Option<PathBuf> {
        fs::read_to_string(&self.0).ok().map(PathBuf::from).filter(|save| save.exists())
    }

    fn go_on_or_start(&self, first: &FirstMatch) -> Result<Host, Problems> {
        let save = self.save();
        let mut host = save.as_ref().map_or_else(|| first.start(), |save| Host::load(save, &[]))?;
        host.autosave_at_home(save.as_deref());
        Ok(host)
    }
}
