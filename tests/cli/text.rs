//! Text in other scripts and other fonts. `tests/fonts/make.py` says how wide its fonts' letters are.

use crate::support::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use cutaway_render::card::{Card, Still, Text};
use cutaway_render::text::{FontUse, Fonts, InstalledFace, InstalledFonts, TextStyle};
use skrifa::instance::{LocationRef, Size};
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};
use std::process::Command;
use tiny_skia::Pixmap;

/// `AV` in the tests' fonts, by characters that no other font has.
const PAIR: &str = "\u{F0000}\u{F0001}";

struct Installed(fontdb::Database, Vec<fontdb::FaceInfo>);

impl InstalledFonts for Installed {
    fn faces(&self) -> Vec<InstalledFace<'_>> {
        fn described(face: &fontdb::FaceInfo) -> InstalledFace<'_> {
            let families = face.families.iter().map(|(name, _)| name.as_str()).collect();
            InstalledFace { name: &face.post_script_name, families, weight: face.weight.0.into(), is_plain: true }
        }
        self.1.iter().map(described).collect()
    }

    fn lend(&self, face: usize, borrower: &mut dyn FnMut(&[u8], u32)) {
        self.0.with_face_data(self.1[face].id, borrower);
    }
}

fn installed(language: &str) -> Fonts {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    let faces = database.faces().cloned().collect();
    Fonts::new(language).with_installed(Some(Box::new(Installed(database, faces))))
}

fn font_path(name: &str) -> String {
    repository(&format!("tests/fonts/{name}")).to_str().unwrap().into()
}

fn font(name: &str) -> Vec<u8> {
    std::fs::read(font_path(name)).unwrap()
}

fn titled(title: &str, more: &str) -> String {
    figure(more).replace("title: Test", &format!("title: {title}"))
}

fn laid_out(source: &str, work: impl FnOnce(&Card, &Still)) {
    let scene = cutaway_scenes::Scene::read(source, &[]).unwrap();
    let (fonts, start) = (installed(&scene.lang), cutaway_model::Machine::start(&scene.figure.program, &[]).unwrap());
    let mut card = Card::new(&scene, &fonts, &start.state, false).unwrap();
    let still = card.still(&start.state).unwrap();
    work(&card, &still);
}

/// In thousandths of an em.
fn width(fonts: &Fonts, text: &str, style: TextStyle) -> f64 {
    fonts.width(text, TextStyle { size: 1000.0, tracking: 0.0, ..style }).round()
}

/// The fonts that an SVG or a page holds.
fn subsets(document: &str) -> Vec<Vec<u8>> {
    let encoded = document.split("data:font/ttf;base64,").skip(1).map(|rest| rest.split(')').next().unwrap());
    encoded.map(|text| BASE64_STANDARD.decode(text).unwrap()).collect()
}

fn embedded(source: &str, extension: &str, flags: &[&str]) -> Vec<Vec<u8>> {
    subsets(&String::from_utf8(build(source, extension, flags)).unwrap())
}

fn has(font: &[u8], character: char) -> bool {
    FontRef::new(font).unwrap().charmap().map(character).is_some()
}

fn name(font: &[u8], id: StringId) -> String {
    FontRef::new(font).unwrap().localized_strings(id).english_or_first().unwrap().to_string()
}

/// What a tool of poppler's prints of a PDF.
fn poppler(tool: &str, flags: &[&str], pdf: &[u8], output: &[&str]) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, pdf).unwrap();
    let printed = Command::new(tool).args(flags).arg(file.path()).args(output).output().unwrap();
    assert!(printed.status.success() && printed.stderr.is_empty(), "{}", String::from_utf8_lossy(&printed.stderr));
    printed.stdout
}

/// Without the marks of direction that poppler adds.
fn copied(pdf: &[u8]) -> String {
    String::from_utf8(poppler("pdftotext", &[], pdf, &["-"])).unwrap().replace(['\u{202A}', '\u{202B}', '\u{202C}'], "")
}

/// The colour of each pixel of an output.
fn pixels(source: &str, extension: &str, flags: &[&str]) -> Vec<[u8; 3]> {
    let bytes = build(source, extension, flags);
    let decoded = |png: &[u8]| Pixmap::decode_png(png).unwrap().take();
    let channels = match extension {
        "pdf" => decoded(&poppler("pdftoppm", &["-png", "-r", "100", "-singlefile"], &bytes, &[])),
        "svg" => {
            let piped = std::process::Stdio::piped;
            decoded(&feed(Command::new("rsvg-convert").stdin(piped()).stdout(piped()), &bytes).stdout)
        }
        "gif" => {
            let mut options = gif::DecodeOptions::new();
            options.set_color_output(gif::ColorOutput::RGBA);
            options.read_info(&bytes[..]).unwrap().read_next_frame().unwrap().unwrap().buffer.to_vec()
        }
        _ => decoded(&bytes),
    };
    channels.as_chunks().0.iter().map(|[red, green, blue, _]| [*red, *green, *blue]).collect()
}

#[test]
fn preferred_fonts_come_first_at_the_nearest_weight() {
    let mut fonts = Fonts::new("en");
    let (digit, mono) = (width(&fonts, "7", TextStyle::HINT), width(&fonts, "H", TextStyle::UNIT));
    assert_eq!(fonts.prefer(vec![font("bold.otf"), b"no font".to_vec()], false), Err(1));
    assert_eq!(width(&fonts, "H", TextStyle::HINT), width(&Fonts::new("en"), "H", TextStyle::HINT));

    assert!(fonts.prefer(vec![font("bold.otf"), font("regular.otf")], false).is_ok());
    let styles = [TextStyle::HINT, TextStyle::LABEL, TextStyle::TITLE, TextStyle::UNIT, TextStyle::VALUE];
    assert_eq!(styles.map(|style| width(&fonts, "H", style)), [500.0, 500.0, 800.0, mono, mono]);
    assert_eq!(width(&fonts, "7", TextStyle::HINT), digit);
    assert!(fonts.prefer(vec![font("variable.ttf")], true).is_ok());
    assert_eq!(styles.map(|style| width(&fonts, "H", style)), [500.0, 500.0, 800.0, 500.0, 600.0]);

    let (shaped, mut used) = (fonts.shape("7H", TextStyle::HINT), FontUse::default());
    used.note(TextStyle::HINT.typeface, &shaped);
    assert_eq!(used.family(TextStyle::HINT.typeface, "x"), format!("x-f{},x-f0,sans-serif", shaped.glyphs[1].face));
}

#[test]
fn a_family_is_found_by_its_name() {
    let mut fonts = installed("en");
    assert!(["regular.otf", "variable.ttf", "bold.otf"].into_iter().all(|name| fonts.add(font(name))));
    assert!(fonts.family("bARS") == [font("regular.otf"), font("bold.otf")] && fonts.family("Bar").is_empty());
    assert_eq!(fonts.family("inter").len(), 3);
    let names = |family: &str| {
        let mut names = Vec::from_iter(fonts.family(family).iter().map(|file| name(file, StringId::POSTSCRIPT_NAME)));
        names.retain(|name| ["Regular", "-Bold", "Italic"].iter().any(|style| name.ends_with(style)));
        names.sort();
        names
    };
    assert_eq!(names("noto serif"), ["NotoSerif-Bold", "NotoSerif-Regular"]);
    assert_eq!(names("Noto Sans CJK KR"), ["NotoSansCJKkr-Bold", "NotoSansCJKkr-Regular"]);
}

#[test]
fn a_variable_font_takes_the_weight_of_its_text() {
    for file in ["variable.ttf", "variable.otf"] {
        let mut fonts = Fonts::new("en");
        assert!(fonts.add(font(file)));
        for (style, weight) in [(TextStyle::HINT, 400.0), (TextStyle::LABEL, 500.0), (TextStyle::TITLE, 600.0)] {
            let glyph = fonts.shape(PAIR, style).glyphs[0];
            assert_eq!(fonts.outline(glyph.face, glyph.id, 1000.0).bounds()[1].x, weight, "{file}");
            assert_eq!(width(&fonts, PAIR, style), 2.0 * (weight + 100.0) - weight / 5.0, "{file}");
        }
        let (source, flags) = (titled(&PAIR.repeat(4), ""), ["--font", &font_path(file)]);
        let subset = embedded(&source, "svg", &flags).into_iter().find(|font| has(font, '\u{F0000}')).unwrap();
        let subset = FontRef::new(&subset).unwrap();
        let metrics = subset.glyph_metrics(Size::unscaled(), LocationRef::default());
        assert_eq!(metrics.bounds(subset.charmap().map('\u{F0000}').unwrap()).unwrap().x_max, 600.0, "{file}");

        let ink = |file: &str| {
            pixels(&source, "pdf", &["--font", &font_path(file)]).iter().filter(|color| color[0] < 60).count()
        };
        assert!((ink("regular.otf") + 1..ink("bold.otf")).contains(&ink(file)), "{file}");
    }
}

#[test]
fn a_subset_shapes_as_its_whole_font_does() {
    let drawn = |fonts: &Fonts, text: &str| {
        let shaped = fonts.shape(text, TextStyle::HINT);
        assert_eq!(shaped.missing().next(), None);
        let glyph = |glyph: &cutaway_render::text::Glyph| {
            let layers = fonts.color_layers(glyph.face, glyph.id, 1000.0).len();
            (glyph.at, layers, fonts.outline(glyph.face, glyph.id, 1000.0).0.is_empty())
        };
        (
            shaped.width,
            Vec::from_iter(shaped.glyphs.iter().map(glyph).filter(|(_, layers, is_empty)| *layers > 0 || !is_empty)),
        )
    };
    let kerned_and_joined = format!("{PAIR}\u{F0002}\u{F0003}");
    for text in [&kerned_and_joined, "か\u{309A}ら", "น้ำสำรอง", "কোন", "क्\u{200D}ष", "👩\u{200D}🚀🇯🇵1\u{FE0F}\u{20E3}"]
    {
        let mut whole = installed("ja");
        assert!(text != kerned_and_joined || whole.add(font("regular.otf")));
        let mut used = FontUse::default();
        used.note(TextStyle::HINT.typeface, &whole.shape(&cutaway_render::text::repertoire(text), TextStyle::HINT));
        let mut cut = Fonts::new("ja");
        assert!(subsets(&used.style(&whole, "x")).into_iter().all(|subset| cut.add(subset)));
        assert_eq!(drawn(&cut, text), drawn(&whole, text), "{text}");
    }
}

#[test]
fn a_collection_gives_the_face_of_the_language() {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    let face = database.faces().find(|face| face.post_script_name == "NotoSansCJKjp-Regular").unwrap();
    let collection = database.with_face_data(face.id, |bytes, _| bytes.to_vec()).unwrap();
    let glyph = |fonts: &Fonts| fonts.shape("骨", TextStyle::HINT).glyphs[0].id;
    let given = |language: &str| {
        let mut fonts = Fonts::new(language);
        assert!(fonts.add(collection.clone()));
        assert_eq!(fonts.family("Noto Sans CJK SC").len(), 1);
        glyph(&fonts)
    };
    assert!(given("zh") == glyph(&installed("zh")) && given("zh") != given("ja"));
}

#[test]
fn emoji_have_their_colors_in_each_output() {
    let count = |pixels: &[[u8; 3]], channel: usize| {
        let leads =
            |color: &&[u8; 3]| color.iter().filter(|other| color[channel].saturating_sub(**other) > 50).count() == 2;
        pixels.iter().filter(leads).count()
    };
    let layered = ["--font", &font_path("color.ttf")];
    for extension in ["png", "svg", "pdf", "gif"] {
        let drawn = |title: &str, flags: &[&str]| pixels(&titled(title, "tour: [{ wait: 0.2 }]"), extension, flags);
        let (plain, bitmaps, bars) = (drawn("A", &[]), drawn("❤\u{FE0F} 🍏", &[]), drawn("🚀", &layered));
        for (pixels, channel) in [(&bitmaps, 0), (&bars, 0), (&bars, 2)] {
            assert!(count(pixels, channel) > count(&plain, channel) + 20, "{extension} {channel}");
        }
    }
    assert!(copied(&build(&titled("Ready 👩\u{200D}🚀", ""), "pdf", &[])).contains("Ready 👩\u{200D}🚀"));
}

#[test]
fn a_glyph_that_comes_late_is_in_the_page_or_is_reported() {
    let late =
        |text: &str| figure(&format!("readouts: [{{ label: State, text: \"{{t > 5000 ? '{text}' : 'ok'}}\" }}]"));
    let page = embedded(&late("結\u{200D}"), "html", &[]);
    assert!(['結', '∞'].into_iter().all(|character| page.iter().any(|font| has(font, character))));
    complaint(&late("\u{F0000}"), "label", "no font has a glyph");
}

#[test]
fn a_font_that_forbids_embedding_is_drawn_but_not_embedded() {
    let source = titled(PAIR, &format!("fonts: ['{}']", font_path("restricted.ttf")));
    assert_eq!(complaint(&source, "label", "`Bars Restricted` does not allow")["severity"], "warning");
    for extension in ["svg", "html"] {
        assert!(!embedded(&source, extension, &[]).iter().any(|font| has(font, '\u{F0000}')));
    }
    let ink = |source: &str| pixels(source, "pdf", &[]).iter().filter(|color| color[0] < 60).count();
    let open = source.replace("restricted.ttf", "regular.otf");
    assert!(ink(&source).abs_diff(ink(&open)) < 100 && copied(&build(&source, "pdf", &[])).contains(PAIR));
    assert_sound(&open);
}

#[test]
fn subsets_keep_their_copyright_but_not_their_name() {
    let fonts = embedded(&titled("漢字", ""), "html", &[]);
    assert!(fonts.iter().any(|font| name(font, StringId::COPYRIGHT_NOTICE).contains("IBM")));
    for id in [StringId::FAMILY_NAME, StringId::FULL_NAME, StringId::POSTSCRIPT_NAME] {
        assert!(fonts.iter().all(|font| name(font, id) == "CutawaySubset"));
    }
}

#[test]
fn text_copies_out_of_a_pdf_as_it_was_written() {
    let lines = ["किताबों की सूची, कर्म और हिन्दी", "ที่เก็บน้ำสำรอง", "কোন বই தமிழ் கொடு", "دلو الرموز بين يدي"];
    for pair in lines.chunks(2) {
        let text = copied(&build(&titled(pair[0], &format!("about: {}", pair[1])), "pdf", &[])).replace('\n', " ");
        assert!(pair.iter().all(|line| text.contains(line)), "{text}");
    }
}

#[test]
fn lines_break_where_their_script_lets_them() {
    let fonts = installed("ja");
    let style = TextStyle::HINT.sized(1.0);
    let widths = || (12..40).map(|halves| f64::from(halves) / 2.0);
    for text in [
        "リクエストは「トークン」を一つ使い、なくなったら HTTP 429 で拒否されます。",
        "每个请求（HTTP）消耗一个令牌，用完后请求被拒绝。再试一次！",
    ] {
        for most in widths() {
            let lines = fonts.wrap(text, style, most);
            let is_sound = |line: &String| {
                !line.starts_with(['、', '。', '，', '！', '」', '）', 'ー', 'っ'])
                    && !line.ends_with(['「', '（'])
                    && fonts.width(line, style) <= most
            };
            assert!(lines.iter().all(is_sound) && lines.iter().any(|line| line.contains("HTTP")), "{lines:?}");
            assert!(lines[..lines.len() - 1].iter().all(|line| fonts.width(line, style) > most - 6.0), "{lines:?}");
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        }
    }
    let words = ["ระบบ", "จะ", "ปฏิเสธ", "คำ", "ขอ", "เมื่อ", "ไม่", "มี", "น้ำ", "เหลือ", "อยู่", "ใน", "ถัง"];
    let starts = Vec::from_iter((1..=words.len()).map(|count| words[..count].concat()));
    for most in widths() {
        let lines = fonts.wrap(&words.concat(), style, most);
        assert!((1..=lines.len()).all(|count| starts.contains(&lines[..count].concat())), "{lines:?}");
    }
    assert_eq!(fonts.wrap("연결 풀에서 req/s", style, 3.9), ["연결", "풀에서", "req/s"]);
}

#[test]
fn right_to_left_text_starts_at_the_right_and_keeps_its_direction() {
    let hint = "HTTP يأخذ رمزًا واحدًا، ".repeat(12);
    let source = titled("دلو الرموز (Token bucket)!", &format!("lang: ar\nnumber: 3\nhint: {hint}"));
    laid_out(&source, |card, still| {
        let (number, lines) = still.furniture.texts.split_last().unwrap();
        assert!(lines.len() > 2 && lines.iter().all(|line| (line.rect().max.x - 1520.0).abs() < 0.01));
        assert_eq!(number.start.x, 80.0);
        let style = TextStyle::HINT;
        let leftmost = |line: &String| card.fonts.shape(line, style).clusters()[0].1.text.clone();
        let most = card.fonts.width("Token bucket!", style) + 1.0;
        assert_eq!(leftmost(&card.fonts.wrap("الرموز الرموز Token bucket!", style, most)[1]), "!");
        assert_eq!(leftmost(&card.fonts.wrap("HTTP طلب", style, 900.0)[0]), "ب");
    });
    let boxes = String::from_utf8(poppler("pdftotext", &["-bbox"], &build(&titled("שלום", ""), "pdf", &[]), &["-"]));
    let title = boxes.unwrap().lines().find(|word| word.contains("ש</word>")).unwrap().to_owned();
    assert!(title.split('"').nth(1).unwrap().parse::<f64>().unwrap() > 100.0, "{title}");
}

#[test]
fn readouts_wrap_within_their_columns() {
    let source = figure(
        "readouts:
  - { label: State, text: Waiting for the coordinator to answer, note: since the first vote }
  - { label: The participants that are still to be told of the outcome, text: Roll back every participant }
  - { label: Votes, text: \"{late ? 'Nobody has voted, and so the coordinator will wait until one does' : '2'}\" }
inputs: { late: { toggle: Late } }
tour: [{ set: { late: true }, wait: 1 }]",
    );
    assert_sound(&source);
    laid_out(&source, |card, still| {
        let texts = Vec::from_iter(still.furniture.texts.iter().filter(|text| text.at.line > 4 && text.at.line < 8));
        let column = |text: &Text| [text.rect().min.x, text.rect().max.x].map(|x| ((x - 24.0) * 3.0 / 1552.0) as u32);
        assert!(texts.len() > 8 && texts.iter().all(|text| column(text) == [text.at.line - 5; 2]));
        assert!(texts.iter().filter(|text| text.tone != "muted").all(|text| text.style.size >= 24.0));
        assert!(texts.iter().all(|text| text.rect().max.y < card.size.y - card.inset()));
    });
    assert!(!build(&source, "svg", &["--aspect", "1:1", "--width", "600"]).is_empty());
}
