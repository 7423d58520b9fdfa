//! What the page has on show, so that a frame says only what has changed.
//!
//! The page is SVG, in which a part that only slides costs next to nothing. While many parts turn
//! at once, rewriting their paths costs too much; they are then drawn on a canvas over the SVG,
//! from the same picture with fewer paths, and go back to SVG when they come to rest.

use crate::json::Reply;
use cutaway_model::{Figure, Geometry, Key, Pose};
use cutaway_paint::{Ink, InkedPath, Layer, LineStroke, PartDrawing, Path, Picture, Region, thinned};
use glam::DVec2;
use std::rc::Rc;

/// With more parts than this redrawn in a frame, the canvas takes over.
const MOST_REWRITTEN: usize = 48;
/// How far a moving outline may stray from the true one, in pixels.
const ROUGHNESS: f64 = 0.22;
/// On the canvas, a part that is smaller than this has no creases and three tones.
const SMALL: f64 = 48.0;
/// The same for a part of the SVG that is redrawn in each frame, for which fitting curves would take a quarter of the time.
const SLIGHT_ROUGHNESS: f64 = 0.12;
const HOT: u32 = u32::MAX;

/// One part in the SVG.
struct Shown {
    key: Key,
    drawing: Rc<PartDrawing>,
    offset: DVec2,
    /// Its material, whether it is highlighted, and its texts.
    dress: (u32, bool, Vec<String>),
    /// It has straight lines in place of curves.
    is_rough: bool,
}

pub struct Screen {
    /// The parts that are highlighted.
    pub hot: Vec<u32>,
    /// For each part: it never moves, comes or goes.
    fixed: Vec<bool>,
    /// For each part: it has been on the canvas since that took over.
    on_canvas: Vec<bool>,
    /// By key.
    shown: Vec<Shown>,
    order: Option<Vec<Key>>,
    /// The last picture's layers, by key.
    painted: Vec<(Key, Rc<PartDrawing>, DVec2)>,
    lines: Option<Vec<LineStroke>>,
    /// The height of the plate, once its fixed shadow has been sent.
    plate: Option<Option<f64>>,
    /// The moving shadows, by the place of their parts in the pose.
    shadows: Vec<Region>,
    was_heavy: bool,
}

fn class(shape: &InkedPath, layer: &Layer, hot: bool) -> (u32, Ink) {
    (
        if hot && shape.material.is_none() && shape.ink >= Ink::Fine {
            HOT
        } else {
            shape.material.unwrap_or(layer.material)
        },
        shape.ink,
    )
}

fn class_name((material, ink): (u32, Ink)) -> String {
    if material == HOT { "cw-hot".into() } else { ["cw-", &material.to_string(), ink.class()].concat() }
}

fn name(key: Key) -> String {
    [key.part.to_string(), key.item.to_string()].join(".")
}

impl Screen {
    pub fn new(figure: &Figure) -> Self {
        let is_fixed = |part: &cutaway_model::Part| {
            part.joint.is_none()
                && part.show.is_empty()
                && part.stream.is_none()
                && matches!(part.geometry, Geometry::Rigid { .. })
        };
        let (fixed, on_canvas) = (figure.parts.iter().map(is_fixed).collect(), vec![false; figure.parts.len()]);
        Self {
            hot: Vec::new(),
            fixed,
            on_canvas,
            shown: Vec::new(),
            order: None,
            painted: Vec::new(),
            lines: Some(Vec::new()),
            plate: None,
            shadows: Vec::new(),
            was_heavy: false,
        }
    }

    /// Another player has drawn on the page, so the next frame must say all.
    pub fn forget(&mut self) {
        (self.order, self.lines, self.plate, self.was_heavy) = (None, None, None, true);
        self.shown.clear();
        self.shadows.clear();
    }

    pub fn update(&mut self, figure: &Figure, pose: &Pose, picture: &Picture, moving: bool, reply: &mut Reply) {
        let before = |layer: &Layer| {
            self.painted.binary_search_by_key(&layer.key, |(key, ..)| *key).ok().map(|index| &self.painted[index])
        };
        let redrawn = picture
            .layers
            .iter()
            .filter(|layer| before(layer).is_some_and(|(_, drawing, _)| !Rc::ptr_eq(drawing, &layer.drawing)))
            .count();
        let is_stirred = |layer: &Layer| {
            before(layer)
                .is_none_or(|(_, drawing, offset)| !Rc::ptr_eq(drawing, &layer.drawing) || *offset != layer.offset)
        };
        let stirred: Vec<bool> = picture.layers.iter().map(is_stirred).collect();
        let changed = stirred.contains(&true) || self.painted.len() != picture.layers.len();
        let heavy = moving && redrawn > if self.was_heavy { MOST_REWRITTEN / 6 } else { MOST_REWRITTEN };
        self.painted = picture.layers.iter().map(|layer| (layer.key, layer.drawing.clone(), layer.offset)).collect();
        self.painted.sort_unstable_by_key(|(key, ..)| *key);
        if heavy {
            self.claim_for_canvas(picture, &stirred)
        } else {
            self.on_canvas.fill(false)
        }
        let (canvas, vector): (Vec<&Layer>, Vec<&Layer>) =
            picture.layers.iter().partition(|layer| self.on_canvas[layer.key.part as usize]);
        let dressed = self.write_parts(figure, pose, &vector, moving, reply);
        if changed || self.plate.is_none() || self.was_heavy {
            self.write_shadow(pose, picture, heavy, reply);
        }
        if heavy || self.was_heavy {
            self.write_canvas(pose, &canvas, reply);
        }
        let restroked = self.lines.as_ref() != Some(&picture.lines);
        if restroked {
            self.lines = Some(picture.lines.clone());
            let stroke = |reply, stroke: &LineStroke| {
                Reply::string(reply, &["cw-line-", &stroke.tone].concat())
                    .string(&Path::straight(&stroke.lines, false, 0.0).data())
            };
            picture.lines.iter().fold(reply.key("lines").open('['), stroke).close(']');
        }
        reply.key("changed").flag(changed || dressed || restroked);
        reply.key("rough").flag(heavy || self.shown.iter().any(|shown| shown.is_rough));
        self.was_heavy = heavy;
    }

    /// The canvas lies over the SVG, so it takes what stirs and all that is painted over that.
    fn claim_for_canvas(&mut self, picture: &Picture, stirred: &[bool]) {
        let mut claimed: Vec<[DVec2; 2]> = Vec::new();
        for (layer, stirred) in picture.layers.iter().zip(stirred) {
            let ([min, max], on_canvas) = (layer.bounds(), &mut self.on_canvas[layer.key.part as usize]);
            *on_canvas = *on_canvas
                || *stirred
                || claimed.iter().any(|[low, high]| low.cmplt(max).all() && min.cmplt(*high).all());
            claimed.extend(on_canvas.then_some([min, max]));
        }
    }

    /// Writes the parts of the SVG that have changed, and says whether any has.
    fn write_parts(
        &mut self,
        figure: &Figure,
        pose: &Pose,
        layers: &[&Layer],
        moving: bool,
        reply: &mut Reply,
    ) -> bool {
        let length = reply.key("parts").open('[').text.len();
        let mut shown = Vec::with_capacity(layers.len());
        for layer in layers {
            let before =
                self.shown.binary_search_by_key(&layer.key, |shown| shown.key).ok().map(|index| &self.shown[index]);
            let dress = (layer.material, self.hot.contains(&layer.key.part), pose.texts(layer.key).to_vec());
            let is_unchanged = before.is_some_and(|before| {
                before.dress == dress
                    && (Rc::ptr_eq(&before.drawing, &layer.drawing)
                        || before.drawing.shapes == layer.drawing.shapes && dress.2.is_empty())
            });
            let is_rough = moving && before.is_some() && !is_unchanged;
            let is_same = is_unchanged && before.is_some_and(|before| !before.is_rough);
            let now = Shown { key: layer.key, drawing: layer.drawing.clone(), offset: layer.offset, dress, is_rough };
            if !is_same || before.is_some_and(|before| before.offset != now.offset) {
                reply.open('[').string(&name(layer.key)).number(layer.offset.x).number(layer.offset.y);
                if !is_same {
                    let shape = |reply, shape: &InkedPath| {
                        let data = match is_rough {
                            true => Path::straight(&shape.lines, shape.ink.is_fill(), SLIGHT_ROUGHNESS).data(),
                            false => shape.path().data(),
                        };
                        Reply::string(reply, &class_name(class(shape, layer, now.dress.1))).string(&data)
                    };
                    layer
                        .drawing
                        .shapes
                        .iter()
                        .fold(reply.string(&figure.id(layer.key)).open('['), shape)
                        .close(']')
                        .open('[');
                    write_prints(layer, &now.dress.2, DVec2::ZERO, reply);
                    reply.close(']');
                }
                reply.close(']');
            }
            shown.push(now);
        }
        let written = reply.text.len() > length;
        reply.close(']');
        let order: Vec<Key> = layers.iter().map(|layer| layer.key).collect();
        if self.order.as_ref() != Some(&order) {
            order.iter().fold(reply.key("order").open('['), |reply, key| reply.string(&name(*key))).close(']');
        }
        shown.sort_unstable_by_key(|shown| shown.key);
        (self.shown, self.order) = (shown, Some(order));
        written
    }

    /// The shadow of the fixed parts is blurred and sent once; that of the others is left sharp,
    /// since blurring it would cost more than all the rest of a frame.
    fn write_shadow(&mut self, pose: &Pose, picture: &Picture, heavy: bool, reply: &mut Reply) {
        let is_fixed = |key: Key| self.fixed[key.part as usize];
        let data = |region: &Region| Path::straight(&region.0, true, if heavy { 1.5 } else { 0.4 }).data();
        let level = *self.plate.get_or_insert_with(|| {
            let plate = picture.plate().filter(|plate| is_fixed(plate.key))?;
            let fixed = picture.shadow_at(plate.level, is_fixed).and(&plate.top);
            reply
                .key("plate")
                .open('[')
                .string(&name(plate.key))
                .string(&data(&fixed))
                .string(&data(&plate.top.minus(&fixed)))
                .close(']');
            Some(plate.level)
        });
        let Some(level) = level else { return };
        // A path each, as a browser repaints all that lies in the box of a path that has changed.
        let mut shadows = vec![Region::default(); pose.parts.len().max(self.shadows.len())];
        for layer in picture.layers.iter().filter(|layer| !is_fixed(layer.key)) {
            layer.cast_shadow(level, &mut shadows[pose.index_of(layer.key).filter(|_| !heavy).unwrap_or(0)]);
        }
        reply.key("shadows").open('[');
        for (place, shadow) in shadows.iter().enumerate() {
            if self.shadows.get(place).map_or(!shadow.is_empty(), |before| before != shadow) {
                reply.open('[').number(place as f64).string(&data(shadow)).close(']');
            }
        }
        reply.close(']');
        self.shadows = shadows;
    }

    /// Lists the classes that the canvas needs, and puts its shapes among the reply's numbers: for
    /// each its class and how many lines it has, and for each line how many points, then those.
    fn write_canvas(&self, pose: &Pose, layers: &[&Layer], reply: &mut Reply) {
        let mut classes = Vec::new();
        reply.key("prints").open('[');
        for (index, layer) in layers.iter().enumerate() {
            let [min, max] = layer.bounds();
            if layers[index + 1..].iter().any(|later| later.surely_covers([min, max])) {
                continue;
            }
            let (is_small, hot) = ((max - min).max_element() < SMALL, self.hot.contains(&layer.key.part));
            let is_detail = |(index, shape): &(usize, &InkedPath)| {
                *index > 0 && is_small && matches!(shape.ink, Ink::Crease | Ink::Tone(1 | 3))
            };
            for (_, shape) in layer.drawing.shapes.iter().enumerate().filter(|entry| !is_detail(entry)) {
                let class = class(shape, layer, hot);
                let known = classes.iter().position(|known| *known == class).unwrap_or(classes.len());
                classes.extend((known == classes.len()).then_some(class));
                reply.numbers.extend([known as f64, shape.lines.len() as f64]);
                for line in shape.lines.iter().map(|line| thinned(line, ROUGHNESS)) {
                    reply.numbers.push(line.len() as f64);
                    reply.numbers.extend(line.iter().flat_map(|point| (*point + layer.offset).to_array()));
                }
            }
            // A class of -1 stands for the next print.
            let prints = write_prints(layer, pose.texts(layer.key), layer.offset, reply);
            reply.numbers.extend(std::iter::repeat_n([-1.0, 0.0], prints).flatten());
        }
        classes
            .into_iter()
            .fold(reply.close(']').key("classes").open('['), |reply, class| reply.string(&class_name(class)))
            .close(']');
    }
}

/// Writes each print of a layer that shows as its text, class, matrix and clip, and counts them.
fn write_prints(layer: &Layer, texts: &[String], offset: DVec2, reply: &mut Reply) -> usize {
    let mut count = 0;
    for (engraving, text) in
        layer.drawing.engravings.iter().filter_map(|engraving| Some((engraving, texts.get(engraving.index as usize)?)))
    {
        // The player has no fonts; no letter is wider than this.
        let width = text.chars().map(|character| if character.is_ascii() { 0.6 } else { 1.2 }).sum();
        let Some(clip) = engraving.clip_for(width) else { continue };
        let place = glam::DAffine2::from_translation(offset) * engraving.place;
        reply.open('[').string(text).string(&["cw-", &layer.material.to_string(), "pr"].concat());
        place.to_cols_array().into_iter().fold(reply.open('['), Reply::number).close(']');
        reply
            .string(&clip.map_or(String::new(), |clip| Path::straight(&clip.shifted(offset).0, true, 0.1).data()))
            .close(']');
        count += 1;
    }
    count
}
