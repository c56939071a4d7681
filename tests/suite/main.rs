//! The integration tests: the library and the program, as their users call them.

mod support;

mod ai;
mod api;
mod board;
mod bundled;
mod campaign;
mod engine;
mod examples;
mod forms;
mod lab;
mod layers;
mod luau;
mod maps;
mod mutations;
mod options;
mod packs;
mod perft;
mod portability;
mod program;
mod reload;
mod require;
mod sandbox;
mod saves;
mod server;
mod tables;
mod tiled;
mod turns;
mod tutorials;
mod workbench;
