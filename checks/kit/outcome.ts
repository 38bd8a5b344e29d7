/** An expected failure: a stable code, what went wrong, and the step that cures it. */
export interface Problem {
  code: string;
  message: string;
  hint: string;
}

export type Failure = { ok: false; problem: Problem };
export type Outcome<T> = { ok: true; value: T } | Failure;

export function ok<T>(value: T): Outcome<T> {
  return { ok: true, value };
}

export function failure(code: string, message: string, hint: string): Failure {
  return { ok: false, problem: { code, message, hint } };
}

/** Ends a check that lacks something it needs. The run reports it as an error, never as a pass. */
export class CannotJudge extends Error {
  readonly cannotJudge = true;
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.problem = problem;
  }

  /** Each bundle has its own copy of this class, so an instance is known by its shape. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && "cannotJudge" in value;
  }
}
