//! The page in docs/ that lists the functions.

use std::fmt::Write;

use super::catalogue::functions;
use super::function::Section;

const INTRODUCTION: &str = "\
<!-- Generated from the functions' declarations; edit those. -->
# Functions

All code can use these: a [formula](formulas.md), an Assign, a Function, an Aggregate, an Explorer, a Flow's `rate` and
a Stock's `init`. A variable of yours with the same name wins. Arguments in [brackets] may be left out. See also
[stocks and flows](stocks.md), [populations](populations.md) and the [recipes](recipes.md).
";

pub fn manual() -> String {
    let mut page = INTRODUCTION.to_owned();
    for section in Section::ALL {
        let _ = writeln!(page, "\n## {}\n\n{}\n", section.title(), section.help());
        page += "| Function | Result | Example |\n|---|---|---|\n";
        for function in functions().filter(|function| function.section == section) {
            let aliases: String = function.aliases.iter().map(|alias| format!(", also `{alias}`")).collect();
            let _ =
                writeln!(page, "| `{}`{aliases} | {} | `{}` |", function.signature(), function.help, function.example);
        }
    }
    page
}
