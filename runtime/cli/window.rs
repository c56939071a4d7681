//! The console window that Windows opens for a program that is started with a double click.

use std::io::{self, IsTerminal};

use super::tell;

/// Whether this program has a console window to itself, which therefore closes when the program ends.
pub fn is_our_own() -> bool {
    programs_in_console() == Some(1) && io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// Keeps the window open until the user has read what is in it.
pub fn wait_for_reader() {
    tell("\nPress Enter to close this window.");
    _ = io::stdin().read_line(&mut String::new());
}

/// A shell that started the program is in the console too.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library cannot ask this")]
fn programs_in_console() -> Option<u32> {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetConsoleProcessList(ids: *mut u32, room: u32) -> u32;
    }
    let mut id = 0;
    // SAFETY: there is room for the one id that it may write. With more programs it only counts them.
    Some(unsafe { GetConsoleProcessList(&raw mut id, 1) })
}

#[cfg(not(windows))]
fn programs_in_console() -> Option<u32> {
    None
}
