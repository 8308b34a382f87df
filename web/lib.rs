//! Internal to Plyforge: the files of the browser board, for a server to embed.

/// A debug build reads these from disk, so that an edit of the page needs no compiling.
#[derive(rust_embed::Embed)]
#[folder = "page"]
pub struct Page;
