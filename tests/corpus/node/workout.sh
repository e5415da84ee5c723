#!/bin/sh
set -eu
$RUN "$BIN" --expose-gc "$INPUTS/workout.mjs"
$RUN "$BIN" --cpu-prof --cpu-prof-name=profile -e 'for (let i = 0, x = 0; i < 3e7; i++) x += i'
grep -c '"samples":\[[0-9]' profile
$RUN "$BIN" -e 'process.report.getReport().sharedObjects.length && console.log("report")'
$RUN "$BIN" -e 'try { vm.runInNewContext("for (;;);", {}, { timeout: 50 }) } catch (e) { console.log(e.code) }'
$RUN "$BIN" -e 'new worker_threads.Worker("for (;;);", { eval: true })
    .on("online", function () { this.terminate().then(console.log) })'
$RUN "$BIN" -e 'process.abort()' || echo "abort $?"
$RUN "$BIN" --max-old-space-size=16 -e 'for (const a = []; ; ) a.push({})' || echo "out of memory $?"
echo '6 * 7' | $RUN "$BIN" --interactive | grep -o 42
