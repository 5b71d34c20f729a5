import type { Encoding } from "../encoding.ts";
import { ATTRIBUTE } from "./attribute.ts";
import { BITWISE } from "./bitwise.ts";
import { CONTROL } from "./control.ts";
import { CONVERSION } from "./conversion.ts";
import { FLOAT } from "./float.ts";
import { HALF } from "./half.ts";
import { INTEGER } from "./integer.ts";
import { MEMORY } from "./memory.ts";
import { MOVE } from "./move.ts";
import { SURFACE } from "./surface.ts";
import { TEXTURE } from "./texture.ts";
import { VIDEO } from "./video.ts";
import { WARP } from "./warp.ts";

/** Every encoding of SM 5.3. No two match the same bits. */
export const ENCODINGS: readonly Encoding[] = [
  ATTRIBUTE,
  BITWISE,
  CONTROL,
  CONVERSION,
  FLOAT,
  HALF,
  INTEGER,
  MEMORY,
  MOVE,
  SURFACE,
  TEXTURE,
  VIDEO,
  WARP,
].flat(2);
