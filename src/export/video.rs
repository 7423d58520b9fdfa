//! MP4 and WebM, through `ffmpeg`.

use super::form::OutputForm;
use crate::error::Error;
use crate::world::{VideoEncoder, World};
use cutaway_scenes::Scene;

const DEFAULT_FPS: f64 = 30.0;
const SECONDS_LIMIT: f64 = 600.0;
const INPUT: &str = "-loglevel error -nostats -y -f rawvideo -pixel_format rgba";
/// Each side must be even, and players take a video's colours as BT.709 whatever it says.
const PICTURE: &str = "-vf crop=trunc(iw/2)*2:trunc(ih/2)*2:0:0,scale=out_color_matrix=bt709:out_range=tv -pix_fmt yuv420p \
    -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv -an -fflags +bitexact";
const H264: &str = "-c:v libx264 -preset veryfast -tune animation -crf 18 -movflags +faststart -f mp4";
const VP9: &str = "-c:v libvpx-vp9 -b:v 0 -crf 26 -deadline realtime -cpu-used 6 -row-mt 1 -f webm";

fn encoder(world: &dyn World) -> Result<Box<dyn VideoEncoder>, Error> {
    let hint = "install it (on Debian: apt install ffmpeg), or write a .gif";
    world.video_encoder().ok_or_else(|| Error::lacking("a video needs ffmpeg, and none is on the PATH", hint))
}

/// Refuses a video that cannot be made.
pub fn check(world: &dyn World, scene: &Scene) -> Result<(), Error> {
    if cutaway_render::tour_seconds(&scene.figure.program) > SECONDS_LIMIT {
        return Err(Error::wrong_call("the tour passes the limit of ten minutes for a video", "shorten it"));
    }
    encoder(world).map(drop)
}

/// `draw` is given the rate, and what takes each frame's size and pixels and says whether to go on.
pub fn encode(
    world: &dyn World,
    form: OutputForm,
    fps: Option<f64>,
    draw: impl FnOnce(f64, &mut dyn FnMut([u32; 2], &[u8]) -> bool) -> Result<(), Error>,
) -> Result<Vec<u8>, Error> {
    let (mut encoder, fps, mut started) = (encoder(world)?, fps.unwrap_or(DEFAULT_FPS), None);
    let codec = if form == OutputForm::Mp4 { H264 } else { VP9 };
    let drawn = draw(fps, &mut |[width, height], pixels| {
        let arguments = format!("{INPUT} -video_size {width}x{height} -framerate {fps} -i pipe:0 {PICTURE} {codec}");
        let start = || encoder.start(&Vec::from_iter(arguments.split_whitespace().map(String::from)));
        started.get_or_insert_with(start).is_ok() && encoder.feed(pixels)
    });
    let written = started.unwrap_or(Ok(())).and_then(|()| encoder.finish());
    drawn?;
    written.map_err(|said| {
        let hint = "use an ffmpeg that has libx264 for .mp4, and libvpx for .webm";
        Error::lacking(format!("ffmpeg failed: {}", said.trim()), hint)
    })
}
