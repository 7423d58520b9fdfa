//! What a card must find room for, in all the poses that its figure is seen in.

use super::callouts::{self, LabelStyle};
use super::outline::Extent;
use super::{Rect, views};
use crate::text::{Fonts, TextStyle};
use cutaway_model::{Annotation, Evaluator, Explosion, Fault, Program, State, View, Words};
use cutaway_paint::Sight;
use cutaway_scenes::Scene;
use glam::DVec2;
use std::sync::Arc;

/// Labels are fitted to at most this many of the tour's stops.
const MOST_STOPS: usize = 4;
/// One that shows at none of them is looked for in this many poses of the motion.
const MOST_GLANCES: usize = 200;

pub struct Content<'a, 'b> {
    pub scene: &'a Scene,
    pub fonts: &'a Fonts,
    /// The state that is to be drawn, and others that the tour stops in.
    pub state: &'b State,
    pub stops: Vec<State>,
    pub view: &'b View,
    pub explosion: Arc<Explosion>,
    pub sight: Sight,
    /// What each part covers; none in a close-up.
    pub extents: Vec<Extent>,
    /// All that the object covers, at one pixel a unit.
    pub reach: Rect,
    /// All that each label is seen to say, and each readout.
    pub said: Vec<Vec<Words>>,
    pub readings: Vec<Vec<Words>>,
    pub captions: Vec<String>,
}

impl<'a, 'b> Content<'a, 'b> {
    pub fn survey(scene: &'a Scene, fonts: &'a Fonts, view: &'b View, state: &'b State) -> Result<Self, Fault> {
        let (figure, program, all_stops) = (&scene.figure, &scene.figure.program, &scene.rehearsal().stops);
        let pose = figure.pose(state)?;
        let stops = Vec::from_iter(all_stops.iter().take(MOST_STOPS).filter(|stop| *stop != state).cloned());

        let explosion = if view.explode > 0.0 { scene.explosion(&pose) } else { Arc::default() };
        let (sight, extents) = views::sight(scene, view, &explosion, pose);
        let reach = Rect { min: sight.reach.min.truncate(), max: sight.reach.max.truncate() };

        let said = figure.labels.iter().map(|label| match &label.show {
            None => sayings(program, &label.words, state, &stops),
            // While it is hidden, its words may well have no value.
            Some(show) => {
                let is_shown = |own: &&State| Evaluator::new(program, own).holds(Some(show)) == Ok(true);
                let mut states = [state]
                    .into_iter()
                    .chain(all_stops)
                    .chain(scene.rehearsal().some_glances(MOST_GLANCES))
                    .filter(is_shown);
                let first = states.next().unwrap_or(state);
                sayings(program, &label.words, first, &Vec::from_iter(states.take(MOST_STOPS).cloned()))
                    .or(Ok(Vec::new()))
            }
        });
        let readings = figure.readouts.iter().map(|readout| sayings(program, &readout.words, state, all_stops));
        let (said, readings) = (said.collect::<Result<_, _>>()?, readings.map(Result::unwrap_or_default).collect());
        let steps = program.tour.iter().zip(all_stops);
        let captions = steps.filter_map(|(step, stop)| Evaluator::new(program, stop).text(&step.say).ok()).collect();
        Ok(Self { scene, fonts, state, stops, view, explosion, sight, extents, reach, said, readings, captions })
    }

    /// The room of each label that is no tag.
    pub fn label_sizes(&self, style: LabelStyle) -> Vec<DVec2> {
        let labels = self.scene.figure.labels.iter().zip(&self.said).enumerate();
        let labels = labels.filter(|(index, (label, _))| !label.tag && self.view.has_label(*index));
        labels.map(|(_, (_, said))| callouts::room_for(self.fonts, said, false, style)).collect()
    }

    pub fn tag_count(&self) -> usize {
        self.scene.figure.labels.iter().filter(|label| label.tag).count()
    }

    /// The height of the longest caption, in lines this wide.
    pub fn caption_height(&self, width: f64) -> f64 {
        let lines = self.captions.iter().map(|caption| self.fonts.wrap(caption, TextStyle::HINT, width).len());
        lines.max().map_or(0.0, |lines| lines as f64 * TextStyle::HINT.leading() + 16.0)
    }
}

/// What `words` say in `state`, and whatever else they say in `others`.
fn sayings(program: &Program, words: &Annotation, state: &State, others: &[State]) -> Result<Vec<Words>, Fault> {
    let mut said = vec![words.say(&mut Evaluator::new(program, state))?];
    for other in others {
        said.extend(words.say(&mut Evaluator::new(program, other)).ok().filter(|found| !said.contains(found)));
    }
    Ok(said)
}
