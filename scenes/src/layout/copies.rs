//! Expands repeats into their copies, and components into their members.

use super::anchors::anchor_names;
use super::instance::{Family, INSTANCE_LIMIT, Inside, Instance, Layout, PART_LIMIT, indices};
use super::joint_names::declare_joint_names;
use super::kind::{PartKind, Purpose, checked_kind};
use crate::compile::mistakes::Checked;
use crate::compile::names::{Binding, Role};
use crate::compile::site::Site;
use crate::compile::term::InstanceId;
use crate::compile::text::plain;
use crate::compile::values::{count, number};
use crate::format::parts::{RING, RepeatKind};
use crate::read::tree::{Yaml, YamlKind};
use crate::{catalogue, did_you_mean};
use std::rc::Rc;

const COMPONENT_DEPTH_LIMIT: usize = 16;

/// Declares the entries of the map under `key` in the scope of `site`.
pub fn declare_families<'a>(
    layout: &'a dyn Layout<'a>,
    site: Site<'a>,
    key: &str,
    purpose: Purpose,
    parent: Option<Instance>,
) -> Vec<Family<'a>> {
    let declare = |(name, description): (Site<'a>, Site<'a>)| {
        let family = Family::add(layout, name, description, purpose, parent);
        name.declare(Binding::Family(family.id));
        family
    };
    let families = Vec::from_iter(site.named(key).into_iter().map(declare));
    declare_joint_names(&families);
    families
}

/// Adds the instances of a family to the tree.
pub fn make_copies(family: Family) -> Checked<Rc<[InstanceId]>> {
    let Family { layout, key, site, purpose, parent, .. } = family;
    let kind = checked_kind(site, purpose);
    let repeat = grid(family)?;
    let (kind, value) = kind?;
    let grid = repeat.unwrap_or([1, 1]);
    let (count, tree) = (grid[0] * grid[1], layout.tree());
    if count > PART_LIMIT || tree.instance_count() + count > INSTANCE_LIMIT {
        return tree.too_many_parts(key);
    }

    let copy = |index: usize| {
        let (name, site) = match repeat {
            Some(_) => (format!("{}[{index}]", family.name()), site.knowing(&indices(index, grid))),
            None => (family.name(), site),
        };
        let (family, value) = (family.id, value.within(site.scope));
        let make = |id| Instance { layout, id, family, key, site, purpose, kind, value, index, grid, parent };
        tree.add_instance(name, make).id
    };
    Ok((0..count).map(copy).collect())
}

/// The number of copies along `i` and `j`, if it is repeated.
fn grid(family: Family) -> Checked<Option<[usize; 2]>> {
    if !family.site.has_any::<RepeatKind>() {
        return Ok(None);
    }
    let copies = |site: Site| match number(site)? > PART_LIMIT as f64 {
        true => family.layout.tree().too_many_parts(site),
        false => count(site, 0, PART_LIMIT),
    };
    let (kind, value) = family.site.one_kind("this part")?;
    let given = value.followed();
    Ok(Some(match (kind, &given.node.kind) {
        (RepeatKind::Corners, _) => [2, 2],
        (RepeatKind::Ring, _) => {
            value.check_keys(&RING)?;
            [value.required("count", copies)?, 1]
        }
        (RepeatKind::Repeat, YamlKind::List(counts)) if counts.len() == 2 => {
            [copies(given.with(&counts[0]))?, copies(given.with(&counts[1]))?]
        }
        (RepeatKind::Repeat | RepeatKind::Pile, _) => [copies(value)?, 1],
    }))
}

/// Declares what an instance holds.
pub fn open_inside(instance: Instance) -> Checked<Inside> {
    let site = instance.site;
    let own = site.compiler.names.open_within_part(site.scope, instance.id, anchor_names(instance));
    let declare = |site, key, purpose| declare_families(instance.layout, site, key, purpose, Some(instance));
    let definition = component_of(instance)?.map(|component| component.bind_parameters(instance)).transpose()?;
    let families = match definition {
        Some(definition) => declare(definition, "parts", Purpose::Part),
        None if site.has("parts") => declare(site.in_new_scope(), "parts", Purpose::Part),
        None => {
            [declare(site.within(own), "add", Purpose::Add), declare(site.within(own), "cut", Purpose::Cut)].concat()
        }
    };
    Ok(Inside { families, own, definition })
}

/// One use of a component.
struct ComponentUse<'a> {
    name: String,
    /// In a new scope, which will hold its parameters.
    definition: Site<'a>,
    arguments: Option<Site<'a>>,
}

fn component_of(instance: Instance) -> Checked<Option<ComponentUse>> {
    let Instance { site, key, value, .. } = instance;
    match instance.kind {
        PartKind::Catalogue(name) => Ok(catalogue::definition(name).map(|node| {
            // The catalogue must not see the author's names.
            let scope = site.compiler.names.open_outermost(key.place());
            ComponentUse { name: name.into(), definition: site.with(node).within(scope), arguments: Some(value) }
        })),
        PartKind::COMPONENT => {
            let name = plain(value)?;
            let components = instance.layout.tree().components.map_or(&[][..], Yaml::entries);
            let Some((_, node)) = components.iter().find(|(known, _)| known.text == name) else {
                return value
                    .fail(format!("there is no component `{name}`"), unknown_component_hint(&name, components));
            };
            Ok(Some(ComponentUse { name, definition: site.with(node).in_new_scope(), arguments: site.get("with") }))
        }
        _ => Ok(None),
    }
}

fn unknown_component_hint(name: &str, components: &[(Yaml, Yaml)]) -> String {
    if catalogue::is_component(name) {
        return format!("it is in the catalogue: write `{name}: {{ … }}` in place of `use`");
    }
    did_you_mean(name, &Vec::from_iter(components.iter().map(|(known, _)| known.text.as_str())))
}

impl<'a> ComponentUse<'a> {
    /// The definition, with its parameters and sizes in scope.
    fn bind_parameters(self, instance: Instance<'a>) -> Checked<Site<'a>> {
        let Self { name, definition, arguments } = self;
        if instance.lineage().filter(|outer| outer.kind == PartKind::COMPONENT).count() > COMPONENT_DEPTH_LIMIT {
            let hint = format!("see whether `{name}` uses itself");
            return instance.value.fail("components pass the limit of nesting 16 deep", hint);
        }

        let parameters = definition.named("params");
        let arguments = arguments.filter(|arguments| !arguments.node.is_null());
        if let Some(arguments) = arguments {
            let known = Vec::from_iter(parameters.iter().map(|(parameter, _)| parameter.text()));
            arguments.check_keys_among(&format!("`{name}`"), &known)?;
        }
        for (parameter, default) in parameters {
            let given = match arguments.and_then(|arguments| arguments.get(parameter.text())) {
                Some(given) => given,
                None if default.node.is_null() => arguments.unwrap_or(instance.value).required(parameter.text(), Ok)?,
                None => default,
            };
            parameter.declare_value(Role::Parameter, given);
        }
        for (size, value) in definition.named("sizes") {
            size.declare_value(Role::Let, value);
        }
        Ok(definition)
    }
}
