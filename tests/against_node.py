#!/usr/bin/env python3
"""Runs generated JavaScript in Quisim and in Node, and prints the programs whose results differ.

Numeric programs run twice in Quisim: as they are, which is mostly on the fast machine, and forced onto boa. Nothing is
generated whose result the language leaves open, such as the last digit of a sine.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

# In a pattern, «e» is an expression, «s» a statement, «t» something assignable, «o» an operator, «a» one that
# assigns, and «;» the end of a statement. «l» is a list and «x» a text.
Grammar = dict[str, list[str]]


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.strip().splitlines()]


def words(text: str) -> list[str]:
    return text.split()


NUMERIC_LEAVES = words(
    "0 1 1 2 3 7 0.5 2147483647 1e21 (-0) (-1) (-2.5) (1<<31) NaN Infinity undefined true false a a a b b v g h u P[0]"
)
NUMERIC: Grammar = {
    "o": words("+ + + - - * * / / % % < <= > >= == != === !== & | ^ << >> >>>"),
    "a": words("= = = += -= *= /= %= &= |= ^= <<= >>= >>>= &&= ||= ??="),
    "t": words("a a a b b v v g h u (a) (u) M[7]"),
    ";": [";", ";", "\n"],
    "e": lines("""
        «e» «o» «e»
        «e» «o» «e»
        («e»)«o»(«e»)
        («e» «o» «e»)
        a «o» (a «a» «e»)
        v «o» v++
        b «o» f(--b, «e»)
        («t» «a» «e»)
        («t» «a» «e»)
        («t»«a»«t»«a»«e»)
        «t»++
        «t»--
        (++«t»)
        (--«t»)
        («e» && «e»)
        («e» || «e»)
        ((«e») ?? («e»))
        («e», «e»)
        («e» ? «e» : «e»)
        (-(«e»))
        (+(«e»))
        (~«e»)
        (!«e»)
        (((«e») % 9 | 0) ** ((«e») & 7))
        ((«e») ** NaN)
        (1**(«e»))
        ((«e») ** 0)
        («t» **= (!(«e») ? 1 : NaN))
        Math.min(«e», «e», «e»)
        Math.max(«e», «e»)
        Math.round(«e»)
        Math.floor(«e»)
        Math.sign(«e»)
        Math.sqrt(«e»)
        Math.trunc(«e»)
        isNaN(«e»)
        T[«e»]
        [«e», «e»][«e» & 1]
        f(«e», «e»)
        k(«e»)
        IF(«e»,«e»,«e»)
    """),
    "s": lines("""
        ;«t» «a» «e»«;»
        a «a» «e»«;»
        u «a» «e»«;»
        v++«;»
        a-- «o» «e» && (g = «e»);
        b «o» b++ || (h = «e»);
        if («e») { «s» }
        if («e») { «s» «s» } else { «s» }
        if (a < (a = «e»)) g = «e»; else h = «e»;
        for (let i = 0; i < 3; i++) { «s» if («e») continue; b += i; «s» }
        { let n = 0; while (n++ < 3) { «s» if («e») break; «s» } }
        { let n = 0; do { if («e») continue; «s» } while (++n < 2) }
        { const c = «e»; { let a = c; «s» b = a } }
        { var w; v = w; w = «e» }
    """),
}

GENERAL_LEAVES = NUMERIC_LEAVES + words("'5' '' 'x' '1e3' null [] [2] o.p L[0] L.length z z")
GENERAL: Grammar = {
    **NUMERIC,
    "t": NUMERIC["t"][:-1] + words("o.p o['q'] L[0] L[a&1] L[v++&1] z z"),
    "l": lines("""
        L
        [«e», «e», «e»]
        [3, -0, 10, 2.5, 1]
        [«e», , ...L]
        «l».map((a, i) => a «o» «e»)
        «l».filter(b => «e»)
        «l».slice(«e», «e»)
        «l».concat(«e», «l»)
        «l».toReversed()
        «l».map(String).sort()
        «l».map(a => Number(a) | 0).sort((a, b) => a % 3 - b % 3)
        «l».toSorted((a, b) => String(b).length - String(a).length)
        «l».slice().fill(«e», «e»)
        «l».slice().splice(«e», «e»)
        «l».flatMap(a => [a, «e»])
        [...new Set(«l»)]
        [...new Map(«l».map((a, i) => [a, i])).values()]
        [...new Float64Array([«e», 2, «e»]).sort()]
        [...Int32Array.from(«l»).sort((a, b) => b - a)]
        [...(function* (a) { yield a «o» (a = yield «e»); yield* «l» })(«e»)]
        Object.keys({ b: 1, [«e»]: 2, 1: 3, ...o })
        Array.from({ length: 3 }, (a, b) => «e»)
        «x».split(«x»)
    """),
    "x": lines("""
        'A-1234'
        ' é b '
        String(«e»)
        `<${«e»}|${«e»}>`
        (typeof («e»))
        «x».substr(«e», «e»)
        «x».substr(«e»)
        «x».substring(«e», «e»)
        «x».slice(«e», «e»)
        «x».trimLeft()
        «x».trimRight()
        «x».padStart(«e» & 15, «x»)
        «x».replace(/\\d+/g, a => «e»)
        «x».replaceAll('1', '$&$&')
        «x».toUpperCase()
        escape(«x»)
        unescape(«x» + '%41%u20ac%4')
        «l».join(«x»)
        JSON.stringify([«e», { p: «e» }])
        Number(«e»).toFixed(«e» & 7)
        Number(«e»).toPrecision(1 + («e» & 7))
        Number(«e»).toExponential(«e» & 3)
        ((«e») | 0).toString(2 + («e» & 15))
    """),
    "e": NUMERIC["e"]
    + lines("""
        «x»
        «x»
        «x»
        «l»
        «l»
        «l».indexOf(«e»)
        «l».includes(«e»)
        «l».at(«e»)
        «l».reduce((a, b) => a «o» b «o» a++, «e»)
        «l».findLastIndex(a => «e»)
        parseInt(«e»)
        parseFloat(«x»)
        Number.isInteger(«e»)
        Object.is(«e», -0)
        (a «o» ([a, b] = [«e», «e»])[1])
        (({ p: a = «e», ...z } = o), z = z.q)
        (() => «t» «a» «e»)()
        ((a, b = a «o» «e») => a «o» b--)(«e»)
        (function (a) { arguments[0] = «e»; return a «o» arguments.length })(«e»)
        (function r(n) { return n > 1 ? n * r(--n) : «e» })(4)
        (n => n++ + n * 2n - n-- ** 2n / 3n + '')(BigInt(«e» & 255))
        new (class { #p = «e»; q = this.#p «o» «e»; get r() { return this.#p **= 1, this.#p «a» this.q++ } })().r
        new (class C { static n = «e»; id = C.n «a» «e»; q = C.n++ })().q
        (s => (s.push(1, 2), s.length = 1, s.length--, s[«e» & 1]))([«e»])
        'Ab'.localeCompare(['a', 'ab', 'B', 'é', '1'][«e» & 3])
        ((«e» & 63) / 8).toExponential(«e» & 1)
        o?.r?.[«e»]
        (void («e»))
        ((«e») in o)
        Math.max(...«l»)
    """),
    "s": NUMERIC["s"]
    + lines("""
        z «a» «e»«;»
        o.p **= !(«e»)«;»
        L[L[1] **= 0, 0] **= «e» ? NaN : 1;
        try { «s» if («e») throw «e»; «s» } catch (a) { b = a; «s» } finally { «s» }
        try { u = «e» «o» null.p } catch { «s» }
        switch («e») { case 1: «s» case «e»: «s» break; default: «s» case true: «s» }
        for (const d of «l».slice(0, 3)) { const a = d; b «a» a; if («e») break; z = «e» }
        for (v of «l».slice(0, 3)) { «s» }
        for (var w in { p: 1, q: 2 }) { a «a» w; «s» }
        { const fs = []; for (let i = 0; i < 3; i++) fs.push(() => i «o» «e»); b = fs.map(f => f()) }
        b = (() => { for (const i of [1, 2]) for (let j = 0; j < 2; j++) try { if («e») continue; return «e» } finally { «s» } })();
        b = (() => { out: for (let i = 0; i < 3; i++) { for (const j of [0, 1]) { «s» if («e») continue out; if («e») break out } } return a })();
        b = (() => { try { return «e» } finally { «s» if («e») return «e» } })();
        { const s = [1, 2, 3, 4]; for (let i = 0; i < 2; i++) { s.length -= «e» & 1; b = s[3 - i] } }
        { const p = { a: 1, b: «e», c: 3 }, c = Object.create(p); for (const i of 'ac') { b = c.b; delete p[i]; «s» } }
        b = (() => { if («e») { function j() { return «e» } } return typeof j == 'function' && j() })();
        { let [d = «e», , ...c] = «l»; b = d «o» c }
        { const c = «e»; z = () => c; a = c «o» z(); z = a }
    """),
}
LEAVES = {"l": ["L", "[1, '2', 0.5]"], "x": ["'A-1234'", "'1'", "''"], "s": ["a = b;", "g = a;", "v++;"]}

# Tells the sign of 0, holes, and texts from numbers.
SHOW = """function show(x) {
    if (Array.isArray(x)) return '[' + x.map(show).join() + ']';
    return Object.is(x, -0) ? '-0' : typeof x == 'string' ? '"' + x + '"' : String(x);
}"""
OUTPUTS = ["a", "b", "v", "g", "h", "u"]
MEASURES = 8

NODE = """
const vm = require('vm');
const programs = JSON.parse(require('fs').readFileSync(0, 'utf8'));
console.log(JSON.stringify(programs.map(([context, code]) => {
    const world = vm.createContext();
    vm.runInContext(`var P = [5], M = []; ${context}`, world);
    vm.runInContext(`(function () { ${code}\\n})()`, world);
    return Array.from({ length: %d }, (_, index) => world.M[index]);
})));
"""


@dataclass
class Program:
    name: str
    context: str
    code: str


class Generator:
    def __init__(self, seed: int, grammar: Grammar, leaves: list[str]) -> None:
        self.random = random.Random(seed)
        self.grammar = grammar
        self.leaves = {**LEAVES, "e": leaves}
        self.may_call = False

    def fill(self, pattern: str, depth: int) -> str:
        return re.sub("«(.)»", lambda hole: self.part(hole[1], depth), pattern)

    def part(self, kind: str, depth: int) -> str:
        if kind in self.leaves and (depth <= 0 or (kind == "e" and self.random.random() < 0.25)):
            return self.random.choice(self.leaves[kind])
        pattern = self.random.choice(self.grammar[kind])
        if not self.may_call and re.search(r"\b[fk]\(", pattern):
            return self.part(kind, depth)
        return self.fill(pattern, depth - 1)

    def program(self, depth: int) -> tuple[str, str]:
        context = self.fill(
            "let g = 1; var h; const T = [4, -0, true]; u = 2;\n"
            "function f(a, b) { var v = 1; «s» return «e» }\nconst k = a => { let b = 2, v; return «e» };",
            min(depth, 2),
        )
        self.may_call = True
        return context, self.fill("let a = P[0], b = 2; var v = 3;\n«s» «s» «s»\n", depth)


def programs(seed: int, depth: int) -> list[Program]:
    context, code = Generator(seed, NUMERIC, NUMERIC_LEAVES).program(depth)
    # JSON has no NaN, infinity or -0, so these get stand-ins.
    code += ";" + "".join(f"M[{index}] = tell({name});" for index, name in enumerate(OUTPUTS)) + "M[7] = tell(M[7])"
    context += """
        function tell(x) {
            return x === undefined ? 0.11 : x !== x ? 0.12 : x === 0 && 1 / x < 0 ? 0.13
                : x === Infinity ? 0.14 : x === -Infinity ? 0.15 : x
        }"""
    numeric = [Program(f"fast{seed}", context, code), Program(f"boa{seed}", context + ";'not numeric'", code)]
    context, code = Generator(seed, GENERAL, GENERAL_LEAVES).program(depth)
    context = f"var z = '7'; const o = {{ p: 1, q: '2' }}, L = [1, '3'];\n{context}\n{SHOW}"
    results = ", ".join([*OUTPUTS, "z", "o.p", "o.q", "L"])
    code = code.replace("var v = 3;", "var v = '3'; try {", 1)
    code += f"}} catch (error) {{ M[1] = error?.name ?? 'thrown' }}\nM[0] = show([{results}])"
    return [*numeric, Program(f"general{seed}", context, code)]


def with_lazy_if(code: str) -> str:
    """Node lacks the library's IF, which evaluates only the branch taken."""
    while (start := code.rfind("IF(")) >= 0:
        depth, cuts = 0, [start + 2]
        for index in range(start + 2, len(code)):
            depth += (code[index] in "([{") - (code[index] in ")]}")
            if depth == 0 or (depth == 1 and code[index] == ","):
                cuts.append(index)
            if depth == 0:
                break
        test, then, otherwise = (code[left + 1 : right] for left, right in pairwise(cuts))
        code = f"{code[:start]}(({test})?({then}):({otherwise})){code[cuts[-1] + 1 :]}"
    return code


def in_node(batch: list[Program]) -> list[object]:
    sources = json.dumps([[with_lazy_if(program.context), with_lazy_if(program.code)] for program in batch])
    node = subprocess.run(["node", "-e", NODE % MEASURES], input=sources, stdout=subprocess.PIPE, text=True, check=True)
    return list(json.loads(node.stdout, parse_int=float))


def in_quisim(quisim: str, batch: list[Program]) -> list[object]:
    """An error stands in for the results of a program that fails."""
    text = "Number { id: five; value: 5 }\nSteering { duration: 1; seed: 1 }\n"
    for program in batch:
        parts = f"context: {json.dumps(program.context)}; code: {json.dumps(program.code)}"
        text += f"Function {{ id: {program.name}; numMeasures: {MEASURES}; {parts} }}\n"
        text += f"Wire {{ from: five.measureValue; to: {program.name}.parameters[0] }}\n"
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "generated.qml")
        model.write_text(text, encoding="utf-8")
        run = subprocess.run([quisim, "run", model, "--format", "json"], capture_output=True, text=True, check=False)
    if run.returncode == 0:
        blocks = json.loads(run.stdout, parse_int=float)["editions"][-1]["blocks"]
        return [[blocks[program.name]["measures"][f"measures[{i}]"] for i in range(MEASURES)] for program in batch]
    if len(batch) == 1:
        return [run.stderr[:300]]
    return in_quisim(quisim, batch[: len(batch) // 2]) + in_quisim(quisim, batch[len(batch) // 2 :])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quisim", help="the program to test")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--seeds", type=int, default=1000, help="how many seeds; each gives three programs")
    parser.add_argument("--depth", type=int, default=3, help="how deep statements and expressions nest")
    arguments = parser.parse_args()
    seeds, differences = range(arguments.first, arguments.first + arguments.seeds), 0
    for start in range(0, len(seeds), 30):
        batch = [program for seed in seeds[start : start + 30] for program in programs(seed, arguments.depth)]
        for program, expected, found in zip(batch, in_node(batch), in_quisim(arguments.quisim, batch), strict=True):
            if json.dumps(found) != json.dumps(expected):
                differences += 1
                print(f"== {program.name}\n{program.context}\n{program.code}\nNode:   {expected}\nQuisim: {found}\n")
    print(f"{differences} of {3 * len(seeds)} programs differ")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
