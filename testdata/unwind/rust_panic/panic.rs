use std::panic;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread;

static DROPS: AtomicU32 = AtomicU32::new(0);

struct Counted;

impl Drop for Counted {
    fn drop(&mut self) {
        DROPS.fetch_add(1, Relaxed);
    }
}

struct Loud;

impl Drop for Loud {
    fn drop(&mut self) {
        println!("dropped on the way out");
    }
}

#[inline(never)]
fn descend(depth: u32, payload: i32) {
    let _counted = Counted;
    if depth == 0 {
        panic::panic_any(payload);
    }
    descend(depth - 1, payload);
}

fn report(how: &str, result: thread::Result<()>) {
    let payload = result.unwrap_err().downcast::<i32>().unwrap();
    println!("{how} {payload} after {} drops", DROPS.load(Relaxed));
}

#[inline(never)]
fn main() {
    report("caught", panic::catch_unwind(|| descend(3, 7)));
    report("joined", thread::spawn(|| descend(3, 8)).join());
    let _loud = Loud;
    panic!("the last one");
}
