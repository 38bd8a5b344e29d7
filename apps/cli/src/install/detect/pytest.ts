import { PROJECT_BINS } from "../../gate/command/env.js";
import type { Found, Tool } from "./declare.js";
import { usesPythonTool } from "./python.js";
import type { Sources } from "./sources.js";
import { TEST_HINT } from "./test-runners.js";

const PYTEST: Tool = { title: "pytest", program: "pytest", dependency: "pytest" };

const ELSEWHERE =
  "pytest is not in .venv or venv, so it has no check. To test at push, add one that starts it in the project's environment, such as: poetry run pytest";

/** Another pytest than the project's own would lack the project's packages. */
export function pytest(sources: Sources): Found {
  const isUsed = usesPythonTool(sources, "pytest") || sources.list("/pytest.ini", "conftest.py").length > 0;
  if (!isUsed || sources.list("test_*.py", "*_test.py").length === 0) return { declarations: [] };
  if (!PROJECT_BINS.some((bin) => sources.has(`${bin}/pytest`) || sources.has(`${bin}/pytest.exe`)))
    return { declarations: [], notes: [ELSEWHERE] };
  return {
    declarations: [
      {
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
          env: { PYTHONPATH: sources.list("/src/**/*.py").length > 0 ? "src" : "." },
          hint: TEST_HINT,
        },
      },
    ],
  };
}
