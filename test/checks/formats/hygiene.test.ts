import { createHash, generateKeyPairSync } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseAllDocuments, stringify } from "yaml";
import { conflictMarkers } from "../../../checks/formats/conflict-markers.js";
import { ignoreTest } from "../../../checks/formats/gitignore.js";
import { jsonFaults } from "../../../checks/formats/json-syntax.js";
import { lineFinder } from "../../../checks/formats/lines.js";
import { classicYarnLock } from "../../../checks/formats/lockfiles.js";
import { findSecrets } from "../../../checks/formats/secrets.js";
import { yamlFaults } from "../../../checks/formats/yaml-syntax.js";
import { emptyRepo } from "../../support/repo.js";
import { awsSecret, conflict, databaseUrl, privateKey, token } from "../packs/hygiene/support.js";

const runs = (numRuns) => ({ seed: 20_270_302, numRuns });
const made = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((parts) => parts.join(""));

test("an offset's line is one more than the line ends before it", () => {
  fc.assert(
    fc.property(made(["a", "\n", "\r"], 30), fc.nat(30), (text, offset) => {
      expect(lineFinder(text)(offset)).toBe(text.slice(0, offset).split("\n").length);
    }),
    runs(200),
  );
});

test("strict JSON is what JSON.parse takes", async () => {
  const pieces = [...'{}[],:"\\ \n\t\f\u00a0-.e01', '"a"', '"a":', "true", "null", "//", "/*", "*/", "\\u00"];
  const damaged = fc
    .tuple(fc.json({ maxDepth: 2 }), fc.nat(20), made(pieces, 2))
    .map(([text, at, extra]) => text.slice(0, at) + extra + text.slice(at));
  await fc.assert(
    fc.asyncProperty(fc.oneof(made(pieces, 6), damaged), async (text) => {
      const invalid = (await jsonFaults(text, "strict")).some(({ kind }) => kind === "invalid");
      if (invalid) expect(() => JSON.parse(text)).toThrow();
      else JSON.parse(text);
    }),
    runs(2000),
  );
});

test("any data passes as YAML, and any text gets the library's verdict at a line that it has", async () => {
  await fc.assert(
    fc.asyncProperty(fc.jsonValue({ maxDepth: 3 }), async (data) => {
      expect(await yamlFaults(stringify([data, data]))).toEqual([]);
    }),
    runs(200),
  );
  const pieces = [
    ..."[]{},'\"\n\n\t#|>%",
    "a: ",
    "b: ",
    "- ",
    "  ",
    "? ",
    "&x ",
    "!t ",
    "---\n",
    "...\n",
    "1",
  ];
  await fc.assert(
    fc.asyncProperty(made(pieces, 10), async (text) => {
      const faults = await yamlFaults(text);
      const documents = parseAllDocuments(text, { uniqueKeys: false });
      const errors = "errors" in documents ? documents.errors : documents.flatMap((one) => one.errors);
      if (errors.length > 0) expect(faults).toMatchObject([{ kind: "invalid" }]);
      else if (documents.length > 0) expect(faults.filter(({ kind }) => kind === "invalid")).toEqual([]);
      for (const { line } of faults) expect(text.split("\n")[line - 1]).toBeDefined();
    }),
    runs(2000),
  );
});

test("nesting is refused just past the limit", async () => {
  const nested = (depth) => `${"[".repeat(depth)}1${"]".repeat(depth)}`;
  for (const faultsIn of [yamlFaults, (text) => jsonFaults(text, "strict")]) {
    expect(await faultsIn(nested(200))).toEqual([]);
    expect(await faultsIn(nested(201))).toMatchObject([{ kind: "too-complex" }]);
  }
});

test("a conflict is found whole among headings and tables, which are no markers", () => {
  const prose = made(["Title\n=======\n", "|||||||\n", "text\n", "\n", "> > quote\n", "========\n"], 6);
  fc.assert(
    fc.property(prose, prose, fc.boolean(), (before, after, base) => {
      const above = before.split("\n").length - 1;
      expect(conflictMarkers(before + after, "a.md")).toEqual([]);
      const found = conflictMarkers(before + conflict({ base }) + after, "a.md");
      expect(found.map(({ line }) => line - above)).toEqual(base ? [1, 3, 5, 7] : [1, 3, 5]);
    }),
    runs(200),
  );
});

test("a secret's lines are right wherever it stands, and nothing about it shows the match", async () => {
  const secrets = [token("k7Qz"), privateKey().trim(), awsSecret("\n  "), databaseUrl("db.test")];
  const filler = made(["text\n", "\n", "\u2028\n", "\u{1F600}\n", "// secretlint-disable\n"], 5);
  await fc.assert(
    fc.asyncProperty(filler, fc.constantFrom(...secrets), async (before, secret) => {
      const found = await findSecrets(`${before}${secret}\nend\n`);
      const line = before.split("\n").length;
      expect(found).toMatchObject([{ line, lastLine: line + secret.split("\n").length - 1 }]);
      expect(JSON.stringify(found)).not.toMatch(/k7Qz|MIIE|q7Z2k|x9Lq2|undefined/);
    }),
    runs(24),
  );
});

test("a private key of any kind is found once, and a public key or a frame with no key is not", async () => {
  const kinds = [["ec", { namedCurve: "P-256" }], ["ed25519"], ["rsa", { modulusLength: 1024 }]];
  const [ec, edwards, rsa] = kinds.map(([type, options]) => generateKeyPairSync(type, options));
  const pem = ({ privateKey: key }, type, more) => key.export({ format: "pem", type, ...more });
  const locked = { cipher: "aes-128-cbc", passphrase: "made up" };
  const body = createHash("sha384").update("body").digest("base64");
  const framed = (label, inside) => `-----BEGIN ${label}-----\n${inside}\n-----END ${label}-----\n`;
  const keys = [
    ...[pem(ec, "sec1"), pem(edwards, "pkcs8"), pem(rsa, "pkcs1"), pem(rsa, "pkcs8")],
    ...[pem(rsa, "pkcs1", locked), pem(rsa, "pkcs8", locked), JSON.stringify(pem(ec, "sec1"))],
    framed("PGP PRIVATE KEY BLOCK", `Comment: made up\n\n${body}`),
    framed("OpenVPN Static key V1", Array(16).fill("0a".repeat(16)).join("\n")),
    `Private-Lines: 1\n${body}\n`,
  ];
  for (const key of keys)
    expect(await findSecrets(`\n${key}`)).toMatchObject([{ kind: "private key", line: 2 }]);
  const harmless = [
    rsa.publicKey.export({ format: "pem", type: "spki" }),
    framed("PRIVATE KEY", "X".repeat(64)),
    framed("PRIVATE KEY", "Paste the lines of your own key here, with their line ends as they are."),
  ];
  expect(await findSecrets(harmless.join(""))).toEqual([]);
});

test("a lockfile of Yarn 1 gives each of its entries and what they need", () => {
  const entry = fc.tuple(fc.constantFrom("a", "@s/b"), fc.constantFrom("^1", ">=1 <2", "npm:c@1", "1 || 2"));
  fc.assert(
    fc.property(fc.array(entry, { minLength: 1 }), fc.array(entry), (own, needs) => {
      const named = (list) => list.map((parts) => parts.join("@"));
      const lines = [
        ...[
          "# yarn lockfile v1",
          "",
          `"${named(own).join('", "')}":`,
          '  version "1.0.0"',
          "  dependencies:",
        ],
        ...needs.map(([name, range]) => `    "${name}" "${range}"`),
      ];
      expect(classicYarnLock(lines.join("\n"))).toEqual({
        entries: new Set(named(own)),
        needed: new Set(named(needs)),
      });
    }),
    runs(50),
  );
});

test("a path is ignored when git would ignore a file or a folder there", async () => {
  const name = fc.constantFrom("a", "b", "a.log", "{a,b}", "(c)", "#d", "!e");
  const step = fc.constantFrom("a", "b", "*", "**", "*.log", "?", "[!a]", "{a,b}", "(c)", "\\#d", "\\!e");
  const rule = fc
    .tuple(
      fc.constantFrom("", "", "!", "/", "!/", "#"),
      fc.array(step, { minLength: 1, maxLength: 3 }),
      fc.constantFrom("", "", "/", "  "),
    )
    .map(([start, steps, end]) => start + steps.join("/") + end);
  const rules = fc.array(rule, { maxLength: 4 }).map((lines) => `${lines.join("\n")}\n`);
  const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join("/"));
  const cases = fc.sample(fc.tuple(rules, rules, path), runs(400));

  const repo = await emptyRepo();
  const files = {};
  const paths = cases.flatMap(([outer, inner, target], at) =>
    ["file", "folder"].map((kind) => {
      const root = `${kind}${at}`;
      Object.assign(files, { [`${root}/.gitignore`]: outer, [`${root}/in/.gitignore`]: inner });
      files[`${root}/in/${target}${kind === "folder" ? "/x" : ""}`] = "";
      return `${root}/in/${target}`;
    }),
  );
  repo.write(files);
  const ignored = new Set(
    (await repo.git("check-ignore", "-z", "--stdin", { input: paths.join("\0") })).split("\0"),
  );
  const isIgnored = ignoreTest({ read: async (file) => files[file] });
  for (const [at, one] of cases.entries()) {
    const both = paths.slice(2 * at, 2 * at + 2);
    expect(await isIgnored(both[0]), JSON.stringify(one)).toBe(both.some((each) => ignored.has(each)));
  }
});
