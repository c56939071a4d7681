//! `why`: where a stat, a key of a definition, a command's damage or an AI's choice comes from.

use std::collections::BTreeMap;

use super::style::{BOLD, DIM};
use super::terminal::{Terminal, refused};
use super::{board, sheet};
use crate::ai::{Agent, Candidate};
use crate::engine::{Action, Command, HolderView, Match, ModifierView, PieceView, Rejection, audit, grammar};
use crate::host::Player;
use crate::lab::Probe;
use crate::mods::Setting;
use crate::rules::{Content, Diagnostic, Fault, Id, Node, PieceId, Role, Ruleset, Scope};

const CANDIDATES_SHOWN: usize = 5;
const USAGE: &str = "  why a1.attack      a piece's stat, by source; `why a1` for all
  why KIND.attack    which mod and line set a key of any definition; `why KIND` for all
  why COMMAND        each hook that it runs, each change to its damage, and the stats of those in it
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
            _ if PieceId::parse(subject).is_some() && self.probe()?.origins().settings(subject, "").is_err() => {
                self.why_piece(subject, path)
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

    fn why_piece(&mut self, name: &str, only: &str) -> Result<String, Rejection> {
        let (probe, rules) = (self.probe()?, self.host.game().rules().clone());
        let viewer = self.viewer().filter(|_| !self.referee);
        let view = self.host.game().view(viewer)?;
        let piece = view.pieces.iter().find(|piece| piece.id == name);
        let piece = piece.ok_or_else(|| refused(format!("no piece `{name}` is seen")))?;
        let only = (!only.is_empty()).then(|| rules.fields.find(Scope::Piece, only)).transpose()?;
        let mut lines = vec![format!("{BOLD}{} {}{BOLD:#}", piece.name, piece.id)];
        for (id, field) in rules.fields.of(Scope::Piece).filter(|(id, _)| only.is_none_or(|only| only == *id)) {
            let value = piece.holder.fields.get(&*field.name).map_or("nil".into(), sheet::show);
            let settings = probe.origins().settings(&piece.kind, &field.name).unwrap_or_default();
            let modifiers: Vec<_> = piece.holder.modifiers.iter().filter(|each| each.field == *field.name).collect();
            if only.is_none() && settings.is_empty() && modifiers.is_empty() {
                continue;
            }
            lines.push(format!("  {BOLD}{} = {value}{BOLD:#}", field.name));
            lines.extend(settings.iter().flat_map(writings));
            if settings.is_empty() {
                let place = field.span.as_ref().map_or("built in".into(), ToString::to_string);
                lines.push(format!("    {DIM}no definition gives it, so it starts from its default ({place}){DIM:#}"));
            }
            for modifier in &modifiers {
                let status = modifier.source.as_ref().and_then(|id| rules.statuses.find(id).ok());
                let place =
                    status.map_or(String::new(), |id| format!("  {DIM}{}{DIM:#}", rules.statuses.label(id).span));
                lines.push(format!("    {}{place}", change(&rules, modifier)));
            }
            let base =
                rules.kinds.find(&piece.kind).ok().and_then(|kind| rules.kinds[kind].values[id.index()].as_int());
            if let (Role::Stat { .. }, Some(base), false) = (field.role, base, modifiers.is_empty()) {
                let sum = |part: fn(&ModifierView) -> i64| {
                    modifiers.iter().fold(0, |sum, each| part(each).saturating_add(sum))
                };
                let (add, percent) = (sum(|each| each.add), sum(|each| each.percent).saturating_add(100));
                lines
                    .push(format!("    {DIM}({base} {add:+}) × {percent}%, rounded down and within its bounds{DIM:#}"));
            }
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
        let trace = if preview.forecast.runs > 0 { probe.trace(game, &command)? } else { Vec::new() };
        let mut lines: Vec<_> = preview.parties.iter().map(|(piece, ground)| party(game, piece, ground)).collect();
        lines.extend(note.map(|note| format!("{BOLD}It is allowed{BOLD:#}\n{note}")));
        lines.push(format!("{BOLD}With middling dice{BOLD:#}"));
        lines.extend(trace.iter().map(|line| format!("  {line}")));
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
        let (candidates, hidden) =
            audit::with_stand_ins(game, |game| game.try_out(|game| candidates(game, agent, piece)))?;
        let candidates = candidates?;
        if let Some(piece) = piece.filter(|_| candidates.is_empty()) {
            return Err(refused(format!("`{name}` scores nothing for {piece} now")));
        }
        if candidates.is_empty() {
            let command = agent.decide(game)?;
            return Ok(format!("`{name}` has no terms to show. It would give `{}`.", game.text(&command)));
        }
        let mut lines = Vec::new();
        let heat = heat(&candidates);
        if heat.len() > 1 {
            let view = game.view(viewer)?;
            lines.push(
                board::draw(game, &view, &heat)
                    + "Numbers are the best score on ending there, from 0 (worst) to 9 (best).",
            );
        }
        for Candidate { commands, score, terms, .. } in candidates.iter().take(CANDIDATES_SHOWN) {
            let commands: Vec<_> = commands.iter().map(|command| game.text(command)).collect();
            let terms: Vec<_> =
                terms.iter().filter(|term| term.1 != 0.0).map(|(name, value)| format!("{name} {value:+.1}")).collect();
            lines.push(format!("{BOLD}{score:>9.1}  {}{BOLD:#}", commands.join(", ")));
            lines.extend((!terms.is_empty()).then(|| format!("{:11}{}", "", terms.join("  "))));
        }
        lines.extend(sheet::stand_ins(&hidden));
        lines.push(format!(
"{DIM}Candidates: {}. Terms are times their weights, and a score also has noise. `why ai PIECE` asks about another piece.{DIM:#}",
            candidates.len()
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

/// All that an agent scores, best first. If a piece is given, the pieces that would go before it wait.
fn candidates(game: &mut Match, agent: Agent, wanted: Option<PieceId>) -> Result<Vec<Candidate>, Fault> {
    let turn = (game.round(), game.active());
    while (game.round(), game.active()) == turn && game.deciding().is_some() {
        let mut all = agent.explain(game, usize::MAX)?;
        let first = all.first().and_then(|candidate| candidate.piece);
        all.retain(|candidate| wanted.is_none() || candidate.piece == wanted);
        if !all.is_empty() || first.is_none() || game.play(&Command::bare(Action::Wait, first)).is_err() {
            return Ok(all);
        }
    }
    Ok(Vec::new())
}

/// Each cell by the rank of its best score, since one winning move would flatten a linear scale.
fn heat(candidates: &[Candidate]) -> BTreeMap<crate::board::Cell, u32> {
    let mut best = BTreeMap::new();
    for candidate in candidates.iter().filter(|candidate| candidate.piece == candidates[0].piece) {
        candidate.cell.into_iter().for_each(|cell| _ = best.entry(cell).or_insert(candidate.score));
    }
    let mut scores: Vec<_> = best.values().copied().collect();
    scores.sort_by(f64::total_cmp);
    scores.dedup();
    let rank = |score| 9 * scores.partition_point(|&other| other < score) / (scores.len() - 1).max(1);
    best.into_iter().map(|(cell, score)| (cell, rank(score) as u32)).collect()
}

/// A piece with the fields that set it apart, and the ground under it.
fn party(game: &Match, piece: &PieceView, ground: &HolderView) -> String {
    let rules = game.rules();
    let fields = |holder: &HolderView, scope| {
        let field = |(_, field): (_, &crate::rules::Field)| {
            let value = holder.fields.get(&*field.name)?;
            let changes = holder.modifiers.iter().filter(|each| each.field == *field.name);
            let changes: Vec<_> = changes.map(|each| change(rules, each)).collect();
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

fn change(rules: &Ruleset, modifier: &ModifierView) -> String {
    let status = modifier.source.as_ref().and_then(|id| rules.statuses.find(id).ok());
    let amounts = [(modifier.add, ""), (modifier.percent, "%")].into_iter().filter(|amount| amount.0 != 0);
    let amounts: String = amounts.map(|(amount, unit)| format!("{amount:+}{unit} ")).collect();
    format!("{amounts}from {}", status.map_or("a lasting bonus", |id| &rules.statuses.label(id).name))
}

fn describe(settings: &[Setting]) -> String {
    let mut lines = Vec::new();
    for of_one in settings.chunk_by(|a, b| a.definition == b.definition) {
        lines.push(format!("{BOLD}{}{BOLD:#}", of_one[0].definition));
        for setting in of_one {
            let result = format!("  {BOLD}{} = {}{BOLD:#}", setting.key, written(&setting.value));
            if let [only] = &setting.writings[..] {
                lines.push(format!("{result} {}", origin(setting, only)));
            } else {
                lines.extend([result].into_iter().chain(writings(setting)));
            }
        }
    }
    if lines.is_empty() { "No mod sets any key of it.".into() } else { lines.join("\n") }
}

fn writings(setting: &Setting) -> impl Iterator<Item = String> {
    setting.writings.iter().map(|writing| format!("    {} {}", written(&writing.1), origin(setting, writing)))
}

fn origin(setting: &Setting, (id, node): &(String, Node)) -> String {
    let inherited =
        if setting.definition.ends_with(&format!(" {id}")) { String::new() } else { format!(" for `{id}`") };
    format!("by `{}`{inherited}  {DIM}{}{DIM:#}", node.span.owner(), node.span)
}

/// A node as Lua would write it, cut short if it is long.
fn written(node: &Node) -> String {
    const LONGEST: usize = 100;
    let braced = |parts: Vec<String>| format!("{{ {} }}", parts.join(", "));
    let text = match &node.content {
        Content::Bool(flag) => flag.to_string(),
        Content::Int(number) => number.to_string(),
        Content::Text(text) => format!("{text:?}"),
        Content::Hook(_) => "a function".into(),
        Content::List(items) => braced(items.iter().map(written).collect()),
        Content::Table(entries) => {
            braced(entries.iter().map(|(key, node)| format!("{key} = {}", written(node))).collect())
        }
    };
    text.char_indices().nth(LONGEST).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}
