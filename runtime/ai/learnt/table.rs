//! Named features, numbered densely so that a weight is found by arithmetic.

use std::sync::Arc;

use crate::rules::{Learnt, Weights};

/// Between the labels in a feature's name.
const SEPARATOR: &str = " | ";

/// The labels of one thing that a group tells apart.
pub(super) type Axis = Arc<[String]>;

/// A feature's number, and how much of it there is.
#[derive(Clone, Copy)]
pub(crate) struct Feature {
    pub index: u32,
    pub amount: f32,
}

#[derive(Default)]
pub(crate) struct Table {
    groups: Vec<Group>,
    size: usize,
}

/// One feature for each combination of labels. The last axis counts fastest.
struct Group {
    name: String,
    start: usize,
    axes: Vec<Axis>,
}

impl Table {
    /// Returns the number of the group's first feature.
    pub(super) fn add(&mut self, name: impl Into<String>, axes: &[&Axis]) -> usize {
        let start = self.size;
        self.size += axes.iter().map(|axis| axis.len()).product::<usize>();
        self.groups.push(Group { name: name.into(), start, axes: axes.iter().map(|&axis| axis.clone()).collect() });
        start
    }

    pub fn zeros(&self) -> Vec<f32> {
        vec![0.0; self.size]
    }

    /// Whether a label can be told from the others in a name.
    pub fn can_name(label: &str) -> bool {
        !label.contains(SEPARATOR.trim())
    }

    /// A feature's group, and its name there.
    pub fn name_of(&self, index: usize) -> (&str, String) {
        let group = &self.groups[self.groups.partition_point(|group| group.start <= index) - 1];
        let (mut rest, mut labels) = (index - group.start, Vec::new());
        for axis in group.axes.iter().rev() {
            labels.insert(0, &*axis[rest % axis.len()]);
            rest /= axis.len();
        }
        (&group.name, labels.join(SEPARATOR))
    }

    pub(super) fn read(&self, written: &Weights, weights: &mut [f32]) {
        for group in &self.groups {
            for (name, weight) in written.get(&group.name).into_iter().flatten() {
                let mut labels = name.split(SEPARATOR);
                let step = |index: usize, axis: &Axis| {
                    let label = labels.next()?;
                    Some(index * axis.len() + axis.iter().position(|known| known == label)?)
                };
                if let Some(index) = group.axes.iter().try_fold(0, step) {
                    weights[group.start + index] = *weight as f32 / Learnt::UNIT;
                }
            }
        }
    }

    /// Those that do not round to 0.
    pub fn write(&self, weights: &[f32]) -> Weights {
        let mut written = Weights::new();
        for (index, weight) in weights.iter().map(|weight| (weight * Learnt::UNIT).round() as i64).enumerate() {
            if weight != 0 {
                let (group, name) = self.name_of(index);
                written.entry(group.into()).or_default().push((name, weight));
            }
        }
        written
    }
}

pub(super) fn axis<T: ToString>(labels: impl IntoIterator<Item = T>) -> Axis {
    labels.into_iter().map(|label| label.to_string()).collect()
}
