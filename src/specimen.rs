//! A part of the catalogue, drawn with its anchors named.

use crate::compile::compile;
use crate::error::Error;
use crate::export::{OutputForm, still::ImageSubject};
use crate::moment::{Audited, Moment};
use crate::options::{CompileOptions, Look, MomentOptions};
use crate::source::Source;
use crate::world::World;
use cutaway_model::{Evaluator, Formula};
use cutaway_render::{NamedPoint, SvgOptions};
use cutaway_scenes::catalogue::Entry;
use std::path::Path;

/// Starts the name of each value that holds an anchor's place.
const PLACE_OF: &str = "at_";

/// The picture, as PNG or SVG by the extension of `name`.
pub fn specimen(world: &dyn World, entry: &Entry, name: &Path, look: &Look) -> Result<Vec<u8>, Error> {
    let Ok(form @ (OutputForm::Png | OutputForm::Svg)) = OutputForm::of(name) else {
        return Err(Error::wrong_call("a part is drawn as PNG or SVG", "end the name in .png or .svg"));
    };
    let compiled = compile(world, &source(entry), &CompileOptions::default())?;
    let audited = Moment::reach(&compiled, &MomentOptions::default())?.audit(world);
    if !audited.has_passed() {
        return Err(Error::Unsound(audited.audit.report));
    }
    let options = SvgOptions { anchors: anchors(&audited), ..audited.svg_options(look) };
    let subject = ImageSubject::Standard;
    if form == OutputForm::Png {
        subject.png(&audited, &options, None)
    } else {
        Ok(subject.svg(&audited, &options).into())
    }
}

/// The model is the one way to ask where an anchor is, so the source has a value for each.
fn source(entry: &Entry) -> Source {
    let names = entry.anchors.iter().map(String::as_str).chain(["top", "front", "right"]);
    let places: String =
        names.map(|name| format!("  {PLACE_OF}{name}: [it.{name}.x, it.{name}.y, it.{name}.z]\n")).collect();
    Source { text: format!("{}let:\n{places}", entry.specimen(entry.example)), ..Source::default() }
}

fn anchors(audited: &Audited) -> Vec<NamedPoint> {
    let program = &audited.card.scene.figure.program;
    let mut evaluator = Evaluator::new(program, &audited.still.state);
    let anchor = |(name, formula): &(String, Formula)| {
        let value = evaluator.value(formula).ok()?;
        let place: Vec<f64> = value.entries().ok()?.iter().filter_map(|number| number.number().ok()).collect();
        Some(NamedPoint { at: <[f64; 3]>::try_from(place).ok()?.into(), text: name.strip_prefix(PLACE_OF)?.into() })
    };
    program.named.iter().filter_map(anchor).collect()
}
