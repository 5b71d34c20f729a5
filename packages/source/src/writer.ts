import { type Profile, type Program, ShaderError, type Value } from "@shaderlift/ir";
import type { Type } from "@shaderlift/ir/opcodes";
import { Flow } from "./flow.ts";
import { type Callee, Functions } from "./functions.ts";
import { Inlining, Place } from "./inlining.ts";
import type { Syntax } from "./language.ts";
import { Line, Lines } from "./lines.ts";
import { literal } from "./literals.ts";
import { localName, Names } from "./names.ts";
import { Shape, shapeOfType, vectorOf } from "./shape.ts";
import { flat, Spellings } from "./spellings.ts";
import { Variables } from "./variables.ts";

/** How loosely an expression binds. */
export enum Level {
  Primary,
  Unary,
  Product,
  Sum,
  Shift,
  BitAnd,
  BitOr,
  BitXor,
  Comparison,
  And,
  Or,
  Choice,
}

/** What a compiler might do to an expression that leads to no `precise` variable. */
export enum Risk {
  /** It compares floats, which is safe in a condition as long as nothing negates it. */
  Compares = 1,
  /** It could be fused, reordered, or taken for free of NaN. */
  Inexact = 2,
}

/** Builds the expressions and statements of one function after another. It keeps nothing between them but storage. */
export class Writer {
  readonly flow: Flow;
  readonly inlining = new Inlining();
  readonly variables: Variables;
  readonly lines = new Lines();
  readonly names = new Names();
  readonly functions: Functions;
  /** The `Risk`s of the expression in the making. Reading an operand adds that operand's. */
  risks = 0;
  /** Whether variables are declared `precise`. */
  exact = false;
  /** The function that stands in for that, unless the profile is loose. */
  opaque: Callee | undefined;
  /** Whether sums and products take the library's `zero`, which no compiler can see to be zero, for that constant. */
  hidesZero = false;
  private locals = 0;
  /** All of a local's declaration that comes before its value: by shape, mutability and precision, and then by number. */
  private readonly declarations = new Array<Spellings | undefined>(4 * vectorOf(Shape.Lane, 4)).fill(undefined);
  /** By value: its name or its expression, and that text's shape, `Level` and risks. */
  private texts: string[] = [];
  private shapes = new Uint8Array(0);
  private levels = new Uint8Array(0);
  private valueRisks = new Uint8Array(0);

  constructor(
    readonly syntax: Syntax,
    public program: Program,
    public profile: Profile,
  ) {
    this.functions = new Functions(syntax);
    this.flow = new Flow(program);
    this.variables = new Variables(this.flow, this.inlining);
  }

  begin(program: Program, profile: Profile): void {
    const { end } = program;
    this.program = program;
    this.profile = profile;
    this.exact = !this.syntax.opaque && !profile.loose;
    this.opaque = profile.loose || !this.syntax.opaque ? undefined : this.functions.named(this.syntax.opaque);
    this.hidesZero = false;
    this.risks = this.locals = this.lines.count = 0;
    this.names.begin();
    this.functions.begin();
    if (this.shapes.length < end) {
      this.shapes = new Uint8Array(2 * end);
      this.levels = new Uint8Array(2 * end);
      this.valueRisks = new Uint8Array(2 * end);
    }
    // New strings are stored faster in a new array, which the garbage collector need not be told about.
    this.texts = new Array(end);
    this.shapes.fill(Shape.None, 0, program.start);
    this.flow.begin(program);
    this.inlining.run(this.flow);
    this.variables.run();
  }

  /** How a value of this type is held in a variable that several values share. */
  plainShape(type: Type): Shape {
    const shape = shapeOfType(type);
    const lacked = shape === Shape.U64 ? !this.profile.int64 : shape === Shape.F64 && !this.profile.float64;
    return lacked ? Shape.Pair : shape;
  }

  shapeOf(value: Value): Shape {
    return this.shapes[value];
  }

  /** How loosely a value binds when it is read in a shape. */
  levelOf(value: Value, shape: Shape): Level {
    return value >= this.program.start && this.shapes[value] === shape ? this.levels[value] : Level.Primary;
  }

  isInlined(value: Value): boolean {
    return this.inlining.places[value] === Place.Inlined;
  }

  /** A value's bits in a shape, in parentheses if it binds more loosely than `loosest`. `NONE` reads as zero. */
  read(value: Value, shape: Shape, loosest = Level.Choice): string {
    if (this.shapes[value] !== shape) {
      if (value >= this.program.start) {
        this.risks |= this.valueRisks[value];
        return this.syntax.cast(this.texts[value], this.shapes[value], shape);
      }
      this.spell(value, shape);
    }
    this.risks |= this.valueRisks[value];
    return this.levels[value] > loosest ? `(${this.texts[value]})` : this.texts[value];
  }

  word(value: Value): string {
    return this.read(value, Shape.U32);
  }

  /** Like `read`, for a statement that assigns no `precise` variable. */
  settled(value: Value, shape: Shape, loosest = Level.Choice): string {
    this.risks = 0;
    const text = this.read(value, shape, loosest);
    const risky = this.exact && (this.risks & Risk.Inexact) !== 0;
    return risky ? this.temporary(value, shape, text) : text;
  }

  /** Declares a variable that no value owns, and gives its name. */
  temporary(value: Value, shape: Shape, text: string): string {
    this.statement(value, this.declaration(shape, false, this.exact && this.risks !== 0) + text);
    return localName(shape, this.locals++);
  }

  statement(value: Value, text: string, kind = Line.Statement): number {
    this.risks = 0;
    return this.lines.add(text, value, kind);
  }

  /** Gives a value its expression, which goes on a line or waits for its reader. */
  define(value: Value, shape: Shape, text: string, level = Level.Primary): void {
    const { variables } = this;
    this.remember(value, shape, text, level);
    if (this.inlining.places[value] !== Place.Named) return;
    if (this.inlining.reads[value] === 0) this.statement(value, text);
    else if (!variables.isMutable(value)) {
      this.risks = this.valueRisks[value];
      this.remember(value, shape, this.temporary(value, shape, text));
    } else {
      const owner = variables.ownerOf(value);
      if (owner === value) this.declare(owner, value);
      else this.assign(owner, value);
      this.hold(value);
    }
  }

  /** Declares a mutable variable, with a value unless `source` is `undefined`. Gives its line. */
  declare(owner: Value, source?: Value): number {
    const shape = this.plainShape(this.program.type(owner));
    const text = source === undefined ? undefined : this.stored(source, shape);
    const name = localName(shape, this.locals);
    const precise = this.isPrecise(shape);
    const declaration =
      text === undefined
        ? this.syntax.declare(shape, name, text, true, precise)
        : this.declaration(shape, true, precise) + text;
    const line = this.statement(source ?? owner, declaration);
    this.locals++;
    this.remember(owner, shape, name);
    return line;
  }

  /** Assigns a mutable variable, and gives the line. */
  assign(owner: Value, source: Value): number {
    const { program, variables } = this;
    const name = this.texts[owner];
    const shape: Shape = this.shapes[owner];
    const text = this.stored(source, shape);
    const level = this.levelOf(source, shape);
    const isOperation = level >= Level.Product && level <= Level.BitXor;
    const left = program.a(source);
    if (!isOperation || this.isInlined(left) || variables.ownerOf(left) !== owner || !text.startsWith(`${name} `)) {
      return this.statement(source, `${name} = ${text}`);
    }
    const afterOperator = text.indexOf(" ", name.length + 1);
    return this.statement(source, `${text.slice(0, afterOperator)}=${text.slice(afterOperator)}`);
  }

  /** From now on a value is read from its mutable variable. */
  hold(value: Value): void {
    const owner = this.variables.ownerOf(value);
    this.risks = 0;
    this.remember(value, this.shapes[owner], this.texts[owner]);
  }

  nameOf(owner: Value): string {
    return this.texts[owner];
  }

  /** The start of a call, of a function that is added to the shader if it is in the language's library. */
  startCall(name: string): string {
    return this.functions.use(this.functions.named(name));
  }

  call(name: string, a: string, b?: string, c?: string): string {
    return endCall(this.startCall(name), a, b, c);
  }

  refuse(value: Value, what: string): never {
    const address = this.program.guestAddress(value);
    throw new ShaderError("missing-feature", `${this.syntax.name} has no ${what}`, address < 0 ? {} : { address });
  }

  /** Of the next local. */
  private declaration(shape: Shape, mutable: boolean, precise: boolean): string {
    const kind = 4 * shape + (mutable ? 2 : 0) + (precise ? 1 : 0);
    this.declarations[kind] ??= declarationsOf(this.syntax, shape, mutable, precise);
    return this.declarations[kind].of(this.locals);
  }

  private isPrecise(shape: Shape): boolean {
    return this.exact && (shape === Shape.F32 || shape === Shape.F64);
  }

  private stored(source: Value, shape: Shape): string {
    return this.isPrecise(shape) ? this.read(source, shape) : this.settled(source, shape);
  }

  private remember(value: Value, shape: Shape, text: string, level = Level.Primary): void {
    this.texts[value] = text;
    this.shapes[value] = shape;
    this.levels[value] = level;
    this.valueRisks[value] = this.risks;
    this.risks = 0;
  }

  private spell(constant: Value, shape: Shape): void {
    const { program } = this;
    const text = constant
      ? literal(this, program.word(constant), program.highWord(constant), shape)
      : literal(this, 0, 0, shape);
    this.texts[constant] = text;
    this.shapes[constant] = shape;
    this.levels[constant] = text[0] === "-" ? Level.Unary : Level.Primary;
    this.valueRisks[constant] = 0;
  }
}

/** A call, given its start. */
export function endCall(start: string, a: string, b?: string, c?: string): string {
  return b === undefined ? `${start + a})` : c === undefined ? `${start + a}, ${b})` : `${start + a}, ${b}, ${c})`;
}

function declarationsOf(syntax: Syntax, shape: Shape, mutable: boolean, precise: boolean): Spellings {
  return new Spellings((number) =>
    flat(syntax.declare(shape, localName(shape, number), "", mutable, precise).trimEnd(), " "),
  );
}
