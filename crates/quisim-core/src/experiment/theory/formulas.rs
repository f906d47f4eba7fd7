//! The long-run means of a single station. Knows no model.

/// Servers, or places with a probability that matters.
const MOST_STATES: f64 = 5e6;

/// A station with Poisson arrivals and exponential times.
#[derive(Clone, Copy, Debug)]
pub(super) struct Markov {
    pub rate: f64,
    /// The mean, as is `patience`.
    pub service: f64,
    pub servers: f64,
    /// Waiting places.
    pub room: f64,
    pub patience: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Means {
    pub waiting: f64,
    pub busy: f64,
    /// The shares of all arrivals that find no room, that give up, and that are served.
    pub lost: f64,
    pub reneged: f64,
    pub served: f64,
    /// The wait of those who are served, in order of arrival.
    pub wait_until_served: f64,
}

/// How many wait in M/M/c. Erlang's recursion needs no powers or factorials, which overflow from 171 servers on.
pub(super) fn erlang_waiting(offered: f64, servers: f64) -> Option<f64> {
    let mut blocking = 1.0;
    for server in 1..=servers as u64 {
        blocking = offered * blocking / (server as f64 + offered * blocking);
        if blocking == 0.0 {
            break;
        } else if server as f64 > MOST_STATES {
            return None;
        }
    }
    let load = offered / servers;
    Some(blocking / (1.0 - load * (1.0 - blocking)) * load / (1.0 - load))
}

/// By Allen and Cunneen, from the squared coefficients of variation. With Poisson arrivals it is exact for exponential
/// service, and for one server, where it is the formula of Pollaczek and Khinchine.
pub(super) fn waiting(offered: f64, servers: f64, gap_variability: f64, service_variability: f64) -> Option<f64> {
    Some(erlang_waiting(offered, servers)? * (gap_variability + service_variability) / 2.0)
}

impl Markov {
    /// Sums over the birth and death chain. The room or the patience is finite.
    pub fn means(self) -> Option<Means> {
        const RESCALED_FROM: f64 = 1e150;
        let Self { rate, service, servers, room, patience } = self;
        let full_rate = servers / service;
        // Each sum is weighted with the state's probability, which is known only up to a factor until the end.
        let mut sums = [0.0; 6];
        let (mut weight, mut wait_if_served) = (1.0, 0.0);
        for inside in (0..MOST_STATES as u64).map(|inside| inside as f64) {
            let (busy, waiting) = (inside.min(servers), (inside - servers).max(0.0));
            let is_full = inside >= servers + room;
            // The rate of moving up or giving up, for one who arrives now.
            let progress = (inside + 1.0).min(servers) / service + (inside + 1.0 - servers).max(0.0) / patience;
            let has_to_wait = inside >= servers;
            wait_if_served += if has_to_wait { 1.0 / progress } else { 0.0 };
            let served = f64::from(!is_full) * if has_to_wait { full_rate / progress } else { 1.0 };
            let terms = [1.0, waiting, busy, f64::from(is_full), served, served * wait_if_served];
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += weight * term);
            weight *= rate / progress;
            if is_full || (rate < progress && weight < 1e-40 * sums[0]) {
                let [_, waiting, busy, lost, served, waits] = sums.map(|sum| sum / sums[0]);
                let reneged = waiting / patience / rate;
                return Some(Means { waiting, busy, lost, reneged, served, wait_until_served: waits / served });
            }
            if weight > RESCALED_FROM {
                sums = sums.map(|sum| sum / weight);
                weight = 1.0;
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn markov(offered: f64, servers: f64, room: f64, patience: f64) -> Means {
        Markov { rate: offered, service: 1.0, servers, room, patience }.means().unwrap()
    }

    /// Servers and the traffic in erlangs that they carry at a loss of 1%, as in any table of Erlang's B formula.
    #[test]
    fn losses_match_the_erlang_b_table() {
        for (servers, offered) in
            [(5.0, 1.361), (10.0, 4.461), (20.0, 12.03), (50.0, 37.90), (100.0, 84.06), (1000.0, 971.2)]
        {
            assert!((markov(offered, servers, 0.0, f64::INFINITY).lost - 0.01).abs() < 2e-5, "{servers}");
        }
    }

    /// Traffic, servers and queue length, as in the tables of M/M/c in textbooks of operations management.
    #[test]
    fn queue_lengths_match_the_erlang_c_table() {
        for (offered, servers, length) in
            [(0.8, 1.0, 3.2), (1.5, 2.0, 1.929), (2.0, 3.0, 0.889), (3.0, 4.0, 1.528), (4.0, 5.0, 2.216)]
        {
            assert!((erlang_waiting(offered, servers).unwrap() - length).abs() < 6e-4);
            assert!((markov(offered, servers, 1e4, f64::INFINITY).waiting - length).abs() < 6e-4);
        }
    }

    /// The references are the textbook sums in exact fractions.
    #[test]
    fn a_thousand_servers_cost_no_precision() {
        assert!((erlang_waiting(990.0, 1000.0).unwrap() / (99.0 * 0.659_080_421_880_854_5) - 1.0).abs() < 1e-12);
        assert!((markov(990.0, 1000.0, 0.0, f64::INFINITY).lost / 0.018_965_776_430_814_613 - 1.0).abs() < 1e-12);
        assert_eq!(erlang_waiting(5.0, 1e15), Some(0.0));
    }

    /// If patience is distributed like service, everybody leaves at one rate, as in M/M/∞.
    #[test]
    fn with_patience_like_service_the_number_inside_is_poisson() {
        for (offered, servers) in [(3.0, 2.0), (1200.0, 1000.0)] {
            let means = markov(offered, servers, f64::INFINITY, 1.0);
            assert!((means.waiting + means.busy - offered).abs() < 1e-9);
            assert!((means.served + means.reneged - 1.0).abs() < 1e-12);
        }
    }
}
