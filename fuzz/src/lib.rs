use cutaway_model::{Evaluator, Machine};
use cutaway_scenes::Scene;

/// Reads a small figure that has `text` in the place of the `@` in `more`, and runs it for a few steps.
pub fn run(more: &str, text: &str) {
    let more = more.replace('@', &serde_json::Value::from(text).to_string());
    let source = format!(
        "title: T\nparts: {{ p: {{ box: [9, 9, 9] }} }}\nsizes: {{ k: [1, 2] }}\n\
         inputs: {{ x: {{ slider: [0, 9] }} }}\nstate: {{ a: 1, b: [1, 2, 3], s: \"'s'\" }}\neased: {{ e: {{ to: a }} }}\n{more}"
    );
    let Ok(scene) = Scene::read(&source, &[]) else { return };
    let Ok(mut machine) = Machine::start(&scene.figure.program, &[]) else { return };
    for _ in 0..3 {
        let mut reading = Evaluator::new(&scene.figure.program, &machine.state);
        scene.figure.readouts.iter().for_each(|readout| drop(readout.words.say(&mut reading)));
        if machine.step(&[]).is_err() {
            return;
        }
    }
}
