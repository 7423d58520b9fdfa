//! The live figure: one HTML file that holds the still, the card, the player and the figure.

mod controls;
mod stage;
mod style;

use crate::SvgOptions;
use crate::card::{Card, Still};
use crate::svg::{ID, named};
use crate::text::clean;
use base64::prelude::{BASE64_STANDARD, Engine};
use cutaway_model::{Evaluator, Event};
use cutaway_player::Bundle;
use std::io::Write;

const PLAYER: &[u8] = include_bytes!("../../page/player.wasm");
/// Each after those that it imports.
const SCRIPTS: [&str; 7] = [
    include_str!("../../page/engine.js"),
    include_str!("../../page/canvas.js"),
    include_str!("../../page/drawing.js"),
    include_str!("../../page/words.js"),
    include_str!("../../page/controls.js"),
    include_str!("../../page/pointer.js"),
    include_str!("../../page/element.js"),
];

/// An author's text, as text in HTML or in an attribute.
fn escaped(text: &str) -> String {
    clean(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn packed(bytes: &[u8]) -> String {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    // Writing to memory cannot fail.
    BASE64_STANDARD.encode(encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap_or_default())
}

/// The page's modules as one, without their imports and comments.
fn script() -> String {
    let is_code =
        |line: &&str| !line.is_empty() && !["import ", "/*", "*", "//"].iter().any(|start| line.starts_with(start));
    let lines = SCRIPTS.iter().flat_map(|script| script.lines()).map(str::trim).filter(is_code);
    Vec::from_iter(lines.map(|line| line.strip_prefix("export ").unwrap_or(line)))
        .join("\n")
        .replace("PACKED_PLAYER", &packed(PLAYER))
}

/// `starts` are the inputs that begin at other values than their own.
pub fn html(card: &Card, still: &Still, starts: &[Event], options: &SvgOptions) -> String {
    let scene = card.scene;
    let bundle = Bundle {
        figure: scene.figure.clone(),
        meshes: scene.meshes.iter().map(cutaway_core::Mesh::packed).collect(),
        scale: card.scale,
        starts: starts.to_vec(),
        leaders: card
            .callouts
            .iter()
            .map(|callout| [callout.dot, callout.end].map(|point| point - card.origin))
            .collect(),
    };
    let bundle = packed(&postcard::to_allocvec(&bundle).unwrap_or_default());
    let (title, about) =
        (escaped(&scene.title), escaped(if scene.about.is_empty() { &scene.hint } else { &scene.about }));
    let number =
        scene.number.map_or(String::new(), |number| format!("<span class=\"cw-number\">FIG. {number:02}</span>"));
    let header = format!(
        "<div class=\"cw-head\"><div><h1 class=\"cw-title\">{title}</h1><p class=\"cw-hint\">{}</p></div>{number}</div>",
        escaped(&scene.hint)
    );
    let footer = controls::html(&scene.figure.program, &still.state) + &readouts(card, still);
    let (header, footer) = if card.bare {
        (format!("<h1 class=\"cw-unseen\">{title}</h1>"), format!("<div class=\"cw-spare\">{footer}</div>"))
    } else {
        (header, footer)
    };
    let (style, theme) = (style::css(card), style::theme_name(options.theme));
    let (stage, bare, language) =
        (stage::html(card, still, options), if card.bare { " bare" } else { "" }, &scene.lang);
    let (ground, widest) = (style::page_css(options.theme, card.bare), options.width.map_or(card.size.x, f64::from));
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
<cutaway-figure class="{ID}" theme="{theme}"{bare}>
<style>{style}</style>
<div class="cw-card">
{header}
<p class="cw-unseen">{about}</p>
{stage}
<div class="cw-bar"><button type="button" class="cw-play" lang="en" disabled>Pause</button><button type="button" class="cw-tour" lang="en" disabled{}>Play the tour</button><p class="cw-caption"></p></div>
{footer}
<p class="cw-unseen cw-status" role="status"></p>
</div>
<script type="application/octet-stream">{bundle}</script>
</cutaway-figure>
</main>
<script type="module">
"#,
        if scene.figure.program.tour.is_empty() { " hidden" } else { "" }
    );
    named(&page) + &script() + "\n</script>\n</body>\n</html>\n"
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
