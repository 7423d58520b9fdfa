//! The output forms of `build`.

use crate::arguments::{Build, Effects, Look};
use crate::build::Moment;
use crate::command::{Context, lacking, wrong_call};
use crate::terminal::verdict_line;
use cutaway_audit::{Finding, Report};
use cutaway_print::{Job, Paper, Sheet};
use cutaway_render::card::{Card, Still};
use cutaway_render::marks::Mark;
use cutaway_render::{Adapter, GifOptions, PageOptions, Raster, SvgOptions};
use cutaway_scenes::Scene;
use std::path::{Path, PathBuf};

const GIF_WIDTH: u32 = 800;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Svg,
    Png,
    Html,
    Tsx,
    Jsx,
    Pdf,
    Gif,
}

impl Form {
    pub fn of(path: &Path) -> Result<Self, Report> {
        let forms = [
            ("svg", Self::Svg),
            ("png", Self::Png),
            ("html", Self::Html),
            ("htm", Self::Html),
            ("tsx", Self::Tsx),
            ("jsx", Self::Jsx),
            ("pdf", Self::Pdf),
            ("gif", Self::Gif),
        ];
        let found = forms
            .into_iter()
            .find(|(extension, _)| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)));
        let unknown = || {
            wrong_call(
                format!("the extension of {} names no output form", path.display()),
                "end it in .svg, .png, .html, .tsx, .jsx, .pdf or .gif",
            )
        };
        found.map(|(_, form)| form).ok_or_else(unknown)
    }
}

/// What draws the shaded form of a scene's effects, unless they are to be flat.
pub fn adapter(scene: &Scene, look: &Look) -> Result<Option<&'static Adapter>, Report> {
    if look.effects == Some(Effects::Flat) || scene.figure.effects.is_empty() {
        return Ok(None);
    }
    let hint = "install a Vulkan driver (on Debian, mesa-vulkan-drivers works without a GPU), or pass --effects flat";
    match Adapter::find() {
        None if look.effects.is_some() => {
            Err(lacking("--effects gpu needs a graphics adapter, and none was found", hint))
        }
        found => Ok(found),
    }
}

pub fn png(card: &Card, still: &Still, options: &SvgOptions, adapter: Option<&Adapter>) -> Result<Vec<u8>, Report> {
    let zoom = options.width.map_or(1.0, |width| f64::from(width) / card.size.x);
    let pixmap = Raster::new(card, still, options, adapter).and_then(|raster| raster.draw(None, zoom));
    pixmap
        .and_then(|pixmap| pixmap.encode_png().map_err(|error| error.to_string()))
        .map_err(|reason| wrong_call(reason, "use a smaller --width"))
}

/// What one call is to write.
pub struct Outputs<'a> {
    request: &'a Build,
    forms: &'a [Form],
    context: &'a Context,
    adapter: Option<&'static Adapter>,
    /// A poster has a layout of its own, with larger labels.
    poster: Option<(Card<'a>, Still)>,
}

impl<'a> Outputs<'a> {
    /// Refuses what cannot be made, before the audit is paid for.
    pub fn plan(
        moment: &Moment<'a>,
        request: &'a Build,
        forms: &'a [Form],
        context: &'a Context,
    ) -> Result<Self, Report> {
        let (scene, state, has) =
            (moment.card.scene, &moment.still.state, |wanted: &[Form]| forms.iter().any(|form| wanted.contains(form)));
        if has(&[Form::Gif]) {
            cutaway_render::gif_timing(&scene.figure.program, request.fps)
                .map_err(|reason| wrong_call(reason, "use a lower --fps, or shorten the tour"))?;
        }
        if request.runtime.is_some() && !has(&[Form::Html, Form::Tsx, Form::Jsx]) {
            return Err(wrong_call(
                "--runtime goes with a live output",
                "add an .html, .tsx or .jsx output, or leave it out",
            ));
        }
        let poster = (has(&[Form::Pdf]) && matches!(request.sheet, crate::arguments::Sheet::Poster)).then(|| {
            let mut card = Card::with_type_scale(scene, moment.card.fonts, state, true, cutaway_print::TYPE_SCALE)?;
            card.still(state).map(|still| (card, still))
        });
        let poster = poster.transpose().map_err(|fault| Report::stopped(vec![fault.into()]))?;
        Ok(Self {
            request,
            forms,
            context,
            adapter: if has(&[Form::Png, Form::Gif]) { adapter(scene, &request.look)? } else { None },
            poster,
        })
    }

    /// What is wrong with the labels of a layout that the audit has not seen.
    pub fn findings(&self) -> Vec<Finding> {
        let findings = self.poster.iter().flat_map(|(card, still)| cutaway_audit::check_picture(card, still));
        findings.filter(|finding| finding.check == cutaway_audit::Check::Label).collect()
    }

    /// The form in which the still outputs have the scene's effects, if it has any.
    pub fn effects(&self, scene: &Scene) -> Option<&'static str> {
        (!scene.figure.effects.is_empty()).then_some(if self.adapter.is_some() { "gpu" } else { "flat" })
    }

    pub fn render(&mut self, moment: &mut Moment, report: &Report) -> Result<Vec<(PathBuf, Vec<u8>)>, Report> {
        let (request, options) =
            (self.request, SvgOptions { flags: moment.flags(report), ..self.request.look.svg_options() });
        let mut files = Vec::new();
        for (path, form) in request.outputs.iter().zip(self.forms) {
            let (card, still) = (&moment.card, &moment.still);
            let page = PageOptions {
                svg: &options,
                starts: &moment.script.starts,
                runtime: request.runtime.as_ref().map(|runtime| relative(runtime, path)),
            };
            let bytes = match form {
                Form::Svg => cutaway_render::svg(card, still, &options).into_bytes(),
                Form::Png => png(card, still, &options, self.adapter)?,
                Form::Html => cutaway_render::html(card, still, &page).into_bytes(),
                Form::Tsx | Form::Jsx => cutaway_render::component(card, still, &page, *form == Form::Tsx).into_bytes(),
                Form::Pdf => {
                    let (card, still) = self.poster.as_ref().map_or((card, still), |(card, still)| (card, still));
                    let faults = options.flags.as_ref().map(|flags| flags.iter().map(|flag| flag.at).collect());
                    let job = Job {
                        card,
                        still,
                        paper: [Paper::A4, Paper::Letter][request.paper as usize],
                        verdict: verdict_line(report),
                        faults,
                    };
                    let sheet = [Sheet::Poster, Sheet::Drawing, Sheet::Detail][request.sheet as usize];
                    cutaway_print::pdf(&job, sheet)
                        .map_err(|reason| wrong_call(reason, "shorten the text, or name a font that has all of it"))?
                }
                Form::Gif => self.gif(moment, &options)?,
            };
            files.push((path.clone(), bytes));
        }
        files.extend(request.runtime.clone().map(|path| (path, cutaway_render::runtime().into_bytes())));
        Ok(files)
    }

    fn gif(&self, moment: &mut Moment, svg: &SvgOptions) -> Result<Vec<u8>, Report> {
        let options = GifOptions {
            theme: svg.theme,
            width: svg.width.unwrap_or(GIF_WIDTH),
            fps: self.request.fps,
            adapter: self.adapter,
            overlay: svg.flags.iter().map(|_| Mark::text(&cutaway_render::draft_notice(&moment.card))).collect(),
            progress: &|done, frames| self.context.progress.reach("drawing the frames", done, frames),
        };
        cutaway_render::gif(&mut moment.card, &moment.script.starts, &options)
            .map_err(|reason| wrong_call(reason, "mend what the audit reports, or use a smaller --width"))
    }
}

/// The path of `target` from the folder of `from`, as a script or an import spells it.
fn relative(target: &Path, from: &Path) -> String {
    let [target, from] = [target, from].map(|path| crate::files::resolved(path).unwrap_or(path.into()));
    let shared = target.iter().zip(from.parent().unwrap_or(&from)).take_while(|(own, other)| own == other).count();
    let up = "../".repeat(from.iter().count().saturating_sub(shared + 1));
    let down = Vec::from_iter(target.iter().skip(shared).map(|part| part.to_string_lossy())).join("/");
    format!("{}{down}", if up.is_empty() { "./" } else { &up })
}
