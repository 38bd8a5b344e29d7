version: 1
principals: [marta]
pr:
  freezeBody: true
ci:
  workflows: [checks]
packs:
  memory: true
  commit-discipline: true
  commit-template:
    approval: ask
  work-session:
    test:
      commands: [node --check]
  agent-guard: true
checks:
  commit-template: false
  shop/syntax:
    run: node --check {files}
    include: cart.js
    inputs: [package.json]
    timeoutMs: 30000
