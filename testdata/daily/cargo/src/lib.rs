/// ```
/// assert_eq!(example::system(), "macos");
/// ```
pub fn system() -> &'static str {
    std::env::consts::OS
}

#[cfg(test)]
mod tests {
    use std::{env, fs, panic, process, thread};

    #[test]
    fn passes() {
        assert_eq!(super::system(), "macos");
    }

    #[test]
    fn passes_by_catching() {
        assert!(panic::catch_unwind(|| panic!("caught")).is_err());
        assert!(thread::spawn(|| panic!("joined")).join().is_err());
    }

    #[test]
    #[should_panic(expected = "wanted")]
    fn passes_by_panicking() {
        panic!("wanted");
    }

    #[test]
    fn fails() {
        assert_eq!(super::system(), "linux");
    }

    #[test]
    #[ignore]
    fn overflows() {
        fn descend(depth: u64) -> u64 {
            if depth == u64::MAX { 0 } else { descend(depth + 1) + 1 }
        }
        descend(0);
    }

    #[test]
    #[ignore]
    fn hangs() {
        fs::write(env::var("STARTED").unwrap(), process::id().to_string()).unwrap();
        loop {
            thread::park();
        }
    }
}
