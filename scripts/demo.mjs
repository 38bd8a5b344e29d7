// Shows a commit being refused and then accepted, with the real command and hooks, in a temporary repository.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openSandbox } from "./sandbox.mjs";

const { repo, run } = openSandbox();

function show(command, expected) {
  const output = run(command, expected);
  process.stdout.write(`$ ${command}\n${output}`);
  return output;
}

const step = (text) => console.log(`\n# ${text}`);

run(`git config --global user.name Demo && git config --global user.email demo@example.com
  git init -q -b main && mkdir src docs
  echo 'export const freeShippingFrom = 50;' > src/shipping.js
  echo 'Shipping is free from 50 euros.' > docs/shipping.md
  git add . && git commit -qm 'Add shipping'
  git clone -q --bare . ../origin.git && git remote add origin ../origin.git
  git fetch -q && git remote set-head origin main && git switch -qc shipping`);

step("Switch Vinaya on, and tie the shipping code to its doc.");
show("vinaya init --yes > /dev/null");
show("echo 'src/shipping.js docs/shipping.md' >> .vinaya/doc-owners");
show("git add . && git commit -qm 'Adopt Vinaya'");

step("Change the code, add a script, and forget two things.");
show("echo 'export const freeShippingFrom = 80;' > src/shipping.js");
show("printf '#!/bin/sh\\necho deploying\\n' > deploy.sh");
const refusal = show("git add . && git commit -qm 'Raise the free shipping threshold'", 1);

step("Follow the advice. The first command is copied from the refusal.");
show(/run: (chmod .*)/.exec(refusal)[1]);
show("echo 'Shipping is free from 80 euros.' > docs/shipping.md && git add docs");
show("git commit -qm 'Raise the free shipping threshold'");
show("git push -q origin shipping");

step("Each run left events in .git/vinaya/events.");
const folder = join(repo, ".git/vinaya/events");
const lines = readdirSync(folder).flatMap((file) =>
  readFileSync(join(folder, file), "utf8").trim().split("\n"),
);
for (const { meta, event, check, outcome, payload, passed, failed } of lines.map((line) =>
  JSON.parse(line),
)) {
  const what =
    event === "summary" ? `${passed} passed, ${failed} failed` : `${check}: ${outcome} (${payload.codes})`;
  console.log(`${meta.ts}  ${meta.stage.padEnd(10)}  ${event}  ${what}`);
}
