import type { Syntax } from "./language.ts";
import type { Shape } from "./shape.ts";
import { flat } from "./spellings.ts";

/** A function that code can call. It outlasts the shader that first does. */
export interface Callee {
  /** Its name and the opening parenthesis. */
  readonly start: string;
  /** What a shader that calls it must hold, each after those that it calls itself. None for one of the language. */
  readonly definitions: readonly string[];
}

/** The functions that one shader defines. */
export class Functions {
  /** Those that other shaders may define too. There are few. */
  definitions: string[] = [];
  /** All of them, each with a blank line after it. */
  text = "";
  private readonly callees = new Map<string, Callee>();

  constructor(private readonly syntax: Syntax) {}

  begin(): void {
    this.definitions = [];
    this.text = "";
  }

  /** One of the language, or of its library. */
  named(name: string): Callee {
    let callee = this.callees.get(name);
    if (!callee) {
      const definition = this.syntax.library.get(name);
      callee = { start: flat(name, "("), definitions: definition === undefined ? [] : [flat(definition, "\n\n")] };
      this.callees.set(name, callee);
    }
    return callee;
  }

  /** Adds a function to the shader unless it is there, and gives the start of a call. */
  use({ start, definitions }: Callee): string {
    for (let at = 0; at < definitions.length; at++) {
      if (this.definitions.includes(definitions[at])) continue;
      this.definitions.push(definitions[at]);
      this.text += definitions[at];
    }
    return start;
  }

  has(name: string): boolean {
    return this.definitions.includes(this.named(name).definitions[0]);
  }

  /** Defines a function of this shader alone. Gives the start of a call. */
  add(name: string, parameters: string, result: Shape | undefined, body: string): string {
    this.text += `${this.syntax.signature(name, parameters, result)} {\n  ${body}\n}\n\n`;
    return `${name}(`;
  }
}
