//! A wrong file gets a place, a message and a hint, and exit status 2.

use crate::support::*;

#[track_caller]
fn assert_refused(source: impl AsRef<[u8]>, line: Option<u64>, words: &str) {
    let (status, report) = run("audit", source, &[]);
    let first = &report["findings"][0];
    assert_eq!(
        (status, report["verdict"].as_str(), first["check"].as_str()),
        (2, Some("invalid"), Some("input")),
        "{report}"
    );
    assert!(
        format!("{} {}", first["message"].as_str().unwrap(), first["hint"].as_str().unwrap()).contains(words),
        "no `{words}` in {first}"
    );
    assert!(line.is_none_or(|line| first["line"] == line) && first["column"].as_u64() > Some(0), "{first}");
    assert!(report["checks"].as_array().unwrap().iter().all(|check| check["status"] == "unchecked"));
}

#[test]
fn each_slip_has_a_hint_of_its_own() {
    for (written, words) in [
        ("  a: { box: [1, 1, 1], on: pin[i].top }", "on: \"pin[i].top\""),
        ("let: { a: b ? c : d }", "\"a ? b : c\""),
        ("always: !open", "\"!open\""),
        ("  a: { box: [1, 1, 1], at: [max(1, 2), 0] }", "[\"max(a, b)\", 0]"),
        ("tour: [{ say: Yes, it turns }]", "\"Yes, it turns\""),
        ("readouts: [{ label: N, text: {n} }]", "text: \"{n}\""),
        ("materials: { brand: { color: #0a7 } }", "\"#0a7\""),
        ("\ta: { box: [1, 1, 1] }", "tab"),
        ("  a: { box: [1, 1, 1], on: “base.top” }", "curly"),
        ("\u{a0}\u{a0}a: { box: [1, 1, 1] }", "no-break"),
        ("  a: { box: [1, 1, 1], material:\u{a0}metal }", "no-break"),
        ("about:\u{a0}Pasted\nhint: From a page", "no-break"),
        ("```", "Markdown fence"),
        ("  a: { Box: [1, 1, 1] }", "case-sensitive"),
        ("  a: { box: [1, 1, 1], matrial: metal }", "did you mean `material`?"),
        ("  a: { box: [1, 1, 1], on: bsae.top }", "did you mean `base`?"),
        ("  a: { box: [1, 1, 1], on: a.top }", "circle: a → a"),
        ("sizes: { a: b, b: a }", "a → b → a"),
        ("  a: { box: [t, 1, 1] }", "only worked out once"),
        ("  a: { extrude: { outline: [[0, 0], [9, 9], [9, 0], [0, 9]], h: 1 } }", "crosses itself"),
        ("sizes: { base: 1 }", "used twice"),
    ] {
        assert_refused(figure(written), (words != "used twice").then_some(4), words);
    }
    assert_refused(b"title: Caf\xe9\n", Some(1), "UTF-8");
}

#[test]
fn one_run_reports_every_mistake_once() {
    let source = figure(
        "  a: { box: [1, 1], repeat: 9 }\n  b: { sphere: { radius: 2 }, on: a }\n  c: { box: [1, 1, 1], at: [2 + nope, 0] }\nlabels: [{ part: gone, text: X }]",
    );
    let places: Vec<String> =
        findings(&source).iter().map(|finding| format!("{}:{}", finding["line"], finding["column"])).collect();
    assert_eq!(places, ["4:13", "5:18", "5:35", "6:33", "7:18"]);
}

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    let aliases: String =
        (1..12).map(|level| format!("  s{level}: &s{level} [{}]\n", format!("*s{},", level - 1).repeat(9))).collect();
    for (written, words) in [
        (format!("about: {}", "x".repeat(3 << 20)), "2 MB"),
        (format!("sizes:\n  s0: &s0 [1]\n{aliases}"), "200,000 nodes"),
        (format!("sizes: {{ a: \"{}1{}\" }}", "(".repeat(99), ")".repeat(99)), "64 deep"),
        ("  a: { box: [1, 1, 1], repeat: [200, 200] }".into(), "10,000 parts"),
        ("  a: { repeat: 500, parts: { b: { box: [1, 1, 1], repeat: 500 } } }".into(), "10,000 parts"),
        ("  a: { use: c }\ncomponents: { c: { parts: { d: { use: c } } } }".into(), "16 deep"),
        (
            "  a: { spring: { d: 90, turns: 200 }, from: [0, 0, 4], to: [0, 0, 4000], repeat: 900 }".into(),
            "5 million triangles",
        ),
        ("  a: { box: [1, 1, .nan] }".into(), "finite"),
        ("  a: { box: [1, 1, 0.01] }".into(), "limit of 0.1"),
        ("  a: { box: [1, 1, 1], at: [1e9, 0] }".into(), "within 10,000"),
        ("sizes: { a: range(1e9) }".into(), "10,000 entries"),
    ] {
        assert_refused(figure(&written), None, words);
    }
}

#[test]
fn a_wrong_call_is_json_too() {
    for flags in [&["--set", "nope=1"][..], &["--time", "9999"], &["--frobnicate"], &["--font", "missing.ttf"]] {
        let (status, report) = run("inspect", figure(""), flags);
        assert_eq!((status, report["verdict"].as_str()), (2, Some("invalid")), "{flags:?}");
    }
}
