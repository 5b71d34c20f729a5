import { NONE, type Profile, type Program, ShaderError, type Value } from "@shaderlift/ir";
import { joinsLanes, Memo } from "@shaderlift/ir/backend";
import type { Type } from "@shaderlift/ir/opcodes";
import { Flow } from "./flow.ts";
import { Functions } from "./functions.ts";
import { Inlining, Place } from "./inlining.ts";
import type { Syntax } from "./language.ts";
import { Line, Lines } from "./lines.ts";
import { literal } from "./literals.ts";
import { localName, Names } from "./names.ts";
import { Level, Note, notesOfConstant, upTo } from "./notes.ts";
import { plainShape, Shape } from "./shape.ts";
import {
  ASSIGNMENT,
  addPart,
  addString,
  charAt,
  clearTexts,
  closeText,
  EMPTY,
  fill,
  lengthOf,
  type Pattern,
  pattern,
  startAlike,
  type Text,
  textOf,
} from "./text.ts";
import { Variables } from "./variables.ts";

/** With a shape, these make the key of a declaration. */
enum Declared {
  Mutable = 0x20,
  Precise = 0x40,
  WithoutValue = 0x80,
}

const NO_BRANCHES: ReadonlySet<Value> = new Set();
const SPACE = 0x20;
const MINUS = 0x2d;

/** Builds the expressions and statements of one function after another. It keeps nothing between them but storage. */
export class Writer {
  readonly flow: Flow;
  readonly inlining = new Inlining();
  readonly variables: Variables;
  readonly lines = new Lines();
  readonly names = new Names();
  readonly functions: Functions;
  /** The `Note.Risks` of the expression in the making. Reading an operand adds that operand's. */
  risks = 0;
  /** Whether variables are declared `precise`. */
  exact = false;
  /** Whether sums and products take the library's `zero`, which no compiler can see to be zero, for that constant. */
  hidesZero = false;
  /** Whether a function of the shader calls the language's `anyLane`. */
  votes = false;
  /** The branches that go the same way in a whole workgroup, where the language needs to be shown that they do. */
  doubted = NO_BRANCHES;
  /** By value: the set of `Note`s on its text. */
  notes = new Int32Array(0);
  /** By value: its name or its expression. */
  private texts = new Int32Array(0);
  private locals = 0;
  private nesting = 0;
  private readonly declarations = new Memo((key: number) => declarationOf(this.syntax, key));
  /** By the two shapes. */
  private readonly casts = new Memo((key: number) => pattern(this.syntax.cast("$a", key >> 8, key & 0xff)));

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
    this.program = program;
    this.profile = profile;
    this.exact = !this.syntax.opaque && !profile.loose;
    this.hidesZero = this.votes = false;
    this.doubted = NO_BRANCHES;
    this.risks = this.locals = this.nesting = this.lines.count = 0;
    clearTexts();
    this.names.begin();
    this.functions.begin();
    if (this.notes.length < program.end) {
      this.notes = new Int32Array(2 * program.end);
      this.texts = new Int32Array(2 * program.end);
    }
    this.notes[NONE] = Note.Constant;
    for (let constant = 1 as Value; constant < program.start; constant++) {
      this.notes[constant] = notesOfConstant(program.word(constant));
    }
    this.flow.begin(program);
    this.inlining.run(this.flow);
    this.variables.run();
  }

  /** Whether lanes have to meet on a host that may not bring them together again after a loop or a switch. */
  mustStayTogether(): boolean {
    return this.profile.strayLanes === true && this.program.uses.forms.some(joinsLanes);
  }

  plainShape(type: Type): Shape {
    return plainShape(type, this.profile);
  }

  shapeOf(value: Value): Shape {
    return this.notes[value] & Note.ShapeMask;
  }

  /** How loosely a value binds when it is read in a shape. */
  levelOf(value: Value, shape: Shape): Level {
    return this.shapeOf(value) === shape ? (this.notes[value] >> Note.LevelShift) & Note.LevelMask : Level.Primary;
  }

  isInlined(value: Value): boolean {
    return this.inlining.places[value] === Place.Inlined;
  }

  /** A value's bits in a shape, in parentheses if it binds more loosely than `loosest`. `NONE` reads as zero. */
  read(value: Value, shape: Shape, loosest = Level.Choice): Text {
    return this.operand(value, shape, upTo(loosest));
  }

  /** The same, given the set of the levels that need no parentheses. */
  operand(value: Value, shape: Shape, bare: number): Text {
    const notes = this.notes[value];
    this.risks |= notes & Note.Risks;
    if ((notes & Note.ShapeMask) !== shape) return this.reshaped(value, shape, bare);
    return (this.texts[value] | ((~bare >> ((notes >> Note.LevelShift) & Note.LevelMask)) & 1)) as Text;
  }

  word(value: Value): Text {
    return this.read(value, Shape.U32);
  }

  /** Like `read`, for a statement that assigns no `precise` variable. */
  settled(value: Value, shape: Shape, loosest = Level.Choice): Text {
    this.risks = 0;
    const text = this.read(value, shape, loosest);
    const risky = this.exact && (this.risks & Note.Inexact) !== 0;
    return risky ? this.temporary(value, shape, text) : text;
  }

  /** The same bits in another shape. */
  cast(text: Text, from: Shape, to: Shape): Text {
    return fill(this.casts.get((from << 8) | to), text);
  }

  /** Declares a variable that no value owns, and gives its name. */
  temporary(value: Value, shape: Shape, text: Text): Text {
    return this.addLocal(value, shape | (this.exact && this.risks !== 0 ? Declared.Precise : 0), text);
  }

  statement(value: Value, text: Text | string, kind = Line.Statement): number {
    this.risks = 0;
    return this.lines.add(typeof text === "string" ? textOf(text) : text, value, kind);
  }

  /** Gives a value its expression, which goes on a line or waits for its reader. */
  define(value: Value, shape: Shape, text: Text, level = Level.Primary): void {
    if (this.inlining.places[value] === Place.Named) this.name(value, shape, text, level);
    else this.remember(value, shape, text, level);
  }

  /** Defines a value as a new variable, whose assignments `assign` writes. */
  defineByAssigning(value: Value, shape: Shape, assign: (name: Text) => void): void {
    const name = this.addLocal(value, shape | Declared.Mutable | Declared.WithoutValue, EMPTY);
    assign(name);
    if (this.variables.isMutable(value)) this.name(value, shape, name, Level.Primary);
    else this.remember(value, shape, name, Level.Primary);
  }

  /** Declares a mutable variable, with a value unless `source` is `NONE`. Gives its line. */
  declare(owner: Value, source: Value): number {
    const shape = this.plainShape(this.program.type(owner));
    const kind = shape | Declared.Mutable | (this.isPrecise(shape) ? Declared.Precise : 0);
    const name =
      source === NONE
        ? this.addLocal(owner, kind | Declared.WithoutValue, EMPTY)
        : this.addLocal(source, kind, this.stored(source, shape));
    this.remember(owner, shape, name, Level.Primary);
    return this.lines.count - 1;
  }

  /** Assigns a mutable variable, and gives the line. */
  assign(owner: Value, source: Value): number {
    const shape = this.shapeOf(owner);
    const text = this.stored(source, shape);
    const level = this.levelOf(source, shape);
    const left = this.program.a(source);
    const updates =
      level >= Level.Product &&
      level <= Level.BitXor &&
      !this.isInlined(left) &&
      this.variables.ownerOf(left) === owner;
    const name = this.nameOf(owner);
    return this.statement(source, (updates && update(name, text)) || fill(ASSIGNMENT, name, text));
  }

  /** From now on a value is read from its mutable variable. */
  hold(value: Value): void {
    const owner = this.variables.ownerOf(value);
    this.risks = 0;
    this.remember(value, this.shapeOf(owner), this.nameOf(owner), Level.Primary);
  }

  nameOf(owner: Value): Text {
    return this.texts[owner] as Text;
  }

  /** A call of a function, which is added to the shader if it is in the language's library. */
  call(name: string, a: Text, b = EMPTY, c = EMPTY): Text {
    const { calls, definitions } = this.functions.named(name);
    this.functions.use(definitions);
    return fill(calls[b === EMPTY ? 0 : c === EMPTY ? 1 : 2], a, b, c);
  }

  /** These two count the constructs that are open. */
  nest(): void {
    const { name, maxNesting } = this.syntax;
    if (++this.nesting > maxNesting)
      throw new ShaderError("limit", `${name} cannot nest more than ${maxNesting} constructs`);
  }

  unnest(): void {
    this.nesting--;
  }

  refuse(value: Value, what: string): never {
    const address = this.program.guestAddress(value);
    throw new ShaderError("missing-feature", `${this.syntax.name} has no ${what}`, address < 0 ? {} : { address });
  }

  private name(value: Value, shape: Shape, text: Text, level: Level): void {
    const { variables } = this;
    if (this.inlining.reads[value] === 0) this.statement(value, text);
    else if (!variables.isMutable(value))
      this.remember(value, shape, this.temporary(value, shape, text), Level.Primary);
    else {
      const owner = variables.ownerOf(value);
      this.remember(value, shape, text, level);
      if (owner === value) this.declare(owner, value);
      else this.assign(owner, value);
      this.hold(value);
    }
  }

  /** `kind` is a shape and a set of `Declared`. Gives the name. */
  private addLocal(value: Value, kind: number, text: Text): Text {
    const name = localName(kind & Note.ShapeMask, this.locals++);
    this.risks = 0;
    this.lines.add(fill(this.declarations.get(kind), name, text), value, Line.Statement);
    return name;
  }

  private isPrecise(shape: Shape): boolean {
    return this.exact && (shape === Shape.F32 || shape === Shape.F64);
  }

  private stored(source: Value, shape: Shape): Text {
    return this.isPrecise(shape) ? this.read(source, shape) : this.settled(source, shape);
  }

  private remember(value: Value, shape: Shape, text: Text, level: Level): void {
    this.texts[value] = text;
    this.notes[value] = shape | (level << Note.LevelShift) | this.risks | (shape === Shape.S32 ? Note.Signed : 0);
    this.risks = 0;
  }

  /** A constant keeps the text of its latest shape. */
  private reshaped(value: Value, shape: Shape, bare: number): Text {
    const { program, notes } = this;
    if (value >= program.start) return this.cast(this.nameOf(value), this.shapeOf(value), shape);
    if (value === NONE) return literal(this, 0, 0, shape);
    const text = literal(this, program.word(value), program.highWord(value), shape);
    const level = charAt(text, 0) === MINUS ? Level.Unary : Level.Primary;
    this.texts[value] = text;
    notes[value] = (notes[value] & Note.OfConstants) | shape | (level << Note.LevelShift);
    return (text | ((~bare >> level) & 1)) as Text;
  }
}

function declarationOf(syntax: Syntax, kind: number): Pattern {
  const value = kind & Declared.WithoutValue ? undefined : "$b";
  const mutable = (kind & Declared.Mutable) !== 0;
  return pattern(syntax.declare(kind & Note.ShapeMask, "$a", value, mutable, (kind & Declared.Precise) !== 0));
}

/** `x += y` for the expression `x + y`. It is `EMPTY` if that starts with something else. */
function update(name: Text, expression: Text): Text {
  let end = lengthOf(name);
  if (!startAlike(name, expression, end) || charAt(expression, end++) !== SPACE) return EMPTY;
  while (charAt(expression, end) !== SPACE) end++;
  addPart(expression, 0, end);
  addString("=");
  addPart(expression, end);
  return closeText();
}
