import type { Field } from "../fields.ts";
import { largest } from "./bits.ts";
import type { Modifier } from "./scanner.ts";

/** One bit of a field. */
export const bitOf = (field: Field, index: number): Field => 0x100 | ((field & 0xff) + index);

export function flag(name: string, field: Field): Modifier {
  return { name, print: (bits) => (bits.get(field) ? name : ""), read: (_, bits) => bits.set(field, 1) };
}

/** `name:number`, left out at zero. */
export function numeric(name: string, field: Field, format: (value: number) => string = String): Modifier {
  return {
    name,
    print: (bits) => (bits.get(field) ? `${name}:${format(bits.get(field))}` : ""),
    read(scanner, bits) {
      scanner.expect(":");
      bits.set(field, scanner.integer(0, largest(field)));
    },
  };
}

/** `name:CHOICE`, always printed. */
export function named(name: string, field: Field, choices: readonly string[]): Modifier {
  return {
    name,
    print: (bits) => `${name}:${choices[bits.get(field)] ?? bits.get(field)}`,
    read(scanner, bits) {
      scanner.expect(":");
      bits.set(field, scanner.choice(choices));
    },
  };
}

/** `name:[0,1,0]`, left out when each bit has the usual value. */
export function bitList(name: string, fields: readonly Field[], usual = 0): Modifier {
  return {
    name,
    print: (bits) =>
      fields.every((field) => bits.get(field) === usual)
        ? ""
        : `${name}:[${fields.map((field) => bits.get(field)).join(",")}]`,
    read(scanner, bits) {
      scanner.expect(":");
      fields.forEach((field, index) => {
        scanner.expect(index === 0 ? "[" : ",");
        bits.set(field, scanner.integer(0, 1));
      });
      scanner.expect("]");
    },
  };
}

export function outputMultipliers(field: Field): Modifier[] {
  const factors = [
    ["mul", [1, 2, 4]],
    ["div", [1, 0, 0, 2]],
  ] as const;
  return factors.map(([name, byValue]: readonly [string, readonly number[]]) => ({
    name,
    print: (bits) => (byValue[bits.get(field)] > 1 ? `${name}:${byValue[bits.get(field)]}` : ""),
    read(scanner, bits) {
      scanner.expect(":");
      const value = byValue.indexOf(scanner.integer(1, 4));
      if (value < 0) scanner.fail("expected mul:2, mul:4 or div:2");
      bits.set(field, value);
    },
  }));
}

/** Prints a modifier that the instruction has no use for, and refuses to read it. */
export function meaningless(modifier: Modifier): Modifier {
  return { ...modifier, read: (scanner) => scanner.fail(`this instruction takes no ${modifier.name}`) };
}
