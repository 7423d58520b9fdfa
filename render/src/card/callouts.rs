//! Places labels in two columns beside the object, with short leaders that do not cross.

use super::{Card, PlacedLabel, Rect, Text};
use crate::text::{Fonts, TextStyle};
use cutaway_model::{Key, Label, Side, Words};
use cutaway_paint::{Picture, leader};
use glam::{DAffine2, DVec2};
use std::collections::HashMap;

/// From the object to the near edge of a column.
pub const STANDOFF: f64 = 26.0;
/// From the end of a leader to its text.
const GAP: f64 = 14.0;
/// The least distance from one label to the next in a column, where there is room.
const PITCH: f64 = 80.0;
const MOST_DOTS: usize = 8;
const ROUNDS: usize = 12;

/// Where a label goes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Callout {
    /// Where its leader starts, as long as its subject is there.
    pub dot: DVec2,
    /// Where its leader ends.
    pub end: DVec2,
    /// The most room that its text takes.
    pub rect: Rect,
    /// The share of its text that is to the left of where it is anchored: 1 in the left column.
    pub align: f64,
}

/// How labels are set.
#[derive(Clone, Copy, Debug)]
pub struct LabelStyle {
    /// How much larger than usual their text is, and the gaps round it.
    pub scale: f64,
    pub spacing: f64,
    /// The longest that a line may be.
    pub widest: f64,
    /// They are numbers by the object, with their words in a legend.
    pub is_keyed: bool,
}

impl LabelStyle {
    pub const STANDARD: Self = Self { scale: 1.0, spacing: 1.0, widest: 236.0, is_keyed: false };

    /// With lines long enough that no word is broken that the standard card keeps whole.
    pub(super) fn with_room_for_words(self, fonts: &Fonts, said: &[Vec<Words>]) -> Self {
        let texts =
            said.iter().flatten().flat_map(|words| [(&words.text, TextStyle::LABEL), (&words.note, TextStyle::NOTE)]);
        let widths = texts.flat_map(|(text, style)| text.split(' ').map(move |word| fonts.width(word, style)));
        let longest = (widths.fold(0.0, f64::max) + 1.0).min(Self::STANDARD.widest);
        Self { widest: self.widest.max(longest * self.scale), ..self }
    }

    fn line_gap(self) -> f64 {
        7.0 * self.spacing
    }
}

/// Each line of a label or a tag, its style, and whether it is of the note.
fn lines(fonts: &Fonts, words: &Words, tag: bool, setting: LabelStyle) -> Vec<(String, TextStyle, bool)> {
    let [label, note, short] =
        [TextStyle::LABEL, TextStyle::NOTE, TextStyle::TAG].map(|style| style.sized(style.size * setting.scale));
    let wrapped = |text: &str, style: TextStyle| {
        fonts.wrap(text, style, setting.widest).into_iter().map(move |line| (line, style, style == note))
    };
    if tag {
        vec![(words.text.clone(), short, false)]
    } else {
        wrapped(&words.text, label).chain(wrapped(&words.note, note)).collect()
    }
}

/// The room that a label needs to say any of `said`.
pub fn room_for(fonts: &Fonts, said: &[Words], tag: bool, setting: LabelStyle) -> DVec2 {
    let size = |words: &Words| {
        lines(fonts, words, tag, setting).iter().fold(DVec2::ZERO, |size, (line, style, _)| {
            DVec2::new(
                size.x.max(fonts.width(line, *style)),
                size.y + style.size + if tag { style.size * 0.1 } else { setting.line_gap() },
            )
        })
    };
    said.iter().map(size).fold(DVec2::ZERO, DVec2::max)
}

/// Whether no text overlaps another.
pub fn are_apart(callouts: &[Callout]) -> bool {
    let is_clear = |index: usize| callouts[..index].iter().all(|other| !other.rect.overlaps(callouts[index].rect));
    (0..callouts.len()).all(is_clear)
}

impl Callout {
    /// Sets the label's `words`, with a leader to where its subject is in `picture`.
    pub fn set(&self, card: &Card, index: usize, words: Words, picture: &Picture) -> PlacedLabel {
        let (label, setting) = (&card.scene.figure.labels[index], card.plan.labels);
        let spot = picture.spot_near(&label.subject, self.dot - card.origin);
        let tone = card.scene.figure.tone(label, &words.tone, spot.and_then(|spot| spot.material)).to_owned();
        let mut anchor = DVec2::new(self.rect.min.x + self.rect.size().x * self.align, self.rect.min.y);
        let set = |(line, style, is_note): (String, TextStyle, bool)| {
            let tone = if is_note { "muted" } else { &tone };
            let text = Text::new(
                card.fonts,
                &line,
                style,
                tone,
                anchor + DVec2::Y * if label.tag { style.size * 0.85 } else { style.size },
                self.align,
                label.at,
            );
            anchor.y += style.size + setting.line_gap();
            text
        };
        let texts = lines(card.fonts, &words, label.tag, setting).into_iter().map(set).collect();
        let leader = spot.map_or(Vec::new(), |spot| {
            if label.tag || setting.is_keyed {
                vec![spot.at + card.origin, self.end]
            } else {
                leader(spot.at + card.origin, self.end).to_vec()
            }
        });
        PlacedLabel { label: index, leader, tone, texts }
    }

    fn corners(&self, tag: bool) -> [DVec2; 3] {
        if tag { [self.dot, self.end, self.end] } else { leader(self.dot, self.end) }
    }
}

/// Which part is seen where, on a grid that is filled in as it is asked.
pub struct Occupancy<'a> {
    picture: &'a Picture,
    origin: DVec2,
    cells: HashMap<[i32; 2], Option<Key>>,
}

impl<'a> Occupancy<'a> {
    pub const CELL: f64 = 6.0;

    pub fn new(picture: &'a Picture, origin: DVec2) -> Self {
        Self { picture, origin, cells: HashMap::new() }
    }

    pub fn at(&mut self, point: DVec2) -> Option<Key> {
        let cell = (point / Self::CELL).round();
        *self
            .cells
            .entry([cell.x as i32, cell.y as i32])
            .or_insert_with(|| self.picture.layer_at(cell * Self::CELL - self.origin).map(|layer| layer.key))
    }

    /// Points a cell apart along a leader.
    fn along(corners: [DVec2; 3]) -> impl Iterator<Item = DVec2> {
        (0..2).flat_map(move |leg| {
            let steps = (corners[leg].distance(corners[leg + 1]) / Self::CELL) as usize;
            (0..steps).map(move |step| corners[leg].lerp(corners[leg + 1], step as f64 / steps as f64))
        })
    }
}

/// The text that is printed on parts, which dots and leaders keep off.
struct PrintedAreas(Vec<(DAffine2, DVec2)>);

impl PrintedAreas {
    /// About the radius of a dot.
    const BERTH: f64 = 6.0;

    fn new(card: &Card) -> Self {
        let mut boxes = Vec::new();
        for layer in &card.pictures[0].layers {
            for engraving in &layer.drawing.engravings {
                let Some(text) = card.pose.texts(layer.key).get(engraving.index as usize) else { continue };
                let half = DVec2::new(card.fonts.shape(text, TextStyle::PRINT).width / 2.0, 0.5);
                let place = DAffine2::from_translation(card.origin + layer.offset) * engraving.place;
                boxes.push((place.inverse(), half + Self::BERTH / place.matrix2.determinant().abs().sqrt()));
            }
        }
        Self(boxes)
    }

    fn is_at(&self, point: DVec2) -> bool {
        self.0.iter().any(|(back, half)| back.transform_point2(point).abs().cmplt(*half).all())
    }
}

/// What to place, and where.
pub struct LabelJob<'a> {
    pub style: LabelStyle,
    pub area: Rect,
    /// For each of the figure's labels: its room, and its dot if that is settled.
    pub sizes: &'a [DVec2],
    pub dots: Option<&'a [DVec2]>,
}

/// The best place for the dot of each label.
pub fn best_dots(card: &Card) -> Vec<DVec2> {
    let print = PrintedAreas::new(card);
    let best = |label: &Label| dots(card, label, &print).into_iter().min_by(|a, b| a.1.total_cmp(&b.1));
    card.scene.figure.labels.iter().map(|label| best(label).unwrap_or_default().0).collect()
}

/// Adds the labels to `placed`, which holds the tags.
pub fn place(card: &Card, job: &LabelJob, mut placed: Vec<Callout>) -> Vec<Callout> {
    let labels = &card.scene.figure.labels;
    let columns: Vec<usize> = (0..labels.len()).filter(|label| !labels[*label].tag).collect();
    if columns.is_empty() {
        return placed;
    }
    let (mut occupancy, print) = (Occupancy::new(&card.pictures[0], card.origin), PrintedAreas::new(card));
    let choices = Vec::from_iter(columns.iter().map(|label| choices(card, job, *label, &mut occupancy, &print)));
    let mut best = (f64::MAX, placed.clone());
    // Each label in turn takes its best place given the others; each start gives another order.
    for first in 0..columns.len().min(ROUNDS) {
        let mut settled: Vec<bool> = labels.iter().map(|label| label.tag).collect();
        let mut own = vec![0.0; labels.len()];
        let friction = |label: usize, callout: &Callout, placed: &[Callout], settled: &[bool]| {
            (0..labels.len())
                .filter(|other| *other != label && settled[*other])
                .map(|other| friction(callout, &placed[other], labels[other].tag, job.style.spacing))
                .sum::<f64>()
        };
        for turn in (0..3 * columns.len()).map(|turn| (first + turn) % columns.len()) {
            let (label, mut least) = (columns[turn], f64::MAX);
            for (cost, callout) in &choices[turn] {
                if *cost >= least {
                    break;
                }
                let total = cost + friction(label, callout, &placed, &settled);
                if total < least {
                    (least, own[label], placed[label]) = (total, *cost, *callout);
                }
            }
            settled[label] = true;
        }
        let total =
            columns.iter().map(|label| own[*label] + friction(*label, &placed[*label], &placed, &settled) / 2.0).sum();
        if total < best.0 {
            best = (total, placed.clone());
        }
    }
    best.1
}

/// The places that a label could take, the best first.
fn choices(
    card: &Card,
    job: &LabelJob,
    index: usize,
    occupancy: &mut Occupancy,
    print: &PrintedAreas,
) -> Vec<(f64, Callout)> {
    let (label, size, spacing) = (&card.scene.figure.labels[index], job.sizes[index], job.style.spacing);
    let (standoff, area) = (STANDOFF * spacing, job.area);
    let mut choices = Vec::new();
    let ground = occupancy
        .picture
        .layers
        .iter()
        .max_by(|a, b| a.whole_outline().area().total_cmp(&b.whole_outline().area()))
        .map(|layer| layer.key);
    for (dot, unease) in job.dots.map_or_else(|| dots(card, label, print), |dots| vec![(dots[index], 0.0)]) {
        let own = occupancy.at(dot);
        for (side, edge, align) in
            [(Side::Left, card.object.min.x - standoff, 1.0), (Side::Right, card.object.max.x + standoff, 0.0)]
        {
            let rows = (area.min.y as i32 + (36.0 * spacing) as i32..(area.max.y - size.y - 12.0) as i32)
                .step_by((16.0 * spacing) as usize)
                .map(|row| f64::from(row) + 0.5);
            for y in rows.filter(|y| (y - dot.y).abs() > 28.0 * spacing).chain([dot.y]) {
                let end = DVec2::new(edge + GAP * spacing * (2.0 * align - 1.0), y);
                let corners = leader(dot, end);
                let rect = Rect::new(edge - size.x * align, y - 13.0 * job.style.scale, size.x, size.y);
                let crossed = Occupancy::along(corners).map(|point| match occupancy.at(point) {
                    None => 0.0,
                    _ if print.is_at(point) => 6.0,
                    key if key == own || key == ground => 0.35,
                    _ => 1.5,
                });
                let length = dot.distance(corners[1]) + corners[1].distance(end);
                let faults = [
                    (label.side.is_some_and(|wanted| wanted != side), 900.0),
                    (y != dot.y, 130.0),
                    (corners[1].distance(end) < 24.0, 600.0),
                    (!area.holds(rect), 1e5),
                ];
                let cost = unease
                    + 0.3 * length
                    + crossed.sum::<f64>() * Occupancy::CELL
                    + faults.iter().filter(|(found, _)| *found).map(|(_, cost)| cost).sum::<f64>();
                choices.push((cost, Callout { dot, end, rect, align }));
            }
        }
    }
    choices.sort_by(|a, b| a.0.total_cmp(&b.0));
    choices
}

/// A few well-spread points for a label's dot, each with what is against it.
fn dots(card: &Card, label: &Label, print: &PrintedAreas) -> Vec<(DVec2, f64)> {
    let pictures = &card.pictures;
    let spots = pictures
        .iter()
        .map(|picture| picture.spots(&label.subject))
        .find(|spots| !spots.is_empty())
        .unwrap_or_default();
    let middle = spots.iter().map(|spot| spot.at).sum::<DVec2>() / spots.len().max(1) as f64;
    let unease = |spot: &cutaway_paint::Spot| {
        let blot = if print.is_at(spot.at + card.origin) { 250.0 } else { 0.0 };
        blot + 9.0 * (14.0 - spot.room) + 60.0 * (4.0 - spot.room).max(0.0) + 0.15 * spot.at.distance(middle)
    };
    let mut ranked = Vec::from_iter(spots.iter().map(|spot| (spot, unease(spot))));
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut dots: Vec<(DVec2, f64)> = Vec::new();
    let spread = (spots.iter().map(|spot| spot.at.distance(middle)).fold(0.0, f64::max) / 3.0).max(10.0);
    for (spot, unease) in ranked {
        if dots.len() < MOST_DOTS && dots.iter().all(|(dot, _)| dot.distance(spot.at + card.origin) > spread) {
            let strays = pictures.iter().filter(|picture| !picture.shows(&label.subject, spot.at)).count();
            // On the middle of a pixel, a level leader is crisp.
            dots.push(((spot.at + card.origin).floor() + 0.5, unease + 80.0 * strays as f64));
        }
    }
    if dots.is_empty() { vec![(card.object.center(), 0.0)] } else { dots }
}

/// What is against two callouts standing together.
fn friction(callout: &Callout, other: &Callout, other_is_tag: bool, spacing: f64) -> f64 {
    let (own, others) = (callout.corners(false), other.corners(other_is_tag));
    let legs = |corners: [DVec2; 3]| [[corners[0], corners[1]], [corners[1], corners[2]]];
    let gap =
        legs(own).iter().flat_map(|leg| legs(others).map(|other| gap_between(*leg, other))).fold(f64::MAX, f64::min);
    let crowding = if callout.align == other.align && !other_is_tag {
        (PITCH - (callout.end.y - other.end.y).abs() / spacing).max(0.0)
    } else {
        0.0
    };
    let strikes_text = other_is_tag
        && Occupancy::along(own).any(|point| other.rect.grown(6.0).overlaps(Rect { min: point, max: point }));
    let faults = [
        (callout.rect.grown(4.0).overlaps(other.rect), 1e5),
        (gap == 0.0, 5e3),
        (strikes_text, 5e3),
        (crowding > 0.0, 300.0),
    ];
    // A little against every neighbour keeps the two columns in balance.
    let company = if callout.align == other.align && !other_is_tag { 25.0 } else { 0.0 };
    company
        + 10.0 * crowding
        + 25.0 * (20.0 - gap).max(0.0)
        + faults.iter().filter(|(found, _)| *found).map(|(_, cost)| cost).sum::<f64>()
}

/// The distance between two segments; 0 if they cross.
pub fn gap_between([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> f64 {
    let parts = |[from, to]: [DVec2; 2], [first, second]: [DVec2; 2]| {
        (to - from).perp_dot(first - from) * (to - from).perp_dot(second - from) < 0.0
    };
    let distance = |point: DVec2, [from, to]: [DVec2; 2]| {
        point.distance(
            from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to).max(1e-9)).clamp(0.0, 1.0)),
        )
    };
    if parts([a, b], [c, d]) && parts([c, d], [a, b]) {
        0.0
    } else {
        distance(a, [c, d]).min(distance(b, [c, d])).min(distance(c, [a, b])).min(distance(d, [a, b]))
    }
}
