//! Random models, used at random: each state that they show is in a region of every cover.

use super::super::{Reachable, Reading, StateRegion};
use super::*;
use cutaway_model::{Control, Evaluator, Event, Machine, Program, State};

const INPUTS: &str = "inputs:
  s: { slider: [-1, 2], start: 0 }
  n: { slider: [0, 0.5], step: 0.1 }
  on: { toggle: On }
  go: { button: Go }
  mode: { choice: [fifo, lifo] }
";
const CONSTANTS: [&str; 9] = ["0", "1", "1", "2", "3", "0.1", "0.3", "-1", "10"];

/// Writes formulas over some names.
struct Author<'r> {
    random: &'r mut Rng,
    names: Vec<&'static str>,
    /// Whether they may draw numbers and change the list.
    has_effects: bool,
}

impl Author<'_> {
    /// Fills each `#` of a pattern with a number, and each `@` with a condition.
    fn fill(&mut self, patterns: &[&str], depth: u8) -> String {
        let pattern = pick(self.random, patterns);
        let piece = |character: char| match character {
            '#' => self.number(depth),
            '@' => self.condition(depth),
            '$' => pick(self.random, &["x", "y", "c"]).into(),
            '~' => pick(self.random, &CONSTANTS).into(),
            plain => plain.into(),
        };
        pattern.chars().map(piece).collect()
    }

    fn number(&mut self, depth: u8) -> String {
        match self.random.u8(..12) {
            0..2 => pick(self.random, &CONSTANTS).into(),
            2 if self.has_effects => {
                self.fill(&["random()", "l.push(#)", "(len(l) ? l.pop() : 0)", "(len(l) ? l.shift() : 1)"], 0)
            }
            choice if depth == 0 || choice < 6 => pick(self.random, &self.names).into(),
            _ => {
                let patterns = [
                    "(# + #)",
                    "(# - #)",
                    "(# * #)",
                    "(# / 10)",
                    "(# % 3)",
                    "(# % 0.1)",
                    "(@ ? # : #)",
                    "min(#, #)",
                    "max(#, #)",
                    "clamp(#, 0, 3)",
                    "abs(#)",
                    "floor(#)",
                    "round(#)",
                    "sin(90 * #)",
                    "len(l)",
                    "sum(l)",
                    "max(p)",
                    "p[c % 2 < 1 ? 0 : 1]",
                    "count(l, v => v > #)",
                    "sum(map(p, v => v * #))",
                    "index_of(l, #)",
                    "interp(#, [0, 1, 3], [2, 0, 5])",
                    "(@)",
                ];
                self.fill(&patterns, depth - 1)
            }
        }
    }

    fn condition(&mut self, depth: u8) -> String {
        match depth > 0 && self.random.u8(..3) == 0 {
            true => {
                self.fill(&["(@ && @)", "(@ || @)", "!(@)", "some(l, v => v == #)", "every(p, v => v <= #)"], depth - 1)
            }
            false => self.fill(
                &["# < ~", "# <= ~", "# == ~", "# != #", "# >= #", "$ / 10 <= 0.3", "on", "mode == 'fifo'", "#"],
                depth.saturating_sub(1),
            ),
        }
    }

    fn statements(&mut self, depth: u8) -> String {
        let plain = [
            "$ = #",
            "$ = ~",
            "$ += 1",
            "$ -= 1",
            "$ += #",
            "c = (c + 1) % 4",
            "p[@ ? 0 : 1] = #",
            "p[1] += #",
            "if (len(l) < 3) { l.push(#) }",
            "l = filter(l, v => v > #)",
            "if (len(l)) { l.remove(0) }",
        ];
        let mut statements = Vec::new();
        for _ in 0..self.random.usize(1..3) {
            statements.push(match self.random.u8(..8) {
                0 if depth > 0 => format!(
                    "if ({}) {{ {} }} else {{ {} }}",
                    self.condition(1),
                    self.statements(depth - 1),
                    self.statements(depth - 1)
                ),
                1 if depth > 0 => {
                    format!("for (w of {}) {{ y = w; {} }}", pick(self.random, &["l", "p"]), self.statements(0))
                }
                _ => self.fill(&plain, 1),
            });
        }
        statements.join("; ")
    }
}

fn random_model(random: &mut Rng) -> String {
    let mut author = Author { random, names: vec!["x", "y", "c", "x", "y", "c", "n"], has_effects: false };
    author.names.extend(pick(author.random, &[&[][..], &[], &["s"], &["s", "t"], &["go"]]));
    let mut text =
        format!("{INPUTS}state: {{ x: 0, y: {}, c: 0, l: [1], p: [0, 2] }}\n", pick(author.random, &["1", "n", "0"]));
    let pace = pick(author.random, &["time: 0.1", "speed: 8", "time: 0.01", "time: \"on ? 0.05 : 0.3\""]);
    text += &format!(
        "eased:\n  e: {{ to: \"{}\", {pace} }}\n  f: {{ to: p, time: 0.05, stagger: 0.03 }}\n",
        author.fill(&["#", "@ ? ~ : ~"], 1)
    );
    author.names.extend(pick(author.random, &[&[][..], &["e"], &["e", "settled(e)"], &["f[1]"]]));
    text += &format!("let: {{ d: \"{}\", gap: x - c }}\n", author.number(2));
    author.names.extend(["d", "gap"]);
    text += &format!(
        "always: [\"{}\"]\nrules:\n",
        author.fill(&["true", "true", "$ < 5", "gap <= 3", "@ || @ || @", "e == 0 || $ == 0"], 1)
    );

    author.has_effects = author.random.u8(..3) == 0;
    for _ in 0..author.random.usize(1..4) {
        let trigger = author
            .fill(&["on: go", "on: go", "on: n", "every: 0.05", "every: dt", "when: \"$ > ~\"", "when: \"e == ~\""], 1);
        text += &format!(
            "  - {{ {trigger}, if: \"{}\", do: \"{}\" }}\n",
            author.fill(&["true", "@", "$ < 3"], 2),
            author.statements(1)
        );
    }
    if author.random.u8(..5) == 0 {
        let [arrive, leave] = [0; 2].map(|_| author.statements(0));
        author.has_effects = false;
        let stop = format!(
            "{{ on: a.top, at: [9, 0], arrive: \"own += 1; {arrive}\", until: \"{}\", leave: \"y = own; {leave}\" }}",
            author.condition(1)
        );
        text += &format!(
            "streams:\n  q: {{ item: {{ box: [1, 1, 1] }}, entered: 1 + go, speed: 300, fields: {{ own: k % 2 }}, path: [a.top, {stop}] }}\n"
        );
    }
    text
}

fn random_event(program: &Program, random: &mut Rng) -> Event {
    let input = random.u32(..program.inputs.len() as u32);
    let own = &program.inputs[input as usize];
    let value = match &own.control {
        Control::Slider { low, high, .. } => (low + (high - low) * (random.f64() * 1.6 - 0.3).clamp(0.0, 1.0)).into(),
        Control::Choice(options) => random.choice(options).unwrap().clone(),
        Control::Toggle => Value::Bool(random.bool()),
        _ => return Event::Press { input, index: 0 },
    };
    Event::Set { input, value: own.accept(&value).unwrap() }
}

/// The states of some runs, at steps and between them, up to any fault.
fn random_states(program: &Program, random: &mut Rng) -> Vec<State> {
    let mut states = Vec::new();
    for _ in 0..4 {
        let starts = Vec::from_iter(
            (0..3).map(|_| random_event(program, random)).filter(|event| matches!(event, Event::Set { .. })),
        );
        let Ok(mut machine) = Machine::start(program, &starts) else { continue };
        states.push(machine.state.clone());
        let haste = pick(random, &[0.1, 0.5, 1.0]);
        for _ in 0..60 {
            let events = Vec::from_iter(
                (0..if random.f64() < haste { random.usize(1..4) } else { 0 }).map(|_| random_event(program, random)),
            );
            states.push(machine.between(random.f64(), &events));
            if machine.step(&events).is_err() {
                break;
            }
            states.push(machine.state.clone());
        }
    }
    states.dedup_by(|next, kept| next.variables == kept.variables);
    states
}

#[test]
fn every_value_of_a_random_program_stays_in_its_computed_range() {
    let (mut written, mut read, mut bounded) = (0, 0, 0);
    for (seed, mut random) in seeds(60) {
        let text = random_model(&mut random);
        written += 1;
        let Some(scene) = scene_of(&text) else { continue };
        let program = &scene.figure.program;
        let is_asked = |name: &str| {
            ["x", "c", "d", "e", "gap"].contains(&name) || seed % 2 == 0 && ["y", "l", "f"].contains(&name)
        };
        let asked = Vec::from_iter(program.named.iter().filter(|(name, _)| is_asked(name)).map(|(_, formula)| formula));
        let reachable = Reachable::new(program, asked.clone());
        let states = random_states(program, &mut random);

        for (level, cover) in reachable.covers(&Default::default()).enumerate() {
            let sets = |region: &StateRegion| {
                let mut reading = Reading::new(&reachable.model, region);
                Vec::from_iter(asked.iter().map(|formula| reading.of(&formula.expr)))
            };
            let regions = Vec::from_iter(cover.iter().map(sets));
            bounded += usize::from(level == 0 && regions[0].iter().all(|set| set.all_numbers().spans.is_bounded()));
            for state in &states {
                let values =
                    Vec::from_iter(asked.iter().map(|formula| Evaluator::new(program, state).value(formula).ok()));
                let holds_all = |sets: &Vec<Possible>| {
                    sets.iter().zip(&values).all(|(set, value)| value.iter().all(|value| holds(set, value)))
                };
                assert!(
                    regions.iter().any(holds_all),
                    "seed {seed}, cover {level}: {values:?} at {} is not in {:?}\n{text}",
                    state.time(),
                    &regions[..regions.len().min(3)]
                );
            }
        }
        read += 1;
    }
    assert!(read * 10 > written * 8 && bounded * 5 > read, "{read} of {written} were read, and {bounded} bounded");
}
