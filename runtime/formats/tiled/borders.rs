//! The borders between cells along which an object's outline runs.

use super::frame::Frame;
use super::shape::Point;
use crate::board::{Cell, Offset};

/// Each pair of cells with a side in common whose centres a line separates, the one on its left first.
/// `along` are the positions through which it runs.
pub fn crossed(frame: &Frame, [from, to]: [Point; 2], along: &[Offset]) -> Vec<[Cell; 2]> {
    let around = |(x, y): Offset| (-1..=1).flat_map(move |dy| (-1..=1).map(move |dx| (x + dx, y + dy)));
    let mut near: Vec<_> = along.iter().copied().flat_map(around).collect();
    near.sort_unstable();
    near.dedup();
    let is_left =
        |[a, b]: [Point; 2], point: Point| (b[0] - a[0]) * (point[1] - a[1]) < (b[1] - a[1]) * (point[0] - a[0]);
    let mut pairs = Vec::new();
    for &left in near.iter().filter(|&&at| is_left([from, to], frame.tiling.centre(at))) {
        for right in around(left).filter(|&at| !is_left([from, to], frame.tiling.centre(at))) {
            let between = [left, right].map(|at| frame.tiling.centre(at));
            if let (Some(left), Some(right)) = (frame.slot(left), frame.slot(right))
                && frame.share_a_side(left, right)
                && is_left(between, from) != is_left(between, to)
            {
                pairs.push([left, right]);
            }
        }
    }
    pairs
}
