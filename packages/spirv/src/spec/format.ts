/** The physical layout of a module. */
export enum Format {
  Magic = 0x0723_0203,
  HeaderWords = 5,
  /** An instruction's first word holds its length above its opcode. */
  LengthShift = 16,
}

/** SPIR-V's universal limits. */
export enum SpirvLimit {
  InstructionWords = 0xffff,
  Ids = 4_194_303,
  Nesting = 1023,
  SwitchCases = 16_383,
}
