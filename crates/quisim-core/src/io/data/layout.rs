//! Tells the rows of data from the title, the header and the notes around them.

use super::rows::{Cell, Comments, Look, ROWS_LOOKED_AT, Row};
use super::text::Separator;
use super::wording::{list_rows, quoted};
use super::{Options, Width, aligned, number, totals};
use crate::base::diagnostic::Diagnostic;

/// How many rows with values may stand above a header.
const LONGEST_PREAMBLE: usize = 40;

pub(super) struct Layout {
    /// The rows that name the columns, the chief one first.
    pub headers: Vec<Row>,
    /// The rows of data, of which there is at least one.
    pub body: Vec<Row>,
    pub warnings: Vec<Diagnostic>,
}

/// What most rows are like.
pub(super) struct Shape {
    /// The columns of numbers or of times.
    pub measured: Vec<(usize, Look)>,
    width: usize,
    filled: usize,
}

impl Shape {
    fn of(rows: &[Row]) -> Option<Self> {
        let rows = &rows[rows.iter().position(|row| row.values() > 0)?..];
        let rows = &rows[..rows.len().min(ROWS_LOOKED_AT)];
        let mut counts = vec![[0; 5]; rows.iter().map(|row| row.cells.len()).max()?];
        for row in rows {
            counts.iter_mut().zip(&row.cells).for_each(|(count, cell)| count[cell.look() as usize] += 1);
        }
        let values = |count: &[usize; 5]| count[Look::Number as usize] + count[Look::Time as usize];
        let most = counts.iter().map(values).max()?;
        let measured = counts.iter().enumerate().filter_map(|(column, count)| {
            let look =
                if count[Look::Time as usize] > count[Look::Number as usize] { Look::Time } else { Look::Number };
            let others = count[Look::Word as usize] + count[Look::Garbled as usize];
            (values(count) >= others && 10 * values(count) > most).then_some((column, look))
        });
        let median = |measure: fn(&Row) -> usize| {
            let mut sizes: Vec<usize> = rows.iter().map(measure).collect();
            *sizes.select_nth_unstable(rows.len() / 2).1
        };
        let (width, filled) = (median(|row| row.cells.len()), median(|row| row.filled().count()));
        Some(Self { measured: measured.collect(), width, filled }).filter(|shape| !shape.measured.is_empty())
    }

    /// How many of the measured columns have such a cell.
    pub fn count(&self, row: &Row, is_so: impl Fn(Look) -> bool) -> usize {
        self.measured.iter().filter(|(column, _)| is_so(row.at(*column).look())).count()
    }

    fn is_data(&self, row: &Row) -> bool {
        let is_remark = row.first_text().ends_with(':') && row.filled().count() == 2;
        !is_remark && self.count(row, |look| look.is_value() || look == Look::Garbled) > 0
    }

    /// Whether it has no date where numbers belong, nor the reverse.
    fn fits(&self, row: &Row) -> bool {
        self.measured
            .iter()
            .map(|&(column, look)| (row.at(column).look(), look))
            .all(|(is, look)| is == look || !is.is_value())
    }

    fn is_like_body(&self, row: &Row) -> bool {
        self.is_data(row) && self.fits(row) && row.cells.len() >= self.width
    }

    fn is_header(&self, row: &Row) -> bool {
        self.count(row, |look| look == Look::Word) > 0
            && !self.is_data(row)
            && (row.filled().count() > 1 || self.filled <= 1 || row.cells.len() == self.width)
    }

    fn is_full_header(&self, row: &Row) -> bool {
        self.is_header(row) && row.cells.len() >= self.width && 2 * row.filled().count() >= self.filled
    }

    /// Whether the first of the rows names the columns although it has values, such as years.
    fn starts_with_labels(&self, rows: &[Row], is_below_header: bool, width: Width) -> bool {
        let [row, below @ ..] = rows else { return false };
        let below = &below[..below.len().min(ROWS_LOOKED_AT)];
        if below.is_empty() || row.cells.len() < self.width {
            return false;
        }
        let number = |row: &Row, column: usize| number::parse_any(&row.at(column).shown());
        let columns = || self.measured.iter().map(|it| it.0).filter(|&column| row.at(column).look() == Look::Number);
        let numbers: Vec<f64> = columns().filter_map(|column| number(row, column)).collect();
        let is_far_below = |column| {
            let near = below.iter().filter_map(|row| number(row, column)).filter(|it| (1700.0..2300.0).contains(it));
            20 * near.count() < below.len()
        };
        let counts_up = numbers.len() > 3 && numbers.windows(2).all(|pair| pair[1] - pair[0] == 1.0);
        let may_be_years = !numbers.is_empty()
            && numbers.iter().all(|&number| is_year(number))
            && self.count(row, |look| look == Look::Time) == 0;
        let years_go_on = columns().all(|column| number(&below[0], column).is_some_and(is_year));
        if is_below_header {
            return may_be_years && are_years(&numbers) && columns().all(is_far_below);
        }
        let odd = self.measured.iter().filter(|&&(column, look)| ![look, Look::Blank].contains(&row.at(column).look()));
        let rise = numbers.is_sorted_by(|one, next| one < next) && !numbers.is_empty();
        let has_no_corner = *row.at(0) == Cell::Empty && below.iter().all(|row| *row.at(0) != Cell::Empty);
        let has_named_corner = row.at(0).look() == Look::Word;
        may_be_years && (columns().all(is_far_below) || are_years(&numbers) && !years_go_on)
            || self.count(row, |look| look == Look::Word) > 0 && self.count(&below[0], |look| look == Look::Word) == 0
            || odd.count() > 1 && self.fits(&below[0])
            || has_no_corner && rise
            || has_named_corner && rise && numbers.len() > 1 && width == Width::SeveralColumns
            || has_named_corner && counts_up
    }

    /// The index of the first row with data, and whether the row above it is a header of values.
    fn start(&self, rows: &[Row], width: Width) -> Option<(usize, bool)> {
        let first = rows.iter().position(|row| self.is_data(row))?;
        let mut has_begun = false;
        for (at, row) in rows.iter().enumerate().skip(first).take(LONGEST_PREAMBLE).filter(|it| self.is_data(it.1)) {
            let above =
                rows[..at].iter().rev().find(|row| !is_units(row) && self.count(row, |look| look != Look::Blank) > 0);
            let is_below_header = above.is_some_and(|above| self.is_full_header(above));
            let follows_gap = at > 0 && rows[at - 1].number + 1 < row.number;
            let may_be_header = !has_begun || follows_gap && self.count(row, |look| look == Look::Word) > 0;
            if may_be_header && self.starts_with_labels(&rows[at..], is_below_header, width) {
                return Some((at + 1, true));
            } else if is_below_header && self.fits(row) && (!has_begun || self.filled > 1 && 2 * at < rows.len()) {
                return Some((at, false));
            }
            has_begun |= self.is_like_body(row);
        }
        Some((first, false))
    }
}

fn is_year(number: f64) -> bool {
    number.fract() == 0.0 && (1900.0..=2100.0).contains(&number)
}

/// Whether they are several years in even steps.
pub(super) fn are_years(numbers: &[f64]) -> bool {
    let [first, second, ..] = *numbers else { return false };
    let step = second - first;
    (step.abs() == 1.0 || step != 0.0 && numbers.len() > 2)
        && numbers.iter().all(|&number| is_year(number))
        && numbers.windows(2).all(|pair| pair[1] - pair[0] == step)
}

/// Whether a row holds units, such as `min;kg;-` or `(s)`.
fn is_units(row: &Row) -> bool {
    let is_unit = |text: &str| {
        let is_bracketed = text.starts_with(['(', '[']) && text.ends_with([')', ']']);
        is_bracketed && number::parse_any(text).is_none()
            || matches!(text, "-" | "%")
            || text.split('/').all(number::is_unit)
    };
    row.filled().all(|cell| cell.text().is_some_and(is_unit))
}

/// A comment such as `# time count` right above the data, as a header.
fn uncommented(mut comment: Row, shape: &Shape) -> Option<Row> {
    let first = comment.cells.iter().position(|cell| *cell != Cell::Empty)?;
    let name = Cell::of_text(comment.first_text().trim_start_matches('#'));
    if name == Cell::Empty && comment.cells.len() > shape.width {
        comment.cells.remove(first);
        comment.places.drain(..comment.places.len().min(1));
    } else if name != Cell::Empty && !comment.first_text().starts_with("# of ") {
        comment.cells[first] = name;
    }
    let has_names = comment.filled().all(|cell| !cell.shown().contains(": "));
    (has_names && comment.cells.len() >= shape.width && shape.is_header(&comment)).then_some(comment)
}

pub(super) fn arrange(
    rows: Vec<Row>,
    separator: Separator,
    source: &str,
    options: &Options,
) -> Result<Layout, Diagnostic> {
    let comments = Comments::among(&rows);
    let (comments, mut rows): (Vec<Row>, Vec<Row>) =
        rows.into_iter().filter(|row| !row.is_rule()).partition(|row| comments.include(row));
    let nothing =
        || Diagnostic::error(format!("{source} has no numbers or timestamps")).help("put one value in each row");
    let shape = Shape::of(&rows).ok_or_else(nothing)?;
    let (start, has_labels) = shape.start(&rows, options.width).ok_or_else(nothing)?;
    let mut body = rows.split_off(start);
    let mut warnings = Vec::new();
    let mut headers = take_headers(&mut rows, &mut body, &shape, has_labels);
    if headers.is_empty() {
        let last = comments.into_iter().rfind(|comment| comment.number < body[0].number);
        let is_aligned = |row: &Row| matches!(separator, Separator::Mark(_)) || row.cells.len() == shape.width;
        headers.extend(last.and_then(|comment| uncommented(comment, &shape)).filter(is_aligned));
    }
    if let Some(header) = headers.first() {
        let may_be_data = has_labels && shape.count(header, |look| look == Look::Word) == 0 && header.values() < 2;
        let is_below_names =
            headers.get(1).is_some_and(|it| it.number < header.number && it.filled().count() >= shape.filled);
        if may_be_data || is_below_names || rows.iter().any(|row| shape.is_like_body(row)) {
            let (row, name) = (header.number, header.filled().next().map(Cell::shown).unwrap_or_default());
            warnings
                .push(Diagnostic::warning(format!("row {row} of {source}, {}, is taken as the header", quoted(&name))));
        }
        if !has_labels {
            body.retain(|row| row.cells != header.cells);
        }
    }
    let unsettled =
        if separator.is_spaces() { aligned::restore_gaps(headers.first(), &mut body, shape.width) } else { Vec::new() };
    let is_note = |row: &Row| {
        !shape.is_data(row) && row.filled().count() <= (shape.filled / 2).max(1) && !row.filled().all(Cell::is_blank)
    };
    let notes = body.split_off(body.iter().rposition(|row| !is_note(row)).map_or(body.len(), |last| last + 1));
    if !notes.is_empty() {
        let rows = list_rows(notes.iter().map(|row| row.number));
        warnings.push(Diagnostic::warning(format!("left out the text below the data of {source}: {rows}")));
    }
    let totals = totals::find(&body, &shape, options.decimal);
    if !totals.is_empty() {
        let rows = list_rows(totals.iter().copied());
        warnings.push(Diagnostic::warning(format!("left out what sums up the other rows of {source}: {rows}")));
        body.retain(|row| totals.binary_search(&row.number).is_err());
    }
    if let Some(row) = body.iter().find(|row| unsettled.binary_search(&row.number).is_ok()) {
        return Err(aligned::gap_error(row.number, source));
    }
    let (all, hidden) = (body.len(), body.iter().filter(|row| row.is_hidden).count());
    if hidden > 0 {
        let message = format!("left out the hidden rows of {source}: {hidden} of {all}");
        let help = "to read them, clear the filter or unhide them in your spreadsheet";
        body.retain(|row| !row.is_hidden);
        if body.is_empty() {
            return Err(Diagnostic::error(format!("all rows of {source} are hidden")).help(help));
        }
        warnings.push(Diagnostic::warning(message).help(help));
    }
    if body.is_empty() {
        return Err(nothing());
    }
    headers.first_mut().map_or(Ok(()), |header| align(header, &body, separator, source))?;
    Ok(Layout { headers, body, warnings })
}

/// Takes the header, and a row of units or of groups beside it, from the rows above the first values. Rows between
/// the header and these values join the body.
fn take_headers(above: &mut Vec<Row>, body: &mut Vec<Row>, shape: &Shape, has_labels: bool) -> Vec<Row> {
    let has_names_above =
        matches!(&above[..], [.., names, units] if shape.is_header(names) && names.number + 1 == units.number);
    let units = above.pop_if(|row| !has_labels && has_names_above && is_units(row));
    let last_filled = above.iter().rposition(|row| shape.count(row, |look| look != Look::Blank) > 0);
    let Some(at) = last_filled.filter(|&at| has_labels || shape.is_header(&above[at])) else { return Vec::new() };
    body.splice(..0, above.split_off(at + 1));
    let header = above.remove(at);
    let groups = above.pop_if(|row| row.number + 1 == header.number && shape.is_header(row));
    [Some(header), groups, units].into_iter().flatten().collect()
}

/// Makes sure that each name stands above its own values.
fn align(header: &mut Row, body: &[Row], separator: Separator, source: &str) -> Result<(), Diagnostic> {
    let width = header.cells.len();
    let is_numbered =
        |(index, row): (usize, &Row)| row.cells.len() == width + 1 && row.first_text() == (index + 1).to_string();
    if separator != Separator::Mark(',') && body.iter().enumerate().all(is_numbered) {
        // R leaves out the name of the column that numbers the rows.
        header.cells.insert(0, Cell::Empty);
        return Ok(());
    }
    let (row, help) = match separator {
        Separator::None | Separator::Mark('\t' | ';' | '|') => return Ok(()),
        Separator::Mark(_) => (
            body.iter().find(|row| row.at(width).look().is_value()),
            "name every column; if the commas are decimal commas, separate the cells with semicolons",
        ),
        _ => (
            body.iter().find(|row| row.cells.iter().skip(width).any(|cell| cell.look().is_value())),
            "name every column, and put texts with spaces in quotes",
        ),
    };
    row.map_or(Ok(()), |row| {
        Err(Diagnostic::error(format!("row {} of {source} has more cells than the header", row.number)).help(help))
    })
}
