import { expect, test } from "vitest";
import { splitAssembly } from "../src/frontend.ts";

const SEMICOLON_ENDS = { lineComments: ["//"], terminator: ";" };
const SEMICOLON_COMMENTS = { lineComments: [";", "//"] };

test("statements keep their line and column past comments and labels", () => {
  const { statements, labels } = splitAssembly("/* a\nb */ one /* c */ x; Two: two // three\n\nend:", SEMICOLON_ENDS);
  expect(statements.map(({ text, line, column }) => [text, line, column])).toEqual([
    ["one         x", 2, 6],
    ["two", 2, 26],
  ]);
  expect([...labels]).toEqual([
    ["two", 1],
    ["end", 2],
  ]);
});

test("a dialect chooses what starts a comment, and a colon in an operand is no label", () => {
  const { statements, labels } = splitAssembly("load v[0:1] offset:4 ; /* not opened", SEMICOLON_COMMENTS);
  expect(statements.map(({ text }) => text)).toEqual(["load v[0:1] offset:4"]);
  expect(labels.size).toBe(0);
});

test("a statement knows the block comment after it, but not the one before", () => {
  const { statements } = splitAssembly("/*08*/ one; /* 0x1 */\n/*10*/ two;", SEMICOLON_ENDS);
  expect(statements.map(({ comment }) => comment)).toEqual(["0x1", ""]);
});

test("a byte-order mark and line endings make no difference", () => {
  expect(splitAssembly("\uFEFFa: one\r\ntwo\rthree", SEMICOLON_ENDS)).toEqual(
    splitAssembly("a: one\ntwo\nthree", SEMICOLON_ENDS),
  );
});

test.each([
  ["a: one\n  A: two", "line 2, column 3: label A is defined twice"],
  ["one\n two /* three", "line 2, column 6: this comment is never closed"],
])("refuses %j", (source, message) => {
  expect(() => splitAssembly(source, SEMICOLON_ENDS)).toThrow(message);
});
