//! The live figure: one HTML file that holds the still, the card, the player and the figure.

mod bundle;
mod controls;
mod react;
mod runtime;
mod stage;
mod style;
mod tiers;

pub use react::component;
pub use runtime::runtime_file;

use crate::SvgOptions;
use crate::card::{Card, Still};
use crate::svg::{ID, named};
use crate::text::{TextStyle, clean};
use base64::prelude::{BASE64_STANDARD, Engine};
use cutaway_model::{Evaluator, Event};
use cutaway_scenes::CardWord;
use runtime::runtime;
use std::io::Write;
use tiers::Tiers;

/// Room is kept for this many of the longest captions, since the widest need not take the most lines.
const SPACED_CAPTIONS: usize = 3;

/// An author's text, as text in HTML or in an attribute. A brace would mean something to a site's templates.
pub fn escaped(text: &str) -> String {
    let escapes = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('{', "&#123;")];
    escapes.into_iter().fold(clean(text), |text, (sign, escape)| text.replace(sign, escape))
}

/// Gzipped, in base 64, as `unpack` in `page/engine.js` takes it.
fn packed(bytes: &[u8]) -> String {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    // Writing to memory cannot fail.
    BASE64_STANDARD.encode(encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap_or_default())
}

/// Does the first on this thread, to which a card belongs, and the second on another.
fn beside<A, B: Send>(here: impl FnOnce() -> A, there: impl FnOnce() -> B + Send) -> (A, B) {
    let mut second = None;
    let first = rayon::in_place_scope(|scope| {
        scope.spawn(|_| second = Some(there()));
        here()
    });
    (first, second.expect("a scope waits for its work"))
}

pub struct PageOptions<'a> {
    pub svg: &'a SvgOptions,
    /// The inputs that begin at other values than their own.
    pub starts: &'a [Event],
    /// Where the player is, from the output, if it is not to be within it.
    pub runtime: Option<String>,
}

/// What the element holds, on one line, since a blank one would end it in Markdown. Its title is in a `heading`
/// element. Vue's compiler refuses `style` and `script` tags in a template, but takes them in capitals.
fn markup(card: &Card, still: &Still, options: &PageOptions, heading: &str) -> String {
    let scene = card.scene;
    let (tiers, meshes) = beside(|| Tiers::of(card), bundle::groundwork(card));
    let bundle = bundle::of(card, still, options.starts, meshes).to_bytes();
    let (stage, bundle) = beside(|| stage::html(card, still, &tiers, options.svg), || packed(&bundle));
    let [title, hint] = [&scene.title, &scene.hint].map(|text| escaped(text));
    let [title_way, hint_way] = [&scene.title, &scene.hint].map(|text| direction(card, text));
    let about = escaped(if scene.about.is_empty() { &scene.hint } else { &scene.about });
    let number = scene.numbered().map(|number| format!("<span class=\"cw-number\">{}</span>", escaped(&number)));
    let (style, shaders) = (style::css(card, &tiers), shaders(card));
    let (language, number, bar) = (&scene.lang, number.unwrap_or_default(), bar(card));
    let footer = controls::html(&scene.figure, still) + &readouts(card, still);
    let markup = format!(
        r#"<div class="{ID} cw-frame"><STYLE>{style}</STYLE>
<div class="cw-card" lang="{language}" dir="ltr">
<div class="cw-head" dir="{title_way}"><div><{heading} class="cw-title">{title}</{heading}><p class="cw-hint" dir="{hint_way}">{hint}</p></div>{number}</div>
<p class="cw-unseen">{about}</p>
{stage}{bar}
<div class="cw-foot">{footer}</div>
<p class="cw-unseen cw-status" role="status"></p>
</div>
<SCRIPT type="application/octet-stream">{bundle}</SCRIPT>{shaders}</div>"#
    );
    markup.replace('\n', "")
}

fn direction(card: &Card, text: &str) -> &'static str {
    if card.fonts.is_right_to_left(text) { "rtl" } else { "ltr" }
}

/// In base 64, which has no lines and no signs.
fn shaders(card: &Card) -> String {
    let script = |(stage, source): (&str, &str)| {
        format!("<SCRIPT type=\"x-shader/x-{stage}\">{}</SCRIPT>", BASE64_STANDARD.encode(source))
    };
    crate::effects::GLSL.into_iter().filter(|_| !card.scene.figure.effects.is_empty()).map(script).collect()
}

/// The buttons that work time, and the caption.
fn bar(card: &Card) -> String {
    let words = &card.scene.words;
    let language = |word: CardWord| if words.is_given(word) { "" } else { " lang=\"en\"" };
    let button = |class: &str, word: CardWord, more: &str| {
        let (language, text) = (language(word), escaped(words.get(word)));
        format!("<button type=\"button\" class=\"cw-{class}\"{language} disabled{more}>{text}</button>")
    };
    let [play, pause, stopped] =
        [CardWord::Play, CardWord::Pause, CardWord::Stopped].map(|word| escaped(words.get(word)));
    let no_tour = if card.scene.figure.program.tour.is_empty() { " hidden" } else { "" };
    let sign = |class: &str, word: CardWord, path: &str, more: &str| {
        let (language, text) = (language(word), escaped(words.get(word)));
        format!(
            "<button type=\"button\" class=\"cw-sign cw-{class}\" aria-label=\"{text}\" title=\"{text}\"{language} disabled{more}>\
             <svg viewBox=\"0 0 20 20\" aria-hidden=\"true\"><path d=\"{path}\"></path></svg></button>"
        )
    };
    let signs = [
        sign("previous", CardWord::Previous, "M12.5 4l-6 6 6 6", no_tour),
        sign("next", CardWord::Next, "M7.5 4l6 6-6 6", no_tour),
        sign(
            "apart",
            CardWord::Apart,
            "M10 2l7 3.5-7 3.5-7-3.5zM3 10l7 3.5 7-3.5M3 14.5l7 3.5 7-3.5",
            " aria-pressed=\"false\"",
        ),
        sign("home", CardWord::Home, "M10 2l7 4v8l-7 4-7-4V6zM3 6l7 4 7-4M10 10v8", ""),
    ];
    let buttons = [
        button("play", CardWord::Pause, &format!(" data-play=\"{play}\" data-pause=\"{pause}\"")),
        button("tour", CardWord::Tour, no_tour),
        button("restart", CardWord::Restart, ""),
        format!("<span class=\"cw-signs\">{}</span>", signs.concat()),
    ];

    let mut captions = Vec::from_iter(card.captions.iter().map(|text| (card.fonts.width(text, TextStyle::HINT), text)));
    captions.sort_by(|a, b| b.0.total_cmp(&a.0));
    let spacer = |(_, text): &(f64, &String)| format!("<i class=\"cw-spacer\" data-text=\"{}\"></i>", escaped(text));
    let is_rtl = card.captions.iter().all(|text| text.is_empty() || card.fonts.is_right_to_left(text));
    let way = if is_rtl && card.captions.iter().any(|text| !text.is_empty()) { "rtl" } else { "auto" };
    let spacers = String::from_iter(captions.iter().take(SPACED_CAPTIONS).map(spacer));
    format!(
        "<div class=\"cw-bar\">{}<div class=\"cw-say\"><p class=\"cw-caption\" dir=\"{way}\" data-stopped=\"{stopped}\"></p>{spacers}</div></div>",
        buttons.concat()
    )
}

pub fn html(card: &Card, still: &Still, options: &PageOptions) -> String {
    let (theme, language, title) = (style::theme_name(options.svg.theme), &card.scene.lang, escaped(&card.scene.title));
    let (ground, widest) = (style::page_css(options.svg.theme, card), options.svg.width.map_or(card.size.x, f64::from));
    let (inner, bare) = (markup(card, still, options, "h1"), if card.bare { " bare" } else { "" });
    let above = if card.bare { "0" } else { "clamp(8px,1.5vw,24px)" };
    let page = format!(
        r#"<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{ground}main{{max-width:{widest}px;margin:auto;padding:{above} clamp(8px,1.5vw,24px);box-sizing:border-box}}</style>
</head>
<body>
<main>
<cutaway-figure class="cw-figure" theme="{theme}"{bare} v-pre>
{inner}
</cutaway-figure>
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
        let way = direction(card, &readout.label);
        format!(
            "<div dir=\"{way}\"><dt>{label}</dt><dd class=\"cw-readout\" data-tone=\"{tone}\"><b dir=\"auto\">{text}</b> <small dir=\"auto\">{note}</small></dd></div>"
        )
    };
    if figure.readouts.is_empty() {
        String::new()
    } else {
        format!("<dl class=\"cw-readouts\">{}</dl>", String::from_iter(figure.readouts.iter().map(readout)))
    }
}
