//! The library, in a world that is all in memory.

use crate::support::*;
use cutaway::{CompileOptions, EffectsForm, Error, ExportOptions, Exported, Look, OutputForm, Source, World};
use cutaway_audit::{Check, Progress, Verdict};
use std::io::ErrorKind;
use std::path::Path;

#[derive(Default)]
struct MemoryWorld {
    files: Vec<(&'static str, Vec<u8>)>,
    progress: Progress,
}

impl World for MemoryWorld {
    fn read(&self, path: &Path, _: u64) -> std::io::Result<Vec<u8>> {
        let file = self.files.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, bytes)| bytes.clone()).ok_or(ErrorKind::NotFound.into())
    }

    fn progress(&self) -> &Progress {
        &self.progress
    }
}

impl MemoryWorld {
    fn holding(source: &str) -> Self {
        Self { files: vec![("figures/a.yaml", source.into())], ..Self::default() }
    }

    fn export(&self, form: OutputForm, options: &ExportOptions) -> Result<Exported, Error> {
        let source = Source::read(self, Path::new("figures/a.yaml"));
        let compiled = cutaway::compile(self, &source, &CompileOptions::default())?;
        cutaway::export(self, &compiled, &[form.into()], options)
    }
}

#[test]
fn the_library_gives_the_bytes_that_the_command_writes() {
    let source = figure("  a: { box: [30, 30, 30], on: base.top }");
    let exported = MemoryWorld::holding(&source).export(OutputForm::Svg, &ExportOptions::default()).unwrap();
    assert!(exported.outputs == [build(&source, "svg", &[])]);
}

#[test]
fn the_library_has_no_font_but_those_of_its_world() {
    let title = example("circuit-breaker").lines().find(|line| line.starts_with("title:")).unwrap().to_owned();
    let source = format!("{title}\nparts: {{ a: {{ box: [30, 30, 30] }} }}\n");
    let svg = |world: &MemoryWorld| world.export(OutputForm::Svg, &ExportOptions::default());

    // This machine has a Korean font installed, which the command finds.
    assert_sound(&source);
    let Err(Error::Unsound(report)) = svg(&MemoryWorld::holding(&source)) else { panic!("it found a font") };
    assert_eq!(report.findings[0].check, Check::Label);

    let mut world = MemoryWorld::holding(&format!("{source}fonts: [korean.ttf]\n"));
    assert!(matches!(svg(&world), Err(Error::Input(_))));
    let font = std::fs::read(repository("examples/fonts/NotoSansKR-Subset.ttf")).unwrap();
    world.files.push(("figures/korean.ttf", font));
    assert_eq!(svg(&world).unwrap().report.verdict, Verdict::Pass);
}

#[test]
fn the_library_exports_an_unsound_figure_only_as_a_draft() {
    let world = MemoryWorld::holding(&figure("  a: { box: [30, 30, 30], on: base.top, at: [0, 0, 9] }"));
    assert!(matches!(world.export(OutputForm::Svg, &ExportOptions::default()), Err(Error::Unsound(_))));
    let draft = world.export(OutputForm::Svg, &ExportOptions { draft: true, ..ExportOptions::default() }).unwrap();
    assert!(draft.report.verdict == Verdict::Fail && String::from_utf8_lossy(&draft.outputs[0]).contains("DRAFT"));
}

#[test]
fn the_library_has_no_adapter_but_that_of_its_world() {
    let world = MemoryWorld::holding(&figure("effects: { burn: { fire: { d: 30 }, on: base.top } }"));
    let png = |effects: Option<EffectsForm>| {
        let look = Look { width: Some(200), effects, ..Look::default() };
        world.export(OutputForm::Png, &ExportOptions { look, ..ExportOptions::default() })
    };
    assert!(png(None).unwrap().effects == Some(EffectsForm::Flat));
    assert!(matches!(png(Some(EffectsForm::Gpu)), Err(Error::Lacking(_))));
}
