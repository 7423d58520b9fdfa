//! The parts of the catalogue that are groups of simpler parts, written in the concept format.

macro_rules! components {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../catalogue/", $name, ".yaml")))),*]
    };
}

/// Each component's name and definition.
pub const COMPONENTS: &[(&str, &str)] = &components!["plate", "saddle", "nameplate", "dial"];
