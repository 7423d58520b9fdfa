//! Each operator and function, at the edges of its sets and where rounding ties.

use super::super::calls;
use super::super::spans::Spans;
use super::*;
use cutaway_model::{BinaryOp, Function};

const INFINITY: f64 = f64::INFINITY;
const EDGES: [f64; 26] = [
    0.0,
    5e-324,
    1e-200,
    1e-17,
    0.1,
    0.2,
    0.3,
    0.499_999_999_999_999_94,
    0.5,
    0.7,
    1.0,
    1.5,
    2.0,
    3.0,
    7.0,
    30.0,
    45.0,
    90.0,
    180.0,
    270.0,
    360.0,
    1e9,
    9_007_199_254_740_992.0,
    1e200,
    f64::MAX,
    INFINITY,
];

fn edge(random: &mut Rng) -> f64 {
    let size =
        if random.u8(..4) == 0 { random.f64() * pick(random, &[1.0, 10.0, 800.0]) } else { pick(random, &EDGES) };
    let number = if random.u8(..3) == 0 { -size } else { size };
    pick(random, &[number, number, number, number.next_up(), number.next_down()])
}

/// A set of numbers, and some of its members.
fn numbers(random: &mut Rng) -> (Numbers, Vec<f64>) {
    let (is_whole, nan) = (random.u8(..4) == 0, random.u8(..12) == 0);
    let (mut pieces, mut members) = (Vec::new(), Vec::from_iter(nan.then_some(f64::NAN)));
    for _ in 0..random.usize(1..3) {
        let first = edge(random);
        let ends = [first, first + random.f64(), first.next_up(), edge(random), edge(random)];
        let ends = [first, pick(random, &ends)].map(|end| if is_whole { end.floor() } else { end });
        let [low, high] = [ends[0].min(ends[1]), ends[0].max(ends[1])];
        let inside = [low, high, low.next_up(), high.next_down(), low + (high - low) * random.f64(), 0.0, -0.0];
        let inside = inside.into_iter().chain((0..6).map(|_| edge(random)));
        let inside = inside.map(|member| if is_whole { member.floor() } else { member });
        members.extend(inside.filter(|member| (low..=high).contains(member)));
        pieces.push([low, high]);
    }
    (Numbers::new(Spans::new(pieces), nan, !is_whole), members)
}

fn number_set(random: &mut Rng) -> (Possible, Vec<Value>) {
    let (set, members) = numbers(random);
    (set.into(), members.into_iter().map(Value::Number).collect())
}

/// A set of lists of one or two lengths, and some of its members.
fn list_set(random: &mut Rng) -> (Possible, Vec<Value>) {
    let (mut set, mut members) = (Possible::default(), Vec::new());
    for _ in 0..random.usize(1..3) {
        let entries = Vec::from_iter((0..random.usize(..4)).map(|_| number_set(random)));
        for _ in 0..4 {
            members.push(Value::list(entries.iter().map(|(_, members)| random.choice(members).unwrap().clone())));
        }
        set = set.union(&Lists::Fixed(entries.into_iter().map(|(set, _)| set).collect()).into());
    }
    (set, members)
}

fn exactly(members: Vec<Value>) -> (Possible, Vec<Value>) {
    (Possible::any_of(&Vec::from_iter(members.iter().map(Possible::from))), members)
}

fn any_set(random: &mut Rng) -> (Possible, Vec<Value>) {
    match random.u8(..10) {
        0 => exactly(vec![pick(random, &["", "a"]).into(), pick(random, &["a", "b"]).into()]),
        1 => list_set(random),
        2 => exactly(Vec::from_iter((0..2).map(|_| Value::Number(random.u8(..4).into())))),
        _ => number_set(random),
    }
}

/// Tries members of the `arguments` against the `image` of their sets, and says how many gave a value.
fn compare(
    random: &mut Rng,
    arguments: &[(Possible, Vec<Value>)],
    image: &Possible,
    really: impl Fn(&[Value]) -> Result<Value, String>,
    name: &str,
) -> usize {
    let mut tried = 0;
    for _ in 0..24 {
        let values = Vec::from_iter(arguments.iter().map(|(_, members)| random.choice(members).unwrap().clone()));
        if let Ok(value) = really(&values) {
            assert!(holds(image, &value), "{name} of {values:?} is {value:?}, not in {image:?}, from {arguments:?}");
            tried += 1;
        }
    }
    tried
}

#[test]
fn every_operator_stays_within_its_bounds() {
    use BinaryOp::*;
    let all =
        [Add, Subtract, Multiply, Divide, Remainder, Power, Less, AtMost, Greater, AtLeast, Equal, Unequal, Index];
    for op in all {
        let mut tried = 0;
        for (_, mut random) in seeds(3000) {
            let operands = [any_set(&mut random), any_set(&mut random)];
            let image = calls::apply(op, &operands[0].0, &operands[1].0);
            tried +=
                compare(&mut random, &operands, &image, |values| op.apply(&values[0], &values[1]), &format!("{op:?}"));
        }
        assert!(tried > 100, "{op:?} was hardly tried");
    }
}

#[test]
fn every_function_stays_within_its_bounds() {
    for (function, name, parameters) in Function::ALL {
        let mut tried = 0;
        for (_, mut random) in seeds(2000) {
            let mut knots = Vec::from_iter((0..3).map(|_| edge(&mut random)));
            knots.sort_by(f64::total_cmp);
            let mut arguments = Vec::new();
            for parameter in parameters.split(", ") {
                let table = |entries: &[f64]| exactly(vec![Value::list(entries.iter().copied().map(Value::Number))]);
                arguments.extend(match parameter {
                    "…" => Vec::from_iter((0..random.usize(..3)).map(|_| number_set(&mut random))),
                    "xs" if random.bool() => vec![table(&knots)],
                    "ys" if random.bool() => vec![table(&[0; 3].map(|_| edge(&mut random)))],
                    "list" | "xs" | "ys" => vec![list_set(&mut random)],
                    _ => vec![any_set(&mut random)],
                });
            }
            let image = calls::call(function, &Vec::from_iter(arguments.iter().map(|(set, _)| set.clone())));
            tried += compare(&mut random, &arguments, &image, |values| function.call(values), name);
        }
        assert!(tried > 100, "{name} was hardly tried");
    }
}

#[test]
fn interp_is_bounded_by_its_argument() {
    let table = |entries: [f64; 4]| Possible::from(&Value::list(entries.map(Value::Number)));
    let arguments =
        [Numbers::between([5.0, 15.0]).into(), table([0.0, 10.0, 20.0, 30.0]), table([0.0, 4.0, 2.0, 90.0])];
    assert_eq!(calls::call(Function::Interp, &arguments).numbers.hull(), Some([2.0, 4.0]));
}
