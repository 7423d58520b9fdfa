//! Order, then subtract. Sprites, pairs and drawings are kept from one frame to the next, and made
//! again only when what they depend on has changed.

use crate::drawing::{Cover, PartDrawing};
use crate::edged_mesh::EdgedMesh;
use crate::order::{self, Relation};
use crate::slabs::Slabs;
use crate::sprite::Sprite;
use crate::{Projection, Region, glass, portfolio};
use cutaway_model::Key;
use glam::{DAffine3, DVec2, DVec3};
use std::cell::OnceCell;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::rc::Rc;

/// A part in a pose.
pub(crate) struct PosedMesh {
    pub key: Key,
    pub body: Rc<EdgedMesh>,
    pub frame: DAffine3,
    pub material: u32,
    pub glass: bool,
    /// Its colour must come through glass.
    pub vivid: bool,
    /// It is no effect, and so casts a shadow.
    pub solid: bool,
}

/// One part of a picture. While the part only slides and nothing new hides it, `drawing` stays the
/// same allocation, which tells a page that there is nothing to rewrite.
#[derive(Clone)]
pub struct Layer {
    pub key: Key,
    pub material: u32,
    /// How far the drawing is moved.
    pub offset: DVec2,
    pub drawing: Rc<PartDrawing>,
    pub(crate) sprite: Rc<Sprite>,
    pub(crate) depth: f64,
    pub(crate) glass: bool,
    pub(crate) vivid: bool,
    pub(crate) solid: bool,
}

impl Layer {
    pub(crate) fn position(&self) -> DVec3 {
        self.offset.extend(self.depth)
    }

    /// All that the part would cover if nothing hid it.
    pub fn whole_outline(&self) -> &Region {
        &self.sprite.drawing.outline
    }
}

/// Two parts that no axis of the world separates, as long as they do not move against each other.
struct Overlap {
    sprites: [Rc<Sprite>; 2],
    /// Of the first, from the second.
    shift: DVec3,
    relation: Relation,
    /// What the other hides of each.
    hidden: [OnceCell<Region>; 2],
}

/// What a part's drawing was made from: its own sprite, and each other with its shift and material.
struct Kept {
    sources: Vec<(Rc<Sprite>, DVec3, u32)>,
    drawing: Rc<PartDrawing>,
}

/// The keys are small numbers that no author chooses, and the library's hasher needs randomness.
#[derive(Default)]
struct Mix(u64);

impl Hasher for Mix {
    fn write(&mut self, bytes: &[u8]) {
        for word in bytes.chunks(8) {
            self.0 = (self.0.rotate_left(26) ^ word.iter().fold(0, |sum, byte| sum << 8 | u64::from(*byte)))
                .wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
    }

    fn finish(&self) -> u64 {
        self.0 ^ self.0 >> 32
    }
}

type Cache<K, V> = HashMap<K, V, BuildHasherDefault<Mix>>;

#[derive(Default)]
pub(crate) struct Layering {
    sprites: Cache<(*const EdgedMesh, [u64; 9]), Rc<Sprite>>,
    pairs: Cache<[Key; 2], Rc<Overlap>>,
    drawings: Cache<Key, Kept>,
}

/// Rounded, so that noise in a pose is no reason to paint again, and a kept result is the same as a fresh one.
fn rounded(value: f64, steps: f64) -> f64 {
    (value * steps + 0.5).floor() / steps + 0.0
}

fn shift_between(first: &Layer, second: &Layer) -> DVec3 {
    (first.position() - second.position()).map(|value| rounded(value, 65536.0))
}

impl Layering {
    /// The layers of `parts` in the order of painting. What is kept holds for one `projection` only.
    pub fn layers(&mut self, parts: &[PosedMesh], projection: &Rc<Projection>) -> Vec<Layer> {
        let mut last = std::mem::take(self);
        let mut layers: Vec<Layer> = parts
            .iter()
            .filter(|part| !part.body.mesh.triangles.is_empty())
            .map(|part| self.layer(part, projection, &mut last))
            .collect();
        let neighbours = self.relate(&layers, projection, &mut last);
        let order = paint_order(&layers, &neighbours);
        let mut turn = vec![0; layers.len()];
        order.iter().enumerate().for_each(|(place, part)| turn[*part] = place);
        for &part in &order {
            let layer = &layers[part];
            // Glass must know of all that is behind it too.
            let matters = |(other, relation): &&(usize, Relation)| {
                !layers[*other].glass && turn[*other] < turn[part] && (layer.glass || *relation != Relation::InFront)
            };
            let mut others: Vec<(usize, Relation)> = neighbours[part].iter().filter(matters).copied().collect();
            others.sort_unstable_by_key(|(other, _)| if layer.glass { turn[*other] } else { *other });
            let others: Vec<(&Layer, Relation)> =
                others.iter().map(|(other, relation)| (&layers[*other], *relation)).collect();
            layers[part].drawing = self.drawing(layer, &others, &mut last);
        }
        order.iter().map(|part| layers[*part].clone()).filter(|layer| !layer.drawing.outline.is_empty()).collect()
    }

    fn layer(&mut self, part: &PosedMesh, projection: &Rc<Projection>, last: &mut Self) -> Layer {
        let turn = part.frame.matrix3.to_cols_array().map(|entry| rounded(entry, 1_073_741_824.0));
        let key = (Rc::as_ptr(&part.body), turn.map(f64::to_bits));
        let make = || last.sprites.remove(&key).unwrap_or_else(|| portfolio::sprite(&part.body, turn, projection));
        let sprite = self.sprites.entry(key).or_insert_with(make).clone();
        let position = projection.view * part.frame.translation;
        let PosedMesh { key, material, glass, vivid, solid, .. } = *part;
        Layer {
            key,
            material,
            offset: position.truncate(),
            depth: position.z,
            drawing: sprite.drawing.clone(),
            sprite,
            glass,
            vivid,
            solid,
        }
    }

    /// For each layer, how it stands to those that it may overlap.
    fn relate(&mut self, layers: &[Layer], projection: &Projection, last: &mut Self) -> Vec<Vec<(usize, Relation)>> {
        let mut from_left: Vec<(Slabs, usize)> = layers
            .iter()
            .enumerate()
            .map(|(index, layer)| (layer.sprite.slabs.shifted(layer.position(), projection), index))
            .collect();
        from_left.sort_unstable_by(|a, b| a.0.low[0].total_cmp(&b.0.low[0]).then(a.1.cmp(&b.1)));
        let mut neighbours = vec![Vec::new(); layers.len()];
        for (place, (slabs, a)) in from_left.iter().enumerate() {
            for (other, b) in from_left[place + 1..]
                .iter()
                .take_while(|(other, _)| other.low[0] < slabs.high[0])
                .filter(|(other, _)| slabs.overlaps(other))
            {
                let relation = match (slabs.may_hide(other), other.may_hide(slabs)) {
                    (false, false) => continue,
                    (true, false) => Relation::InFront,
                    (false, true) => Relation::Behind,
                    _ if a < b => self.pair(&layers[*a], &layers[*b], last),
                    _ => self.pair(&layers[*b], &layers[*a], last).reversed(),
                };
                neighbours[*a].push((*b, relation));
                neighbours[*b].push((*a, relation.reversed()));
            }
        }
        neighbours
    }

    fn pair(&mut self, first: &Layer, second: &Layer, last: &mut Self) -> Relation {
        let (key, shift) = ([first.key, second.key], shift_between(first, second));
        let is_current = |pair: &Rc<Overlap>| {
            pair.shift == shift
                && Rc::ptr_eq(&pair.sprites[0], &first.sprite)
                && Rc::ptr_eq(&pair.sprites[1], &second.sprite)
        };
        let pair = last.pairs.remove(&key).filter(is_current).unwrap_or_else(|| {
            portfolio::meeting(&[(first.sprite.clone(), shift, 0), (second.sprite.clone(), DVec3::ZERO, 0)], || {
                Overlap {
                    sprites: [first.sprite.clone(), second.sprite.clone()],
                    shift,
                    relation: order::relate(&first.sprite, shift, &second.sprite),
                    hidden: Default::default(),
                }
            })
        });
        let relation = pair.relation;
        self.pairs.insert(key, pair);
        relation
    }

    /// What `other` hides of `layer`, in the frame of its drawing.
    fn hidden(&self, layer: &Layer, other: &Layer, relation: Relation) -> Region {
        let shift = shift_between(other, layer);
        let pair = self
            .pairs
            .get(&[layer.key, other.key])
            .map(|pair| &pair.hidden[0])
            .or_else(|| self.pairs.get(&[other.key, layer.key]).map(|pair| &pair.hidden[1]));
        match (relation, pair) {
            (Relation::Tangled, Some(hidden)) => {
                hidden.get_or_init(|| layer.sprite.hidden_by(&other.sprite, shift)).clone()
            }
            (Relation::InFront, _) => Region::default(),
            _ => other.whole_outline().shifted(shift.truncate()),
        }
    }

    fn drawing(&mut self, layer: &Layer, others: &[(&Layer, Relation)], last: &mut Self) -> Rc<PartDrawing> {
        let is_idle = |(other, relation): &(&Layer, Relation)| {
            !layer.glass && *relation == Relation::Tangled && self.hidden(layer, other, *relation).is_empty()
        };
        let others: Vec<(&Layer, Relation)> = others.iter().filter(|other| !is_idle(other)).copied().collect();
        if others.is_empty() && !layer.glass {
            return layer.sprite.drawing.clone();
        }
        let own = (layer.sprite.clone(), DVec3::ZERO, u32::from(layer.glass));
        let sources: Vec<_> = others
            .iter()
            .map(|(other, _)| (other.sprite.clone(), shift_between(other, layer), other.material))
            .chain([own])
            .collect();
        let is_current = |kept: &Kept| {
            kept.sources.len() == sources.len()
                && kept.sources.iter().zip(&sources).all(|(a, b)| Rc::ptr_eq(&a.0, &b.0) && (a.1, a.2) == (b.1, b.2))
        };
        let rest = || {
            let regions: Vec<Region> =
                others.iter().map(|(other, relation)| self.hidden(layer, other, *relation)).collect();
            let cover = |(region, (other, _)): (_, &(&Layer, Relation))| Cover {
                region,
                rim: (!layer.glass).then_some((other.sprite.drawing.silhouette, other.material)),
            };
            layer.sprite.drawing.minus(&Vec::from_iter(regions.iter().zip(&others).map(cover)))
        };
        let drawing = match last.drawings.remove(&layer.key).filter(is_current) {
            Some(kept) => kept.drawing,
            // Glass follows the others' colours too, which an edit may change.
            None if layer.glass => Rc::new(glass::draw(rest(), layer, &others)),
            None => portfolio::meeting(&sources, rest),
        };
        self.drawings.insert(layer.key, Kept { sources, drawing: drawing.clone() });
        drawing
    }
}

/// Opaque parts back to front, the larger of a tangled pair first; then glass, which hides nothing.
fn paint_order(layers: &[Layer], neighbours: &[Vec<(usize, Relation)>]) -> Vec<usize> {
    let mut by_size: Vec<(i64, usize)> = layers
        .iter()
        .enumerate()
        .map(|(index, layer)| (-(layer.sprite.body.bounds.size().length() * 16.0) as i64, index))
        .collect();
    by_size.sort_unstable();
    let mut rank = vec![0; layers.len()];
    by_size.iter().enumerate().for_each(|(place, (_, part))| rank[*part] = place);
    let alike = |part: usize| {
        neighbours[part].iter().filter(|(other, _)| layers[*other].glass == layers[part].glass).copied().collect()
    };
    let order = match layers.iter().any(|layer| layer.glass) {
        true => order::sort(&Vec::from_iter((0..layers.len()).map(alike)), &rank),
        false => order::sort(neighbours, &rank),
    };
    let (glass, opaque): (Vec<usize>, Vec<usize>) = order.into_iter().partition(|part| layers[*part].glass);
    [opaque, glass].concat()
}
