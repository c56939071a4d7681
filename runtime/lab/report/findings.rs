//! What a designer should look at: whatever is never used, and whatever dominates.

use crate::lab::simulate::{Rate, Summary, Tally};

/// Fewer cases than this show nothing.
const FEWEST_CASES: u64 = 20;
/// Something dominates if it does this many times the damage of the others of its sort,
const DOMINANT_DAMAGE: f64 = 2.5;
/// or if the seats that have it surely win more than this share of the way from a fair rate to all.
const DOMINANT_LEAD: f64 = 0.4;

impl Summary {
    /// A sentence for each thing that stands out. There are none without statistics.
    pub fn findings(&self) -> Vec<String> {
        let Some(statistics) = &self.statistics else { return Vec::new() };
        let (pieces, abilities) = (&statistics.pieces, &statistics.abilities);
        let is_idle = |tally: &Tally| tally.usable && tally.fielded > 0 && tally.uses == 0;
        let is_absent = |tally: &Tally| tally.fielded == 0 && tally.uses == 0 && tally.taken == 0;
        let mut findings = Vec::new();
        findings.extend(outliers(pieces, "piece", |tally| tally.fielded));
        findings.extend(outliers(abilities, "use", |tally| tally.uses));
        let fair = self.wins.iter().sum::<u64>() as f64 / (self.games as f64 * self.wins.len() as f64);
        for tally in pieces.iter().filter(|tally| tally.sides >= FEWEST_CASES) {
            let rate = Rate::of(tally.wins as f64, tally.sides);
            if rate.low > fair + (1.0 - fair) * DOMINANT_LEAD {
                findings.push(format!("Dominates: {} wins {rate} where some seat lacks it.", tally.name));
            }
        }
        findings.extend(listed("Never used", abilities.iter().filter(|tally| is_idle(tally))));
        findings.extend(listed("Never acted", pieces.iter().filter(|tally| is_idle(tally))));
        let absent = pieces.iter().chain(abilities).filter(|tally| is_absent(tally));
        findings.extend(listed("Never in play", absent));
        findings
    }
}

/// Those that do far more damage for each `unit` than the others that do any.
fn outliers(tallies: &[Tally], unit: &str, count: fn(&Tally) -> u64) -> Vec<String> {
    let harmful: Vec<_> = tallies.iter().filter(|tally| tally.damage > 0 && count(tally) >= FEWEST_CASES).collect();
    let each = |tally: &Tally| tally.damage as f64 / count(tally) as f64;
    let sum: f64 = harmful.iter().map(|tally| each(tally)).sum();
    let finding = |tally: &&Tally| {
        let times = each(tally) * (harmful.len() - 1) as f64 / (sum - each(tally));
        (times >= DOMINANT_DAMAGE)
            .then(|| format!("Dominates: {} does {times:.1} times the others' damage a {unit}.", tally.name))
    };
    harmful.iter().filter_map(finding).collect()
}

fn listed<'a>(heading: &str, tallies: impl Iterator<Item = &'a Tally>) -> Option<String> {
    let names: Vec<_> = tallies.map(|tally| tally.name.as_str()).collect();
    (!names.is_empty()).then(|| format!("{heading}: {}.", names.join(", ")))
}
