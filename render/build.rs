//! Takes the model of Thai words out of ICU's data. With those of three other scripts, which come with it, it would
//! add 286 KB to the packed engine.

use databake::Bake;
use icu_provider::prelude::*;
use icu_segmenter::provider::{Baked, SegmenterLstmAutoV1};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let id = DataIdentifierBorrowed::for_marker_attributes(DataMarkerAttributes::from_str_or_panic("Thai_"));
    let mut request = DataRequest { id, ..Default::default() };
    request.metadata.attributes_prefix_match = true;
    let model: DataResponse<SegmenterLstmAutoV1> = Baked.load(request)?;
    let code = model.payload.get().bake(&Default::default());
    std::fs::write(std::path::Path::new(&std::env::var("OUT_DIR")?).join("thai.rs"), code.to_string())?;
    Ok(())
}
