# The hosted services and the makers' programs. A service's variables and input are named after its prefix.

openrouter:
  protocol: openrouter
  label: OpenRouter
  prefix: OPENROUTER
  address: https://openrouter.ai/api/v1
  keys_page: https://openrouter.ai/keys
  parallel: 24

makers:
  anthropic:
    protocol: anthropic
    label: Anthropic API
    prefix: ANTHROPIC
    address: https://api.anthropic.com
    keys_page: https://console.anthropic.com/settings/keys
  openai:
    protocol: responses
    label: OpenAI API
    prefix: OPENAI
    address: https://api.openai.com/v1
    keys_page: https://platform.openai.com/api-keys
  google:
    protocol: gemini
    label: Gemini API
    prefix: GEMINI
    address: https://generativelanguage.googleapis.com
    keys_page: https://aistudio.google.com/apikey
  z-ai:
    protocol: zai
    label: Z.AI API
    prefix: GLM
    address: https://api.z.ai/api/paas/v4
    keys_page: https://z.ai/manage-apikey/apikey-list
    parallel: 3

programs:
  anthropic:
    command: claude
    label: Claude Code
    package: "@anthropic-ai/claude-code"
    login: claude auth login
    credentials: [CLAUDE_CODE_OAUTH_TOKEN, CLAUDE_CONFIG_DIR]
  openai:
    command: codex
    label: Codex CLI
    package: "@openai/codex"
    login: codex login
    credentials: [CODEX_API_KEY, CODEX_HOME]
  google:
    command: gemini
    label: Gemini CLI
    package: "@google/gemini-cli"
    login: gemini
    credentials: [GOOGLE_CLOUD_PROJECT, GOOGLE_CLOUD_LOCATION, GEMINI_CLI_HOME]
