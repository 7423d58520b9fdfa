//! Checks the top level of the file, and brings its names into scope.

use crate::compile::mistakes::Checked;
use crate::compile::names::{Binding, Role, ValueId};
use crate::compile::site::Site;
use crate::compile::term::Term;
use crate::compile::text::plain;
use crate::format::file::{FILE, MATERIAL};
use crate::format::parts::COMPONENT;
use crate::layout::copies::declare_families;
use crate::layout::instance::{Family, Layout};
use crate::layout::kind::Purpose;
use crate::read::tree::YamlKind;
use cutaway_model::{Formula, Material};

const VALUES: [(&str, Role); 6] = [
    ("facts", Role::Fact),
    ("sizes", Role::Size),
    ("inputs", Role::Input),
    ("state", Role::State),
    ("let", Role::Let),
    ("eased", Role::Eased),
];

/// All that the top level names. Nothing of it is worked out yet.
pub struct Declared<'a> {
    file: Site<'a>,
    values: Vec<ValueId>,
    pub parts: Vec<Family<'a>>,
    pub effects: Vec<Family<'a>>,
    /// The name and the description of each.
    pub streams: Vec<(Site<'a>, Site<'a>)>,
    pub materials: Vec<Material>,
}

pub fn declare<'a>(file: Site<'a>, layout: &'a dyn Layout<'a>) -> Checked<Declared<'a>> {
    file.check_keys(&FILE)?;
    file.optional("format", check_version)?;

    let mut values = Vec::new();
    for (key, role) in VALUES {
        values.extend(file.named(key).into_iter().map(|(name, value)| name.declare_value(role, value)));
    }
    let parts = declare_families(layout, file, "parts", Purpose::Part, None);
    let effects = declare_families(layout, file, "effects", Purpose::Effect, None);
    let streams = file.named("streams");
    for (index, (name, _)) in streams.iter().enumerate() {
        name.declare(Binding::Stream(index));
    }
    values.extend(file.compiler.names.joints_in(file.scope));

    for (_, component) in file.named("components") {
        let _ = component.check_keys(&COMPONENT).and_then(|()| component.required("parts", Ok));
    }
    if let Ok(parts) = file.required("parts", Ok)
        && parts.node.entries().is_empty()
    {
        parts.report("the figure has no parts", "add one: base: { box: [120, 80, 8] }");
    }
    Ok(Declared { file, values, parts, effects, streams, materials: materials(file) })
}

fn check_version(format: Site) -> Checked<()> {
    if matches!(format.node.kind, YamlKind::Number(1.0)) || format.text() == "1" {
        return Ok(());
    }
    let message = format!("this release reads format 1, and the file is format {}", format.text());
    format.fail(message, "write `format: 1`, or use a newer release")
}

/// Compiles every named value, used or not. Returns those of the model, in the order of the file.
pub fn named_values(declared: &Declared) -> Vec<(String, Formula)> {
    let compiler = declared.file.compiler;
    let of_model = |id: &ValueId| {
        let value = compiler.names.value(*id);
        // An imported size may well need more of its own file than is taken.
        if value.node.at.file > 0 {
            return None;
        }
        match compiler.lookup().value(*id) {
            Ok(Term::Expr(expr)) if value.role != Role::Size => {
                Some((value.name.into(), Formula { expr, at: value.node.at }))
            }
            _ => None,
        }
    };
    declared.values.iter().filter_map(of_model).collect()
}

fn materials(file: Site) -> Vec<Material> {
    let mut materials =
        Material::BUILT_IN.map(|name| Material { name: name.into(), color: None, sheer: None }).to_vec();
    for (name, site) in file.named("materials") {
        let color = site.check_keys(&MATERIAL).and_then(|()| site.required("color", color));
        let material = Material { name: name.text().into(), color: Some([color.unwrap_or_default(); 2]), sheer: None };
        if material.is_glass() {
            name.report("`glass` cannot be given another colour", "give the material a name of its own");
        }
        // A built-in name takes the author's colour.
        match materials.iter_mut().find(|known| known.name == material.name) {
            Some(known) => *known = material,
            None => materials.push(material),
        }
    }
    materials
}

/// As 0xRRGGBB.
pub fn color(site: Site) -> Checked<u32> {
    let hexadecimal = |digits: &str| digits.chars().map(|digit| digit.to_digit(16)).collect();
    let digits: Option<Vec<u32>> = plain(site)?.strip_prefix('#').and_then(hexadecimal);
    match digits.as_deref() {
        Some(digits @ [_, _, _]) => Ok(digits.iter().fold(0, |sum, digit| sum * 256 + digit * 17)),
        Some(digits @ [_, _, _, _, _, _]) => Ok(digits.iter().fold(0, |sum, digit| sum * 16 + digit)),
        _ => site.fail("this is not a colour", "write it as \"#0a7\" or \"#00aa77\""),
    }
}
