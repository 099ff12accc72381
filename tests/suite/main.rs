//! The test suite, as one program so that it links once. Tests that need Graphviz, GNU parallel or Chromium are ignored.

mod batch;
mod check;
mod cli;
mod diagrams;
mod docs;
mod dot;
mod dot_reader;
mod fast_paths;
mod formats;
mod graphviz;
mod large_files;
mod layers;
mod library;
mod mutation;
mod normal_play;
mod page;
mod play;
mod released_api;
mod released_files;
mod rules;
mod support;
mod theory;
