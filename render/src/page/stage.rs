//! The drawing and its labels. Labels are HTML, so that they stay readable at any size. Each carries its place
//! in every tier.

use super::escaped;
use super::tiers::Tiers;
use crate::SvgOptions;
use crate::card::{Callout, Card, PlacedLabel, Rect, Still};
use crate::svg::{SvgWriter, element, holding, number, root};
use cutaway_model::{Evaluator, Words};
use cutaway_paint::{Manner, leader};
use cutaway_scenes::CardWord;
use glam::DVec2;
use svg::Node;
use svg::node::element::Element;

/// One label or tag, as the still has it.
struct ShownLabel<'a> {
    index: usize,
    placed: Option<&'a PlacedLabel>,
    words: Words,
}

impl ShownLabel<'_> {
    fn tone(&self) -> String {
        escaped(self.placed.map_or("ink", |placed| &placed.tone))
    }

    fn dot(&self) -> Option<DVec2> {
        self.placed?.leader.first().copied()
    }

    /// What the script knows each of its elements by.
    fn attributes(&self, is_present: bool) -> String {
        let absent = if is_present { "" } else { " data-absent" };
        format!("data-label=\"{}\" data-tone=\"{}\"{absent}", self.index, self.tone())
    }
}

pub fn html(card: &Card, still: &Still, tiers: &Tiers, options: &SvgOptions) -> String {
    let figure = &card.scene.figure;
    let mut run = Evaluator::new(&figure.program, &still.state);
    let (mut leaders, mut spots, mut list, mut count) = (Vec::new(), String::new(), String::new(), 0);
    for (index, label) in figure.labels.iter().enumerate() {
        let placed = still.labels.iter().find(|placed| placed.label == index);
        let words = placed.and_then(|_| label.words.say(&mut run).ok()).unwrap_or_default();
        let shown = ShownLabel { index, placed, words };
        leaders.push(leaders_of(card, tiers, &shown));
        if label.tag {
            spots += &tag(tiers, &shown);
        } else {
            count += 1;
            spots += &badge(tiers, &shown, count);
            list += &list_item(card, tiers, &shown, count);
        }
    }
    let list = if list.is_empty() { list } else { format!("<ul class=\"cw-labels\">{list}</ul>") };
    let view = view(card, still, leaders, options);
    let language = if card.scene.words.is_given(CardWord::Turn) { "" } else { " lang=\"en\"" };
    let name = escaped(card.scene.words.get(CardWord::Turn));
    let turner = format!("<i class=\"cw-turner\" role=\"img\" aria-label=\"{name}\"{language}></i>");
    format!("<div class=\"cw-stage\"><div class=\"cw-room\">{view}{turner}{spots}</div>{list}</div>")
}

/// The layers of the drawing.
fn view(card: &Card, still: &Still, leaders: Vec<Element>, options: &SvgOptions) -> String {
    let mut writer = SvgWriter::for_page(card.fonts);
    let mut layer = |class: &str, draw: &mut dyn FnMut(&mut SvgWriter) -> Vec<Element>| {
        let mut layer = root(card.figure.shifted(-card.origin));
        layer.assign("class", class);
        layer.assign("aria-hidden", "true");
        layer.assign("preserveAspectRatio", "none");
        let elements = draw(&mut writer);
        holding(layer, elements.into_iter().chain([writer.definitions()]))
    };
    let illustrator = card.illustrator(Manner::default());
    let ground = layer("cw-ground-layer", &mut |writer| writer.elements(&illustrator.ground_shadow(&still.picture)));
    let parts = layer("cw-parts", &mut |writer| writer.elements(&illustrator.object(&still.pose, &still.picture)));
    let over = layer("cw-over", &mut |writer| {
        let back = format!("translate({} {})", number(-card.origin.x), number(-card.origin.y));
        let faults = options.flags.iter().flat_map(|flags| writer.elements(&card.draft_graphics(flags)));
        let faults = holding(element("g", [("transform", back)]), faults);
        [leaders.clone(), vec![faults]].concat()
    });
    let upon =
        layer("cw-upon", &mut |_| ["cw-prints", "cw-lines"].map(|own| element("g", [("class", own.into())])).into());
    let [width, height] = card.figure.size().to_array().map(number);
    // `page/drawing.js` sets the same.
    let window = card.window().map_or(String::new(), |window| {
        let (near, far) =
            ((window.min - card.figure.min) / card.figure.size(), (card.figure.max - window.max) / card.figure.size());
        let insets = [near.y, far.x, far.y, near.x].map(|share| format!("{}%", number(100.0 * share)));
        format!(";--window:{}", insets.join(" "))
    });
    let is_close = if window.is_empty() { "" } else { " data-close" };
    format!(
        "<div class=\"cw-view\" style=\"--width:{width};--height:{height}{window}\"{is_close}><div class=\"cw-layers\">{ground}{parts}\
         <canvas class=\"cw-canvas\" aria-hidden=\"true\"></canvas>{upon}\
         <div class=\"cw-effects\" aria-hidden=\"true\"></div></div><i class=\"cw-window\"></i>{over}</div>"
    )
}

/// Where a spot is in one tier, from the middle of what that shows.
fn place(tier: usize, point: DVec2, shown: Rect) -> String {
    let [x, y] = (point - shown.center()).to_array().map(number);
    format!("--x{tier}:{x};--y{tier}:{y};")
}

fn text_place(tier: usize, callout: &Callout, shown: Rect) -> String {
    let anchor = callout.rect.min + DVec2::X * callout.rect.size().x * callout.align;
    format!("{}--align{tier}:{};", place(tier, anchor, shown), callout.align)
}

fn tag(tiers: &Tiers, label: &ShownLabel) -> String {
    let tiers = tiers.all().iter().enumerate();
    let style =
        String::from_iter(tiers.map(|(index, tier)| text_place(index, &tier.callouts[label.index], tier.shown)));
    let (attributes, text) = (label.attributes(label.placed.is_some()), escaped(&label.words.text));
    format!("<span class=\"cw-spot cw-tag\" {attributes} style=\"{style}\"><b dir=\"auto\">{text}</b></span>")
}

fn badge(tiers: &Tiers, label: &ShownLabel, count: usize) -> String {
    let keyed = tiers.all().len() - 1;
    let style = place(keyed, tiers.all()[keyed].callouts[label.index].end, tiers.all()[keyed].shown);
    let attributes = label.attributes(label.dot().is_some());
    format!("<span class=\"cw-spot cw-badge\" aria-hidden=\"true\" {attributes} style=\"{style}\">{count}</span>")
}

fn list_item(card: &Card, tiers: &Tiers, label: &ShownLabel, count: usize) -> String {
    let mut style = String::new();
    for (index, tier) in tiers.all().iter().enumerate().filter(|(index, _)| !tiers.is_keyed(*index)) {
        let (callout, shown) = (&tier.callouts[label.index], tier.shown);
        let (side, room) = if callout.align > 0.5 {
            ("right", callout.rect.max.x - shown.min.x)
        } else {
            ("left", shown.max.x - callout.rect.min.x)
        };
        let room = number((room - 12.0).clamp(16.0, 300.0 * tier.scale));
        style += &format!("{}--side{index}:{side};--room{index}:{room};", text_place(index, callout, shown));
    }
    let said = &card.said[label.index];
    let spacers = String::from_iter(said.iter().filter(|_| said.len() > 1 || label.placed.is_none()).map(|words| {
        format!(
            "<i class=\"cw-spacer\" data-text=\"{}\" data-note=\"{}\"></i>",
            escaped(&words.text),
            escaped(&words.note)
        )
    }));
    let (attributes, text, note) =
        (label.attributes(label.placed.is_some()), escaped(&label.words.text), escaped(&label.words.note));
    format!(
        "<li class=\"cw-spot cw-label\" {attributes} data-number=\"{count}\" style=\"{style}\">\
         <div><b dir=\"auto\">{text}</b> <small dir=\"auto\">{note}</small></div>{spacers}</li>"
    )
}

/// A label's leader in each tier, and its dot. `page/words.js` moves them.
fn leaders_of(card: &Card, tiers: &Tiers, label: &ShownLabel) -> Element {
    let is_tag = card.scene.figure.labels[label.index].tag;
    let spelt = |point: DVec2| format!("{} {}", number(point.x - card.origin.x), number(point.y - card.origin.y));
    let path = |class: String, corners: &dyn Fn(DVec2) -> Vec<DVec2>| {
        let data = label.dot().map(|dot| format!("M{}", Vec::from_iter(corners(dot).into_iter().map(spelt)).join(" ")));
        element("path", [("class", class), ("d", data.unwrap_or_default())])
    };
    let mut paths = Vec::new();
    for (index, tier) in tiers.all().iter().enumerate() {
        let (end, is_bent) = (tier.callouts[label.index].end, !is_tag && !tiers.is_keyed(index));
        let corners = |dot: DVec2| if is_bent { leader(dot, end).to_vec() } else { vec![dot, end] };
        for class in ["cw-halo", "cw-wire"].into_iter().skip(usize::from(!is_bent)) {
            let mut leg = path(format!("{class} cw-leg cw-leg{index}"), &corners);
            leg.assign(if is_bent { "data-bent" } else { "data-straight" }, spelt(end));
            paths.push(leg);
        }
    }
    let dots = ["cw-dot cw-dot-rim", "cw-dot"].map(|class| path(class.into(), &|dot| vec![dot, dot]));
    let attributes =
        [("class", "cw-lead".into()), ("data-label", label.index.to_string()), ("data-tone", label.tone())];
    holding(element("g", attributes), paths.into_iter().chain(dots.into_iter().filter(|_| !is_tag)))
}
