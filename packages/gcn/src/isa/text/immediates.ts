// The 16-bit constants that have a notation of their own. Each may also be written as a number.
import { LABEL_PATTERN } from "@shaderlift/ir/frontend";
import { Field } from "../fields.ts";
import { hex } from "./bits.ts";
import type { Modifier, Part, Scanner } from "./scanner.ts";

export function immediate(print: (value: number) => string, readNotation?: (scanner: Scanner) => number): Part {
  return {
    print: (bits) => print(bits.get(Field.Simm16)),
    read(scanner, bits) {
      const value =
        scanner.optionalInteger(-0x8000, 0xffff) ?? readNotation?.(scanner) ?? scanner.fail("expected a number");
      bits.set(Field.Simm16, value & 0xffff);
    },
  };
}

export const smallDecimal = (value: number): string => (value >= -16 && value <= 64 ? String(value) : hex(value));

const LABEL = new RegExp(LABEL_PATTERN, "y");

export function branchTarget(): Part {
  const { print, read } = immediate(String, (scanner) => {
    const name = scanner.token(LABEL) ?? scanner.fail("expected a label or a number");
    scanner.label = { name, index: scanner.start };
    return 0;
  });
  return { print: (bits, label) => label ?? print(bits), read };
}

const COUNTERS = [
  { name: "vmcnt", shift: 0, most: 15 },
  { name: "expcnt", shift: 4, most: 7 },
  { name: "lgkmcnt", shift: 8, most: 15 },
];
const COUNTER_NAMES = /* @__PURE__ */ COUNTERS.map(({ name }) => name);
const NO_WAIT = 0xf7f;

export const waitCounts = (): Part =>
  immediate(
    (value) => {
      const shown = COUNTERS.filter(
        ({ shift, most }) => (value & NO_WAIT) === NO_WAIT || ((value >> shift) & most) !== most,
      );
      return shown.map(({ name, shift, most }) => `${name}(${(value >> shift) & most})`).join(" ");
    },
    (scanner) => {
      let value = NO_WAIT;
      do {
        const { shift, most } = COUNTERS[scanner.choice(COUNTER_NAMES)];
        scanner.expect("(");
        value = (value & ~(most << shift)) | (scanner.integer(0, most) << shift);
        scanner.expect(")");
      } while (scanner.match(/[&,]/y) || !scanner.done);
      return value;
    },
  );

/** Reads `name(a, b)`, in which any arguments after the first may be left out. */
function readCall(scanner: Scanner, name: string, readers: readonly ((earlier: number[]) => number)[]): number[] {
  scanner.expect(name);
  scanner.expect("(");
  const values: number[] = [];
  do values.push(readers[values.length](values));
  while (values.length < readers.length && scanner.take(","));
  scanner.expect(")");
  return values;
}

const HARDWARE_REGISTERS = [
  "",
  "HW_REG_MODE",
  "HW_REG_STATUS",
  "HW_REG_TRAPSTS",
  "HW_REG_HW_ID",
  "HW_REG_GPR_ALLOC",
  "HW_REG_LDS_ALLOC",
  "HW_REG_IB_STS",
];

export const hardwareRegister = (): Part =>
  immediate(
    (value) => {
      const [id, offset, size] = [value & 63, (value >> 6) & 31, (value >> 11) + 1];
      return `hwreg(${HARDWARE_REGISTERS[id] || id}${offset === 0 && size === 32 ? "" : `, ${offset}, ${size}`})`;
    },
    (scanner) => {
      const readers = [
        () => scanner.choice(HARDWARE_REGISTERS, 63),
        () => scanner.integer(0, 31),
        () => scanner.integer(1, 32),
      ];
      const [id, offset = 0, size = 32] = readCall(scanner, "hwreg", readers);
      return id | (offset << 6) | ((size - 1) << 11);
    },
  );

enum Message {
  Interrupt = 1,
  Geometry,
  GeometryDone,
  System = 15,
}

const MESSAGES = ["", "MSG_INTERRUPT", "MSG_GS", "MSG_GS_DONE", ...Array<string>(11).fill(""), "MSG_SYSMSG"];
const GEOMETRY_OPERATIONS = ["GS_OP_NOP", "GS_OP_CUT", "GS_OP_EMIT", "GS_OP_EMIT_CUT"];
const SYSTEM_OPERATIONS = [
  "",
  "SYSMSG_OP_ECC_ERR_INTERRUPT",
  "SYSMSG_OP_REG_RD",
  "SYSMSG_OP_HOST_TRAP_ACK",
  "SYSMSG_OP_TTRACE_PC",
];

const operationsOf = (id: Message): string[] => (id === Message.System ? SYSTEM_OPERATIONS : GEOMETRY_OPERATIONS);

function printMessage(value: number): string {
  const [id, operation, stream] = [value & 15, (value >> 4) & 7, (value >> 8) & 3];
  const names = `${MESSAGES[id]}, ${operationsOf(id)[operation]}`;
  const known = operation > 0 && operation < operationsOf(id).length;
  if (known && (id === Message.Geometry || id === Message.GeometryDone)) return `sendmsg(${names}, ${stream})`;
  if (stream === 0 && (known ? id === Message.System : operation === 0 && id === Message.GeometryDone))
    return `sendmsg(${names})`;
  if (stream === 0 && operation === 0 && id === Message.Interrupt) return `sendmsg(${MESSAGES[id]})`;
  return value & ~0x37f ? String(value) : `sendmsg(${id}, ${operation}, ${stream})`;
}

export const message = (): Part =>
  immediate(printMessage, (scanner) => {
    const [id, operation = 0, stream = 0] = readCall(scanner, "sendmsg", [
      () => scanner.choice(MESSAGES, 15),
      ([first]) => scanner.choice(operationsOf(first), 7),
      () => scanner.integer(0, 3),
    ]);
    return id | (operation << 4) | (stream << 8);
  });

const QUAD_MODE = 0x8000;
/** By letter of a bit mask: what it puts in the and, or and xor masks. */
const MASK_LETTERS: Readonly<Record<string, number>> = { "0": 0, "1": 1 << 5, p: 1, i: 1 | (1 << 10) };

const isPowerOfTwo = (value: number): boolean => value > 0 && (value & (value - 1)) === 0;

function printSwizzle(value: number): string {
  if (value >> 8 === QUAD_MODE >> 8)
    return `swizzle(QUAD_PERM,${[0, 2, 4, 6].map((shift) => (value >> shift) & 3).join(",")})`;
  if (value & QUAD_MODE) return String(value);
  const [and, or, xor] = [value & 31, (value >> 5) & 31, value >> 10];
  if (and === 31 && or === 0 && isPowerOfTwo(xor)) return `swizzle(SWAP,${xor})`;
  if (and === 31 && or === 0 && xor > 0 && isPowerOfTwo(xor + 1)) return `swizzle(REVERSE,${xor + 1})`;
  const group = 32 - and;
  if (group > 1 && isPowerOfTwo(group) && or < group && xor === 0) return `swizzle(BROADCAST,${group},${or})`;
  const letters = [4, 3, 2, 1, 0].map((bit) => {
    const inverted = (xor >> bit) & 1;
    return (or >> bit) & 1 ? "10"[inverted] : ((and >> bit) & 1 ? "pi" : "01")[inverted];
  });
  return `swizzle(BITMASK_PERM,"${letters.join("")}")`;
}

function readSwizzle(scanner: Scanner): number {
  const next = (min: number, max: number): number => {
    scanner.expect(",");
    return scanner.integer(min, max);
  };
  const groupSize = (min: number, max: number): number => {
    const size = next(min, max);
    return isPowerOfTwo(size) ? size : scanner.fail("expected a power of two");
  };
  const modes: Record<string, () => number> = {
    QUAD_PERM: () => [0, 2, 4, 6].reduce((value, shift) => value | (next(0, 3) << shift), QUAD_MODE),
    SWAP: () => 31 | (groupSize(1, 16) << 10),
    REVERSE: () => 31 | ((groupSize(2, 32) - 1) << 10),
    BROADCAST() {
      const size = groupSize(2, 32);
      return (32 - size) | (next(0, size - 1) << 5);
    },
    BITMASK_PERM() {
      const letters =
        scanner.match(/,\s*"([01pi]{5})"/y)?.[1] ?? scanner.fail("expected five of 0, 1, p and i in quotes");
      return letters.split("").reduce((value, letter) => (value << 1) | MASK_LETTERS[letter], 0);
    },
  };
  return readCall(scanner, "swizzle", [() => Object.values(modes)[scanner.choice(Object.keys(modes))]()])[0];
}

export function swizzle(): Modifier {
  const { print, read } = immediate((value) => (value ? `offset:${printSwizzle(value)}` : ""), readSwizzle);
  return {
    name: "offset",
    print,
    read(scanner, bits) {
      scanner.expect(":");
      read(scanner, bits);
    },
  };
}
