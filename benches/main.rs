//! The benchmarks. `cargo bench -- NAME` runs the groups whose names contain NAME.

mod measure;
#[path = "../tests/web_worker.rs"]
mod web_worker;
#[cfg(feature = "editor")]
mod window;

use quisim_core::blocks::types;
use std::fmt::Write;
use std::process::Command;

use measure::{cost, file, median, quisim, report, run, scratch, try_cost};

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let groups: &[(&str, fn())] = &[
        ("floor", against_the_floor),
        ("agents", agents),
        ("features", features),
        ("replications", replications),
        ("memory", memory),
        ("loading", loading),
        ("stocks", stocks),
        ("browser", browser),
        #[cfg(feature = "editor")]
        ("editor-running", window::running),
        #[cfg(feature = "editor")]
        ("editor-canvas", window::canvas),
        #[cfg(feature = "editor")]
        ("editor-scene", window::scene),
        #[cfg(feature = "editor")]
        ("editor-space", window::space),
    ];
    for (_, group) in groups.iter().filter(|(name, _)| name.contains(&wanted)) {
        group();
    }
}

/// Builds a hand-written program.
fn peer(name: &str) -> std::path::PathBuf {
    cost(
        Command::new("rustc")
            .args(["-O", "--edition=2021"])
            .arg(file(&format!("peers/{name}.rs")))
            .arg("-o")
            .arg(scratch(name)),
    );
    scratch(name)
}

fn agents() {
    let floor = peer("agents");
    // The model, its replications, and the floor's result with five standard errors.
    for (model, runs, expected, tolerance) in
        [("schelling", "100", 16.28, 0.11), ("flocking", "50", 49.9, 6.8), ("sir-network", "50", 0.9306, 0.0033)]
    {
        let share = median(|| {
            let ours = run(model, &[]);
            let result = ours.json()["editions"][0]["blocks"]["result"]["inputs"][0]["mean"].as_f64();
            assert!(result.is_some_and(|result| f64::abs(result - expected) < tolerance), "{model}: {result:?}");
            cost(Command::new(&floor).args([model, runs])).cpu_seconds / ours.cpu_seconds
        });
        report(&format!("{model}: share of the floor's speed"), &format!("{share:.2}"), "at least 0.15");
    }
    let lamps = |count: &str| run("lamps", &["--set", &format!("lamps.count={count}")]);
    report(
        "a million agents with two States: peak memory",
        &format!("{:.0} MB", lamps("1000000").peak_megabytes),
        "under 300",
    );
    let ratio = median(|| lamps("1000000").cpu_seconds / lamps("100000").cpu_seconds);
    report("a million agents: time, against 100,000", &format!("{ratio:.1} times"), "about 10");
}

fn against_the_floor() {
    let floor = peer("floor");
    // The model, the floor's workload and customers, SimPy's customers, the known mean sojourn, the share to reach.
    let workloads = [
        ("mm1", "mm1", 1e7, 3e5, 500.0, 0.50),
        ("tandem", "tandem", 1e6, 3e4, 49.89, 0.55),
        ("hold", "hold", 1e6, 1e6, 88_894.0, 0.70),
        ("scripted", "mm1", 1e7, 3e5, 500.0, 0.40),
        ("job-shop", "job-shop", 2e6, 6e4, 5.17, 0.35),
        ("job-shop-wired", "job-shop", 2e6, 6e4, 5.17, 0.15),
        ("ward", "ward", 2e6, 4e4, 176.4, 0.30),
    ];
    for (model, workload, customers, simpy_customers, theory, target) in workloads {
        let floor_seconds = || cost(Command::new(&floor).args([workload, &f64::to_string(&customers)])).cpu_seconds;
        let share = median(|| {
            let ours = run(model, &[]);
            let sojourn = ours.json()["editions"][0]["blocks"]["times"]["inputs"][0]["mean"].as_f64();
            assert!(sojourn.is_some_and(|sojourn| (sojourn / theory - 1.0_f64).abs() < 0.03), "{model}: {sojourn:?}");
            floor_seconds() / ours.cpu_seconds
        });
        let simpy = try_cost(
            Command::new("python3")
                .arg(file("peers/with_simpy.py"))
                .args([workload, &f64::to_string(&simpy_customers)]),
        );
        let simpy = match simpy.and_then(|cost| cost.output.trim().parse::<f64>().ok()) {
            Some(seconds) => format!("{:.4}", floor_seconds() / customers / (seconds / simpy_customers)),
            None => "is not installed".to_owned(),
        };
        report(
            &format!("{model}: share of the floor's speed"),
            &format!("{share:.2} (SimPy {simpy})"),
            &format!("at least {target:.2}"),
        );
    }
}

fn features() {
    let plain = || run("mm1", &["--duration", "250000000"]).nanoseconds_per_event();
    report("mm1: cost per event", &format!("{:.0} ns", median(plain)), "");
    for model in ["priority", "reneging", "preemption", "set-get", "decide", "pack", "resource"] {
        let ratio = median(|| run(model, &[]).nanoseconds_per_event() / plain());
        report(&format!("{model}: cost per event, against mm1"), &format!("{ratio:.1} times"), "at most 3");
    }
    let crowded =
        |waiting| median(|| run("crowd", &["--set", &format!("crowd.capacity={waiting}")]).nanoseconds_per_event());
    let costs = [100, 1000, 10_000, 100_000].map(|waiting| format!("{:.0}", crowded(waiting)));
    report("crowd: per event with 10^2 to 10^5 waiting", &format!("{} ns", costs.join(", ")), "O(log n)");
}

fn replications() {
    let on = |threads| run("mm1", &["--duration", "12500000", "--replications", "200", "--threads", threads]);
    let speedup = median(|| {
        let (one, two) = (on("1"), on("2"));
        assert!(one.output == two.output, "the output depends on the number of threads");
        one.wall_seconds / two.wall_seconds
    });
    report("200 replications on 2 threads, against 1", &format!("{speedup:.2} times as fast"), "at least 1.8");
    let one_long_run = || run("flow-shop", &["--replications", "1", "--set", "orders.capacity=2000000"]);
    let ratio = median(|| run("flow-shop", &[]).nanoseconds_per_event() / one_long_run().nanoseconds_per_event());
    report("flow shop: 100,000 runs against one, per event", &format!("{ratio:.2} times"), "at most 2");
}

fn memory() {
    let [short, long] =
        ["125000000", "1250000000"].map(|duration| run("mm1", &["--duration", duration]).peak_megabytes);
    report("mm1: peak memory for 10^6 and 10^7 customers", &format!("{short:.1} and {long:.1} MB"), "under 30, flat");
    report("hold: peak memory", &format!("{:.1} MB", run("hold", &[]).peak_megabytes), "under 60");
}

/// Stations in a row, each of five blocks, one of them with code of its own.
fn long_line(blocks: usize) -> String {
    let mut text = "Arrive { id: teller0 }\n".to_owned();
    for n in 1..=blocks / 5 {
        let station = format!(
            "RandomExponential {{ id: time{n} }}\nFunction {{ id: scale{n}; code: \"M[0] = {n} * P[0]\" }}\n\
             Queue {{ id: line{n} }}\nPerform {{ id: teller{n} }}\nStatistics {{ id: waits{n} }}\n\
             Pipe {{ from: teller{}.outlet; to: line{n}.inlet }}\nPipe {{ from: line{n}.outlet; to: teller{n}.inlet }}\n\
             Wire {{ from: time{n}.measureRandomVariate; to: scale{n}.parameters[0] }}\n\
             Wire {{ from: scale{n}.measures[0]; to: teller{n}.parameterDuration }}\n\
             Wire {{ from: line{n}.measureWait; to: waits{n}.parameters[0] }}",
            n - 1
        );
        writeln!(text, "{station}").expect("writing to memory cannot fail");
    }
    text
}

fn loading() {
    let small = median(|| run("mm1", &["--duration", "10000"]).wall_seconds * 1e3);
    report("a small model, start to exit", &format!("{small:.1} ms"), "at most 20");
    let [tenth, whole] = [1000, 10_000].map(|blocks| {
        let path = scratch("line.qml");
        std::fs::write(&path, long_line(blocks)).expect("the build folder should be writable");
        median(|| cost(quisim().arg("check").arg(&path)).wall_seconds)
    });
    report("check 1,000 and 10,000 blocks", &format!("{tenth:.3} and {whole:.3} s"), "at most 0.3, linear");
}

fn stocks() {
    let model = std::fs::read_to_string(file("models/epidemic.qml")).expect("the model should be there");
    let model = quisim_core::Model::load(&model).expect("the model should load");
    let steering =
        model.diagram().blocks.iter().find(|block| block.is(types::STEERING)).expect("it should have a Steering");
    let [duration, dt] = ["duration", "dt"].map(|name| quisim_core::graph::Attributes::number(steering, name));
    let rate = median(|| duration / dt / run("epidemic", &[]).cpu_seconds / 1e6);
    report("epidemic: Euler steps a second", &format!("{rate:.2} million"), "at least 1");
}

fn browser() {
    if !file("../target/web").is_dir() {
        return report("mm1 in Chromium", "needs web/build", "");
    }
    let text = std::fs::read_to_string(file("models/mm1.qml")).expect("the model should be there");
    let model = quisim_core::Model::load(&text).expect("the model should load");
    let browser = web_worker::Browser::start();
    let share = median(|| {
        let began = std::time::Instant::now();
        let (outcome, said) = browser.run(model.draft(), Default::default());
        let seconds = began.elapsed().as_secs_f64();
        assert!(outcome.is_some(), "{said:?}");
        run("mm1", &[]).wall_seconds / seconds
    });
    report("mm1 in Chromium", &format!("{share:.2} of the command line's speed"), "at least 0.4");
}
