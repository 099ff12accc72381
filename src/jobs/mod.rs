//! Whole tasks, from names of files to answers, which the command and the Python package share.

pub mod batch;
pub mod marking;
