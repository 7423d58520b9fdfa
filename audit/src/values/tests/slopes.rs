//! Random smooth formulas of one slider: their straight lines, and the proofs of their ranges.

use super::super::model::Model;
use super::super::{Algebra, Reading, Slope, StateRegion, around, is_confined};
use super::*;
use cutaway_model::{Evaluator, Event, Formula, Machine, Program};

fn random_formula(random: &mut Rng, depth: u8) -> String {
    if depth == 0 {
        return pick(random, &["s", "s", "s", "2", "0.3", "-7"]).into();
    }
    let patterns = [
        "(# + #)",
        "(# - #)",
        "(# * #)",
        "(# / #)",
        "(#) ** 2",
        "(#) ** 3",
        "sin(40 * #)",
        "cos(25 * #)",
        "sqrt(abs(#))",
        "hypot(#, #)",
        "atan2(#, #)",
        "atan(#)",
        "acos(sin(9 * #))",
        "asin(# / 9)",
        "exp(# / 9)",
        "log(1 + abs(#))",
        "min(#, #)",
        "max(#, #)",
        "clamp(#, #, #)",
        "lerp(#, #, #)",
        "smoothstep(-1, 3, #)",
        "interp(#, [-2, 0, 3], [1, -4, 6])",
        "(s > 1 ? # : #)",
        "(# % 2)",
        "#",
    ];
    let pattern = pick(random, &patterns);
    pattern
        .chars()
        .map(|character| if character == '#' { random_formula(random, depth - 1) } else { character.into() })
        .collect()
}

/// Gives each random formula, and the slider that it follows, to `test`.
fn with_formulas(cases: u64, mut test: impl FnMut(&mut Rng, &Program, [&Formula; 2], &str)) {
    for (_, mut random) in seeds(cases) {
        let text = random_formula(&mut random, 3);
        let Some(scene) = scene_of(&format!("inputs: {{ s: {{ slider: [-5, 5] }} }}\nlet: {{ f: \"{text}\" }}")) else {
            continue;
        };
        let program = &scene.figure.program;
        let named = |wanted: &str| &program.named.iter().find(|(name, _)| name == wanted).unwrap().1;
        test(&mut random, program, ["f", "s"].map(named), &text);
    }
}

fn value_at(program: &Program, formula: &Formula, slider: f64) -> Option<f64> {
    let machine = Machine::start(program, &[Event::Set { input: 0, value: slider.into() }]).ok()?;
    Evaluator::new(program, &machine.state).number(formula).ok()
}

#[test]
fn a_formula_keeps_to_its_straight_line() {
    let mut sloping = 0;
    with_formulas(600, |random, program, [formula, source], text| {
        let model = Model::new(program);
        let region = StateRegion::unexplored(&model);
        for half in [3.0, 0.3, 0.01] {
            let middle = pick(random, &[0.0, 1.0, -2.0]) + pick(random, &[0.0, 1.0]) * random.f64();
            let mut reading = Reading::pinned(&model, &region, vec![(&source.expr, [middle - half, middle + half])]);
            let slope = Slope::of(&mut reading, &formula.expr, &source.expr);
            for share in [-1.0, 1.0, 0.0, random.f64(), -random.f64()] {
                let Some(value) = value_at(program, formula, middle + half * share) else { continue };
                let Slope { middle: level, rise, error, span: [low, high] } = slope.unwrap();
                let is_near = (value - level - rise * share).abs() <= error + 1e-9 * (1.0 + value.abs() + rise.abs());
                assert!(
                    (is_near || !error.is_finite()) && (low..=high).contains(&value),
                    "{text} at {middle} + {half} * {share} is {value}: {slope:?}"
                );
                sloping += usize::from(rise != 0.0);
            }
        }
    });
    assert!(sloping > 1000);
}

#[test]
fn a_range_is_proved_only_if_it_holds() {
    let mut proved = 0;
    with_formulas(120, |_, program, [formula, _], text| {
        let (model, algebra) = (Model::new(program), Algebra::new(program));
        let [low, high] = around((-200..=200).filter_map(|place| value_at(program, formula, f64::from(place) / 40.0)));
        let confined =
            |limits| is_confined((&model, &algebra), &StateRegion::unexplored(&model), &formula.expr, limits, &mut 0);
        if low < high {
            assert!(!confined([low.next_up(), high + 1.0]) && !confined([low - 1.0, high.next_down()]), "{text}");
            proved += usize::from(confined([low - 0.05 * (high - low), high + 0.05 * (high - low)]));
        }
    });
    assert!(proved > 50, "{proved}");
}
