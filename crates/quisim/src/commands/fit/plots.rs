//! A fit's plots, drawn with letters.

use quisim_core::base::value::rounded;
use quisim_core::experiment::fit::{Bar, Fitting, Proposal};

use crate::columns::Align::{Left, Right};
use crate::columns::lay_out;

const WIDTH: usize = 50;
const HEIGHT: usize = 13;

pub fn histogram(fitting: &Fitting, proposal: &Proposal) -> String {
    let bars = fitting.histogram(proposal);
    let longest = bars.iter().map(|bar| bar.expected.max(bar.count as f64)).fold(0.0, f64::max);
    let length = |count: f64| (count / longest * WIDTH as f64).ceil() as usize;
    let row = |bar: &Bar| {
        let mut line: Vec<char> = (0..WIDTH).map(|at| if at < length(bar.count as f64) { '#' } else { ' ' }).collect();
        line[length(bar.expected).clamp(1, WIDTH) - 1] = '|';
        [rounded(bar.from), bar.count.to_string(), line.into_iter().collect()]
    };
    let title = format!("# data, | density of {}", proposal.block);
    lay_out([("From", Right), ("Count", Right), (&title, Left)], &bars.iter().map(row).collect::<Vec<_>>())
}

pub fn quantiles(fitting: &Fitting, proposal: &Proposal) -> String {
    let pairs = fitting.quantile_pairs(proposal);
    let all = || pairs.iter().flatten().copied();
    let (least, most) = (all().fold(f64::INFINITY, f64::min), all().fold(f64::NEG_INFINITY, f64::max));
    let cell = |value: f64, cells: usize| ((value - least) / (most - least) * (cells - 1) as f64).round() as usize;
    let mut grid = [[' '; WIDTH]; HEIGHT];
    (0..HEIGHT).for_each(|row| grid[row][row * (WIDTH - 1) / (HEIGHT - 1)] = '.');
    pairs.iter().for_each(|&[law, data]| grid[cell(data, HEIGHT)][cell(law, WIDTH)] = 'o');
    let row = |row: usize| {
        let label = [(0, least), (HEIGHT - 1, most)].into_iter().find(|(at, _)| *at == row);
        [label.map(|(_, value)| rounded(value)).unwrap_or_default(), format!("|{}", String::from_iter(grid[row]))]
    };
    let title = format!("Q-Q plot against {}: a good fit follows the dots", proposal.block);
    lay_out([("Data", Right), (&title, Left)], &(0..HEIGHT).rev().map(row).collect::<Vec<_>>())
}
