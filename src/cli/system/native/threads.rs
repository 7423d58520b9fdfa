//! Threads with room to recurse.

/// Formulas nested to their limits are walked by recursion, on any thread.
pub const STACK: usize = 64 << 20;

/// Runs `work` with a stack that is deep enough, and gives the pool of threads such stacks too.
pub fn with_deep_stacks<T: Send + 'static>(work: fn() -> T) -> T {
    // Where threads cannot be had, the work is done without them.
    let _ = rayon::ThreadPoolBuilder::new().stack_size(STACK).build_global();
    match std::thread::Builder::new().stack_size(STACK).spawn(work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => work(),
    }
}

pub fn spawn(work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    std::thread::Builder::new().spawn(work).map(drop)
}
