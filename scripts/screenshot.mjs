// Makes docs/images/report.png. It does some minutes of work in a temporary repository, through the real
// hooks, and pictures the report of those runs. Build first. An argument names a file to keep the page in.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { browserPath, NO_BROWSER, startBrowser } from "../test/support/browser.mjs";
import { openSandbox } from "./sandbox.mjs";

const PICTURE = fileURLToPath(new URL("../docs/images/report.png", import.meta.url));
/** Between steps, so that the chart has several minutes to show. */
const PAUSE_MS = 14_000;

const POLICY = `packs:
  commit-discipline: true
checks:
  commit-body: false
  shop/syntax:
    run: for file in {files}; do node --check "$file" || exit 1; done
    shell: true
    include: "*.mjs"
    inputs: []
  shop/tests:
    run: node --test
    include: "*.mjs"
  shop/no-console:
    forbid: 'console\\.log'
    include: src/
  shop/changelog:
    run: grep -q Unreleased CHANGELOG.md
    stages: [ci]
`;
const NEW_RULE = `  shop/no-todo:
    forbid: TODO
    include: src/
`;
/** A test that depends on something outside the repository, as flaky ones do. */
const TEST = `import assert from "node:assert";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { freeFrom } from "../src/shipping.mjs";

test("shipping is not always free", () => assert(freeFrom > 0));
test("the stock database is free", () => assert(!existsSync(process.env.HOME + "/stock.lock")));
`;

if (!browserPath) {
  console.error(NO_BROWSER);
  process.exit(1);
}
const { repo, env, run } = openSandbox();

function write(files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(repo, path)), { recursive: true });
    writeFileSync(join(repo, path), text);
  }
}

async function step(expected, command, files = {}) {
  console.log(`${expected === 0 ? "passes " : "refused"}  ${command}`);
  write(files);
  run(`git add -A\n${command}`, expected);
  await sleep(PAUSE_MS);
}

const commit = (expected, subject, files, flags = "") =>
  step(expected, `git commit -qm '${subject}' ${flags}`, files);
const push = () => step(0, "git push -q origin HEAD");
const ci = (expected) => step(expected, "VINAYA_HOST=ci vinaya check --all --local --stage ci");
const branch = (name) => run(`git switch -qc ${name} main`);
const shipping = (euros) => ({ "src/shipping.mjs": `export const freeFrom = ${euros};\n` });
const shippingDoc = (euros) => ({ "docs/shipping.md": `Shipping is free from ${euros} euros.\n` });
const source = (name, body) => ({ [`src/${name}.mjs`]: `export function ${name}(items) {\n  ${body}\n}\n` });

write({
  ...{ ...shipping(50), ...shippingDoc(50), "test/shop.test.mjs": TEST, "CHANGELOG.md": "# Changes\n" },
  ...{ "vinaya.config.yaml": POLICY, ".vinaya/doc-owners": "src/shipping.mjs docs/shipping.md\n" },
});
run(`git config --global user.name Demo && git config --global user.email demo@example.com
  git init -q -b main && vinaya init --yes && git add -A && git -c core.hooksPath=/dev/null commit -qm 'Open the shop'
  git clone -q --bare . ../origin.git && git remote add origin ../origin.git
  git fetch -q && git remote set-head origin main`);

branch("free-shipping");
await commit(1, "Ship free from 80 euros", shipping(80));
await commit(0, "Ship free from 80 euros", shippingDoc(80));
await push();
await ci(1);
await commit(0, "Note the new threshold", { "CHANGELOG.md": "# Changes\n\n## Unreleased\n" });
await ci(0);

branch("cart-total");
await commit(1, "Sum the cart", source("total", "console.log(items;"));
await commit(1, "Sum the cart", source("total", "console.log(items);"));
await commit(0, "Sum the cart", source("total", "return items.reduce((a, b) => a + b, 0);"));
run("touch ~/stock.lock");
await commit(1, "Count the cart", source("count", "return items.length;"));
run("rm ~/stock.lock");
await commit(0, "Count the cart");
await push();
await ci(1);

branch("checkout-hotfix");
await commit(1, "Trace failed payments", source("pay", "console.log(items);"));
await commit(0, "Trace failed payments", {}, "--no-verify");
await commit(1, "Trace refunds", source("refund", "console.log(items);"));
await commit(0, "Trace refunds", {}, "--no-verify");
await commit(0, "Trace retries", source("retry", "console.log(items);"), "--no-verify");
await ci(1);

branch("search");
await commit(0, "Refuse notes to self", { "vinaya.config.yaml": POLICY + NEW_RULE });
await commit(1, "Sort search results", source("search", "console.log(items); // TODO"));
await commit(1, "Sort search results", source("search", "return items; // TODO"));
await commit(0, "Sort search results", source("search", "return items.toSorted();"));
await push();

env.PAGE = resolve(process.argv[2] ?? join(env.HOME, "report.html"));
run('vinaya report --html "$PAGE"');
const browser = await startBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  await page.goto(pathToFileURL(env.PAGE).href);
  const { y, height } = await page.locator("#refusals").boundingBox();
  const clip = { x: 0, y: 0, width: 1200, height: y + height + 11 };
  await page.screenshot({ path: PICTURE, fullPage: true, clip });
} finally {
  await browser.close();
}
