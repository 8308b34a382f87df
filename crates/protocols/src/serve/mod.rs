//! The engine side: answering a GUI or a match manager.
