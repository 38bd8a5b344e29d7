import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { browserPath, NO_BROWSER, startBrowser } from "../support/browser.mjs";
import { busyRepo } from "../support/busy-log.js";
import { repoWith } from "../support/checks.js";
import { emptyRepo } from "../support/repo.js";

const PHONE = { viewport: { width: 375, height: 700 } };

if (!browserPath) process.stderr.write(`The report page is not opened in a browser. ${NO_BROWSER}\n`);

test("--html writes one file with its licences, and says why when it cannot", async () => {
  const repo = await emptyRepo();
  const made = await repo.vinaya("report", "--html", "out/report.html", "--json");
  expect(JSON.parse(made.stdout).data.totals.runs).toBe(0);
  expect(made.stderr).toContain("out/report.html");
  expect(readdirSync(repo.path("out"))).toEqual(["report.html"]);
  expect(repo.read("out/report.html")).toMatch(/<!--.*chart\.js \d.*Permission is hereby granted.*-->/s);

  for (const name of ["out", "", "out/report.html/page.html"]) {
    const refused = await repo.vinaya("report", "--html", name);
    expect(refused.exitCode).toBe(2);
    expect(refused.stderr).toContain(`--html names ${name}, which cannot be written`);
  }
});

describe.skipIf(!browserPath)("in a browser", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await startBrowser();
  });
  afterAll(() => browser?.close());

  /** `troubles` gathers console messages, exceptions, and requests for anything but the page. */
  async function open(repo, args = [], options = {}) {
    const made = await repo.vinaya("report", "--html", "../report.html", ...args);
    expect(made, made.all).toMatchObject({ exitCode: 0, stdout: "" });
    const url = pathToFileURL(repo.path("../report.html")).href;
    const page = await browser.newPage(options);
    onTestFinished(() => page.close());
    const troubles = [];
    page.on("console", (message) => troubles.push(message.text()));
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("request", (request) => request.url() === url || troubles.push(request.url()));
    await page.goto(url);
    return { page, troubles };
  }

  const tile = (page, id) => page.locator(`#total-${id} b`).textContent();
  const notes = (page, id) => page.locator(`#${id} .unfollowed`).allTextContents();
  const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  const rows = (page, label) =>
    page
      .locator(`table[aria-label="${label}"] tbody tr`)
      .evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent.trim())));
  /** How many pixels of the first chart have the first colour of its legend. */
  const painted = (page) =>
    page.evaluate(() => {
      const canvas = document.querySelector("canvas");
      // Chromium warns when one canvas is read twice.
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
      const { backgroundColor } = getComputedStyle(document.querySelector(".key"));
      const [r, g, b] = backgroundColor.match(/\d+/g).map(Number);
      return data.filter((red, at) => at % 4 === 0 && red === r && data[at + 1] === g && data[at + 2] === b)
        .length;
    });

  test("the page of a team's real runs, used by keyboard", async () => {
    const repo = await busyRepo();
    const summaries = repo.events().filter(({ event }) => event === "summary");
    const refusals = (check, events = summaries) =>
      events.flatMap(({ payload }) => payload.checks).filter(({ name, refused }) => refused && name === check)
        .length;
    const { data } = JSON.parse((await repo.vinaya("report", "--json")).stdout);
    const { page, troubles } = await open(repo);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };

    expect(await page.locator("h2").first().textContent()).toBe("Worth acting on");
    expect(await page.locator(".actions code").allTextContents()).toEqual(
      data.actions.map(({ command }) => command),
    );
    expect(await page.locator(".actions").textContent()).toContain("shop/tests is flaky.");
    expect(await tile(page, "refusals")).toBe(String(data.totals.refusals));
    expect(await tile(page, "runs")).toBe(String(data.totals.runs));
    expect(await rows(page, "Flaky checks")).toEqual([["shop/tests", "1", expect.any(String), "search"]]);
    expect((await rows(page, "Bypasses"))[0].slice(0, 3)).toEqual([
      "Hooks skipped (--no-verify)",
      "All",
      "3",
    ]);
    expect((await rows(page, "Policy changes"))[0][1]).toMatch(
      /Added shop\/size.*shop\/no-todo.*Removed shop\/style/,
    );
    expect(await page.locator(".unfollowed").count()).toBe(0);

    // The check filter is the first stop.
    const before = await painted(page);
    expect(before).toBeGreaterThan(500);
    await press("Tab");
    await page.keyboard.type("shop/no-todo");
    expect(await tile(page, "refusals")).toBe(String(refusals("shop/no-todo")));
    expect(await tile(page, "bypasses")).toBe("1");
    expect(await painted(page)).not.toBe(before);
    expect((await rows(page, "Time of each check")).map(([name]) => name)).toEqual(["shop/no-todo"]);
    expect(await notes(page, "total-runs")).toEqual(["Not narrowed by check"]);

    await press("Tab", "ArrowDown");
    const inHooks = refusals(
      "shop/no-todo",
      summaries.filter(({ meta }) => meta.host === "hook"),
    );
    expect(inHooks).toBeLessThan(refusals("shop/no-todo"));
    expect(await rows(page, "Refusals of each check")).toEqual([
      ["shop/no-todo", `${inHooks}`, `${inHooks}`],
    ]);
    expect(await page.getByRole("status").textContent()).toBe(`Showing ${inHooks} refusals.`);
    expect(await notes(page, "refusals")).toEqual([]);
    expect(await notes(page, "times")).toEqual(["Not narrowed by ring"]);
    expect(await notes(page, "who")).toEqual(["Not narrowed by check or ring"]);
    await press("ArrowDown");
    expect(await page.locator("#refusals").textContent()).toContain("No refusal matches these filters.");

    await press("Tab", "Tab", "Tab", "Enter");
    expect(await tile(page, "refusals")).toBe(String(data.totals.refusals));
    await press("Tab", "ArrowRight");
    expect(await page.locator("#refusals .legend").textContent()).toContain("Ring 1: pull request");
    await press("Tab", "Enter", "Tab", "Enter");
    const names = async () => (await rows(page, "Refusals of each check")).map(([name]) => name);
    const ascending = await names();
    expect(ascending).toEqual(data.checks.flatMap(({ name, refusals }) => (refusals ? name : [])).sort());
    await press("Enter");
    expect(await names()).toEqual(ascending.toReversed());

    // Each control after those takes the focus in turn, and shows it.
    const left = await page.evaluate(
      () =>
        [...document.querySelectorAll("button, select, summary, input:checked")].filter(
          (one) => one.checkVisibility() && document.activeElement.compareDocumentPosition(one) & 4,
        ).length,
    );
    for (let stop = 0; stop < left; stop += 1) {
      await press("Tab");
      expect(await page.evaluate(() => getComputedStyle(document.activeElement).outlineStyle)).toBe("solid");
    }
    expect(await page.evaluate(() => document.activeElement.textContent)).toBe("At commit");

    const ground = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await ground();
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await ground()).not.toBe(light);
    await expect.poll(() => painted(page), { timeout: 20_000 }).toBeGreaterThan(500);
    await page.setViewportSize(PHONE.viewport);
    await expect.poll(() => overflow(page), { timeout: 20_000 }).toBe(0);
    expect(troubles).toEqual([]);

    // The same runs, with each branch's moved to a day of its own.
    const days = { cart: "01", search: "03", hotfix: "09" };
    const moved = repo.events().map((event) => {
      const ts = `2025-03-${days[event.subject.branch]}T12:00:00.000Z`;
      return JSON.stringify({ ...event, meta: { ...event.meta, ts } });
    });
    repo.write({ "../moved.ndjson": `${moved.join("\n")}\n` });
    const spread = await open(repo, ["../moved.ndjson"], { timezoneId: "Pacific/Honolulu" });
    await spread.page.getByLabel("Through").selectOption("3 Mar 2025");
    await spread.page.getByLabel("From", { exact: true }).selectOption("2 Mar 2025");
    expect(await rows(spread.page, "Refusals over time")).toEqual([["3 Mar 2025", "1", "1"]]);
    expect(await tile(spread.page, "runs")).toBe(
      `${summaries.filter(({ subject }) => subject.branch === "search").length}`,
    );
    expect(await tile(spread.page, "bypasses")).toBe("0");
    expect(await notes(spread.page, "total-saved")).toEqual(["Not narrowed by time"]);
    expect(await spread.page.locator("#policy").textContent()).toContain("No change matches these filters.");
    await spread.page.getByLabel("From", { exact: true }).selectOption("9 Mar 2025");
    expect(await spread.page.getByLabel("Through").inputValue()).toBe("9 Mar 2025");
    expect(await tile(spread.page, "bypasses")).toBe("4");
    expect(spread.troubles).toEqual([]);
  });

  test("odd names stay text, and 200 checks with long names fit a phone", async () => {
    const long = (n) => `shop/${"very-long-".repeat(5)}rule-${n}`;
    const rules = Array.from({ length: 200 }, (_, n) => [long(n), { forbid: "TODO", include: "src/" }]);
    const repo = await repoWith(Object.fromEntries(rules));
    await repo.commit({ "src/cart.js": "// TODO\n" });
    const branches = {
      "</script><b>bold</b>": "</script><b>bold</b>",
      "<!--<script>$&": "<!--<script>$&",
      "a\u2028b\u202Egnp.exe": "a<U+2028>b<U+202E>gnp.exe",
      ["__proto__"]: "__proto__",
      [`שלום${"x".repeat(200)}`]: `שלום${"x".repeat(200)}`,
    };
    for (const [at, branch] of Object.keys(branches).entries()) {
      await repo.git("switch", "-qc", branch);
      expect((await repo.vinaya("check", at === 0 ? "--all" : long(7))).exitCode).toBe(1);
    }
    // A file from elsewhere can call a check anything.
    const log = repo
      .events()
      .map((event) => JSON.stringify(event))
      .join("\n");
    const renamed = log.replaceAll(`${long(0)}"`, '__proto__"').replaceAll(`${long(1)}"`, '<i>&amp;</i>"');
    repo.write({ "../other.ndjson": `${renamed}\ntorn{\n` });
    const { page, troubles } = await open(repo, ["../other.ndjson", "--since", "1d"], PHONE);

    expect((await rows(page, "Runs by branch")).map(([name]) => name).sort()).toEqual(
      Object.values(branches).sort(),
    );
    expect(await page.locator(".masthead").textContent()).toMatch(/match --since=1d.*leave out 1 line that/);
    expect(await tile(page, "refusals")).toBe("204");
    expect(await page.locator("#refusals .legend li").last().textContent()).toBe("195 other checks");
    await page.locator("#times").getByRole("button", { name: "Show all 200" }).click();
    await page.getByText("Show as tables").click();
    expect(await rows(page, "Time of each check")).toHaveLength(200);
    expect(await overflow(page)).toBe(0);
    for (const [name, refusals] of [
      ["__proto__", "1"],
      ["<i>&amp;</i>", "1"],
      [long(7), "5"],
    ]) {
      await page.getByLabel("Check", { exact: true }).selectOption(name);
      expect((await rows(page, "Refusals of each check")).map((row) => row.slice(0, 2))).toEqual([
        [name, refusals],
      ]);
      expect(await overflow(page)).toBe(0);
    }
    expect(await page.locator("bdi *").count()).toBe(0);
    expect(troubles).toEqual([]);
  });

  test("with no events it says how to get some, and its policy allows no request", async () => {
    const { page, troubles } = await open(await emptyRepo(), [], PHONE);
    expect(await page.locator("main").textContent()).toMatch(/No events yet.*vinaya check --all/);
    expect(await page.locator("canvas, select").count()).toBe(0);
    expect(await overflow(page)).toBe(0);
    expect(troubles).toEqual([]);
    expect(
      await page.evaluate(() =>
        fetch("data:,x").then(
          () => "allowed",
          () => "blocked",
        ),
      ),
    ).toBe("blocked");
  });
});
