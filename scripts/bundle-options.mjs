/** How the project's TypeScript becomes something that Node runs. */
export const bundleOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  format: "esm",
  legalComments: "none",
  logLevel: "warning",
  // The launcher's script has no module loader, so `import()` of Node's own modules becomes `require`.
  supported: { "dynamic-import": false },
  loader: { ".sh": "text", ".tpl": "text" },
  // Some libraries are CommonJS and call `require`.
  banner: {
    js: 'import { createRequire as $require } from "node:module"; const require = $require(import.meta.url);',
  },
};
