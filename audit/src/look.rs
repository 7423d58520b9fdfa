//! What a critic would say first. These are warnings: the figure is sound, and could read better.

use crate::depth::{DepthBuffer, Mark, part_of};
use crate::misprint::Misprints;
use crate::overhang::Overhangs;
use crate::{Check, Finding, theme};
use cutaway_model::{Expr, Geometry, Place};
use cutaway_render::card::{Card, Rect, Still, gap_between};
use cutaway_render::text::TextStyle;
use glam::DVec2;
use std::collections::{BTreeMap, BTreeSet};

/// The least size of print on a face, in pixels to the em.
const SMALLEST_PRINT: f64 = 9.0;
/// Ticks closer than this run together, in pixels.
const CLOSEST_TICKS: f64 = 2.0;
/// The least share of its room on the card that the object should cover.
const LEAST_FILL: f64 = 0.07;
/// Print that shows a share between these at its best looks cut off: less reads as hidden on purpose.
const CUT_OFF: [f64; 2] = [0.25, 0.8];
/// A part counts as seen from this many pixels on.
const FEWEST_PIXELS: usize = 6;

/// What has been seen over all the poses that were drawn.
#[derive(Default)]
pub struct Sightings {
    /// By part: it was seen; it was shown in a colour that carries meaning.
    seen: BTreeSet<u32>,
    vivid: BTreeSet<u32>,
    fill: f64,
    /// By part and print: the most that showed of it, and its text then.
    prints: BTreeMap<(u32, u32), (f64, String)>,
    misprints: Misprints,
    overhangs: Overhangs,
    /// By material, the first part that was seen in it.
    wearers: BTreeMap<u32, u32>,
}

impl Sightings {
    /// Only `area` has changed since the last picture.
    pub fn note(&mut self, card: &Card, still: &Still, buffer: &DepthBuffer, area: Rect) {
        let mut pixels = vec![0; still.pose.parts.len()];
        buffer.rows_of(area).for_each(|row| count_marks(&buffer.opaque.marks()[row], &mut pixels));
        let mut covered = pixels.iter().sum::<usize>() as u32;
        for row in buffer.rows_of(area.and(buffer.glazed)) {
            let [opaque, glass] = [&buffer.opaque, &buffer.glass].map(|plane| &plane.marks()[row.clone()]);
            covered +=
                opaque.iter().zip(glass).map(|(opaque, glass)| u32::from((*opaque == 0) & (*glass != 0))).sum::<u32>();
            count_marks(glass, &mut pixels);
        }
        for (posed, pixels) in still.pose.parts.iter().zip(pixels).filter(|(posed, _)| posed.shown) {
            self.seen.extend((pixels >= FEWEST_PIXELS).then_some(posed.key.part));
            if pixels >= FEWEST_PIXELS {
                self.wearers.entry(posed.material).or_insert(posed.key.part);
            }
            self.vivid
                .extend(card.scene.figure.materials[posed.material as usize].is_vivid().then_some(posed.key.part));
        }
        self.fill = self.fill.max(f64::from(covered) / card.figure.size().element_product());
        self.note_prints(card, still, buffer);
        self.misprints.note(card, still, buffer);
        self.overhangs.note(card, still);
    }

    fn note_prints(&mut self, card: &Card, still: &Still, buffer: &DepthBuffer) {
        for layer in &still.picture.layers {
            let (own, texts) = (still.pose.index_of(layer.key), still.pose.texts(layer.key));
            for engraving in &layer.drawing.engravings {
                let Some(text) = texts.get(engraving.index as usize).filter(|text| text.chars().count() > 2) else {
                    continue;
                };
                let width = card.fonts.shape(text, TextStyle::PRINT).width;
                let shows = |cell: &u32| {
                    let at = DVec2::new((f64::from(cell / 2) - 9.5) * width / 20.0, f64::from(cell % 2) * 0.4 - 0.2);
                    let at = engraving.place.transform_point2(at) + layer.offset + card.origin;
                    buffer.parts_near(at, 0.0).any(|part| Some(part as usize) == own)
                };
                let share = (0..40).filter(shows).count() as f64 / 40.0;
                let best = self.prints.entry((layer.key.part, engraving.index)).or_default();
                if share > best.0 {
                    *best = (share, text.clone());
                }
            }
        }
    }

    fn cut_off(&self, card: &Card) -> impl Iterator<Item = Finding> {
        let cut = self.prints.iter().filter(|(_, (share, _))| (CUT_OFF[0]..CUT_OFF[1]).contains(share));
        cut.map(|((part, print), (share, text))| {
            let part = &card.scene.figure.parts[*part as usize];
            let message = format!("only {:.0}% of the print `{text}` on `{}` ever shows", share * 100.0, part.id);
            let hint = "move it with `at`, make it smaller, or move what stands in front of it";
            Finding::warning(Check::Look, part.texts[*print as usize].at, message, hint).about([part.id.clone()])
        })
    }

    pub fn check(&self, card: &Card) -> Vec<Finding> {
        let mut findings = self.unseen(card);
        findings.extend(small_marks(card, &self.seen).into_iter().chain(self.cut_off(card)));
        let is_cut_off =
            |print| self.prints.get(&print).is_some_and(|(share, _)| (CUT_OFF[0]..CUT_OFF[1]).contains(share));
        findings.extend(self.misprints.findings(card, is_cut_off));
        findings.extend(self.overhangs.findings());
        findings.extend(self.wearers.iter().filter_map(|(material, part)| theme::faint(card.scene, *material, *part)));
        if self.fill < LEAST_FILL {
            let message = format!("the object covers only {:.0}% of its room on the card", self.fill * 100.0);
            findings.push(Finding::warning(
                Check::Look,
                card.scene.at,
                message,
                "bring far parts closer together, make thin ones stouter, or shorten the labels",
            ));
        }
        findings
    }

    /// What has a joint of its own, or a colour that means something, and shows in no copy and no pose.
    fn unseen(&self, card: &Card) -> Vec<Finding> {
        let figure = &card.scene.figure;
        // The copies of a part, and the owners of like joints, are written at one place.
        let mut subjects: BTreeMap<Place, (String, &str, bool)> = BTreeMap::new();
        for (index, part) in (0..).zip(&figure.parts).filter(|(_, part)| part.effect.is_none()) {
            let moving = figure.rig.chain(part.joint).map(|joint| &figure.rig.joints[joint as usize]);
            let own = moving.filter(|joint| {
                joint.formula().is_none_or(|formula| !matches!(formula.expr, Expr::Const(_)))
                    && part.id.strip_prefix(&joint.owner).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
            });
            let reasons = own.map(|joint| (joint.at, joint.owner.clone(), "moves"));
            let is_meant = self.vivid.contains(&index);
            for (at, id, why) in
                reasons.chain(is_meant.then(|| (part.at, part.id.clone(), "has a colour that carries meaning")))
            {
                subjects.entry(at).or_insert((id, why, false)).2 |= self.seen.contains(&index);
            }
        }
        let warn = |(at, (id, why, _)): (Place, (String, &str, bool))| {
            let hint = "open what covers it with `section` or `material: glass`, or move it to the front, right or top";
            Finding::warning(Check::Look, at, format!("`{id}` {why}, but the reader never sees it"), hint).about([id])
        };
        subjects.into_iter().filter(|(_, (.., seen))| !seen).map(warn).collect()
    }
}

/// Adds to each part's count of pixels. Most stretches of a row are of one part.
fn count_marks(marks: &[Mark], pixels: &mut [usize]) {
    let mut add = |mark: Mark, count: usize| {
        pixels.get_mut(part_of(mark) as usize).into_iter().for_each(|own| *own += count);
    };
    for stretch in marks.chunks(32) {
        match stretch.iter().fold(0, |differing, mark| differing | (mark ^ stretch[0])) {
            0 => add(stretch[0], stretch.len()),
            _ => stretch.chunk_by(|a, b| a == b).for_each(|run| add(run[0], run.len())),
        }
    }
}

fn small_marks(card: &Card, seen: &BTreeSet<u32>) -> Vec<Finding> {
    let (figure, mut findings) = (&card.scene.figure, Vec::new());
    for part in seen.iter().map(|part| &figure.parts[*part as usize]) {
        let Geometry::Rigid { form, frame } = &part.geometry else { continue };
        let (form, view) = (&figure.forms[*form as usize], card.camera.view(card.scale) * frame.matrix3);
        let warn = |at: Place, message: String, hint: String| {
            Finding::warning(Check::Look, at, message, hint).about([part.id.clone()])
        };
        for (print, text) in
            form.prints.iter().zip(&part.texts).filter(|(print, _)| print.up.length() * card.scale < SMALLEST_PRINT)
        {
            let message = format!(
                "the print on `{}` is {:.1} px high, too small to read",
                part.id,
                print.up.length() * card.scale
            );
            findings.push(warn(
                text.at,
                message,
                format!(
                    "give it a size of {:.1} or more, or leave it out",
                    (SMALLEST_PRINT / card.scale * 10.0).ceil() / 10.0
                ),
            ));
        }
        let mut gaps: Vec<f64> = form
            .ticks
            .windows(2)
            .map(|pair| (view * (pair[1].ends[0] - pair[0].ends[0])).truncate().length())
            .collect();
        gaps.sort_by(f64::total_cmp);
        if gaps.get(gaps.len() / 2).is_some_and(|gap| *gap < CLOSEST_TICKS) {
            findings.push(warn(
                part.at,
                format!("the ticks on `{}` run together", part.id),
                "use fewer, or a larger face".into(),
            ));
        }
    }
    findings
}

pub fn crossed_leaders(card: &Card, still: &Still) -> Vec<Finding> {
    let legs = |index: usize| {
        still.labels[index].leader.windows(2).map(|pair| [pair[0], pair[1]]).filter(|[from, to]| from != to)
    };
    let label = |index: usize| &card.scene.figure.labels[still.labels[index].label];
    let pairs = (0..still.labels.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    let warn = |(first, second): (usize, usize)| {
        let targets = [second, first].map(|index| label(index).target.clone());
        let message = format!("the leaders to `{}` and `{}` cross", targets[0], targets[1]);
        Finding::warning(
            Check::Look,
            label(second).at,
            message,
            "give one of them the other `side`, or label a part nearer the edge",
        )
        .about(targets)
    };
    pairs
        .filter(|(first, second)| legs(*first).any(|own| legs(*second).any(|other| gap_between(own, other) == 0.0)))
        .map(warn)
        .collect()
}
