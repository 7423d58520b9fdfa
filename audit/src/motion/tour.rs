//! Plays the tour, and says of each `until` or `expect` that fails what happened instead.

use super::trace::Recorder;
use crate::report::rounded;
use crate::{Check, Finding};
use cutaway_model::{Evaluator, Formula, Machine, Program, STEPS_PER_SECOND, State, Until, Value, schedule};
use cutaway_scenes::Script;

/// The most work, as [`Recorder::work`] counts it.
const MOST_WORK: usize = 20_000_000;
/// A step that fails is let run on for this many of the model's steps.
const OVERTIME: u64 = 1200;
/// The values are given at its end, and this many of the model's steps to each side.
const NEARBY: u64 = 30;
/// Looking back is dear, and later failures mostly follow from the first.
const MOST_EXPLAINED: usize = 8;

fn seconds(steps: u64) -> String {
    Value::Number(rounded(steps as f64 / STEPS_PER_SECOND)).text()
}

pub fn check(run: &mut Recorder) -> Vec<Finding> {
    let program = run.machine.program;
    let (events, ends) = schedule(&program.tour);
    let (script, mut findings) = (Script { events, ..Script::default() }, Vec::new());
    for (number, (step, end)) in (1..).zip(program.tour.iter().zip(ends)) {
        let start = run.machine.clone();
        while run.machine.state.step < end {
            if run.work > MOST_WORK {
                let hint = "shorten its waits, or make the rules simpler";
                findings.push(Finding::error(Check::Model, step.say.at, "the tour is too much work to check", hint));
            }
            if run.work > MOST_WORK || !run.step(&script.due(run.machine.state.step + 1)) {
                return findings;
            }
        }
        let mut reading = Evaluator::new(program, &run.machine.state);
        let mut faults = Vec::from_iter(reading.text(&step.say).err().map(Finding::from));
        let awaited = step.until.iter().map(|Until { condition, text, longest }| {
            (
                condition,
                text,
                "until",
                format!("waits until `{text}`, which is still false after {} s", seconds(*longest)),
            )
        });
        let expected = step.expect.iter();
        let expected =
            expected.map(|(condition, text)| (condition, text, "expect", format!("expects `{text}`, which is false")));
        for (condition, text, key, complaint) in awaited.chain(expected) {
            match reading.holds(Some(condition)) {
                Ok(true) => {}
                Ok(false) => {
                    let hint = match findings.len() + faults.len() < MOST_EXPLAINED {
                        true => Hindsight::of(start.clone(), &script, end, condition).hint(
                            program,
                            text,
                            key,
                            end - step.wait,
                        ),
                        false => format!(
                            "{}; mend the earlier steps first",
                            values_in(program, text, [&run.machine.state; 3])
                        ),
                    };
                    let message = format!("step {number} of the tour {complaint}");
                    faults.push(Finding::error(Check::Model, condition.at, message, hint));
                }
                Err(fault) => faults.push(fault.into()),
            }
        }
        let replay = format!("--tour {}", Script { end: end as f64, ..Script::default() }.flags(program));
        findings.extend(faults.into_iter().map(|fault| Finding {
            replay: Some(replay.clone()),
            ..fault.replayed(run.trace.script.clone(), program)
        }));
    }
    findings
}

/// One step of the tour, played again and past its end. Times are the model's steps.
struct Hindsight {
    start: u64,
    /// A little before its end, there, and a little after.
    states: [State; 3],
    /// The last stretch within the step in which the condition held, and the first time after it.
    held: Option<[u64; 2]>,
    comes_true: Option<u64>,
}

impl Hindsight {
    fn of(mut machine: Machine, script: &Script, end: u64, condition: &Formula) -> Self {
        let states = std::array::from_fn(|_| machine.state.clone());
        let mut seen = Self { start: machine.state.step, states, held: None, comes_true: None };
        for now in seen.start + 1..=end + OVERTIME {
            let events = if now <= end { script.due(now) } else { Vec::new() };
            if now > end + NEARBY && seen.comes_true.is_some() || machine.step(&events).is_err() {
                break;
            }
            let times = [end.saturating_sub(NEARBY), end, end + NEARBY];
            for (state, _) in
                seen.states.iter_mut().zip(times).filter(|(_, time)| now == *time || now == end && now < *time)
            {
                state.clone_from(&machine.state);
            }
            if Evaluator::new(machine.program, &machine.state).holds(Some(condition)) == Ok(true) {
                match seen.held {
                    _ if now > end => seen.comes_true = seen.comes_true.or(Some(now)),
                    Some([from, to]) if to + 1 == now => seen.held = Some([from, now]),
                    _ => seen.held = Some([now; 2]),
                }
            }
        }
        seen
    }

    /// The step's `wait` counts from `last_event`.
    fn hint(&self, program: &Program, text: &str, key: &str, last_event: u64) -> String {
        let advice = match (self.comes_true, self.held) {
            (Some(time), _) => {
                let or_until = if key == "expect" { ", or end it with `until`" } else { "" };
                let (after, wait) = (seconds(time - self.start), (time - last_event).div_ceil(6) * 6);
                format!("It becomes true {after} s into the step: give it `wait: {}`{or_until}", seconds(wait))
            }
            (None, Some(times)) => {
                let [from, to] = times.map(|time| seconds(time - self.start));
                format!(
                    "It is true from {from} to {to} s into the step, and no longer: end the step with `until`, or mend the model"
                )
            }
            (None, None) => format!(
                "It is never true in the step, nor in the {} s after it: mend the model or the `{key}`",
                seconds(OVERTIME)
            ),
        };
        format!("{}. {advice}", values_in(program, text, self.states.each_ref()))
    }
}

/// Says what each name in a condition holds in the second of the `states`, and in the others if that differs.
fn values_in(program: &Program, text: &str, states: [&State; 3]) -> String {
    let words: Vec<&str> = text.split(|character: char| !character.is_alphanumeric() && character != '_').collect();
    let named = program.named.iter();
    let named = named.filter(|(name, _)| words.contains(&name.as_str()) || name.contains('.') && text.contains(name));
    let told = |(name, formula): &(String, Formula)| {
        let [before, then, after] =
            states.map(|state| Evaluator::new(program, state).value(formula).ok().map(|own| own.text()));
        let round = before.zip(after).filter(|(before, after)| [Some(before), Some(after)] != [then.as_ref(); 2]);
        let round = round.map(|(before, after)| format!(" ({before} half a second before, and {after} as long after)"));
        Some(format!("{name} is {}{}", then?, round.unwrap_or_default()))
    };
    let values = Vec::from_iter(named.filter_map(told));
    if values.is_empty() { "it reads nothing of the model".into() } else { format!("by then {}", values.join(" and ")) }
}
