//! A GIF and a PDF have the colours and the soft shadows of the PNG.

use crate::support::*;
use tiny_skia::Pixmap;

/// Rows of red, green, blue and opacity.
type Image = Vec<Vec<[u8; 4]>>;

fn of_png(bytes: &[u8]) -> Image {
    let pixmap = Pixmap::decode_png(bytes).unwrap();
    pixmap.data().as_chunks().0.chunks(pixmap.width() as usize).map(<[_]>::to_vec).collect()
}

/// Each frame as it is shown, with the centisecond at which it ends.
fn frames(gif: &[u8]) -> Vec<(Image, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(gif).unwrap();
    let (mut shown, mut time) = (vec![vec![[0; 4]; decoder.width().into()]; decoder.height().into()], 0);
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (index, pixel) in frame.buffer.as_chunks::<4>().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let width = usize::from(frame.width);
            shown[usize::from(frame.top) + index / width][usize::from(frame.left) + index % width] = *pixel;
        }
        time += frame.delay;
        frames.push((shown.clone(), time));
    }
    frames
}

#[test]
fn a_gif_has_colours_that_show_only_briefly() {
    let source = "title: A brief colour
materials: { go: { color: \"#10b030\" }, stop: { color: \"#c010b0\" } }
tour: [{ say: Wait., wait: 12 }]
parts:
  base: { box: [80, 80, 6] }
  lamp: { sphere: { d: 30 }, on: base.top, material: \"t < 4.3 || t > 4.7 ? 'body' : t < 4.5 ? 'go' : 'stop'\" }";
    let frames = frames(&build(source, "gif", &["--width", "400"]));
    let at = |centisecond: u16| &frames.iter().find(|(_, end)| *end > centisecond).unwrap().0;
    for (time, centisecond) in [("4.4", 440), ("4.64", 464)] {
        let png = of_png(&build(source, "png", &["--width", "400", "--time", time])).concat();
        let is_vivid = |pixel: &&[u8; 4]| pixel[0].abs_diff(pixel[1]) > 60;
        let count = |image: &[[u8; 4]], color: &[u8; 4]| image.iter().filter(|pixel| *pixel == color).count();
        let vivid = Vec::from_iter(png.iter().filter(is_vivid).copied());
        let commonest = vivid.iter().max_by_key(|color| count(&vivid, color)).unwrap();
        let (wanted, found) = (count(&vivid, commonest), count(&at(centisecond).concat(), commonest));
        assert!(wanted > 200 && found * 10 > wanted * 9, "{found} of {wanted} at {time} s");
    }
    assert!(at(400) == at(500), "the flash leaves a trace");
}

/// How far across the image its edge spreads, in pixels, on the row that has the most of the shadow which `with` has and
/// `without` lacks; and the most that it darkens.
fn shadow(with: &Image, without: &Image) -> (usize, u8) {
    let darkening = |(a, b): (&Vec<[u8; 4]>, &Vec<[u8; 4]>)| {
        Vec::from_iter(a.iter().zip(b).map(|(a, b)| b[1].saturating_sub(a[1])))
    };
    let rows = with.iter().zip(without).map(darkening);
    let shaded = |row: &Vec<u8>| row.iter().filter(|depth| **depth > 0).count();
    let row = rows.filter(|row| row.iter().all(|depth| *depth < 20)).max_by_key(shaded).unwrap();
    let deepest = *row.iter().max().unwrap();
    (row.iter().filter(|depth| (2..deepest - 1).contains(*depth)).count(), deepest)
}

#[test]
fn a_shadow_on_the_plate_is_soft_in_every_output() {
    // The lid is high above its shadow, and keeps its room on the card when it is not shown.
    let source = figure(
        "  post: { box: [4, 4, 70], on: base.top, at: [-22, 22] }
  lid: { box: [50, 50, 2], on: post.top, at: [22, -22], show: lid_on }
inputs: { lid_on: { toggle: Lid } }",
    );
    let draw = |extension: &str, setting: &str| {
        let bytes = build(&source, extension, &["--set", setting, "--width", "1000"]);
        match extension {
            "png" => of_png(&bytes),
            "gif" => frames(&bytes).remove(0).0,
            _ => {
                let mut poppler = std::process::Command::new("pdftoppm");
                let piped = std::process::Stdio::piped;
                of_png(&feed(poppler.args(["-png", "-r", "130", "-"]).stdin(piped()).stdout(piped()), &bytes).stdout)
            }
        }
    };
    let [png, gif, pdf] =
        ["png", "gif", "pdf"].map(|form| shadow(&draw(form, "lid_on=true"), &draw(form, "lid_on=false")));
    for (spread, depth) in [gif, pdf] {
        assert!(spread * 2 > png.0 && png.0 > 6 && depth.abs_diff(png.1) <= 2, "{png:?} {gif:?} {pdf:?}");
    }
}
