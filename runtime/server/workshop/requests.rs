//! Answering the workshop's requests. Each takes what it needs of the match here, and does its work on a worker.

use super::protocol::{Evaluated, Lane, LastEdit, MadeMod, WhyAsk, WorkshopAnswer as Answer, WorkshopAsk as Ask};
use super::tasks::{Context, Finish, ReplyTo, Tasks};
use super::why;
use crate::engine::following;
use crate::host::{Player, Start, Undo, changed_files};
use crate::lab::lint;
use crate::lab::workshop::{self, Numbers, Recording};
use crate::mods::{Pack, Selection};
use crate::rules::{Problems, Seat, message};
use crate::server::check_media;
use crate::server::media::Assets;
use crate::server::protocol::stale;
use crate::server::table::{RulesEdit, Table};
use crate::session::{Client, Problem, Refusal, reports};

/// The longest line of Lua, in bytes.
const LONGEST_LINE: usize = 64 << 10;

/// One page's workshop.
#[derive(Default)]
pub struct Workshop {
    tasks: Tasks,
    /// The match and the seat from which the host has chosen to see everything.
    looking: Option<(u64, Option<Seat>)>,
}

type Task = Box<dyn FnOnce(Context) -> Result<Finish, Refusal> + Send>;

impl Workshop {
    /// None if the answer will come from a worker.
    pub fn answer(
        &mut self,
        ask: Ask,
        table: &mut Table,
        assets: &Assets,
        reply_to: ReplyTo,
    ) -> Result<Option<Answer>, Refusal> {
        let tells_secrets = matches!(ask, Ask::Evaluate(_) | Ask::Recent | Ask::KeepTest { .. } | Ask::Rewind { .. });
        if tells_secrets && !self.sees_all(table) {
            return Err(message!("refusal-look-first").into());
        }
        // The tools work on the files as they are on disk, which the match may not have taken up.
        let (pack, selection) = (table.host.pack().clone(), table.host.selection().clone());
        let files = move || pack.gather_edits(&selection);
        let (lane, work) = match ask {
            Ask::Recent => return Ok(Some(Answer::Recent(Recording::candidates(&table.host)))),
            Ask::Rewind { after, command } => return rewind(table, after, &command).map(Some),
            Ask::Look => {
                self.looking = Some(screen_of(table));
                return Ok(Some(Answer::Done));
            }
            Ask::Cancel(lane) => {
                self.tasks.cancel(lane);
                return Ok(Some(Answer::Done));
            }
            Ask::Numbers => (Lane::Files, task(move |_| Ok(Answer::Numbers(numbers(&files()?)?)))),
            Ask::SetNumber(edit) => {
                (Lane::Files, task(move |_| workshop::set_number(&files()?, &edit).map(Answer::Numbers)))
            }
            Ask::Map(scenario) => {
                let scenario = scenario.or(table.host.start_again(0).scenario).unwrap_or_default();
                let read = move |pack: Pack| workshop::read_map_sheet(&pack, &pack.load()?, &scenario);
                (Lane::Files, task(move |_| Ok(Answer::Map(read(files()?)?.into()))))
            }
            Ask::SaveMap(edit) => {
                (Lane::Files, task(move |_| Ok(Answer::Map(workshop::write_map(&files()?, *edit)?.into()))))
            }
            Ask::KeepTest { name, commands } => {
                let recording = Recording::of(&mut table.host, commands)?;
                let keep =
                    move |context: Context| workshop::keep_test(&files()?, &name, &recording, &context.cancelled);
                (Lane::Files, task(move |context| keep(context).map(Answer::Kept)))
            }
            Ask::Problems => {
                let standing = table.problems();
                (Lane::Problems, task(move |_| Ok(Answer::Problems(problems(files(), standing)))))
            }
            Ask::Tests => (Lane::Tests, task(move |context| run_tests(&files()?, &context))),
            Ask::Balance(games) => (Lane::Balance, balance(table, games, assets.clone())),
            Ask::Evaluate(line) => (Lane::Console, evaluate(table, line)?),
            Ask::LastEdit => (Lane::LastEdit, last_edit(table, !self.sees_all(table))),
        };
        self.tasks.start(lane, reply_to, work).map(|()| None)
    }

    /// Starts to make an add-on for some mods.
    pub fn make_mod(&mut self, name: String, mods: Vec<String>, reply_to: ReplyTo) -> Result<(), Refusal> {
        let make = task(move |_| {
            let (id, folder) = workshop::make_mod(&name, &Selection { mods, map: None })?;
            Ok(Answer::Made(MadeMod { id, folder: folder.display().to_string() }))
        });
        self.tasks.start(Lane::Files, reply_to, make)
    }

    /// Starts to answer a question that a guest may ask too.
    pub fn why(&mut self, ask: WhyAsk, table: &mut Table, client: Client, reply_to: ReplyTo) -> Result<(), Refusal> {
        let is_told_all = client == Client::Screen && self.may_be_told_secrets(table);
        let viewer = client.viewer(&table.host).filter(|_| !is_told_all);
        self.tasks.start(Lane::Why, reply_to, why::explain(ask, table, client, viewer)?)
    }

    /// Whether the host has chosen to look, has no seat, or has nothing left to play for.
    fn may_be_told_secrets(&self, table: &Table) -> bool {
        self.looking == Some(screen_of(table)) || screen_of(table).1.is_none() || table.host.game.outcome().is_some()
    }

    /// Whether the host may be shown the whole of the match as it is now.
    fn sees_all(&self, table: &Table) -> bool {
        following::is_open(&table.host.game) || self.may_be_told_secrets(table)
    }
}

/// A task whose result is the reply.
fn task(work: impl FnOnce(Context) -> Result<Answer, Refusal> + Send + 'static) -> Task {
    Box::new(|context| work(context).map(Finish::with))
}

/// The match, and the seat from which the host's screen shows it.
fn screen_of(table: &Table) -> (u64, Option<Seat>) {
    (table.number, Client::Screen.viewer(&table.host))
}

fn rewind(table: &mut Table, after: usize, command: &str) -> Result<Answer, Refusal> {
    table.host.commands().nth(after).filter(|played| played.command == command).ok_or_else(stale)?;
    let count = table.host.commands().count() - after;
    Ok(table.host.undo(count, Undo::Rewind).map(|()| Answer::Done)?)
}

fn run_tests(pack: &Pack, context: &Context) -> Result<Answer, Refusal> {
    Ok(Answer::Tests(workshop::run_tests(pack, &context.cancelled, |done| context.report(done as u64, None))?))
}

fn balance(table: &Table, games: u64, assets: Assets) -> Task {
    let (selection, start) = (table.host.selection().clone(), table.host.start_again(1));
    let start = Start { players: vec![Player::ai(); start.players.len()], ..start };
    task(move |context| {
        // A small game plays thousands of matches a second, and a page needs to hear of a hundred.
        let progress = |done: u64, total: u64| {
            if done.is_multiple_of(total.div_ceil(100)) {
                context.report(done, Some(total));
            }
        };
        let mut balance = workshop::balance(&selection, start, games, &context.cancelled, progress)?;
        balance.report = assets.add(balance.report.as_bytes(), "html");
        Ok(Answer::Balance(balance))
    })
}

/// The line runs on a copy, which takes the match's place if it has changed and the match has not.
fn evaluate(table: &Table, line: String) -> Result<Task, Refusal> {
    if line.len() > LONGEST_LINE {
        return Err(message!("refusal-bad-request", error = "the line is too long").into());
    }
    let (pack, before, version) = (table.host.pack().clone(), table.host.game.snapshot(), table.version());
    Ok(Box::new(move |context| {
        let probe = context.probe.of(&pack)?;
        let (text, after) = probe.evaluate(&probe.restore(&before)?, &line)?;
        let events = after.events().iter().filter_map(|event| after.word(event, None)).collect();
        let is_changed = after.hash() != before.hash() || !after.events().is_empty();
        let change = if is_changed { Some((after.snapshot(), reports(&after)?)) } else { None };
        Ok(Finish::new(move |table, _| {
            if let Some((snapshot, events)) = change {
                let table = table.filter(|table| table.version() == version).ok_or_else(stale)?;
                table.host.change(|session| session.go_on_from(&snapshot, events))?;
            }
            Ok(Answer::Evaluated(Evaluated { text, events }))
        }))
    }))
}

fn last_edit(table: &Table, secret: bool) -> Task {
    let Some(RulesEdit { old, new, closed }) = table.last_edit.clone() else {
        return task(|_| Ok(Answer::LastEdit(Box::default())));
    };
    let played = (!secret).then(|| table.host.played_before_edit(closed));
    task(move |_| {
        Ok(Answer::LastEdit(Box::new(LastEdit {
            files: changed_files(&old, &new)?,
            numbers: numbers(&new)?.changes_since(&numbers(&old)?),
            difference: played.map(|played| played.first_difference()).transpose()?.flatten(),
            secret,
        })))
    })
}

fn numbers(pack: &Pack) -> Result<Numbers, Problems> {
    Ok(Numbers::of(pack, &pack.load()?))
}

/// What `turnwright check` finds without playing, after what is `standing` in the match's way.
fn problems(pack: Result<Pack, Problems>, standing: Problems) -> Vec<Problem> {
    let examine = |pack: Pack| {
        let subjects = workshop::subjects(&pack);
        let in_scripts = subjects.iter().flat_map(|subject| lint(&pack, subject).0);
        Problems(in_scripts.chain(check_media(&pack, &subjects).unwrap_or_default().0).collect())
    };
    let mut all = standing;
    pack.map_or_else(|problems| problems, examine).0.into_iter().for_each(|problem| all.push(problem.into()));
    Problem::all(&all)
}
