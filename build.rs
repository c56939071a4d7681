//! Makes scripts behave the same on every system, however the program is built or installed.
//!
//! Where a processor can multiply and add in one instruction, C++ compilers use it, and the result is
//! rounded once and not twice. That changes `%`, `math.noise` and vectors, in Luau's interpreter
//! and wherever it works out constants. One flag stops it, but a package cannot give a flag to the
//! build of its dependency, and Cargo reads no `config.toml` of a package that it installs.
//!
//! So for such a processor, this builds the same Luau again with the flag. All of it is linked, before the
//! copy that `mlua-sys` built, and the linker then has no use for that copy.

use std::process::Stdio;
use std::{env, fs};

/// What the main thread has on Linux and macOS. On Windows it would have 1 or 2 MB.
const MAIN_STACK_BYTES: usize = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=LUAU_CXXFLAGS");
    let users_flags = env::var("LUAU_CXXFLAGS").unwrap_or_default();
    if may_fuse(&users_flags) {
        link_unfused_luau(&users_flags);
    }
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
        println!("cargo::rustc-link-arg-bins={}{MAIN_STACK_BYTES}", if is_msvc { "/STACK:" } else { "-Wl,--stack," });
    }
}

/// Whether the C++ compiler may fuse a multiplication and an addition, and takes the flag that stops it.
fn may_fuse(users_flags: &str) -> bool {
    let architecture = env::var("CARGO_CFG_TARGET_ARCH").expect("Cargo names the architecture");
    if architecture.starts_with("wasm") {
        return false;
    }
    let compiler = cc::Build::new().cpp(true).get_compiler();
    if compiler.is_like_msvc() {
        if architecture != "x86_64" {
            println!("cargo::warning=with Visual C++ on {architecture}, scripts may round unlike other machines");
        }
        return false;
    }
    if architecture != "x86_64" {
        return true;
    }
    // Plain x86-64 has no such instruction. `-march=native` has, and so has the default of some systems.
    let mut list_macros = compiler.to_command();
    list_macros.args(users_flags.split_whitespace()).args(["-dM", "-E", "-x", "c++", "-"]).stdin(Stdio::null());
    let macros = list_macros.output().expect("a C++ compiler is needed").stdout;
    ["__FMA__", "__FMA4__", "__AVX512F__"].iter().any(|name| String::from_utf8_lossy(&macros).contains(name))
}

fn link_unfused_luau(users_flags: &str) {
    // Luau is too slow to use without optimisation, whatever the profile says of our own code.
    let level = if env::var("OPT_LEVEL").is_ok_and(|level| level == "0" || level == "1") { "-O2" } else { "" };
    #[expect(unsafe_code, reason = "`luau0-src` takes flags only from the environment")]
    // SAFETY: this program has no other thread.
    unsafe {
        env::set_var("LUAU_CXXFLAGS", format!("{level} {users_flags} -ffp-contract=off"));
    }
    // These are the settings of `mlua-sys` with the feature `luau-jit`.
    let luau = luau0_src::Build::new().enable_codegen(true).set_max_cstack_size(1_000_000).set_vector_size(3).build();
    let folder = luau.lib_dir();
    println!("cargo::rustc-link-search=native={}", folder.display());
    for name in luau.libs() {
        // The other copy's folder is searched too, and has the same names.
        fs::rename(folder.join(format!("lib{name}.a")), folder.join(format!("libunfused_{name}.a")))
            .expect("Luau's libraries were just built");
        println!("cargo::rustc-link-lib=static:+whole-archive=unfused_{name}");
    }
}
