//! What the linker has put into the program for Windows.

use std::fs;

const CONSOLE_SUBSYSTEM: u64 = 3;

#[test]
fn the_program_is_waited_for_opens_no_console_and_has_its_stack() {
    let program = fs::read(env!("CARGO_BIN_EXE_quisim")).unwrap();
    let number = |at: usize, bytes| program[at..][..bytes].iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte));
    // The places are those of the PE format.
    let optional_header = number(0x3c, 4) as usize + 24;
    assert_eq!(number(optional_header + 68, 2), CONSOLE_SUBSYSTEM);
    assert_eq!(number(optional_header + 72, size_of::<usize>()), 8 << 20);
    assert!(String::from_utf8_lossy(&program).contains(">detached</"));
}
