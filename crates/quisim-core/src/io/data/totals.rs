//! Finds the rows that sum up the others. Their numbers give them away, so the label's language does not matter.

use std::ops::Range;

use super::layout::Shape;
use super::rows::{Cell, Look, ROWS_LOOKED_AT, Row};
use super::timestamp::Day;
use super::{Dates, Decimal, number};

/// How many rows of sums, means and the like may end the data.
const LONGEST_FOOTER: usize = 8;
const MOST_COLUMNS: usize = 24;
/// A label spares a row the need of many rows above it, and of an exact sum.
const TOTAL_WORDS: [&str; 16] = [
    "total",
    "totals",
    "subtotal",
    "sum",
    "summe",
    "gesamt",
    "insgesamt",
    "gesamtergebnis",
    "totaal",
    "totale",
    "totalt",
    "suma",
    "summa",
    "итого",
    "合計",
    "合计",
];
const STATISTIC_WORDS: [&str; 18] = [
    "mean",
    "average",
    "avg",
    "median",
    "min",
    "minimum",
    "max",
    "maximum",
    "count",
    "n",
    "sd",
    "stdev",
    "mittelwert",
    "durchschnitt",
    "moyenne",
    "media",
    "promedio",
    "gemiddelde",
];

/// What sets a row apart from the data, besides its numbers. The weakest comes first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Sign {
    None,
    /// It lacks a cell that the others have, or stands below an empty row.
    Gap,
    /// It has a word where the others have values, or one such as "mean".
    Label,
    Total,
}

#[derive(Clone, Copy, Default)]
struct Sum {
    total: f64,
    largest: f64,
    /// How many terms are not 0.
    terms: usize,
}

impl Sum {
    fn add(self, value: f64) -> Self {
        let terms = self.terms + usize::from(value != 0.0);
        Self { total: self.total + value, largest: self.largest.max(value.abs()), terms }
    }

    /// A sum goes stale when a value is corrected or deleted.
    fn is_nearly(self, value: f64) -> bool {
        self.is(value, true) || value.abs() > 5.0 * self.largest && (value - self.total).abs() <= self.largest
    }

    /// A sum of unrounded values differs a little from that of the rounded ones.
    fn is(self, value: f64, is_rounded: bool) -> bool {
        let tolerance = if is_rounded { 2e-3 } else { 1e-9 };
        value.abs() > self.largest && (value - self.total).abs() <= tolerance * value.abs()
    }
}

struct Body<'a> {
    rows: &'a [Row],
    shape: &'a Shape,
    /// Each column that can be added up has a value or NaN here for each row.
    amounts: Vec<Vec<f64>>,
    /// The columns that are nearly always filled.
    full: Vec<usize>,
}

/// Their numbers, rising.
pub(super) fn find(rows: &[Row], shape: &Shape, decimal: Option<Decimal>) -> Vec<usize> {
    let some = &rows[..rows.len().min(ROWS_LOOKED_AT)];
    let is_full =
        |&column: &usize| 5 * some.iter().filter(|row| *row.at(column) == Cell::Empty).count() <= some.len() + 2;
    let full = (0..rows.first().map_or(0, |row| row.cells.len()).min(MOST_COLUMNS)).filter(is_full).collect();
    let amounts =
        shape.measured.iter().take(MOST_COLUMNS).filter_map(|&column| amounts(rows, column, decimal)).collect();
    let body = Body { rows, shape, amounts, full };
    // Short groups add up by chance, but not three times over.
    let mut found = Some(body.subtotals(4)).filter(|found| found.len() > 2).unwrap_or_else(|| body.subtotals(12));
    let footer = (rows.len().saturating_sub(LONGEST_FOOTER).max(2)..rows.len()).find(|&first| {
        body.sums_up(first, 0..first, &found)
            && (first + 1..rows.len())
                .all(|row| body.sign(row) > Sign::None || body.repeats_figures(row, first, &found))
    });
    let end = footer.unwrap_or(rows.len());
    if end > 2 && body.sums_up(0, 1..end, &found) {
        found.push(0);
    }
    found.extend(end..rows.len());
    found.sort_unstable();
    found.dedup();
    found.into_iter().map(|index| rows[index].number).collect()
}

fn amounts(rows: &[Row], (column, look): (usize, Look), decimal: Option<Decimal>) -> Option<Vec<f64>> {
    let cells = || rows.iter().map(|row| row.at(column));
    if look == Look::Time {
        let length = |cell: &Cell| cell.stamp(Dates::DayFirst).filter(|it| it.day == Day::Unknown).map(|it| it.seconds);
        cells().take(10).find_map(length)?;
        return Some(cells().map(|cell| length(cell).unwrap_or(f64::NAN)).collect());
    }
    // Where no number tells the mark, whole ones stand beside those like 1.234, or else both marks give the same sums.
    let grouping =
        || if cells().filter_map(Cell::text).any(|it| it.contains('.')) { Decimal::Comma } else { Decimal::Point };
    let decimal = decimal.or_else(|| number::evident_decimal(cells().filter_map(Cell::text))).unwrap_or_else(grouping);
    Some(cells().map(|cell| cell.number(decimal).unwrap_or(f64::NAN)).collect())
}

/// Whether `shown` is `exact`, rounded to its last digit.
fn rounds(exact: f64, shown: f64) -> bool {
    let decimals = shown.to_string().split_once('.').map_or(0, |(_, digits)| digits.len().min(9));
    (exact - shown).abs() <= 0.500_001 * 0.1_f64.powi(decimals as i32)
}

fn has_many_digits(value: f64) -> bool {
    ((value * 1e3).round() - value * 1e3).abs() > 1e-4
}

fn statistics(values: &mut [f64]) -> [f64; 7] {
    values.sort_unstable_by(f64::total_cmp);
    let (count, last) = (values.len() as f64, values.len() - 1);
    let mean = values.iter().sum::<f64>() / count;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    let median = values[last / 2].midpoint(values[last.div_ceil(2)]);
    [mean, median, values[0], values[last], count, (squares / (count - 1.0)).sqrt(), mean * count]
}

impl Body<'_> {
    fn sign(&self, index: usize) -> Sign {
        let row = &self.rows[index];
        let labels =
            || row.cells.iter().take(MOST_COLUMNS).enumerate().filter_map(|(at, cell)| Some((at, cell.text()?)));
        // A label that many rows have is a category.
        let is_rare = |column: usize| {
            let near = &self.rows[index.saturating_sub(ROWS_LOOKED_AT)..self.rows.len().min(index + ROWS_LOOKED_AT)];
            5 * near.iter().filter(|other| other.at(column) == row.at(column)).count() <= near.len() + 4
        };
        let has = |words: &[&str]| {
            let is_known = |word: &str| words.contains(&word.trim_matches([':', '.']).to_lowercase().as_str());
            labels()
                .any(|(column, text)| text.split(' ').count() < 4 && text.split(' ').any(is_known) && is_rare(column))
        };
        if has(&TOTAL_WORDS) {
            Sign::Total
        } else if has(&STATISTIC_WORDS) || self.shape.count(row, |look| look == Look::Word) > 0 {
            Sign::Label
        } else if self.full.iter().any(|&column| *row.at(column) == Cell::Empty) || index > 1 && self.is_set_off(index)
        {
            Sign::Gap
        } else {
            Sign::None
        }
    }

    fn is_set_off(&self, index: usize) -> bool {
        self.rows[index].number > self.rows[index - 1].number + 1 && self.rows[1].number == self.rows[0].number + 1
    }

    /// For each number in a row, the values above or below it: all of them, and again without the hidden ones.
    fn comparisons(&self, row: usize, others: Range<usize>, subtotals: &[usize]) -> Vec<(f64, Vec<Vec<f64>>)> {
        let others: Vec<usize> = others.filter(|other| subtotals.binary_search(other).is_err()).collect();
        let shown: Vec<usize> = others.iter().copied().filter(|&other| !self.rows[other].is_hidden).collect();
        let choices = if shown.len() < others.len() { vec![others, shown] } else { vec![others] };
        let compare = |column: &Vec<f64>| {
            let values =
                |rows: &Vec<usize>| rows.iter().map(|&at| column[at]).filter(|it| !it.is_nan()).collect::<Vec<_>>();
            (column[row], choices.iter().map(values).filter(|values| values.len() > 1).collect())
        };
        self.amounts.iter().filter(|column| !column[row].is_nan()).map(compare).collect()
    }

    /// The fewer signs a row has, the less likely by chance its numbers must be.
    fn sums_up(&self, row: usize, others: Range<usize>, subtotals: &[usize]) -> bool {
        let sign = self.sign(row);
        let comparisons = self.comparisons(row, others, subtotals);
        let (count, mut agreeing) = (comparisons.len(), 0);
        for (value, choices) in comparisons {
            let mut agrees = false;
            for mut values in choices {
                let sum = values.iter().fold(Sum::default(), |sum, &value| sum.add(value));
                let mean = sum.total / values.len() as f64;
                let is_exact_mean = has_many_digits(value) && rounds(mean, value) && !values.contains(&value);
                if sum.terms >= 20 && sum.is_nearly(value) || sign == Sign::Total && value > sum.largest {
                    return true;
                }
                agrees |= match sign {
                    Sign::None => sum.terms >= 5 && (sum.is(value, false) || is_exact_mean),
                    Sign::Gap => {
                        sum.terms >= 3 && sum.is(value, false)
                            || sum.terms >= 5 && value.fract() != 0.0 && rounds(mean, value) && !values.contains(&value)
                    }
                    _ => {
                        sum.is(value, true)
                            || values.len() >= 5 && statistics(&mut values).iter().any(|&it| rounds(it, value))
                    }
                };
            }
            agreeing += usize::from(agrees);
        }
        let lacks_values = sign == Sign::Total && self.shape.count(&self.rows[row], |look| look == Look::Word) > 0;
        lacks_values || agreeing > 0 && (agreeing == count || sign >= Sign::Label && 2 * agreeing >= count)
    }

    fn repeats_figures(&self, row: usize, end: usize, subtotals: &[usize]) -> bool {
        self.comparisons(row, 0..end, subtotals).into_iter().all(|(value, choices)| {
            choices.into_iter().any(|mut values| statistics(&mut values).iter().any(|&it| rounds(it, value)))
        })
    }

    /// The rows that are the sum of those since the last such row.
    fn subtotals(&self, least_unlabelled: usize) -> Vec<usize> {
        let (mut found, mut sums) = (Vec::new(), vec![Sum::default(); self.amounts.len()]);
        for row in 0..self.rows.len().saturating_sub(1) {
            let is_sum = |(column, sum): &(&Vec<f64>, &Sum)| sum.is(column[row], false);
            let terms = self.amounts.iter().zip(&sums).filter(is_sum).map(|(_, sum)| sum.terms).max();
            if terms.is_some_and(|terms| {
                terms >= least_unlabelled || terms >= 5 && self.sign(row) > Sign::None || self.sign(row) == Sign::Total
            }) {
                found.push(row);
                sums.fill(Sum::default());
            } else {
                let known = sums.iter_mut().zip(&self.amounts).filter(|(_, column)| !column[row].is_nan());
                known.for_each(|(sum, column)| *sum = sum.add(column[row]));
            }
        }
        // The last group's sum has no grand total below it.
        let last = self.rows.len().saturating_sub(1);
        if !found.is_empty() && self.amounts.iter().zip(&sums).any(|(column, sum)| sum.is(column[last], false)) {
            found.push(last);
        }
        found
    }
}
