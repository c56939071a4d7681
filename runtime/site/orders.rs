//! What the scripts in `web/site` tell the player, and what it answers.
//!
//! Both go as files of Emscripten's file system, which is in memory, so no pointer passes between the languages.

use std::cell::RefCell;
use std::error::Error;
use std::fs;

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::thinking::Thinking;
use crate::server::Envelope;

/// Where the bytes that go with an order are.
const ATTACHMENT: &str = "/attachment";

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PlayerOrder"))]
#[serde(tag = "op", rename_all = "snake_case")]
enum Order {
    /// The first order for the game. The site's mods are attached, as a zip.
    Open {
        /// The text of `match.json`.
        first_match: String,
        languages: Vec<String>,
        /// Whether to show the lobby, and no match.
        lobby: bool,
    },
    /// A page's request.
    Ask { text: String },
    /// A page's binary message is attached.
    Upload,
    /// Nothing waits, so there is time for a deferred task.
    Work,
    /// The errand that was given last has ended.
    Decided { verdict: Verdict },
    /// The one order for the copy that thinks.
    Decide { errand: String },
}

/// What has come of an errand.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum Verdict {
    Command(String),
    Failed,
    /// The browser has stopped the copy that thinks, with these words.
    Crashed(String),
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PlayerNews"))]
pub(super) struct News {
    /// The messages for the page.
    pub pushes: Vec<String>,
    /// The pictures and sounds that it has not had yet, each with its media type. Their addresses are their paths.
    pub assets: Vec<(String, &'static str)>,
    /// Whether to stop the copy that thinks, before any new errand.
    pub stops_thinking: bool,
    pub errand: Option<String>,
    /// Whether a task has been deferred.
    pub has_work: bool,
    /// From the copy that thinks.
    pub verdict: Option<Verdict>,
}

thread_local! {
    static GAME: RefCell<Option<Game>> = const { RefCell::new(None) };
    static THINKING: RefCell<Thinking> = RefCell::default();
}

/// Carries out the order in the file `/order`, and writes `{"Ok": news}` or `{"Err": text}` to `/news`.
pub fn obey() {
    let news = serde_json::json!(carry_out().map_err(|error| error.to_string()));
    fs::write("/news", news.to_string()).expect("the file system is in memory");
}

fn carry_out() -> Result<News, Box<dyn Error>> {
    let with_game = |act: &mut dyn FnMut(&mut Game)| {
        GAME.with_borrow_mut(|game| {
            let game = game.as_mut().ok_or("no game has been opened")?;
            act(game);
            game.news()
        })
    };
    match serde_json::from_slice(&fs::read("/order")?)? {
        Order::Open { first_match, languages, lobby } => {
            let game = Game::open(&fs::read(ATTACHMENT)?, serde_json::from_str(&first_match)?, languages, lobby)?;
            GAME.set(Some(game));
            with_game(&mut |_| {})
        }
        Order::Ask { text } => with_game(&mut |game| game.ask(Envelope::read(&text))),
        Order::Upload => {
            let message = fs::read(ATTACHMENT)?;
            with_game(&mut |game| game.ask(Envelope::read_upload(&message)))
        }
        Order::Work => with_game(&mut |_| crate::server::do_deferred_task()),
        Order::Decided { verdict } => with_game(&mut |game| game.errands.finish(&verdict)),
        Order::Decide { errand } => {
            let errand = serde_json::from_str(&errand)?;
            let command = THINKING.with_borrow_mut(|thinking| thinking.decide(errand));
            Ok(News { verdict: Some(command.map_or(Verdict::Failed, Verdict::Command)), ..News::default() })
        }
    }
}

#[cfg(test)]
pub(super) fn visit_types(visitor: &mut impl ts_rs::TypeVisitor) {
    visitor.visit::<Order>();
    visitor.visit::<News>();
}
