//! What is written is read as it was meant, or refused for its real cause; and a hint can be pasted.

use crate::support::*;
use cutaway_scenes::Scene;
use serde_json::{Value, json};
use std::path::Path;

/// The place, the message and the hint of a file's only mistake.
#[track_caller]
fn mistake(source: &str) -> ([u32; 2], String, String) {
    let mut mistakes = Scene::read(source, &[]).err().unwrap_or_else(|| panic!("no mistake in {source}"));
    assert_eq!(mistakes.len(), 1, "{mistakes:?}");
    let only = mistakes.remove(0);
    ([only.at.line, only.at.column], only.message, only.hint)
}

fn extruded(outline: &str) -> String {
    figure(&format!("  a: {{ extrude: {{ h: 10, outline: {outline} }}, on: base.top }}"))
}

#[track_caller]
fn assert_volume(source: &str, volume: f64) {
    assert_near(&part(&inspect(source, &[]), "a")["volume"], &[volume]);
}

#[test]
fn a_negation_that_yaml_would_drop_is_refused() {
    for (written, place) in [
        ("  a:\n    box: [9, 9, 9]\n    show: ! open", [6, 11]),
        ("  a: { box: [9, 9, 9], show: ! (open || open) }", [4, 30]),
        ("always: [open, ! open]", [4, 16]),
        ("always:\n  - ! \"open\"", [5, 5]),
        ("let:\n  shut: !\n    open", [5, 9]),
        ("about: ! Danger", [4, 8]),
    ] {
        let (at, _, hint) = mistake(&figure(&format!("{written}\ninputs: {{ open: {{ toggle: Open }} }}")));
        assert!(at == place && hint.contains("in quotes"), "{written}: {at:?} {hint}");
    }
    let meant = figure("about: Look ! # and !\nlet:\n  a: \"! 0\"\n  b: 1 && ! 0\n  c: !!str 2 + 2");
    assert_eq!(inspect(&meant, &[])["values"], json!({ "a": true, "b": true, "c": 4 }));
}

#[test]
fn a_mistake_is_not_told_by_the_words_in_it() {
    let (at, message, _) = mistake(&figure("sizes:\n  rate_limit: 10\n  rate_limit: 20"));
    assert_eq!((at, message.as_str()), ([6, 3], "`rate_limit` is there twice"));
    for name in ["limit", "duplicate"] {
        let (at, message, _) = mistake(&figure(&format!("let:\n  a: !{name}")));
        assert!(at[0] == 5 && message.contains("YAML tag"), "{message}");
    }
    for depth in [70, 300] {
        let deep = format!("let: {{ a: {}{} }}", "[".repeat(depth), "]".repeat(depth));
        assert!(mistake(&figure(&deep)).1.contains("nested 64 deep"));
    }
}

#[test]
fn path_data_is_read_as_drawing_programs_write_it() {
    for data in ["M0 0H30V20H1e-5Z", "M-1.2E-14,0 3e1,0 3.0e+1,2e1 0,20z", "M+0 +0 +30 +0 +30 +20 +0 +20Z"] {
        assert_volume(&extruded(&format!("[{{ path: \"{data}\" }}]")), 6000.0);
    }
    for (data, words) in [
        ("M0 0H30V20H1e9Z", "within 10,000"),
        ("M0 0A1e300 1e300 0 1 0 9 9Z", "within 10,000"),
        ("M1e300 0A1 1 0 1 0 9 9Z", "within 10,000"),
        ("M0 0H30V20; H0Z", "not SVG path data"),
        (&format!("M0 0H30V20{}", "Z".repeat(9_000)), "2,000 segments"),
        (&format!("M0 0H30V20{}Z", " ".repeat(500_000)), "500,000 bytes"),
    ] {
        assert!(mistake(&extruded(&format!("\"{data}\""))).1.contains(words), "{words}");
    }
}

#[test]
fn a_wheel_of_96_teeth_is_not_too_long_a_text() {
    let corners = Vec::from_iter((0..96 * 4).map(|corner| {
        glam::DVec2::from_angle(f64::from(corner) * std::f64::consts::TAU / 384.0)
            * [48.0, 50.0][corner as usize / 2 % 2]
    }));
    let area = (0..384).map(|corner| corners[corner].perp_dot(corners[(corner + 1) % 384])).sum::<f64>() / 2.0;
    let data = format!("M{}Z", Vec::from_iter(corners.iter().map(|at| format!("{},{}", at.x, at.y))).join(" L"));
    assert!(data.len() > 10_000);
    assert_volume(&extruded(&format!("\"{data}\"")), area * 10.0);
    let with_hole = extruded(&format!("\"{data} M0 0h{{side}}v{{side}}h-{{side}}z\"")) + "sizes: { side: 20 }";
    assert_volume(&with_hole, (area - 400.0) * 10.0);
}

#[test]
fn an_outlines_mistake_is_at_the_shape_that_has_it() {
    for (shape, words) in [
        ("{ points: [[0, 0], [20, 20], [20, 0], [0, 20]] }", "crosses itself"),
        ("{ path: \"M0 0L2 2V0L0 2Z\", cut: true }", "crosses itself"),
        ("{ points: [[0, 0], [90000, 0], [0, 20]] }", "within 10,000"),
        ("{ circle: 1, repeat: 300 }", "2,000 segments"),
    ] {
        let shapes = ["{ circle: 13 }", shape, "{ rect: [30, 4] }"].map(|shape| format!("\n        - {shape}"));
        let (at, message, _) =
            mistake(&figure(&format!("  a:\n    extrude:\n      h: 3\n      outline:{}", shapes.concat())));
        assert!(at[0] == 9 && message.contains(words), "{at:?} {message}");
    }
}

/// What lies between the backticks that follow "write".
fn offered(finding: &Value) -> &str {
    finding["hint"].as_str().unwrap().split("write `").nth(1).unwrap().split('`').next().unwrap()
}

#[test]
fn a_hint_that_names_a_copy_or_a_value_mends_the_file() {
    let with = |keys: &str| {
        let props = "  prop: { box: [20, 20, 20], on: base.top, repeat: 3, at: [i * 30 - 60, 0] }";
        figure(&format!("{props}\n  pin: {{ cylinder: {{ d: 4, h: 30 }}, {keys} }}"))
    };
    let clash = finding(&with("on: base.top"), "clash");
    assert_eq!(run("audit", with(&format!("on: base.top, {}", offered(&clash))), &[]).0, 0);
    let faceless = finding(&with("on: \"prop[2]\""), "input");
    assert_eq!(run("audit", with(&format!("on: {}", offered(&faceless))), &[]).0, 0);

    for value in ["0.000012", "[1, [2, 3]]", "\"'a, b: c'\"", "[\"'it\\\\'s'\", true]"] {
        let source = figure(&format!("facts: {{ a: {value} }}"));
        let mended = figure(&format!("facts: {{ {} }}", offered(&finding(&source, "fact"))));
        assert_eq!(inspect(&mended, &[])["facts"][0]["value"], inspect(&source, &[])["facts"][0]["value"]);
    }
}

/// The strings in the Rust under a folder, as they would be printed about a copy of a part.
fn strings_under(folder: &Path) -> Vec<String> {
    let mut strings = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            strings.extend(strings_under(&path));
            continue;
        }
        let code = std::fs::read_to_string(path).unwrap();
        let lines = code.lines().take_while(|line| *line != "#[cfg(test)]");
        let code = Vec::from_iter(lines.filter(|line| !line.trim_start().starts_with("//"))).join("\n");
        let code = code.replace("\\\\", "").replace("'\"'", "").replace("\\\"", "\0");
        strings.extend(code.split('"').skip(1).step_by(2).map(|string| {
            let ids = ["{id}", "{fixed}", "{moved}"];
            let string = ids.iter().fold(string.replace('\0', "\""), |string, id| string.replace(id, "prop[2]"));
            let names = string.split('{').filter_map(|rest| Some(rest.split_once('}')?.0));
            let names = names.filter(|name| name.chars().all(char::is_alphanumeric));
            let filled = names.fold(string.clone(), |filled, name| filled.replace(&format!("{{{name}}}"), "a"));
            filled.replace("{{", "{").replace("}}", "}")
        }));
    }
    strings
}

/// What a sentence offers for pasting: a key with its value in backticks, or whatever follows one of a few phrases.
fn yaml_in(sentence: &str) -> Vec<&str> {
    // The rest are a message that is joined from pieces, and JavaScript.
    let is_entry = |piece: &&str| piece.contains(": ") && !piece.starts_with(' ') && !piece.contains("${");
    let mut pieces = Vec::from_iter(sentence.split('`').skip(1).step_by(2).filter(is_entry));
    for phrase in ["in quotes: ", "single quotes: ", "write it as ", "add one: ", "copy: ", "a list such as "] {
        let rest = sentence.split_once(phrase).map(|(_, rest)| rest.split(" or "));
        pieces.extend(rest.into_iter().flatten());
    }
    let after_write = sentence.split("write ").skip(1);
    pieces.extend(after_write.clone().filter(|rest| rest.starts_with(['"', '{'])).flat_map(|rest| rest.split(" or ")));
    let in_backticks = after_write.filter_map(|rest| rest.strip_prefix('`')?.split('`').next());
    pieces.extend(in_backticks.filter(|piece| piece.starts_with(char::is_alphabetic)));
    pieces
}

#[test]
fn every_hint_that_holds_yaml_can_be_pasted() {
    let strings =
        ["scenes/src", "scenes/model/src", "audit/src"].map(|folder| strings_under(&repository(folder))).concat();
    let pieces = Vec::from_iter(strings.iter().flat_map(|string| yaml_in(string)));
    assert!(pieces.len() > 45 && pieces.iter().any(|piece| piece.starts_with("drill: ")), "{pieces:#?}");
    let is_misread = |piece: &&str| {
        let keyed = piece.split_once(": ").filter(|(key, _)| key.chars().all(char::is_alphanumeric));
        let entry = format!("pasted: {}", keyed.map_or(*piece, |(_, value)| value));
        // If it is one value, the only mistake is its key.
        [figure(&entry), format!("{{ title: T, parts: {{ a: {{ box: [9, 9, 9] }} }}, {entry} }}")].iter().any(|source| {
            !matches!(&Scene::read(source, &[]).err().unwrap()[..], [only] if only.message.starts_with("`pasted` is not a key"))
        })
    };
    assert_eq!(Vec::from_iter(pieces.into_iter().filter(is_misread)), [""; 0]);
}
