fn main() {
    #[cfg(feature = "editor")]
    if let Err(error) = quisim_editor::open(std::env::args_os().nth(1).map(Into::into)) {
        eprintln!("{error}");
    }
}
