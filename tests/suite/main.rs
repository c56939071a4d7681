//! The integration tests: the library and the program, as their users call them.

mod support;

mod ai;
mod api;
mod board;
mod bundled;
mod campaign;
mod engine;
mod examples;
mod forecasts;
mod forms;
mod lab;
mod layers;
mod lua_libraries;
mod maps;
mod media;
mod mod_files;
mod mutations;
mod options;
mod packs;
mod perft;
mod portability;
mod program;
mod reload;
mod sandbox;
mod saves;
mod secrets;
mod server;
mod tables;
mod tiled;
mod tiled_art;
mod turns;
mod tutorials;
mod undo;
mod workbench;
