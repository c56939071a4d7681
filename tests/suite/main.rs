//! The integration tests: the library and the program, as their users call them.

mod support;

mod board;
mod bundled;
mod campaign;
mod perft;
