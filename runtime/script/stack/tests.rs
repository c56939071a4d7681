//! Misuses of the stack that safe code can attempt.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Arc;

use crate::rules::{Fault, Node, Source};
use crate::script::call::Native;
use crate::script::{Modules, Vm};

struct OnlyPrelude;

impl Modules for OnlyPrelude {
    fn find(&self, _: &str, name: &str) -> Result<(String, Arc<Source>), Fault> {
        Ok((name.into(), Source::new(name, None, include_str!("../../../scripts/prelude.luau"))))
    }

    fn data(&self, _: &Arc<Source>) -> Option<Result<Node, Fault>> {
        None
    }
}

fn vm() -> Rc<Vm> {
    Vm::new(Box::new(OnlyPrelude)).unwrap()
}

fn call(vm: &Vm, native: &'static Native) -> Result<(), Fault> {
    vm.enter(|stack| {
        stack.push_native(native, 0);
        stack.call(0, None);
        Ok(())
    })
}

const PANICS: &Native = &Native::plain("panics", |_| panic!("on purpose"));

#[test]
fn after_a_panic_the_vm_is_idle_and_runs_nothing() {
    let vm = vm();
    assert!(catch_unwind(AssertUnwindSafe(|| call(&vm, PANICS))).is_err());
    assert!(!vm.link.is_busy());
    assert!(vm.enter(|_| Ok(())).unwrap_err().message.contains("panicked"));
}

#[test]
fn a_panic_that_is_caught_inside_a_call_ends_that_call() {
    const CATCHES: &Native = &Native::plain("catches", |inner| {
        inner.give(catch_unwind(AssertUnwindSafe(|| call(inner.stack.vm, PANICS))).is_err())
    });
    let vm = vm();
    assert!(call(&vm, CATCHES).unwrap_err().message.contains("panicked"));
    assert!(!vm.link.is_busy());
}

#[test]
fn the_collector_waits_until_nothing_is_borrowed() {
    let (vm, text) = (vm(), "x".repeat(8 << 20));
    let outcome = vm.enter(|stack| {
        stack.push_text(&text);
        let borrowed = stack.bytes(-1);
        stack.pop(1);
        assert!(!stack.vm.link.collect_if_due());
        Ok(borrowed == Some(text.as_bytes()))
    });
    assert_eq!(outcome, Ok(true));
}

#[test]
#[should_panic(expected = "a value of another VM")]
fn a_kept_value_does_not_outlive_its_vm() {
    let kept = vm().prelude.get();
    let _ = vm().enter(|stack| {
        stack.push_kept(kept);
        Ok(())
    });
}
