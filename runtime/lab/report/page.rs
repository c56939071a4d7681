//! A study's results as one HTML page that needs no other file and runs no script.

use super::charts;
use super::tables::Table;
use crate::formats::markup_text as text;
use crate::lab::simulate::Results;

const STYLE: &str = include_str!("report.css");

impl Results {
    /// The page. It holds no times, so the same study always gives the same bytes.
    pub fn html(&self) -> String {
        let (outline, main) = (&self.outline, self.main());
        let (title, players) = (text(&outline.title), text(&outline.players.join(" against ")));
        let seating = if outline.rotate { ", changing seats" } else { "" };
        let mut body = format!(
            "<h1>{title}</h1>\n<p class=\"note\">{} matches of {players}{seating}, from seed {}. Intervals are 95%.</p>\n",
            main.games, outline.seed
        );
        if let Some(table) = self.comparison_table() {
            let steps: Vec<_> = outline.variants.iter().map(|variant| variant.0.as_str()).collect();
            let subject = text(outline.swept.as_deref().unwrap_or("ruleset"));
            body += &format!("<h2>Score by {subject}</h2>\n{}{}", charts::trend(&steps, &self.scores()), table.html());
            body += &format!("<p class=\"note\">All below is {}.</p>\n", text(&self.main_label()));
        }
        let scores: Vec<_> = self.standings().into_iter().map(|standing| (standing.name, standing.score)).collect();
        body += &format!("<h2>Scores</h2>\n{}{}", charts::rates(&scores), self.standings_table().html());
        let findings: String = main.findings().iter().map(|finding| format!("<li>{}</li>\n", text(finding))).collect();
        if !findings.is_empty() {
            body += &format!("<h2>Findings</h2>\n<ul>{findings}</ul>\n");
        }
        body += &format!("<h2>Length</h2>\n<p>{}.</p>\n{}", self.length_in_words(), charts::histogram(&main.lengths));
        body += &self.heat_maps();
        let tables = main.statistics.iter().flat_map(|statistics| statistics.tables(main.games));
        for (heading, table) in ["Pieces", "Abilities"].into_iter().zip(tables).filter(|entry| entry.1.has_rows()) {
            body += &format!("<h2>{heading}</h2>\n{}", table.html());
        }
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n<main>\n{body}<p class=\"note\">Hash {}</p>\n</main>\n</html>\n",
            main.hash
        )
    }

    fn heat_maps(&self) -> String {
        let main = self.main();
        let Some((board, statistics)) = self.outline.board.as_ref().zip(main.statistics.as_ref()) else {
            return String::new();
        };
        let map = |(column, name): (usize, &str)| {
            let total = |cell| statistics.cells.get(&cell).map_or(0, |figures| figures[column]);
            charts::heat_map(name, board, |cell| total(cell) as f64 / main.games as f64)
        };
        let maps: String = ["Arrivals", "Health lost", "Deaths"].into_iter().enumerate().filter_map(map).collect();
        if maps.is_empty() { maps } else { format!("<h2>The board</h2>\n<div class=\"maps\">{maps}</div>\n") }
    }
}

impl Table {
    fn html(&self) -> String {
        let row = |(index, cells): (usize, &Vec<String>)| {
            let tag = if index == 0 { "th" } else { "td" };
            format!(
                "<tr>{}</tr>\n",
                cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", text(cell))).collect::<String>()
            )
        };
        format!(
            "<div class=\"table\"><table>\n{}</table></div>\n",
            self.0.iter().enumerate().map(row).collect::<String>()
        )
    }
}
