import type { GlasmModule } from "@shaderlift/glasm";
import type { Program, Variable } from "@shaderlift/ir";
import { Scope } from "@shaderlift/ir/opcodes";
import { compute } from "./arithmetic.ts";
import { readHeader } from "./header.ts";
import { useImage } from "./images.ts";
import { Machine } from "./machine.ts";
import { accessMemory } from "./memory.ts";
import { demand, parseProgram, Rejected, type Statement } from "./syntax.ts";

const MEMORY = /^(LD[BCS]|ST[BS]|LOAD|STORE|ATOM[BS]?)$/;
const IMAGES = /^(TEX|TX\w+|LOD|IMQS?|\w+IM)$/;

/** The IR for what NVIDIA's driver makes of a program. It knows the part of the language that the emitter writes. */
export function readGlasm({ text, reflection }: GlasmModule): Program {
  const { target, statements } = parseProgram(text);
  const m = new Machine(readHeader(target, statements, reflection), reflection);
  const body = inlineCalls(m.header.body);
  for (const [at, statement] of body.entries()) {
    try {
      if (statement.name === "REP") m.b.beginLoop(writtenInLoop(m, body, at));
      else run(m, statement);
    } catch (error) {
      throw error instanceof Rejected ? new Rejected(`${statement.text}: ${error.message}`) : error;
    }
  }
  return m.b.finish();
}

/** Subroutines stand before `main`, and each ends in its only `RET`. */
function inlineCalls(statements: readonly Statement[]): Statement[] {
  const startOf = (wanted: string): number => statements.findIndex(({ label }) => label === wanted);
  return statements.slice(Math.max(startOf("main"), 0)).flatMap((statement) => {
    if (statement.name !== "CAL") return statement;
    const start = startOf(statement.operands[0]);
    demand(start >= 0, `${statement.text} calls nothing`);
    return statements.slice(
      start,
      statements.findIndex(({ name }, at) => at >= start && name === "RET"),
    );
  });
}

function writtenInLoop(m: Machine, body: readonly Statement[], start: number): Variable[] {
  const written = new Set<Variable>();
  for (let at = start + 1, depth = 1; depth > 0; at++) {
    depth += Number(body[at].name === "REP") - Number(body[at].name === "ENDREP");
    for (const variable of m.written(body[at])) written.add(variable);
  }
  return [...written];
}

function run(m: Machine, statement: Statement): void {
  const { b } = m;
  const { name, suffixes, operands } = statement;
  const onlyIn = (stage: string): void => demand(b.info.stage === stage, `it belongs to the ${stage} stage`);
  const actions: Record<string, (() => void) | undefined> = {
    IF: () => b.beginIf(m.test(operands[0])),
    ELSE: () => b.beginElse(),
    ENDIF: () => b.endIf(),
    BRK: () => b.break(),
    ENDREP: () => b.endLoop(),
    RET: () => b.return(),
    KIL() {
      onlyIn("fragment");
      b.demote();
      b.return();
    },
    BAR() {
      onlyIn("compute");
      b.barrier(Scope.Workgroup);
    },
    MEMBAR() {
      if (suffixes.includes("CTA")) onlyIn("compute");
      // The invocations of a patch run in step.
      if (b.info.stage === "tessControl") b.barrier(Scope.Workgroup);
      else b.fence(suffixes.includes("CTA") ? Scope.Workgroup : Scope.Device);
    },
    EMIT: () => b.emitVertex(),
    EMITS: () => b.emitVertex(Number(operands[0])),
    ENDPRIM: () => b.endPrimitive(),
  };
  const action = actions[name];
  if (action) action();
  else if (MEMORY.test(name)) accessMemory(m, statement);
  else if (IMAGES.test(name)) useImage(m, statement);
  else compute(m, statement);
}
