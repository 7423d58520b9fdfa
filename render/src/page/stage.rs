//! The drawing and its labels. Labels are HTML, so that they stay readable at any width: beside the
//! object where there is room, and otherwise as a numbered list under it.

use super::escaped;
use crate::SvgOptions;
use crate::card::{Callout, Card, PlacedLabel, Rect, Still, place_tags};
use crate::svg::{SvgWriter, element, holding, number, root};
use crate::text::TextStyle;
use crate::theme::Theme;
use cutaway_model::Evaluator;
use cutaway_paint::Manner;
use glam::DVec2;
use svg::Node;

/// The width of the card on a small phone, and the least size of text, in CSS pixels.
const NARROWEST: f64 = 340.0;
const SMALLEST_TEXT: f64 = 12.0;

/// A point as shares of `area`, for CSS.
fn shares(name: &str, point: DVec2, area: Rect) -> String {
    let share = (point - area.min) / area.size() * 100.0;
    format!("--{name}x:{}%;--{name}y:{}%;", number(share.x), number(share.y))
}

/// The tags as they go on a phone, and the part of the figure that is shown there.
fn narrow(card: &Card, still: &Still) -> (Vec<Callout>, Rect) {
    let object = card.object.grown(card.object.size().x * 0.03 + 12.0);
    let enlarged = (SMALLEST_TEXT * object.size().x / NARROWEST / TextStyle::TAG.size).max(1.0);
    let sizes: Vec<DVec2> = card.callouts.iter().map(|callout| callout.rect.size() * enlarged).collect();
    let tags = place_tags(
        card,
        std::slice::from_ref(&still.picture),
        &sizes,
        Rect { min: object.min - DVec2::Y * 600.0, ..object },
    );
    let shown = card
        .scene
        .figure
        .labels
        .iter()
        .zip(&tags)
        .filter(|(label, _)| label.tag)
        .fold(object, |shown, (_, tag)| shown.union(tag.rect.grown(8.0)));
    (tags, shown)
}

pub fn html(card: &Card, still: &Still, options: &SvgOptions) -> String {
    let (area, figure) = (card.figure, &card.scene.figure);
    let mut writer =
        SvgWriter::new(card.fonts, &SvgOptions { theme: Theme::Auto, for_raster: true, ..SvgOptions::default() });
    let layer = |class: &str| {
        let mut layer = root(area.shifted(-card.origin));
        layer.assign("class", class);
        layer.assign("aria-hidden", "true");
        layer
    };
    let illustrator = card.illustrator(Manner::default());
    let ground = writer.elements(&illustrator.ground_shadow(&still.picture));
    let ground = holding(layer("cw-ground-layer"), ground.into_iter().chain([writer.definitions()]));
    let parts = writer.elements(&illustrator.object(&still.pose, &still.picture));
    let parts = holding(layer("cw-parts"), parts.into_iter().chain([writer.definitions()]));
    let faults =
        options.flags.iter().flat_map(|flags| writer.elements(&card.draft_graphics(flags))).collect::<Vec<_>>();
    let faults = holding(
        element("g", [("transform", format!("translate({} {})", number(-card.origin.x), number(-card.origin.y)))]),
        faults,
    );
    let (tags, shown) = narrow(card, still);
    let mut run = Evaluator::new(&figure.program, &still.state);
    let (mut leaders, mut marks, mut list, mut count) = (Vec::new(), String::new(), String::new(), 0);
    for (index, (label, callout)) in figure.labels.iter().zip(&card.callouts).enumerate() {
        let placed = still.labels.iter().find(|placed| placed.label == index);
        let words = placed.and_then(|_| label.words.say(&mut run).ok()).unwrap_or_default();
        let (text, note, tone) =
            (escaped(&words.text), escaped(&words.note), escaped(placed.map_or("ink", |placed| &placed.tone)));
        let common = format!(
            "data-label=\"{index}\" data-tone=\"{tone}\"{}",
            if placed.is_some() { "" } else { " data-absent" }
        );
        let anchor = |callout: &Callout| {
            DVec2::new(callout.rect.min.x + callout.rect.size().x * callout.align, callout.rect.min.y)
        };
        let place = format!("{}--align:{};", shares("", anchor(callout), area), callout.align);
        leaders.push(leader(card, index, placed, label.tag.then_some(tags[index].end), &tone));
        if label.tag {
            marks += &format!(
                "<span class=\"cw-tag\" {common} style=\"{place}{}--narrow-align:{}\"><b dir=\"auto\">{text}</b></span>",
                shares("narrow-", anchor(&tags[index]), area),
                tags[index].align
            );
        } else {
            count += 1;
            let (dot, room) = (
                placed.and_then(|placed| placed.leader.first().copied()).unwrap_or(callout.dot),
                if callout.align > 0.5 { callout.rect.max.x - area.min.x } else { area.max.x - callout.rect.min.x },
            );
            marks += &format!(
                "<span class=\"cw-badge\" aria-hidden=\"true\" {common} style=\"{}\">{count}</span>",
                shares("", dot, area)
            );
            let (side, room) = (
                if callout.align > 0.5 { "left" } else { "right" },
                number(((room - 12.0).min(300.0) / area.size().x * 100.0).max(1.0)),
            );
            list += &format!(
                "<li class=\"cw-label cw-{side}\" {common} data-number=\"{count}\" style=\"{place}--room:{room}%\"><b dir=\"auto\">{text}</b> <small dir=\"auto\">{note}</small></li>"
            );
        }
    }
    let over = holding(
        layer("cw-over"),
        [element("g", [("class", "cw-lines".into())])].into_iter().chain(leaders).chain([faults, writer.definitions()]),
    );
    // Margins in percent are shares of the width, whichever way they run.
    let [left, top, bottom, width] =
        [area.min.x - shown.min.x, area.min.y - shown.min.y, shown.max.y - area.max.y, area.size().x]
            .map(|length| number(length / shown.size().x * 100.0));
    let crop = format!(
        "aspect-ratio:{}/{};--crop:{top}% 0 {bottom}% {left}%;--crop-width:{width}%",
        number(area.size().x),
        number(area.size().y)
    );
    let list = if list.is_empty() { list } else { format!("<ul class=\"cw-labels\">{list}</ul>") };
    format!(
        "<div class=\"cw-stage\"><div class=\"cw-view\" style=\"{crop}\">{ground}{parts}<canvas aria-hidden=\"true\" hidden></canvas><div class=\"cw-effects\" aria-hidden=\"true\"></div>{over}{marks}</div>{list}</div>"
    )
}

/// A leader, or a tag's two stems: one for wide cards, and one that ends at `narrow_end`.
fn leader(
    card: &Card,
    index: usize,
    placed: Option<&PlacedLabel>,
    narrow_end: Option<DVec2>,
    tone: &str,
) -> svg::node::element::Element {
    let spelt = |point: DVec2| format!("{} {}", number(point.x - card.origin.x), number(point.y - card.origin.y));
    let corners = placed.map_or(&[][..], |placed| &placed.leader);
    let data = |points: &[DVec2]| {
        if corners.is_empty() {
            String::new()
        } else {
            format!("M{}", Vec::from_iter(points.iter().copied().map(spelt)).join(" "))
        }
    };
    let path = |class: &str, points: &[DVec2]| element("path", [("class", class.into()), ("d", data(points))]);
    let dot = corners.first().copied().unwrap_or_default();
    let children = match narrow_end {
        Some(end) => [("cw-wire cw-wide", card.callouts[index].end), ("cw-wire cw-narrow", end)]
            .map(|(class, end)| {
                let mut stem = path(class, &[dot, end]);
                stem.assign("data-end", spelt(end));
                stem
            })
            .to_vec(),
        None => vec![
            path("cw-halo cw-wide", corners),
            path("cw-wire cw-wide", corners),
            path("cw-dot cw-dot-rim cw-wide", &[dot, dot]),
            path("cw-dot cw-wide", &[dot, dot]),
        ],
    };
    holding(
        element("g", [("class", "cw-lead".into()), ("data-label", index.to_string()), ("data-tone", tone.into())]),
        children,
    )
}
