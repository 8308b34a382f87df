//! The formats, one to a module.

pub(crate) mod eothello;
pub(crate) mod ggf;
pub(crate) mod gomotur;
pub(crate) mod jsonl;
pub(crate) mod moves;
pub(crate) mod othello_quest;
pub(crate) mod pente_org;
pub(crate) mod pgn;
pub(crate) mod playok_gomoku;
pub(crate) mod pos;
pub(crate) mod psq;
pub(crate) mod renjunet;
pub(crate) mod renlib;
pub(crate) mod sav;
pub(crate) mod sgf;
pub(crate) mod svg;
pub(crate) mod uci_connect4;
pub(crate) mod wthor;
pub(crate) mod yixin;
