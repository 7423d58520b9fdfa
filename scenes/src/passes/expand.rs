//! Finds every copy of every part, and places it.

use crate::compile::mistakes::Checked;
use crate::layout::instance::{Family, Instance, PART_LIMIT};

/// Every part and group, in the order written, each group before its members.
pub struct ExpandedParts<'a>(Vec<Instance<'a>>);

/// The same, each with its first shape built and its frame known.
pub struct PlacedParts<'a>(pub Vec<Instance<'a>>);

/// Expands `families`, for a figure that has `part_count` parts already.
pub fn expand<'a>(families: &[Family<'a>], mut part_count: usize) -> Checked<ExpandedParts<'a>> {
    let mut instances = Vec::new();
    let mut pending = last_to_first(families);
    while let Some(instance) = pending.pop() {
        instances.push(instance);
        if !instance.is_group() {
            part_count += 1;
        } else if let Ok(inside) = instance.inside() {
            pending.extend(last_to_first(&inside.families));
        }
        let tree = instance.layout.tree();
        if part_count > PART_LIMIT || tree.is_over_limit() {
            return tree.too_many_parts(instance.key);
        }
    }
    Ok(ExpandedParts(instances))
}

fn last_to_first<'a>(families: &[Family<'a>]) -> Vec<Instance<'a>> {
    families.iter().rev().flat_map(|family| family.copies().unwrap_or_default().into_iter().rev()).collect()
}

pub fn place(ExpandedParts(instances): ExpandedParts) -> PlacedParts {
    for instance in &instances {
        // One that cannot be placed is kept, since its other keys may hold more mistakes.
        let _ = instance.frame();
    }
    PlacedParts(instances)
}
