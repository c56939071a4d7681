//! Gradient descent with a step of its own for each weight, so that rare features learn as well as common
//! ones, and a feature that counts thousands as well as one that is 0 or 1.

use crate::ai::learnt::Feature;

pub(super) struct Descent {
    rate: f32,
    records: Vec<Record>,
}

/// The features that have occurred, each with its weight and its record.
pub(super) type Learnt = Vec<(usize, f32, [f32; 3])>;

#[derive(Clone, Copy)]
struct Record {
    /// The largest amount that the feature has had.
    scale: f32,
    /// The squares of its gradients and of its amounts, each summed.
    gradients: f32,
    amounts: f32,
    is_dropped: bool,
}

impl Descent {
    pub fn new(size: usize, rate: f32) -> Self {
        Self { rate, records: vec![Record { scale: 1.0, gradients: 1.0, amounts: 0.0, is_dropped: false }; size] }
    }

    /// Moves a feature's weight so that its sum grows, or shrinks if the `error` is below 0.
    #[inline]
    pub fn step(&mut self, weights: &mut [f32], Feature { index, amount }: Feature, error: f32, pace: f32) {
        let record = &mut self.records[index as usize];
        if !record.is_dropped {
            record.scale = record.scale.max(amount.abs());
            let gradient = error * amount / record.scale;
            record.gradients += gradient * gradient;
            record.amounts += amount * amount;
            weights[index as usize] += pace * self.rate * gradient / (record.scale * record.gradients.sqrt());
        }
    }

    pub fn learnt(&self, weights: &[f32]) -> Learnt {
        let seen = self.records.iter().enumerate().filter(|(_, record)| record.amounts > 0.0);
        seen.map(|(index, record)| (index, weights[index], [record.scale, record.gradients, record.amounts])).collect()
    }

    /// Takes the mean of each weight and another descent's, by how often each has seen the feature.
    pub fn mix_in(&mut self, weights: &mut [f32], other: Learnt) -> Option<()> {
        for (index, weight, [scale, gradients, amounts]) in other {
            let is_sound =
                weight.is_finite() && [scale, gradients, amounts].iter().all(|sum| (0.0..1e30).contains(sum));
            let record = self.records.get_mut(index).filter(|_| is_sound && amounts > 0.0)?;
            (record.scale, record.gradients) = (record.scale.max(scale), record.gradients + gradients);
            record.amounts += amounts;
            weights[index] += (weight - weights[index]) * (amounts / record.amounts);
        }
        Some(())
    }

    /// Keeps the `count` weights that have mattered most. The others stay 0, and those learn to make up for them.
    pub fn prune(&mut self, weights: &mut [f32], count: usize) {
        // The root keeps a feature that is rare but decisive from losing its place to a common one that says little.
        let merit = |index: usize| weights[index].abs() * self.records[index].amounts.sqrt().sqrt();
        let mut order: Vec<_> = (0..weights.len()).collect();
        order.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
        for &index in order.iter().skip(count) {
            (weights[index], self.records[index].is_dropped) = (0.0, true);
        }
    }
}
