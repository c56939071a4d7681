//! The difference between two versions of a table, so that keeping both costs only what changed.

use super::Value;

/// One step of going from an old sequence to a new one. Positions count in the one or the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    /// The new item comes in before the old one.
    Inserted {
        old: usize,
        new: usize,
    },
    /// The old item goes, before the new one.
    Removed {
        old: usize,
        new: usize,
    },
    Changed {
        old: usize,
        new: usize,
    },
}

/// The steps from one sequence to another, in order. It takes linear time, and finds the few steps of items that
/// were changed, or added or dropped here and there or at one place. Other changes take more steps than they need.
pub fn differences<T: PartialEq>(before: &[T], after: &[T]) -> Vec<Difference> {
    let shared = before.iter().zip(after).take_while(|pair| pair.0 == pair.1).count();
    let tail = before[shared..].iter().rev().zip(after[shared..].iter().rev()).take_while(|pair| pair.0 == pair.1);
    let tail = tail.count();
    let (before, after) = (&before[..before.len() - tail], &after[..after.len() - tail]);
    let (mut old, mut new, mut steps) = (shared, shared, Vec::new());
    // A list of the latest so many loses its first item as it gains a last.
    if before.len() == after.len() && before.len() > old + 2 && before[old + 1..] == after[new..after.len() - 1] {
        steps.push(Difference::Removed { old, new });
        old += 1;
    }
    loop {
        let (left, right) = (&before[old..], &after[new..]);
        let step = match (left, right) {
            ([], []) => return steps,
            ([a, ..], [b, ..]) if a == b => None,
            ([], _) => Some(Difference::Inserted { old, new }),
            (_, []) => Some(Difference::Removed { old, new }),
            ([a, ..], [_, next, ..]) if right.len() > left.len() && a == next => {
                Some(Difference::Inserted { old, new })
            }
            ([_, next, ..], [b, ..]) if left.len() > right.len() && b == next => Some(Difference::Removed { old, new }),
            _ => Some(Difference::Changed { old, new }),
        };
        old += usize::from(!matches!(step, Some(Difference::Inserted { .. })));
        new += usize::from(!matches!(step, Some(Difference::Removed { .. })));
        steps.extend(step);
    }
}

/// What turns one value into another.
#[derive(Clone, Debug)]
pub enum Edit {
    Whole(Value),
    Items(Steps<Value>),
    Entries(Steps<(Value, Value)>),
}

/// Each with its position in the old table, in order.
type Steps<T> = Box<[(usize, Step<T>)]>;

#[derive(Clone, Debug)]
pub enum Step<T> {
    Insert(T),
    Remove,
    Change(Edit),
}

/// An item of an array, or an entry of a table.
trait Part: Clone + PartialEq {
    fn key(&self) -> &Value;
    fn value(&self) -> &Value;
    fn with_value(&self, value: Value) -> Self;
}

impl Part for Value {
    fn key(&self) -> &Value {
        &Value::Nil
    }
    fn value(&self) -> &Value {
        self
    }
    fn with_value(&self, value: Value) -> Self {
        value
    }
}

impl Part for (Value, Value) {
    fn key(&self) -> &Value {
        &self.0
    }
    fn value(&self) -> &Value {
        &self.1
    }
    fn with_value(&self, value: Value) -> Self {
        (self.0.clone(), value)
    }
}

impl Edit {
    pub fn between(old: &Value, new: &Value) -> Self {
        let edit = match (old, new) {
            (Value::List(old), Value::List(new)) => steps(old, new).map(Self::Items),
            (Value::Map(old), Value::Map(new)) => steps(old, new).map(Self::Entries),
            _ => None,
        };
        edit.unwrap_or_else(|| Self::Whole(new.clone()))
    }

    /// The new value, given the old one that it was made for.
    pub fn applied_to(&self, old: &Value) -> Value {
        match self {
            Self::Whole(new) => new.clone(),
            Self::Items(steps) => Value::List(follow(steps, old.as_list().unwrap_or_default()).into()),
            Self::Entries(steps) => Value::Map(follow(steps, old.entries()).into()),
        }
    }

    /// As [`Value::size`].
    pub fn size(&self) -> usize {
        fn sum<T: Part>(steps: &Steps<T>) -> usize {
            let size = |(_, step): &(usize, Step<T>)| match step {
                Step::Insert(part) => part.key().size() + part.value().size(),
                Step::Remove => 1,
                Step::Change(edit) => edit.size().max(1),
            };
            steps.iter().map(size).sum()
        }
        match self {
            Self::Whole(value) => value.size(),
            Self::Items(steps) => sum(steps),
            Self::Entries(steps) => sum(steps),
        }
    }
}

/// None if most of the table is simply other, so that the whole takes less room.
fn steps<T: Part>(before: &[T], after: &[T]) -> Option<Steps<T>> {
    let mut steps = Vec::new();
    for difference in differences(before, after) {
        match difference {
            Difference::Inserted { old, new } => steps.push((old, Step::Insert(after[new].clone()))),
            Difference::Removed { old, .. } => steps.push((old, Step::Remove)),
            Difference::Changed { old, new } if before[old].key() == after[new].key() => {
                steps.push((old, Step::Change(Edit::between(before[old].value(), after[new].value()))));
            }
            Difference::Changed { old, new } => {
                steps.extend([(old, Step::Insert(after[new].clone())), (old, Step::Remove)]);
            }
        }
    }
    let is_partial = |(_, step): &(usize, Step<T>)| matches!(step, Step::Change(Edit::Items(_) | Edit::Entries(_)));
    (2 * steps.len() < after.len() || steps.iter().any(is_partial)).then(|| steps.into())
}

fn follow<T: Part>(steps: &Steps<T>, old: &[T]) -> Vec<T> {
    let (mut new, mut copied) = (Vec::with_capacity(old.len() + 1), 0);
    for (position, step) in steps {
        new.extend_from_slice(&old[copied..*position]);
        copied = position + usize::from(!matches!(step, Step::Insert(_)));
        match step {
            Step::Insert(part) => new.push(part.clone()),
            Step::Remove => {}
            Step::Change(edit) => new.push(old[*position].with_value(edit.applied_to(old[*position].value()))),
        }
    }
    new.extend_from_slice(&old[copied..]);
    new
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn tables() -> impl Strategy<Value = Value> {
        (0..3_i64).prop_map(Value::Int).prop_recursive(3, 40, 9, |inner| {
            let entries = prop::collection::btree_map((0..9_i64).prop_map(Value::Int), inner.clone(), 0..9);
            prop_oneof![prop::collection::vec(inner, 0..9).prop_map(Value::from_iter), entries.prop_map(Value::map)]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..Default::default() })]
        #[test]
        fn an_edit_makes_the_new_value(old in tables(), new in tables()) {
            prop_assert_eq!(Edit::between(&old, &new).applied_to(&old), new);
        }
    }

    #[test]
    fn an_edit_is_as_small_as_the_change() {
        let list = |numbers: &mut dyn Iterator<Item = i64>| numbers.collect::<Value>();
        let old = list(&mut (0..1000));
        let changed = [
            list(&mut (0..1001)),
            list(&mut (-1..1000)),
            list(&mut (1..1001)),
            list(&mut (0..1000).filter(|number| number % 400 != 7)),
            list(&mut (0..1001).map(|number| if number == 3 { -1 } else { number })),
        ];
        let nested = |list: &Value| Value::map([("log".into(), list.clone())]);
        for new in &changed {
            assert!(Edit::between(&old, new).size() <= 3);
            assert!(Edit::between(&nested(&old), &nested(new)).size() <= 3);
        }
    }
}
