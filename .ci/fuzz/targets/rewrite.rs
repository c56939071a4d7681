//! Whatever Luau's compiler accepts, the rewrite does too.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The whole script is compiled, and none of it runs.
    let lua = format!("if select('#') == 0 then return end;{text}");
    // The sandbox has names of its own, and a file with a zero byte is not taken for text.
    let is_allowed = !lua.contains("__tw_") && !lua.contains('\0');
    if is_allowed && mlua::chunk::Compiler::new().set_optimization_level(2).compile(&lua).is_ok() {
        let problems = turnwright_fuzz::script(&lua).unwrap().load().err().expect("the mod declares no game");
        let in_script =
            problems.0.iter().find(|problem| problem.span.iter().any(|span| span.source.name.ends_with(".lua")));
        // The rewrite adds calls and locals, which can take a function past one of Luau's limits.
        assert!(in_script.is_none_or(|problem| problem.message.to_lowercase().contains("exceeded")), "{problems}");
    }
});
