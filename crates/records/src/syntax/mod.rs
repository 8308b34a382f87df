//! The syntax and the conventions that several formats share.

pub(crate) mod brackets;
pub(crate) mod delimited;
pub(crate) mod fields;
pub(crate) mod json;
pub(crate) mod movetext;
pub(crate) mod points;
pub(crate) mod tag_pairs;
pub(crate) mod words;
