//! What a label, a detail or a close-up names: parts, or one anchor of a part.

use super::rig::Rigging;
use crate::compile::expression::term;
use crate::compile::mistakes::Checked;
use crate::compile::site::Site;
use crate::compile::term::Term;
use crate::layout::anchors::named_instances;
use crate::layout::instance::Instance;
use crate::layout::kind::Purpose;
use cutaway_model::Point;

pub struct Pointed<'a> {
    pub instances: Vec<Instance<'a>>,
    pub anchor: Option<Point>,
}

pub fn pointed_at<'a>(site: Site, rigging: &Rigging<'a>) -> Checked<Pointed<'a>> {
    let tree = rigging.layout.tree();
    let anchor = match term(site)? {
        Term::Anchor(anchor) => *anchor,
        // The name of a shape that is added or cut is an anchor at its middle.
        Term::Instance(shape) if tree.instance(shape).owner().id != shape => tree.instance(shape).center()?,
        _ => {
            let instances = named_instances(rigging.layout, site)?;
            if instances.iter().any(|own| own.purpose != Purpose::Part && own.purpose != Purpose::Effect) {
                return site.fail("these are shapes of a part, and one anchor is needed", "say which, as in `[0]`");
            }
            return Ok(Pointed { instances, anchor: None });
        }
    };
    let host = anchor.host.map(|host| tree.instance(host).owner());
    Ok(Pointed { instances: Vec::from_iter(host), anchor: Some(rigging.moving_point(&anchor)?) })
}
