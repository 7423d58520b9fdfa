//! The parts of the catalogue that are groups of simpler parts, written in the concept format.

macro_rules! components {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../catalogue/", $name, ".yaml")))),*]
    };
}

/// Each component's name and definition.
pub const COMPONENTS: &[(&str, &str)] = &components![
    "bearing",
    "bracket",
    "button",
    "clamp",
    "counter",
    "dial",
    "flange",
    "foot",
    "hopper",
    "knob",
    "lamp",
    "lever",
    "motor",
    "nameplate",
    "nut",
    "piston",
    "plate",
    "pulley",
    "rack",
    "rail",
    "ratchet",
    "saddle",
    "scale",
    "stand",
    "star_wheel",
    "tank",
    "tray",
    "trough",
    "valve",
    "washer"
];

/// The parts that are single solids, described in the same way.
pub const SOLIDS: &[(&str, &str)] = &components!["gear", "screw"];
