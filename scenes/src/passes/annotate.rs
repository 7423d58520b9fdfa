//! Reads labels, lines, details and readouts.

use super::assemble::Assembly;
use super::rig::Rigging;
use super::subjects::{Pointed, pointed_at};
use crate::DetailView;
use crate::compile::expression::formula;
use crate::compile::mistakes::{Checked, Reported, each};
use crate::compile::site::Site;
use crate::compile::text::{fixed_text, template};
use crate::compile::values::{flag, tone, word};
use crate::format::file::{DETAIL, LABEL, LINE, READOUT};
use crate::layout::anchors::point;
use cutaway_model::{Annotation, Formula, Label, Line, LineStyle, Point, Readout, Side, Subject};

/// Leaves a label's tone to the material that it points at.
const NO_TONE: &str = "";
const SIDES: [(&str, Side); 2] = [("left", Side::Left), ("right", Side::Right)];
const STYLES: [(&str, LineStyle); 4] = [
    ("solid", LineStyle::Solid),
    ("dashed", LineStyle::Dashed),
    ("arrow", LineStyle::Arrow),
    ("dimension", LineStyle::Dimension),
];
const LABEL_LIMIT: usize = 200;
const DETAIL_LIMIT: usize = 6;

pub struct Annotations {
    pub labels: Vec<Label>,
    pub lines: Vec<Line>,
    pub details: Vec<DetailView>,
    pub readouts: Vec<Readout>,
}

pub fn read(file: Site, rigging: &Rigging, assembly: &Assembly) -> Checked<Annotations> {
    let mut labels = Vec::new();
    let labelled = each(file.items_of("labels"), |site| add_labels(site, rigging, assembly, &mut labels));
    let details = file.items_of("details");
    let details = each(&details, |site| detail(*site, details.len(), rigging, assembly));
    let lines = file.named("lines").into_iter().zip(0..);
    let lines = each(lines, |((key, site), index)| line(key, site, index, rigging, &mut labels));
    let readouts = each(file.items_of("readouts"), readout);
    labelled?;
    Ok(Annotations { labels, lines: lines?, details: details?, readouts: readouts? })
}

fn words(site: Site, default_tone: &str) -> Checked<Annotation> {
    let text = site.required("text", template);
    let note = site.or("note", Formula::constant("", site.place()), template);
    let tone = tone(site, default_tone);
    Ok(Annotation { text: text?, note: note?, tone: tone? })
}

fn label(site: Site, subject: Subject, target: String, default_tone: &str) -> Checked<Label> {
    let (side, tag) = (site.optional("side", |side| word(side, "side", &SIDES)), site.or("tag", false, flag));
    let (words, show) = (words(site, default_tone), site.optional("show", formula));
    Ok(Label { subject, target, anchor: None, words: words?, show: show?, side: side?, tag: tag?, at: site.place() })
}

fn add_label(site: Site, label: Label, labels: &mut Vec<Label>) -> Checked<()> {
    if labels.len() >= LABEL_LIMIT {
        return site.fail("the figure passes the limit of 200 labels and tags", "print on the parts with `marks`");
    }
    labels.push(label);
    Ok(())
}

/// One label, or a tag for each copy.
fn add_labels(site: Site, rigging: &Rigging, assembly: &Assembly, labels: &mut Vec<Label>) -> Checked<()> {
    site.check_keys(&LABEL)?;
    let pointed = site.required("part", |part| pointed_at(part, rigging));
    match (pointed, site.or("tag", false, flag)?) {
        (Ok(Pointed { instances, anchor }), false) => {
            let parts = each(instances, |copy| assembly.parts_of(copy))?.concat();
            let label = label(site, Subject::Parts(parts), site.required("part", Ok)?.text().into(), NO_TONE)?;
            add_label(site, Label { anchor, ..label }, labels)
        }
        (Ok(Pointed { instances, anchor }), true) => {
            site.refuse(&["note", "side"], "a tag", "a tag is one short text just above its part");
            each(instances, |copy| {
                let (site, subject) = (site.knowing(&copy.indices()), Subject::Parts(assembly.parts_of(copy)?));
                add_label(site, Label { anchor, ..label(site, subject, copy.name(), NO_TONE)? }, labels)
            })?;
            Ok(())
        }
        // Its words may hold more mistakes. A tag's cannot be read without the indices of its part.
        (Err(Reported), false) => words(site, NO_TONE).and(Err(Reported)),
        (Err(Reported), true) => Err(Reported),
    }
}

fn line(key: Site, site: Site, index: u32, rigging: &Rigging, labels: &mut Vec<Label>) -> Checked<Line> {
    site.check_keys(&LINE)?;
    let [from, to] = ["from", "to"].map(|end| {
        let anchor = site.required(end, |end| point(rigging.layout, end, None))?;
        match site.get("rides") {
            Some(rides) => Ok(Point { joint: rigging.carrier(rides, anchor.point())?, at: anchor.point() }),
            None => rigging.moving_point(&anchor),
        }
    });
    let style = site.or("style", LineStyle::Solid, |style| word(style, "style", &STYLES))?;
    let show = site.optional("show", formula);
    let default_tone = if style == LineStyle::Dimension { "muted" } else { "accent" };
    let tone = tone(site, default_tone);
    if site.has("text") {
        add_label(site, label(site, Subject::Line(index), key.text().into(), default_tone)?, labels)?;
    }
    Ok(Line { id: key.text().into(), ends: [from?, to?], style, tone: tone?, show: show?, at: key.place() })
}

/// One of `count` details.
fn detail(site: Site, count: usize, rigging: &Rigging, assembly: &Assembly) -> Checked<DetailView> {
    site.check_keys(&DETAIL)?;
    let pointed = site.required("part", |part| pointed_at(part, rigging));
    let note = site.or("note", String::new(), fixed_text);
    let Pointed { instances, anchor } = pointed?;
    let (parts, note) = (each(instances, |copy| assembly.parts_of(copy))?, note?);
    match parts.into_iter().next() {
        Some(parts) if count <= DETAIL_LIMIT => Ok(DetailView { parts, anchor, note, at: site.place() }),
        _ => site.fail(
            "a detail needs a part, and a figure has at most the limit of 6 details",
            "name one part, and keep the details that say most",
        ),
    }
}

fn readout(site: Site) -> Checked<Readout> {
    site.check_keys(&READOUT)?;
    let (label, words) = (site.required("label", fixed_text), words(site, "ink"));
    Ok(Readout { label: label?, words: words?, at: site.place() })
}
