//! Threads. Each is a worker with its own instance of this module, on the one memory.
#![allow(unsafe_code, reason = "a thread's work crosses the script as a pointer")]

use super::ask::value_for;
use serde_json::json;
use std::io::Result;

/// Formulas nested to their limits are walked by recursion, on any thread.
const STACK: usize = 16 << 20;
const LOCALS: usize = 64 << 10;

type Work = Box<dyn FnOnce() + Send>;

/// Its stack is never freed: there are few threads, and they last as long as the memory.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> Result<()> {
    let room = Box::leak(Box::<[u128]>::new_uninit_slice((STACK + LOCALS) / size_of::<u128>()));
    let work: *mut Work = Box::into_raw(Box::new(Box::new(work)));
    // The stack grows down from there, and the thread's own variables lie above.
    let top = (room.as_mut_ptr() as usize + STACK).next_multiple_of(256);
    value_for(json!(["spawn", work as usize, top]))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn work(work: *mut Work) {
    (unsafe { Box::from_raw(work) })();
}

/// Makes this thread one of `threads` that share parallel work. It does not wait for the others to start.
pub fn start_pool(threads: usize) {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.max(1)).use_current_thread();
    std::mem::forget(builder.spawn_handler(|thread| spawn(|| thread.run())).build());
}
