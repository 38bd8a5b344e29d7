import { startGitLab } from "../support/gitlab/index.js";
import { tempRepo } from "../support/repo.js";

/** `feature` has one commit over `main`, and both are pushed to a project of a loopback GitLab. */
export async function branchOnGitLab({ config = undefined, files = {}, message = "Raise the rate" } = {}) {
  const repo = await tempRepo({ config, files: { "tax.js": "rate = 19\n", ...files } });
  const forkPoint = await repo.git("rev-parse", "HEAD");
  const tip = await repo.commit({ "tax.js": "rate = 21\n" }, message);
  await repo.git("push", "-qu", "origin", "feature");
  const gitlab = await startGitLab({
    repo: "acme/web/shop",
    origin: repo.path("../origin.git"),
    private: true,
  });
  return { repo, gitlab, forkPoint, tip };
}
