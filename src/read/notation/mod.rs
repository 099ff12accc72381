//! How people write a claim about a position: under which [`keys`], and in what [`text`].

pub(super) mod keys;
pub(super) mod text;
