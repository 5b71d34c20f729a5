// People type the keys and choices of a declaration in any letter case.
import type * as v from "valibot";

/** The parts of a schema that hold words or other schemas. */
interface Shape {
  readonly entries?: Readonly<Record<string, Shape>>;
  readonly options?: readonly (Shape | string | number)[];
  readonly literal?: unknown;
  readonly wrapped?: Shape;
  readonly item?: Shape;
  readonly value?: Shape;
}

/** Gives a value's keys and choices the spelling of its schema. Free text, such as a name, stays as it is. */
export function respell(value: unknown, schema: v.GenericSchema): unknown {
  return visit(value, [schema as Shape]);
}

/** `shapes` are all that the value may be. */
function visit(value: unknown, given: readonly Shape[]): unknown {
  const choices = given.flatMap(alternatives);
  if (typeof value === "string") return choices.find((choice) => isAlike(choice, value)) ?? value;
  const shapes = choices.filter((choice) => typeof choice === "object");
  if (typeof value !== "object" || value === null || shapes.length === 0) return value;
  const items = shapes.flatMap(({ item }) => item ?? []);
  if (Array.isArray(value)) return items.length > 0 ? value.map((element) => visit(element, items)) : value;
  const fields = shapes.flatMap(({ entries = {} }) => Object.entries(entries));
  const anyField = shapes.flatMap((shape) => shape.value ?? []);
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => {
      const named = fields.filter(([name]) => isAlike(name, key));
      return [named[0]?.[0] ?? key, visit(field, [...anyField, ...named.map(([, shape]) => shape)])];
    }),
  );
}

function alternatives(shape: Shape | string | number): (Shape | string | number)[] {
  if (typeof shape !== "object") return [shape];
  if (shape.wrapped) return alternatives(shape.wrapped);
  return typeof shape.literal === "string" ? [shape.literal] : (shape.options?.flatMap(alternatives) ?? [shape]);
}

function isAlike(word: unknown, typed: string): boolean {
  return typeof word === "string" && word.toLowerCase() === typed.toLowerCase();
}
