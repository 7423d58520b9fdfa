//! What the page's SVG has on show, so that a frame says only what has changed. A part that only slides costs next to
//! nothing.

use crate::json::Reply;
use cutaway_model::{Figure, Key, Pose};
use cutaway_paint::theme::Paint;
use cutaway_paint::{Engraving, Ink, InkedPath, Layer, PartDrawing, Path, Picture, Region};
use glam::{DAffine2, DVec2};
use std::rc::Rc;

/// How far the outline of a part that is redrawn in each frame may stray, in pixels. Fitting curves would take a quarter
/// of the time.
const ROUGHNESS: f64 = 0.12;

/// One part in the SVG.
struct Shown {
    key: Key,
    drawing: Rc<PartDrawing>,
    offset: DVec2,
    /// Its material, whether it is highlighted, and its texts and their tones.
    dress: (u32, bool, Vec<String>),
    /// It has straight lines in place of curves.
    is_rough: bool,
}

#[derive(Default)]
pub struct Screen {
    /// By key.
    shown: Vec<Shown>,
    order: Option<Vec<Key>>,
    /// The height of the plate, once its fixed shadow has been sent.
    plate: Option<Option<f64>>,
    /// The moving shadows, by the place of their parts in the pose.
    shadows: Vec<Region>,
}

fn class_name(shape: &InkedPath, layer: &Layer, is_hot: bool) -> String {
    match is_hot && shape.material.is_none() && shape.ink >= Ink::Fine {
        true => "cw-hot".into(),
        false => ["cw-", &shape.material.unwrap_or(layer.material).to_string(), shape.ink.class()].concat(),
    }
}

fn name(key: Key) -> String {
    [key.part.to_string(), key.item.to_string()].join(".")
}

impl Screen {
    /// Says whether anything has changed. `moving` says that it will again at once.
    pub fn update(
        &mut self,
        figure: &Figure,
        (pose, picture): (&Pose, &Picture),
        hot: &[u32],
        moving: bool,
        reply: &mut Reply,
    ) -> bool {
        let count = self.shown.len();
        let changed = self.write_parts(figure, pose, &picture.layers, hot, moving, reply) || count != self.shown.len();
        if changed || self.plate.is_none() {
            self.write_shadow(figure, pose, picture, reply);
        }
        changed
    }

    /// Some of it has straight lines in place of curves.
    pub fn is_rough(&self) -> bool {
        self.shown.iter().any(|shown| shown.is_rough)
    }

    /// Writes the parts of the SVG that have changed, and says whether any has.
    fn write_parts(
        &mut self,
        figure: &Figure,
        pose: &Pose,
        layers: &[Layer],
        hot: &[u32],
        moving: bool,
        reply: &mut Reply,
    ) -> bool {
        let length = reply.key("parts").open('[').text.len();
        let mut shown = Vec::with_capacity(layers.len());
        for layer in layers {
            let before =
                self.shown.binary_search_by_key(&layer.key, |shown| shown.key).ok().map(|index| &self.shown[index]);
            let posed = pose.index_of(layer.key).map(|index| &pose.parts[index]);
            let words = posed.map_or(Vec::new(), |posed| [&posed.texts[..], &posed.tones].concat());
            let dress = (layer.material, hot.contains(&layer.key.part), words);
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
                            true => Path::straight(&shape.lines, shape.ink.is_fill(), ROUGHNESS).data(),
                            false => shape.path().data(),
                        };
                        Reply::string(reply, &class_name(shape, layer, now.dress.1)).string(&data)
                    };
                    layer
                        .drawing
                        .shapes
                        .iter()
                        .fold(reply.string(&figure.id(layer.key)).open('['), shape)
                        .close(']')
                        .open('[');
                    write_prints(figure, layer, pose, reply);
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
    fn write_shadow(&mut self, figure: &Figure, pose: &Pose, picture: &Picture, reply: &mut Reply) {
        let is_fixed = |key: Key| figure.parts[key.part as usize].is_fixed();
        let data = |region: &Region| Path::straight(&region.0, true, 0.4).data();
        let level = *self.plate.get_or_insert_with(|| {
            let Some(plate) = picture.plate().filter(|plate| is_fixed(plate.key)) else {
                reply.key("plate").open('[').string("").string("").string("").close(']');
                return None;
            };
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
            layer.cast_shadow(level, &mut shadows[pose.index_of(layer.key).unwrap_or(0)]);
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
}

fn write_prints(figure: &Figure, layer: &Layer, pose: &Pose, reply: &mut Reply) {
    for engraving in &layer.drawing.engravings {
        let Some(text) = pose.texts(layer.key).get(engraving.index as usize) else { continue };
        if let Some(clip) = engraving.clip_for(Engraving::greatest_width(text)) {
            write_print(text, engraving.paint(figure, layer, pose), &engraving.place, clip.as_ref(), reply);
        }
    }
}

/// Its text, class, matrix and clip.
pub fn write_print(text: &str, paint: Paint, place: &DAffine2, clip: Option<&Region>, reply: &mut Reply) {
    reply.open('[').string(text).string(&paint.class.spelt()).list(&place.to_cols_array());
    reply.string(&clip.map_or(String::new(), |clip| Path::straight(&clip.0, true, 0.1).data())).close(']');
}
