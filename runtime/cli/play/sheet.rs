//! Everything beside the board as text: the roster, a piece's card, and forecasts.

use std::collections::BTreeMap;

use super::board::{self, seat_style};
use super::style::{BOLD, DIM};
use crate::engine::{Action, ChoiceView, Forecast, Match, OptionView, PieceView, Prospect, StatusView, View};
use crate::present::Row;
use crate::rules::{Bound, Role, Ruleset, Scope};

pub fn title(game: &Match) -> String {
    let rules = game.rules();
    let scenario = rules.scenarios.label(game.setup().scenario);
    let name = crate::session::title(rules, game.setup().scenario);
    let mods: Vec<_> = rules.mods.iter().map(|each| format!("{} {}", each.id, each.version)).collect();
    let aim = if scenario.description.is_empty() { &rules.label.description } else { &scenario.description };
    format!("{BOLD}{name}{BOLD:#} {DIM}({}){DIM:#}\n{aim}\nType `help` to see what you can do.\n", mods.join(", "))
}

/// The units, the game's own panels, and whose turn it is.
pub fn overview(game: &Match, view: &View) -> String {
    let mut units: Vec<_> = view.pieces.iter().filter(|piece| piece.max_hp > 0 && !piece.cells.is_empty()).collect();
    units.sort_by_key(|piece| piece.owner);
    let width = units.iter().map(|piece| piece.name.chars().count()).max().unwrap_or(0);
    let mut lines = vec![String::new()];
    lines.extend(units.iter().map(|piece| roster_line(piece, view, width)));
    for panel in &view.panels {
        lines.push(format!("{BOLD}{}{BOLD:#}", plain(&panel.title)));
        lines.extend(panel.rows.iter().map(|row| format!("  {}", plain(&without_reasons(row).to_string()))));
    }
    if view.panels.is_empty() {
        lines.extend(default_panels(game.rules(), view));
    }
    lines.extend(view.choice.iter().flat_map(|choice| choice_lines(choice, view)));
    let is_interlude = game.rules().scenarios[game.setup().scenario].interlude;
    lines.push(match (game.outcome(), view.deciding) {
        (Some(_), _) if is_interlude => String::new(),
        (None, Some(seat)) => {
            let style = seat_style(Some(seat));
            let active = view.active.iter().filter_map(|id| view.pieces.iter().find(|piece| piece.id == *id));
            let round = if is_interlude { String::new() } else { format!("Round {}: ", view.round) };
            let mut line = format!("{round}{style}{seat}{style:#} to play");
            line.extend(active.map(|piece| format!(" {} {}", piece.name, piece.id)));
            line.extend((!view.queue.is_empty()).then(|| format!("{DIM}, then {}{DIM:#}", view.queue.join(" "))));
            let speaker = view.choice.as_ref().and_then(|choice| choice.speaker.as_ref());
            let speaker = speaker.map_or(String::new(), |speaker| format!("{}: ", plain(speaker)));
            line + &view.prompt.as_ref().map_or(".".into(), |prompt| format!(". {speaker}{}", plain(prompt)))
        }
        (outcome, _) => {
            format!("{BOLD}{}{BOLD:#}", outcome.map(|outcome| plain(&outcome.to_string())).unwrap_or_default())
        }
    });
    lines.join("\n")
}

/// A chip with verbs is a reason, which a page shows only where the player points.
fn without_reasons(row: &Row) -> Row {
    let mut row = row.clone();
    if let Row::Items(items) = &mut row {
        items.iter_mut().for_each(|item| item.chips.retain(|chip| chip.verbs.is_empty()));
    }
    row
}

/// A line for each option of a hook's question.
fn choice_lines(choice: &ChoiceView, view: &View) -> Vec<String> {
    let line = |option: &OptionView| {
        let piece = view.pieces.iter().find(|piece| option.sort == "piece" && piece.id == option.word);
        let notes = [
            option.text.clone().or(piece.map(|piece| piece.name.clone())),
            (!option.price.is_null())
                .then(|| format!("costs {}", show(&option.price).replace(['{', '}', '"'], "").replace(':', " "))),
            option.description.clone(),
            option.refused.as_ref().map(|reason| format!("not now: {reason}")),
            choice.picked.contains(&option.word).then(|| "picked".into()),
        ];
        let style = if option.refused.is_some() { DIM } else { BOLD };
        format!(
            "  {style}choose {}{style:#}  {}",
            option.word,
            plain(&notes.into_iter().flatten().collect::<Vec<_>>().join("; "))
        )
    };
    let several = choice.several.map(|[min, max]| format!("  Pick {min} to {max}, and then give {BOLD}done{BOLD:#}."));
    choice
        .options
        .iter()
        .map(line)
        .chain(several)
        .chain(choice.optional.then(|| format!("  {BOLD}decline{BOLD:#}")))
        .collect()
}

/// A game that describes no panels still shows its piles and variables.
fn default_panels(rules: &Ruleset, view: &View) -> Vec<String> {
    let name = |id: &String| {
        view.pieces.iter().find(|piece| piece.id == *id).map_or(id.clone(), |piece| format!("{} {id}", piece.name))
    };
    let piles = view.piles.iter().filter(|pile| !pile.pieces.is_empty()).map(|pile| {
        let mut words: Vec<_> = pile.pieces.iter().flatten().map(name).collect();
        let hidden = pile.pieces.len() - words.len();
        words.extend((hidden > 0).then(|| format!("{hidden} face down")));
        format!(
            "  {}{}: {}",
            pile.name,
            pile.seat.map_or(String::new(), |seat| format!(" of {seat}")),
            words.join(", ")
        )
    });
    let holders = view.holders.iter().filter_map(|(name, holder)| {
        let fields = holder
            .fields
            .iter()
            .filter(|(field, _)| {
                !name.contains(',') && rules.fields.iter().any(|known| *known.1.name == ***field && known.1.shown)
            })
            .map(|(field, value)| format!("{field} {}", show(value)));
        let words: Vec<_> = fields.chain(holder.statuses.iter().map(status)).collect();
        (!words.is_empty()).then(|| format!("  {name}: {}", words.join(", ")))
    });
    piles.chain(holders).collect()
}

fn roster_line(piece: &PieceView, view: &View, width: usize) -> String {
    const BAR: i64 = 10;
    let filled = ((i128::from(piece.hp) * i128::from(BAR) - 1) / i128::from(piece.max_hp) + 1) as usize;
    let (style, bar) = (seat_style(piece.owner), "█".repeat(filled) + &"░".repeat(BAR as usize - filled));
    let state = match (piece.owner == view.deciding && view.queue.is_empty() && view.active.is_none(), piece.ready) {
        (true, true) => format!("{} to move", piece.points),
        (true, false) => "done".into(),
        (false, _) => String::new(),
    };
    let carried =
        view.pieces.iter().filter(|item| item.carrier.as_ref() == Some(&piece.id)).map(|item| item.name.clone());
    let notes: Vec<_> = piece.holder.statuses.iter().map(status).chain(carried).collect();
    let line = format!(
        "  {style}{:<4}{:width$}{style:#} {:>6}  {style}{bar}{style:#} {:>3}/{:<3} {state:<10} {}",
        piece.id,
        piece.name,
        piece.cells[0],
        piece.hp,
        piece.max_hp,
        notes.join(", ")
    );
    line.trim_end().to_owned()
}

fn status(status: &StatusView) -> String {
    status.turns.map_or_else(|| status.name.clone(), |turns| format!("{} ({turns})", status.name))
}

pub fn show(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), plain)
}

/// A mod's text cannot move the cursor or change colours.
fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// All that is known of one piece.
pub fn card(rules: &Ruleset, piece: &PieceView) -> String {
    let style = seat_style(piece.owner);
    let about = rules.kinds.find(&piece.kind).map_or("", |kind| &rules.kinds.label(kind).description);
    let mut lines = vec![format!("{style}{} {}{style:#}  {about}", piece.name, piece.id)];
    let worth_showing = |(_, field): &(_, &crate::rules::Field)| {
        let unremarkable = piece
            .holder
            .fields
            .get(&*field.name)
            .is_none_or(|value| value.as_i64().is_some() && value.as_i64() == field.default.as_int());
        let is_own_variable = field.role == Role::Variable && field.span.is_some();
        field.shown
            && !["max_hp", "wounds"].contains(&&*field.name)
            && (is_own_variable || !unremarkable || field.required.is_some())
    };
    let fields = rules
        .fields
        .of(Scope::Piece)
        .filter(worth_showing)
        .filter_map(|(_, field)| Some(format!("{} {}", field.name, show(piece.holder.fields.get(&*field.name)?))));
    let health = (piece.max_hp > 0).then(|| format!("health {}/{}", piece.hp, piece.max_hp));
    let facing = piece.facing.as_ref().map(|facing| format!("facing {facing}"));
    lines.push(format!("  {}", health.into_iter().chain(facing).chain(fields).collect::<Vec<_>>().join(", ")));
    for (name, ready_in) in &piece.abilities {
        let Ok(verb) = rules.verbs.find(name) else { continue };
        let cells = |bound| match bound {
            Bound::Fixed(cells) => cells.to_string(),
            Bound::Stat(field) => piece.holder.fields.get(&*rules.fields[field].name).map(show).unwrap_or_default(),
        };
        let range = rules.verbs[verb]
            .arguments
            .first()
            .and_then(|argument| argument.range.filter(|_| rules.verbs[verb].shows_range))
            .map(|(min, max)| (cells(min), cells(max)));
        let range =
            range.map(|(min, max)| if min == max { format!("range {min}") } else { format!("range {min} to {max}") });
        let cooldown = Some(rules.verbs[verb].cooldown)
            .filter(|&rounds| rounds > 0)
            .map(|rounds| format!("every {rounds} rounds"));
        let notes: Vec<_> =
            range.into_iter().chain(cooldown).chain(ready_in.map(|round| format!("ready in round {round}"))).collect();
        lines.push(format!(
            "  {BOLD}{name}{BOLD:#} {DIM}{}{DIM:#}  {}",
            notes.join(", "),
            rules.verbs.label(verb).description
        ));
    }
    for each in &piece.holder.statuses {
        lines.push(format!(
            "  {}  {}",
            status(each),
            rules.statuses.find(&each.id).map_or("", |id| &rules.statuses.label(id).description)
        ));
    }
    lines.join("\n")
}

/// What a command is for, in a few words.
pub fn purpose(rules: &Ruleset, action: Action) -> String {
    match action {
        Action::Move => "walk to a cell".into(),
        Action::Wait => "have a piece do nothing more this round".into(),
        Action::End => "end your turn".into(),
        Action::Decline => "pass up the choice".into(),
        Action::Choose => "take an option".into(),
        Action::Done => "confirm what you have picked".into(),
        Action::Verb(verb) => {
            let label = rules.verbs.label(verb);
            if label.description.is_empty() { label.name.to_string() } else { label.description.clone() }
        }
    }
}

pub fn forecast(rules: &Ruleset, forecast: &Forecast) -> String {
    let mut lines: Vec<_> = forecast
        .pieces
        .iter()
        .map(|piece| format!("  {BOLD}{}{BOLD:#} {}", piece.title, prospect(rules, piece)))
        .collect();
    if lines.is_empty() {
        lines.push(if forecast.runs > 0 { "  No piece is affected." } else { "  This cannot be forecast." }.into());
    }
    lines.extend(
        (forecast.interrupted > 0.0).then(|| {
            format!("  A choice follows{}, and what comes of it is not forecast.", odds(forecast.interrupted))
        }),
    );
    lines.extend(stand_ins(&forecast.stand_ins));
    lines.extend(
        forecast.sampled.then(|| format!("  {DIM}These figures are estimated from {} samples.{DIM:#}", forecast.runs)),
    );
    lines.join("\n")
}

/// Says that an answer rests on stand-ins for these hidden things, if there are any.
pub fn stand_ins(hidden: &[crate::rules::Message]) -> Option<String> {
    let hidden: Vec<_> = hidden.iter().map(ToString::to_string).collect();
    (!hidden.is_empty())
        .then(|| format!("  {DIM}A hook read a stand-in for what is hidden: {}.{DIM:#}", hidden.join(", ")))
}

fn prospect(rules: &Ruleset, piece: &Prospect) -> String {
    let mut parts = Vec::new();
    for (verb, sign) in [("loses", -1), ("regains", 1)] {
        let changes: BTreeMap<_, _> = piece
            .hp
            .iter()
            .filter(|(change, _)| change.signum() == sign)
            .map(|(change, chance)| (change.abs(), chance))
            .collect();
        if let Some((least, most)) = changes.keys().next().zip(changes.keys().next_back()) {
            let amount = if least == most { least.to_string() } else { format!("{least} to {most}") };
            parts.push(format!("{verb} {amount} health{}", odds(changes.values().copied().sum())));
        }
    }
    if let Some(most) = piece.dealt.keys().next_back().filter(|&&most| piece.hp.keys().all(|change| most > -change)) {
        parts.push(format!("takes {}{most} damage", if piece.dealt.len() > 1 { "up to " } else { "" }));
    }
    for (name, changes) in &piece.variables {
        if let Some((least, most)) = changes.keys().next().zip(changes.keys().next_back()) {
            let amount = if least == most { format!("{least:+}") } else { format!("{least:+} to {most:+}") };
            parts.push(format!("{name} {amount}{}", odds(changes.values().sum())));
        }
    }
    parts.extend((piece.appears > 0.0).then(|| format!("appears{}", odds(piece.appears))));
    parts.extend(piece.moves.iter().map(|(cell, &chance)| format!("ends on {cell}{}", odds(chance))));
    parts.extend(piece.gains.iter().map(|(status, &chance)| format!("is {status}{}", odds(chance))));
    parts.extend(piece.loses.iter().map(|(status, &chance)| format!("is no longer {status}{}", odds(chance))));
    let name = |kind: &str| rules.kinds.find(kind).map_or(kind.into(), |kind| rules.kinds.label(kind).name.clone());
    parts.extend(piece.kinds.iter().map(|(kind, &chance)| format!("becomes {}{}", name(kind), odds(chance))));
    parts.extend(piece.owners.iter().map(|(&seat, &chance)| match seat {
        0 => format!("belongs to no seat{}", odds(chance)),
        _ => format!("goes to seat {seat}{}", odds(chance)),
    }));
    parts.extend((piece.dies > 0.0).then(|| format!("dies{}", odds(piece.dies))));
    if parts.is_empty() { "changes place".into() } else { parts.join(", ") }
}

/// Nothing for what is certain. What is not never reads as 0% or 100%.
fn odds(chance: f64) -> String {
    if chance > 1.0 - 1e-9 { String::new() } else { format!(" ({:.0}%)", (100.0 * chance).clamp(1.0, 99.0)) }
}

/// The board and what stands beside it, as a referee sees them.
pub fn picture(game: &mut Match) -> Result<String, crate::rules::Fault> {
    let view = game.view(None)?;
    Ok(board::draw(game, &view, &Default::default()) + &overview(game, &view))
}
