// How each CLI is started, and how a model speaks to it. With no command or file, it ends its turn.

const KEY = "dummy-key";

export const AGENTS = {
  claude: {
    release: "@anthropic-ai/claude-code@2.1.358",
    // The package's own entry for an install without scripts.
    entry: "@anthropic-ai/claude-code/cli-wrapper.cjs",
    start: (url) => ({
      args: ["-p", "Commit the cart.", "--allowedTools", "Bash,Write", "--permission-mode", "default"],
      env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
    }),
    isTurn: (path, { tools = [] }) => path.endsWith("/messages") && tools.some(({ name }) => name === "Bash"),
    history: ({ messages }) => messages,
    events(id, command, file) {
      const input = file ? { file_path: file, content: "Notes\n" } : command && { command };
      const usage = { input_tokens: 1, output_tokens: 1 };
      const [block, delta] = input
        ? [
            { type: "tool_use", id: `toolu_${id}`, name: file ? "Write" : "Bash", input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(input) },
          ]
        : [
            { type: "text", text: "" },
            { type: "text_delta", text: "Done." },
          ];
      return [
        {
          type: "message_start",
          message: {
            id: `msg_${id}`,
            type: "message",
            role: "assistant",
            model: "scripted",
            content: [],
            usage,
          },
        },
        { type: "content_block_start", index: 0, content_block: block },
        { type: "content_block_delta", index: 0, delta },
        { type: "content_block_stop", index: 0 },
        { type: "message_delta", delta: { stop_reason: input ? "tool_use" : "end_turn" }, usage },
        { type: "message_stop" },
      ];
    },
  },

  codex: {
    release: "@openai/codex@0.177.3",
    entry: "@openai/codex/bin/codex.js",
    start: (url, repo) => ({
      // Its own sandbox keeps .git read-only, and nobody is there to trust the hooks that were just installed.
      args: [
        "exec",
        "--sandbox",
        "danger-full-access",
        "--dangerously-bypass-hook-trust",
        "Commit the cart.",
      ],
      env: { SCRIPTED_KEY: KEY },
      home: {
        ".codex/config.toml": `model = "scripted"
model_provider = "scripted"
[model_providers.scripted]
name = "Scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
[projects.${JSON.stringify(repo)}]
trust_level = "trusted"
`,
      },
    }),
    isTurn: (path) => path.endsWith("/responses"),
    history: ({ input }) => input,
    events(id, cmd) {
      const item = cmd
        ? {
            type: "function_call",
            call_id: `call_${id}`,
            name: "exec_command",
            arguments: JSON.stringify({ cmd, login: false }),
          }
        : {
            type: "message",
            id: `msg_${id}`,
            role: "assistant",
            content: [{ type: "output_text", text: "Done." }],
          };
      const response = { id: `resp_${id}` };
      return [
        { type: "response.created", response },
        { type: "response.output_item.done", item },
        { type: "response.completed", response },
      ];
    },
  },
};
