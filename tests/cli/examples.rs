//! The examples are sound, detailed and small, and files of format 1 keep their meaning.

use crate::support::*;
use serde_json::Value;
use std::fs;
use std::path::PathBuf;

#[test]
fn the_lock_opens_only_to_its_own_cuts() {
    let opened = |cuts: &str| {
        let lock = example("lock");
        assert!(lock.contains("cuts: [-1, -2, -5,"));
        let cut = lock.replace("cuts: [-1, -2, -5,", cuts).replace(", until: hit", "");
        Trial::of(&cut).set("lockfile", 1.0).wait(4.0).value("turned")
    };
    assert_eq!(opened("cuts: [-1, -2, -5,"), 38.0);
    assert!(opened("cuts: [-1, -3, -5,") < 3.0 && opened("cuts: [-1, -2, -4,") < 3.0);
}

#[test]
fn the_lock_starts_with_its_key_home_since_the_pins_can_give_way() {
    Trial::of(&example("lock")).assert("drawn", 0.0, 0.0).assert("blocker", 3.0, 0.0);
}

#[test]
fn the_wheel_of_the_bucket_lets_one_token_by_for_each_notch() {
    let bucket = example("token-bucket").replace("served: 0", "served: 3");
    Trial::of(&bucket).assert("passed", 0.0, 0.0).wait(3.0).assert("passed", 3.0, 0.0).assert("turned", 180.0, 0.0);
    let without_wheel = bucket.replace("against: spent, ", "").replace(", passed <= served", "");
    assert!(Trial::of(&without_wheel).wait(3.0).value("passed") > 8.0);
}

#[test]
fn the_wheel_of_the_clock_runs_free_without_its_pallets() {
    let clock = example("clock");
    Trial::of(&clock).wait(10.0).assert("ticks", 10.0, 0.0);
    let (before, pallets) = clock.split_once("  pallet:\n").unwrap();
    let without = [before, &pallets[pallets.find("  spacer:").unwrap()..pallets.find("labels:").unwrap()]].concat();
    let without = without.replace("labels: [pallet, wheel], ", "");
    Trial::of(&without).wait(10.0).assert("turned", 3000.0, 1e-6);
}

#[test]
fn every_example_passes_with_no_finding_and_the_lock_and_the_bucket_make_small_files() {
    let folder = tempfile::tempdir().unwrap();
    for name in examples() {
        let (path, svg) = (repository(&format!("examples/{name}.yaml")), folder.path().join(format!("{name}.svg")));
        let report = run_file("build", &path, &["-o", svg.to_str().unwrap()]);
        assert_eq!(report["findings"], serde_json::json!([]), "{name}");
        for check in &report["checks"].as_array().unwrap()[..2] {
            assert_eq!(check["coverage"], "swept", "{name}: {}", check["check"]);
        }

        let inspection = run_file("inspect", &path, &[]);
        let is_geared_or_aimed = ["gantry", "gear-train", "hand", "load-balancer"].contains(&name.as_str());
        assert!(is_geared_or_aimed || has_caused_motion(&inspection), "{name}");
        let parts = inspection["parts"].as_array().unwrap().len();
        let fewest = if name == "hand" { 380 } else { 50 };
        assert!(parts >= fewest && example(&name).lines().count() < 250 && example(&name).contains("expect"), "{name}");
    }
    for name in ["lock", "token-bucket"] {
        let size = fs::read(folder.path().join(format!("{name}.svg"))).unwrap().len();
        assert!(size < 300_000, "{name}: {size}");
    }
}

fn files_of_format_1() -> Vec<PathBuf> {
    let folders = ["tests/format-1", "tests/format-1/added"].map(|folder| fs::read_dir(repository(folder)).unwrap());
    let files = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files = Vec::from_iter(files.filter(|path| path.extension().is_some_and(|extension| extension == "yaml")));
    files.sort();
    assert!(files.len() >= 24);
    files
}

/// Whether a file is whole, and of the form that its extension names. Without a tour, a GIF may be one frame.
fn is_of_form(extension: &str, bytes: &[u8], has_tour: bool) -> bool {
    let text = String::from_utf8_lossy(bytes);
    match extension {
        "svg" => text.contains("data-part=") && text.trim_end().ends_with("</svg>"),
        "html" => text.contains("<cutaway-figure") && text.trim_end().ends_with("</html>"),
        "tsx" | "jsx" => text.contains("data-part=") && text.contains("export default"),
        "png" => tiny_skia::Pixmap::decode_png(bytes).is_ok(),
        "pdf" => text.starts_with("%PDF-") && text.trim_end().ends_with("%%EOF"),
        "gif" => gif::Decoder::new(bytes).unwrap().into_iter().map(Result::unwrap).count() > usize::from(has_tour),
        _ => false,
    }
}

/// One `build` audits a file once. Each is built in the cheap forms, and they take turns at the others.
#[test]
fn files_of_format_1_still_pass_and_build() {
    let turns: [(&str, &[&str]); 6] = [
        ("png", &[]),
        ("pdf", &["--sheet", "poster"]),
        ("gif", &["--fps", "3", "--width", "320"]),
        ("pdf", &["--sheet", "drawing", "--paper", "letter"]),
        ("png", &["--theme", "dark", "--bare"]),
        ("pdf", &["--sheet", "detail"]),
    ];
    for (path, (dear_form, flags)) in files_of_format_1().iter().zip(turns.iter().cycle()) {
        let folder = tempfile::tempdir().unwrap();
        let extensions = ["svg", "html", "tsx", "jsx", dear_form];
        let outputs = extensions.map(|extension| format!("--output=figure.{extension}"));
        let mut build = command(&["build", path.to_str().unwrap(), "--json"]);
        let built = feed(build.args(outputs).args(*flags).current_dir(&folder), b"");

        let report: Value = serde_json::from_slice(&built.stdout).unwrap();
        assert!(built.status.success() && report["verdict"] == "pass", "{path:?}: {}", report["findings"]);
        let checks = report["checks"].as_array().unwrap();
        assert!(checks.len() >= 8 && checks.iter().all(|check| check["status"] == "pass"), "{path:?}: {checks:?}");
        let has_tour = fs::read_to_string(path).unwrap().contains("\ntour:");
        for extension in extensions {
            let bytes = fs::read(folder.path().join(format!("figure.{extension}"))).unwrap();
            assert!(is_of_form(extension, &bytes, has_tour), "{path:?} as {extension}");
        }
    }
}

/// Whether `now` has all that `then` had, give or take what finer or coarser facets change.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| holds(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        (Value::Number(_), Value::Number(_)) => {
            (now.as_f64().unwrap() - then.as_f64().unwrap()).abs() <= 0.02 + 0.005 * then.as_f64().unwrap().abs()
        }
        _ => now == then,
    }
}

/// These files and results are frozen: a change that fails here breaks a user's file. A new file gets its results written.
#[test]
fn files_of_format_1_keep_their_meaning() {
    for path in files_of_format_1() {
        let has_tour = fs::read_to_string(&path).unwrap().contains("\ntour:");
        let results = [&[][..], if has_tour { &["--tour"] } else { &["--time", "2"] }].map(|flags| {
            let mut inspection = run_file("inspect", &path, flags);
            // How it is framed and painted may improve.
            inspection.as_object_mut().unwrap().remove("view");
            for part in inspection["parts"].as_array_mut().unwrap().iter_mut().filter_map(Value::as_object_mut) {
                part.retain(|key, _| {
                    key != "visible"
                        && (flags.is_empty() || ["id", "shown", "material", "min", "max"].contains(&key.as_str()))
                });
            }
            inspection
        });
        if !path.with_extension("json").exists() && std::env::var_os("CUTAWAY_UPDATE").is_some() {
            fs::write(
                path.with_extension("json"),
                Value::from(results.to_vec()).to_string().replace("{\"id\"", "\n{\"id\""),
            )
            .unwrap();
        }
        assert!(
            holds(
                &results.to_vec().into(),
                &serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap()
            ),
            "{path:?}"
        );
    }
}
