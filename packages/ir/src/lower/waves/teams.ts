// Needs: nothing. Guarantees: every invocation of a workgroup reaches each workgroup barrier, even one that has
// returned in the guest. Where subgroups are too narrow for a compute wave, or a fragment shader has none, no
// cross-lane op is left: lanes meet in workgroup memory or in derivatives, in control flow that is uniform.
import { Op, Slot } from "../../opcodes.ts";
import { type Form, opOf } from "../../ops/form.ts";
import type { Profile } from "../../profile.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import type { Lowering } from "../lowering.ts";
import { Divergence } from "./divergence.ts";
import { type Exchange, QuadExchange, WorkgroupExchange } from "./exchange.ts";
import {
  firstLane,
  horizonOf,
  involvesLanes,
  isGroupBarrier,
  isOneWave,
  joinsLanes,
  laneBit,
  planWaves,
  WavePlan,
} from "./plan.ts";
import { Predication } from "./predication.ts";
import { usesLanes } from "./subgroups.ts";

export const teams: Lowering = {
  name: "teams",
  concerns: (form) => involvesLanes(form) || isGroupBarrier(form),
  run(program, profile) {
    const { info, uses } = program;
    const plan = planWaves(info, profile);
    const emulates = (plan === WavePlan.Workgroup || plan === WavePlan.Quad) && usesLanes(program);
    if (!emulates && !(info.stage === "compute" && uses.forms.some(isGroupBarrier))) return program;
    const meetings = new Meetings(program, profile, emulates);
    return emulates || meetings.anyDivergent ? new Teams(program, meetings).run() : program;
  },
};

/** The instructions that a whole team has to run together. */
class Meetings {
  readonly horizon: Value;
  readonly divergence: Divergence;
  readonly anyDivergent: boolean = false;
  /** Whether emulating them takes a ballot. */
  readonly vote: boolean = false;
  /** Quads of a workgroup's rows lie within subgroups. */
  private readonly nativeQuads: boolean;

  constructor(
    program: Program,
    profile: Profile,
    /** Whether cross-lane ops are among them. */
    readonly emulates: boolean,
  ) {
    const { info } = program;
    const hasQuads = profile.subgroupSize >= 4 && profile.subgroupStages.includes(info.stage);
    this.nativeQuads = hasQuads && info.groupSize[0] % 4 === 0;
    this.horizon = horizonOf(program, (form) => this.includes(form));
    this.divergence = new Divergence(program, {
      oneWave: info.stage === "fragment" || (isOneWave(info) && (emulates || !profile.staticUniformity)),
      loadsAgree: !emulates && !profile.staticUniformity,
      horizon: this.horizon,
    });
    for (let value = program.start; value < this.horizon; value++) {
      if (!this.includes(program.form(value))) continue;
      this.anyDivergent ||= this.divergence.isDivergent(value);
      this.vote ||= this.anyDivergent || program.op(value) === Op.Ballot || program.op(value) === Op.Any;
    }
  }

  includes(form: Form): boolean {
    if (isGroupBarrier(form)) return true;
    return this.emulates && joinsLanes(form) && !(this.nativeQuads && opOf(form) === Op.QuadShuffle);
  }
}

class Teams extends Predication {
  private readonly exchange: Exchange;
  /** The latest ballot of the source, and both of its words, since the two are mostly asked for together. */
  private balloted = NONE;
  private words: readonly [Value, Value] = [NONE, NONE];

  constructor(
    source: Program,
    private readonly meetings: Meetings,
  ) {
    super(source, meetings.divergence, meetings.horizon);
    const { b } = this;
    const { stage, waveSize } = source.info;
    this.exchange = stage === "compute" ? new WorkgroupExchange(b, waveSize, meetings.vote) : new QuadExchange(b);
    this.carried.push(...this.exchange.state);
  }

  protected isMeeting(value: Value): boolean {
    return this.meetings.includes(this.source.form(value));
  }

  protected anyInTeam(condition: Value): Value {
    return this.exchange.anyInTeam(condition);
  }

  protected override visit(value: Value): Value {
    const { b, source, exchange } = this;
    const op = source.op(value);
    if (!this.meetings.emulates) return super.visit(value);
    if (op === Op.Input && source.immediate(value) === Slot.LaneIndex) return exchange.lane;
    if (op === Op.InverseBallot) return laneBit(b, this.operand(value, 0), this.operand(value, 1), exchange.lane);
    return this.isMeeting(value) && joinsLanes(source.form(value)) ? this.meet(value, op) : super.visit(value);
  }

  private meet(value: Value, op: Op): Value {
    const { b, source, exchange, active } = this;
    const operand = this.operand(value, 0);
    switch (op) {
      case Op.Ballot: {
        const repeats = this.balloted === value - 1 && source.a(this.balloted) === source.a(value);
        if (!repeats) this.words = exchange.ballot(b.and(active, operand));
        this.balloted = value;
        return this.words[source.immediate(value)] ?? b.zero;
      }
      case Op.Any:
        return b.notEqual(b.or(...exchange.ballot(b.and(active, operand))), b.zero);
      case Op.ReadFirst:
        return exchange.shuffle(operand, firstLane(b, ...exchange.ballot(active)));
      case Op.Shuffle:
        return exchange.shuffle(operand, this.operand(value, 1));
      case Op.QuadShuffle:
        return exchange.shuffle(operand, b.or(b.and(exchange.lane, b.int(~3)), this.operand(value, 1)));
      default:
        exchange.wait();
        return NONE;
    }
  }
}
