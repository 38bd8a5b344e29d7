# yaml-language-server: $schema=config/vinaya.schema.json
checks:
  # This project commits straight to main.
  main-branch-refusal: false
  project/biome:
    run: biome ci --no-errors-on-unmatched --colors=off {files}
    include: "*.{ts,mjs,json}"
    hint: Run npm run format, fix what is left, and stage the files.
  project/types:
    run: tsc
    include: [apps/, checks/, tsconfig.json]
    failCodes: [1, 2]
  project/page-types:
    run: tsc -p apps/report
    include: [apps/report/, apps/cli/src/report/, tsconfig.json]
    failCodes: [1, 2]
ci:
  workflows: []
