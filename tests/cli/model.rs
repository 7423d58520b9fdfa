//! The model, run from the command line.

use crate::support::*;
use serde_json::{Value, json};

fn values(model: &str, flags: &str) -> Value {
    inspect(&figure(model), &Vec::from_iter(flags.split_whitespace()))["values"].clone()
}

#[test]
fn rules_fire_on_inputs_on_time_and_on_edges() {
    let model = "inputs: { go: { button: Go }, level: { slider: [0, 9] } }
state: { presses: 0, ticks: 0, edges: 0, log: [] }
rules:
  - { on: go, do: \"presses += 1; for (n of range(2)) { log.push(n) } log.shift()\" }
  - { every: 0.5, do: ticks += 1 }
  - { when: level > 5, do: edges += 1 }";
    let found = values(
        model,
        "--press go@0.1 --press go@0.1 --set level=7@0.2 --set level=8@0.3 --set level=1@0.4 --set level=6@0.5 --time 1.49",
    );
    assert_eq!(
        [&found["presses"], &found["ticks"], &found["edges"], &found["log"]],
        [&json!(2), &json!(2), &json!(2), &json!([0, 1])]
    );
}

#[test]
fn eased_values_glide_and_arrive_exactly() {
    let model = "inputs: { aim: { slider: [0, 10], start: 2 } }\neased: { a: { to: aim, time: 1 }, b: { to: aim, speed: 4 } }\nlet: { done: settled(a) }";
    assert_eq!(values(model, "--set aim=5")["a"], 5);
    let midway = values(model, "--set aim=10@0 --time 0.5125");
    assert_near(&midway["b"], &[4.05]);
    assert!(midway["a"].as_f64().is_some_and(|a| a > 6.0 && a < 10.0) && midway["done"] == false);
    let end = values(model, "--set aim=10@0 --time 1");
    assert_eq!((&end["a"], &end["done"]), (&json!(10), &json!(true)));
}

#[test]
fn items_queue_behind_each_other_and_leave_in_order() {
    let model = "inputs: { open: { toggle: Open } }\nstate: { left: [] }
streams:
  balls: { item: { sphere: { d: 8 } }, entered: 3, path: [{ on: base.top, at: [-50, 0] }, { on: base.top, until: open, leave: left.push(k) }, { on: base.top, at: [50, 0] }] }";
    let waiting = inspect(&figure(model), &[]);
    (0..3).for_each(|k| {
        assert_near(&part(&waiting, &format!("balls[{k}]"))["anchors"]["center"], &[-8.0 * f64::from(k), 0.0, 8.0])
    });
    assert_eq!(values(model, "--set open=true@0.1 --time 2")["left"], json!([0, 1, 2]));
}

#[test]
fn the_tour_and_facts_can_be_driven_from_outside() {
    let model = "facts: { step: { value: 2, source: a test } }\ninputs: { go: { button: Go } }\nstate: { n: 0 }\nrules: [{ on: go, do: n += step }]\ntour: [{ press: [go, go], wait: 1 }]";
    assert_eq!(
        [values(model, "--tour --time 0.1")["n"].clone(), values(model, "--tour --set step=5")["n"].clone()],
        [json!(2), json!(10)]
    );
}

#[test]
fn a_model_that_goes_wrong_says_so() {
    for (model, words) in [
        ("state: { n: 0 }\nrules: [{ every: 0.1, do: n += 1 }]\nalways: [n < 3]", "must always hold"),
        ("state: { n: 1 }\nrules: [{ every: 0.1, do: n = n / (n - 1) }]", "not a finite number"),
        (
            "state: { n: 0 }\nrules: [{ every: dt, do: \"for (a of range(999)) for (b of range(999)) n = b\" }]",
            "100,000 operations",
        ),
        ("  a: { box: [9, 9, 9], on: base.top, slide: { axis: x, by: t * 9, range: [0, 5] } }", "outside its range"),
    ] {
        let (status, report) = run("inspect", figure(model), &["--time", "1"]);
        assert!(status == 1 && report["findings"][0]["message"].as_str().unwrap().contains(words), "{report}");
    }
}

#[test]
fn the_token_bucket_counts_as_the_textbook_does() {
    let (source, mut random) = (example("token-bucket"), fastrand::Rng::with_seed(3));
    let start = inspect(&source, &[])["values"].clone();
    let number = |name: &str| start[name].as_u64().unwrap();
    for _ in 0..4 {
        // In sixtieths of a second, and of a token.
        let (rate, mut credit, mut flags) = (random.u64(1..=10), 0, Vec::new());
        let (mut tokens, mut served, mut refused) = (number("tokens"), 0, 0);
        for tick in 1..=1200 {
            credit += rate;
            (tokens, credit) = ((tokens + credit / 60).min(number("capacity")), credit % 60);
            let Some((button, requests)) = [("send", 1), ("send", 1), ("send", 1), ("burst", number("burst_size"))]
                .get(random.usize(..120))
                .copied()
            else {
                continue;
            };
            let granted = requests.min(tokens);
            (tokens, served, refused) = (tokens - granted, served + granted, refused + requests - granted);
            flags.push(format!("--press={button}@{}", (f64::from(tick) - 0.5) / 60.0));
        }
        flags.extend([format!("--set=rate={rate}"), "--time=20".into()]);
        let found = &inspect(&source, &Vec::from_iter(flags.iter().map(String::as_str)))["values"];
        assert_eq!(
            [&found["tokens"], &found["served"], &found["refused"]],
            [&json!(tokens), &json!(served), &json!(refused)],
            "{flags:?}"
        );
    }
}
