//! What a `section` takes out of a part's picture.

use super::cut::solids_within;
use crate::compile::mistakes::{Checked, each};
use crate::compile::site::Site;
use crate::compile::values::{coordinate, word};
use crate::format::parts::{LinkKind, SECTION, ShapeKind};
use crate::layout::frames::{FACES, tidied};
use crate::layout::instance::{Family, Instance};
use crate::layout::kind::{PartKind, Purpose};
use cutaway_core::{Bounds, Finish};
use cutaway_kit::Solid;
use glam::DVec3;

/// The cutters of the sections of `part`, whose solid has these `bounds`.
pub fn sections(part: Instance, bounds: Bounds) -> Checked<Vec<Solid>> {
    // Screws and springs are drawn whole, unless they ask otherwise.
    let inherits = !matches!(part.kind, PartKind::SCREW | PartKind::Link(LinkKind::Spring));
    let mut owners = part.lineage().take(if inherits { usize::MAX } else { 1 });
    let Some(owner) = owners.find(|outer| outer.site.has("section")) else { return Ok(Vec::new()) };

    let cutters = each(owner.site.within(owner.inside()?.own).items_of("section"), |section| {
        if !section.has_any::<ShapeKind>() {
            return near_side(owner, section, part, bounds).map(Vec::from_iter);
        }
        let shapes = Family::add(owner.layout, owner.key, section, Purpose::Section, Some(owner));
        solids_within(shapes.copies()?, part)
    })?;
    let biting = cutters.into_iter().flatten().filter(|cutter| cutter.bounds().meets(bounds.grown(-1e-6)));
    Ok(biting.map(|cutter| cutter.finished(Finish::Cut)).collect())
}

/// The block that takes a side or a quarter of `owner` off `part`.
fn near_side(owner: Instance, section: Site, part: Instance, bounds: Bounds) -> Checked<Option<Solid>> {
    let quarter = DVec3::new(1.0, -1.0, 1.0) * (DVec3::ONE - owner.shape()?.axis().abs());
    let sides = [&FACES[..], &[("quarter", quarter), ("none", DVec3::ZERO)]].concat();
    let side_named = |site: Site| word(site, "section", &sides);
    let (side, offset) = if section.node.is_map() {
        section.check_keys(&SECTION)?;
        (section.required("face", side_named)?, section.or("offset", 0.0, coordinate)?)
    } else {
        (side_named(section.within(owner.site.scope))?, 0.0)
    };

    let frame = tidied(part.frame()?.inverse() * owner.frame()?);
    let plane = owner.bounds()?.center() + side * offset;
    let all = bounds.transformed(&frame.inverse()).grown(1.0);
    let block = Bounds {
        min: DVec3::select(side.cmpgt(DVec3::ZERO), plane, all.min),
        max: DVec3::select(side.cmplt(DVec3::ZERO), plane, all.max),
    };
    Ok((side != DVec3::ZERO && block.size().min_element() > 1.0).then(|| Solid::block(block).placed(frame)))
}
