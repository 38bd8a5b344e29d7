import { expect, test } from "vitest";
import { RINGS, SAVED_AS } from "../../../support/judging.js";
import { hygienicRepo, places, utf16 } from "./support.js";

const LOOSE = '{\n  // A note.\n  "a": [1,],\n}\n';
const LFS = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 9\n`;
const each = (names, text) => Object.fromEntries(names.map((name) => [name, text]));
const savedEveryWay = (ending, text) =>
  Object.fromEntries(
    ["LF", "CRLF", "a BOM and CRLF"].map((way, at) => [`saved/${at}.${ending}`, SAVED_AS[way](text)]),
  );

test("JSON may hold what its own tool allows", async () => {
  const repo = await hygienicRepo({
    options: { jsonWithComments: "settings/*.json" },
    files: { "old.json": "{ old", "notes.txt": "no JSON\n" },
  });
  await repo.sh("git mv old.json moved.json; git mv notes.txt notes.json");
  await repo.stage({
    ...each(["tsconfig.json", "a/tsconfig.build.json", "jsconfig.json", ".vscode/tasks.json"], LOOSE),
    ...each([".devcontainer/x/devcontainer.json", ".devcontainer.json", "biome.jsonc", "turbo.json"], LOOSE),
    ...each(["deno.json", "a.jsonc", "settings/mine.json", "a.json5", ".eslintrc", ".vscode/a.txt"], LOOSE),
    ".eslintrc.json": '{ /* A note. */ "root": true }',
    "babel.config.json": "{ presets: [] }",
    "b/tsconfig.json": "// Nothing yet.\n",
    "package.json": '{ "//": "one", "//": "two", "a": { "b": 1 }, "c": { "b": 1 } }',
    "wide.json": utf16('{ "a": 1 }'),
    "lfs.json": LFS,
    "crypt.json": "\0GITCRYPT\0abc",
    "link.json": { link: "a.jsonc" },

    "bad/.eslintrc.json": LOOSE,
    "bad/biome.json": LOOSE,
    "bad/comma.JSON": '{\n  "a": 1,\n\n}',
    "bad/deep.json": "[".repeat(1_000_000),
    "bad/empty.json": "",
    "bad/nul.json": "{}\0",
    "bad/tsconfig.json": '{\n  "a": 1\n  "b": 2\n}',
    "bad/twice.json": '{\n  "a": 1,\n  "b": {},\n  "\\u0061": 2\n}',
    ...savedEveryWay("json", '{\n  "a": 1,\n  b: 2\n}\n'),
  });
  const result = await RINGS.commit(repo, "json-syntax");
  expect(places(result)).toEqual([
    "bad/.eslintrc.json:3 json-invalid",
    "bad/biome.json:2 json-invalid",
    "bad/comma.JSON:2 json-invalid",
    "bad/deep.json:1 json-too-complex",
    "bad/empty.json:1 json-invalid",
    "bad/nul.json:1 json-invalid",
    "bad/tsconfig.json:3 json-invalid",
    "bad/twice.json:4 json-duplicate-key",
    "notes.json:1 json-invalid",
    ...[0, 1, 2].map((at) => `saved/${at}.json:3 json-invalid`),
  ]);
  expect(result.errors[2].message).toBe("No comma may follow the last item.");
  expect(result.errors[7].message).toBe("A key repeats one on line 2.");
});

test("YAML may hold several documents, any tag, merge keys and Helm's templates", async () => {
  const repo = await hygienicRepo();
  const helm = "{{- if .Values.on }}\nkind: Service\n{{- end }}\n";
  const bomb = Array.from({ length: 30 }, (_, at) => `k${at + 1}: &a${at + 1} [${`*a${at},`.repeat(9)}]\n`);
  await repo.stage({
    "several.yaml": "---\na: 1\n---\na: 2\n...\n",
    "stack.yml": "A: !Ref B\nC: !If [D, !GetAtt E.Arn, !Sub '${F}']\nG: !!python/name:a.b ''\n",
    ".gitlab-ci.yml": ".a: &a { x: 1 }\n.b: &b { y: 1 }\nc:\n  <<: *a\n  <<: *b\n  x: !reference [.a, x]\n",
    "keys.yaml": '1: a\n"1": b\n12345678901234567890: c\n12345678901234567891: d\nlist: [\n  a,\n]\n',
    "old-mac.yaml": "a: 1\rb: 2\r",
    "empty.yaml": "",
    "lfs.yaml": LFS,
    "wide.yaml": utf16("a: 1\n"),
    "chart/Chart.yaml": "name: shop\n",
    "chart/templates/tests/service.yaml": helm,

    "bad/alias.yaml": "a: &x 1\n---\ninclude: *x\n",
    "bad/bomb.yaml": `k0: &a0 x\n${bomb.join("")}`,
    "bad/deep-block.yaml": `${"- ".repeat(500_000)}a\n`,
    "bad/deep-flow.yaml": `a: 1\nb: ${"[".repeat(1_000_000)}`,
    "bad/repeated.yaml": "a: b: c\n".repeat(300),
    "bad/second.YML": "a: 1\n---\nb: c: d\n",
    "bad/tab.yaml": "a:\n\tb: 1\n",
    "bad/templates/no-chart.yaml": helm,
    "bad/twice.yaml": "a:\n  b: 1\n  'b': 2\nc: { d: 1, d: 2 }\n",
    "chart/templates/plain.yaml": "a: 1\na: 2\n",
    ...savedEveryWay("yaml", "a: 1\nb:\n  c: 1\n d: 2\n"),
  });
  const result = await RINGS.commit(repo, "yaml-syntax");
  expect(result.errors[8].agent_recovery_prompt).toContain(
    "If it is meant, add the file to checks.yaml-syntax",
  );
  expect(places(result)).toEqual([
    "bad/alias.yaml:3 yaml-invalid",
    "bad/bomb.yaml:9 yaml-too-complex",
    "bad/deep-block.yaml:1 yaml-too-complex",
    "bad/deep-flow.yaml:2 yaml-too-complex",
    "bad/repeated.yaml:1 yaml-invalid",
    "bad/second.YML:3 yaml-invalid",
    "bad/tab.yaml:2 yaml-invalid",
    "bad/templates/no-chart.yaml:1 yaml-invalid",
    "bad/twice.yaml:3 yaml-duplicate-key",
    "bad/twice.yaml:4 yaml-duplicate-key",
    "chart/templates/plain.yaml:2 yaml-duplicate-key",
    ...[0, 1, 2].map((at) => `saved/${at}.yaml:4 yaml-invalid`),
  ]);
});
