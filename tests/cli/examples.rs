//! The examples are sound, detailed and small, and files of format 1 keep their meaning.

use crate::support::*;
use serde_json::Value;
use std::fs;

#[test]
fn every_example_passes_with_no_finding() {
    for name in examples() {
        let path = repository(&format!("examples/{name}.yaml"));
        let (report, inspection) = (run_file("audit", &path, &[]), run_file("inspect", &path, &[]));
        assert_eq!(report["findings"], serde_json::json!([]), "{name}");
        let fewest = if name == "hand" { 380 } else { 50 };
        assert!(
            inspection["parts"].as_array().unwrap().len() >= fewest
                && example(&name).lines().count() < 250
                && example(&name).contains("expect"),
            "{name}"
        );
    }
}

#[test]
fn the_lock_and_the_bucket_make_small_files() {
    for name in ["lock", "token-bucket"] {
        let size = svg(&example(name), &[]).len();
        assert!(size < 300_000, "{name}: {size}");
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
    let files = fs::read_dir(repository("tests/format-1")).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = files.filter(|path| path.extension().is_some_and(|extension| extension == "yaml")).collect();
    assert!(files.len() >= 12);
    for path in files {
        let results = [&[][..], &["--tour"]].map(|flags| {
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
