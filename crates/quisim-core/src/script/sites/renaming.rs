//! Ties the names in the text that boa runs to their sites.

use super::Site;
use super::calls::argument_ends;
use crate::script::error::Part;
use crate::script::library::Action;
use crate::script::rewrite::{Insertions, OUR_MARK};
use crate::script::tokens::Token;

/// Turns a name of the library into that of the native function for one site.
pub(in crate::script) fn suffix(site: usize) -> String {
    format!("{OUR_MARK}{site}")
}

/// What to insert into a part for boa. Values become calls, and the branches of a choice become those of a `?:`.
pub(in crate::script) fn renamings(sites: &[Site], part: Part, tokens: &[Token], rewordings: Insertions) -> Insertions {
    let (mut names, mut openings, mut closings) = (Vec::new(), Vec::new(), Vec::new());
    for (number, site) in sites.iter().enumerate().filter(|(_, site)| site.part == part && !site.is_global()) {
        let tokens = &tokens[tokens.partition_point(|token| token.start < site.offset)..];
        let (name, suffix) = (tokens[0].text, suffix(number));
        let key = if site.is_shorthand { format!(":{name}") } else { String::new() };
        names.push((tokens[0].end(), key + &suffix + if site.function.is_value() { "()" } else { "" }));
        let (opening, joints): (_, &[&str]) = match site.function.action {
            Action::If => ("(".to_owned(), &[")?(", "):("]),
            Action::ActiveInitial => (format!("!{name}{suffix}()?("), &["):("]),
            _ if site.may_run => ("()=>(".to_owned(), &[]),
            _ => continue,
        };
        openings.push((tokens[1].end(), opening));
        let ends = argument_ends(tokens);
        for (index, end) in ends.iter().map(|&end| tokens[end]).enumerate() {
            // Nothing can be taken out of the text, so a comma ends up in a comment.
            match end.text {
                "," => {
                    closings.push((end.start, format!("{}/*", joints.get(index).unwrap_or(&""))));
                    openings.push((end.end(), "*/".into()));
                }
                _ => closings.push((end.start, ")".into())),
            }
        }
    }
    // At one offset, a name has to be whole before a rewording closes, and that before a branch does.
    [openings, names, rewordings, closings].concat()
}
