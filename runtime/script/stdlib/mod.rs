//! Replaces the functions of Luau's libraries that would differ between machines, or work where
//! the budget cannot see it. Those that are better replaced in Lua are in `scripts/prelude.luau`.

mod addresses;
mod math;
mod pattern;
mod prices;
mod search;

use super::call::Native;
use super::stack::Stack;

const REPLACED: [(&str, &[Native]); 11] = [
    ("_G", addresses::TOSTRING),
    ("_G", prices::GLOBALS),
    ("_G", super::freezing::SETMETATABLE),
    ("bit32", prices::BIT32),
    ("math", math::FUNCTIONS),
    ("math", prices::MATH),
    ("string", addresses::FORMAT),
    ("string", prices::STRING),
    ("string", search::FUNCTIONS),
    ("table", prices::TABLE),
    ("utf8", prices::UTF8),
];

/// Puts each replacement in its library. It keeps Luau's function, and may call that.
pub fn install(stack: Stack) {
    for (library, natives) in REPLACED {
        stack.push_globals();
        stack.replace_with_field(library);
        let library = stack.top();
        for native in natives {
            stack.push_copy(library);
            stack.replace_with_field(native.name);
            stack.push_native(native, 1);
            stack.set_field(library, native.name);
        }
        stack.pop(1);
    }
}

/// The functions, as library and name, whose results differ from those of Luau's own. The compiler
/// must not put Luau's in line.
pub fn portable_functions() -> impl Iterator<Item = (&'static str, &'static str)> {
    math::FUNCTIONS.iter().map(|native| ("math", native.name)).chain([("vector", "lerp")])
}
