//! The `kit` command: the catalogue as a list, as one entry, or as a picture with its anchors.

use crate::arguments::{Look, Reading, Run};
use crate::build::with_moment;
use crate::command::{Context, Outcome, wrong_call};
use crate::output::{self, Form};
use crate::source::Source;
use cutaway_audit::{Report, Verdict};
use cutaway_render::{Flag, SvgOptions};
use cutaway_scenes::catalogue::{self, Entry};
use serde_json::json;
use std::path::PathBuf;

fn described(entry: &Entry) -> String {
    let field = |field: &catalogue::Field| {
        format!("    {:<34} {}", format!("{}: {}", field.name, field.default.unwrap_or("(required)")), field.about)
            .trim_end()
            .to_owned()
            + "\n"
    };
    let lists =
        [("anchors", &entry.anchors), ("members", &entry.members)].into_iter().filter(|(_, names)| !names.is_empty());
    let lists = String::from_iter(lists.map(|(title, names)| format!("  {title}: {}\n", names.join(", "))));
    format!(
        "{}: {}\n  {}\n{}{lists}",
        entry.name,
        entry.about,
        entry.snippet,
        String::from_iter(entry.fields.iter().map(field))
    )
}

pub fn run(name: Option<&str>, output: Option<PathBuf>, look: &Look, context: &Context) -> Result<Outcome, Report> {
    let entries = catalogue::entries();
    let Some(name) = name else {
        let text = Vec::from_iter(entries.iter().map(described)).join("\n")
            + "\nEvery part also has the anchors center, top, bottom, front, back, left and right.\n";
        return Ok(Outcome::saying(text, json!({ "parts": entries })));
    };
    let unknown = || {
        wrong_call(
            format!("the catalogue has no `{name}`"),
            &cutaway_scenes::did_you_mean(name, &Vec::from_iter(entries.iter().map(|entry| entry.name))),
        )
    };
    let entry = entries.iter().find(|entry| entry.name == name).ok_or_else(unknown)?;
    let outcome = Outcome::saying(described(entry), json!(entry));
    let Some(path) = output else { return Ok(outcome) };
    let form = Form::of(&path)
        .ok()
        .filter(|form| [Form::Png, Form::Svg].contains(form))
        .ok_or_else(|| wrong_call("a part is drawn as PNG or SVG", "end the name in .png or .svg"))?;
    let names = Vec::from_iter(entry.anchors.iter().map(String::as_str).chain(["top", "front", "right"]));
    // The model is the one way to ask where an anchor is.
    let places =
        String::from_iter(names.iter().map(|name| format!("  at_{name}: [it.{name}.x, it.{name}.y, it.{name}.z]\n")));
    let source = Source::of_text(format!("{}let:\n{places}", entry.specimen(entry.example)));
    let bytes = with_moment(&source, &Reading::default(), &Run::default(), false, |mut moment| {
        let report = moment.audit(context).report;
        if report.verdict != Verdict::Pass {
            return Err(report);
        }
        let program = &moment.card.scene.figure.program;
        let mut run = cutaway_model::Evaluator::new(program, &moment.still.state);
        let anchor = |(name, formula): &(String, cutaway_model::Formula)| {
            let place: Vec<f64> =
                run.value(formula).ok()?.entries().ok()?.iter().filter_map(|number| number.number().ok()).collect();
            Some(Flag { at: <[f64; 3]>::try_from(place).ok()?.into(), text: name.strip_prefix("at_")?.into() })
        };
        let options = SvgOptions { anchors: program.named.iter().filter_map(anchor).collect(), ..look.svg_options() };
        if form == Form::Png {
            output::png(&moment.card, &moment.still, &options, None)
        } else {
            Ok(cutaway_render::svg(&moment.card, &moment.still, &options).into_bytes())
        }
    })?;
    Ok(outcome.having_written(context.fence.write_all(vec![(path, bytes)])?))
}
