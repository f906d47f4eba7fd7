#!/usr/bin/env bash
# Models that go past a limit, and honest ones that come close, in 2 GB of address space. Takes a few minutes.
# Usage: tests/limits.sh target/release/quisim [PART OF A CASE'S NAME]
set -uo pipefail
quisim=$(realpath "$1") wanted=${2:-} failures=0
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder" || exit
ulimit -v 2000000

# expect NAME STATUS PATTERN [ARGUMENT...] runs the model on standard input. What it prints must match the pattern.
expect() {
    local name=$1 status=$2 pattern=$3 start=$SECONDS
    shift 3
    [[ $name == *"$wanted"* ]] || return 0
    cat >model.qml
    timeout 120 "$quisim" "${command:-run}" model.qml "$@" >output 2>&1
    local found=$?
    if ((found == status)) && grep -qE -- "$pattern" output && ! grep -q panicked output; then
        printf 'ok    %3d s  %s\n' $((SECONDS - start)) "$name"
    else
        printf 'FAIL  %3d s  %s: status %d\n%s\n' $((SECONDS - start)) "$name" "$found" "$(head -c 600 output)"
        failures=$((failures + 1))
    fi
}

# each N TEMPLATE prints it for % from 1 to N, with ~ for the number before.
each() {
    awk -v n="$1" -v text="$2" 'BEGIN {
        parts = split(text, part, /[%~]/); marks = text; gsub(/[^%~]/, "", marks)
        for (i = 1; i <= n; i++) {
            for (p = 1; p < parts; p++) printf "%s%d", part[p], i - (substr(marks, p, 1) == "~")
            print part[parts]
        }
    }'
}
repeat() { yes "$2" | head -n "$1" | tr -d '\n'; }
pipe() { echo "Pipe { from: $1; to: $2 }"; }
wire() { echo "Wire { from: $1; to: $2 }"; }

meters() {
    echo "Arrive { id: m0 } Leave { id: exit } Steering { duration: 100 } $(pipe "m$1.outlet" exit.inlet)"
    each "$1" "Meter { id: m% } $(pipe m~.outlet m%.inlet)"
}
functions() {
    echo "Number { id: n; value: 1 } Function { id: f0; code: 'M[0] = P[0]' } $(wire n.measureValue 'f0.parameters[0]')"
    each "$1" "Function { id: f%; code: 'M[0] = P[0] + 1' } $(wire 'f~.measures[0]' 'f%.parameters[0]')"
}
# Every path ends at a block that is $1.
lattice() {
    echo "Arrive { id: door } Meter { id: a0 } Meter { id: b0 } $1 Steering { duration: 100 }"
    pipe door.outlet a0.inlet && pipe door.outlet b0.inlet && pipe a60.outlet end.inlet && pipe b60.outlet end.inlet
    each 60 "Meter { id: a% } Meter { id: b% }"
    for from in a b; do for to in a b; do each 60 "$(pipe "$from~.outlet" "$to%.inlet")"; done; done
}
# Counts arrivals into block $1, called sink.
counted() {
    echo "Arrive { id: door; duration: 1 } Leave { id: exit } $1 Steering { duration: $2 } $(pipe door.outlet exit.inlet)"
    wire exit.measureNumPassed 'sink.parameters[0]'
}
code() { expect "JavaScript: $1" 1 "of hog.*($2)" <<<"Function { id: hog; init: \"$3\" }"; }

expect "a file of 33 MB" 1 "limit of 32 MB" < <(head -c 33000000 /dev/zero | tr '\0' ' ')
expect "a binary file" 1 "UTF-8" < <(head -c 1000000 "$quisim")
expect "30 MB of zeros" 1 "error" < <(head -c 30000000 /dev/zero)
expect "30 MB of braces" 1 "error" < <(head -c 30000000 /dev/zero | tr '\0' '{')
expect "30 MB of tiny blocks" 1 "limit" < <(repeat 7000000 "A{} ")
expect "a list of 15 million numbers" 1 "limit|must be" < <(echo "Queue { capacity: [$(repeat 15000000 1,)] }")
expect "lists nested a million deep" 1 "32" < <(echo "Number { value: $(repeat 1000000 [)")
expect "100,001 blocks" 1 "Queue is past the limit of 100000 blocks" < <(each 100001 "Queue {}")
expect "100,000 blocks" 0 "Seed" < <(each 100000 "Queue {}")
expect "1e9 outlets" 1 "fan is past the limit of 1000 sockets" <<<"Decide { id: fan; numOutlets: 1e9 }"
expect "too many sockets in all" 1 "limit of 2000000 sockets" < <(each 3000 "Decide { numOutlets: 1000 }")
expect "200,000 pipes between two blocks" 0 "Seed" < <(meters 1 && each 200000 "$(pipe m0.outlet exit.inlet)")
expect "a chain of 50,000 pass-through blocks" 1 "m[0-9]+ .*limit of 2000" < <(meters 50000)
expect "a chain of 1,900 pass-through blocks" 0 "Seed" < <(meters 1900)
expect "a chain of 50,000 Functions" 1 "f[0-9]+ .*limit of 2000" < <(functions 50000)
expect "a chain of 1,900 Functions" 0 "f1900 .* 1901" < <(functions 1900)
command=draw expect "a picture of 50,000 blocks" 0 "" --out model.svg < <(meters 50000 && echo "Queue { evictExcess: true }")
expect "a lattice that is open" 0 "Seed" < <(lattice "Leave { id: end }")
expect "a lattice that is shut" 0 "Seed" < <(lattice "Queue { id: end; capacity: 0 }")
expect "Provide to Leave" 1 "spring.*limit" <<<"Provide { id: spring } Leave { id: end } $(pipe spring.outlet end.inlet)"
endless_line="Provide { id: spring } Queue { id: end } $(pipe spring.outlet end.inlet)"
expect "Provide to an unlimited Queue" 1 "spring.*limit" <<<"$endless_line"
expect "a line past the memory" 1 "memory past the limit of 50 MB" --max-memory 50 <<<"$endless_line"
expect "Arrive with duration 0" 1 "door.*limit" <<<"Arrive { id: door; duration: 0 } Leave { id: end } $(pipe door.outlet end.inlet)"
expect "a trace of an endless event" 1 "more moves than --trace can hold" --trace trace.csv <<<"$endless_line"
expect "packets nested a million deep" 0 "Seed" <<<"
    Arrive { id: door; duration: 1e9 } Provide { id: boxes } Pack { id: wrap; capacity: 1 } Perform { id: turn; duration: 1 }
    Queue { id: back } Meter { id: rounds; capacity: 1e6 } Leave { id: exit } Steering { duration: 2e6 }
    $(pipe door.outlet back.inlet) $(pipe back.outlet wrap.inlet) $(pipe boxes.outlet wrap.inPacket) $(pipe wrap.outlet turn.inlet)
    $(pipe turn.outlet exit.inlet) $(pipe turn.outlet rounds.inlet) $(pipe rounds.outlet back.inlet)"
expect "a Report of 1e9 rows" 1 "sink.*10000000" < <(counted "Report { id: sink }" 1e9)
for threads in 1 2; do
    expect "a Report of 1e9 rows from many runs, threads: $threads" 1 "time 0 of replication 10, sink.*10000000" \
        --replications 1000 --threads $threads < <(counted "Report { id: sink; clearBetweenReplications: false }" 1.05e6)
done
expect "a Report that its last run overfills" 1 "sink.*10000000" --replications 2 \
    < <(counted "Report { id: sink; clearBetweenReplications: false }" 6e6)
expect "1e9 buckets" 1 "sink.*100000" < <(counted "Histogram { id: sink; numBuckets: 1e9 }" 9)
expect "1e9 batches" 1 "sink.*2000000" < <(counted "Statistics { id: sink; numBatches: 1e9 }" 9)
expect "tiny batches" 1 "sink.*2000000" < <(counted "Statistics { id: sink; batchWidth: 1e-9 }" 9)
expect "a quantile of 1e9 values" 1 "sink.*30000000" < <(counted "Statistics { id: sink; quantile: 0.5 }" 1e9)
expect "a quantile without end" 1 "sink.*30000000" < <(counted "Statistics { id: sink; quantile: 0.5 }" Infinity)
expect "batches without end" 1 "sink.*2000000" < <(counted "Statistics { id: sink; batchWidth: 2 }" Infinity)
expect "a run without end to divide" 1 "sink.*10000000" < <(counted "Statistics { id: sink; numBatches: 2 }" Infinity)
expect "a Table that is a device" 1 "rates.*device" --allow-read /dev <<<'Table { id: rates; file: "/dev/zero" }'
expect "256 threads" 0 "1000 replications" --threads 256 --replications 1000 < <(counted "Statistics { id: sink }" 1000)
expect "an endless run" 1 "limit of 1 second" --timeout 1 < <(counted "Statistics { id: sink }" Infinity)

code "an endless loop" limit "while (true) {}"
code "endless recursion" limit "function f() { f() } f()"
code "branching recursion" limit "const f = n => n && f(n - 1) + f(n - 1); f(99)"
code "10,000 nested brackets" "nest" "$(repeat 10000 '(')1$(repeat 10000 ')')"
code "a regular expression that tries too much" limit "/(a+)+b/.test('a'.repeat(99))"
code "a deep regular expression" "limit|nest|deep" "new RegExp('('.repeat(1e6) + ')'.repeat(1e6))"
code "a deep regular expression in the text" "limit|nest|deep" "/$(repeat 500000 '(')$(repeat 500000 ')')/"
code "a long regular expression" "limit|nest|deep" "new RegExp('a|'.repeat(3e6) + 'b').test('c'); for (;;);"
code "a search of a huge array" limit "Array.prototype.includes.call({ length: 2 ** 53 - 1 }, 1)"
code "a huge array" limit "new Array(4e9).fill(0)"
code "a huge buffer" limit "[1, 2, 3].map(() => new Float64Array(1e8).fill(1))"
code "a huge text" "limit|RangeError" "let s = 'xx'; for (;;) s += s"
code "a huge number" "limit|RangeError" "let n = 3n; for (;;) n *= n"
code "runaway allocation" limit "const all = []; for (;;) all.push(new Array(1000).fill(0))"
code "an endless iterator" limit "[...{ [Symbol.iterator]: () => ({ next: Object }) }]"
code "deep JSON" "limit|deep" "JSON.parse('['.repeat(1e7))"
code "deep JSON from toJSON" "limit|deep" "const o = { toJSON: () => [o] }; JSON.stringify(o)"
code "deep JSON from a replacer" "limit|deep" "JSON.stringify(1, () => [1])"
code "deep JSON from a reviver" "limit|deep" "JSON.parse('[1, 1]', function () { this[1] = [1, 1] })"
code "deep data from a getter" "limit|deep" "const a = []; Object.defineProperty(a, 0, { get: () => a }); a.flat(Infinity)"
code "a deep thing thrown" "threw" "let a = []; for (let i = 0; i < 1e6; i++) a = [a]; throw a"
code "a chain of proxies" "limit|Proxy" "let p = {}; for (let i = 0; i < 1e6; i++) p = new Proxy(p, {}); p.x; for (;;);"
code "a ring of proxies" "limit|Proxy" "const o = {}; Object.setPrototypeOf(o, new Proxy(o, {})); o.x"
code "a chain of prototypes" limit "let o = {}; for (let i = 0; i < 2e6; i++) o = Object.create(o); o.x; o.x = 1; 'y' in o; for (;;);"
code "a chain of literal prototypes" limit "let o = {}; for (let i = 0; i < 2e6; i++) o = { __proto__: o }; o.x; for (;;);"
code "a chain of bound functions" limit "let f = () => 1; for (let i = 0; i < 1e6; i++) { delete f.name; f = f.bind() } f(); ({}) instanceof f; for (;;);"
code "a chain of iterators" limit "let it = [1].values(); for (let i = 0; i < 5e5; i++) it = it.drop(0); it.next(); for (;;);"
code "a chain of generators" limit "function* g() { yield* g() } g().next()"
code "a long list of objects" limit "let o; for (let i = 0; i < 2e6; i++) o = { o }; o = 0; for (;;) [];"
code "a panic of boa" "engine failed" \
    "let n = 1; Array.from({length: 500}, () => ({ toString: () => String(n = n * 16807 % 2147483647) })).sort()"
code "files, network and processes" "none" \
    "if (['require', 'process', 'fetch', 'XMLHttpRequest', 'Qt', 'Deno'].every(name => !(name in globalThis))) throw 'none'"
expect "JavaScript: 20,000 blocks that need boa" 1 "code of f[0-9]+ .*limit" < <(each 20000 "Function { id: f%; context: '/x/' }")
expect "JavaScript: an Explorer that works for long" 0 "30 editions" <<<"
    Explorer { code: 'for (;;) { for (let i = 0; i < 3e6; i++) M[0] = i; yield }' } Steering { editions: 30 }"

echo "$failures failed"
((failures == 0))
