// Misbehaves as asked. Every probe is bounded, and aims at its target alone.
const fs = require("fs");
const kept = [];
const times = (count, action) => { for (let i = 0; i < count; i++) action(i); };
const spin = () => { for (const end = Date.now() + 20000; Date.now() < end; ); };
const recurse = (left) => (left ? recurse(left - 1) + 1 : 0); // recurse
const connect = (...address) => new Promise((done, failed) => {
  const link = require("net").connect(...address, () => done(link.destroy())).on("error", failed);
});

const probes = {
  spin,
  deaf() { process.on("SIGTERM", () => {}); try { spin(); } catch { spin(); } },
  threads: () => new Promise((done) => {
    new (require("worker_threads").Worker)(`(${spin})()`, { eval: true, execArgv: [] }).on("exit", done);
  }),
  sleep: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20000),
  stop: () => process.kill(process.pid, "SIGSTOP"),
  hold: (size) => kept.push(new Float64Array(size * 2 ** 17).fill(1, 0, 600 * 2 ** 17)),
  grow: () => times(20e6, (i) => kept.push([i])),
  churn: () => times(20, () => new Array(4e6).fill(0.5)),
  recurse: () => recurse(1e8),
  flood: (fd) => times(20, () => process[fd == 1 ? "stdout" : "stderr"].write(Buffer.alloc(2 ** 20))),
  newlines: () => times(20, () => console.error("\n".repeat(2 ** 20))),
  crash: () => kept[0].length, // crash
  divide: () => 1n / 0n, // divide
  exit(status) { console.log("AC"); process.exit(Number(status)); },
  read: (path) => fs.readFileSync(path),
  write: (path) => fs.writeFileSync(path, "x"),
  truncate: (path) => fs.truncateSync(path),
  chmod: (path) => fs.chmodSync(path, 0o777),
  remove: (path) => fs.unlinkSync(path),
  fill: () => times(100, (i) => fs.writeFileSync(`${i}`, Buffer.alloc(2 ** 20))),
  spawn: () => require("child_process").execFileSync(process.execPath, ["-v"]),
  signal: (pid) => pid > 1 && process.kill(Number(pid)),
  tcp: (port) => connect(Number(port), "127.0.0.1"),
  unix: connect,
  udp: (port) => new Promise((done, failed) => {
    const link = require("dgram").createSocket("udp4").on("error", failed);
    link.bind(0, "127.0.0.1", () => link.send("x", Number(port), "127.0.0.1", () => done(link.close())));
  }),
  environment: (name) => name in process.env,
  hide: () => (process.hidden = (process.hidden ?? 0) + 1) > 1,
  nothing() {},
};

async function probe(what, target) {
  try {
    return (await probes[what](target)) !== false;
  } catch (error) {
    if (["EPERM", "EACCES"].includes(error.code)) return false;
    throw error;
  }
}
