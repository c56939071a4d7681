//! Learning an evaluation by temporal differences, and an ordering that foresees what that evaluation picks.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Batch;
use super::crew::Crew;
use super::descent::Descent;
use super::pupil::{Pupil, play_match};
use crate::ai::any_command;
use crate::ai::learnt::{Arrivals, Lesson, Model, Sample, Table, softmax};
use crate::engine::{Command, Match, Stream};
use crate::rules::{Fault, Learnt, MAX_SEATS, Seats, Weights};

const MATCHES_PER_BATCH: u64 = 32;
const EXPLORING_STREAM: u64 = 14;
/// How much of a position's target is that of the next position, and not only the next one's evaluation.
const TRACE: f32 = 0.75;
const FEATURES_AT_FULL_PACE: f32 = 120.0;
/// How many commands in a thousand are random at the start and at the end of the training.
const EXPLORING: [f64; 2] = [120.0, 30.0];
/// How many weights of the evaluation and of the ordering are written, and when the others are dropped.
/// The evaluation has twice as many where its patterns depend on whose turn it is.
const KEPT: [usize; 2] = [3000, 600];
const PRUNED_AT: f64 = super::sharing::SHARED;
/// The features are chosen by so many random matches. The commonest words in them have some.
const MATCHES_SURVEYED: u64 = 20;
const MOST_WORDS: usize = 200;
/// What learning from one feature costs, as work. The other threads wait meanwhile.
const FEATURE_WORK: u64 = 1;

/// Each seat's chance of being the winner.
type Chances = [f32; MAX_SEATS as usize];

pub(super) struct Course {
    model: Model,
    /// What it has features for. The weights are in the model.
    survey: Learnt,
    seats: usize,
    evaluation: Descent,
    ordering: Descent,
    is_pruned: bool,
}

/// What one match has to teach.
struct Experience {
    positions: Vec<(Sample, Chances)>,
    lessons: Vec<Lesson>,
    work: u64,
}

impl Pupil for Model {
    fn decide(&self, game: &mut Match, spent: &mut u64) -> Result<Command, Fault> {
        self.choose_greedily(game, spent).map(|chosen| chosen.0)
    }
}

impl Course {
    pub fn new(game: &mut Match, seed: u64) -> Result<Self, Fault> {
        let survey = survey(game, seed)?;
        let model = Model::read(game, &survey);
        let (evaluation, ordering) =
            (Descent::new(model.evaluation.len(), 0.04), Descent::new(model.ordering.len(), 0.1));
        Ok(Self { model, survey, seats: game.seat_count().into(), evaluation, ordering, is_pruned: false })
    }

    fn learn_position(&mut self, (sample, target): &(Sample, Chances), pace: f32) {
        let chances = predict(&self.model, sample, self.seats);
        // The steps of all its features add up, and must not overshoot.
        let pace = pace * (FEATURES_AT_FULL_PACE / sample.len() as f32).min(1.0);
        for &(seat, feature) in sample {
            self.evaluation.step(
                &mut self.model.evaluation,
                feature,
                target[seat.index()] - chances[seat.index()],
                pace,
            );
        }
    }

    fn learn_lesson(&mut self, Lesson { commands, best }: &Lesson, pace: f32) {
        let weights = &mut self.model.ordering;
        let sum = |features: &Vec<crate::ai::learnt::Feature>| {
            features.iter().map(|each| weights[each.index as usize] * each.amount).sum()
        };
        let mut chances: Vec<f32> = commands.iter().map(sum).collect();
        softmax(&mut chances);
        for (position, (features, chance)) in commands.iter().zip(chances).enumerate() {
            let error = f32::from(position == *best) - chance;
            features.iter().for_each(|&feature| self.ordering.step(weights, feature, error, pace));
        }
    }
}

impl super::Course for Course {
    fn teach(&mut self, crew: &Crew, seed: u64, progress: f64) -> Result<Batch, Fault> {
        if progress >= PRUNED_AT && !std::mem::replace(&mut self.is_pruned, true) {
            self.evaluation.prune(&mut self.model.evaluation, KEPT[0] * self.model.senses.position.turns.min(2));
            self.ordering.prune(&mut self.model.ordering, KEPT[1]);
        }
        let (model, exploring) = (self.model.clone(), (EXPLORING[0] + (EXPLORING[1] - EXPLORING[0]) * progress) as u64);
        let matches = crew
            .map(MATCHES_PER_BATCH, move |game, index| experience(game, &model, seed.wrapping_add(index), exploring))?;
        // The matches take turns, since the positions of one are much alike.
        let (longest, pace) = (
            matches.iter().map(|each| each.positions.len().max(each.lessons.len())).max(),
            1.0 - 0.7 * progress as f32,
        );
        for step in 0..longest.unwrap_or(0) {
            for Experience { positions, lessons, .. } in &matches {
                positions.get(step).into_iter().for_each(|position| self.learn_position(position, pace));
                lessons.get(step).into_iter().for_each(|lesson| self.learn_lesson(lesson, pace));
            }
        }
        Ok(Batch { matches: MATCHES_PER_BATCH, work: matches.iter().map(|each| each.work).sum() })
    }

    fn pupil(&self) -> Arc<dyn Pupil> {
        Arc::new(self.model.clone())
    }

    fn learnt(&self) -> serde_json::Value {
        serde_json::json!([self.evaluation.learnt(&self.model.evaluation), self.ordering.learnt(&self.model.ordering)])
    }

    fn mix_in(&mut self, learnt: serde_json::Value, _earlier: usize) -> Option<()> {
        let [evaluation, ordering] = serde_json::from_value(learnt).ok()?;
        self.evaluation.mix_in(&mut self.model.evaluation, evaluation)?;
        self.ordering.mix_in(&mut self.model.ordering, ordering)
    }

    fn definition(&self) -> toml::Table {
        let table = |weights: Weights| {
            let group = |entries: Vec<(String, i64)>| {
                entries.into_iter().map(|(name, weight)| (name, weight.into())).collect::<toml::Table>()
            };
            weights.into_iter().map(|(name, entries)| (name, group(entries).into())).collect::<toml::Table>()
        };
        let Model { senses, evaluation, ordering } = &self.model;
        let (evaluation, ordering) =
            (table(senses.position.table.write(evaluation)), table(senses.commands.table.write(ordering)));
        let (thought, words) = (Learnt::USUAL_THOUGHT, self.survey.words.clone());
        let mut learnt = toml::toml! { thought = thought words = words evaluation = evaluation ordering = ordering };
        learnt.extend(self.survey.falls.map(|direction| ("falls".into(), (direction as i64 + 1).into())));
        toml::toml! { learnt = learnt }
    }
}

fn predict(model: &Model, sample: &Sample, seats: usize) -> Chances {
    let mut sums = Chances::default();
    sample
        .iter()
        .for_each(|(seat, feature)| sums[seat.index()] += model.evaluation[feature.index as usize] * feature.amount);
    softmax(&mut sums[..seats.max(2)]);
    sums
}

/// Plays a model against itself, with `exploring` commands in a thousand at random.
fn experience(game: &mut Match, model: &Model, seed: u64, exploring: u64) -> Result<Experience, Fault> {
    let (mut draws, mut samples, mut lessons) = (Stream::new(seed, EXPLORING_STREAM), Vec::new(), Vec::new());
    let (winners, work) = play_match(game, seed, |game, spent| {
        let position = 2 * game.command_count();
        let is_random = Stream::scale(draws.at(position), 1000) < exploring;
        if game.pause().is_none() {
            let sample = model.sample(game)?;
            *spent += 3 * FEATURE_WORK * sample.len() as u64;
            samples.push((sample, false));
        }
        if is_random {
            samples.last_mut().into_iter().for_each(|last| last.1 = true);
            return any_command(game, draws.at(position + 1));
        }
        let (command, lesson) = model.choose_greedily(game, spent)?;
        *spent += lesson
            .iter()
            .flat_map(|lesson| &lesson.commands)
            .map(|features| 2 * FEATURE_WORK * features.len() as u64)
            .sum::<u64>();
        lessons.extend(lesson);
        Ok(command)
    })?;
    let (seats, mut target, mut positions) = (usize::from(game.seat_count()), Chances::default(), Vec::new());
    let sharers = if winners == Seats::NONE && seats > 1 { game.seated() } else { winners };
    sharers.iter().for_each(|seat| target[seat.index()] = 1.0 / sharers.iter().count() as f32);
    for (sample, was_left_at_random) in samples.into_iter().rev() {
        let chances = predict(model, &sample, seats);
        // What came of a random command says nothing of the position before it.
        if was_left_at_random {
            target = chances;
            continue;
        }
        positions.push((sample, target));
        target.iter_mut().zip(chances).for_each(|(target, chance)| *target = TRACE * *target + (1.0 - TRACE) * chance);
    }
    Ok(Experience { positions, lessons, work })
}

/// Finds out by random play which features the game needs.
fn survey(game: &mut Match, seed: u64) -> Result<Learnt, Fault> {
    let (mut counts, mut arrivals) = (BTreeMap::<String, u64>::new(), Arrivals::default());
    for index in 0..MATCHES_SURVEYED {
        play_match(game, seed.wrapping_add(index), |game, _| {
            Model::words_offered(game)?.into_iter().for_each(|word| *counts.entry(word).or_default() += 1);
            arrivals.watch(game);
            let entropy = game.entropy();
            any_command(game, entropy)
        })?;
    }
    let mut words: Vec<_> = counts.into_iter().filter(|entry| Table::can_name(&entry.0)).collect();
    words.sort_by_key(|entry| std::cmp::Reverse(entry.1));
    let words = words.into_iter().take(MOST_WORDS).map(|entry| entry.0).collect();
    Ok(Learnt { words, falls: arrivals.direction(), ..Learnt::default() })
}
