/** Where a container lies inside some larger bytes. */
export interface Extent {
  readonly offset: number;
  readonly length: number;
}

/** How to find one kind of container inside other data. A frontend's reader then decides whether it is one. */
export interface Signature {
  /** At least two bytes, one for each character. */
  readonly magic: string;
  /** How far into the container they are. The default is 0. */
  readonly magicAt?: number;
  /** The usual ending of such a file's name, without the dot. */
  readonly extension: string;
  /**
   * The length that the container at `start` claims, which may reach past `bytes`, and any control section that goes
   * with it. What is plainly something else gives `undefined` or a `ShaderError`.
   */
  measure(bytes: Uint8Array, start: number): { readonly length: number; readonly control?: Extent } | undefined;
}
