//! Each change of the model's values in a run. Nothing is posed or drawn.

use crate::compile::Compiled;
use crate::error::Error;
use crate::options::MomentOptions;
use cutaway_audit::{Finding, value_as_json};
use cutaway_model::{Evaluator, Fault, Formula, Machine, Value};
use cutaway_scenes::{Script, did_you_mean};
use serde_json::{Map, Value as Json, json};

const CHANGE_LIMIT: usize = 200_000;

/// As `inspect --trace --json` gives it. With no `names` it follows every value; with no run asked for, through the tour.
pub fn trace(compiled: &Compiled, options: &MomentOptions, names: &[String]) -> Result<Json, Error> {
    let Compiled { scene, settings, .. } = compiled;
    let program = &scene.figure.program;
    let script_with = |tour: bool| Script::from_flags(scene, settings, &options.presses, tour, options.time);
    let mut script = script_with(options.tour)?;
    if script.end == 0.0 && options.time.is_none() && !program.tour.is_empty() {
        script = script_with(true)?;
    }
    let followed = followed(&program.named, names)?;
    let stopped = |fault: Fault| Error::Model(Box::new(Finding::from(fault).replayed(script.clone(), program)));
    let read = |machine: &Machine| {
        let mut reading = Evaluator::new(program, &machine.state);
        Vec::from_iter(followed.iter().map(|(_, formula)| reading.value(formula).ok()))
    };
    let as_json = |value: &Option<Value>| value.as_ref().map_or(Json::Null, value_as_json);

    let mut machine = Machine::start(program, &script.starts).map_err(stopped)?;
    let (mut values, mut changes) = (read(&machine), Vec::new());
    for step in 1..=script.end as u64 {
        if let Err(fault) = machine.step(&script.due(step)) {
            let mut finding = Finding::from(fault).replayed(Script { end: step as f64, ..script.clone() }, program);
            let (tour, time) = (if script.tour_ends.is_empty() { "" } else { "--tour " }, machine.state.time());
            finding.hint +=
                &format!("; add `{tour}--time {}` to trace the run up to there", (time * 100.0).floor() / 100.0);
            return Err(Error::Model(Box::new(finding)));
        }
        let before = std::mem::replace(&mut values, read(&machine));
        let tour_step = script.tour_ends.iter().position(|end| step <= *end).map(|index| index + 1);
        for (((name, _), value), _) in followed.iter().zip(&values).zip(&before).filter(|((_, now), then)| now != then)
        {
            changes.push(
                json!({ "time": machine.state.time(), "step": tour_step, "name": name, "value": as_json(value) }),
            );
        }
        if changes.len() > CHANGE_LIMIT {
            let hint = "name fewer values, as in --trace=a,b, or shorten the run";
            return Err(Error::wrong_call("the trace passes the limit of 200,000 changes", hint));
        }
    }
    let values = Map::from_iter(followed.iter().zip(&values).map(|((name, _), value)| (name.clone(), as_json(value))));
    Ok(json!({ "time": machine.state.time(), "values": values, "trace": changes }))
}

fn followed<'a>(all: &'a [(String, Formula)], names: &[String]) -> Result<Vec<&'a (String, Formula)>, Error> {
    let names =
        Vec::from_iter(names.iter().flat_map(|list| list.split(',')).map(str::trim).filter(|name| !name.is_empty()));
    let known = Vec::from_iter(all.iter().map(|(name, _)| name.as_str()));
    match names.iter().find(|name| !known.contains(name)) {
        Some(name) => Err(Error::wrong_call(format!("there is no value `{name}`"), &did_you_mean(name, &known))),
        None => Ok(all.iter().filter(|(name, _)| names.is_empty() || names.contains(&name.as_str())).collect()),
    }
}
