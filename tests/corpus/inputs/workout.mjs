// A tour of a JavaScript runtime's use of the system, for Node and Bun. Each step prints one line.
import child from "node:child_process";
import crypto from "node:crypto";
import dgram from "node:dgram";
import dns from "node:dns/promises";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import os from "node:os";
import { promisify } from "node:util";
import { Worker } from "node:worker_threads";
import zlib from "node:zlib";

const wasm = (hex) => new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(hex, "hex"))).exports;

function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error.code ?? error.name;
  }
}

// Repeats the change until it is seen, since a watch may take a moment to start.
async function watch(path, options, change) {
  const watcher = fs.watch(path, options);
  const timer = setInterval(change, 20);
  const name = await new Promise((done) => watcher.on("change", (_, seen) => seen?.endsWith(".txt") && done(seen)));
  clearInterval(timer);
  watcher.close();
  return name;
}

const steps = {
  async workers() {
    const counter = new Int32Array(new SharedArrayBuffer(4));
    const count = `const { workerData } = require("node:worker_threads");
      for (let i = 0; i < 1e5; i++) Atomics.add(workerData, 0, 1);`;
    await Promise.all([1, 2, 3].map(() => once(new Worker(count, { eval: true, workerData: counter }), "exit")));
    return [counter[0], Atomics.wait(counter, 0, counter[0], 5)];
  },
  async children() {
    fs.writeFileSync("echo.cjs", "process.once('message', (m) => process.send(m + 1, () => process.exit(3)))");
    const forked = child.fork("echo.cjs");
    forked.send(1);
    const replies = await Promise.all([once(forked, "message"), once(forked, "exit")]);
    const sleeper = child.spawn("sleep", ["100"], { detached: true });
    sleeper.kill();
    const ended = await once(sleeper, "exit");
    const throughShell = child.execSync(`'${process.execPath}' -p 1+1`, { encoding: "utf8" });
    return [replies.map(([first]) => first), ended, throughShell, child.spawnSync("./missing").error.code];
  },
  async signals() {
    const alive = setInterval(() => {}, 1000);
    const received = once(process, "SIGUSR2");
    process.kill(process.pid, "SIGUSR2");
    return received.then(([name]) => (clearInterval(alive), name));
  },
  files() {
    fs.mkdirSync("tree/deep", { recursive: true });
    fs.writeFileSync("tree/deep/é.txt", "text", { mode: 0o600 });
    fs.symlinkSync("deep", "tree/link");
    fs.cpSync("tree/deep", "copy", { recursive: true });
    fs.copyFileSync("copy/é.txt", "clone.txt", fs.constants.COPYFILE_FICLONE);
    fs.utimesSync("clone.txt", 1e9, 1e9 + 0.5);
    const { mode, size, mtimeMs } = fs.statSync("clone.txt");
    const errors = [() => fs.rmdirSync("copy"), () => fs.readFileSync("copy"), () => fs.mkdirSync("clone.txt/a")];
    const real = fs.realpathSync.native("tree/link").split("/").at(-1);
    return [mode, size, mtimeMs, real, fs.readdirSync("copy"), errors.map(thrownBy)];
  },
  watchFile: () => watch("clone.txt", {}, () => fs.appendFileSync("clone.txt", "x")),
  watchFolder: () => watch("copy", {}, () => fs.writeFileSync("copy/new.txt", "x")),
  watchTree: () => watch("tree", { recursive: true }, () => fs.writeFileSync("tree/deep/new.txt", "x")).then(
    (name) => name.split("/").at(-1)),
  async http() {
    const server = http.createServer((request, response) => request.pipe(response));
    await once(server.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${server.address().port}`;
    const echo = async () => (await (await fetch(url, { method: "POST", body: "x".repeat(1e6) })).text()).length;
    const sizes = await Promise.all([echo(), echo(), echo()]);
    server.closeAllConnections();
    server.close();
    return sizes;
  },
  async sockets() {
    const server = net.createServer((peer) => peer.end("local"));
    await once(server.listen("socket"), "listening");
    const [reply] = await once(net.connect("socket"), "data");
    server.close();
    const udp = dgram.createSocket("udp4");
    await once(udp.bind(0, "127.0.0.1"), "listening");
    udp.send("datagram", udp.address().port, "127.0.0.1");
    const [datagram] = await once(udp, "message");
    udp.close();
    return [`${reply}`, `${datagram}`, (await dns.lookup("localhost", 4)).address];
  },
  traps() {
    // load(address), divide(a, b) and recurse(), with one page of memory.
    const { l: load, d: divide, r: recurse } = wasm(
      "0061736d01000000010f0360017f017f60027f7f017f6000000304030001020503010001" +
        "070d03016c000001640001017200020a1603070020002802000b0700200020016d0b040010020b",
    );
    for (let i = 0; i < 1e6; i++) load(divide(i, 1000));
    return [() => load(65536), () => load(-1), () => divide(1, 0), recurse, function deep() { deep(), deep(); }]
      .map(thrownBy);
  },
  intl: () => [
    new Intl.NumberFormat("de-DE", { style: "currency", currency: "EUR" }).format(1234.5),
    new Date(1e12).toLocaleString("ja-JP", { timeZone: "Asia/Tokyo" }),
    ["z", "ä", "a"].sort(new Intl.Collator("sv").compare),
    [...new Intl.Segmenter("en", { granularity: "word" }).segment("one, two")].length,
    new Intl.PluralRules("pl").select(5),
    Intl.DateTimeFormat().resolvedOptions().timeZone,
    "é".normalize("NFD").length,
    new URL("http://bücher.example").host,
  ],
  async crypto() {
    const { publicKey, privateKey } = await promisify(crypto.generateKeyPair)("ec", { namedCurve: "P-256" });
    const key = await promisify(crypto.scrypt)("password", "salt", 32);
    const sealed = crypto.createCipheriv("aes-256-gcm", key, Buffer.alloc(12)).update("text", "utf8", "hex");
    const packed = await promisify(zlib.brotliCompress)(key);
    const signature = crypto.sign("sha256", key, privateKey);
    return [sealed, crypto.verify("sha256", zlib.brotliDecompressSync(packed), publicKey, signature)];
  },
  memory() {
    let kept;
    for (let i = 0; i < 20; i++) kept = Array.from({ length: 5e4 }, (_, n) => ({ n }));
    globalThis.gc();
    const memory = new WebAssembly.Memory({ initial: 1 });
    memory.grow(100);
    return [kept.length, new Uint8Array(memory.buffer).at(-1), process.memoryUsage().rss > 1e6];
  },
  system() {
    process.title = "workout";
    const amounts = [os.freemem(), os.uptime(), process.cpuUsage().user, process.resourceUsage().maxRSS];
    const loopback = Object.values(os.networkInterfaces()).flat().some(({ address }) => address === "127.0.0.1");
    return [process.title, os.cpus().length, os.availableParallelism(), os.hostname(), os.userInfo().uid,
      os.getPriority(), os.loadavg().length, amounts.map((amount) => amount > 0), loopback];
  },
};

for (const [name, step] of Object.entries(steps))
  if (process.argv.length === 2 || process.argv.includes(name)) console.log(name, JSON.stringify(await step()));
