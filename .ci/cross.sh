# shellcheck shell=bash
# What the scripts that build for another system share. Source it in the root of the checkout, and then:
#
#     prepare_target aarch64-unknown-linux-gnu
#     cargo build "${cross_args[@]}"

tools="${TURNWRIGHT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/turnwright-tools}"

# Installs the standard library and the C++ compiler for a target, and exports what cargo needs to use them.
# It leaves cargo's arguments, `--target` among them, in the array `cross_args`. Emscripten is left to the caller.
prepare_target() {
    local target=$1
    cross_args=(--target "$target")
    has_standard_library "$target" || rustup target add "$target" >/dev/null 2>&1 || true
    has_standard_library "$target" || build_standard_library "$target"

    case $(uname -s)-$(uname -m):$target in
    Linux-*:x86_64-pc-windows-gnu)
        # Luau uses std::mutex, which only the POSIX variant of MinGW has.
        use_compiler "$target" x86_64-w64-mingw32-gcc-posix x86_64-w64-mingw32-g++-posix g++-mingw-w64-x86-64-posix
        ;;
    Linux-x86_64:aarch64-unknown-linux-gnu)
        use_compiler "$target" aarch64-linux-gnu-gcc aarch64-linux-gnu-g++ g++-aarch64-linux-gnu
        ;;
    esac

    # A player on Windows has the runtime of neither C++ compiler, so it goes into the program.
    export CXXSTDLIB_x86_64_pc_windows_gnu=static:-bundle=stdc++
    export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS='-C target-feature=+crt-static'
}

has_standard_library() {
    compgen -G "$(rustc --print target-libdir --target "$1" | tr '\134' /)/libstd-*.rlib" >/dev/null
}

# For a machine where rustup can fetch nothing: cargo compiles the standard library from its source.
build_standard_library() {
    local target=$1 version library object
    version=$(rustc --version | cut -d ' ' -f 2)
    library=$(rustc --print sysroot)/lib/rustlib/src/rust/library
    if [ ! -d "$library" ]; then
        library=$tools/rust-src-$version/lib/rustlib/src/rust/library
        if [ ! -d "$library" ] && ! command -v micromamba >/dev/null; then
            echo "error: Rust has no standard library for $target. Run: rustup target add $target" >&2
            exit 1
        fi
        [ -d "$library" ] || micromamba create --yes --quiet --no-deps --prefix "$tools/rust-src-$version" \
            --channel conda-forge "rust-src=$version" >&2
        # Cargo has no other way to name the folder, and a copy in the toolchain would be in rustup's way.
        export __CARGO_TESTS_ONLY_SRC_ROOT=$library
    fi
    export RUSTC_BOOTSTRAP=1
    cross_args+=("-Zbuild-std=std,panic_unwind")

    # Cargo does not build the two objects that begin and end a MinGW program.
    if [ "$target" = x86_64-pc-windows-gnu ]; then
        local startup=$tools/windows-startup-$version
        mkdir -p "$startup"
        for object in rsbegin rsend; do
            [ -f "$startup/$object.o" ] ||
                rustc --target "$target" --emit obj -o "$startup/$object.o" "$library/rtstartup/$object.rs"
        done
        export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS="-L $startup"
    fi
}

# Usage: use_compiler TARGET C_COMPILER C++_COMPILER DEBIAN_PACKAGE
use_compiler() {
    local name=${1//-/_}
    sh .ci/apt-install "$3" "$4" >&2
    export "CC_$name=$2" "CXX_$name=$3" "CARGO_TARGET_${name^^}_LINKER=$2"
}
