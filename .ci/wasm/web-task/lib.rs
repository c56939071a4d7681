//! Takes the place of the crate that `bevy_tasks` runs tasks with in a browser. That crate does not compile when
//! panics unwind, as Luau's errors must. Turnwright uses the `World` alone, which starts no tasks.

pub fn spawn_local<F: Future + 'static>(_future: F) -> async_task::Task<F::Output> {
    unreachable!("the player runs no tasks")
}
