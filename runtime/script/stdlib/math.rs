//! The functions of `math` that would differ between machines. Luau's versions call the C library,
//! round once or twice as the processor allows, or have dice of their own.

use crate::engine::{Match, dice};
use crate::rules::MAX_INTEGER;
use crate::script::call::{Call, Native, Returned};
use crate::script::stack::Type;

macro_rules! portable {
    ($($name:ident)*) => {
        pub const FUNCTIONS: &[Native] = &[
            $(Native::plain(stringify!($name), |call| apply(call, |[x]| libm::$name(x))),)*
            Native::plain("atan2", |call| apply(call, |[y, x]| libm::atan2(y, x))),
            Native::plain("pow", |call| apply(call, |[base, exponent]| libm::pow(base, exponent))),
            Native::plain("lerp", |call| apply(call, |[a, b, t]| if t == 1.0 { b } else { a + (b - a) * t })),
            Native::plain("log", log),
            Native::rolling("random", random),
        ];
    };
}
portable!(sin cos tan asin acos atan sinh cosh tanh exp log10);

#[inline]
fn apply<const N: usize>(call: Call, function: impl Fn([f64; N]) -> f64) -> Returned {
    call.give_number(function(std::array::from_fn(|index| call.stack.number_argument(index as i32 + 1))))
}

fn log(call: Call) -> Returned {
    if call.stack.type_of(2) == Type::Nil {
        return apply(call, |[number]| libm::log(number));
    }
    apply(call, |[number, base]| match base {
        2.0 => libm::log2(number),
        10.0 => libm::log10(number),
        _ => libm::log(number) / libm::log(base),
    })
}

fn random(call: Call, game: &mut Match) -> Returned {
    match (call.optional(1, Call::integer)?, call.optional(2, Call::integer)?) {
        (None, _) => call.give_number(dice::roll(game, 0, MAX_INTEGER)? as f64 / (MAX_INTEGER + 1) as f64),
        (Some(high), None) => call.give(dice::roll(game, 1, high)?),
        (Some(low), Some(high)) => call.give(dice::roll(game, low, high)?),
    }
}
