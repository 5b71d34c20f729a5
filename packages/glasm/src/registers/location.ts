/**
 * Where an operand is, in one integer: a component, a sign modifier, a kind, and above them an index.
 * The index of a constant is its value in the IR, so 0 reads as zero.
 */
export type Location = number;

export enum Place {
  ComponentMask = 3,
  Negated = 4,
  Absolute = 8,

  KindMask = 0x70,
  Constant = 0,
  /** `R0.x` */
  Word = 0x10,
  /** `D0.x` */
  Long = 0x20,
  /** `a0.x` */
  Attribute = 0x30,
  /** `c0[1].x`. Its index is a `UniformIndex`. */
  Uniform = 0x40,

  IndexShift = 7,
}

export enum UniformIndex {
  BufferMask = 0xf,
  RowShift = 4,
}

export function locate(kind: Place, index: number, component = 0): Location {
  return (index << Place.IndexShift) | kind | component;
}
