#!/bin/sh
set -eu
export BUN_ENABLE_CRASH_REPORTING=0 BUN_RUNTIME_TRANSPILER_CACHE_PATH=0
cp "$INPUTS/workout.mjs" "$CASE/workout.ts" .
$RUN "$BIN" --no-install --expose-gc workout.mjs
$RUN "$BIN" --no-install workout.ts

echo 'import { expect, test } from "bun:test"; test("sum", () => expect(1 + 1).toBe(2));' >sum.test.ts
$RUN "$BIN" test 2>&1 | grep ' pass$'

mkdir library
echo '{"name": "library", "version": "1.0.0"}' >library/package.json
echo 'module.exports = "installed"' >library/index.js
echo '{"dependencies": {"library": "file:library"}, "scripts": {"use": "cat node_modules/library/index.js"}}' \
    >package.json
$RUN "$BIN" install >&2
$RUN "$BIN" run --silent use
$RUN "$BIN" -p 'require("library")'

echo 'console.log("compiled", process.argv[2])' >tool.ts
$RUN "$BIN" build --compile tool.ts >&2
$RUN ./tool argument
