# How the Codex CLI is set up as a seat. Its read-only sandbox still lets tools read any file, and no one
# switch turns them all off.

config:
  tools.experimental_request_user_input.enabled: "false"
  tools.update_plan.enabled: "false"
  agents.enabled: "false"
  skills.include_instructions: "false"
  web_search: disabled
  project_doc_max_bytes: "0"
  check_for_update_on_startup: "false"
  analytics.enabled: "false"
  features.shell_tool: "false"
  features.unified_exec: "false"
  features.shell_snapshot: "false"
  features.view_image: "false"
  features.image_generation: "false"
  features.browser_use: "false"
  features.computer_use: "false"
  features.apps: "false"
  features.plugins: "false"
  features.hooks: "false"
  features.goals: "false"
  features.multi_agent: "false"
  features.sleep_tool: "false"
  features.tool_suggest: "false"
  features.mentions_v2: "false"
  features.daemon_auto_start: "false"
  features.unbounded_connection_retries: "false"

# The model is described afresh, since Codex's own catalogue adds tools that no setting removes.
model:
  base_instructions: ""
  supported_reasoning_levels:
    - {effort: low, description: low}
    - {effort: medium, description: medium}
  shell_type: disabled
  experimental_supported_tools: []
  visibility: list
  supported_in_api: true
  priority: 1
  support_verbosity: false
  truncation_policy: {mode: tokens, limit: 10000}
