//! `capture`, `new`, `skill`, `doctor` and `completions`.

use crate::support::*;
use serde_json::{Value, json};
use std::fs;

fn capture(source: &str, flags: &[&str]) -> (i32, Value, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let (status, report) = run("capture", source, &[&["-o", folder.path().to_str().unwrap()], flags].concat());
    for image in report["images"].as_array().into_iter().flatten() {
        let pixels = tiny_skia::Pixmap::load_png(folder.path().join(image["file"].as_str().unwrap())).unwrap();
        assert!(pixels.width().max(pixels.height()) <= 1600 && image["width"] == pixels.width(), "{image}");
    }
    (status, report, folder)
}

fn tiles<'a>(report: &'a Value, name: &str) -> Vec<&'a Value> {
    let images =
        report["images"].as_array().unwrap().iter().filter(|image| image["file"].as_str().unwrap().starts_with(name));
    images.flat_map(|image| image["tiles"].as_array().unwrap()).collect()
}

#[test]
fn capture_shows_the_figure_its_seams_its_tour_and_its_travel() {
    let (status, report, folder) = capture(&example("lock"), &[]);
    assert!(
        status == 0
            && ["figure-light.png", "figure-dark.png", "figure-phone.png", "index.json"]
                .iter()
                .all(|name| folder.path().join(name).exists())
    );
    let seams = tiles(&report, "seams");
    assert!(
        ["link end", "weave", "contact"].iter().all(|kind| seams.iter().any(|seam| seam["kind"] == *kind)),
        "{seams:?}"
    );
    assert_eq!(
        seams
            .iter()
            .filter(|seam| seam["caption"].as_str().unwrap().contains("coil")
                && seam["caption"].as_str().unwrap().contains("driver"))
            .count(),
        1
    );
    assert!(
        tiles(&report, "tour").len() == 5
            && tiles(&report, "travel").iter().any(|tile| tile["joint"] == "plug" && tile["value"] == 38.0)
    );
}

#[test]
fn capture_numbers_the_sheets_of_a_long_tour_and_each_stop_can_be_replayed() {
    let steps = String::from_iter((1..=9).map(|x| format!("  - {{ say: To {x}., set: {{ x: {x} }}, wait: 0.25 }}\n")));
    let source = figure(&format!(
        "  pin: {{ box: [8, 8, 8], on: base.top, slide: {{ axis: x, by: x }} }}\ninputs: {{ x: {{ slider: [0, 9] }} }}\ntour:\n{steps}"
    ));
    let (_, report, folder) = capture(&source, &[]);
    let stops = tiles(&report, "tour");
    assert!(stops.len() == 9 && folder.path().join("tour-3.png").exists() && stops[6]["caption"] == "7. To 7.");
    let replay = Vec::from_iter(stops[6]["replay"].as_str().unwrap().split(' '));
    assert_near(&inspect(&source, &replay)["values"]["x"], &[7.0]);
}

#[test]
fn capture_zooms_on_a_fault_and_on_a_part() {
    let source = figure(
        "  pin: { cylinder: { d: 8, h: 20 }, on: base.top, slide: { axis: z, by: -x } }\ninputs: { x: { slider: [0, 2] } }",
    );
    let (status, report, folder) = capture(&source, &["--part", "pin"]);
    assert_eq!(
        (status, &tiles(&report, "findings")[0]["replay"], &report["images"][0]["file"]),
        (1, &json!("--set x=2"), &json!("part.png"))
    );
    let ringed = tiny_skia::Pixmap::load_png(folder.path().join("findings.png")).unwrap();
    assert!(ringed.pixels().iter().any(|pixel| pixel.red() > 160 && pixel.blue() < 40));
    assert_eq!(capture(&source, &["--part", "pim"]).1["findings"][0]["hint"], "did you mean `pin`?");
}

#[test]
fn capture_drives_the_page_or_says_that_there_is_no_browser() {
    let inputs = "inputs: { x: { slider: [0, 40] }, go: { button: Go }, on_: { toggle: On }, mode: { choice: [a, b] }, over: { hover: a } }";
    let source = figure(&format!(
        "  a: {{ box: [30, 30, 30], on: base.top, slide: {{ axis: x, by: x }} }}\n{inputs}\nreadouts: [{{ label: R, text: \"{{[go, on_, mode, over]}}\" }}]"
    ));
    let (status, report, _) = capture(&source, &["--browser"]);
    assert_eq!(
        (status, &report["browser"]["console"], tiles(&report, "browser-tour").len()),
        (0, &json!([]), 12),
        "{report}"
    );
    assert!(
        report["browser"]["controls"]
            .as_array()
            .unwrap()
            .iter()
            .all(|control| control["pointer"] == true && control["keyboard"] == true)
    );
    let output = feed(
        command(&["capture", "-", "-o", "unused", "--browser"]).env("CUTAWAY_CHROME", "/no/such/chrome"),
        source.as_bytes(),
    );
    assert!(
        output.status.code() == Some(3) && String::from_utf8_lossy(&output.stderr).contains("apt install chromium")
    );
}

#[cfg(unix)]
#[test]
fn a_chrome_that_does_not_start_is_something_that_the_machine_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let mut capture = command(&["capture", "-", "-o", "shots", "--browser"]);
    let output = feed(capture.current_dir(&folder).env("CUTAWAY_CHROME", "/usr/bin/false"), figure("").as_bytes());
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(3) && said.contains("Chrome failed"), "{said}");
    assert!(!folder.path().join("shots").exists());
}

#[test]
fn the_starter_is_sound_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let statuses = [(); 2].map(|()| feed(command(&["new", "a.yaml"]).current_dir(&folder), b"").status.code());
    assert_eq!(statuses, [Some(0), Some(2)]);
    assert_sound(&fs::read_to_string(folder.path().join("a.yaml")).unwrap());
}

#[test]
fn installing_the_skill_keeps_a_users_edits_and_replaces_an_older_release() {
    let home = tempfile::tempdir().unwrap();
    let install = |flags: &[&str]| {
        assert!(
            feed(
                command(&["skill", "install"])
                    .args(flags)
                    .env("HOME", home.path())
                    .env_remove("CLAUDE_CONFIG_DIR")
                    .env_remove("XDG_CONFIG_HOME"),
                b""
            )
            .status
            .success()
        )
    };
    let shipped = fs::read_to_string(repository("skill/cutaway/SKILL.md")).unwrap();
    for (agent, folder) in [("claude", ".claude"), ("codex", ".agents"), ("opencode", ".config/opencode")] {
        install(&["--agent", agent]);
        assert_eq!(fs::read_to_string(home.path().join(folder).join("skills/cutaway/SKILL.md")).unwrap(), shipped);
    }
    let folder = home.path().join(".claude/skills/cutaway");
    fs::write(folder.join("SKILL.md"), "mine").unwrap();
    fs::write(folder.join("references/format.md"), "a").unwrap();
    fs::write(folder.join(".installed.json"), r#"{"references/format.md": "af63dc4c8601ec8c"}"#).unwrap();
    install(&[]);
    assert!(
        fs::read_to_string(folder.join("SKILL.md")).unwrap() == "mine"
            && fs::read(folder.join("references/format.md")).unwrap().len() > 1
    );
    install(&["--force"]);
    assert_eq!(fs::read_to_string(folder.join("SKILL.md")).unwrap(), shipped);
}

#[test]
fn doctor_and_completions_answer() {
    let examined: Value = serde_json::from_slice(&feed(&mut command(&["doctor", "--json"]), b"").stdout).unwrap();
    assert!(
        examined["browser"].is_string() && examined["adapter"].is_string() && examined["missing_scripts"] == json!([]),
        "{examined}"
    );
    assert!(String::from_utf8_lossy(&feed(&mut command(&["completions", "bash"]), b"").stdout).contains("--draft"));
}

#[test]
fn effects_are_shaded_where_there_is_an_adapter_and_flat_where_there_is_none() {
    let (folder, source) =
        (tempfile::tempdir().unwrap(), figure("effects: { burn: { fire: { d: 30 }, on: base.top } }"));
    let built = |flags: &[&str], drivers: Option<&str>| {
        let mut command = command(&[&["build", "-", "--json", "-o", "a.png", "--width", "400"], flags].concat());
        let output =
            feed(command.current_dir(&folder).envs(drivers.map(|file| ("VK_ICD_FILENAMES", file))), source.as_bytes());
        (
            output.status.code().unwrap(),
            serde_json::from_slice::<Value>(&output.stdout).unwrap()["effects"].clone(),
            fs::read(folder.path().join("a.png")).unwrap(),
        )
    };
    let (shaded, flat) = (built(&[], None), built(&["--effects", "flat"], None));
    assert!((shaded.0, &shaded.1, &flat.1) == (0, &json!("gpu"), &json!("flat")) && shaded.2 != flat.2);
    assert!(built(&[], Some("/none.json")) == flat && built(&["--effects", "gpu"], Some("/none.json")).0 == 3);
}

#[test]
fn the_terminal_says_once_what_is_wrong_with_many_copies() {
    let source = figure("  pin: { box: [4, 4, 4], on: base.top, at: [0, 0, 3], repeat: 7, step: [9, 0] }");
    let said = String::from_utf8(feed(&mut command(&["audit", "-"]), source.as_bytes()).stderr).unwrap();
    assert!(said.matches("error[mount]").count() == 1 && said.contains("pin[3]; pin[4] and 2 more"), "{said}");
    assert_eq!(findings(&source).len(), 7);
}

#[test]
fn a_slip_that_is_made_again_is_told_once_with_its_other_places() {
    let source = figure("  a: { box: [9, 9, 9], colour: 1 }\n  b: { box: [9, 9, 9], colour: 1 }");
    let said = String::from_utf8(feed(&mut command(&["audit", "-"]), source.as_bytes()).stderr).unwrap();
    let second = format!("likewise: at {}:24", source.lines().position(|line| line.contains("  b:")).unwrap() + 1);
    assert!(said.matches("error[input]").count() == 1 && said.contains(&second), "{said}");
}
