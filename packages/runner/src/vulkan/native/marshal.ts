// Turns the declarations of structures into TypeScript types and koffi types.
import koffi, { type TypeObject } from "koffi";
import { FEATURES, PROPERTIES } from "./queries.ts";
import { type Declaration, STRUCTS } from "./structs.ts";

export const DECLARATIONS = { ...STRUCTS, ...FEATURES, ...PROPERTIES };

export type StructName = keyof typeof DECLARATIONS;

/** koffi gives a number for a 64-bit integer that fits one. */
type Handle = number | bigint;

type Words<Line, Found = never> = Line extends `${infer First} ${infer Rest}`
  ? Words<Rest, Found | First>
  : Found | Extract<Line, string>;

type FieldsOf<Name extends StructName> = Words<(typeof DECLARATIONS)[Name][number]>;
type NameOf<Field> = Field extends `${infer Name}:${string}` ? Name : Field & string;
type TypeOf<Field> = Field extends `${string}:${infer Type}` ? Type : "uint32";

type Given<Type> = Type extends "str"
  ? string
  : Type extends `*${infer Item}`
    ? Given<Item> | ArrayLike<Given<Item>>
    : Type extends `#${infer Item}` | `${infer Item}[${number}]`
      ? readonly Given<Item>[]
      : Type extends StructName
        ? Info<Type>
        : Handle;

type Read<Type> = Type extends `char[${number}]`
  ? string
  : Type extends `${infer Item}[${number}]`
    ? Read<Item>[]
    : Type extends StructName
      ? Filled<Type>
      : number;

/** A structure to hand to Vulkan. `sType` and counts are filled in, and fields that are left out are zero. */
export type Info<Name extends StructName> = {
  readonly [Field in FieldsOf<Name> as NameOf<Field>]?: Given<TypeOf<Field>>;
} & { readonly pNext?: Pointer };

/** A structure that Vulkan filled in. */
export type Filled<Name extends StructName> = { [Field in FieldsOf<Name> as NameOf<Field>]: Read<TypeOf<Field>> };

export type Pointer = ReturnType<typeof koffi.as>;

interface Field {
  readonly name: string;
  readonly indirection: "" | "*" | "#";
  readonly type: string;
  readonly length: number;
}

function isStruct(type: string): type is StructName {
  return type in DECLARATIONS;
}

function fieldsOf(name: StructName): Field[] {
  const [, ...lines]: Declaration = DECLARATIONS[name];
  return [...lines.join(" ").matchAll(/(\w+)(?::([*#]?)(\w+)(?:\[(\d+)])?)?/g)].map((match) => ({
    name: match[1],
    indirection: (match[2] ?? "") as Field["indirection"],
    type: match[3] ?? "uint32",
    length: Number(match[4] ?? 0),
  }));
}

const layouts = new Map<StructName, TypeObject>();

export function layoutOf(struct: StructName): TypeObject {
  const known = layouts.get(struct);
  if (known) return known;
  const members: Record<string, TypeObject | string> = {};
  if (DECLARATIONS[struct][0] !== null) Object.assign(members, { sType: "uint32", pNext: "void *" });
  for (const { name, indirection, type, length } of fieldsOf(struct)) {
    const item = isStruct(type) ? layoutOf(type) : type;
    if (indirection === "#") members[`${name}Count`] = "uint32";
    if (length) members[name] = koffi.array(item, length, type === "char" ? "String" : "Array");
    else members[name] = indirection ? koffi.pointer(item) : item;
  }
  const layout = koffi.struct(members);
  layouts.set(struct, layout);
  return layout;
}

function complete(struct: StructName, info: object): object {
  const completed: Record<string, unknown> = { sType: DECLARATIONS[struct][0], ...info };
  for (const { name, indirection, type } of fieldsOf(struct)) {
    const value = completed[name];
    if (value === undefined) continue;
    if (indirection === "#") completed[`${name}Count`] = (value as unknown[]).length;
    if (!isStruct(type)) continue;
    completed[name] = Array.isArray(value)
      ? value.map((item) => complete(type, item))
      : complete(type, value as object);
  }
  return completed;
}

/** An argument that points at these structures, one after another. */
export function pointTo<Name extends StructName>(struct: Name, ...infos: Info<Name>[]): Pointer {
  const completed = infos.map((info) => complete(struct, info));
  return koffi.as(completed, koffi.pointer(layoutOf(struct)));
}

/** Memory for Vulkan to fill with `count` structures. The first is chained to `next`. */
export function blank(struct: StructName, count = 1, next?: Uint8Array): Uint8Array {
  const memory = new Uint8Array(layoutOf(struct).size * count);
  const [sType] = DECLARATIONS[struct];
  const view = new DataView(memory.buffer);
  if (sType !== null) view.setUint32(0, sType, true);
  if (next) view.setBigUint64(koffi.offsetof(layoutOf(struct), "pNext"), koffi.address(next), true);
  return memory;
}

export function decode<Name extends StructName>(struct: Name, memory: Uint8Array, index = 0): Filled<Name> {
  return koffi.decode(memory, index * layoutOf(struct).size, layoutOf(struct));
}

/** The structure that `fill` writes. */
export function query<Name extends StructName>(struct: Name, fill: (memory: Uint8Array) => void): Filled<Name> {
  const memory = blank(struct);
  fill(memory);
  return decode(struct, memory);
}
