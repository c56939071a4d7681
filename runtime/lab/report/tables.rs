//! A study's results as tables, which the terminal and the report both show.

use std::fmt;

use crate::lab::simulate::{Rate, Results, Standing, Statistics, Tally};

/// Rows of text. The first is the heading, and the first column names each row.
pub(super) struct Table(pub Vec<Vec<String>>);

/// A column's heading, and its cell for a tally; none where that has nothing to show.
type Column = (&'static str, fn(&Tally, u64) -> Option<String>);

const PIECE_COLUMNS: [Column; 8] = [
    ("A match", |tally, games| per(tally.fielded, games)),
    ("Uses", |tally, _| per(tally.uses, tally.fielded)),
    ("Damage", |tally, _| per(tally.damage, tally.fielded)),
    ("Taken", |tally, _| per(tally.taken, tally.fielded)),
    ("Healing", |tally, _| per(tally.healing, tally.fielded)),
    ("Kills", |tally, _| per(tally.kills, tally.fielded)),
    ("Survives", |tally, _| {
        let is_mortal = tally.taken > 0 || tally.survived < tally.fielded;
        (is_mortal && tally.fielded > 0)
            .then(|| format!("{:.0}%", 100.0 * tally.survived as f64 / tally.fielded as f64))
    }),
    ("Its side wins", |tally, _| (tally.sides > 0).then(|| Rate::of(tally.wins as f64, tally.sides).to_string())),
];

const ABILITY_COLUMNS: [Column; 4] = [
    ("Uses a match", |tally, games| per(tally.uses, games)),
    ("Damage", |tally, _| per(tally.damage, tally.uses)),
    ("Healing", |tally, _| per(tally.healing, tally.uses)),
    ("Kills", |tally, _| per(tally.kills, tally.uses)),
];

fn per(total: u64, count: u64) -> Option<String> {
    let each = total as f64 / count as f64;
    (total > 0 && count > 0).then(|| format!("{each:.*}", if each < 10.0 { 2 } else { 1 }))
}

impl Table {
    /// A row for each tally that was in play, under the columns that any of them has a figure for.
    fn of(heading: &str, tallies: &[Tally], columns: &[Column], games: u64) -> Self {
        let tallies: Vec<_> = tallies.iter().filter(|tally| tally.fielded > 0 || tally.uses > 0).collect();
        let columns = columns.iter().filter(|column| tallies.iter().any(|tally| column.1(tally, games).is_some()));
        let row = |tally: &&Tally| {
            let cells = columns.clone().map(|column| column.1(tally, games).unwrap_or_else(|| "-".into()));
            [tally.name.clone()].into_iter().chain(cells).collect()
        };
        let heading = [heading].into_iter().chain(columns.clone().map(|column| column.0)).map(String::from).collect();
        Self([heading].into_iter().chain(tallies.iter().map(row)).collect())
    }

    pub fn has_rows(&self) -> bool {
        self.0.len() > 1
    }
}

impl Statistics {
    /// Damage, kills and the like are for each piece, or for each use.
    pub(super) fn tables(&self, games: u64) -> [Table; 2] {
        [
            Table::of("Piece (each)", &self.pieces, &PIECE_COLUMNS, games),
            Table::of("Ability (each use)", &self.abilities, &ABILITY_COLUMNS, games),
        ]
    }
}

impl Results {
    /// The standings to show: the agents if they change seats, and the seats.
    pub(super) fn standings(&self) -> Vec<Standing> {
        let main = self.main();
        if self.outline.rotate {
            return [&main.agents[..], &main.seats].concat();
        }
        let seated = |(seat, agent): (&Standing, &Standing)| Standing {
            name: format!("{} ({})", seat.name, agent.name),
            ..seat.clone()
        };
        main.seats.iter().zip(&main.agents).map(seated).collect()
    }

    pub(super) fn standings_table(&self) -> Table {
        let main = self.main();
        let mut rows = vec![["", "Matches", "Share (95% interval)", "Score, draws shared"].map(String::from).into()];
        for Standing { name, wins, win_rate, score } in self.standings() {
            rows.push(vec![name + " wins", wins.to_string(), win_rate.to_string(), score.to_string()]);
        }
        for (name, count) in [("Draws", main.draws), ("Unfinished", main.unfinished)] {
            rows.push(vec![name.into(), count.to_string(), Rate::of(count as f64, main.games).to_string(), "".into()]);
        }
        Table(rows)
    }

    /// The scores under each ruleset; none if there is only one.
    pub(super) fn comparison_table(&self) -> Option<Table> {
        let (scores, swept) = (self.scores(), self.outline.swept.as_ref());
        let names = scores.iter().map(|score| score.0.clone());
        let heading =
            [swept.cloned().unwrap_or_default()].into_iter().chain(names).chain(["Draws".into(), "Rounds".into()]);
        let mut rows = vec![heading.collect::<Vec<_>>()];
        for (variant, ((label, _), summary)) in self.outline.variants.iter().zip(&self.summaries).enumerate() {
            let rest = [summary.draws.to_string(), format!("{:.1}", summary.rounds as f64 / summary.games as f64)];
            let cells = scores.iter().map(|score| score.1[variant].to_string());
            rows.push([label.clone()].into_iter().chain(cells).chain(rest).collect());
        }
        if swept.is_none() {
            let changes = scores.iter().map(|score| Some(format!("{:+}", score.1.get(1)?.minus(score.1[0]))));
            let row = [Some("change".into())].into_iter().chain(changes).chain([Some("".into()), Some("".into())]);
            rows.push(row.collect::<Option<_>>()?);
        }
        Some(Table(rows))
    }

    /// Which ruleset the details are of, in a comparison.
    pub(super) fn main_label(&self) -> String {
        let label = self.outline.variants.last().map_or("", |variant| &variant.0);
        self.outline.swept.as_ref().map_or(label.into(), |swept| format!("with {swept} = {label}"))
    }

    pub(super) fn length_in_words(&self) -> String {
        let main = self.main();
        let (each, rounds) = (|total: u64| total as f64 / main.games as f64, || main.lengths.keys().copied());
        format!(
            "{:.1} rounds ({} to {}) and {:.1} commands each; {} ended by the round limit",
            each(main.rounds),
            rounds().min().unwrap_or(0),
            rounds().max().unwrap_or(0),
            each(main.commands),
            main.round_limit
        )
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width = |column: usize| self.0.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<_> = (0..self.0[0].len()).map(width).collect();
        for row in &self.0 {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
                let gap = " ".repeat(width - cell.chars().count());
                if column == 0 { format!("{cell}{gap}") } else { format!("  {gap}{cell}") }
            });
            writeln!(f, "{}", cells.collect::<String>().replace(char::is_control, " ").trim_end())?;
        }
        Ok(())
    }
}

/// The results for a terminal, with what matters most at the end.
impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (main, comparison) = (self.main(), self.comparison_table());
        if comparison.is_some() {
            writeln!(f, "In detail, {}:\n", self.main_label())?;
        }
        for table in main.statistics.iter().flat_map(|statistics| statistics.tables(main.games)).filter(Table::has_rows)
        {
            writeln!(f, "{table}")?;
        }
        let findings = main.findings();
        if !findings.is_empty() {
            writeln!(f, "{}\n", findings.join("\n"))?;
        }
        writeln!(f, "{}", self.standings_table())?;
        write!(
            f,
            "{} matches in {:.2} s, with {}.\nHash {}",
            main.games,
            main.seconds,
            self.length_in_words(),
            main.hash
        )?;
        comparison
            .map_or(Ok(()), |table| write!(f, "\n\nScores on the same seeds:\n\n{}", table.to_string().trim_end()))
    }
}
