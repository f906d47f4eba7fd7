//! Each kind of waiting, and what the engine says about it.

use super::*;

fn run_until(blocks: &str, chains: &[&str], time: f64) -> Experiment {
    let mut experiment = Experiment::new(&load(&format!("{blocks}\n{}", pipes(chains))), &Options::default());
    experiment.start_next_run();
    experiment.advance(u64::MAX, time);
    experiment
}

/// The causes for the `nth` entity in a block, from the nearest to the root.
fn why(experiment: &Experiment, id: &str, nth: usize) -> Vec<String> {
    let block = experiment.model.diagram().find(id).unwrap();
    let number = experiment.holding(block, nth + 1).entities[nth].0.number;
    experiment.explain(block, number).into_iter().map(|cause| cause.text).collect()
}

const DOOR: &str = "Arrive { id: door; duration: 10 } Queue { id: line } Leave { id: exit }";

#[test]
fn a_busy_server_is_found_through_the_line_and_through_passages() {
    let blocks = format!("{DOOR} Meter {{ id: count }} Get {{ id: get }} Perform {{ id: teller; duration: 51.5 }}");
    let experiment = run_until(&blocks, &["door > line > count > get > teller > exit"], 25.0);
    let root = "teller is full, 1 of 1; it finishes #1 at 51.5";
    assert_eq!(why(&experiment, "line", 0), [root]);
    assert_eq!(why(&experiment, "line", 1), ["it is number 2 in line, where #2 goes first", root]);
    assert_eq!(why(&experiment, "teller", 0), ["teller works on it until 51.5"]);
}

#[test]
fn a_blocked_server_leads_on_to_what_blocks_it() {
    let blocks = "Arrive { id: door; duration: 1 } Perform { id: fast; duration: 1 } Queue { id: gap; capacity: 1 }
                  Perform { id: slow; duration: 100 }";
    let experiment = run_until(blocks, &["door > fast > gap > slow"], 50.0);
    let causes = [
        "fast is full, 1 of 1; #3 is finished but cannot go on",
        "gap is full, 1 of 1",
        "slow is full, 1 of 1; it finishes #1 at 101",
    ];
    assert_eq!(why(&experiment, "door", 0), causes);
    assert_eq!(why(&run_until(blocks, &["door > fast > gap > slow"], 150.0), "slow", 0), ["no pipe leaves slow at O"]);
}

#[test]
fn closed_passages_say_what_closes_them() {
    let cases = [
        ("Decide { id: gate }", "gate", "gate.outlets[0]", "gate selects no outlet: S is -1"),
        ("Select { id: gate }", "gate.inlets[0]", "gate", "gate selects no inlet: S is -1"),
        ("Select { id: gate; selectedInlet: 1 }", "gate.inlets[0]", "gate", "gate selects inlet 1, not inlet 0"),
        ("Meter { id: gate; capacity: 1 }", "gate", "gate", "gate has let its quota through, 1 of 1"),
        ("Meter { id: gate; active: false }", "gate", "gate", "gate is not active"),
        ("Set { id: gate; active: false }", "gate", "gate", "gate is not active"),
        ("Perform { id: gate; capacity: 0 }", "gate", "gate", "gate has a capacity of 0"),
        ("Pack { id: gate }", "gate", "gate", "gate has no packet to fill"),
    ];
    for (gate, inlet, outlet, cause) in cases {
        let chains = [&*format!("door > line > {inlet}"), &*format!("{outlet} > exit")];
        assert_eq!(why(&run_until(&format!("{DOOR} {gate}"), &chains, 15.0), "line", 0), [cause]);
    }
}

#[test]
fn a_drawn_route_is_named_and_asking_draws_nothing() {
    let blocks = format!(
        "{DOOR} Decide {{ id: fork }} Perform {{ id: teller; duration: 99 }} RandomUniform {{ id: dice; lower: 1; upper: 2 }}
         Wire {{ from: dice.measureRandomVariate; to: fork.parameterSelectedOutlet }}"
    );
    let experiment =
        run_until(&blocks, &["door > line > fork", "fork.outlets[0] > exit", "fork.outlets[1] > teller"], 15.0);
    let draws = experiment.sim.draws();
    assert_eq!(
        why(&experiment, "line", 0),
        ["fork drew outlet 1 for it", "teller is full, 1 of 1; it finishes #1 at 99"]
    );
    assert_eq!(experiment.sim.draws(), draws);
}

#[test]
fn a_lineup_names_the_inlet_it_needs_or_the_outlet_that_is_closed() {
    let blocks = format!("{DOOR} Provide {{ id: more }} Lineup {{ id: lineup; numConnectors: 3 }}");
    let chains =
        ["door > lineup.inlets[0]", "more > lineup.inlets[1]", "lineup.outlets[0] > exit", "lineup.outlets[1] > exit"];
    assert_eq!(why(&run_until(&blocks, &chains, 5.0), "lineup", 0), ["lineup still needs inlet 2"]);
    let complete = run_until(&blocks, &[&chains[..], &["more > lineup.inlets[2]"]].concat(), 5.0);
    assert_eq!(
        why(&complete, "lineup", 0),
        ["lineup lets its group go only when all can", "no pipe leaves lineup at O2"]
    );
}

#[test]
fn packets_wait_for_their_items() {
    let blocks = format!(
        "{DOOR} Provide {{ id: boxes }} Pack {{ id: pack; capacity: 2 }} Unpack {{ id: unpack }} Perform {{ id: shelf }}"
    );
    let experiment = run_until(&blocks, &["door > pack > unpack > shelf", "boxes > pack.inPacket"], 25.0);
    assert_eq!(why(&experiment, "pack", 0), ["pack has 1 of the 2 items that a packet needs"]);
    let causes = ["unpack has items left to let out: 1", "shelf is full, 1 of 1; it finishes #3 at 1010"];
    assert_eq!(why(&experiment, "unpack", 1), causes);
}

#[test]
fn preemption_explains_the_halted_and_the_refused() {
    let teller = |ascending| {
        format!("{DOOR} Perform {{ id: teller; preemptive: true; criterion: 'lastEntryTime'; ascending: {ascending} }}")
    };
    let halted = run_until(&teller(false), &["door > line > teller > exit"], 15.0);
    let cause = "it is halted with 990 of work left: teller is full, 1 of 1; it finishes #2 at 1010";
    assert_eq!(why(&halted, "teller", 1), [cause]);
    let refused = run_until(&teller(true), &["door > line > teller > exit"], 15.0);
    assert_eq!(
        why(&refused, "line", 0),
        ["teller is full, 1 of 1, and no running job ranks lower; it finishes #1 at 1000"]
    );
}

#[test]
fn an_entity_out_of_patience_says_that_its_way_out_is_closed() {
    let blocks = "Arrive { id: door; duration: 1 } Queue { id: line; renegeDuration: 1 } Perform { id: teller }";
    let causes = ["it has run out of patience in line, but R is closed", "no pipe leaves line at R"];
    assert_eq!(why(&run_until(blocks, &["door > line > teller"], 5.0), "line", 1), causes);
}

#[test]
fn a_deadlock_names_the_blocks_that_wait_for_each_other() {
    let blocks = format!("{DOOR} Perform {{ id: lathe; duration: 8 }} Perform {{ id: oven; duration: 8 }}");
    let mut experiment = run_until(&blocks, &["door > line > lathe > oven > lathe"], 5.0);
    assert_eq!(experiment.deadlock(), None);
    experiment.advance(u64::MAX, f64::INFINITY);
    assert_eq!(experiment.deadlock(), Some((vec![3, 4], "lathe and oven wait for each other".to_owned())));
    assert_eq!(
        experiment.outcome().warnings[0].message,
        "a run ends in a deadlock: lathe and oven wait for each other"
    );
}

#[test]
fn a_decide_or_route_names_the_way_that_it_has_chosen() {
    let cases = [
        ("Decide { id: it; chances: [0, 1] }", "it drew outlet 1 for it"),
        ("Decide { id: it; conditions: ['1 > 2', '2 > 1'] }", "it selects outlet 1 for it, since 2 > 1"),
        ("Decide { id: it; conditions: ['1 > 2'] }", "it meets no condition of it, which leaves outlet 1"),
        ("Decide { id: it; selectedOutlet: '2 - 1' }", "it selects outlet 1 for it"),
        ("Route { id: it; routes: [[0], [1, 0]]; by: '2 - 1' }", "it sends it to step 0 of route 1"),
    ];
    for (block, cause) in cases {
        let blocks = format!("{DOOR} {block} Perform {{ id: shut; capacity: 0 }}");
        let experiment = run_until(&blocks, &["door > line > it", "it.outlets[0] > exit", "it.outlets[1] > shut"], 5.0);
        assert_eq!(why(&experiment, "line", 0), [cause, "shut has a capacity of 0"]);
    }
}

#[test]
fn a_join_names_who_is_missing_and_a_split_what_it_still_has() {
    let blocks =
        format!("{DOOR} Split {{ id: fork; copies: 3 }} Perform {{ id: lab; duration: 8 }} Join {{ id: meet }}");
    let experiment = run_until(&blocks, &["door > line > fork > meet > exit", "fork.outCopies > lab > meet"], 12.0);
    assert_eq!(why(&experiment, "meet", 0), ["meet waits for #3 and #4, from the split of #1"]);
    let causes =
        ["fork splits one entity at a time, and has 1 left to send on", "lab is full, 1 of 1; it finishes #3 at 16"];
    assert_eq!(why(&experiment, "line", 0), causes);
    let experiment = run_until(&blocks, &["door > line > fork > meet > exit", "fork.outCopies > exit"], 5.0);
    assert_eq!(why(&experiment, "meet", 0), ["meet waits in vain: #2 has left the model"]);
    let experiment = run_until(&format!("{DOOR} Join {{ id: meet; key: 7; count: 3 }}"), &["door > meet > exit"], 15.0);
    assert_eq!(why(&experiment, "meet", 1), ["meet has 2 of the 3 it needs with the key 7"]);
}

#[test]
fn a_batch_says_what_it_lacks_or_what_refuses_its_packet() {
    let blocks = format!("{DOOR} Batch {{ id: rack; size: 3; timeout: 15 }} Perform {{ id: shut; capacity: 0 }}");
    let why_at = |time, nth| why(&run_until(&blocks, &["door > rack > shut"], time), "rack", nth);
    assert_eq!(why_at(12.0, 1), ["rack has 2 of 3, and waits for more until 15"]);
    assert_eq!(why_at(17.0, 1), ["its batch of 2 is ready", "shut has a capacity of 0"]);
    assert_eq!(why_at(35.0, 3), ["the batch of #1 goes first", "shut has a capacity of 0"]);
}

#[test]
fn a_conveyor_tells_moving_from_held_up() {
    let blocks = "Arrive { id: door; duration: 0 } Conveyor { id: belt; length: 3 } Perform { id: shut; capacity: 0 }";
    let why_at = |time, id, nth| why(&run_until(blocks, &["door > belt > shut"], time), id, nth);
    assert_eq!(why_at(0.5, "door", 0), ["the start of belt is taken until 1"]);
    assert_eq!(why_at(2.5, "door", 0), ["belt is full, 3 of 3", "belt carries it to the end by 3"]);
    assert_eq!(why_at(5.0, "belt", 2), ["it is held up on belt behind #1", "shut has a capacity of 0"]);
}

#[test]
fn a_claim_is_followed_to_those_who_hold_the_units() {
    let blocks = format!(
        "{DOOR} Resource {{ id: nurses; capacity: 2 }} Perform {{ id: examine; uses: ['nurses']; duration: 52 }}"
    );
    let experiment = run_until(&blocks, &["door > line > examine > exit"], 25.0);
    let root = "examine needs 1 of nurses; both are with #1 and #2 at examine, the first until 52";
    assert_eq!(why(&experiment, "line", 0), [root]);
    assert_eq!(experiment.deadlock(), None);

    let failing = format!("{blocks} Downtime {{ target: 'nurses'; uptime: 15; downtime: 99; together: true }}");
    let experiment = run_until(&failing, &["door > line > examine > exit"], 25.0);
    assert_eq!(why(&experiment, "examine", 0), ["it is halted with 37 of work left, until its unit is repaired"]);
    assert!(why(&experiment, "line", 0)[0].contains("both are down"));
}

#[test]
fn two_entities_that_hold_what_the_other_needs_are_a_deadlock() {
    let side = |name: &str, first: &str, second: &str| {
        format!(
            "Arrive {{ id: {name} }} Seize {{ id: {name}Takes; resources: ['{first}'] }} Perform {{ id: {name}Walks; duration: 1 }}
             Queue {{ id: {name}Waits }} Seize {{ id: {name}Needs; resources: ['{second}'] }} Resource {{ id: {first} }}"
        )
    };
    let blocks = format!("{} {} Leave {{ id: exit }}", side("ann", "fork", "knife"), side("bob", "knife", "fork"));
    let chains = ["ann", "bob"].map(|it| format!("{it} > {it}Takes > {it}Walks > {it}Waits > {it}Needs > exit"));
    let experiment = run_until(&blocks, &[&chains[0], &chains[1]], 5.0);
    let causes = [
        "annNeeds needs 1 of knife; it is with #1 at bobWaits",
        "bobNeeds needs 1 of fork; it is with #2 at annWaits",
        "annWaits and bobWaits wait for each other over fork and knife",
    ];
    assert_eq!(why(&experiment, "annWaits", 0), causes);
    let sentence = experiment.deadlock().unwrap().1;
    assert!(sentence.starts_with(causes[2]) && sentence.contains("#2 needs knife, which #1 holds"), "{sentence}");
    assert!(experiment.sim.deadlock().unwrap().advice().contains("in the same order"));
}

#[test]
fn an_entity_that_needs_what_it_holds_is_warned_of_once() {
    let blocks = format!(
        "{DOOR} Resource {{ id: bed }} Decide {{ id: fork; chances: [0.5, 0.5] }} Seize {{ id: admit; resources: ['bed'] }}
         Queue {{ id: ward }} Perform {{ id: treat; uses: ['bed'] }} Steering {{ duration: 200; replications: 9; seed: 1 }}"
    );
    let chains = ["door > fork", "fork.outlets[0] > exit", "fork.outlets[1] > line > admit > ward > treat > exit"];
    let warnings = load(&format!("{blocks}\n{}", pipes(&chains))).run(&Options::default()).unwrap().warnings;
    let [warning] = &Vec::from_iter(warnings.iter().filter(|it| it.message.contains("deadlock")))[..] else {
        panic!("{warnings:?}")
    };
    assert!(warning.message.ends_with("ward waits for itself over bed"), "{warning}");
    assert!(warning.to_string().contains("needs more of bed, which it holds itself; a Seize"), "{warning}");
}

#[test]
fn of_many_tenants_only_one_is_followed() {
    let blocks = format!(
        "{DOOR} Resource {{ id: beds; capacity: 3 }} Resource {{ id: nurses; capacity: 0 }} Queue {{ id: ward }}
         Seize {{ id: admit; resources: ['beds'] }} Perform {{ id: treat; uses: ['nurses'] }}"
    );
    let causes = [
        "admit needs 1 of beds; all are with #1, #2 and #3 at ward",
        "#1 waits in ward",
        "treat needs 1 of nurses; it has no units on duty",
    ];
    assert_eq!(why(&run_until(&blocks, &["door > line > admit > ward > treat > exit"], 35.0), "line", 0), causes);
}

#[test]
fn numbers_are_rounded_and_a_load_past_the_capacity_is_accounted_for() {
    let blocks = format!(
        "{DOOR} Number {{ id: s; value: -3.3677309797386554 }} Decide {{ id: gate }}
        Wire {{ from: s.measureValue; to: gate.parameterSelectedOutlet }}"
    );
    let experiment = run_until(&blocks, &["door > line > gate", "gate.outlets[0] > exit"], 5.0);
    assert_eq!(why(&experiment, "line", 0), ["gate selects no outlet: S is -3.36773"]);

    let blocks = format!(
        "{DOOR} Assign {{ id: rank; code: 'entity.rank = entity.number == 2 ? 0 : 1' }}
         Perform {{ id: teller; preemptive: true; criterion: 'rank' }}"
    );
    let cause = "teller is full, 1 of 1, with 1 more halted, and no running job ranks lower; it finishes #2 at 1010";
    assert_eq!(why(&run_until(&blocks, &["door > rank > line > teller > exit"], 25.0), "line", 0), [cause]);
}
