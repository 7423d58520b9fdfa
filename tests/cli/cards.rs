//! Cards of a given shape, storyboards, the card's own words, and many files in one build.

use crate::support::{build, command, examples, feed, finding, inspect, repository, run, svg, with_card};
use cutaway_audit::{Check, check_picture};
use cutaway_render::card::{Aspect, Card, CardShape, Framing, Rect};
use serde_json::{Value, json};
use std::fs;
use tiny_skia::Pixmap;

const SLIDE: &str = "title: A slide
hint: Move the block.
number: 3
inputs:
  x: { slider: [-40, 40], start: 0, label: Position }
  mode: { choice: [fifo, lifo] }
readouts: [{ label: Place, text: '{x}', note: '{mode}' }]
tour: [{ say: To the left., set: { x: -40 } }, { say: To the right., set: { x: 40 } }]
parts:
  base: { box: [140, 90, 6] }
  block: { box: [30, 30, 30], on: base.top, material: accent, slide: { axis: x, by: x } }
labels: [{ part: block, text: Block, note: It slides }]
";

fn size_of(png: &[u8]) -> [u32; 2] {
    let pixmap = Pixmap::decode_png(png).unwrap();
    [pixmap.width(), pixmap.height()]
}

#[test]
fn every_example_can_be_read_in_a_readme_on_a_slide_and_on_a_phone() {
    let shapes = [(Aspect::Auto, 830.0), (Aspect::Ratio(16.0 / 9.0), 1280.0), (Aspect::Auto, 375.0)];
    for name in examples() {
        with_card(&name, |standard, still| {
            for (aspect, pixels) in shapes {
                let framing = Framing { shape: Some(CardShape { aspect, pixels }), ..Framing::default() };
                let mut card = Card::framed(standard.scene, standard.fonts, &still.state, framing).unwrap();
                let (still, zoom) = (card.still(&still.state).unwrap(), pixels / card.size.x);
                let texts = still.labels.iter().flat_map(|label| &label.texts).chain(&still.furniture.texts);
                let smallest = texts.map(|text| text.style.size * zoom).fold(f64::MAX, f64::min);
                assert!(smallest >= 11.0, "{name} at {pixels}: {smallest}");
                assert!(pixels != 830.0 || card.size.y * zoom <= 700.0, "{name}: {}", card.size);
                assert!(card.figure.holds(card.object), "{name} at {pixels}");
                let mut faults = check_picture(&card, &still);
                faults.retain(|finding| [Check::Label, Check::Order].contains(&finding.check));
                assert!(faults.is_empty(), "{name} at {pixels}: {}", faults[0].message);
            }
            for tier in standard.tiers().iter().chain([&standard.keyed_tier()]) {
                let rects = tier.callouts.iter().map(|callout| callout.rect).filter(|rect| *rect != Rect::default());
                assert!(rects.chain([standard.object]).all(|rect| tier.shown.holds(rect)), "{name} at {}", tier.scale);
            }
        });
    }
}

#[test]
fn an_image_has_the_shape_that_is_asked_for_and_inspect_measures_it() {
    for (aspect, width, height) in [("16:9", 1280, 720), ("1:1", 600, 600), ("9:16", 540, 960), ("1.91:1", 1200, 628)] {
        let flags = ["--aspect", aspect, "--width", &width.to_string()].map(String::from);
        let flags = flags.each_ref().map(String::as_str);
        let png = build(SLIDE, "png", &flags);
        assert_eq!(size_of(&png), [width, height]);
        assert!(svg(SLIDE, &flags).contains(&format!("viewBox=\"0 0 {width} {height}\"")));

        let view = &inspect(SLIDE, &flags)["view"];
        assert_eq!([&view["width"], &view["height"]], [width, height]);
        // The middle of the block's right face is blue.
        let along = |row: &Value| {
            [15.0, 0.0, 12.0, 1.0]
                .iter()
                .zip(row.as_array().unwrap())
                .map(|(own, entry)| own * entry.as_f64().unwrap())
                .sum::<f64>()
        };
        let [x, y] = [0, 1].map(|row| along(&view["camera"][row]) as u32);
        let pixel = Pixmap::decode_png(&png).unwrap().pixel(x, y).unwrap();
        assert!(pixel.blue() > pixel.red() + 80, "{aspect}: {pixel:?}");
    }
    let gif = build(SLIDE, "gif", &["--aspect", "16:9", "--fps", "1"]);
    assert_eq!([6, 8].map(|at| u16::from_le_bytes([gif[at], gif[at + 1]])), [800, 450]);
}

#[test]
fn without_an_aspect_a_width_only_scales() {
    assert_eq!(inspect(SLIDE, &[]), inspect(SLIDE, &["--width", "800"]));
    assert!(svg(SLIDE, &["--width", "800"]).contains("viewBox=\"0 0 1600 "));
}

#[test]
fn a_shape_too_small_for_its_text_warns_and_a_wrong_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.svg");
    let with =
        |aspect: &str| run("build", SLIDE, &["-o", path.to_str().unwrap(), "--aspect", aspect, "--width", "300"]);
    let (status, report) = with("4:1");
    assert!(status == 0 && report["findings"][0]["message"].as_str().unwrap().contains("smallest text"), "{report}");
    for wrong in ["16", "0:1", "1:0", "9:1", "wide", "inf:inf", "1:2:3"] {
        assert_eq!(with(wrong).0, 2, "{wrong}");
    }
}

#[test]
fn a_still_can_leave_its_controls_out() {
    let (with, without) = (svg(SLIDE, &[]), svg(SLIDE, &["--no-controls"]));
    assert!(with.contains("Position") && !without.contains("Position") && without.contains("PLACE"));
    let height = |flags: &[&str]| inspect(SLIDE, flags)["view"]["height"].as_f64().unwrap();
    assert_eq!(height(&[]) - height(&["--no-controls"]), 96.0);
    assert!(String::from_utf8(build(SLIDE, "html", &["--no-controls"])).unwrap().contains("Position"));
}

#[test]
fn a_storyboard_has_each_stop_with_its_caption_and_readouts() {
    let board = svg(SLIDE, &["--sheet", "storyboard"]);
    assert!(
        ["1. To the left.", "Place: -40 (fifo)", "2. To the right.", "Place: 40 (fifo)"]
            .iter()
            .all(|text| board.contains(text))
    );
    assert_eq!(board.matches("data-part=\"block\"").count(), 2);
    assert_eq!(
        size_of(&build(SLIDE, "png", &["--sheet", "storyboard", "--aspect", "2:1", "--width", "900"])),
        [900, 450]
    );
    assert!(build(SLIDE, "pdf", &["--sheet", "storyboard"]).starts_with(b"%PDF"));

    let without_tour = SLIDE.replace("tour:", "#");
    assert_eq!(svg(&without_tour, &["--sheet", "storyboard"]).matches("data-part=\"block\"").count(), 1);
}

#[test]
fn a_drafts_notice_is_printed_over_nothing_else() {
    let failing = SLIDE.replace("set: { x: 40 }", "set: { x: 40 }, expect: x < 0");
    for flags in [&[][..], &["--sheet", "storyboard"], &["--aspect", "16:9"], &["--aspect", "9:16"]] {
        let [clean, draft] = [SLIDE, &failing]
            .map(|source| Pixmap::decode_png(&build(source, "png", &[flags, &["--draft"]].concat())).unwrap());
        let changed = (0..).zip(clean.pixels().iter().zip(draft.pixels())).filter(|(_, (clean, draft))| clean != draft);
        let under = Vec::from_iter(changed.map(|(pixel, _): (usize, _)| clean.pixels()[pixel]));
        assert!(under.len() > 200 && under.iter().all(|pixel| *pixel == under[0]), "{flags:?}");
    }
}

#[test]
fn a_file_gives_the_cards_words_and_they_stay_text() {
    let source = format!("{SLIDE}words: {{ play: '<Lire>', figure: Abb. }}\n");
    let page = String::from_utf8(build(&source, "html", &[])).unwrap();
    assert!(page.contains("&lt;Lire&gt;") && !page.contains("<Lire>") && svg(&source, &[]).contains("Abb. 03"));
    assert!(finding(&format!("{SLIDE}words: {{ paly: Go }}"), "input")["hint"].as_str().unwrap().contains("play"));
    assert!(
        finding(&format!("{SLIDE}words: {{ play: \"\\U0010FFFD\" }}"), "label")["message"]
            .as_str()
            .unwrap()
            .contains("glyph")
    );
}

#[test]
fn the_element_has_nothing_that_markdown_or_a_template_would_change() {
    let source = fs::read_to_string(repository("tests/apps/panel.yaml")).unwrap();
    let page = String::from_utf8(build(&source, "html", &[])).unwrap();
    let between = |start: &str, end: &str| page.split_once(start).unwrap().1.split_once(end).unwrap().0;
    let element = between("<cutaway-figure", "</cutaway-figure>");
    assert!(
        element.lines().count() == 2 && ["{{", "{%", "<style", "<script"].iter().all(|sign| !element.contains(sign))
    );
    assert!(!between("<STYLE>", "</STYLE>").contains(['<', '>', '&', '"', '\'']));
}

#[test]
fn many_files_are_built_into_a_folder_each_under_its_own_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("other")).unwrap();
    let floating = SLIDE.replace("on: base.top,", "on: base.top, at: [0, 0, 9],");
    for (name, source) in [("a.v2.yaml", SLIDE), ("bad.yaml", &floating), ("c.yml", SLIDE), ("other/C.yaml", SLIDE)] {
        fs::write(folder.path().join(name), source).unwrap();
    }
    let call = |line: &str| {
        let output = feed(command(&["build", "--json"]).args(line.split(' ')).current_dir(&folder), b"");
        (output.status.code().unwrap(), serde_json::from_slice::<Value>(&output.stdout).unwrap())
    };
    let (status, report) = call("a.v2.yaml bad.yaml c.yml --out-dir out --to svg,html --runtime out/all.js");
    assert_eq!(
        (status, &report["files"][1]["verdict"], &report["files"][1]["file"]),
        (1, &json!("fail"), &json!("bad.yaml"))
    );
    assert_eq!(report["outputs"], json!(["out/a.v2.svg", "out/a.v2.html", "out/all.js", "out/c.svg", "out/c.html"]));
    assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 5);
    assert_eq!(call("c.yml --out-dir one").1["outputs"], json!(["one/c.svg"]));

    let wrong = [
        "c.yml other/C.yaml --out-dir no",
        "- --out-dir no",
        "c.yml --out-dir no --to doc",
        "c.yml bad.yaml -o no/a.svg",
    ];
    for line in wrong.into_iter().chain(["c.yml -o no/a.svg --to png", "c.yml -o no/a.svg --out-dir no"]) {
        assert!(call(line).0 == 2 && !folder.path().join("no").exists(), "{line}");
    }
}
