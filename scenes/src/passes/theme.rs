//! Reads the file's own colours and typefaces.

use super::declare::color;
use crate::FontChoice;
use crate::compile::mistakes::{Checked, each};
use crate::compile::site::Site;
use crate::compile::text::plain;
use crate::format::file::{DARK_THEME, THEME};
use cutaway_model::{Brand, Material, Place};

const FONT_EXTENSIONS: [&str; 6] = [".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"];

#[derive(Default)]
pub struct Theme {
    pub brand: Brand,
    pub typefaces: [[Vec<(FontChoice, Place)>; 2]; 2],
    pub places: [Place; 2],
}

/// The theme's `accent` and `alert` colour the materials of those names too, unless `materials` does.
pub fn read(file: Site, materials: &mut [Material]) -> Checked<Theme> {
    let Some(light) = file.get("theme") else { return Ok(Theme::default()) };
    let sides = [Some(light), light.get("dark")];
    each(sides.iter().flatten().zip([&THEME, &DARK_THEME]), |(side, keys)| side.check_keys(keys))?;

    let colors = each(["accent", "alert", "ink", "paper"], |key| {
        let [light, dark] = sides.map(|side| side.map_or(Ok(None), |side| side.optional(key, color)));
        Ok([light?, dark?])
    });
    let mut typefaces: [[Vec<_>; 2]; 2] = Default::default();
    for (side, own) in sides.iter().flatten().zip(&mut typefaces) {
        *own = [each(side.items_of("font"), typeface)?, each(side.items_of("mono"), typeface)?];
    }
    let colors = colors?;
    for (name, [light, dark]) in ["accent", "alert"].into_iter().zip(colors.iter().copied()) {
        for material in materials.iter_mut().filter(|material| material.name == name && material.color.is_none()) {
            material.color = light.or(dark).map(|either| [either, dark.unwrap_or(either)]);
        }
    }
    let brand = Brand { accent: colors[0], alert: colors[1], ink: colors[2], paper: colors[3] };
    Ok(Theme { brand, typefaces, places: sides.map(|side| side.unwrap_or(light).place()) })
}

fn typeface(site: Site) -> Checked<(FontChoice, Place)> {
    let (name, at) = (plain(site)?, site.place());
    let is_file =
        name.contains('/') || FONT_EXTENSIONS.iter().any(|extension| name.to_lowercase().ends_with(extension));
    Ok((if is_file { FontChoice::File(site.compiler.path(&name, at)) } else { FontChoice::Family(name) }, at))
}
