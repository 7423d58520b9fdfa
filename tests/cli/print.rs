//! Sheets and GIFs, as poppler, qpdf and a GIF decoder see them.

use crate::support::*;
use std::process::Command;

const TEN_MILLIMETRES: f64 = 28.34;

fn tool(name: &str, arguments: &[&str]) -> String {
    let output = Command::new(name)
        .args(arguments)
        .output()
        .unwrap_or_else(|_| panic!("{name} is not installed: run scripts/install"));
    assert!(output.status.success() && output.stderr.is_empty(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into()
}

/// Checks a sheet, and returns its text without spaces.
#[track_caller]
fn checked(pdf: &[u8], sheet: &str, paper: &str, context: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, pdf).unwrap();
    let path = file.path().to_str().unwrap();
    tool("qpdf", &["--check", path]);
    let info = tool("pdfinfo", &[path]);
    let field = |name: &str| info.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim();
    assert_eq!(field("Pages:"), if sheet == "detail" { "2" } else { "1" });
    assert!(
        field("Page size:").to_lowercase().ends_with(&format!("({paper})"))
            && !field("Title:").is_empty()
            && pdf.len() < 1_500_000,
        "{context}: {info}"
    );
    assert!(pdf.windows(5).any(|bytes| bytes == b"/Lang") && tool("pdfimages", &["-list", path]).lines().count() == 2);
    assert!(tool("pdffonts", &[path]).lines().skip(2).all(|font| font.contains("yes yes yes")));
    let boxes = tool("pdftotext", &["-bbox", path, "-"]);
    let number = |tag: &str, name: &str| {
        tag.split(&format!("{name}=\"")).nth(1).unwrap().split('"').next().unwrap().parse::<f64>().unwrap()
    };
    for page in boxes.split("<page").skip(1) {
        let size = [number(page, "width"), number(page, "height")];
        // Poppler's boxes run from the font's ascent to its descent, so lines of text touch.
        let word = |tag| {
            let [top, bottom] = [number(tag, "yMin"), number(tag, "yMax")];
            let leading = 0.13 * (bottom - top);
            (tag, [number(tag, "xMin"), top + leading, number(tag, "xMax"), bottom - leading])
        };
        let words: Vec<(&str, [f64; 4])> = page.split("<word").skip(1).map(word).collect();
        for (index, (text, own)) in words.iter().enumerate() {
            assert!(
                (0..2).all(|axis| own[axis] > TEN_MILLIMETRES && own[axis + 2] < size[axis] - TEN_MILLIMETRES)
                    && own[3] - own[1] > 5.3,
                "{context}: {text}"
            );
            let overlaps = |(_, other): &&(&str, [f64; 4])| {
                (0..2).all(|axis| own[axis] + 0.1 < other[axis + 2] && other[axis] + 0.1 < own[axis + 2])
            };
            assert_eq!(words[..index].iter().find(overlaps), None, "{context}: {text}");
        }
    }
    let inked = tiny_skia::Pixmap::decode_png(
        &Command::new("pdftoppm").args(["-png", "-r", "72", "-singlefile", path]).output().unwrap().stdout,
    )
    .unwrap();
    let is_margin = |pixel: u32| {
        [(pixel % inked.width(), inked.width()), (pixel / inked.width(), inked.height())]
            .iter()
            .any(|(at, size)| *at < 28 || *at >= size - 28)
    };
    assert!(
        (0..).zip(inked.pixels()).all(|(pixel, color)| !is_margin(pixel) || color.red() == 255),
        "{context}: ink in the margin"
    );
    tool("pdftotext", &["-raw", path, "-"]).split_whitespace().collect()
}

#[test]
fn every_example_prints_on_every_sheet_and_paper() {
    for name in examples() {
        with_card(&name, |card, still| {
            let mut poster = cutaway_render::card::Card::framed(
                card.scene,
                card.fonts,
                &still.state,
                cutaway_print::poster_framing(),
            )
            .unwrap();
            let large = poster.still(&still.state).unwrap();
            assert!(cutaway_audit::check_picture(&poster, &large).is_empty(), "{name}");
            use cutaway_print::{Paper, Sheet};
            for (sheet, paper) in [Sheet::Poster, Sheet::Drawing, Sheet::Detail]
                .into_iter()
                .flat_map(|sheet| [(sheet, Paper::A4), (sheet, Paper::Letter)])
            {
                let (card, still) = if sheet == Sheet::Poster { (&poster, &large) } else { (card, still) };
                let pdf = cutaway_print::pdf(
                    &cutaway_print::Job { card, still, paper, verdict: "Audit: pass. ".repeat(6), faults: None },
                    sheet,
                )
                .unwrap();
                let text = checked(
                    &pdf,
                    &format!("{sheet:?}").to_lowercase(),
                    &format!("{paper:?}").to_lowercase(),
                    &format!("{name} {sheet:?} {paper:?}"),
                );
                assert!(text.contains(&String::from_iter(card.scene.title.split_whitespace())), "{name}: {text}");
            }
        });
    }
}

#[test]
fn long_text_wraps_stays_text_and_gives_the_same_bytes() {
    let title = "A very long title (with) \\ brackets, 연결 풀 and ligatures in office affairs. ".repeat(3);
    let kinds = String::from_iter((0..150).map(|n| {
        format!("  k{n}: {{ box: [4, 4, 4], on: base.top, at: [{}, {}] }}\n", n % 15 * 9 - 60, n / 15 * 9 - 40)
    }));
    let source = figure(&format!("{kinds}facts: {{ size: 8 }}\ndetails: [{{ part: k7, note: Look here }}]"))
        .replace("title: Test", &format!("title: '{title}'"));
    for (sheet, words) in [("poster", "Unsourced"), ("drawing", "morekinds"), ("detail", "Lookhere")] {
        let pdf = build(&source, "pdf", &["--sheet", sheet, "--paper", "letter"]);
        let text = checked(&pdf, sheet, "letter", sheet);
        assert!(
            text.contains(&title.replace(' ', "")) && text.contains(words) && text.contains("Audit:pass"),
            "{text}"
        );
        assert!(pdf == build(&source, "pdf", &["--sheet", sheet, "--paper", "letter"]));
    }
}

#[test]
fn a_gif_plays_the_tour_and_loops() {
    let source = figure(
        "  a: { box: [30, 30, 30], on: base.top, slide: { axis: x, by: way } }\ninputs: { x: { slider: [0, 60] } }\neased: { way: { to: x, time: 1 } }\ntour: [{ say: It moves., set: { x: 60 }, wait: 3 }]",
    );
    let bytes = build(&source, "gif", &["--fps", "10", "--width", "400"]);
    let decoder = gif::Decoder::new(&bytes[..]).unwrap();
    assert_eq!((decoder.width(), decoder.repeat()), (400, gif::Repeat::Infinite));
    let delays: Vec<u16> = decoder.into_iter().map(|frame| frame.unwrap().delay).collect();
    assert!(delays.iter().sum::<u16>() == 300 && (12..20).contains(&delays.len()), "{delays:?}");
    let (status, report) = run("build", source.replace("wait: 3", "wait: 60"), &["-o", "never.gif", "--fps", "20"]);
    assert!(status == 2 && report["findings"][0]["message"].as_str().unwrap().contains("limit of 600"));
}
