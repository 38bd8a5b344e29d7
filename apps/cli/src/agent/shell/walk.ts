import type * as Bash from "unbash";
import { type AliasOf, readGitCall } from "./git-call.js";
import { MAX_DEPTH, MAX_STEPS, PastLimit, tooDeep } from "./limits.js";
import { standardInput, writtenFiles } from "./redirections.js";
import { applyBuiltin, assign, moveTo, type Scope, topOf } from "./scope.js";
import { type Parser, survey } from "./survey.js";
import type { Call, Script, Word } from "./types.js";
import { expandedLength, joinWords, literal, outputOf, readArguments, readAssigned } from "./words.js";
import { programName, shellScript, unwrap } from "./wrappers.js";

type Setting = Omit<Call, "program" | "args">;

/** Goes through a script in the order in which it would run. */
export class Walk {
  readonly #script: Script = { calls: [], gitCalls: [], comments: [] };
  readonly #functions = new Map<string, Bash.Function>();
  readonly #uncalled = new Map<Bash.Function, Scope>();
  readonly #running = new Set<Bash.Function>();
  readonly #bash: Parser;
  readonly #aliasOf: AliasOf;
  #depth = 0;
  #steps = 0;

  constructor(bash: Parser, aliasOf: AliasOf) {
    this.#bash = bash;
    this.#aliasOf = aliasOf;
  }

  read(text: string, cwd: string): Script {
    this.#text(text, { cwd, exported: {}, assigned: {}, parameters: undefined });
    // A variable or another program may still call them.
    for (const [defined, scope] of this.#uncalled) this.#call(defined, { ...scope, parameters: undefined });
    return this.#script;
  }

  #spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > MAX_STEPS) throw new PastLimit(`it expands to more than ${MAX_STEPS / 2 ** 20} MiB`);
  }

  #deeper(go: () => void): void {
    if (++this.#depth > MAX_DEPTH) throw tooDeep();
    go();
    this.#depth--;
  }

  #text(text: string, scope: Scope): void {
    this.#spend(text.length);
    const { tree, comments } = survey(this.#bash, text);
    for (const comment of comments) this.#script.comments.push(comment);
    this.#deeper(() => this.#children(tree, scope));
  }

  #children(node: Bash.SyntaxNode, scope: Scope): void {
    this.#bash.forEachChild(node, (child) => this.#visit(child, scope));
  }

  #visit(node: Bash.SyntaxNode, scope: Scope): void {
    this.#spend(1 + expandedLength(node, scope.parameters));
    if (node.type === "Command") this.#command(node, scope);
    else if (node.type === "Redirected") this.#redirected(node, scope);
    else if (node.type === "Function") {
      this.#functions.set(node.name.value, node);
      this.#uncalled.set(node, { ...scope });
    } else if (node.type === "Pipeline" && node.commands.length > 1) {
      let piped = { input: scope.input, inputFile: scope.inputFile };
      for (const command of node.commands) {
        this.#visit(command, { ...scope, ...piped });
        piped = { input: outputOf(command, scope.parameters), inputFile: undefined };
      }
    } else if (
      /^(Script|Subshell|Coproc)$/.test(node.type) ||
      (node.type === "Statement" && node.background)
    ) {
      this.#children(node, { ...scope });
    } else if (/^(If|Case|While|For|ArithmeticFor|Select)$/.test(node.type)) this.#branches(node, scope);
    else this.#children(node, scope);
  }

  /** Only running tells which branch is taken, so a `cd` in one leaves the folder unknown afterwards. */
  #branches(node: Bash.SyntaxNode, scope: Scope): void {
    let hasMoved = false;
    this.#bash.forEachChild(node, (child) => {
      const { cwd } = scope;
      this.#visit(child, scope);
      if (scope.cwd === cwd) return;
      hasMoved = true;
      if (!("clause" in node && child === node.clause)) scope.cwd = cwd;
    });
    if (hasMoved) scope.cwd = undefined;
  }

  #redirected({ command, redirects }: Bash.Redirected, scope: Scope): void {
    for (const redirect of redirects) this.#visit(redirect, scope);
    const { cwd, exported: variables, input, inputFile } = scope;
    const writes = writtenFiles(redirects, scope.parameters);
    if (writes.length > 0) this.#script.calls.push({ program: "", args: [], variables, cwd, writes });
    this.#visit(command, Object.assign(scope, standardInput(redirects, scope)));
    Object.assign(scope, { input, inputFile });
  }

  #command(node: Bash.Command, scope: Scope): void {
    this.#children(node, scope);
    const { parameters } = scope;
    const words = (node.name ? [node.name, ...node.args] : []).flatMap((word) =>
      readArguments(word, parameters),
    );
    const own = Object.fromEntries(
      node.prefix.flatMap((item) =>
        item.type === "Assignment" ? [[item.name, readAssigned(item, parameters)]] : [],
      ),
    );
    if (!node.name) {
      this.#spend(Object.keys(scope.assigned).length);
      assign(scope, own);
    }
    const variables = { ...scope.exported, ...own };
    const writes = writtenFiles(node.redirects, parameters);
    this.#start(words, { variables, cwd: scope.cwd, writes, ...standardInput(node.redirects, scope) }, scope);
  }

  #start(words: readonly Word[], setting: Setting, scope: Scope): void {
    this.#spend(
      words.reduce((sum, { text }) => sum + text.length + 1, Object.keys(setting.variables).length),
    );
    const inner = unwrap(words);
    if (inner && !inner.script) {
      const moved = {
        ...setting,
        wrappers: [...(setting.wrappers ?? []), ...inner.front],
        variables: { ...setting.variables, ...inner.variables },
        cwd: moveTo(setting.cwd, inner.folder),
      };
      const isSameShell = /^(builtin|command|time)$/.test(programName(words[0]));
      this.#deeper(() => this.#start(inner.words, moved, isSameShell ? scope : { ...scope }));
      return;
    }

    const call: Call = { program: programName(words[0]), args: words.slice(1), ...setting };
    const { program, args, cwd, input, inputFile } = call;
    const child: Scope = { ...scope, cwd, input, inputFile, exported: call.variables };
    const defined = this.#functions.get(words[0]?.text ?? "");
    this.#script.calls.push(call);
    if (defined && !setting.wrappers && !this.#running.has(defined)) {
      this.#call(defined, Object.assign(child, { parameters: words }));
      scope.cwd = child.cwd;
    } else if (inner?.script) {
      const parameters = [literal(program), ...inner.words];
      this.#text(inner.script.text, { ...child, cwd: moveTo(cwd, inner.folder), parameters });
    } else if (/^(ba|da|k|z)?sh$/.test(program)) {
      const given = shellScript(args, input);
      if (given) this.#text(given.script.text, { ...child, parameters: given.parameters });
    } else if (program === "eval") {
      const { exported } = child;
      this.#text(joinWords(args, " ").text, child);
      scope.cwd = child.cwd;
      if (child.exported !== exported) scope.exported = child.exported;
    } else if (/^git(\.exe)?$/.test(program)) this.#git(call, child);
    else applyBuiltin(scope, call);
  }

  #call(defined: Bash.Function, scope: Scope): void {
    this.#uncalled.delete(defined);
    this.#running.add(defined);
    this.#deeper(() => this.#visit(defined.body, scope));
    this.#running.delete(defined);
  }

  #git(call: Call, scope: Scope): void {
    const { git, script } = readGitCall(call, this.#aliasOf, scope.git);
    this.#script.gitCalls.push(git);
    if (!script) return;
    git.isShellAlias = true;
    const parameters = [literal(git.subcommand), ...git.args];
    const text = git.args.length > 0 ? `${script.text} "$@"` : script.text;
    // Git runs such an alias at the top of the work tree.
    this.#text(text, { ...scope, cwd: git.cwd && topOf(git.cwd), parameters, git });
  }
}
