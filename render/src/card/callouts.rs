//! Places labels on the two sides of the object, with short leaders that do not cross.

use super::{Card, PlacedLabel, Rect, Text, search, stacking};
use crate::text::{Fonts, TextStyle};
use cutaway_model::{Label, Pose, Side, Subject, Words};
use cutaway_paint::{Picture, leader};
use glam::{DAffine2, DVec2};

/// From the object to the near edge of a column.
pub const STANDOFF: f64 = 26.0;
/// From the object's outline to a label that has come in to it: sideways, and above and below.
const BERTH: DVec2 = DVec2::new(44.0, 14.0);
/// The least that such a label's leader runs level.
const LEVEL_RUN: f64 = 30.0;
/// From the end of a leader to its text.
const GAP: f64 = 14.0;
const MOST_DOTS: usize = 8;
/// The search takes time as the cube of their number, so more labels than this are stacked.
const MOST_SEARCHED: usize = 12;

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
    pub fn set(&self, card: &Card, index: usize, words: Words, (pose, picture): (&Pose, &Picture)) -> PlacedLabel {
        let (label, setting) = (&card.scene.figure.labels[index], card.plan.labels);
        let anchor = card.landing(label, pose).map(|anchor| anchor - card.origin);
        let spot = picture.spot_near(&label.subject, anchor.unwrap_or(self.dot - card.origin));
        let spot = spot.map(|spot| spot.landed(anchor, &card.view));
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

    fn shifted(self, by: f64) -> Self {
        Self { end: self.end + DVec2::X * by, rect: self.rect.shifted(DVec2::X * by), ..self }
    }

    pub(super) fn corners(&self, tag: bool) -> [DVec2; 3] {
        if tag { [self.dot, self.end, self.end] } else { leader(self.dot, self.end) }
    }
}

/// The text that is printed on parts, which dots and leaders keep off.
pub(super) struct PrintedAreas(Vec<PrintedArea>);

#[derive(Clone, Copy)]
struct PrintedArea {
    /// From the card to the text, and half of its room there.
    back: DAffine2,
    half: DVec2,
    rect: Rect,
}

impl PrintedAreas {
    /// About the radius of a dot.
    const BERTH: f64 = 6.0;

    pub(super) fn new(card: &Card) -> Self {
        let mut boxes = Vec::new();
        for layer in &card.fitted.pictures[0].layers {
            for engraving in &layer.drawing.engravings {
                let Some(text) = card.fitted.poses[0].texts(layer.key).get(engraving.index as usize) else { continue };
                let half = DVec2::new(card.fonts.shape(text, TextStyle::PRINT).width / 2.0, 0.5);
                let place = DAffine2::from_translation(card.origin + layer.offset) * engraving.place;
                let half = half + Self::BERTH / place.matrix2.determinant().abs().sqrt();
                let reach = place.matrix2.abs() * half;
                let rect = Rect { min: place.translation - reach, max: place.translation + reach };
                boxes.push(PrintedArea { back: place.inverse(), half, rect });
            }
        }
        Self(boxes)
    }

    pub(super) fn is_at(&self, point: DVec2) -> bool {
        self.0.iter().any(|PrintedArea { back, half, .. }| back.transform_point2(point).abs().cmplt(*half).all())
    }

    /// Those that the leader with these corners may cross.
    pub(super) fn near(&self, [dot, bend, end]: [DVec2; 3]) -> Self {
        let legs = [dot, end].map(|other| Rect::at(bend).union(Rect::at(other)).grown(1.0));
        Self(self.0.iter().filter(|area| legs.iter().any(|leg| leg.overlaps(area.rect))).copied().collect())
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

impl LabelJob<'_> {
    /// The highest that a leader may end, and the lowest that it may with its label's height added.
    pub(super) fn rows(&self) -> [f64; 2] {
        [self.area.min.y.trunc() + (36.0 * self.style.spacing).trunc(), self.area.max.y - 12.0]
    }

    /// As [`Self::callout`], but as far in as the object's outline and the `travel` of its subject let it come.
    pub(super) fn near_callout(
        &self,
        card: &Card,
        label: usize,
        dot: DVec2,
        (side, travel): (Side, f64),
        row: f64,
    ) -> Callout {
        let (column, spacing) = (self.callout(card, label, dot, side, row), self.style.spacing);
        let Some(outline) = card.outline() else { return column };
        let outwards = 1.0 - 2.0 * column.align;
        let heights = [column.rect.min.y - BERTH.y * spacing, column.rect.max.y + BERTH.y * spacing];
        let [clear, bend] = [outline.edge(side, heights), leader(dot, column.end)[1].x].map(|x| x * outwards);
        let nearest = (clear + (BERTH.x - GAP) * spacing).max(bend.max(travel * outwards) + LEVEL_RUN * spacing);
        column.shifted((nearest - column.end.x * outwards).min(0.0).round() * outwards)
    }

    /// A label in the column on one `side`, with its leader's end at the height of `row`.
    pub(super) fn callout(&self, card: &Card, label: usize, dot: DVec2, side: Side, row: f64) -> Callout {
        let (size, spacing) = (self.sizes[label], self.style.spacing);
        let (edge, align) = match side {
            Side::Left => (card.object.min.x - STANDOFF * spacing, 1.0),
            Side::Right => (card.object.max.x + STANDOFF * spacing, 0.0),
        };
        let end = DVec2::new(edge + GAP * spacing * (2.0 * align - 1.0), row);
        Callout {
            dot,
            end,
            rect: Rect::new(edge - size.x * align, row - 13.0 * self.style.scale, size.x, size.y),
            align,
        }
    }
}

/// The farthest x on one `side` of the moving parts that a label points at. A dot that travelled past its label would
/// draw its leader back through the text.
pub(super) fn travel(card: &Card, label: usize, side: Side) -> f64 {
    let figure = &card.scene.figure;
    let parts = if let Subject::Parts(parts) = &figure.labels[label].subject { &parts[..] } else { &[] };
    let moving = parts.iter().copied().filter(|part| figure.parts[*part as usize].joint.is_some());
    card.outline().map_or(0.0, |outline| outline.edge_of(side, moving))
}

/// Moves a label out to its column where a part has come under it, in a pose that the layout has not seen.
pub fn give_way(card: &Card, picture: &Picture, callouts: &mut [Callout]) {
    for label in card.placed_labels(false).into_iter().filter(|_| !card.plan.labels.is_keyed) {
        let (own, column) = (callouts[label], card.object.grown(STANDOFF * card.plan.labels.spacing));
        if card.covers(picture, own.rect) {
            let by = if own.align > 0.5 { column.min.x - own.rect.max.x } else { column.max.x - own.rect.min.x };
            callouts[label] = own.shifted(by);
        }
    }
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
    let columns = card.placed_labels(false);
    if columns.is_empty() {
        return placed;
    }
    if columns.len() > MOST_SEARCHED {
        let dots = job.dots.map_or_else(|| best_dots(card), <[DVec2]>::to_vec);
        let stacked = stacking::stack(card, job, &columns, &dots);
        let mut tags = labels.iter().zip(&placed).filter(|(label, _)| label.tag);
        // Only the search can steer round a tag that reaches into a column.
        if tags.all(|(_, tag)| stacked.iter().all(|(_, callout)| !callout.rect.overlaps(tag.rect))) {
            stacked.into_iter().for_each(|(label, callout)| placed[label] = callout);
            return placed;
        }
    }
    search::place(card, job, &columns, placed)
}

/// A few well-spread points for a label's dot, each with what is against it.
pub(super) fn dots(card: &Card, label: &Label, print: &PrintedAreas) -> Vec<(DVec2, f64)> {
    if let Some(anchor) = card.landing(label, &card.fitted.poses[0]) {
        return vec![(anchor, 0.0)];
    }
    let pictures = &card.fitted.pictures;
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
