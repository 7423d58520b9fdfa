//! A still as a plain list of paths and text, for the forms that are not made from its SVG.

use crate::card::{Card, PlacedLabel, Still, Text};
use crate::text::{Fonts, Shaped, TextStyle};
use crate::theme::{self, Colors, Paint};
use cutaway_model::Key;
use cutaway_paint::{Engraving, Ink, Layer, PartDrawing, Path, Picture, Segment};
use glam::{DAffine2, DVec2};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone)]
pub enum Figure {
    Path(Arc<Path>),
    /// One em high, from the left end of its baseline.
    Text(Shaped),
}

#[derive(Clone)]
pub struct Mark {
    pub figure: Figure,
    /// It scales the width of a stroke too.
    pub place: DAffine2,
    pub paint: Paint,
    /// Where it may show, and the place of that.
    pub clip: Option<(Arc<Path>, DAffine2)>,
}

impl Mark {
    pub fn path(path: Path, paint: Paint) -> Self {
        Self { figure: Figure::Path(Arc::new(path)), place: DAffine2::IDENTITY, paint, clip: None }
    }

    pub fn lines(lines: &[Vec<DVec2>], paint: Paint) -> Self {
        Self::path(Path::straight(lines, false, 0.0), paint)
    }

    pub fn text(text: &Text) -> Self {
        let place = DAffine2::from_translation(text.start) * DAffine2::from_scale(DVec2::splat(text.style.size));
        Self { figure: Figure::Text(text.shaped.clone()), place, paint: Paint::text(&text.tone), clip: None }
    }

    pub fn placed(self, by: DAffine2) -> Self {
        Self { place: by * self.place, clip: self.clip.map(|(path, place)| (path, by * place)), ..self }
    }
}

pub fn circle(center: DVec2, radius: f64) -> Path {
    let spokes = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y, DVec2::X].map(|spoke| spoke * radius);
    let quarters = spokes.windows(2).map(|pair| {
        Segment::Curve([pair[0] + pair[1] * 0.5523, pair[1] + pair[0] * 0.5523, pair[1]].map(|point| center + point))
    });
    Path([Segment::Move(center + spokes[0])].into_iter().chain(quarters).chain([Segment::Close]).collect())
}

/// The path that SVG data spells.
fn parsed(data: &str) -> Path {
    let point = |point: kurbo::Point| DVec2::new(point.x, point.y);
    let segment = |element: kurbo::PathEl| match element {
        kurbo::PathEl::MoveTo(to) => Segment::Move(point(to)),
        kurbo::PathEl::LineTo(to) => Segment::Line(point(to)),
        kurbo::PathEl::QuadTo(b, to) => Segment::Quadratic([b, to].map(point)),
        kurbo::PathEl::CurveTo(b, c, to) => Segment::Curve([b, c, to].map(point)),
        kurbo::PathEl::ClosePath => Segment::Close,
    };
    Path(kurbo::BezPath::from_svg(data).unwrap_or_default().into_iter().map(segment).collect())
}

/// Lists the marks of pictures, and keeps each part's curves until its drawing changes.
#[derive(Default)]
pub struct Marker {
    /// Fills every face with the paper's white, as on an engineering sheet.
    pub lines_only: bool,
    pub without_shadows: bool,
    /// Leaves out the flat form of effects that a shader draws.
    pub shaded: bool,
    fitted: BTreeMap<Key, (Rc<PartDrawing>, Vec<Arc<Path>>)>,
}

impl Marker {
    pub fn of_lines() -> Self {
        Self { lines_only: true, without_shadows: true, ..Self::default() }
    }

    /// The object, from where the world's origin is drawn. Its shadow is mixed into `ground`.
    pub fn object(
        &mut self,
        figure: &cutaway_model::Figure,
        fonts: &Fonts,
        pose: &cutaway_model::Pose,
        picture: &Picture,
        ground: Option<Colors>,
    ) -> Vec<Mark> {
        let (plate, mut marks) = ((!self.without_shadows).then(|| picture.plate()).flatten(), Vec::new());
        if let Some((ground, plate)) = ground.zip(plate.as_ref()) {
            // Rings that darken inwards stand for a blur.
            let outline = Arc::new(Path::straight(&picture.shadow_at(0.0, |key| key == plate.key).0, true, 0.3));
            marks.extend((0..=8).map(|ring| {
                let (depth, shadow) = (f64::from(ring + 1).powi(2) / 81.0 * 0.7, Paint::ground_shadow());
                let colors =
                    [0, 1].map(|theme| theme::mix(ground, shadow.colors, depth * shadow.opacity[theme])[theme]);
                let paint = if ring < 8 {
                    Paint::stroke("ground", colors, f64::from(8 - ring) * 4.5)
                } else {
                    Paint::fill("ground", colors)
                };
                Mark { figure: Figure::Path(outline.clone()), place: DAffine2::IDENTITY, paint, clip: None }
            }));
        }
        for layer in &picture.layers {
            let effect = figure.parts[layer.key.part as usize].effect.map(|effect| &figure.effects[effect as usize]);
            if effect.is_none_or(|effect| !self.lines_only && (!self.shaded || effect.kind.keeps_its_flat_form())) {
                self.part(figure, fonts, pose.texts(layer.key), layer, &mut marks);
            }
            if let Some(plate) = plate.as_ref().filter(|plate| plate.key == layer.key) {
                // Clipped and not merged: merging the shadows costs more than painting a frame.
                let [shadow, top] = [&picture.shadow_at(plate.level, |_| true), &plate.top]
                    .map(|region| Path::straight(&region.0, true, 0.2));
                let clip = Some((Arc::new(top), DAffine2::IDENTITY));
                marks.push(Mark { clip, ..Mark::path(shadow, Paint::plate_shadow()) });
            }
        }
        marks.extend(
            picture
                .lines
                .iter()
                .filter(|_| !self.lines_only)
                .map(|stroke| Mark::lines(&stroke.lines, Paint::line(&stroke.tone))),
        );
        marks
    }

    fn part(
        &mut self,
        figure: &cutaway_model::Figure,
        fonts: &Fonts,
        texts: &[String],
        layer: &Layer,
        marks: &mut Vec<Mark>,
    ) {
        if self.fitted.get(&layer.key).is_none_or(|(drawing, _)| !Rc::ptr_eq(drawing, &layer.drawing)) {
            self.fitted.insert(
                layer.key,
                (layer.drawing.clone(), layer.drawing.shapes.iter().map(|shape| Arc::new(shape.path())).collect()),
            );
        }
        let place = DAffine2::from_translation(layer.offset);
        let material =
            |index: u32| if self.lines_only { (0, &theme::PLAIN) } else { (index, &figure.materials[index as usize]) };
        for (index, (shape, path)) in layer.drawing.shapes.iter().zip(&self.fitted[&layer.key].1).enumerate() {
            let ink = match shape.ink {
                Ink::Tone(_) if self.lines_only && index == 0 => Ink::Tone(0),
                ink if self.lines_only && ink.is_fill() => continue,
                ink => ink,
            };
            let (index, material) = material(shape.material.unwrap_or(layer.material));
            let paint = Paint::part(index, material, ink);
            marks.extend(paint.shows().then(|| Mark { figure: Figure::Path(path.clone()), place, paint, clip: None }));
        }
        for (engraving, text) in layer
            .drawing
            .engravings
            .iter()
            .filter_map(|engraving| Some((engraving, texts.get(engraving.index as usize)?)))
        {
            let (shaped, (index, material)) = (fonts.shape(text, TextStyle::PRINT), material(layer.material));
            let Some(clip) = engraving.clip_for(shaped.width) else { continue };
            let start =
                engraving.place * DAffine2::from_translation(DVec2::new(-shaped.width / 2.0, Engraving::BASELINE));
            // Print is part of the object, and too small and askew to be read as text.
            let outlines = Figure::Path(Arc::new(fonts.outlines(&shaped)));
            marks.push(Mark {
                figure: outlines,
                place: place * start,
                paint: Paint::print(index, material),
                clip: clip.map(|clip| (Arc::new(clip.path()), place)),
            });
        }
    }
}

pub fn label(card: &Card, label: &PlacedLabel) -> Vec<Mark> {
    let (leader, is_tag) = (std::slice::from_ref(&label.leader), card.scene.figure.labels[label.label].tag);
    let mut marks = Vec::new();
    if let Some(dot) = label.leader.first() {
        marks.extend((!is_tag).then(|| Mark::lines(leader, Paint::halo())));
        marks.push(Mark::lines(leader, Paint::leader(&label.tone)));
        let discs = [(4.75, "paper"), (3.5, &label.tone)]
            .map(|(radius, tone)| Mark::path(circle(*dot, radius), Paint::text(tone)));
        marks.extend(discs.into_iter().filter(|_| !is_tag));
    }
    marks.into_iter().chain(label.texts.iter().map(Mark::text)).collect()
}

/// What is drawn round the figure.
pub fn furniture(still: &Still) -> Vec<Mark> {
    let shapes = still.furniture.shapes.iter().map(|(data, paint)| Mark::path(parsed(data), paint.clone()));
    shapes.chain(still.furniture.texts.iter().map(Mark::text)).collect()
}

impl Mark {
    /// The mark with its text as outlines.
    pub fn outlined(self, fonts: &Fonts) -> Self {
        let Figure::Text(shaped) = &self.figure else { return self };
        Self { figure: Figure::Path(Arc::new(fonts.outlines(shaped))), ..self }
    }

    /// Draws it if it is a path.
    pub fn draw(&self, theme: usize, zoom: f64, pixmap: &mut tiny_skia::Pixmap) {
        use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Stroke, Transform};
        let transform = |place: DAffine2| {
            let [a, b, c, d, e, f] = place.to_cols_array().map(|entry| (entry * zoom) as f32);
            Transform::from_row(a, b, c, d, e, f)
        };
        let Figure::Path(path) = &self.figure else { return };
        let Some(path) = crate::png::outline(path) else { return };
        let mask = self.clip.as_ref().and_then(|(clip, place)| {
            let mut mask = Mask::new(pixmap.width(), pixmap.height())?;
            mask.fill_path(&crate::png::outline(clip)?, FillRule::Winding, true, transform(*place));
            Some(mask)
        });
        let ([_, red, green, blue], mut paint) = (self.paint.colors[theme].to_be_bytes(), tiny_skia::Paint::default());
        paint.set_color_rgba8(red, green, blue, (self.paint.opacity[theme] * 255.0).round() as u8);
        match self.paint.width {
            None => pixmap.fill_path(&path, &paint, FillRule::Winding, transform(self.place), mask.as_ref()),
            Some(width) => {
                let stroke = Stroke {
                    width: width as f32,
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    ..Stroke::default()
                };
                pixmap.stroke_path(&path, &paint, &stroke, transform(self.place), mask.as_ref());
            }
        }
    }
}
