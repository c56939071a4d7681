//! `why`: where a stat, a key of a definition, a command's damage or an AI's choice comes from.

use std::collections::BTreeMap;

use super::style::{BOLD, DIM};
use super::terminal::{Terminal, refused};
use super::{board, sheet};
use crate::ai::Agent;
use crate::engine::{HolderView, Match, PieceView, Rejection, audit, grammar};
use crate::host::Player;
use crate::lab::{
    CandidateWhy, CommandWhy, DecisionWhy, FunctionRun, HookRun, Past, Probe, StatWhy, Variable, Writing,
};
use crate::mods::Setting;
use crate::rules::{Diagnostic, Fault, PieceId, Ruleset, Scope, Seat};

const CANDIDATES_SHOWN: usize = 5;
const USAGE: &str = "  why a1.attack      a piece's stat, by source; `why a1` for all
  why KIND.attack    which mod and line set a key of any definition; `why KIND` for all
  why COMMAND        each hook that it runs, each change to its damage, and the stats of those in it
  why last           the same for the last command, with its real dice; `why last 3` for the third last
  why ai             the AI's best candidates, term by term, and a heat map; add an AGENT, a PIECE or both";

impl Terminal {
    pub(super) fn why(&mut self, question: &str) -> Result<String, Rejection> {
        let (first, rest) = question.split_once(char::is_whitespace).unwrap_or((question, ""));
        let (subject, path) = first.split_once('.').unwrap_or((first, rest.trim()));
        let game = self.host.game();
        // `why fireball` asks for the definition, and `why end` has none to ask for.
        let is_command =
            grammar::action_named(game, first).is_ok() && (!rest.is_empty() || game.rules().verbs.find(first).is_err());
        match subject {
            "" => Ok(USAGE.into()),
            "ai" => self.why_ai(rest.trim()),
            _ if is_command => self.why_command(question),
            "last" if self.probe()?.origins().settings(subject, "").is_err() => self.why_last(rest.trim()),
            _ if let Some(piece) = PieceId::parse(subject)
                && self.probe()?.origins().settings(subject, "").is_err() =>
            {
                self.why_piece(piece, path)
            }
            _ => Ok(describe(&self.probe()?.origins().settings(subject, path)?)),
        }
    }

    /// A second loading of the rules in play, made when it is first needed.
    pub(super) fn probe(&mut self) -> Result<std::rc::Rc<Probe>, Fault> {
        if let Some(probe) = self.probe.clone().filter(|probe| probe.fits(self.host.game())) {
            return Ok(probe);
        }
        let probe = Probe::new(self.host.pack())
            .map_err(|problems| Diagnostic::new("the mods do not load a second time").help(problems.to_string()))?;
        Ok(self.probe.insert(probe.into()).clone())
    }

    /// The seat whose knowledge limits an answer. The console has none.
    fn limited_to(&self) -> Option<Seat> {
        self.viewer().filter(|_| !self.referee)
    }

    fn why_piece(&mut self, piece: PieceId, only: &str) -> Result<String, Rejection> {
        let (probe, viewer, game) = (self.probe()?, self.limited_to(), self.host.game());
        let mut stats = probe.why_stats(game, piece, viewer).map_err(|rejection| match rejection {
            Rejection::Refused(_) => refused(format!("no piece `{piece}` is seen")),
            failed => failed,
        })?;
        if only.is_empty() {
            stats.retain(|stat| !stat.writings.is_empty() || !stat.modifiers.is_empty());
        } else {
            game.rules().fields.find(Scope::Piece, only)?;
            stats.retain(|stat| stat.field == only);
        }
        let mut lines = vec![format!("{BOLD}{}{BOLD:#}", game.title(piece))];
        lines.extend(stats.iter().flat_map(|stat| stat_lines(game.rules(), stat)));
        lines.extend((stats.is_empty() && !only.is_empty()).then(|| format!("  Its `{only}` is hidden from you.")));
        Ok(lines.join("\n"))
    }

    fn why_last(&mut self, count: &str) -> Result<String, Rejection> {
        let (probe, viewer) = (self.probe()?, self.limited_to());
        let later =
            if count.is_empty() { Some(0) } else { count.parse::<usize>().ok().and_then(|count| count.checked_sub(1)) };
        let later =
            later.ok_or_else(|| refused(format!("expected a number from 1, as in `why last 2`, found `{count}`")))?;
        let known: Vec<_> =
            self.host.commands().enumerate().filter(|entry| entry.1.is_known_to(viewer)).map(|entry| entry.0).collect();
        let position = known
            .iter()
            .rev()
            .nth(later)
            .ok_or_else(|| refused(format!("there have been {} commands", known.len())))?;
        let past = Past::of(&mut self.host, *position)?;
        let why = probe.why_played(&past, viewer)?;
        // Another seat's command may name what is hidden.
        let is_told = !why.is_guarded || viewer == Some(past.played.seat);
        let mut lines =
            vec![format!("{BOLD}{}> {}{BOLD:#}", past.played.seat, if is_told { &past.played.command } else { "…" })];
        lines.extend(hook_lines(&why));
        lines
            .extend((!why.is_as_played).then(|| "The mods have changed, and it no longer comes out as it did.".into()));
        lines.extend(
            why.is_guarded
                .then(|| format!("{DIM}Hooks are shown until something hidden could have had a part.{DIM:#}")),
        );
        if is_told && past.player != Player::Human {
            lines.extend(candidate_lines(&probe.why_decided(&past, viewer)?));
        }
        Ok(lines.join("\n"))
    }

    fn why_command(&mut self, text: &str) -> Result<String, Rejection> {
        let (probe, game) = (self.probe()?, self.own_turn()?);
        let command = game.parse(text)?;
        let (allowed, hidden) = audit::with_stand_ins(game, |game| game.check(&command))?;
        let note = sheet::stand_ins(&hidden);
        if let (Err(Rejection::Refused(reason)), Some(note)) = (allowed, &note) {
            return Err(refused(format!("{reason}\n{note}")));
        }
        let preview = crate::present::Preview::of(game, &[], &command)?;
        let trace = if preview.forecast.runs > 0 { hook_lines(&probe.why_tried(game, &command)?) } else { Vec::new() };
        let mut lines: Vec<_> = preview.parties.iter().map(|(piece, ground)| party(game, piece, ground)).collect();
        lines.extend(note.map(|note| format!("{BOLD}It is allowed{BOLD:#}\n{note}")));
        lines.push(format!("{BOLD}With middling dice{BOLD:#}"));
        lines.extend(trace);
        lines.push(format!("{BOLD}With any dice{BOLD:#}\n{}", sheet::forecast(game.rules(), &preview.forecast)));
        Ok(lines.join("\n"))
    }

    /// It is always the deciding seat's own AI that is asked, so nothing hidden shows.
    fn why_ai(&mut self, words: &str) -> Result<String, Rejection> {
        let piece = words.split_whitespace().find_map(PieceId::parse);
        let name = words.split_whitespace().find(|word| PieceId::parse(word).is_none()).unwrap_or_default();
        let seated = self.viewer().and_then(|seat| self.host.players().get(seat.index())).cloned();
        let (viewer, game) = (self.viewer(), self.own_turn()?);
        let name = match seated {
            Some(Player::Agent(seated)) if name.is_empty() => seated,
            _ => if name.is_empty() { "ai" } else { name }.to_owned(),
        };
        let agent = Agent::named(&name, game.rules())?;
        let why = DecisionWhy::of(game, agent, piece, viewer)?;
        if let Some(piece) = piece.filter(|_| why.candidates.is_empty()) {
            return Err(refused(format!("`{name}` scores nothing for {piece} now")));
        }
        if why.candidates.is_empty() {
            let command = agent.decide(game)?;
            return Ok(format!("`{name}` has no terms to show. It would give `{}`.", game.text(&command)));
        }
        let mut lines = Vec::new();
        if why.heat.len() > 1 {
            let ranks = why.heat.iter().filter_map(|(cell, heat)| Some((game.board().parse(cell).ok()?, heat.rank)));
            let (ranks, view) = (ranks.collect::<BTreeMap<_, _>>(), game.view(viewer)?);
            lines.push(
                board::draw(game, &view, &ranks)
                    + "Numbers are the best score on ending there, from 0 (worst) to 9 (best).",
            );
        }
        lines.extend(candidate_lines(&why));
        lines.push(format!(
"{DIM}Candidates: {}. Terms are times their weights, and a score also has noise. `why ai PIECE` asks about another piece.{DIM:#}",
            why.count
        ));
        Ok(lines.join("\n"))
    }

    pub(super) fn own_turn(&mut self) -> Result<&mut Match, Rejection> {
        let (viewer, game) = (self.viewer(), self.host.game());
        if game.deciding() == viewer {
            Ok(game)
        } else {
            Err(Rejection::Refused(crate::rules::message!("refusal-not-your-turn")))
        }
    }
}

fn stat_lines(rules: &Ruleset, stat: &StatWhy) -> Vec<String> {
    let value = if stat.value.is_null() { "nil".into() } else { sheet::show(&stat.value) };
    let mut lines = vec![format!("  {BOLD}{} = {value}{BOLD:#}", stat.field)];
    lines.extend(stat.writings.iter().map(writing_line));
    if stat.writings.is_empty() {
        let place = stat.declared.as_ref().map_or("built in".into(), ToString::to_string);
        lines.push(format!("    {DIM}no definition gives it, so it starts from its default ({place}){DIM:#}"));
    }
    let (mut add, mut percent) = (0_i64, 100_i64);
    for modifier in &stat.modifiers {
        let place = modifier.location.as_ref().map_or(String::new(), |place| format!("  {DIM}{place}{DIM:#}"));
        lines.push(format!("    {}{place}", change(rules, modifier.status.as_deref(), modifier.add, modifier.percent)));
        (add, percent) = (add.saturating_add(modifier.add), percent.saturating_add(modifier.percent));
    }
    if let Some(base) = stat.base.filter(|_| !stat.modifiers.is_empty()) {
        lines.push(format!("    {DIM}({base} {add:+}) × {percent}%, rounded down and within its bounds{DIM:#}"));
    }
    lines
}

/// Hooks and events in the order in which they came, indented as they nest. Questions are many, and are left out.
fn hook_lines(why: &CommandWhy) -> Vec<String> {
    let (mut lines, mut told, mut running) = (Vec::new(), 0, Vec::<&HookRun>::new());
    let mut tell = |until: usize, depth: usize, more: Vec<String>| {
        let events = why.events.iter().take(until).skip(told).map(|event| sheet::show(&event["text"]));
        lines.extend(events.chain(more).map(|line| "  ".repeat(depth + 1) + &line));
        told = told.max(until);
    };
    for next in why.hooks.iter().filter(|hook| !hook.is_question).map(Some).chain([None]) {
        while let Some(ended) = running.pop_if(|last| next.is_none_or(|next| next.depth <= last.depth)) {
            tell(ended.events.end, running.len() + 1, ending_lines(ended));
        }
        let heading = next.map(|hook| format!("{} ({})", hook.name, hook.location));
        tell(next.map_or(usize::MAX, |hook| hook.events.start), running.len(), heading.into_iter().collect());
        running.extend(next);
    }
    lines.extend((why.omitted > 0).then(|| format!("  and {} more hooks", why.omitted)));
    lines
}

fn ending_lines(hook: &HookRun) -> Vec<String> {
    let plain = |text: &str| sheet::show(&text.into());
    let amount =
        hook.arguments.last().and_then(|question| question.entries.iter().find(|entry| entry.name == "amount"));
    let effect = hook.answer.as_ref().map(|answer| match (amount, &*answer.text) {
        (Some(before), "false") => format!("cancels {} damage", before.text),
        (Some(before), after) if after != "true" => format!("changes {} damage to {after}", before.text),
        (None, "false") => "cancels it".into(),
        (_, answer) => format!("returns {}", plain(answer)),
    });
    let listed = |locals: &[Variable]| {
        let locals: Vec<_> = locals.iter().map(|local| format!("{} = {}", local.name, plain(&local.text))).collect();
        (!locals.is_empty()).then(|| locals.join(", "))
    };
    let own = hook.locals.as_deref().and_then(listed).map(|locals| format!("with {locals}"));
    let called = hook.functions.iter().filter_map(|FunctionRun { name, location, locals }| {
        Some(format!("calls {} ({location}) with {}", name.as_deref().unwrap_or("a function"), listed(locals)?))
    });
    let locals = own.into_iter().chain(called).map(|line| format!("{DIM}{line}{DIM:#}"));
    let printed = hook.printed.iter().map(|line| format!("prints {}", plain(line)));
    let waits = hook.is_waiting.then(|| "waits for a choice".into());
    printed.chain(effect).chain(waits).chain(locals).collect()
}

fn candidate_lines(why: &DecisionWhy) -> Vec<String> {
    let mut lines = Vec::new();
    for CandidateWhy { commands, score, terms, .. } in why.candidates.iter().take(CANDIDATES_SHOWN) {
        let terms: Vec<_> =
            terms.iter().filter(|term| term.1 != 0.0).map(|(name, value)| format!("{name} {value:+.1}")).collect();
        lines.push(format!("{BOLD}{score:>9.1}  {}{BOLD:#}", commands.join(", ")));
        lines.extend((!terms.is_empty()).then(|| format!("{:11}{}", "", terms.join("  "))));
    }
    lines.extend(sheet::stand_ins(&why.stand_ins));
    lines
}

/// A piece with the fields that set it apart, and the ground under it.
fn party(game: &Match, piece: &PieceView, ground: &HolderView) -> String {
    let rules = game.rules();
    let fields = |holder: &HolderView, scope| {
        let field = |(_, field): (_, &crate::rules::Field)| {
            let value = holder.fields.get(&*field.name)?;
            let changes = holder.modifiers.iter().filter(|each| each.field == *field.name);
            let changes: Vec<_> =
                changes.map(|each| change(rules, each.source.as_deref(), each.add, each.percent)).collect();
            match changes.is_empty() {
                true if value.as_i64().is_some() && value.as_i64() == field.default.as_int() => None,
                true => Some(format!("{} {}", field.name, sheet::show(value))),
                false => Some(format!("{} {} ({})", field.name, sheet::show(value), changes.join(", "))),
            }
        };
        rules.fields.of(scope).filter_map(field).collect::<Vec<_>>().join(", ")
    };
    let cell = piece.cells.first().and_then(|name| game.board().parse(name).ok());
    let terrain = cell.map_or("", |cell| &rules.terrains.label(game.terrain(cell)).name);
    let under = format!("on {terrain}  {}", fields(ground, Scope::Cell));
    format!(
        "{BOLD}{} {}{BOLD:#}  {}\n  {}",
        piece.name,
        piece.id,
        fields(&piece.holder, Scope::Piece),
        under.trim_end()
    )
}

fn change(rules: &Ruleset, status: Option<&str>, add: i64, percent: i64) -> String {
    let status = status.and_then(|id| rules.statuses.find(id).ok());
    let amounts =
        [(add, ""), (percent, "%")].into_iter().filter(|amount| amount.0 != 0 || (percent, amount.1) == (0, ""));
    let amounts: String = amounts.map(|(amount, unit)| format!("{amount:+}{unit} ")).collect();
    format!("{amounts}from {}", status.map_or("a lasting bonus", |id| &rules.statuses.label(id).name))
}

fn describe(settings: &[Setting]) -> String {
    let mut lines = Vec::new();
    for of_one in settings.chunk_by(|a, b| a.definition == b.definition) {
        lines.push(format!("{BOLD}{}{BOLD:#}", of_one[0].definition));
        for setting in of_one {
            let result = format!("  {BOLD}{} = {}{BOLD:#}", setting.key, Writing::text_of(&setting.value));
            match &Writing::all_of(setting)[..] {
                [only] => lines.push(format!("{result} {}", origin(only))),
                writings => lines.extend([result].into_iter().chain(writings.iter().map(writing_line))),
            }
        }
    }
    if lines.is_empty() { "No mod sets any key of it.".into() } else { lines.join("\n") }
}

fn writing_line(writing: &Writing) -> String {
    format!("    {} {}", writing.text, origin(writing))
}

fn origin(Writing { inherited_from, location, .. }: &Writing) -> String {
    let inherited = inherited_from.as_ref().map_or(String::new(), |id| format!(" for `{id}`"));
    format!("by `{}`{inherited}  {DIM}{location}{DIM:#}", location.owner.as_deref().unwrap_or_default())
}
