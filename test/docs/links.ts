import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { projectRoot } from "../support/repo.js";

export function linkFaults(page, pages) {
  return page.links
    .filter((href) => !/^(https?|mailto):/.test(href))
    .flatMap((href) => {
      const [file, anchor] = href.split("#");
      const path = file === "" ? page.path : posix.join(posix.dirname(page.path), file);
      const target = [page, ...pages].find((one) => one.path === path);
      if (target === undefined && !existsSync(join(projectRoot, path))) return [`${href}: no such file`];
      return anchor === undefined || target?.anchors.includes(anchor) ? [] : [`${href}: no such heading`];
    });
}
