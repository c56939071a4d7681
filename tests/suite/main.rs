//! The integration tests: the library and the program, as their users call them.

mod support;

mod board;
mod bundled;
mod campaign;
mod forms;
mod maps;
mod perft;
mod tables;
mod tiled;
