import { literalGlob } from "../../../../../checks/kit/index.js";
import type { Declaration, Found, Tool } from "./declare.js";
import { declareIn, pythonHomes, usesPythonTool } from "./python.js";
import type { Sources } from "./sources.js";
import { TEST_HINT } from "./test-runners.js";

const PYTEST: Tool = { title: "pytest", program: "pytest", dependency: "pytest" };
const TESTS = "{test_*,*_test}.py";

const ELSEWHERE =
  "pytest is not in .venv or venv, so it has no check. To test at push, add one that starts it in the project's environment, such as: poetry run pytest";

/** Another pytest than the project's own would lack the project's packages. */
export function pytest(sources: Sources): Found {
  const isUsed = usesPythonTool(sources, "pytest") || sources.list("pytest.ini", "conftest.py").length > 0;
  if (!isUsed || sources.list(TESTS).length === 0) return { declarations: [] };
  const has = (dir: string, glob: string): boolean =>
    sources.list(`${dir === "." ? "" : literalGlob(dir)}/${glob}`).length > 0;
  const homes = pythonHomes(sources, PYTEST.program).filter((dir) => has(dir, `**/${TESTS}`));
  return {
    declarations: homes.map((dir) => declareIn(dir, testCheck(has(dir, "src/**/*.py") ? "src" : "."))),
    notes: homes.length === 0 ? [ELSEWHERE] : [],
  };
}

function testCheck(modules: string): Declaration {
  return {
    tool: PYTEST,
    label: "pytest",
    role: "tests",
    comment: "Add the stage ci once ci.setup installs the project's Python packages.",
    fields: {
      run: "pytest --quiet",
      stages: ["pre-push"],
      failCodes: [1, 2],
      inheritEnv: true,
      // In a scratch checkout, an editable install would lead the tests to the user's own files.
      env: { PYTHONPATH: modules },
      hint: TEST_HINT,
    },
  };
}
