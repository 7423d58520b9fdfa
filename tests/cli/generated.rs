//! Whole concept files made at random, and good ones spoilt at random: nothing panics, and what is sound is painted rightly.

use crate::support::*;
use fastrand::Rng;

/// `Rng::choice` draws a `usize`, and so differs with the width of a pointer.
fn pick<'a, T>(random: &mut Rng, choices: &'a [T]) -> &'a T {
    &choices[random.u64(..choices.len() as u64) as usize]
}

fn part(index: usize, random: &mut Rng) -> String {
    let mut size = |most: f64| (4.0 + random.f64() * most).round();
    let (a, b, c) = (size(30.0), size(30.0), size(30.0));
    let shapes = [
        format!("box: [{a}, {b}, {c}], round: 1.5, chamfer: 0.5"),
        format!("cylinder: {{ d: {a}, h: {b}, bore: {} }}", a / 2.0),
        format!("cone: {{ d: {a}, d2: {b}, h: {c} }}, hollow: 1"),
        format!("sphere: {{ d: {a} }}"),
        format!("torus: {{ d: {}, thickness: 3 }}, arc: [0, {}]", a + 4.0, b * 10.0),
        format!("gear: {{ teeth: {}, module: 1 }}", a + 6.0),
        format!("box: [{a}, {b}, {c}], cut: {{ hole: {{ cylinder: {{ d: 3, h: through }}, in: front }} }}"),
        format!("extrude: {{ outline: [{{ circle: {a} }}, {{ rect: [{b}, 3] }}], h: {c} }}, fillet: 1"),
        "dial: { d: 30, value: x }".into(),
    ];
    let extras = [
        "",
        "",
        ", material: glass",
        ", section: quarter",
        ", rotate: [0, 0, 33]",
        ", turn: { axis: z, by: t * 70 }",
        ", slide: { axis: y, by: 9 * x }",
        ", show: x < 0.6",
    ];
    let (shape, extra) = (pick(random, &shapes), pick(random, &extras));
    format!("  p{index}: {{ {shape}, on: base.top, at: [{}, {}]{extra} }}\n", index % 3 * 55, index / 3 * 55)
        .replace("at: [", "at: [-55 + ")
}

#[test]
fn random_files_never_fail_the_painters_checks() {
    let mut passed = 0;
    for seed in 0..24 {
        let mut random = Rng::with_seed(seed);
        let source = figure(&format!(
            "{}inputs: {{ x: {{ slider: [0, 1] }} }}",
            String::from_iter((0..6).map(|index| part(index, &mut random)))
        ));
        let (status, report) = run("audit", &source, &[]);
        assert!(
            report["findings"]
                .as_array()
                .unwrap()
                .iter()
                .all(|finding| finding["check"] != "order" && finding["check"] != "line"),
            "{source}\n{report}"
        );
        passed += usize::from(status == 0);
    }
    assert!(passed >= 12, "{passed}");
}

#[test]
fn absurd_values_in_any_field_get_an_answer() {
    let source = std::fs::read_to_string(repository("src/starter.yaml")).unwrap()
        + "effects: { burn: { fire: { d: 9, h: 20 }, on: server.top, level: 1 } }\n";
    let starts: Vec<usize> = (1..source.len())
        .filter(|at| source.as_bytes()[*at].is_ascii_digit() && b" [-".contains(&source.as_bytes()[at - 1]))
        .collect();
    let mut random = Rng::with_seed(9);
    for start in starts {
        let end = start + source[start..].find(|next: char| !next.is_ascii_digit() && next != '.').unwrap();
        let absurd = *pick(&mut random, &["1e308", "-1e9", "1e-300", "0", ".inf", "9999", "[]", "''", "~", "0/0"]);
        // A panic would write to standard error, which `run` refuses.
        let (status, report) = run("inspect", [&source[..start], absurd, &source[end..]].concat(), &[]);
        assert!(
            status == 0 || !report["findings"][0]["message"].as_str().unwrap().is_empty(),
            "{absurd} at {start}: {report}"
        );
    }
}
