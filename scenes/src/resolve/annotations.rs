//! Reads lines, labels and readouts.

use super::{Outcome, Resolver, Site};
use cutaway_model::{Annotation, Formula, Label, Line, LineStyle, Point, Readout, Side, Subject};

const TONES: [&str; 4] = ["ink", "muted", "accent", "alert"];
const SIDES: [(&str, Side); 2] = [("left", Side::Left), ("right", Side::Right)];
const STYLES: [(&str, LineStyle); 4] = [
    ("solid", LineStyle::Solid),
    ("dashed", LineStyle::Dashed),
    ("arrow", LineStyle::Arrow),
    ("dimension", LineStyle::Dimension),
];
const LABEL_LIMIT: usize = 200;

impl<'a> Resolver<'a> {
    fn words(&mut self, site: Site<'a>, default_tone: &str) -> Outcome<Annotation> {
        let at = self.place(site);
        let (text, note) = (
            self.required(site, "text", Self::template),
            self.or(site, "note", Formula::constant("", at), Self::template),
        );
        let tone =
            self.or(site, "tone", Formula::constant(default_tone, at), |this, tone| this.keyword(tone, "tone", &TONES));
        Ok(Annotation { text: text?, note: note?, tone: tone? })
    }

    fn add_label(&mut self, site: Site<'a>, subject: Subject, target: String, default_tone: &str) -> Outcome<()> {
        let (side, tag) = (
            self.optional(site, "side", |this, side| this.word(side, "side", &SIDES)),
            self.or(site, "tag", false, Self::flag),
        );
        let label = Label {
            subject,
            target,
            words: self.words(site, default_tone)?,
            side: side?,
            tag: tag?,
            at: self.place(site),
        };
        if self.scene.figure.labels.len() >= LABEL_LIMIT {
            return self.fail(
                site,
                "the figure passes the limit of 200 labels and tags",
                "print on the parts with `marks`",
            );
        }
        self.scene.figure.labels.push(label);
        Ok(())
    }

    pub(super) fn label(&mut self, site: Site<'a>) -> Outcome<()> {
        self.fields(site, "a label", &["part", "text", "note", "side", "tag", "tone"])?;
        let copies = self.required(site, "part", Self::named_instances);
        let tag = self.or(site, "tag", false, Self::flag)?;
        let Ok(copies) = copies else {
            return if tag { Err(super::Reported) } else { self.words(site, "").and(Err(super::Reported)) };
        };
        if !tag {
            let parts = self.each(copies, Self::parts_of)?.concat();
            return self.add_label(
                site,
                Subject::Parts(parts),
                site.get("part").map_or(String::new(), |part| part.node.text.clone()),
                "",
            );
        }
        self.refuse(site, &["note", "side"], "a tag", "a tag is one short text just above its part");
        let added = self.each(copies, |this, copy| {
            let instance = &this.instances[copy];
            let (id, index, columns) = (instance.id.clone(), instance.index, this.families[instance.family].grid[0]);
            let scope = this.scope_with(
                site.scope,
                &[("i", (index % columns) as f64), ("j", (index / columns) as f64), ("index", index as f64)],
            );
            let parts = this.parts_of(copy)?;
            this.add_label(site.within(scope), Subject::Parts(parts), id, "")
        });
        added.map(drop)
    }

    pub(super) fn line(&mut self, key: Site<'a>, site: Site<'a>) -> Outcome<()> {
        self.fields(site, "a line", &["from", "to", "style", "text", "note", "side", "tone", "rides", "show"])?;
        let ends = self.each(["from", "to"], |this, end| {
            let anchor = this.required(site, end, |this, end| this.point(end, None))?;
            match site.get("rides") {
                Some(rides) => Ok(Point { joint: this.carrier(rides, anchor.point())?, at: anchor.point() }),
                None => this.moving_point(&anchor),
            }
        });
        let (style, show) = (
            self.or(site, "style", LineStyle::Solid, |this, style| this.word(style, "style", &STYLES))?,
            self.optional(site, "show", Self::formula),
        );
        let default_tone = if style == LineStyle::Dimension { "muted" } else { "accent" };
        let tone = self.or(site, "tone", Formula::constant(default_tone, self.place(site)), |this, tone| {
            this.keyword(tone, "tone", &TONES)
        });
        if site.has("text") {
            self.add_label(
                site,
                Subject::Line(self.scene.figure.lines.len() as u32),
                key.node.text.clone(),
                default_tone,
            )?;
        }
        let ends = ends?;
        let line = Line {
            id: key.node.text.clone(),
            ends: [ends[0], ends[1]],
            style,
            tone: tone?,
            show: show?,
            at: self.place(key),
        };
        self.scene.figure.lines.push(line);
        Ok(())
    }

    pub(super) fn detail(&mut self, site: Site<'a>) -> Outcome<crate::DetailView> {
        self.fields(site, "a detail", &["part", "note"])?;
        let (copies, note) = (
            self.required(site, "part", Self::named_instances),
            self.or(site, "note", String::new(), Self::fixed_text),
        );
        let (parts, note) = (self.each(copies?, Self::parts_of)?, note?);
        match parts.into_iter().next().filter(|_| self.items_of(Site { node: self.root, ..site }, "details").len() <= 6)
        {
            Some(parts) => Ok(crate::DetailView { parts, note, at: self.place(site) }),
            None => self.fail(
                site,
                "a detail needs a part, and a figure has at most the limit of 6 details",
                "name one part, and keep the details that say most",
            ),
        }
    }

    pub(super) fn readout(&mut self, site: Site<'a>) -> Outcome<Readout> {
        self.fields(site, "a readout", &["label", "text", "note", "tone"])?;
        let (label, words) = (self.required(site, "label", Self::fixed_text), self.words(site, "ink"));
        Ok(Readout { label: label?, words: words?, at: self.place(site) })
    }
}
