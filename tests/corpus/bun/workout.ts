// What only Bun has. Each step prints one line.
import { $ } from "bun";

const steps = {
  async files() {
    await Bun.write("from.txt", "x".repeat(300000));
    await Bun.write("to.txt", Bun.file("from.txt"));
    return [Bun.file("to.txt").size, [...new Bun.Glob("*.txt").scanSync()].sort(), Bun.mmap("to.txt")[9]];
  },
  async serve() {
    using server = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response(Bun.file("to.txt")) });
    return (await (await fetch(server.url)).text()).length;
  },
  async websocket() {
    using server = Bun.serve({
      hostname: "127.0.0.1",
      port: 0,
      fetch: (request, self) => void self.upgrade(request),
      websocket: { message: (peer, text) => void peer.send(`${text} back`) },
    });
    const socket = new WebSocket(server.url.href.replace("http", "ws"));
    socket.onopen = () => socket.send("there and");
    return await new Promise((done) => (socket.onmessage = (event) => done(event.data)));
  },
  shell: () => $`mkdir -p x/y && cp to.txt x/y && cat x/y/to.txt | wc -c && rm -r x`.text().then(Number),
  async spawn() {
    const child = Bun.spawn([process.execPath, "-e", "console.log(await Bun.stdin.text())"], {
      stdin: new Blob(["piped"]),
    });
    return [await child.stdout.text(), await child.exited];
  },
  password: async () => Bun.password.verify("a", await Bun.password.hash("a", { algorithm: "bcrypt", cost: 4 })),
  async sqlite() {
    const { Database } = await import("bun:sqlite");
    using database = new Database("notes.db");
    database.run("pragma journal_mode = wal; create virtual table note using fts5(text)");
    database.run("insert into note values ('lazy binding'), ('chained fixups')");
    return database.query("select text from note where note match ?").all("fix*");
  },
  async ffi() {
    const { dlopen } = await import("bun:ffi");
    const name = process.platform === "darwin" ? "libSystem.B.dylib" : "libc.so.6";
    return dlopen(name, { abs: { args: ["i32"], returns: "i32" } }).symbols.abs(-5);
  },
};

for (const [name, step] of Object.entries(steps)) console.log(name, JSON.stringify(await step()));
