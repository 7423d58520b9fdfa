//! ICU's model of where Thai words end, which `build.rs` takes from its data.

use icu_provider::prelude::*;
use icu_segmenter::provider::{LstmData, SegmenterLstmAutoV1};

#[allow(unsafe_code, reason = "ICU writes its checked data out as calls that do not check it again")]
static MODEL: LstmData<'static> = include!(concat!(env!("OUT_DIR"), "/thai.rs"));

pub(super) struct ThaiModel;

impl DataProvider<SegmenterLstmAutoV1> for ThaiModel {
    fn load(&self, request: DataRequest) -> Result<DataResponse<SegmenterLstmAutoV1>, DataError> {
        if !request.id.marker_attributes.as_str().starts_with("Thai") {
            return Err(DataErrorKind::IdentifierNotFound.into_error());
        }
        Ok(DataResponse { metadata: Default::default(), payload: DataPayload::from_static_ref(&MODEL) })
    }
}
