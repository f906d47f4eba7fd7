//! The pages of the manual that the editor shows. `include` in Cargo.toml has to list each of them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Page {
    /// As links name it.
    pub file: &'static str,
    pub markdown: &'static str,
}

macro_rules! page {
    ($file:literal) => {
        &Page { file: $file, markdown: include_str!($file) }
    };
}

pub const TUTORIAL: &Page = page!("tutorial.md");
pub const STAFF_TUTORIAL: &Page = page!("tutorial-staff.md");
pub const RECIPES: &Page = page!("recipes.md");

pub fn find(file: &str) -> Option<&'static Page> {
    [TUTORIAL, STAFF_TUTORIAL, RECIPES].into_iter().find(|page| page.file == file)
}
