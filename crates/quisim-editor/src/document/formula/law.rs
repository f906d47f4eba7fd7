//! The distributions that a formula can draw from, with the names of their parameters.

use quisim_core::base::value::rounded;
use quisim_core::experiment::fit::Proposal;
use quisim_core::lang;
use quisim_core::math::random::Distribution;
use quisim_core::model::SoleDraw;

use super::Call;

pub(crate) struct Law {
    pub name: &'static str,
    pub function: &'static str,
    pub parameters: &'static [&'static str],
    /// When to choose it.
    pub help: &'static str,
    /// What the parameters have to satisfy, as a sentence.
    pub rule: &'static str,
    /// Parameters that give about this mean.
    around: fn(f64) -> Vec<f64>,
}

const THREE_POINTS: &[&str] = &["least", "most likely", "most"];
const IN_ORDER: &str = "The most likely value must lie between the least and the most.";

pub(crate) static LAWS: &[Law] = &[
    Law {
        name: "exponential",
        function: "EXPO",
        parameters: &["mean"],
        help: "The gaps between independent arrivals or failures.",
        rule: "The mean must not be negative.",
        around: |mean| vec![mean],
    },
    Law {
        name: "uniform",
        function: "UNIF",
        parameters: &["least", "most"],
        help: "Anything between two bounds is equally likely.",
        rule: "The least value must not be above the most.",
        around: |mean| vec![0.5 * mean, 1.5 * mean],
    },
    Law {
        name: "triangular",
        function: "TRIA",
        parameters: THREE_POINTS,
        help: "For an estimate without data: at least, mostly and at most.",
        rule: IN_ORDER,
        around: |mean| vec![0.5 * mean, mean, 1.5 * mean],
    },
    Law {
        name: "PERT",
        function: "PERT",
        parameters: THREE_POINTS,
        help: "As triangular, but the extremes are rarer.",
        rule: IN_ORDER,
        around: |mean| vec![0.5 * mean, mean, 1.5 * mean],
    },
    Law {
        name: "normal",
        function: "NORM",
        parameters: &["mean", "std. dev."],
        help: "Even scatter about a mean. A negative duration counts as 0.",
        rule: "The standard deviation must not be negative.",
        around: |mean| vec![mean, 0.2 * mean],
    },
    Law {
        name: "lognormal",
        function: "LOGN",
        parameters: &["mean", "std. dev."],
        help: "Work done by people: never negative, and now and then very long.",
        rule: "The mean must be above 0, and the standard deviation not negative.",
        around: |mean| vec![mean, 0.5 * mean],
    },
    Law {
        name: "Erlang",
        function: "ERLA",
        parameters: &["phases", "mean"],
        help: "The sum of several exponential phases. The mean is that of the sum.",
        rule: "The phases must be a whole number from 1 up, and the mean not negative.",
        around: |mean| vec![2.0, mean],
    },
    Law {
        name: "gamma",
        function: "GAMM",
        parameters: &["shape", "scale"],
        help: "Skewed times. The mean is shape times scale.",
        rule: "Shape and scale must not be negative.",
        around: |mean| vec![2.0, 0.5 * mean],
    },
    Law {
        name: "Weibull",
        function: "WEIB",
        parameters: &["shape", "scale"],
        help: "The life of a part. A shape above 1 means that it wears.",
        rule: "The shape must be above 0, and the scale not negative.",
        around: |mean| vec![2.0, mean * std::f64::consts::FRAC_2_SQRT_PI],
    },
];

impl Law {
    pub fn with_mean(&'static self, mean: f64) -> Draw {
        Draw { law: self, arguments: (self.around)(mean).into_iter().map(rounded).collect() }
    }
}

/// A formula that is one draw.
#[derive(Clone)]
pub(crate) struct Draw {
    pub law: &'static Law,
    /// One formula for each parameter.
    pub arguments: Vec<String>,
}

impl Draw {
    pub fn read(formula: &str) -> Option<Self> {
        Self::by(formula, |law, name| law.function == name)
    }

    /// What `exp(12.5)` or `Uniform(1, 2)` was surely meant to be.
    pub fn meant_by(formula: &str) -> Option<Self> {
        let is_short_for = |whole: &str, name: &str| whole.to_lowercase().starts_with(&name.to_lowercase());
        let is_like = |law: &Law, name: &str| {
            name != law.function
                && name.len() >= 3
                && (is_short_for(law.name, name) || is_short_for(law.function, name))
        };
        // With a formula inside, EXP may well be meant.
        Self::by(formula, is_like).filter(|draw| draw.numbers().is_some_and(|numbers| numbers[0] >= 0.0))
    }

    fn by(formula: &str, is_named: impl Fn(&Law, &str) -> bool) -> Option<Self> {
        let Call { function, arguments } = Call::read(formula)?;
        let law = LAWS.iter().find(|law| is_named(law, &function) && law.parameters.len() == arguments.len())?;
        Some(Self { law, arguments })
    }

    /// `None` if no formula draws from it.
    pub fn of_fit(proposal: &Proposal) -> Option<Self> {
        let name = proposal.block.strip_prefix("Random")?;
        let law = LAWS.iter().find(|law| law.name.eq_ignore_ascii_case(name))?;
        let mut arguments: Vec<String> = proposal.properties().into_iter().map(|(_, value)| value).collect();
        // The block is set by the logarithm's mean and deviation, the function by the values' own.
        if law.function == "LOGN" {
            let [mean, deviation] = [0, 1].map(|index| proposal.attributes[index].1.number());
            let own_mean = (mean + deviation.powi(2) / 2.0).exp();
            arguments = [own_mean, own_mean * deviation.powi(2).exp_m1().sqrt()].map(rounded).into();
        }
        Some(Self { law, arguments })
    }

    /// `None` if a parameter is itself a formula.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        self.arguments.iter().map(|argument| argument.parse().ok()).collect()
    }

    pub fn distribution(&self) -> Option<Distribution> {
        SoleDraw::read(&self.formula())?.distribution()
    }

    pub fn formula(&self) -> String {
        Call { function: self.law.function.to_owned(), arguments: self.arguments.clone() }.to_string()
    }
}

/// A formula that gives one of some values by chance.
#[derive(Clone)]
pub(crate) struct Outcomes {
    /// Each is a formula.
    pub values: Vec<String>,
    pub chances: Vec<f64>,
}

impl Outcomes {
    const FUNCTION: &str = "DISC";

    pub fn read(formula: &str) -> Option<Self> {
        let call =
            Call::read(formula).filter(|call| call.function == Self::FUNCTION && call.arguments.len() % 2 == 0)?;
        let chances = call.arguments.iter().skip(1).step_by(2).map(|chance| chance.parse().ok());
        Some(Self { chances: chances.collect::<Option<_>>()?, values: call.arguments.into_iter().step_by(2).collect() })
    }

    pub fn formula(&self) -> String {
        let pairs = self.values.iter().zip(&self.chances);
        let arguments = pairs.flat_map(|(value, &chance)| [value.clone(), lang::write_constant(&chance.into())]);
        Call { function: Self::FUNCTION.to_owned(), arguments: arguments.collect() }.to_string()
    }
}

#[cfg(test)]
mod tests {
    use quisim_core::results::View;
    use quisim_core::{Model, Options};

    use super::*;

    #[test]
    fn the_density_shown_is_that_of_what_the_formula_draws() {
        for law in LAWS {
            let draw = law.with_mean(10.0);
            let moments = draw.distribution().unwrap().moments();
            assert!((moments.mean - 10.0).abs() < 1e-3, "{}", law.name);
            let squared = format!("({} - 10) ** 2", draw.formula());
            let text = format!(
                "Steering {{ duration: 4000; seed: 1 }} Statistics {{ id: drawn }} Leave {{ id: exit }}
                 Arrive {{ id: door; duration: 1 }} Pipe {{ from: door.outlet; to: exit.inlet }}
                 Function {{ id: draw; numParameters: 1; code: 'M[0] = {squared}' }}
                 Wire {{ from: door.measureNumPassed; to: draw.parameters[0] }}
                 Wire {{ from: draw.measures[0]; to: drawn.parameters[0] }}"
            );
            let outcome = Model::load(&text).unwrap().run(&Options::default()).unwrap();
            let Some(View::Statistics(drawn)) = &outcome.editions[0].blocks[1].view else { panic!("no statistics") };
            let deviation = drawn.replication_means(0).flatten().next().unwrap().sqrt();
            assert!((deviation / moments.deviation - 1.0).abs() < 0.1, "{}: {deviation}", law.name);
        }
    }

    #[test]
    fn other_tools_spellings_are_recognised_but_real_powers_are_not() {
        let meant = |formula| Draw::meant_by(formula).map(|draw| draw.formula());
        assert_eq!(meant("exp(12.5)").unwrap(), "EXPO(12.5)");
        assert_eq!(meant("Triangular(1,2,5)").unwrap(), "TRIA(1, 2, 5)");
        assert!(["EXPO(3)", "exp(-2)", "exp(NORM(1, 2))", "2 * exp(1)", "log(3)"].iter().all(|it| meant(it).is_none()));
    }
}
