//! Turns the model's states into rows of numbers, and tries their other formulas for a fault.

use super::joints::{stretched_length, target};
use crate::values::slots_read;
use cutaway_model::{Evaluator, Expr, Fault, Figure, Formula, Key, Part, Pose, State, Value};
use std::sync::Arc;

/// A bit for each of the first variables, and the last for all others and the time.
type Slots = u128;
const ALWAYS: Slots = 1 << (Slots::BITS - 1);

pub struct Gauge<'a> {
    pub figure: &'a Figure,
    flagged: Vec<usize>,
    aims: bool,
    /// What each joint reads, and then what shows each flagged part.
    reads: Vec<Slots>,
    /// The parts, other than items, whose looks follow the model.
    varying: Vec<usize>,
}

/// The parts that come and go, in the order of their flags.
pub fn flagged_parts(figure: &Figure) -> Vec<usize> {
    let stretches = |joint: u32| stretched_length(&figure.rig.joints[joint as usize]).is_some();
    let may_vanish =
        |part: &Part| part.stream.is_none() && (!part.show.is_empty() || part.joint.is_some_and(stretches));
    (0..figure.parts.len()).filter(|part| may_vanish(&figure.parts[*part])).collect()
}

fn bit(slot: usize) -> Slots {
    1 << slot.min(Slots::BITS as usize - 1)
}

/// Whether no formula could tell them apart. It may miss that two lists are.
fn are_same(first: &Value, second: &Value) -> bool {
    match (first, second) {
        (Value::Number(a), Value::Number(b)) => a.to_bits() == b.to_bits(),
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::Text(a), Value::Text(b)) => a == b,
        (Value::List(a), Value::List(b)) => Arc::ptr_eq(a, b),
        _ => false,
    }
}

impl<'a> Gauge<'a> {
    pub fn new(figure: &'a Figure) -> Self {
        let (joints, flagged, read) = (&figure.rig.joints, flagged_parts(figure), slots_read(&figure.program));
        let slots = |formula: &Formula| {
            read(&formula.expr).map_or(ALWAYS, |own| own.into_iter().map(bit).fold(0, |a, b| a | b))
        };
        let mut reads = Vec::from_iter(joints.iter().map(|joint| joint.formula().map_or(ALWAYS, slots)));
        for part in flagged.iter().map(|part| &figure.parts[*part]) {
            let stretch = part.joint.filter(|joint| stretched_length(&joints[*joint as usize]).is_some());
            let own = part.show.iter().map(slots).fold(stretch.map_or(0, |joint| reads[joint as usize]), |a, b| a | b);
            reads.push(own);
        }
        let varies = |index: &usize| {
            let part = &figure.parts[*index];
            let mut looks = part.texts.iter().chain(&part.tones).chain(&part.width).chain([&part.material]);
            part.stream.is_none()
                && (flagged.binary_search(index).is_ok() || looks.any(|own| !matches!(own.expr, Expr::Const(_))))
        };
        let varying = (0..figure.parts.len()).filter(varies).collect();
        Self { figure, aims: joints.iter().any(|joint| target(joint).is_some()), flagged, reads, varying }
    }

    /// Each joint's value, then each flag's. Those that stand on nothing new are taken from the `earlier` row, which is
    /// that of those variables.
    pub fn row(&self, state: &State, earlier: Option<(&[Value], &[f64])>) -> Result<Vec<f64>, Fault> {
        let (figure, mut run) = (self.figure, Evaluator::new(&self.figure.program, state));
        let variables = earlier.iter().flat_map(|(variables, _)| variables.iter().zip(&state.variables).enumerate());
        let changed = variables.filter(|(_, (a, b))| !are_same(a, b)).fold(ALWAYS, |all, (slot, _)| all | bit(slot));
        let kept = |entry: usize| earlier.filter(|_| self.reads[entry] & changed == 0).map(|(_, row)| row[entry]);

        let mut row = Vec::with_capacity(self.reads.len());
        for (entry, joint) in figure.rig.joints.iter().enumerate() {
            row.push(match (kept(entry), joint.formula()) {
                (None, Some(formula)) => run.number(formula)?,
                (kept, _) => kept.unwrap_or(0.0),
            });
        }
        if self.aims {
            figure.rig.frames(&mut row);
        }
        figure.rig.check(&row)?;
        for part in self.flagged.iter().map(|part| &figure.parts[*part]) {
            if let Some(flag) = kept(row.len()) {
                row.push(flag);
                continue;
            }
            let mut shown = !figure.is_stretched_away(part, &row);
            for condition in &part.show {
                shown = shown && run.holds(Some(condition))?;
            }
            row.push(f64::from(u8::from(shown)));
        }
        Ok(row)
    }

    /// Works out all that a page would show, given the state's `row`. `earlier` is left with a pose whose parts
    /// look as they do now, wherever they stand.
    pub fn try_all(&self, state: &State, row: &[f64], earlier: &mut Option<Pose>) -> Result<(), Fault> {
        let (figure, mut run) = (self.figure, Evaluator::new(&self.figure.program, state));
        let pose = match earlier {
            None => earlier.insert(figure.pose(state)?),
            Some(pose) => {
                for &index in &self.varying {
                    pose.parts[index] =
                        figure.pose_part(&mut run, Key { part: index as u32, item: 0 }, &pose.frames)?;
                    pose.parts[index].shown &= !figure.is_stretched_away(&figure.parts[index], row);
                }
                figure.pose_items(&mut run, &state.flows, &pose.frames, &mut Vec::new())?;
                pose
            }
        };
        for label in &figure.labels {
            if figure.is_present(label, pose, &mut run)? {
                label.words.say(&mut run)?;
            }
        }
        for line in &figure.lines {
            if run.holds(line.show.as_ref())? {
                run.text(&line.tone)?;
            }
        }
        figure.readouts.iter().try_for_each(|readout| readout.words.say(&mut run).map(drop))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cutaway_model::{Event, Machine};
    use cutaway_scenes::Scene;

    const FIGURE: &str = r#"
title: T
inputs: { go: { button: Go } }
state: { count: 0, marks: [0, 0] }
let: { twice: 2 * count }
eased: { lift: { to: count % 3, time: 0.1 } }
rules: [{ on: go, do: "count += 1; marks[count % 2] += 1" }]
parts:
  clock: { box: [9, 9, 9], turn: { axis: z, by: 30 * t } }
  counter: { box: [9, 9, 9], at: [0, 30], slide: { axis: x, by: twice } }
  marker: { box: [9, 9, 9], at: [0, 60], slide: { axis: x, by: "marks[1]" }, show: count % 2 == 0 }
  column: { box: [9, 9, 9], at: [0, 90], stretch: { axis: z, to: 9 * lift } }
"#;

    #[test]
    fn a_row_is_the_same_with_an_earlier_one_as_without() {
        let scene = Scene::read(FIGURE, &[]).unwrap();
        let (gauge, mut machine) = (Gauge::new(&scene.figure), Machine::start(&scene.figure.program, &[]).unwrap());
        let mut rows = vec![gauge.row(&machine.state, None).unwrap()];
        for step in 0..80 {
            let (before, _) =
                machine.step_from(&[Event::Press { input: 0, index: 0 }][..usize::from(step % 13 == 0)]).unwrap();
            let row = gauge.row(&machine.state, Some((&before.variables, &rows[step]))).unwrap();
            assert_eq!(row, gauge.row(&machine.state, None).unwrap(), "step {step}");
            rows.push(row);
        }
        assert!((0..rows[0].len()).all(|entry| rows.iter().any(|row| row[entry] != rows[0][entry])));
    }
}
