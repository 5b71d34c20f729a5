// A phi's register is taken where its construct opens, and each edge moves a value into it.
import { NONE, type Value } from "@shaderlift/ir";
import { Op } from "@shaderlift/ir/opcodes";
import { checkLimit, LIMITS } from "../limits.ts";
import { type Location, Place } from "../registers/location.ts";
import { Template } from "../text/template.ts";
import type { Writer } from "../writer.ts";

const IF = new Template("MOV.U.CC T.x,$u0;IF NE.x");
const ELSE = new Template("ELSE");
const ENDIF = new Template("ENDIF");
const REP = new Template("REP");
const BREAK = new Template("BRK");
const ENDREP = new Template("ENDREP");
const RETURN = new Template("RET");
const KILL = new Template("KIL TR");
const NOTE_DISCARD = new Template("MOV.U $d,0xffffffff");
/** Each test after the first runs only while none has matched. */
const FIRST_TEST = new Template("SEQ.U.CC T.x,$u0,$n0");
const NEXT_TEST = new Template("SEQ.U.CC T.x(EQ.x),$u0,$n0");
const IF_MATCHED = new Template("IF NE.x");
const IF_UNMATCHED = new Template("IF EQ.x");
const IF_TRUE = new Template("IF TR.x");

export type ControlOp =
  Op.If | Op.Else | Op.EndIf | Op.Loop | Op.Break | Op.EndLoop | Op.Switch | Op.Case | Op.EndSwitch | Op.Return;

export class Control {
  /** For each open `If` and `Switch`: its closing marker, and the edge of the arm being written. */
  private readonly closers: Value[] = [];
  private readonly edges: number[] = [];
  private readonly loopEnds: Value[] = [];
  /** The sources of a loop's back edge. */
  private readonly sources: Location[] = [];
  /** If a discarded fragment runs on for its quad: the register that says it was. */
  private discarded: Location | undefined;

  constructor(private readonly w: Writer) {}

  begin(defersDiscard: boolean): void {
    const { w } = this;
    // A refusal may have left constructs open.
    if (this.closers.length + this.loopEnds.length > 0)
      this.closers.length = this.edges.length = this.loopEnds.length = 0;
    this.discarded = defersDiscard ? w.registers.take(false, w.program.end) : undefined;
    if (this.discarded !== undefined) w.move(this.discarded, Place.Constant);
  }

  demote(): void {
    this.w.out.put(this.discarded === undefined ? KILL : NOTE_DISCARD, this.discarded ?? 0);
  }

  /** Call it wherever the program ends. */
  end(): void {
    const { out } = this.w;
    if (this.discarded === undefined) return;
    out.operands[0] = this.discarded;
    for (const template of [IF, KILL, ENDIF]) out.put(template, 0);
  }

  marker(marker: Value, op: ControlOp): void {
    const { program, out, locations } = this.w;
    switch (op) {
      case Op.If: {
        const closer = this.open(marker, 0);
        // With no second arm, its values go in first.
        if (program.nextMarker(marker) === closer) this.edge(closer, 1);
        out.operands[0] = locations[program.a(marker)];
        out.put(IF, 0);
        break;
      }
      case Op.Else:
        this.endArm();
        out.put(ELSE, 0);
        break;
      case Op.EndIf:
      case Op.EndSwitch:
        this.endArm();
        this.closers.pop();
        this.edges.pop();
        out.put(ENDIF, 0);
        break;
      case Op.Switch:
        this.open(marker, -1);
        break;
      case Op.Case:
        if (this.endArm() >= 0) out.put(ENDIF, 0);
        this.beginCase(marker);
        break;
      case Op.Loop:
        this.beginLoop(marker);
        break;
      case Op.Break:
        this.edge(this.loopEnds[this.loopEnds.length - 1], program.immediate(marker));
        out.put(BREAK, 0);
        break;
      case Op.EndLoop:
        this.loopEnds.pop();
        this.backEdge(program.nextMarker(marker), marker);
        out.put(ENDREP, 0);
        break;
      case Op.Return:
        this.end();
        out.put(RETURN, 0);
        break;
    }
  }

  private open(marker: Value, edge: number): Value {
    const closer = this.w.program.closingMarker(marker);
    this.closers.push(closer);
    this.edges.push(edge);
    this.allocatePhis(closer, closer);
    return closer;
  }

  /** Gives the arm's edge, which is -1 before the first case. */
  private endArm(): number {
    const top = this.edges.length - 1;
    const edge = this.edges[top]++;
    if (edge >= 0) this.edge(this.closers[top], edge);
    return edge;
  }

  /** There is no jump, so the cases are a row of `IF`s, and the default runs when none of their values matches. */
  private beginCase(marker: Value): void {
    const { program, out, locations } = this.w;
    const closer = this.closers[this.closers.length - 1];
    const opener = program.nextMarker(closer);
    const last = program.nextMarker(marker) === closer;
    const end = last ? marker : program.nextMarker(marker);
    out.operands[0] = locations[program.a(opener)];
    let tests = 0;
    for (let arm = last ? program.nextMarker(opener) : marker; arm !== end; arm = program.nextMarker(arm)) {
      for (let at = 0; at < program.listLength(arm); at++) {
        out.numbers[0] = program.listed(arm, at);
        out.put(tests++ === 0 ? FIRST_TEST : NEXT_TEST, 0);
      }
    }
    out.put(tests === 0 ? IF_TRUE : last ? IF_UNMATCHED : IF_MATCHED, 0);
  }

  private beginLoop(loop: Value): void {
    const end = this.w.program.nextMarker(loop);
    this.loopEnds.push(end);
    this.allocatePhis(loop, end);
    this.allocatePhis(end, end);
    this.edge(loop, 0);
    this.w.out.put(REP, 0);
  }

  private allocatePhis(marker: Value, closer: Value): void {
    const { w } = this;
    checkLimit(this.closers.length + this.loopEnds.length, LIMITS.nesting, "nested constructs");
    const end = w.program.endOfPhis(marker);
    for (let phi = (marker + 1) as Value; phi < end; phi++) w.allocate(phi, closer);
  }

  private edge(marker: Value, edge: number): void {
    const { w } = this;
    const { program, locations } = w;
    const end = program.endOfPhis(marker);
    for (let phi = (marker + 1) as Value; phi < end; phi++) {
      const source = program.listed(phi, edge);
      if (source !== NONE) w.move(locations[phi], locations[source]);
    }
  }

  /** The phis change together, so one that a later one reads is copied first. */
  private backEdge(loop: Value, at: Value): void {
    const { w, sources } = this;
    const { program, locations } = w;
    const end = program.endOfPhis(loop);
    const first = (loop + 1) as Value;
    for (let phi = first; phi < end; phi++) {
      const source = program.listed(phi, 1);
      let location = locations[source === NONE ? phi : source];
      if (source >= first && source < phi) {
        location = w.registers.take((location & Place.KindMask) === Place.Long, at);
        w.move(location, locations[source]);
      }
      sources[phi - first] = location;
    }
    for (let phi = first; phi < end; phi++) w.move(locations[phi], sources[phi - first]);
  }
}
