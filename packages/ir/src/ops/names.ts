// A form as text, such as `fadd.f32.up.flush`: the op, then the types that are not implied, then the modes that are set.
import * as opcodes from "../opcodes.ts";
import { Mask, type Op, Type } from "../opcodes.ts";
import { type Form, makeForm, opOf, sourceOf, typeOf } from "./form.ts";
import type { ModeName } from "./info.ts";
import { OPS } from "./table.ts";

interface ModeField {
  readonly mask: Mask;
  readonly members: Readonly<Record<number, string>>;
  /** Its zero is no default, so it is written out too. */
  readonly explicit?: boolean;
}

export const MODE_FIELDS: Readonly<Record<ModeName, ModeField>> = {
  rounding: { mask: Mask.Rounding, members: opcodes.Rounding },
  denormals: { mask: Mask.Denormals, members: opcodes.Denormals },
  compare: { mask: Mask.Compare, members: opcodes.Compare, explicit: true },
  sign: { mask: Mask.Sign, members: opcodes.Sign },
  space: { mask: Mask.Space, members: opcodes.Space, explicit: true },
  coherence: { mask: Mask.Coherence, members: opcodes.Coherence },
  storeSize: { mask: Mask.StoreSize, members: opcodes.StoreSize },
  atomicOp: { mask: Mask.AtomicOp, members: opcodes.AtomicOp, explicit: true },
  scope: { mask: Mask.Scope, members: opcodes.Scope, explicit: true },
  axis: { mask: Mask.Axis, members: opcodes.Axis, explicit: true },
  detail: { mask: Mask.Detail, members: opcodes.Detail, explicit: true },
  sampling: { mask: Mask.Sampling, members: opcodes.Sampling, explicit: true },
  channel: { mask: Mask.Channel, members: opcodes.Channel, explicit: true },
  residency: { mask: Mask.Residency, members: opcodes.Residency },
};

/** A type as IR text spells it. */
export function typeName(type: Type): string {
  return Type[type].toLowerCase();
}

const names = new Map<Form, string>();

/** A form as IR text spells it, such as `fadd.f32.up.flush`. */
export function formName(form: Form): string {
  let name = names.get(form);
  if (name === undefined) {
    name = spell(form);
    names.set(form, name);
  }
  return name;
}

function spell(form: Form): string {
  const { name, types, sources, modes } = OPS[opOf(form)];
  const parts = [name];
  if (types.length > 1) parts.push(typeName(typeOf(form)));
  if (sources && sources.length > 1) parts.push(typeName(sourceOf(form)));
  for (const mode of modes) {
    const { mask, members, explicit } = MODE_FIELDS[mode];
    if (explicit || form & mask) parts.push(members[form & mask].toLowerCase());
  }
  return parts.join(".");
}

/** The inverse of `formName`, in any letter case. Gives `undefined` for text that names no form. */
export function parseForm(text: string): Form | undefined {
  const [name, ...parts] = text.toLowerCase().split(".");
  const found = Object.entries(OPS).find(([, info]) => info.name === name);
  if (!found) return undefined;
  const [op, { types, sources, modes }] = found;
  const takeType = (choices: readonly Type[]): Type | undefined => {
    const part = choices.length > 1 ? parts.shift() : typeName(choices[0]);
    return choices.find((choice) => typeName(choice) === part);
  };
  const type = takeType(types);
  const source = sources ? takeType(sources) : type;
  if (type === undefined || source === undefined) return undefined;
  let mode = 0;
  for (const field of modes) {
    const { members, explicit } = MODE_FIELDS[field];
    const member = Object.entries(members).find(([, word]) => String(word).toLowerCase() === parts[0]);
    if (member && Number.isInteger(Number(member[0]))) {
      mode |= Number(member[0]);
      parts.shift();
    } else if (explicit) return undefined;
  }
  return parts.length === 0 ? makeForm(Number(op) as Op, type, mode, source) : undefined;
}
