import { NOT_RUN } from "./exceptions.js";
import { plainScene, SCENES } from "./scenes.js";
import { stepsToRun, terminalFaults } from "./terminal.js";

function samplesOf({ path, blocks }) {
  const listed = NOT_RUN.filter(({ page = path }) => page === path);
  return blocks.filter(
    ({ lang, text }) =>
      !["sh", "console", "yaml"].includes(lang) && !listed.some(({ holds }) => text.includes(holds)),
  );
}

export const needsScene = (page) =>
  page.path in SCENES || stepsToRun(page).length + samplesOf(page).length > 0;

export async function runningFaults(page) {
  const scene = await (SCENES[page.path] ?? plainScene)(page);
  const faults = await terminalFaults(page, scene);
  if (faults.length > 0) return faults;
  await scene.after?.();
  return samplesOf(page)
    .filter((block) => !page.used.has(block))
    .map(({ text }) => `Use this block in scenes.ts, or list it in exceptions.ts:\n${text}`);
}
