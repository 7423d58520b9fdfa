//! What is taken out of a part by others (`drill`), and out of its picture (`section`).

use super::anchors::FACES;
use super::copies::{Instance, Purpose};
use super::shapes::SHAPES;
use super::{Outcome, Resolver, Site};
use cutaway_core::{Bounds, Finish, angle};
use cutaway_kit::Solid;
use cutaway_model::Motion;
use glam::{DAffine3, DVec3};
use std::collections::BTreeMap;

/// How much room a drilled part has to spare.
const SPARE: f64 = 0.1;

/// What one part drills out of another.
#[derive(Clone)]
pub struct Hole {
    pub solid: Solid,
    /// The head of a screw always lies over it, so it need not be painted.
    pub covered: bool,
}

/// `frame` without the noise of rounding, so that like parts come out exactly alike.
pub fn tidied(frame: DAffine3) -> DAffine3 {
    DAffine3::from_cols_array(&frame.to_cols_array().map(|entry| (entry * 1e10).round() / 1e10 + 0.0))
}

impl<'a> Resolver<'a> {
    /// The solids of a part's `add` or `cut` shapes, in the part's frame.
    pub(super) fn pieces(&mut self, part: usize, purpose: Purpose) -> Outcome<Vec<Solid>> {
        let pieces: Vec<usize> =
            self.children(part)?.into_iter().filter(|piece| self.purpose(*piece) == purpose).collect();
        Ok(self.each(pieces, |this, piece| this.solid_within(piece, part))?.into_iter().flatten().collect())
    }

    fn solid_within(&mut self, piece: usize, part: usize) -> Outcome<Option<Solid>> {
        let (own, frame) = (self.frame(piece), self.frame(part));
        let frame = tidied(frame?.inverse() * own?);
        Ok(self.shape(piece)?.solid.clone().map(|solid| solid.placed(frame)))
    }

    /// Adds what `instance` drills out of other parts to `cutters`, under each of them.
    pub(super) fn drill(&mut self, instance: usize, cutters: &mut BTreeMap<usize, Vec<Hole>>) -> Outcome<()> {
        let Instance { site, kind: (kind, _), .. } = self.instances[instance];
        let mut targets = self.or(site, "drill", Vec::new(), Self::named_instances)?;
        if kind == "screw" {
            targets.extend(self.host(instance)?.and_then(|host| host.host));
        }
        if targets.is_empty() {
            return Ok(());
        }
        let (tools, mut targets) = (self.leaves(instance)?, self.each(targets, Self::leaves)?.concat());
        targets.sort_unstable();
        targets.dedup();
        targets.retain(|target| !tools.contains(target));
        for tool in tools {
            let rooms = [Vec::from_iter(self.shape(tool)?.room.clone()), self.pieces(tool, Purpose::Add)?].concat();
            for &target in &targets {
                let frame = tidied(self.frame(target)?.inverse() * self.frame(tool)?);
                let adds = if self.instances[target].site.has("add") {
                    self.pieces(target, Purpose::Add)?
                } else {
                    Vec::new()
                };
                let reach = adds.iter().map(Solid::bounds).fold(self.shape(target)?.bounds, Bounds::union);
                for room in &rooms {
                    let room = self.swept(room.clone().grown(SPARE), tool, target, site)?.placed(frame);
                    // What only comes within the spare, as a part that stands on another does, drills nothing.
                    if room.bounds().meets(reach.grown(-SPARE - 0.01))
                        || room.bounds().meets(reach) && reach.size().min_element() < 0.3
                    {
                        let stays = self.joints(tool)?.rigid == self.joints(target)?.rigid
                            && self.lineage(tool).all(|outer| !self.instances[outer].site.has("show"));
                        cutters
                            .entry(target)
                            .or_default()
                            .push(Hole { solid: room, covered: kind == "screw" && site.has("on") && stays });
                    }
                }
            }
        }
        Ok(())
    }

    /// The room that `solid`, of `tool`, needs over the ranges of the joints that `target` does not share.
    fn swept(&mut self, mut solid: Solid, tool: usize, target: usize, site: Site<'a>) -> Outcome<Solid> {
        let (own, shared, frame) = (self.joints(tool)?, self.joints(target)?.rigid, self.frame(tool)?);
        let rig = &self.scene.figure.rig;
        let joints: Vec<_> = rig
            .chain(own.stretch.or(own.rigid))
            .take_while(|joint| !rig.chain(shared).any(|other| other == *joint))
            .map(|joint| rig.joints[joint as usize].clone())
            .collect();
        let to_tool = frame.inverse();
        for joint in joints {
            let mut steps = 1;
            if let Motion::Turn { about, .. } | Motion::Aim { about, .. } = joint.motion {
                let (about, axis) = (to_tool.transform_point3(about), to_tool.matrix3 * joint.axis);
                if solid.is_round_about(about, axis) {
                    continue;
                }
                let radius = solid.bounds().corners().iter().map(|corner| corner.distance(about)).fold(0.0, f64::max);
                steps =
                    joint.range.map_or(1, |[low, high]| angle::chords(radius, (high - low).min(360.0), SPARE / 2.0));
            }
            let Some([low, high]) = joint.range else {
                let at = site.get("drill").unwrap_or(site);
                return self.fail(
                    at,
                    format!("`drill` needs to know how far `{}` moves", joint.owner),
                    "give each of its joints a `range: [low, high]`",
                );
            };
            let high = if steps > 1 { high.min(low + 360.0) } else { high };
            let frames = (0..=steps)
                .map(|step| tidied(to_tool * joint.transform(low + (high - low) * step as f64 / steps as f64) * frame))
                .collect();
            solid = Solid::Swept { solid: Box::new(solid), frames };
        }
        Ok(solid)
    }

    /// What sections take out of the picture of `part`, whose solid has these `bounds`.
    pub(super) fn sections(&mut self, part: usize, bounds: Bounds) -> Outcome<Vec<Solid>> {
        // Screws and springs are drawn whole, unless they ask otherwise.
        let inherits = !["screw", "spring"].contains(&self.instances[part].kind.0);
        let owner = self
            .lineage(part)
            .take(if inherits { usize::MAX } else { 1 })
            .find(|outer| self.instances[*outer].site.has("section"));
        let Some(owner) = owner else { return Ok(Vec::new()) };
        let own = self.inside(owner)?.own;
        let sections = self.items_of(self.instances[owner].site.within(own), "section");
        let cutters = self.each(sections, |this, section| match SHAPES.iter().any(|shape| section.has(shape)) {
            true => {
                let family = this.add_family(this.instances[owner].key, section, Purpose::Section, Some(owner));
                let pieces = this.copies(family)?;
                Ok(this.each(pieces, |this, piece| this.solid_within(piece, part))?.into_iter().flatten().collect())
            }
            false => this.near_side(owner, section, part, bounds).map(Vec::from_iter),
        });
        Ok(cutters?
            .concat()
            .into_iter()
            .filter(|cutter: &Solid| cutter.bounds().meets(bounds.grown(-1e-6)))
            .map(|cutter| cutter.finished(Finish::Cut))
            .collect())
    }

    /// The block that takes a side or a quarter of `owner` off `part`.
    fn near_side(&mut self, owner: usize, section: Site<'a>, part: usize, bounds: Bounds) -> Outcome<Option<Solid>> {
        let axis = self.shape(owner)?.axis();
        let quarter = DVec3::new(1.0, -1.0, 1.0) * (DVec3::ONE - axis.abs());
        let sides = [&FACES[..], &[("quarter", quarter), ("none", DVec3::ZERO)]].concat();
        let (side, offset) = match section.node.is_map() {
            true => {
                self.fields(section, "a section", &["face", "offset"])?;
                (
                    self.required(section, "face", |this, face| this.word(face, "section", &sides))?,
                    self.or(section, "offset", 0.0, Self::coordinate)?,
                )
            }
            false => (self.word(section.within(self.instances[owner].site.scope), "section", &sides)?, 0.0),
        };
        let frame = tidied(self.frame(part)?.inverse() * self.frame(owner)?);
        let plane = self.bounds(owner)?.center() + side * offset;
        let all = bounds.transformed(&frame.inverse()).grown(1.0);
        let block = Bounds {
            min: DVec3::select(side.cmpgt(DVec3::ZERO), plane, all.min),
            max: DVec3::select(side.cmplt(DVec3::ZERO), plane, all.max),
        };
        Ok((side != DVec3::ZERO && block.size().min_element() > 1.0).then(|| Solid::block(block).placed(frame)))
    }
}
