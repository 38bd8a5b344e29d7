import { homedir } from "node:os";
import { join } from "node:path";

/** What a package manager needs, under a test's own HOME, to reach the registry that this machine uses. */
export const registryEnv = {
  npm_config_cache: join(homedir(), ".npm"),
  npm_config_userconfig: join(homedir(), ".npmrc"),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) =>
      /^(NODE_EXTRA_CA_CERTS|npm_config_registry|(https?|no)_proxy)$/i.test(name),
    ),
  ),
};
