//! Reports as people read them. An author's text is cleaned, so that it cannot drive the terminal.

use crate::system;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use cutaway::Source;
use cutaway_audit::{Check, Finding, Reason, Report, Status, Verdict};
use cutaway_render::text::clean;
use serde::Serialize;
use serde_json::Value as Json;
use std::collections::HashMap;

/// The JSON has them all.
const MOST_SHOWN: usize = 50;
const MOST_NAMED: usize = 4;

/// The word that JSON has for one of the report's enums.
pub fn word(value: impl Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().into()
}

pub fn findings(report: &Report, source: &Source) -> String {
    let renderer = if system::is_terminal() && system::variable("NO_COLOR").is_none() {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    let families = families(&report.findings);
    let mut text: String =
        families.iter().take(MOST_SHOWN).map(|like| render(like, source, &renderer) + "\n\n").collect();
    if families.len() > MOST_SHOWN {
        text += &format!("… and {} more, which --json lists\n", families[MOST_SHOWN..].concat().len());
    }
    text
}

/// The findings, with those together that say the same of other copies of the same parts, or of the same slip elsewhere.
fn families(findings: &[Finding]) -> Vec<Vec<&Finding>> {
    let (mut places, mut families) = (HashMap::new(), Vec::<Vec<&Finding>>::new());
    for (index, finding) in findings.iter().enumerate() {
        let parts = Vec::from_iter(finding.parts.iter().map(|id| cutaway_audit::unnumbered(id)));
        let alone = (parts == finding.parts).then_some(index);
        let wording = finding.message.replace(|character: char| character.is_ascii_digit() || character == '.', "");
        let likeness = match finding.check {
            Check::Input => (0, 0, format!("{}\n{}", finding.message, finding.hint), None),
            _ => (finding.line, finding.column, wording, alone),
        };
        let place = *places.entry(likeness).or_insert(families.len());
        families.resize_with(families.len().max(place + 1), Vec::new);
        families[place].push(finding);
    }
    families
}

/// The first few of some lists of parts, and how many more there are.
fn some_of<'a>(lists: impl ExactSizeIterator<Item = &'a Vec<String>>) -> String {
    let more = lists.len().checked_sub(MOST_NAMED).filter(|more| *more > 0);
    let name = |parts: &Vec<String>| match &parts[..] {
        [first, second] => format!("{first} with {second}"),
        [first, second, third, rest @ ..] if !rest.is_empty() => {
            format!("{first} with {second}, {third} and {} joined to them", rest.len())
        }
        [first, second, third] => format!("{first} with {second} and {third}"),
        _ => parts.concat(),
    };
    Vec::from_iter(lists.take(MOST_NAMED).map(name)).join("; ")
        + &more.map_or(String::new(), |more| format!(" and {more} more, which --json lists"))
}

fn render(family: &[&Finding], source: &Source, renderer: &Renderer) -> String {
    let (finding, others) = (family[0], &family[1..]);
    let level = if finding.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(clean(&finding.message)).id(word(finding.check)));
    let (name, text) = source.file_of(finding);
    let line = text.lines().nth((finding.line as usize).wrapping_sub(1));
    let line: Option<String> =
        line.map(|line| line.chars().map(|character| if character.is_control() { ' ' } else { character }).collect());
    if let Some(line) = line {
        let start = line
            .char_indices()
            .nth((finding.column as usize).saturating_sub(1))
            .map_or(line.len(), |(offset, _)| offset);
        let length = line[start..]
            .find(|character: char| !character.is_alphanumeric() && character != '_')
            .unwrap_or(line.len() - start);
        group = group.element(
            Snippet::source(line)
                .line_start(finding.line as usize)
                .path(clean(&name))
                .annotation(AnnotationKind::Primary.span(start..start + length)),
        );
    } else if finding.line > 0 {
        group =
            group.element(Origin::path(clean(&name)).line(finding.line as usize).char_column(finding.column as usize));
    }
    let likewise = (!others.is_empty()).then(|| match finding.check {
        Check::Input => {
            format!(
                "at {}",
                Vec::from_iter(others.iter().map(|other| format!("{}:{}", other.line, other.column))).join(", ")
            )
        }
        _ => some_of(others.iter().map(|other| &other.parts)),
    });
    let notes = [
        ("at", finding.point.map(|point| format!("{point:?}"))),
        ("replay", finding.replay.clone()),
        ("likewise", likewise),
        ("hint", Some(finding.hint.clone())),
    ];
    let notes = notes.into_iter().filter_map(|(name, note)| Some(Level::NOTE.with_name(name).message(clean(&note?))));
    renderer.render(&[group.elements(notes)])
}

pub fn summary(report: &Report, source: &Source) -> String {
    if report.verdict == Verdict::Invalid {
        return String::new();
    }
    let mut text = format!("{}: {}\n", clean(&source.name), word(report.verdict));
    for result in &report.checks {
        let coverage = match (result.coverage, result.poses, &result.reason) {
            (.., Some(reason)) => reason.clone(),
            (Some(coverage), Some(poses @ 2..), _) => format!("{}, {poses} poses", word(coverage)),
            (coverage, ..) => word(coverage),
        };
        let warns = result.status == Status::Pass && report.findings.iter().any(|found| found.check == result.check);
        let status = if warns { "warning".into() } else { word(result.status) };
        text += format!("  {:<6} {status:<9} {coverage}", word(result.check)).trim_end();
        text += if result.reasons.is_empty() { "\n" } else { "; proved but for:\n" };
        text += &unproved(&result.reasons);
    }
    text
}

/// For each remedy, in the report's order: the parts that it would help, and why the first of them have no proof.
fn unproved(reasons: &[Reason]) -> String {
    let explain = |like: &[Reason]| {
        let (first, others) = (&like[0], &like[1..]);
        let mut lines = vec![format!("{}: {}", some_of([&first.parts].into_iter()), first.why)];
        if !others.is_empty() {
            lines.push(format!("  likewise: {}", some_of(others.iter().map(|other| &other.parts))));
        }
        lines.push(format!("  hint: {}", first.hint));
        lines
    };
    reasons.chunk_by(|a, b| a.hint == b.hint).flat_map(explain).map(|line| format!("    {}\n", clean(&line))).collect()
}

pub fn inspection(json: &Json) -> String {
    let items = |key: &str| json[key].as_array().map_or(&[][..], Vec::as_slice);
    let plain = |value: &Json| clean(value.as_str().unwrap_or_default());
    let triple = |point: &Json| {
        Vec::from_iter((0..3).map(|axis| format!("{:7.1}", point[axis].as_f64().unwrap_or(0.0)))).join(" ")
    };
    let parts = || items("summary").iter().chain(items("parts"));
    let width = parts().map(|part| plain(&part["id"]).chars().count()).max().unwrap_or(0).max(4);
    let mut text = format!("{:width$}  {:^23}  {:^23}  visible  touches\n", "part", "min", "max");
    for part in parts() {
        let visible = if part["shown"] == true {
            format!("{:.0}%", part["visible"].as_f64().unwrap_or(0.0) * 100.0)
        } else {
            "off".into()
        };
        let touches = Vec::from_iter(part["touches"].as_array().into_iter().flatten().map(plain)).join(", ");
        text += &format!(
            "{:width$}  {}  {}  {visible:>7}  {touches}\n",
            plain(&part["id"]),
            triple(&part["min"]),
            triple(&part["max"])
        );
    }
    let drives = items("summary").iter().filter_map(|part| part["drives"].as_array()).flatten();
    for moved in drives.chain(items("parts").iter().filter(|part| part["drive"].is_string())) {
        let drivers = Vec::from_iter(moved["driven_by"].as_array().into_iter().flatten().map(plain)).join(", ");
        let cause = match (moved["motor"] == true, drivers.is_empty()) {
            (true, true) => "is a motor, which meets nothing".into(),
            (true, false) => format!("is a motor, which meets {drivers}"),
            (false, true) => "is moved by the model alone".into(),
            (false, false) if moved["drive"] == "against" => format!("is moved or stopped by {drivers} (against)"),
            (false, false) => format!("is moved by {drivers} ({})", plain(&moved["drive"])),
        };
        let others =
            moved["solids"].as_u64().filter(|count| *count > 1).map(|count| format!(", like {} more,", count - 1));
        text += &format!("{}{} {cause}\n", plain(&moved["id"]), others.unwrap_or_default());
    }
    text.extend(
        json["values"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, value)| format!("{name} = {}\n", clean(&value.to_string()))),
    );
    text.extend(items("readouts").iter().map(|readout| {
        format!("{}: {} {}\n", plain(&readout["label"]), plain(&readout["text"]), plain(&readout["note"]))
    }));
    text
}

/// A value that changes in every step for a while gets one line for that.
pub fn trace(json: &Json) -> String {
    let time = |change: &Json| change["time"].as_f64().unwrap_or(0.0);
    let (mut runs, mut latest) = (Vec::<[&Json; 2]>::new(), HashMap::new());
    for change in json["trace"].as_array().into_iter().flatten() {
        let goes_on = |[_, last]: [&Json; 2]| time(change) - time(last) < 0.02 && change["step"] == last["step"];
        match latest.get(&change["name"]).copied().filter(|run: &usize| goes_on(runs[*run])) {
            Some(run) => runs[run][1] = change,
            None => {
                latest.insert(&change["name"], runs.len());
                runs.push([change; 2]);
            }
        }
    }
    let line = |[first, last]: [&Json; 2]| {
        let (name, step) = (first["name"].as_str().unwrap_or_default(), first["step"].as_u64());
        let step = step.map_or(String::new(), |step| step.to_string());
        let onwards =
            if first == last { String::new() } else { format!(", on to {} at {:.2}", last["value"], time(last)) };
        clean(&format!("{:7.2}  {step:>4}  {name} = {}{onwards}", time(first), first["value"])) + "\n"
    };
    format!("   time  step  change\n{}", runs.into_iter().map(line).collect::<String>())
}
