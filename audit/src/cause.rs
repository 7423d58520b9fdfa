//! Why two parts that start clear come to clash, which depends on what moves each.

use crate::solid::Body;
use crate::values::causes;
use cutaway_model::{Figure, Part};
use std::collections::BTreeSet;

/// The joints that move a part.
fn joints(figure: &Figure, part: &Part) -> BTreeSet<u32> {
    figure.rig.chain(part.joint).collect()
}

/// The hint for such a clash; `None` where the shapes are to blame as much as the motion.
pub fn in_motion(first: &Body, second: &Body) -> Option<String> {
    let figure = first.figure();
    let [own, other] = [first, second].map(|body| joints(figure, body.part()));
    let apart = [Vec::from_iter(own.difference(&other)), Vec::from_iter(other.difference(&own))];
    let owner = |side: usize| apart[side].last().map(|joint| &figure.rig.joints[**joint as usize].owner);
    let (fixed, moved) = (first.id(), second.id());
    if second.is_item() && !first.is_item() {
        let (stream, owner) = (&second.part().id, owner(0)?);
        return Some(format!(
            "this is a matter of timing: `{fixed}` is in the way as the item passes. If it is to stop or push the items, \
             write `against: {owner}` on the stream `{stream}`; if not, hold them with `until`, or move their path"
        ));
    }
    let drives = apart.each_ref().map(|joints| {
        causes(
            &figure.program,
            Vec::from_iter(joints.iter().filter_map(|joint| figure.rig.joints[**joint as usize].formula())),
        )
    });
    let (own, other) = (owner(0)?, owner(1)?);
    let remedy = if drives[0] == drives[1] {
        "put them in step (shift one's phase, or shorten a travel)"
    } else {
        "make one wait for the other, and say so in `always`"
    };
    Some(format!(
        "this is a matter of timing: `{moved}` and `{fixed}` both move, and reach this place together. If one is to push \
         or stop the other, write `against: {own}` on the joint of `{other}`; if not, {remedy}"
    ))
}
