//! The live figure: one HTML file that holds the still, the card, the player and the figure.

mod controls;
mod react;
mod runtime;
mod stage;
mod style;

pub use react::component;
pub use runtime::runtime;

use crate::SvgOptions;
use crate::card::{Card, Still};
use crate::svg::{ID, named};
use crate::text::clean;
use base64::prelude::{BASE64_STANDARD, Engine};
use cutaway_model::{Evaluator, Event};
use cutaway_player::Bundle;
use std::io::Write;

/// An author's text, as text in HTML or in an attribute.
pub fn escaped(text: &str) -> String {
    clean(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Gzipped, in base 64, as `unpack` in `page/engine.js` takes it.
fn packed(bytes: &[u8]) -> String {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    // Writing to memory cannot fail.
    BASE64_STANDARD.encode(encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap_or_default())
}

pub struct PageOptions<'a> {
    pub svg: &'a SvgOptions,
    /// The inputs that begin at other values than their own.
    pub starts: &'a [Event],
    /// Where the player is, from the output, if it is not to be within it.
    pub runtime: Option<String>,
}

/// What the element holds. Its title is in a `heading` element.
fn markup(card: &Card, still: &Still, options: &PageOptions, heading: &str) -> String {
    let scene = card.scene;
    let bundle = Bundle {
        figure: scene.figure.clone(),
        meshes: scene.meshes.iter().map(cutaway_core::Mesh::packed).collect(),
        camera: card.camera,
        scale: card.scale,
        starts: options.starts.to_vec(),
        leaders: card
            .callouts
            .iter()
            .map(|callout| [callout.dot, callout.end].map(|point| point - card.origin))
            .collect(),
    };
    let bundle = packed(&bundle.to_bytes());
    let (title, about) =
        (escaped(&scene.title), escaped(if scene.about.is_empty() { &scene.hint } else { &scene.about }));
    let number =
        scene.number.map_or(String::new(), |number| format!("<span class=\"cw-number\">FIG. {number:02}</span>"));
    let (hint, style, stage, language) =
        (escaped(&scene.hint), style::css(card), stage::html(card, still, options.svg), &scene.lang);
    let footer = controls::html(&scene.figure.program, &still.state) + &readouts(card, still);
    let shaders = crate::effects::glsl().filter(|_| !scene.figure.effects.is_empty()).map_or(String::new(), |[vertex, fragment]| {
        format!("<script type=\"x-shader/x-vertex\">{vertex}</script><script type=\"x-shader/x-fragment\">{fragment}</script>")
    });
    let hidden = if scene.figure.program.tour.is_empty() { " hidden" } else { "" };
    format!(
        r#"
<style>{style}</style>
<div class="cw-card" lang="{language}">
<div class="cw-head"><div><{heading} class="cw-title">{title}</{heading}><p class="cw-hint">{hint}</p></div>{number}</div>
<p class="cw-unseen">{about}</p>
{stage}
<div class="cw-bar"><button type="button" class="cw-play" lang="en" disabled>Pause</button><button type="button" class="cw-tour" lang="en" disabled{hidden}>Play the tour</button><p class="cw-caption"></p></div>
<div class="cw-foot">{footer}</div>
<p class="cw-unseen cw-status" role="status"></p>
</div>
<script type="application/octet-stream">{bundle}</script>{shaders}
"#
    )
}

pub fn html(card: &Card, still: &Still, options: &PageOptions) -> String {
    let (theme, language, title) = (style::theme_name(options.svg.theme), &card.scene.lang, escaped(&card.scene.title));
    let (ground, widest) =
        (style::page_css(options.svg.theme, card.bare), options.svg.width.map_or(card.size.x, f64::from));
    let (inner, bare) = (markup(card, still, options, "h1"), if card.bare { " bare" } else { "" });
    let page = format!(
        r#"<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{ground}main{{max-width:{widest}px;margin:auto;padding:clamp(8px,1.5vw,24px);box-sizing:border-box}}</style>
</head>
<body>
<main>
<cutaway-figure class="{ID}" theme="{theme}"{bare}>{inner}</cutaway-figure>
</main>
"#
    );
    let script = match &options.runtime {
        Some(path) => format!(
            "<script defer src=\"{}\">",
            escaped(&path.replace('%', "%25").replace('#', "%23").replace('?', "%3F"))
        ),
        None => format!("<script type=\"module\">\n{}", runtime()),
    };
    named(&page) + &script + "</script>\n</body>\n</html>\n"
}

fn readouts(card: &Card, still: &Still) -> String {
    let figure = &card.scene.figure;
    let mut run = Evaluator::new(&figure.program, &still.state);
    let readout = |readout: &cutaway_model::Readout| {
        let words = readout.words.say(&mut run).unwrap_or_default();
        let [label, text, note, tone] =
            [&readout.label, &words.text, &words.note, &words.tone].map(|text| escaped(text));
        format!(
            "<div><dt>{label}</dt><dd class=\"cw-readout\" data-tone=\"{tone}\"><b dir=\"auto\">{text}</b> <small dir=\"auto\">{note}</small></dd></div>"
        )
    };
    if figure.readouts.is_empty() {
        String::new()
    } else {
        format!("<dl class=\"cw-readouts\">{}</dl>", String::from_iter(figure.readouts.iter().map(readout)))
    }
}
