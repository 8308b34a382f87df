//! The weights and books that come with a game.
//!
//! They are part of the program, unless the feature `supplied-assets` leaves them to be downloaded.

/// The bytes of a file in the `assets` folder of the crate that calls this.
#[cfg(not(feature = "supplied-assets"))]
#[macro_export]
macro_rules! asset {
    ($name:literal) => {
        include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $name))
    };
}

/// The bytes of a file in the `assets` folder of the crate that calls this, as they were supplied.
#[cfg(feature = "supplied-assets")]
#[macro_export]
macro_rules! asset {
    ($name:literal) => {
        $crate::assets::supplied(concat!(env!("CARGO_PKG_NAME"), "/", $name))
    };
}

#[cfg(feature = "supplied-assets")]
static SUPPLIED: std::sync::Mutex<Vec<(String, &[u8])>> = std::sync::Mutex::new(Vec::new());

/// Supplies a file, such as `plyforge-kalah/networks.bin`. Do so before its game is searched.
#[cfg(feature = "supplied-assets")]
pub fn supply(name: String, bytes: &'static [u8]) {
    SUPPLIED.lock().expect("no holder panics").push((name, bytes));
}

/// What was supplied under a name.
#[cfg(feature = "supplied-assets")]
pub fn supplied(name: &str) -> &'static [u8] {
    let found = SUPPLIED.lock().expect("no holder panics").iter().find(|it| it.0 == name).cloned();
    found.unwrap_or_else(|| panic!("{name} was not supplied")).1
}
