import { pushOf } from "../../../support/judging.js";

/** `[file:line, code]` for each finding. */
export function places({ errors }) {
  return errors.map(({ file, line, code }) => [`${file}:${line}`, code]);
}

/** Judges one push of `HEAD` under each of these names, and gives the check's finding codes for each. */
export async function pushedAs(repo, check, branches) {
  const push = await pushOf(repo, ...branches.map((name) => ["HEAD", `refs/heads/${name}`]));
  const { checks } = await repo.check(check, "--local", push);
  return {
    codes: Object.fromEntries(checks.map(({ branch, errors }) => [branch, errors.map(({ code }) => code)])),
    on: (name) => checks.find(({ branch }) => branch === name),
  };
}
