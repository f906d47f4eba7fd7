//! Finds what stands between the cells of a text.

use super::rows::{Comments, Look, ROWS_LOOKED_AT, Row};
use super::text::{Separator, Splitter};
use super::wording::quoted;
use super::{Decimal, Options, Width, layout, number};
use crate::base::diagnostic::Diagnostic;
use crate::base::setting::Setting;

/// The first rows, as one separator cuts them.
struct Trial {
    separator: Separator,
    /// How many cells the row above the first with a value has.
    header: Option<usize>,
    /// The rows from the first that has a value.
    body: Vec<Row>,
}

impl Trial {
    fn new(text: &str, separator: Separator) -> Self {
        let is_remark = |row: &Row| row.first_text().starts_with("# ") && !Comments::is_header(row);
        let rows = Splitter::new(text, separator).filter(|row| !row.is_rule() && !is_remark(row));
        let mut rows: Vec<Row> = rows.take(ROWS_LOOKED_AT).collect();
        let comments = Comments::among(&rows);
        // A header may be written as a comment, such as `#id,wait`.
        let first = rows.iter().position(|row| row.values() > 0).filter(|_| matches!(separator, Separator::Mark(_)));
        let heads =
            |&at: &usize| at > 0 && rows[at].cells.len() > 1 && rows[at - 1].cells.len() == rows[at].cells.len();
        let header = first.filter(heads).map(|at| rows[at - 1].number);
        rows.retain(|row| !comments.include(row) || Some(row.number) == header);
        // A title may have a number among its words.
        let is_data = |row: &Row| row.values() > 0 && !(separator != Separator::None && is_sentence(row, rows.last()));
        let start = rows.iter().position(is_data).unwrap_or(rows.len());
        Self { separator, header: rows[..start].last().map(|row| row.cells.len()), body: rows.split_off(start) }
    }

    fn share(&self, is_so: impl Fn(&Row) -> bool) -> f64 {
        self.body.iter().filter(|row| is_so(row)).count() as f64 / self.body.len().max(1) as f64
    }

    /// How many rows have several cells, and a value among them.
    fn parted(&self) -> usize {
        self.body.iter().filter(|row| row.cells.len() > 1 && row.values() > 0).count()
    }

    fn values(&self) -> usize {
        self.body.iter().map(Row::values).sum()
    }

    fn matches_header(&self) -> bool {
        self.header.is_some_and(|width| width > 1 && self.share(|row| row.cells.len() == width) > 0.8)
    }
}

fn is_sentence(row: &Row, last: Option<&Row>) -> bool {
    let words = |row: &Row| row.cells.iter().filter(|cell| cell.look() == Look::Word).count();
    last.is_some_and(|last| last.values() > 0 && words(row) > words(last) && row.cells.len() != last.cells.len())
}

pub(super) fn find(text: &str, source: &str, options: &Options) -> Result<Separator, Diagnostic> {
    let (lines, commas) = (Trial::new(text, Separator::None), Trial::new(text, Separator::Mark(',')));
    let spaces = Trial::new(text, Separator::SpacesBetweenValues);
    let single = lines.values();
    let most = single.max(commas.parted()).max(spaces.parted());
    let marks = ['\t', ';', '|'].map(|mark| Trial::new(text, Separator::Mark(mark)));
    // A row whose last cells are empty has but one.
    let is_common = |trial: &&Trial| 2 * trial.parted() > most || trial.matches_header() && trial.parted() > 0;
    let is_heading = |trial: &&Trial| trial.header > Some(1) && trial.share(|row| row.values() > 0) > 0.8;
    if let Some(trial) =
        marks.iter().find(is_common).or_else(|| marks.iter().filter(|it| it.values() > single).find(is_heading))
    {
        return Ok(trial.separator);
    }
    if 10 * single >= 8 * most && single > 0 {
        return match !commas.matches_header() && has_two_columns(&spaces, single, options.width) {
            true => Ok(Separator::Spaces),
            false => one_value_or_two(&lines, &commas, source, options),
        };
    }
    if commas.matches_header()
        || spaces.values() <= commas.values()
        || commas.header > Some(1) && commas.parted() >= spaces.parted()
    {
        return Ok(commas.separator);
    }
    let others = [Separator::WideSpaces, Separator::Spaces].map(|separator| Trial::new(text, separator));
    let headed = [&spaces, &others[0], &others[1]].into_iter().find(|trial| trial.matches_header());
    // With many empty cells, no trial matches the header. Names such as `Ann Lee` still must stay whole.
    let wide = &others[0];
    let overflows =
        |trial: &Trial| trial.header > wide.header || trial.share(|row| Some(row.cells.len()) > wide.header) > 0.0;
    let has_phrases =
        wide.header > Some(1) && wide.values() >= spaces.values() && overflows(&spaces) && !overflows(wide);
    let headed = headed.or(has_phrases.then_some(wide));
    // Below a header of one word, `3 dozen` is one cell.
    let is_phrase = spaces.header == Some(1) && spaces.share(|row| row.values() > 1) < 0.5;
    Ok(headed.map_or(if is_phrase { commas.separator } else { spaces.separator }, |trial| trial.separator))
}

/// Whether lines such as `12 345`, most of which could be one number, are two.
fn has_two_columns(spaces: &Trial, single: usize, width: Width) -> bool {
    let firsts: Vec<_> = spaces.body.iter().map(|row| number::parse_any(row.first_text())).collect();
    spaces.share(|row| row.cells.len() == 2 && row.values() == 2) == 1.0
        && (width == Width::SeveralColumns || single < firsts.len() || firsts.is_sorted_by(|one, next| one < next))
}

/// Most lines can be read as one value. If they have commas, these may still stand between two.
fn one_value_or_two(lines: &Trial, commas: &Trial, source: &str, options: &Options) -> Result<Separator, Diagnostic> {
    let pairs = commas.share(|row| row.cells.len() > 1);
    let pads_with_zero =
        |row: &Row| row.at(1).text().is_some_and(|text| text.len() > 1 && text.starts_with('0') && !text.contains(':'));
    let has_quotes = commas.share(|row| row.cells.len() == 1 && row.first_text().contains(',')) > 0.0;
    let are_two = match commas.header {
        _ if pairs == 0.0 => has_quotes || commas.values() >= lines.values(),
        _ if options.width == Width::SeveralColumns => true,
        Some(1) => false,
        _ if commas.share(pads_with_zero) > 0.0 && options.decimal != Some(Decimal::Point) => false,
        Some(_) => true,
        None if pairs < 1.0 || lines.share(|row| row.at(0).look() == Look::Time) > 0.5 => false,
        None if commas.body.first().is_some_and(|row| layout::are_years(&row.numbers())) => true,
        None => options.decimal.map(|decimal| decimal == Decimal::Point).ok_or_else(|| {
            let (number, line) = (lines.body[0].number, quoted(lines.body[0].first_text()));
            let error = Diagnostic::error(format!("row {number} of {source}, {line}, may be one number or two"));
            error.help("add a header with one name for each column, or else").settled_by(Setting::Decimal)
        })?,
    };
    // Where no line has two cells, commas count only if they end the lines or stand in the header.
    let is_needed = pairs > 0.0 || commas.header > Some(1) || commas.values() > lines.values();
    Ok(if are_two && is_needed { commas.separator } else { Separator::None })
}
