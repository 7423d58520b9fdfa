//! Figures with as many labels and items as the limits allow.

use crate::support::*;
use serde_json::Value;

fn labelled(count: usize, more: &str) -> String {
    let labels = (0..count).map(|index| format!("  - {{ part: \"stud[{index}]\", text: Stud {index}{more} }}\n"));
    figure(&format!(
        "  stud: {{ box: [5, 5, 3], on: base.top, repeat: [15, 14], step: [13, 13] }}\nlabels:\n{}",
        String::from_iter(labels)
    ))
}

#[test]
fn a_crowd_of_labels_finds_room() {
    // They cannot all have the side that they ask for.
    for (count, more) in [(13, ""), (40, ", note: With a note"), (60, ", side: left"), (200, "")] {
        let found = findings(&labelled(count, more));
        assert!(found.iter().all(|finding| finding["severity"] == "warning"), "{count}: {found:?}");
        let crosses = |finding: &&Value| finding["message"].as_str().unwrap().ends_with("cross");
        assert!(found.iter().filter(crosses).count() <= count / 10, "{count}: {found:?}");
    }
}

#[test]
fn hundreds_of_items_queue_nose_to_tail_round_corners() {
    let corners = [[-90, -90], [90, -90], [90, 0], [-90, 0], [-90, 90]]
        .map(|[x, y]| format!("{{ on: base.top, at: [{x}, {y}] }}"));
    let source = figure(&format!(
        "streams:\n  queue:\n    item: {{ box: [2, 2, 2] }}\n    entered: min(300, floor(t * 30))\n    speed: 300\n    \
         path: [{}, {{ on: base.top, at: [90, 90], until: false }}]",
        corners.join(", ")
    ));
    let scene = cutaway_scenes::Scene::read(&source, &[]).unwrap();
    let mut machine = cutaway_model::Machine::start(&scene.figure.program, &[]).unwrap();
    let gap = |a: &cutaway_model::Item, b: &cutaway_model::Item| (a.at - b.at).abs().max_element() - 2.0;
    for step in 0..900 {
        machine.step(&[]).unwrap();
        let between = machine.between(0.5, &[]);
        for items in
            [&machine.state, &between].map(|state| &state.flows[0].items).into_iter().filter(|_| step % 10 == 0)
        {
            assert!(
                items.iter().enumerate().all(|(index, own)| items[..index].iter().all(|other| gap(own, other) > -0.01))
            );
        }
    }
    let items = &machine.state.flows[0].items;
    assert!(items.len() == 300 && items.windows(2).filter(|pair| gap(&pair[0], &pair[1]) > 0.01).count() < 12);
}
