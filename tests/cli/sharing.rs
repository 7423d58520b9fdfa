//! What a file takes from others: imports, a theme, and outlines from drawing programs.

use crate::support::*;
use serde_json::Value;
use std::f64::consts::PI;

/// Runs a command on `main.yaml`, the first of these files.
fn among(verb: &str, files: &[(&str, &str)]) -> Value {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    run_file(verb, &folder.path().join("main.yaml"), &[])
}

const USER: &str = "title: T\nimport: [lib/a.yaml]\nsizes: { high: 30 }\nparts: { it: { use: post, material: teal } }";
const POSTS: &str = "import: ../b.yaml\nsizes: { high: 5, unused: rate * 2 }\ncomponents:\n  post: { parts: { bar: { box: [wide, 4, high] } } }";
const SIZES: &str = "sizes: { wide: 12 }\nmaterials: { teal: { color: \"#0a7\" } }";

#[test]
fn an_import_brings_its_own_and_the_files_entries_win() {
    let seen = among("inspect", &[("main.yaml", USER), ("lib/a.yaml", POSTS), ("b.yaml", SIZES)]);
    assert_near(&part(&seen, "it.bar")["max"], &[6.0, 2.0, 30.0]);
    assert_eq!(part(&seen, "it.bar")["material"], "teal");
}

#[test]
fn a_mistake_names_the_file_that_it_is_in() {
    let cases = [
        (POSTS.replace("wide,", "wid,"), SIZES, "lib/a.yaml", 4, "wid"),
        (POSTS.into(), "sizes: { wide: 12 }\ncomponent: {}", "b.yaml", 2, "no key `component`"),
        (POSTS.into(), "sizes: [", "b.yaml", 1, "YAML"),
        (
            POSTS.into(),
            "\nimport: main.yaml",
            "b.yaml",
            2,
            "circular: main.yaml imports lib/a.yaml imports b.yaml imports main.yaml",
        ),
        (POSTS.replace("b.yaml", "c.yaml"), SIZES, "lib/a.yaml", 1, "cannot read"),
    ];
    for (posts, sizes, file, line, words) in cases {
        let report = among("audit", &[("main.yaml", USER), ("lib/a.yaml", &posts), ("b.yaml", sizes)]);
        let (found, text) = (&report["findings"][0], |key: &str| report["findings"][0][key].as_str().unwrap());
        assert!(text("file").ends_with(file) && text("message").contains(words) && found["line"] == line, "{report}");
    }
}

#[test]
fn a_theme_colours_parts_labels_and_the_card_in_both_lights() {
    let source = figure("  a: { box: [30, 30, 30], on: base.top, material: accent }\nlabels: [{ part: a, text: A }]")
        + "theme: { accent: \"#1B6B4F\", paper: \"#FBF6EA\", dark: { accent: \"#5FC79B\", paper: \"#141A17\" } }";
    assert_sound(&source);
    let page = String::from_utf8(build(&source, "html", &[])).unwrap();
    for (theme, own, standard) in [
        ("light", ["#1B6B4F", "#FBF6EA"], ["#2450D8", "#5580FA", "#FCFCFB"]),
        ("dark", ["#5FC79B", "#141A17"], ["#8FAAFF", "#5A84FA", "#121316"]),
    ] {
        let drawn = svg(&source, &["--theme", theme]);
        assert!(own.iter().all(|color| drawn.contains(color)) && !standard.iter().any(|color| drawn.contains(color)));
        assert!(page.contains(&format!("--cw-accent:{}", own[0])) && page.contains(&format!("--cw-paper:{}", own[1])));
    }
}

#[test]
fn a_themes_typeface_sets_the_text_by_file_or_by_family() {
    let mono = concat!(env!("CARGO_MANIFEST_DIR"), "/render/fonts/IBMPlexMono-Regular.ttf");
    let labelled = figure("  a: { box: [30, 30, 30], on: base.top }\nlabels: [{ part: a, text: illicit }]");
    let png = |theme: &str, flags: &[&str]| build(&format!("{labelled}{theme}"), "png", flags);
    let (plain, dark) = (png("", &[]), ["--theme", "dark"]);
    assert!(png("theme: { font: Inter }", &[]) == plain);
    assert!(png("theme: { font: ibm plex mono }", &[]) != plain);
    assert!(png(&format!("theme: {{ font: \"{mono}\" }}"), &[]) != plain);
    let only_dark = "theme: { dark: { font: IBM Plex Mono } }";
    assert!(png(only_dark, &[]) == plain && png(only_dark, &dark) != png("", &dark));

    complaint(&(figure("") + "theme: { font: No Such Grotesk }"), "input", "no font of the family `No Such Grotesk`");
    complaint(&(figure("") + "theme: { mono: gone.ttf }"), "input", "cannot read the font");
}

#[test]
fn text_that_misses_wcag_aa_is_a_warning() {
    let found = complaint(
        &(figure("") + "theme: { accent: \"#FFC400\" }"),
        "look",
        "light theme, `accent` text has a contrast of 1.5",
    );
    assert_eq!(found["severity"], "warning");
    complaint(&(figure("") + "theme: { dark: { ink: \"#333\" } }"), "look", "dark theme, `ink`");
}

fn extruded(outline: &str, name: &str, text: &str) -> Value {
    among(
        "inspect",
        &[
            (
                "main.yaml",
                &format!("title: T\nparts: {{ it: {{ extrude: {{ outline: {outline}, h: 1 }}, anchor: origin }} }}"),
            ),
            (name, text),
        ],
    )
}

/// In millimetres and in layers, with a hole that runs the same way round as its outline, and a guide that has no fill.
const INKSCAPE: &str = r##"<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg width="210mm" height="297mm" viewBox="0 0 210 297" xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape">
<g inkscape:groupmode="layer" id="layer1" transform="translate(-10,-20)">
<path id="wedge" style="fill:#000;fill-rule:evenodd" d="m 50,100 h 40 L 50,70 Z m 5,-5 h 5 v -5 h -5 z"/>
<rect id="tab" x="50" y="98" width="10" height="12"/><path style="fill:none;stroke:#000" d="M 0,0 200,200 0,200"/></g></svg>"##;
const ILLUSTRATOR: &str = r##"<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd" [<!ENTITY ns "http://www.w3.org/2000/svg">]>
<svg version="1.1" xmlns="&ns;" x="0px" y="0px" viewBox="0 0 100 100" xml:space="preserve"><style type="text/css">.st0{fill:#231F20;}.st1{display:none;}</style>
<circle class="st0" cx="50" cy="50" r="20"/><rect class="st1" width="100" height="100"/></svg>"##;

#[test]
fn an_svg_gives_its_filled_shapes_the_way_up_that_they_were_drawn() {
    let volume = |outline: &str, text: &str| part(&extruded(outline, "a.svg", text), "it")["volume"].clone();
    assert_near(&volume("{ file: a.svg }", INKSCAPE), &[675.0]);
    assert_near(&volume("{ file: \"a.svg#wedge\", width: 80 }", INKSCAPE), &[4.0 * 575.0]);
    assert_near(&volume("{ file: a.svg }", ILLUSTRATOR), &[400.0 * PI]);
    // The wedge's point is at the top, so little of it is in the upper half.
    let upper = "[{ file: \"a.svg#wedge\" }, { rect: [60, 20], at: [0, -10], cut: true }]";
    assert_near(&volume(upper, INKSCAPE), &[150.0]);
    let missing = extruded("{ file: \"a.svg#other\" }", "a.svg", INKSCAPE);
    assert!(missing["findings"][0]["message"].as_str().unwrap().contains("id `other`"), "{missing}");
}

/// Pairs of a code and a value, as a file has them.
fn dxf(entities: &str, units: u32) -> String {
    let words = format!(
        "999 dxfrw 0 SECTION 2 HEADER 9 $INSUNITS 70 {units} 0 ENDSEC 0 SECTION 2 BLOCKS 0 BLOCK 2 hole 10 1 20 0 \
         0 CIRCLE 10 1 20 0 40 1 0 ENDBLK 0 ENDSEC 0 SECTION 2 ENTITIES {entities} 0 ENDSEC 0 EOF"
    );
    words.split_whitespace().map(|word| format!("{word:>3}\r\n")).collect()
}

#[test]
fn a_dxf_gives_its_closed_loops() {
    let slot = "0 LINE 10 0 20 0 11 40 21 0 0 LINE 10 0 20 20 11 0 21 0 0 LINE 10 0 20 20 11 40 21 20 \
        0 ARC 10 40 20 10 40 10 50 270 51 90 0 LINE 10 0 20 0 11 -9 21 -9 0 INSERT 2 hole 10 10 20 10 41 3 42 3";
    let cases = [
        (slot, 4, 800.0 + 50.0 * PI - 9.0 * PI, [50.0, 20.0]),
        ("0 LWPOLYLINE 90 3 70 1 10 0 20 0 10 2 20 0 42 1 10 2 20 2", 5, 200.0 + 50.0 * PI, [30.0, 20.0]),
        ("0 POLYLINE 70 1 0 VERTEX 10 0 20 0 0 VERTEX 10 9 20 0 0 VERTEX 10 0 20 8 0 SEQEND", 0, 36.0, [9.0, 8.0]),
        ("0 ELLIPSE 10 5 20 0 11 20 21 0 40 0.5 41 0 42 6.283185307179586", 4, 200.0 * PI, [25.0, 10.0]),
        ("0 CIRCLE 10 20 20 0 40 5 230 -1", 4, 25.0 * PI, [-15.0, 5.0]),
        ("0 SPLINE 71 2 10 0 20 0 10 10 20 30 10 20 20 0 0 LINE 10 0 20 0 11 20 21 0", 4, 198.0, [20.0, 15.0]),
    ];
    for (entities, units, area, [right, top]) in cases {
        let seen = extruded("{ file: a.dxf }", "a.dxf", &dxf(entities, units));
        assert_near(&part(&seen, "it")["volume"], &[area]);
        assert_near(&part(&seen, "it")["max"], &[right, top, 0.5]);
    }
    for (text, words) in [
        (dxf("0 LINE 10 0 20 0 11 9 21 9", 4), "no closed loop"),
        ("AutoCAD Binary DXF\r\n\0".into(), "cannot be read"),
    ] {
        let report = extruded("{ file: a.dxf }", "a.dxf", &text);
        assert!(report["findings"][0]["message"].as_str().unwrap().contains(words), "{report}");
    }
}
