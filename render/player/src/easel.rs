//! Paints states, exactly or as sketches, and writes what the page must change to show each.

use crate::Bundle;
use crate::json::Reply;
use crate::leaders::{Leaders, Sighted};
use crate::screen::Screen;
use crate::sheet::Sheet;
use crate::viewer::Outlook;
use cutaway_model::{Evaluator, Fault, Pose, State};
use cutaway_paint::{Lens, Painter, Path, Picture, Shading, Sketcher, Strokes, Surface};
use glam::{DMat2, DVec2};
use serde::{Deserialize, Serialize};

/// A sketch gives way to the exact picture once nothing has moved for this many frames.
const PATIENCE: u32 = 24;

/// All that a painting depends on besides the state.
#[derive(Clone, Serialize, Deserialize)]
pub struct Brief {
    pub outlook: Outlook,
    /// The parts that are highlighted.
    pub hot: Vec<u32>,
    pub surface: Surface,
    /// Exact pictures cannot keep up with this figure's motion.
    pub is_dear: bool,
    /// The page can shade effects.
    pub wants_shadings: bool,
}

pub struct Easel<'a> {
    bundle: &'a Bundle,
    pub painter: Painter<'a>,
    sketcher: Sketcher<'a>,
    screen: Screen,
    sheet: Sheet,
    leaders: Leaders<'a>,
    /// What is on show, and for how many frames it has been.
    shown: Option<(Pose, Lens)>,
    still_frames: u32,
    is_sketched: bool,
    strokes: Option<Strokes>,
    /// The last exact picture, and what it is of.
    painted: Option<(Pose, Lens, Picture)>,
}

impl<'a> Easel<'a> {
    /// `None` if a mesh is spoilt.
    pub fn new(bundle: &'a Bundle) -> Option<Self> {
        let meshes = bundle.meshes.unpacked()?;
        let (_, home) = bundle.views.named.first()?;
        let painter = Painter::new(&bundle.figure, &meshes, home.camera(), home.scale);
        let (sketcher, leaders) = (Sketcher::new(&bundle.figure, bundle.plate), Leaders::new(bundle));
        let (screen, sheet, shown, still_frames, is_sketched, strokes, painted) = Default::default();
        Some(Self {
            bundle,
            painter,
            sketcher,
            screen,
            sheet,
            leaders,
            shown,
            still_frames,
            is_sketched,
            strokes,
            painted,
        })
    }

    /// Another player has drawn on the page, so the next frame must say all.
    pub fn forget(&mut self) {
        (self.screen, self.sheet, self.strokes) = Default::default();
        (self.shown, self.is_sketched) = (None, false);
    }

    /// The pose of `state` as `lens` shows it, with the painter looking through that.
    pub fn staged(&mut self, state: &State, lens: &Lens) -> Result<Pose, Fault> {
        let (Bundle { figure, views, .. }, mut pose) = (self.bundle, self.bundle.figure.pose(state)?);
        views.stage(figure, lens, &mut pose);
        self.painter.look(lens.camera(), lens.scale);
        self.painter.window = lens.window(views.room);
        Ok(pose)
    }

    /// `moving` says that another state will follow at once.
    pub fn draw(&mut self, state: &State, brief: &Brief, moving: bool, reply: &mut Reply) -> Result<(), Fault> {
        let (outlook, mut run) = (&brief.outlook, Evaluator::new(&self.bundle.figure.program, state));
        let now = (self.staged(state, &outlook.lens)?, outlook.lens.clone());
        let has_moved = self.shown.as_ref() != Some(&now);
        self.still_frames = if has_moved { 0 } else { self.still_frames.saturating_add(1) };
        let goes_on = self.is_sketched && self.still_frames < PATIENCE;
        self.is_sketched = brief.surface.pixels.min_element() >= 1.0
            && (!outlook.is_settled || moving && brief.is_dear && (has_moved || goes_on));

        self.leaders.follow(outlook, &now.0, &mut self.painter);
        let (changed, strokes, shadings) = match self.is_sketched {
            true => self.sketch(&now.0, brief, &mut run, reply)?,
            false => self.paint(&now, brief, &mut run, moving, reply)?,
        };
        let restroked = self.strokes.as_ref() != Some(&strokes);
        if restroked {
            write_strokes(&strokes, reply);
            self.strokes = Some(strokes);
        }
        write_shadings(&shadings, reply);
        self.write_outlook(outlook, reply);
        reply.key("changed").flag(changed || restroked && self.shown.is_some());
        reply.key("rough").flag(self.is_sketched || self.screen.is_rough());
        reply.key("flows").flag(state.is_tracing() || self.bundle.figure.pours(&now.0).next().is_some());
        self.shown = Some(now);
        Ok(())
    }

    fn sketch(
        &mut self,
        pose: &Pose,
        brief: &Brief,
        run: &mut Evaluator,
        reply: &mut Reply,
    ) -> Result<(bool, Strokes, Vec<Shading>), Fault> {
        let changed = self.sketcher.draw(&mut self.painter, pose, &brief.hot, &brief.surface);
        let strokes = self.sketcher.strokes(&self.painter, run, pose)?;
        let shadings = if brief.wants_shadings { self.sketcher.shadings(&self.painter, run)? } else { Vec::new() };
        self.leaders.write(&Sighted::Sketch(&self.sketcher, &strokes), pose, run, true, reply)?;
        self.sheet.update(&self.sketcher, &changed, reply);
        Ok((self.still_frames == 0, strokes, shadings))
    }

    fn paint(
        &mut self,
        (pose, lens): &(Pose, Lens),
        brief: &Brief,
        run: &mut Evaluator,
        moving: bool,
        reply: &mut Reply,
    ) -> Result<(bool, Strokes, Vec<Shading>), Fault> {
        let (figure, before) = (&self.bundle.figure, self.painted.take());
        if before.as_ref().is_some_and(|(_, own, _)| own != lens) {
            self.screen = Screen::default();
        }
        let picture = match before {
            Some((own, own_lens, picture)) if (&own, &own_lens) == (pose, lens) => {
                Picture { strokes: self.painter.strokes(&picture.layers, &run.state, pose)?, ..picture }
            }
            _ => self.painter.paint(&run.state, pose)?,
        };
        let shadings = picture.shadings(figure, pose, run)?;
        self.leaders.write(&Sighted::Exact(&picture), pose, run, moving, reply)?;
        let changed = self.screen.update(figure, (pose, &picture), &brief.hot, moving && !brief.is_dear, reply);
        let strokes = picture.strokes.clone();
        self.painted = Some((pose.clone(), lens.clone(), picture));
        Ok((changed, strokes, shadings))
    }

    /// Where the camera is, for what the page moves itself: the labels, the window, and the shadow on the ground.
    fn write_outlook(&self, Outlook { lens, is_settled, .. }: &Outlook, reply: &mut Reply) {
        let views = &self.bundle.views;
        let ground = |lens: &Lens| {
            let view = lens.camera().view(lens.scale);
            DMat2::from_cols(view.x_axis.truncate(), view.y_axis.truncate())
        };
        let (home, is_home) = (ground(&views.home().1), views.is_home(lens));
        let from_home = if home.determinant().abs() > 1e-9 { ground(lens) * home.inverse() } else { DMat2::ZERO };
        let [a, b, c, d] = from_home.to_cols_array();
        reply.key("outlook").open('{').key("isHome").flag(is_home).key("isSettled").flag(*is_settled);
        reply.key("closeness").number(lens.closeness).key("ground").list(&[a, b, c, d, lens.origin.x, lens.origin.y]);
        for (key, corners) in [("room", Some(views.room)), ("window", lens.window(views.room))] {
            corners.iter().for_each(|own| _ = reply.key(key).list(own.map(|at: DVec2| at.to_array()).as_flattened()));
        }
        reply.close('}');
    }
}

fn write_strokes(strokes: &Strokes, reply: &mut Reply) {
    reply.key("lines").open('[');
    for stroke in &strokes.lines {
        reply.string(&["cw-line-", &stroke.tone].concat()).string(&Path::straight(&stroke.lines, false, 0.0).data());
    }
    for (paint, lines) in &strokes.scribed {
        reply.string(&paint.class.spelt()).string(&Path::straight(lines, false, 0.0).data());
    }
    if !strokes.traces.is_empty() {
        reply.string("cw-trace").string(&Path::straight(&strokes.traces, false, 0.0).data());
    }
    reply.close(']');
}

fn write_shadings(shadings: &[Shading], reply: &mut Reply) {
    reply.key("effects").open('[');
    for shading in shadings {
        let [min, max] = shading.clip.bounds();
        reply.open('[').string(&Path::straight(&shading.clip.0, true, 0.1).data());
        reply.list(&[min.x, min.y, max.x, max.y]).list(&shading.numbers).close(']');
    }
    reply.close(']');
}
