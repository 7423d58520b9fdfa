//! Finds the `as` names of joints in what is written, so that they can be used before any part is placed.

use super::instance::Family;
use crate::compile::names::Role;
use crate::compile::site::Site;
use crate::format::definition::KeyedKind;
use crate::format::parts::JointKind;
use crate::read::syntax::is_name;
use crate::read::tree::Yaml;

/// Each joint that is written on a part.
pub fn written_joints(part: Site) -> Vec<Site> {
    JointKind::KEYS.iter().flat_map(|kind| part.items_of(kind.name)).collect()
}

/// The `as` of each joint of a part's members, at any depth. `opened` are the components that have been looked in.
fn names_within<'a>(part: Site<'a>, components: Option<&'a Yaml>, opened: &mut Vec<&'a str>) -> Vec<Site<'a>> {
    let used = part.get("use").map(Site::text).filter(|name| !opened.contains(name));
    opened.extend(used);
    let holder = used.and_then(|name| components?.get(name)).map_or(part, |component| part.with(component));
    let members = holder.get("parts").into_iter().flat_map(|parts| parts.node.entries());
    let names_of = |(_, member): &'a (Yaml, Yaml)| {
        [own_names(part.with(member)), names_within(part.with(member), components, opened)].concat()
    };
    members.flat_map(names_of).collect()
}

fn own_names(part: Site) -> Vec<Site> {
    written_joints(part).into_iter().filter_map(|joint| joint.get("as")).collect()
}

/// Declares the names of the joints on `families`. Those within them are declared too, where that is unambiguous.
pub fn declare_joint_names(families: &[Family]) {
    let mut inner = Vec::new();
    for family in families {
        for name in own_names(family.site) {
            if is_name(name.text()) && !["true", "false"].contains(&name.text()) {
                name.declare_value(Role::Joint(family.id), name);
            } else {
                name.report("`as` needs a name", "a name has letters, digits and `_`, and does not start with a digit");
            }
        }
        let names = names_within(family.site, family.layout.tree().components, &mut Vec::new());
        inner.extend(names.into_iter().map(|name| (family.id, name)));
    }
    for (family, name) in &inner {
        let is_alone = inner.iter().filter(|(_, other)| other.text() == name.text()).count() == 1;
        if is_alone && !name.compiler.names.is_bound_in(name.scope, name.text()) {
            name.declare_value(Role::Joint(*family), *name);
        }
    }
}
