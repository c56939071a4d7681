//! Pushing onto the vectors that every command fills.

use std::mem::ManuallyDrop;

/// `Vec::push` for a value that was just put together.
pub(crate) trait Append<T> {
    /// `push` builds the value on the stack, in case growing the vector unwinds, and then copies it
    /// with loads that are wider than the stores were, which stalls the processor. This lets it
    /// be built in place. It would leak if the vector could not grow.
    fn append_one(&mut self, item: T);
}

impl<T> Append<T> for Vec<T> {
    #[inline(always)]
    fn append_one(&mut self, item: T) {
        let item = ManuallyDrop::new(item);
        self.reserve(1);
        // Always true, and it shows the compiler that `push` cannot unwind.
        if self.len() != self.capacity() {
            self.push(ManuallyDrop::into_inner(item));
        }
    }
}
