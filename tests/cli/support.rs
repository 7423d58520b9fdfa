use cutaway_render::card::{Card, Still};
use serde_json::Value;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cutaway"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn feed(command: &mut Command, input: &[u8]) -> Output {
    let mut child = command.spawn().unwrap();
    // The command may refuse its input before it has read it all.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

/// The exit status and the JSON of a command that is given `source` as its file.
pub fn run(verb: &str, source: impl AsRef<[u8]>, flags: &[&str]) -> (i32, Value) {
    let output = feed(command(&[verb, "-", "--json"]).args(flags), source.as_ref());
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap())
}

/// A file with these parts on a base whose top is at z = 4, and whatever follows them.
pub fn figure(parts: &str) -> String {
    format!("title: Test\nparts:\n  base: {{ box: [200, 200, 4] }}\n{parts}\n")
}

pub fn findings(source: &str) -> Vec<Value> {
    run("audit", source, &[]).1["findings"].as_array().unwrap().clone()
}

#[track_caller]
pub fn assert_sound(source: &str) {
    assert_eq!(findings(source), Vec::<Value>::new(), "{source}");
}

/// The report on a figure that passes, with this coverage of `clash` and, if it is given, of `mount`.
#[track_caller]
pub fn assert_covered<'a>(source: &str, clash: &str, mount: impl Into<Option<&'a str>>) -> Value {
    let (status, report) = run("audit", source, &[]);
    let is_covered = |check: usize, coverage: &str| report["checks"][check]["coverage"] == coverage;
    assert!(
        status == 0 && is_covered(0, clash) && mount.into().is_none_or(|mount| is_covered(1, mount)),
        "{report}\n{source}"
    );
    report
}

/// The first finding of a check, which there must be.
#[track_caller]
pub fn finding(source: &str, check: &str) -> Value {
    let all = findings(source);
    all.iter()
        .find(|finding| finding["check"] == check)
        .unwrap_or_else(|| panic!("no {check} in {all:?}\n{source}"))
        .clone()
}

#[track_caller]
pub fn inspect(source: &str, flags: &[&str]) -> Value {
    let (status, json) = run("inspect", source, flags);
    assert_eq!(status, 0, "{json}");
    json
}

#[track_caller]
pub fn part<'a>(inspection: &'a Value, id: &str) -> &'a Value {
    inspection["parts"]
        .as_array()
        .unwrap()
        .iter()
        .find(|part| part["id"] == id)
        .unwrap_or_else(|| panic!("no part {id}"))
}

/// Whether some part is moved or stopped by another, through a contact or a join.
pub fn has_caused_motion(inspection: &Value) -> bool {
    let is_caused = |part: &Value| {
        (part["drive"] == "against" || part["drive"] == "join") && part["driven_by"] != serde_json::json!([])
    };
    inspection["parts"].as_array().unwrap().iter().any(is_caused)
}

#[track_caller]
pub fn assert_near(found: &Value, expected: &[f64]) {
    let numbers: Vec<f64> = found
        .as_array()
        .map_or(vec![found.clone()], Vec::clone)
        .iter()
        .map(|number| number.as_f64().unwrap())
        .collect();
    let is_near = |(a, b): (&f64, &f64)| (a - b).abs() < 0.02 + b.abs() * 0.002;
    assert!(
        numbers.len() == expected.len() && numbers.iter().zip(expected).all(is_near),
        "{numbers:?} is not {expected:?}"
    );
}

/// What `build` writes for an output with this extension.
#[track_caller]
pub fn build(source: &str, extension: &str, flags: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("out.{extension}"));
    let (_, report) = run("build", source, &[&["-o", path.to_str().unwrap()], flags].concat());
    std::fs::read(path).unwrap_or_else(|_| panic!("{report}\n{source}"))
}

pub fn svg(source: &str, flags: &[&str]) -> String {
    String::from_utf8(build(source, "svg", flags)).unwrap()
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn example(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("examples/{name}.yaml"))).unwrap()
}

/// The names of all the examples.
pub fn examples() -> Vec<String> {
    let files = std::fs::read_dir(repository("examples"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = files.filter_map(|name| Some(name.strip_suffix(".yaml")?.into())).collect();
    names.sort();
    names
}

pub fn run_file(verb: &str, path: &Path, flags: &[&str]) -> Value {
    serde_json::from_slice(&feed(command(&[verb, path.to_str().unwrap(), "--json"]).args(flags), b"").stdout).unwrap()
}

/// Lays an example out within the test, which spares an audit for each output.
pub fn with_card(name: &str, work: impl FnOnce(&Card, &Still)) {
    let reader = |path: &Path, _| std::fs::read(repository("examples").join(path));
    let reading = cutaway_scenes::Reading { reader: Some(&reader), ..Default::default() };
    let scene = cutaway_scenes::Scene::read_with(&example(name), &reading).unwrap();
    let mut fonts = cutaway_render::text::Fonts::new(&scene.lang);
    assert!(scene.fonts.iter().all(|(path, _)| fonts.add(std::fs::read(repository("examples").join(path)).unwrap())));
    let state = cutaway_model::Machine::start(&scene.figure.program, &[]).unwrap().state;
    let mut card = Card::new(&scene, &fonts, &state, false).unwrap();
    let still = card.still(&state).unwrap();
    work(&card, &still);
}

/// Checks a generated file, or with `CUTAWAY_UPDATE` writes it.
#[track_caller]
pub fn assert_current(path: &str, bytes: &[u8]) {
    if std::env::var_os("CUTAWAY_UPDATE").is_some() && std::fs::read(repository(path)).ok().as_deref() != Some(bytes) {
        std::fs::write(repository(path), bytes).unwrap();
    }
    assert!(std::fs::read(repository(path)).unwrap() == bytes, "{path} is stale: run the tests with CUTAWAY_UPDATE=1");
}

/// A figure's model, run within the test.
pub struct Trial(cutaway_model::Machine<'static>);

impl Trial {
    #[track_caller]
    pub fn of(source: &str) -> Self {
        let scene =
            cutaway_scenes::Scene::read(source, &[]).unwrap_or_else(|mistakes| panic!("{mistakes:?}\n{source}"));
        let program = &Box::leak(Box::new(scene)).figure.program;
        Self(cutaway_model::Machine::start(program, &[]).unwrap())
    }

    /// Takes one step, in which an input gets this value.
    #[track_caller]
    pub fn set(&mut self, name: &str, value: f64) -> &mut Self {
        let input = self.0.program.inputs.iter().position(|input| input.name == name).unwrap();
        let value = self.0.program.inputs[input].accept(&value.into()).unwrap();
        self.0.step(&[cutaway_model::Event::Set { input: input as u32, value }]).unwrap();
        self
    }

    #[track_caller]
    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds * 60.0).round() as u32 {
            self.0.step(&[]).unwrap();
        }
        self
    }

    #[track_caller]
    pub fn value(&self, name: &str) -> f64 {
        let named = self.0.program.named.iter().find(|(own, _)| own == name).unwrap_or_else(|| panic!("no `{name}`"));
        cutaway_model::Evaluator::new(self.0.program, &self.0.state).number(&named.1).unwrap()
    }

    #[track_caller]
    pub fn assert(&mut self, name: &str, expected: f64, within: f64) -> &mut Self {
        let (found, time) = (self.value(name), self.0.state.time());
        assert!((found - expected).abs() <= within, "`{name}` is {found} and not {expected}, at {time} s");
        self
    }
}

/// The first finding of a check, which must say this and have a line and a hint.
#[track_caller]
pub fn complaint(source: &str, check: &str, words: &str) -> Value {
    let found = finding(source, check);
    assert!(found["message"].as_str().unwrap().contains(words), "{found}");
    assert!(found["line"].as_u64() > Some(0) && found["hint"] != "", "{found}");
    found
}
