import { parseIr } from "@shaderlift/ir/parse";
import { emitJavaScript } from "./emit.ts";

/** Replaces each number with the count of Collatz steps that take it to 1. */
const program = parseIr(`
  shader {"stage":"compute","groupSize":[8,1,1]}
  buffer0 {"binding":"storage","source":{"kind":"state","block":"numbers"}}
  %id = input.i32 localIndex
  %at = shl.i32 %id, 2
  %first = load.i32.buffer buffer0, %at
  loop
    %n = phi.i32 %first, %next
    %steps = phi.i32 0, %more
    %done = icompare.i32.le %n, 1
    if %done
      break
    endif
    %bit = and.i32 %n, 1
    %odd = icompare.i32.ne %bit, 0
    if %odd
      %triple = imul.i32 %n, 3
      %up = iadd.i32 %triple, 1
    else
      %down = shr.i32 %n, 1
    endif
    %next = phi.i32 %up, %down
    %more = iadd.i32 %steps, 1
  endloop
  %count = phi.i32 %steps
  store.buffer buffer0, %at, %count
`);

const { text } = emitJavaScript(program);
const { default: invoke } = await import(`data:text/javascript,${encodeURIComponent(text)}`);

const numbers = Int32Array.of(1, 2, 3, 4, 5, 6, 7, 27);
for (let localIndex = 0; localIndex < numbers.length; localIndex++) invoke(localIndex, [numbers]);
console.log(text);
console.log(numbers.join(" "));
