import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export type Pixel = readonly [x: number, y: number];

interface CanvasProps {
  readonly width: number;
  readonly height: number;
  /** Four floats a pixel. */
  readonly bytes: Uint8Array;
}

interface Props extends CanvasProps {
  readonly marked?: Pixel;
  readonly onPoint?: (pixel: Pixel | undefined) => void;
  readonly onPick: (pixel: Pixel) => void;
}

const NAN_COLOUR = [255, 64, 160];

/** Alpha is left out, since many shaders never set it. */
function toImage(channels: Float32Array, width: number, height: number): ImageData {
  const image = new ImageData(width, height);
  const { data } = image;
  for (let at = 0; at < data.length; at += 4) {
    const hasNan = Number.isNaN(channels[at]) || Number.isNaN(channels[at + 1]) || Number.isNaN(channels[at + 2]);
    for (let channel = 0; channel < 3; channel++)
      data[at + channel] = hasNan ? NAN_COLOUR[channel] : 255 * channels[at + channel];
    data[at + 3] = 255;
  }
  return image;
}

export function floatsOf({ buffer, byteOffset, length }: Uint8Array): Float32Array {
  return new Float32Array(buffer, byteOffset, length / 4);
}

export function Canvas({ width, height, bytes }: CanvasProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    canvas.current?.getContext("2d")?.putImageData(toImage(floatsOf(bytes), width, height), 0, 0);
  }, [bytes, width, height]);
  return <canvas ref={canvas} width={width} height={height} />;
}

export function Picture({ width, height, bytes, marked, onPoint, onPick }: Props): JSX.Element {
  const pixelAt = ({ clientX, clientY }: MouseEvent, element: Element): Pixel => {
    const box = element.getBoundingClientRect();
    const within = (share: number, size: number): number => Math.min(Math.max(Math.floor(share * size), 0), size - 1);
    return [within((clientX - box.left) / box.width, width), within((clientY - box.top) / box.height, height)];
  };
  return (
    <button
      type="button"
      class={width < 128 ? "picture coarse" : "picture"}
      aria-label="The picture. Choose a pixel to debug it."
      style={{ "--aspect": width / height }}
      onClick={(event) =>
        onPick(event.detail === 0 ? (marked ?? [width >> 1, height >> 1]) : pixelAt(event, event.currentTarget))
      }
      onPointerMove={(event) => onPoint?.(pixelAt(event, event.currentTarget))}
      onPointerLeave={() => onPoint?.(undefined)}
    >
      <Canvas width={width} height={height} bytes={bytes} />
      {marked && (
        <i style={{ left: `${(100 * (marked[0] + 0.5)) / width}%`, top: `${(100 * (marked[1] + 0.5)) / height}%` }} />
      )}
    </button>
  );
}
