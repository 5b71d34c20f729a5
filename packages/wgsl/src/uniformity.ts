// After lowering, the whole workgroup reaches each barrier, but WGSL must be able to see that it does, and it trusts no
// value that has been through memory. So the decider of a branch around a barrier may have to go through a uniform load.
import { NONE, opOf, type Program, type Value } from "@shaderlift/ir";
import { closesConstruct, Divergence, opensConstruct } from "@shaderlift/ir/backend";
import { Op } from "@shaderlift/ir/opcodes";

const NO_BRANCHES: ReadonlySet<Value> = new Set();

/** An open construct, within which others open. */
interface Construct {
  readonly opener: Value;
  readonly outer: Construct | undefined;
  /** The innermost loop, which may be this one. */
  loop: Construct | undefined;
  /** It has a say in who reaches some barrier. */
  decides: boolean;
}

/** Of the branches around a barrier, a break out of a loop that holds one, or a return before one: those that WGSL doubts. */
export function doubtedBranches(program: Program): ReadonlySet<Value> {
  if (!program.uses.forms.some((form) => opOf(form) === Op.Barrier)) return NO_BRANCHES;
  const { branches, horizon } = decidingBranches(program);
  if (branches.length === 0) return NO_BRANCHES;
  const divergence = new Divergence(program, { oneWave: false, loadsAgree: false, horizon });
  const doubted = branches.filter((branch) => divergence.isDivergent(branch));
  return doubted.length === 0 ? NO_BRANCHES : new Set(doubted);
}

/** `horizon` is the end of the outermost construct around the last barrier. */
function decidingBranches(program: Program): { branches: Value[]; horizon: Value } {
  const branches: Value[] = [];
  const exits: { readonly exit: Value; readonly within: Construct }[] = [];
  let open: Construct | undefined;
  let outermost = NONE;
  let horizon = NONE;
  for (let value = program.start; value < program.end; value++) {
    const op = program.op(value);
    if (op === Op.Barrier) {
      horizon = open ? program.closingMarker(outermost) : value;
      addAround(open, branches);
    } else if (op < Op.If || op > Op.Return) continue;
    else if (opensConstruct(op)) {
      if (!open) outermost = value;
      open = { opener: value, outer: open, loop: open?.loop, decides: false };
      if (op === Op.Loop) open.loop = open;
    } else if (closesConstruct(op)) open = open?.outer;
    else if (open && (op === Op.Break || op === Op.Return)) exits.push({ exit: value, within: open });
  }
  for (const { exit, within } of exits)
    if (program.op(exit) === Op.Return && exit < horizon) addAround(within, branches);
  for (const { exit, within } of exits)
    if (program.op(exit) === Op.Break && within.loop?.decides) addAround(within, branches);
  return { branches, horizon };
}

function addAround(innermost: Construct | undefined, branches: Value[]): void {
  for (let construct = innermost; construct && !construct.decides; construct = construct.outer) {
    construct.decides = true;
    if (construct.loop !== construct) branches.push(construct.opener);
  }
}
