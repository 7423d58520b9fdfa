//! The examples are sound, detailed and small.

use crate::support::*;

#[test]
fn every_example_passes_with_no_finding() {
    for (name, fewest_parts) in
        [("lock", 50), ("token-bucket", 50), ("connection-pool", 50), ("gantry", 50), ("hand", 380)]
    {
        let source = example(name);
        assert_sound(&source);
        assert!(
            inspect(&source, &[])["parts"].as_array().unwrap().len() >= fewest_parts && source.lines().count() < 250,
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

#[test]
fn the_readme_shows_todays_lock() {
    let shown = std::fs::read_to_string(repository("docs/images/lock.svg")).unwrap();
    assert!(shown == svg(&example("lock"), &[]), "run: cargo run -- build examples/lock.yaml -o docs/images/lock.svg");
}
