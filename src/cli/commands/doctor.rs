//! The `doctor` command: what this machine can do.

use crate::host::Host;
use crate::outcome::Outcome;
use crate::system::Chrome;
use cutaway::World;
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

/// What is said where there is no browser, and no adapter.
const LACKS: [&str; 2] = if cfg!(target_family = "wasm") {
    [
        "none under Node: `capture --browser` needs the native `cutaway` binary",
        "flat in PNG and GIF under Node: shading them needs the native `cutaway` binary",
    ]
} else {
    [
        "none: `capture --browser` needs Chrome or Chromium on PATH, or CUTAWAY_CHROME",
        "no graphics adapter: PNG and GIF get their flat form; on Debian, install mesa-vulkan-drivers",
    ]
};

pub fn doctor(host: &Host) -> Outcome {
    let version = env!("CARGO_PKG_VERSION");
    let chrome = Chrome::find().map(|chrome| chrome.path.display().to_string());
    let adapter = host.adapter().map(Adapter::name);
    let has_ffmpeg = host.video_encoder().is_some();
    let fonts = Fonts::new("en").with_installed(host.installed_fonts());
    let (mut covered, mut missing) = (Vec::new(), Vec::new());
    for (script, letter) in SCRIPTS {
        let is_drawn = fonts.shape(letter, TextStyle::NOTE).missing().next().is_none();
        if is_drawn { covered.push(script) } else { missing.push(script) }
    }

    let [no_chrome, no_adapter] = LACKS;
    let advice = if missing.is_empty() {
        String::new()
    } else {
        format!("; for {}, name a font under `fonts`", missing.join(", "))
    };
    let lines = [
        format!("cutaway {version}: build, audit, inspect and capture need nothing else"),
        format!("browser  {}", chrome.as_deref().unwrap_or(no_chrome)),
        format!("effects  {}", adapter.unwrap_or(no_adapter)),
        format!("video    {}", if has_ffmpeg { "ffmpeg" } else { "none: .mp4 and .webm need ffmpeg on the PATH" }),
        format!("fonts    {}{advice}", covered.join(", ")),
    ];
    let json = json!({
        "version": version,
        "browser": chrome,
        "adapter": adapter,
        "video": has_ffmpeg,
        "scripts": covered,
        "missing_scripts": missing,
    });
    Outcome::saying(lines.iter().map(|line| clean(line) + "\n").collect(), json)
}
