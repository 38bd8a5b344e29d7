// Loaded into Vinaya with --require. It counts the calls that change a file or start a process, and sends a signal
// just before the one that STRESS_STEP names. With no signal given, it prints the count at the end.
const [step, signal, target] = process.env.STRESS_STEP.split(" ");
const CALLS = {
  "node:fs": "appendFile copyFile chmod mkdir mkdtemp rename rm rmdir unlink utimes writeFile"
    .split(" ")
    .map((name) => `${name}Sync`),
  "node:child_process": ["spawn", "spawnSync"],
};
let count = 0;

for (const [id, names] of Object.entries(CALLS)) {
  const module = require(id);
  for (const name of names) {
    const call = module[name];
    module[name] = (...args) => {
      if (count++ === Number(step) && signal) {
        console.error(`Struck before ${name} ${args[0]} ${Array.isArray(args[1]) ? args[1].join(" ") : ""}`);
        process.kill(target === "group" ? 0 : process.pid, signal);
      }
      return call(...args);
    };
  }
}
if (!signal) process.on("exit", () => console.error(`Steps: ${count}`));
