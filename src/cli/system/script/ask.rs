//! The one way out: a question as JSON, with some bytes, to which the script answers with bytes or an error.
#![allow(unsafe_code, reason = "the script reads and fills only the buffers that it is lent")]

use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};
use std::io::{Error, Result};

#[link(wasm_import_module = "script")]
unsafe extern "C" {
    /// Gives the answer's length, with its bits flipped if it is an error's text.
    fn ask(question: *const u8, length: usize, bytes: *const u8, count: usize) -> isize;
    fn take(room: *mut u8);
}

/// `question` lists a name and its arguments.
pub fn bytes_for(question: Json, bytes: &[u8]) -> Result<Vec<u8>> {
    let question = question.to_string();
    let length = unsafe { ask(question.as_ptr(), question.len(), bytes.as_ptr(), bytes.len()) };
    let mut answer = vec![0; length.max(!length) as usize];
    unsafe { take(answer.as_mut_ptr()) };
    if length < 0 { Err(Error::other(String::from_utf8_lossy(&answer))) } else { Ok(answer) }
}

pub fn value_for<T: DeserializeOwned>(question: Json) -> Result<T> {
    Ok(serde_json::from_slice(&bytes_for(question, &[])?)?)
}

/// Hands over a result of the script's own call.
pub fn tell(name: &str, result: &Json) {
    let _ = bytes_for(json!([name, result]), &[]);
}
