//! The report's charts, as inline SVG. Their colours are the page's, by class.

use std::collections::BTreeMap;

use crate::formats::{Layout, markup_text as text};
use crate::lab::simulate::Rate;

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 220.0;
const MARGIN: f64 = 44.0;
const ROW: f64 = 28.0;
const MOST_COLUMNS: u32 = 60;
/// How many series colours the page has.
const COLOURS: usize = 6;

fn svg(name: &str, [width, height]: [f64; 2], elements: &str) -> String {
    format!("<svg role=\"img\" aria-label=\"{}\" viewBox=\"0 0 {width} {height}\">{elements}</svg>\n", text(name))
}

fn label([x, y]: [f64; 2], anchor: &str, words: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" dy=\".35em\" text-anchor=\"{anchor}\">{}</text>", text(words))
}

fn line(class: &str, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> String {
    format!("<path class=\"{class}\" d=\"M{x1:.1},{y1:.1} {x2:.1},{y2:.1}\"/>")
}

fn bar([x, y]: [f64; 2], [width, height]: [f64; 2], tip: &str) -> String {
    let size = format!("x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\"");
    format!("<rect class=\"bar\" {size}><title>{}</title></rect>", text(tip))
}

fn quarters() -> impl Iterator<Item = (f64, String)> {
    (0..=4).map(|quarter| (f64::from(quarter) / 4.0, format!("{}%", quarter * 25)))
}

/// A bar for each rate, with a whisker over its interval.
pub(super) fn rates(rows: &[(String, Rate)]) -> String {
    let (x, bottom) = (|share: f64| 200.0 + share * (WIDTH - 220.0), ROW * rows.len() as f64);
    let mut elements = String::new();
    for (share, percent) in quarters() {
        elements += &(line("grid", [x(share), 0.0], [x(share), bottom])
            + &label([x(share), bottom + 12.0], "middle", &percent));
    }
    for (row, (name, rate)) in rows.iter().enumerate() {
        let y = ROW * (row as f64 + 0.5);
        elements += &label([x(0.0) - 8.0, y], "end", &format!("{name:.28}"));
        elements += &bar([x(0.0), y - 9.0], [x(rate.rate) - x(0.0), 18.0], &rate.to_string());
        elements += &line("whisker", [x(rate.low), y], [x(rate.high), y]);
    }
    svg("Scores", [WIDTH, bottom + 24.0], &elements)
}

/// A line for each series over some labelled steps, in a band as wide as its intervals.
pub(super) fn trend(steps: &[&str], series: &[(String, Vec<Rate>)]) -> String {
    let x = |step: usize| MARGIN + (step as f64 + 0.5) / steps.len() as f64 * (WIDTH - MARGIN);
    let y = |share: f64| 10.0 + (1.0 - share) * HEIGHT;
    let (mut elements, mut key) = (String::new(), String::new());
    for (share, percent) in quarters() {
        elements +=
            &(line("grid", [MARGIN, y(share)], [WIDTH, y(share)]) + &label([MARGIN - 6.0, y(share)], "end", &percent));
    }
    for (step, name) in steps.iter().enumerate().step_by(steps.len().div_ceil(16)) {
        elements += &label([x(step), y(0.0) + 14.0], "middle", name);
    }
    for (index, (name, rates)) in series.iter().enumerate() {
        let points = |share: fn(&Rate) -> f64| {
            rates.iter().enumerate().map(move |(step, rate)| format!("{:.1},{:.1} ", x(step), y(share(rate))))
        };
        let band: String = points(|rate| rate.low).chain(points(|rate| rate.high).rev()).collect();
        let (middle, colour): (String, _) = (points(|rate| rate.rate).collect(), index % COLOURS);
        elements += &format!("<g class=\"series{colour}\"><polygon points=\"{band}\"/><polyline points=\"{middle}\"/>");
        for (step, rate) in rates.iter().enumerate() {
            let (x, y, name) = (x(step), y(rate.rate), text(name));
            elements +=
                &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3.5\"><title>{name}: {rate}</title></circle>");
        }
        elements += "</g>";
        key += &format!("<span class=\"series{colour}\">● {}</span> ", text(name));
    }
    format!("<p class=\"key\">{key}</p>{}", svg("Scores under each ruleset", [WIDTH, HEIGHT + 36.0], &elements))
}

/// How many matches had each number of rounds.
pub(super) fn histogram(lengths: &BTreeMap<u32, u64>) -> String {
    let (Some(&first), Some(&last)) = (lengths.keys().min(), lengths.keys().max()) else { return String::new() };
    let span = (last - first) / MOST_COLUMNS + 1;
    let mut counts = vec![0; ((last - first) / span + 1) as usize];
    lengths.iter().for_each(|(rounds, count)| counts[((rounds - first) / span) as usize] += count);
    let (most, width) = (counts.iter().max().copied().unwrap_or(1), ((WIDTH - MARGIN) / counts.len() as f64).min(60.0));
    let (top, floor) = (10.0, HEIGHT - 80.0);
    let mut elements = line("grid", [MARGIN, top], [WIDTH, top]) + &line("grid", [MARGIN, floor], [WIDTH, floor]);
    elements += &(label([MARGIN - 6.0, top], "end", &most.to_string()) + &label([MARGIN - 6.0, floor], "end", "0"));
    for (column, &count) in counts.iter().enumerate() {
        let (x, height) = (MARGIN + column as f64 * width, (floor - top) * count as f64 / most as f64);
        let rounds = (first + column as u32 * span).to_string();
        elements += &bar([x + 1.0, floor - height], [width - 2.0, height], &format!("{count} from {rounds} rounds"));
        if column % counts.len().div_ceil(20) == 0 {
            elements += &label([x + width / 2.0, floor + 12.0], "middle", &rounds);
        }
    }
    svg("Matches by their number of rounds", [WIDTH, floor + 24.0], &elements)
}

/// A board whose cells are the stronger in colour the greater their figure; none if all are 0.
pub(super) fn heat_map(name: &str, board: &Layout, figure: impl Fn(u32) -> f64) -> Option<String> {
    let most = board.cells.iter().map(|cell| figure(cell.0)).fold(0.0, f64::max);
    let mut elements = String::new();
    for (index, cell, [x, y], is_closed) in &board.cells {
        let points: String = board.outline.iter().map(|[dx, dy]| format!("{},{} ", x + dx, y + dy)).collect();
        let (figure, cell) = (figure(*index), text(cell));
        let look = match figure {
            0.0 if *is_closed => "class=\"closed\"".into(),
            _ => format!("fill-opacity=\"{:.2}\"", figure / most),
        };
        elements += &format!("<polygon {look} points=\"{points}\"><title>{cell}: {figure:.2}</title></polygon>");
    }
    let caption = format!("<figcaption>{name} a match: up to {most:.2}</figcaption>");
    (most > 0.0).then(|| format!("<figure class=\"heat\">{}{caption}</figure>", svg(name, board.size, &elements)))
}
