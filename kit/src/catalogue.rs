//! The parts of the catalogue, written in the concept format. `build.rs` lists their files.

macro_rules! entry {
    ($name:literal) => {
        ($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/catalogue/", $name, ".yaml")))
    };
}

/// The name and the definition of each part that is a group of simpler parts, by name.
pub const COMPONENTS: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/components.rs"));

/// The parts that are single solids, described in the same way.
pub const SOLIDS: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/solids.rs"));
