//! The `doctor` command: what this machine can do.

use crate::command::Outcome;
use cutaway_render::Adapter;
use cutaway_render::text::{Fonts, TextStyle, clean};
use serde_json::json;

const SCRIPTS: [(&str, &str); 8] = [
    ("Latin", "é"),
    ("Greek", "λ"),
    ("Cyrillic", "ж"),
    ("Korean", "한"),
    ("Japanese", "あ"),
    ("Chinese", "中"),
    ("Arabic", "ع"),
    ("Hebrew", "א"),
];

pub fn examine() -> Outcome {
    let (version, fonts) = (env!("CARGO_PKG_VERSION"), Fonts::new("en"));
    let chrome = cutaway_audit::find_chrome().map(|path| path.display().to_string());
    let adapter = Adapter::find().map(Adapter::name);
    let covered = |wanted: bool| {
        Vec::from_iter(
            SCRIPTS
                .iter()
                .filter(|(_, letter)| fonts.shape(letter, TextStyle::NOTE).missing().next().is_none() == wanted)
                .map(|(name, _)| *name),
        )
    };
    let missing = if covered(false).is_empty() {
        String::new()
    } else {
        format!("; for {}, name a font under `fonts`", covered(false).join(", "))
    };
    let lines = [
        format!("cutaway {version}: build, audit, inspect and capture need nothing else"),
        format!(
            "browser  {}",
            chrome
                .as_deref()
                .unwrap_or("none: `capture --browser` needs Chrome or Chromium on PATH, or CUTAWAY_CHROME")
        ),
        format!(
            "effects  {}",
            adapter.unwrap_or(
                "no graphics adapter: PNG and GIF get their flat form; on Debian, install mesa-vulkan-drivers"
            )
        ),
        format!("fonts    {}{missing}", covered(true).join(", ")),
    ];
    let json = json!({ "version": version, "browser": chrome, "adapter": adapter, "scripts": covered(true), "missing_scripts": covered(false) });
    Outcome::saying(lines.iter().map(|line| clean(line) + "\n").collect(), json)
}
