//! From a picture to its display list. This is the one place that knows what a part, its print, a
//! line and a shadow look like.

use crate::region::area;
use crate::theme::{self, Colors, Paint};
use crate::{Depicted, DisplayItem, Engraving, Ink, ItemGroup, Layer, Path, Picture, Plate, Region};
use cutaway_core::angle;
use cutaway_model::{Figure, Key, Material, Pose};
use glam::{DAffine2, DVec2};
use std::f64::consts::SQRT_2;
use std::sync::Arc;

/// The deviations of the blur of the shadow on the ground and of those on the plate.
const GROUND_BLUR: f64 = 12.0;
pub(crate) const PLATE_BLUR: f64 = 2.0;
/// Where there is no blur, this many rings on each side of its edge stand for that of the ground's shadow.
const GROUND_RINGS: u32 = 12;
/// And this many faint copies for that of a shadow on the plate. A PDF can make none fainter than a hundredth.
const PLATE_COPIES: u32 = 4;
/// Their colour is a plain grey, since each is rounded by itself, and that would add up to a tint.
const FAINT_SHADE: Colors = [0x242424, 0x000000];

/// Sets the print on a part.
pub trait Typesetter {
    type Text;

    /// `text` with the middle of its baseline at the origin, and its width in ems.
    fn set_print(&self, text: &str) -> (Self::Text, f64);
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Technique {
    /// Tones and outlines, as smooth curves.
    #[default]
    Toned,
    /// The same with straight lines, for many small frames.
    Faceted,
    /// Every face is the paper's white, as on an engineering sheet. Effects and the author's lines are left out.
    LinesOnly,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Shadows {
    #[default]
    Blurred,
    /// For many frames: blurred, but with no booleans, which cost more than painting a frame.
    Unmerged,
    /// For an output that has no blur: they fade in small steps. There is a shadow on the `ground` only if its colour is known.
    Sharp {
        ground: Option<Colors>,
    },
    None,
}

/// How an output wants the object drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Manner {
    pub technique: Technique,
    pub shadows: Shadows,
    /// Leaves out the flat form of the effects that a shader replaces.
    pub shaded_effects: bool,
}

impl Manner {
    pub const LINES_ONLY: Self =
        Self { technique: Technique::LinesOnly, shadows: Shadows::None, shaded_effects: false };

    pub fn with_shadows(shadows: Shadows) -> Self {
        Self { shadows, ..Self::default() }
    }
}

/// Lengths are pixels from where the world's origin is drawn.
pub struct Illustrator<'a, S> {
    figure: &'a Figure,
    typesetter: &'a S,
    manner: Manner,
    /// For each material, in the order of [`Ink::index`].
    inks: Vec<Vec<Paint>>,
}

impl<'a, S: Typesetter> Illustrator<'a, S> {
    pub fn new(figure: &'a Figure, typesetter: &'a S, manner: Manner) -> Self {
        let paints = |(index, material): (u32, &Material)| {
            let material = if manner.technique == Technique::LinesOnly { &theme::PLAIN } else { material };
            Ink::all().map(|ink| Paint::part(index, material, ink)).collect()
        };
        Self { figure, typesetter, manner, inks: (0..).zip(&figure.materials).map(paints).collect() }
    }

    /// All of the picture: the shadow on the ground, then the object.
    pub fn whole(&self, pose: &Pose, picture: &Picture) -> Vec<DisplayItem<S::Text>> {
        let mut items = self.ground_shadow(picture);
        items.extend(self.object(pose, picture));
        items
    }

    /// The parts, with their shadows on the plate, and the author's lines.
    pub fn object(&self, pose: &Pose, picture: &Picture) -> Vec<DisplayItem<S::Text>> {
        let plate = if self.manner.shadows == Shadows::None { None } else { picture.plate() };
        let mut items = Vec::new();
        for layer in &picture.layers {
            if self.is_drawn(layer.key) {
                items.push(DisplayItem::Group(ItemGroup {
                    depicts: Some(Depicted::Part(self.figure.id(layer.key))),
                    place: DAffine2::from_translation(layer.offset),
                    ..ItemGroup::of(self.part(layer, pose))
                }));
            }
            if let Some(plate) = plate.as_ref().filter(|plate| plate.key == layer.key) {
                items.extend(self.plate_shadow(picture, plate));
            }
        }
        if self.manner.technique != Technique::LinesOnly {
            items.extend(self.lines(picture));
        }
        let scribed = picture.strokes.scribed.iter();
        items.extend(scribed.filter_map(|(paint, lines)| Some(DisplayItem::lines(lines, self.pen(*paint)?))));
        let traces = &picture.strokes.traces;
        items.extend((!traces.is_empty()).then(|| DisplayItem::lines(traces, Paint::trace())));
        items
    }

    /// What the technique makes of the paint of lines on a face or a pour.
    fn pen(&self, paint: Paint) -> Option<Paint> {
        match self.manner.technique {
            Technique::Toned | Technique::Faceted => Some(paint),
            Technique::LinesOnly => (paint != Paint::flow()).then(|| self.inks[0][Ink::Tick(0).index()]),
        }
    }

    fn is_drawn(&self, key: Key) -> bool {
        let Some(effect) = self.figure.parts[key.part as usize].effect else { return true };
        let is_replaced =
            self.manner.shaded_effects && !self.figure.effects[effect as usize].kind.keeps_its_flat_form();
        !is_replaced && self.manner.technique != Technique::LinesOnly
    }

    /// One part, before it is moved by its layer's offset: its paths, then its print.
    fn part(&self, layer: &Layer, pose: &Pose) -> Vec<DisplayItem<S::Text>> {
        let mut items = Vec::with_capacity(layer.drawing.shapes.len());
        for (index, shape) in layer.drawing.shapes.iter().enumerate() {
            let Some(ink) = self.ink(shape.ink, index == 0) else { continue };
            let paint = self.inks[shape.material.unwrap_or(layer.material) as usize][ink.index()];
            if paint.shows() {
                let path =
                    if self.manner.technique == Technique::Faceted { shape.straight_path() } else { shape.path() };
                items.push(DisplayItem::Path { path: path.clone(), paint });
            }
        }
        for engraving in &layer.drawing.engravings {
            items.extend(self.print(layer, engraving, pose));
        }
        items
    }

    /// What the technique makes of an ink, if it draws it at all. A part's first fill covers all of it.
    fn ink(&self, ink: Ink, is_first: bool) -> Option<Ink> {
        match (self.manner.technique, ink) {
            (Technique::LinesOnly, Ink::Tone(_)) if is_first => Some(Ink::Tone(0)),
            (Technique::LinesOnly, _) if ink.is_fill() => None,
            _ => Some(ink),
        }
    }

    fn print(&self, layer: &Layer, engraving: &Engraving, pose: &Pose) -> Option<DisplayItem<S::Text>> {
        let (text, width) = self.typesetter.set_print(pose.texts(layer.key).get(engraving.index as usize)?);
        let clip = engraving.clip_for(width)?;
        let place = engraving.place * DAffine2::from_translation(DVec2::Y * Engraving::BASELINE);
        let paint = match self.manner.technique {
            Technique::Toned | Technique::Faceted => engraving.paint(self.figure, layer, pose),
            Technique::LinesOnly => Paint::print(layer.material, &theme::PLAIN, 0, ""),
        };
        let print = DisplayItem::Text { text, place, paint };
        Some(match clip {
            Some(clip) => DisplayItem::clipped(clip.path(), vec![print]),
            None => print,
        })
    }

    /// What shows of the author's lines.
    pub fn lines(&self, picture: &Picture) -> Vec<DisplayItem<S::Text>> {
        let shown = picture.strokes.lines.iter().filter(|stroke| !stroke.lines.is_empty());
        shown
            .map(|stroke| {
                let id = self.figure.lines[stroke.line as usize].id.clone();
                DisplayItem::depicting(
                    Depicted::Line(id),
                    vec![DisplayItem::lines(&stroke.lines, Paint::line(&stroke.tone))],
                )
            })
            .collect()
    }

    /// Only the plate casts one, if there is a plate: what is high above the ground would cast a blot that belongs to nothing.
    pub fn ground_shadow(&self, picture: &Picture) -> Vec<DisplayItem<S::Text>> {
        match self.manner.shadows {
            Shadows::Blurred => {
                let plate = picture.plate();
                let shadow = picture.merged_shadow_at(0.0, |key| plate.as_ref().is_none_or(|plate| plate.key == key));
                Vec::from_iter(blurred(&shadow, Paint::ground_shadow(), GROUND_BLUR))
            }
            Shadows::Unmerged => {
                let shadow = picture.plate().map(|plate| picture.shadow_at(0.0, |key| key == plate.key));
                Vec::from_iter(shadow.and_then(|shadow| blurred(&shadow, Paint::ground_shadow(), GROUND_BLUR)))
            }
            Shadows::Sharp { ground: Some(ground) } => match picture.plate() {
                Some(plate) => rings(&picture.shadow_at(0.0, |key| key == plate.key), ground),
                None => Vec::new(),
            },
            Shadows::Sharp { ground: None } | Shadows::None => Vec::new(),
        }
    }

    fn plate_shadow(&self, picture: &Picture, plate: &Plate) -> Option<DisplayItem<S::Text>> {
        if self.manner.shadows == Shadows::Blurred {
            return self.soft_shadow(&picture.merged_shadow_at(plate.level, |_| true).and(&plate.top));
        }
        let shadow = picture.shadow_at(plate.level, |_| true);
        let items = match self.manner.shadows {
            Shadows::Unmerged => vec![self.soft_shadow(&shadow)?],
            _ => faint_copies(&shadow),
        };
        Some(DisplayItem::clipped(Path::straight(&plate.top.0, true, 0.2), items))
    }

    /// A shadow that lies on the plate.
    fn soft_shadow(&self, shadow: &Region) -> Option<DisplayItem<S::Text>> {
        blurred(shadow, Paint::plate_shadow(), PLATE_BLUR)
    }
}

impl Engraving {
    /// What it is printed in, on this layer.
    pub fn paint(&self, figure: &Figure, layer: &Layer, pose: &Pose) -> Paint {
        let material = &figure.materials[layer.material as usize];
        Paint::print(layer.material, material, self.band, pose.tone(layer.key, self.index))
    }
}

fn blurred<T>(region: &Region, paint: Paint, deviation: f64) -> Option<DisplayItem<T>> {
    (!region.is_empty()).then(|| DisplayItem::Blurred { path: Path::straight(&region.0, true, 0.3), paint, deviation })
}

/// Copies round a circle, which spread the shadow's edge as far as its blur would.
fn faint_copies<T>(shadow: &Region) -> Vec<DisplayItem<T>> {
    let (path, whole) = (Arc::new(Path::straight(&shadow.0, true, 0.5)), Paint::plate_shadow());
    let opacity = whole.opacity.map(|opacity| opacity / f64::from(PLATE_COPIES));
    let copy = |copy: u32| {
        let way = angle::direction(360.0 * f64::from(copy) / f64::from(PLATE_COPIES));
        let fill = DisplayItem::Path { path: path.clone(), paint: Paint { colors: FAINT_SHADE, opacity, ..whole } };
        DisplayItem::shifted(way * PLATE_BLUR * SQRT_2, vec![fill])
    };
    (0..PLATE_COPIES).map(copy).collect()
}

/// Ever narrower strokes along a shadow's edge, each mixed into the `ground`: darker and darker outside it, and then
/// lighter and lighter within.
fn rings<T>(shadow: &Region, ground: Colors) -> Vec<DisplayItem<T>> {
    // A smooth step that reaches this far to each side has the blur's deviation.
    let (reach, darkest) = (GROUND_BLUR * 5.0_f64.sqrt(), Paint::ground_shadow());
    // The blur would fill a small hole in.
    let mut shadow = shadow.merged();
    shadow.0.retain(|contour| !(-reach * reach..0.0).contains(&area(contour)));
    let outline = Arc::new(Path::straight(&shadow.0, true, 0.3));
    let shade = |inwards: f64, width: Option<f64>| {
        let depth = 0.5 + 0.75 * inwards - 0.25 * inwards * inwards * inwards;
        let colors = [0, 1].map(|theme| theme::mix(ground, darkest.colors, depth * darkest.opacity[theme])[theme]);
        DisplayItem::Path { path: outline.clone(), paint: Paint { width, ..Paint::fill("ground", colors) } }
    };
    let side = |sign: f64| {
        (1..=GROUND_RINGS).rev().map(move |ring| {
            let [middle, edge] = [0.5, 0.0].map(|short| (f64::from(ring) - short) / f64::from(GROUND_RINGS));
            shade(sign * middle, Some(2.0 * reach * edge))
        })
    };
    let within = DisplayItem::clipped(Path::clone(&outline), [shade(1.0, None)].into_iter().chain(side(1.0)).collect());
    // A viewer may leave a hairline along a clip, which the last stroke covers.
    side(-1.0).chain([within, shade(0.0, Some(reach / f64::from(GROUND_RINGS)))]).collect()
}
