import fc from "fast-check";
import { expect, test } from "vitest";
import { holdSameCode } from "../../../checks/formats/comments/index.js";

const seeded = { seed: 41, numRuns: 200 };

/** Each sample has a `§` where its two versions differ. */
const differ = (path, text) => holdSameCode(path, text.replace("§", "one"), text.replace("§", "two"));

test.each([
  ["a.ts", "// §\nf();"],
  ["a.TSX", "f(); /* starts\n §\n*/\ng();"],
  ["a.js", "const a = `x${{ b: `y` }.b}`;\n// §"],
  ["a.js", "const tick = /[/`]/;\n// §"],
  ["a.js", "const half = a / 2; /* b\n§ */"],
  ["a.jsx", "<p>Don't</p>;\n// §"],
  ["a.c", "char q = '\"';\n/* § */"],
  ["a.cs", 'var dir = @"c:\\";\n// §'],
  ["a.go", "s := `\\`\n// §"],
  ["a.rs", "fn f<'a>(q: char) { q == '\"'; }\n/* a /* b */\n§ */"],
  ["a.sh", "echo $# it\\'s <<<x # don't\n  # §"],
  ["a.sh", "cat <<-'END'\n\tit's\n\tEND\n# §"],
  ["bin/tool", "#!/usr/bin/env bash\n# §"],
  ["a.yml", "a: it's\n# §"],
  ["a.yml", "- run: |\n    make\n  # §\n  name: b"],
  ["a.toml", "dir = 'c:\\'\n# §"],
  ["a.py", 's = """a"""\n# §'],
  ["a.rb", "=begin\n§\n=end\nputs 1"],
  ["a.sql", "select 'it''s';\n-- §"],
])("a comment in %s: %j", (path, text) => {
  expect(differ(path, text)).toBe(true);
});

test.each([
  ["a.ts", "f(); // §"],
  ["a.ts", "/* a */ §();"],
  ["a.ts", "const a = `\n// §\n`;"],
  ["a.ts", "const a = `${`\n/* § */\n`}`;"],
  ["a.ts", "const glob = 'src/*';\n§();\n/* a */"],
  ["a.ts", "const slashes = /\\/*/;\n§();\n/* a */"],
  ["a.ts", "const a = 2\n  * §;"],
  ["a.ts", "#!/usr/bin/env §\n"],
  ["a.c", "#define §"],
  ["a.cpp", 'auto s = R"x(\n)"\n// §\n)x";'],
  ["a.java", 'var s = """\n// §\n""";'],
  ["a.go", "s := `\n// §\n`"],
  ["a.rs", 'let s = r#"a"\n// §\n"#;'],
  ["a.rs", "#![§]"],
  ["a.sh", "#!/bin/§\n"],
  ["a.sh", "cat <<END\n# §\nEND"],
  ["a.sh", "echo 'a\n# §\n'"],
  ["a.sh", "make \\\n# §\n  all"],
  ["a.yml", "a: |\n  text\n  # §\nb: 1"],
  ["a.yml", 'a: "text\n  # §\n  more"'],
  ["a.py", 'def f():\n    """\n    # §\n    """'],
  ["a.rb", "s = <<~TEXT\n  # §\nTEXT"],
  ["a.sql", "select $q$\n-- §\n$q$;"],
  ["a.sql", "/*! set § */"],
  ["a.txt", "# §"],
  ["Makefile", "// §"],
])("code in %s: %j", (path, text) => {
  expect(differ(path, text)).toBe(false);
});

test.each([
  ["a.ts", "a();\nb();", "/*\na();\n*/\nb();", false],
  ["a.ts", "a();\nb();", "b();\na();", false],
  ["a.ts", "/*\na(); /* */ b();", "a(); /* */ b();", false],
  ["a.ts", "`a\nb`", "`a\n\nb`", false],
  ["a.c", "// a\nf();", "// a \\\nf();", false],
  ["a.py", "if a:\n  b()\nc()", "if a:\n  b()\n  c()", false],
  ["a.yml", "a: |\n  b\nc: 1", "a: |\n  b\n\nc: 1", true],
  ["a.txt", "a\nb", "a\n \t\nb\n", true],
])("%s from %j to %j keeps its code: %s", (path, before, after, same) => {
  expect(holdSameCode(path, before, after)).toBe(same);
});

const noise = fc.string({ unit: fc.constantFrom(..."ab /*'\"`#${}<|-=()[]\\") });
const languages = fc.constantFrom(
  ["a.ts", "//", ["f('/*');", "g(`\n// ${x}\n`);", "h(/['`]/);", "{", "}"]],
  ["a.py", "#", ["f('#')", 'g("""\n# x\n""")']],
  ["a.sh", "#", ["echo a#b", "cat <<E\n# '\nE"]],
  ["a.sql", "--", ["select '--';", "select '\n/*';"]],
);

test("comments and blank lines between statements never change the code, and a statement always does", () => {
  const steps = fc.array(fc.tuple(fc.nat(), noise), { minLength: 1 });
  fc.assert(
    fc.property(languages, steps, ([path, marker, statements], picks) => {
      const code = picks.map(([n]) => statements[n % statements.length]);
      const commented = code.flatMap((statement, at) => [`  ${marker} ${picks[at][1]}`, "", statement]);
      expect(holdSameCode(path, code.join("\n"), commented.join("\n"))).toBe(true);
      expect(holdSameCode(path, code.join("\n"), [...commented, "more"].join("\n"))).toBe(false);
    }),
    seeded,
  );
});

test.each("ts cpp cs kt rs sh yml toml py rb sql".split(" "))(
  "a huge, malformed .%s file is read to its end",
  (extension) => {
    for (const piece of ["/*", "`${", "(/[", " ", "'", "<<A ", "a: |\n", "\\", "r#", "$a"]) {
      const text = piece.repeat(50_000);
      expect(holdSameCode(`a.${extension}`, `one\n${text}`, `two\n${text}`)).toBe(false);
    }
  },
);
