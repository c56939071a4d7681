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
    cross_args=(--target "$target" --config profile.dev.package.turnwright.debug=false)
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
            fail "Rust has no standard library for $target. Run: rustup target add $target"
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

# Installs what runs a target's programs on this machine, and leaves its name in `runner`: Wine, QEMU, or
# nothing if they run as they are. Cargo then runs tests with it too.
prepare_runner() {
    runner=
    case $(uname -s)-$(uname -m):$1 in
    Linux-x86_64:x86_64-pc-windows-gnu)
        prepare_wine >&2
        runner=wine
        export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=$runner
        ;;
    Linux-x86_64:aarch64-unknown-linux-gnu)
        sh .ci/apt-install qemu-aarch64 qemu-user >&2
        runner=qemu-aarch64
        export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=$runner TURNWRIGHT_TEST_EMULATOR=$runner
        export QEMU_LD_PREFIX=${QEMU_LD_PREFIX:-/usr/aarch64-linux-gnu}
        ;;
    esac
}

# Makes a Windows of our own, so that the user's is left alone.
prepare_wine() {
    sh .ci/apt-install wine wine wine64
    export WINEPREFIX=$tools/wine WINEDEBUG=${WINEDEBUG:--all} WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    # Wine takes the encoding of file names from the locale.
    export LC_ALL=C.UTF-8
    local random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    mkdir -p "$WINEPREFIX"
    # The first program starts Wine's services, which would hold its output open for seconds after it has ended.
    wine cmd /c exit </dev/null >"$WINEPREFIX/start.log" 2>&1 || fail "Wine does not start. See $WINEPREFIX/start.log"
    # Rust's standard library takes random numbers from this part of Windows 10, which Wine 8 lacks.
    [ -f "$random" ] || x86_64-w64-mingw32-gcc-posix -shared -x c -o "$random" - -ladvapi32 <<'C'
unsigned char SystemFunction036(void *bytes, unsigned long count);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
    return SystemFunction036(bytes, count);
}
C
}

# Usage: use_compiler TARGET C_COMPILER C++_COMPILER DEBIAN_PACKAGE
use_compiler() {
    local name=${1//-/_}
    sh .ci/apt-install "$3" "$4" >&2
    export "CC_$name=$2" "CXX_$name=$3" "CARGO_TARGET_${name^^}_LINKER=$2"
}

# Fails unless a program for Windows needs only DLLs that are part of Windows 10, and has the stack that
# build.rs asks for.
check_windows_program() {
    local own='advapi32|api-ms-win-core-.*|bcrypt|bcryptprimitives|combase|gdi32|iphlpapi|kernel32|msvcrt|ntdll|ole32|shell32|user32|userenv|ws2_32'
    local objdump headers others
    objdump=$(command -v x86_64-w64-mingw32-objdump || command -v objdump) || fail "objdump is needed, to check $1"
    headers=$("$objdump" --private-headers "$1" | tr -d '\r')
    grep -qi 'DLL Name: kernel32.dll' <<<"$headers" || fail "objdump shows no imports of $1"
    if others=$(sed -n 's/.*DLL Name: //p' <<<"$headers" | grep -Eivx "($own)\.dll"); then
        fail "$1 needs DLLs that Windows lacks: ${others//$'\n'/ }"
    fi
    grep -Eq '^SizeOfStackReserve\s+0*800000$' <<<"$headers" || fail "$1 does not have a stack of 8 MB"
}

fail() {
    echo "error: $1" >&2
    exit 1
}
